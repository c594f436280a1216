package arenadb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"reflect"

	"github.com/klauspost/compress/zstd"
	"github.com/segmentio/encoding/json"

	"felt/protocol/arena"
)

// Transcript is the complete record of a match. A stored one is public, except the Replay.Logs of a private player.
type Transcript struct {
	Result arena.Result `json:"result"`
	Replay arena.Replay `json:"replay"`
	// PrivateSeats marks the players that were private when the match was played.
	PrivateSeats [2]bool `json:"privateSeats"`
}

// replayRecord is the content of arena_replays.body.
type replayRecord struct {
	Transcript
	// Decisions and Speech replace Replay.Events. Decisions is nil in older records,
	// and whenever it would not rebuild the events exactly.
	Decisions *arena.Decisions `json:"decisions,omitempty"`
	Speech    [2][]string      `json:"speech"`
	// DetachedOutputs lists the logs and speech that are stored in arena_outputs instead.
	DetachedOutputs []output `json:"detachedOutputs,omitempty"`
}

// encodedReplay is a replay that is ready to insert.
type encodedReplay struct {
	body      []byte
	jsonBytes int64
	outputs   []output
}

func compressJSON(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	return zstd.EncodeTo(nil, text), err
}

func decompressJSON(body []byte, destination any) error {
	text, err := zstd.DecodeTo(nil, body)
	if err == nil && json.Unmarshal(text, destination) != nil {
		return errors.New("invalid JSON") // the decoder's error would quote private print output
	}
	return err
}

func encodeReplay(played PlayedMatch) (encoded encodedReplay, err error) {
	record := replayRecord{Transcript: played.Transcript}
	record.Result.Errors = []arena.ScriptError{} // they can quote source code
	decisions, speech := arena.ExtractDecisions(played.Structure, played.Replay.Events)
	if events, err := decisions.RebuildEvents(played.Result, speech); err == nil && reflect.DeepEqual(events, played.Replay.Events) {
		record.Decisions, record.Speech, record.Replay.Events = &decisions, speech, nil
	}
	if err := record.detachLargeOutputs(); err != nil {
		return encoded, err
	}
	body, err := compressJSON(record)
	return encodedReplay{body, played.Replay.EstimateJSONBytes(), record.DetachedOutputs}, err
}

func (e encodedReplay) insertRows(ctx context.Context, tx *sql.Tx, match Match) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO arena_replays (match_id, body, json_bytes) VALUES ($1, $2, $3)`, match.ID, e.body, e.jsonBytes)
	for _, output := range e.outputs {
		if err == nil {
			err = output.insertRow(ctx, tx, match)
		}
	}
	return err
}

// EstimateTranscriptBytes returns the approximate size of match's transcript as JSON, without loading it.
func (s *Store) EstimateTranscriptBytes(ctx context.Context, match Match) (jsonBytes int64, err error) {
	var prefix []byte
	err = s.db.Reader.QueryRowContext(ctx, `SELECT json_bytes, substr(body, 1, 32) FROM arena_replays WHERE match_id = $1`, match.ID).Scan(&jsonBytes, &prefix)
	if err != nil || jsonBytes > 0 {
		return jsonBytes, err
	}
	var header zstd.Header
	err = header.Decode(prefix)
	return int64(header.FrameContentSize), err
}

// LoadTranscript returns match's transcript, with its events rebuilt.
func (s *Store) LoadTranscript(ctx context.Context, match Match) (Transcript, error) {
	var body []byte
	var record replayRecord
	err := s.db.Reader.QueryRowContext(ctx, `SELECT body FROM arena_replays WHERE match_id = $1`, match.ID).Scan(&body)
	if err == nil {
		err = decompressJSON(body, &record)
	}
	if err == nil && record.Replay.Format > arena.ReplayFormat {
		err = fmt.Errorf("replay format %d is newer than the supported format %d", record.Replay.Format, arena.ReplayFormat)
	}
	if err == nil {
		err = s.attachOutputs(ctx, match, &record)
	}
	if err == nil && record.Decisions != nil {
		record.Replay.Events, err = record.Decisions.RebuildEvents(record.Result, record.Speech)
	}
	if err != nil {
		return Transcript{}, fmt.Errorf("load the replay of %s: %w", match.URLID, err)
	}
	return record.Transcript, nil
}
