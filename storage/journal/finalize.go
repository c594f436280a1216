package journal

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/segmentio/encoding/json"

	"felt/protocol/audit"
	"felt/protocol/ids"
)

// markerFileName is written to a match's directory once all its hands' files are durable.
const markerFileName = "finalize.ok"

type finalizeMarker struct {
	Format      int      `json:"format"`
	RoomID      string   `json:"roomId"`
	MatchID     string   `json:"matchId"`
	HandIDs     []string `json:"handIds"`
	VoidHandIDs []string `json:"voidHandIds"`
	FlushTime   int64    `json:"flushTime"`
	// ContentHash is the hash of the hands' content hashes, in order, each on a line.
	ContentHash string `json:"contentHash"`
}

type finalizeRequest struct {
	roomID string
	onDone func(error)
}

// Finalize records that the match of roomID has ended. Unless WritesFiles is false or the disk is low, it also syncs the files of
// the committed hands and writes finalize.ok. It is idempotent, and calls onDone on another goroutine, but not after Close.
func (j *Journal) Finalize(roomID string, onDone func(error)) {
	j.finalizer.Add(finalizeRequest{roomID, onDone})
}

// finalizeBatch reports errors through each request, so the batch is never retried as a whole.
func (j *Journal) finalizeBatch(ctx context.Context, requests []finalizeRequest) error {
	storeErr := j.db.Write(ctx, func(tx *sql.Tx) (err error) {
		for i := 0; err == nil && i < len(requests); i++ {
			_, err = tx.ExecContext(ctx, `
				INSERT INTO hand_rooms (room_id, finalized_at) VALUES ($1, $2)
				ON CONFLICT (room_id) DO UPDATE SET finalized_at = excluded.finalized_at WHERE hand_rooms.finalized_at IS NULL`,
				requests[i].roomID, j.options.Clock.Now().UnixMilli())
		}
		return err
	})
	for _, request := range requests {
		err := storeErr
		if err == nil && j.options.WritesFiles {
			err = j.finalizeFiles(ctx, request.roomID)
		}
		if ctx.Err() == nil {
			request.onDone(err)
		}
	}
	return nil
}

func (j *Journal) finalizeFiles(ctx context.Context, roomID string) error {
	err := j.files.flushRoom(ctx, roomID, noRepair-1)
	if errors.Is(err, errDiskLow) || j.files.disk.checkIsLow() {
		j.files.discardRoom(roomID)
		return nil
	} else if err != nil {
		return err
	}
	start := time.Now()
	err = j.writeMarker(ctx, j.options.Dir, roomID)
	j.metrics.syncDuration.Observe(time.Since(start).Seconds())
	return err
}

// getFinalizedAt returns the time at which roomID was finalized, which is null if it was not.
func (s *Store) getFinalizedAt(ctx context.Context, roomID string) (finalizedAt sql.NullInt64, err error) {
	err = s.db.QueryRowPrepared(ctx, `SELECT max(finalized_at) FROM hand_rooms WHERE room_id = $1`, roomID).Scan(&finalizedAt)
	return finalizedAt, err
}

// writeMarker syncs the files of roomID under root and writes its finalize.ok. It does nothing for a room that is not finalized.
func (s *Store) writeMarker(ctx context.Context, root, roomID string) error {
	finalizedAt, err := s.getFinalizedAt(ctx, roomID)
	if err != nil || !finalizedAt.Valid {
		return err
	}
	marker := finalizeMarker{
		Format: audit.Format, RoomID: roomID, MatchID: ids.FormatMatchID(roomID), HandIDs: []string{}, VoidHandIDs: []string{}, FlushTime: finalizedAt.Int64,
	}
	var hashes []byte
	for entry, err := range s.IterateEntries(ctx, Query{RoomID: roomID}) {
		if err != nil {
			return err
		}
		marker.HandIDs, hashes = append(marker.HandIDs, entry.GetHandID()), append(hashes, entry.GetContentHash()+"\n"...)
		if entry.IsVoid {
			marker.VoidHandIDs = append(marker.VoidHandIDs, entry.GetHandID())
		}
	}
	marker.ContentHash = audit.ComputeHash(hashes)
	content, err := json.Marshal(marker)
	if err != nil {
		return err
	}
	directory := buildMatchPath(root, roomID)
	if err := os.MkdirAll(directory, privateDirectoryMode); err != nil {
		return err
	}
	if err := syncMatch(directory, len(marker.HandIDs)); err != nil {
		return err
	}
	if err := replaceFile(filepath.Join(directory, markerFileName), append(content, '\n')); err != nil {
		return err
	}
	return syncPath(directory, true)
}
