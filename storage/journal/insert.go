package journal

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"sync"

	"github.com/segmentio/encoding/json"

	"felt/protocol/audit"
	"felt/protocol/table"
	"felt/storage/roomlog"
)

// insertHand never replaces a stored hand. It only fills in the record of one that the import could not read.
const insertHand = `
	INSERT INTO hand_records (room_id, number, ended_at, file_bytes, void, content_hash, players, record) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
	ON CONFLICT (room_id, number) DO UPDATE SET record = excluded.record, file_bytes = excluded.file_bytes
	WHERE length(hand_records.record) = 0 AND hand_records.content_hash = excluded.content_hash`

// handRow is a hand with the values that index it.
type handRow struct {
	Entry
	record   []byte
	roomCode string
	userIDs  []string
}

// insertRow reports whether the database holds a different hand with the same id, in which case it changes nothing.
func (j *Journal) insertRow(ctx context.Context, tx *sql.Tx, row *handRow, isIndexed bool) (hasConflict bool, err error) {
	result, err := tx.ExecContext(ctx, insertHand,
		row.RoomID, row.Number, row.EndedAt, row.FileBytes, row.IsVoid, row.contentHash, row.playerKeys, row.record)
	if err != nil {
		return false, err
	}
	if rowCount, _ := result.RowsAffected(); rowCount == 0 { // both drivers support RowsAffected
		var storedHash []byte
		err := tx.QueryRowContext(ctx, `SELECT content_hash FROM hand_records WHERE room_id = $1 AND number = $2`, row.RoomID, row.Number).Scan(&storedHash)
		if err != nil || !bytes.Equal(storedHash, row.contentHash) {
			return err == nil, err
		}
	}
	if isIndexed {
		return false, nil
	}
	for _, userID := range row.userIDs {
		_, err := tx.ExecContext(ctx, `INSERT INTO hand_players (user_id, room_id, first_ended_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			userID, row.RoomID, row.EndedAt)
		if err != nil {
			return false, err
		}
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO hand_rooms (room_id, code) VALUES ($1, $2) ON CONFLICT (room_id) DO UPDATE SET code = excluded.code WHERE excluded.code <> ''`,
		row.RoomID, row.roomCode)
	return false, err
}

// maxIndexedRooms bounds playerCache, at about 150 bytes a room.
const maxIndexedRooms = 50_000

// playerCache holds the players of each room's last stored hand, so that most hands need no insert into hand_players or hand_rooms.
type playerCache struct {
	mu         sync.Mutex
	keysByRoom map[string][]byte
}

func (c *playerCache) isIndexed(entry *Entry) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return bytes.Equal(c.keysByRoom[entry.RoomID], entry.playerKeys)
}

func (c *playerCache) markIndexed(entry *Entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.keysByRoom == nil || len(c.keysByRoom) >= maxIndexedRooms {
		c.keysByRoom = map[string][]byte{}
	}
	c.keysByRoom[entry.RoomID] = entry.playerKeys
}

var recorderPool = sync.Pool{New: func() any { return new(audit.Recorder) }}

// preparedHand implements roomlog.FinishedHand.
type preparedHand struct {
	handRow
	journal *Journal
	// files refer to the memory of recorder, which is nil for a void hand.
	files       []namedFile
	recorder    *audit.Recorder
	voidCause   error
	hasConflict bool
}

// Prepare renders and encodes a [table.Log.GetFinishedHand] for the room log to commit. It does no I/O.
// A log that has no end or cannot be replayed becomes a void hand. log[0] must have a checkpoint.
func (j *Journal) Prepare(roomCode string, log table.Log) roomlog.FinishedHand {
	hand := &preparedHand{journal: j}
	hand.roomCode, hand.Entry = roomCode, Entry{RoomID: log[0].Checkpoint.RoomID, Number: log.GetHandNumber(), EndedAt: log[len(log)-1].At}
	if log.GetFinishedHand() == nil {
		hand.encodeVoid(log)
	} else if hand.voidCause = hand.encodeFinished(log); hand.voidCause != nil {
		hand.encodeVoid(log)
	}
	hand.playerKeys, hand.FileBytes = appendPlayerKeys([]byte{}, hand.userIDs...), sumFileBytes(hand.files)
	return hand
}

func (h *preparedHand) encodeFinished(log table.Log) error {
	recorder, _ := recorderPool.Get().(*audit.Recorder)
	files, err := recorder.Record(h.roomCode, log)
	if err != nil {
		return err
	}
	h.recorder, h.files, h.userIDs, h.contentHash = recorder, nameFiles(files), recorder.ListUserIDs(), computeDigest(files[audit.SettlementFile])
	h.record, err = encodeSource(recorder.GetSource())
	return err
}

func (h *preparedHand) encodeVoid(log table.Log) {
	content, err := json.Marshal(voidHand{Format: audit.Format, RoomCode: h.roomCode, Log: log})
	h.IsVoid, h.voidCause, h.userIDs = true, errors.Join(h.voidCause, err), nil
	h.files, h.contentHash, h.record = []namedFile{{voidFileName, content}}, computeDigest(content), compressRecord(content)
	for _, player := range log[0].Checkpoint.Players {
		if player.IsSeated() {
			h.userIDs = append(h.userIDs, player.UserID)
		}
	}
}

func (h *preparedHand) GetNumber() int { return h.Number }

func (h *preparedHand) Insert(ctx context.Context, tx *sql.Tx) (err error) {
	h.hasConflict, err = h.journal.insertRow(ctx, tx, &h.handRow, h.journal.players.isIndexed(&h.Entry))
	return err
}

func (h *preparedHand) OnCommitted() {
	j := h.journal
	if h.hasConflict {
		logConflict(&j.options.Log, h.Entry, "the database")
		return
	}
	j.players.markIndexed(&h.Entry)
	j.metrics.hands.Inc()
	if h.IsVoid {
		j.metrics.voids.Inc()
		j.options.Log.Error().Str("event", "journal.void").Str("roomId", h.RoomID).Str("handId", h.GetHandID()).Err(h.voidCause).
			Msg("a hand could not be replayed; its log is stored as a void hand")
	}
	j.files.enqueueHand(h)
}

// releaseBuffers returns the hand's memory to recorderPool, after which h.files is invalid.
func (h *preparedHand) releaseBuffers() {
	if h.recorder != nil && h.FileBytes <= maxQueuedHandBytes {
		recorderPool.Put(h.recorder)
	}
	h.recorder, h.files = nil, nil
}
