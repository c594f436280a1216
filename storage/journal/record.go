package journal

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/segmentio/encoding/json"

	"felt/protocol/audit"
	"felt/protocol/ids"
	"felt/protocol/table"
)

// Entry describes a stored hand.
type Entry struct {
	RoomID  string
	Number  int
	EndedAt int64 // Unix milliseconds
	// FileBytes is the total size of the hand's files.
	FileBytes int64
	// IsVoid is set for a hand that could not be replayed. Its only file is void.json.
	IsVoid bool

	// contentHash is the SHA-256 of settlement.json or void.json.
	contentHash []byte
	// playerKeys is the concatenation of the players' keys.
	playerKeys []byte
}

const (
	hashPrefix = "sha256:"
	// playerKeyBytes of a user id's SHA-256 identify it in a hand's row, in a third of the id's size.
	playerKeyBytes = 8
)

// GetHandID returns the hand's id.
func (e Entry) GetHandID() string { return ids.FormatHandID(e.RoomID, e.Number) }

// GetContentHash returns the content hash in the format of [audit.ComputeHash].
func (e Entry) GetContentHash() string { return hashPrefix + hex.EncodeToString(e.contentHash) }

// HasPlayer reports whether userID was dealt in.
func (e Entry) HasPlayer(userID string) bool {
	expected := appendPlayerKeys(nil, userID)
	for key := range slices.Chunk(e.playerKeys, playerKeyBytes) {
		if bytes.Equal(key, expected) {
			return true
		}
	}
	return false
}

func appendPlayerKeys(keys []byte, userIDs ...string) []byte {
	for _, userID := range userIDs {
		keys = append(keys, computeDigest([]byte(userID))[:playerKeyBytes]...)
	}
	return keys
}

func computeDigest(content []byte) []byte {
	digest := sha256.Sum256(content)
	return digest[:]
}

func parseContentHash(text string) ([]byte, error) {
	return hex.DecodeString(strings.TrimPrefix(text, hashPrefix))
}

// A record is a Zstandard frame of JSON: an [audit.Source] with delta-encoded inputs, or the content of void.json.
// It therefore carries every JSON field of the table's types.

// dictionary is part of the stored format and must never change. Another dictionary needs another id, which each frame carries.
//
//go:embed dictionary-1.txt
var dictionary []byte

const (
	dictionaryID = 1
	// maxDecodedBytes is above the size of table.MaxLogEntries inputs, and limits the effect of a corrupt frame.
	maxDecodedBytes = 64 << 20
)

// The constructors fail only for invalid options. Frames have no checksum, because the content hash covers them.
var (
	getEncoder = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderDictRaw(dictionaryID, dictionary), zstd.WithEncoderCRC(false),
			zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(64<<10), zstd.WithLowerEncoderMem(true))
		return encoder
	})
	getDecoder = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderDictRaw(dictionaryID, dictionary), zstd.WithDecoderMaxMemory(maxDecodedBytes))
		return decoder
	})
)

func compressRecord(text []byte) []byte { return getEncoder().EncodeAll(text, make([]byte, 0, 1024)) }

func decompressRecord(record []byte) ([]byte, error) {
	text, err := getDecoder().DecodeAll(record, nil)
	if err != nil {
		return nil, audit.ErrDamaged
	}
	return text, nil
}

var textPool = sync.Pool{New: func() any { return new([]byte) }}

// encodeSource overwrites source.Inputs with their delta encoding.
func encodeSource(source audit.Source) (record []byte, err error) {
	var previousAt, previousTurnID int64
	for i := range source.Inputs {
		input := &source.Inputs[i]
		input.At, previousAt = input.At-previousAt, input.At
		if input.Kind == table.Act {
			input.TurnID, previousTurnID = input.TurnID-previousTurnID, input.TurnID
		}
	}
	buffer, _ := textPool.Get().(*[]byte)
	defer textPool.Put(buffer)
	*buffer, err = json.Append((*buffer)[:0], &source, 0)
	return compressRecord(*buffer), err
}

// decodeSource discards the decoder's error, which can quote the deck seed.
func decodeSource(record []byte) (source audit.Source, err error) {
	if text, err := decompressRecord(record); err != nil || json.Unmarshal(text, &source) != nil || source.Table == nil {
		return audit.Source{}, audit.ErrDamaged
	}
	var at, turnID int64
	for i := range source.Inputs {
		input := &source.Inputs[i]
		at += input.At
		input.At = at
		if input.Kind == table.Act {
			turnID += input.TurnID
			input.TurnID = turnID
		}
	}
	return source, nil
}

// voidHand is void.json.
type voidHand struct {
	Format   int       `json:"format"`
	RoomCode string    `json:"roomCode"`
	Log      table.Log `json:"log"`
}

// renderSource returns the files of source, or audit.ErrDamaged unless they have the entry's content hash.
func (e Entry) renderSource(source audit.Source) (audit.Files, error) {
	files, err := new(audit.Recorder).Render(source)
	if err != nil || !e.hasContentHash(files[audit.SettlementFile]) {
		return audit.Files{}, audit.ErrDamaged
	}
	return files, nil
}

// decodeVoid returns the content of void.json, or audit.ErrDamaged unless it has the entry's content hash.
func (e Entry) decodeVoid(record []byte) ([]byte, error) {
	content, err := decompressRecord(record)
	if err != nil || !e.hasContentHash(content) {
		return nil, audit.ErrDamaged
	}
	return content, nil
}

func (e Entry) hasContentHash(content []byte) bool {
	return bytes.Equal(e.contentHash, computeDigest(content))
}

func isDamaged(err error) bool { return errors.Is(err, audit.ErrDamaged) }
