package journal

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"felt/protocol/audit"
	"felt/protocol/ids"
	"felt/storage/sqldb"
)

const (
	// SweepInterval is how often expired files and records are deleted.
	SweepInterval = time.Hour
	// rowsPerDelete keeps each transaction near a millisecond, because every table's commit waits for SQLite's one writer.
	rowsPerDelete = 128
)

func (j *Journal) runRetention(ctx context.Context) {
	ticker := j.options.Clock.NewTicker(SweepInterval)
	defer ticker.Stop()
	for {
		if err := j.Sweep(ctx); err != nil && ctx.Err() == nil {
			j.options.Log.Error().Str("event", "journal.retention").Err(err).Msg("some expired hands or files could not be deleted")
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
		}
	}
}

// Sweep deletes the files older than FileRetention and the records older than Retention.
// Each step is safe against a crash and against a concurrent sweep on another node.
func (j *Journal) Sweep(ctx context.Context) error {
	// Files are deleted first and with a cutoff that is no earlier, because files without a record are never deleted.
	cutoff, fileCutoff := j.options.GetCutoff(j.options.Retention), j.options.GetCutoff(j.options.FileRetention)
	fileCount, fileErr := j.deleteFiles(ctx, fileCutoff.UnixMilli())
	j.logDeletion("handFiles", fileCount, fileCutoff, "deleted the audit files of old hands")
	if j.options.Retention == 0 {
		return fileErr
	}
	handCount, err := j.deleteRecords(ctx, cutoff.UnixMilli())
	j.logDeletion("hands", handCount, cutoff, "deleted expired hands")
	return errors.Join(fileErr, err, j.deleteEmptyRooms(ctx, cutoff.UnixMilli()))
}

func (j *Journal) logDeletion(kind string, count int, cutoff time.Time, message string) {
	if count > 0 {
		j.options.Log.Info().Str("event", "retention.deleted").Str("kind", kind).Int("count", count).Time("cutoff", cutoff).Msg(message)
	}
}

func (j *Journal) deleteRecords(ctx context.Context, cutoff int64) (handCount int, err error) {
	for {
		var deleted []Entry
		err := j.db.Write(ctx, func(tx *sql.Tx) (err error) {
			deleted, err = sqldb.QueryAll(ctx, tx, func(e *Entry) []any { return []any{&e.RoomID, &e.Number} }, `
				DELETE FROM hand_records WHERE (room_id, number) IN (SELECT room_id, number FROM hand_records WHERE ended_at < $1 ORDER BY ended_at LIMIT $2)
				RETURNING room_id, number`, cutoff, rowsPerDelete)
			for i := 0; err == nil && i < len(deleted); i++ {
				_, err = tx.ExecContext(ctx, `DELETE FROM unimported_hands WHERE room_id = $1 AND number = $2`, deleted[i].RoomID, deleted[i].Number)
			}
			return err
		})
		if err != nil || len(deleted) == 0 {
			return handCount, err
		}
		handCount += len(deleted)
	}
}

// deleteEmptyRooms deletes the codes and players of closed rooms that have no hands left.
func (j *Journal) deleteEmptyRooms(ctx context.Context, cutoff int64) error {
	// The scan runs on a reader, so that it does not delay the tables' commits.
	roomIDs, err := sqldb.QueryAll(ctx, j.db.Reader, sqldb.ScanColumn[string], `
		SELECT room_id FROM hand_rooms c WHERE COALESCE(finalized_at, 0) < $1
		AND NOT EXISTS (SELECT 1 FROM hand_records h WHERE h.room_id = c.room_id) AND NOT EXISTS (SELECT 1 FROM rooms r WHERE r.id = c.room_id)`, cutoff)
	for i := 0; err == nil && i < len(roomIDs); i++ {
		err = j.db.Write(ctx, func(tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, `DELETE FROM hand_players WHERE room_id = $1`, roomIDs[i])
			if err == nil {
				_, err = tx.ExecContext(ctx, `DELETE FROM hand_rooms WHERE room_id = $1`, roomIDs[i])
			}
			return err
		})
	}
	return err
}

// deleteFiles scans the directory and not the database, because each node of a cluster may have its own.
func (j *Journal) deleteFiles(ctx context.Context, cutoff int64) (handCount int, lastErr error) {
	rooms, err := os.ReadDir(j.options.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	for _, room := range rooms {
		if ctx.Err() != nil {
			return handCount, ctx.Err()
		} else if !room.IsDir() || !strings.HasPrefix(room.Name(), ids.FormatRoomID("")) {
			continue
		}
		count, err := j.deleteRoomFiles(ctx, room.Name(), cutoff)
		if handCount += count; err != nil && !errors.Is(err, fs.ErrNotExist) {
			lastErr = err
		}
	}
	return handCount, lastErr
}

// deleteRoomFiles deletes a room's expired hands in order, and its finalize.ok with the last of them.
// It keeps the files that may be a hand's only copy: those without an intact, matching record, and those that the import has not verified.
func (j *Journal) deleteRoomFiles(ctx context.Context, roomID string, cutoff int64) (handCount int, err error) {
	matchDirectory := buildMatchPath(j.options.Dir, roomID)
	children, err := os.ReadDir(matchDirectory)
	if err != nil {
		return 0, err
	}
	var numbers []int
	for _, child := range children {
		if _, number, isHand := ids.ParseHandID(strings.TrimSuffix(child.Name(), archiveSuffix)); isHand {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	for _, number := range numbers {
		var entry Entry
		err := j.db.QueryRowPrepared(ctx, selectEntries+`room_id = $1 AND number = $2
			AND NOT EXISTS (SELECT 1 FROM unimported_hands WHERE room_id = $1 AND number = $2)`, roomID, number).Scan(listEntryColumns(&entry)...)
		if errors.Is(err, sql.ErrNoRows) {
			continue
		} else if err != nil || entry.EndedAt >= cutoff {
			return handCount, err
		}
		directory := buildHandPath(j.options.Dir, entry)
		if _, err := j.readNamedFiles(ctx, entry); isDamaged(err) || errors.Is(err, ErrNoHand) || holdsDifferentHand(directory, entry) {
			continue
		} else if err != nil {
			return handCount, err
		}
		if err := cmp.Or(removeDirectory(directory), os.RemoveAll(directory+archiveSuffix)); err != nil {
			return handCount, err
		}
		handCount++
	}
	finalizedAt, err := j.getFinalizedAt(ctx, roomID)
	if err != nil || handCount < len(numbers) || !finalizedAt.Valid || finalizedAt.Int64 >= cutoff {
		return handCount, err
	}
	for _, child := range children {
		if child.Name() == markerFileName || strings.HasPrefix(child.Name(), tempPrefix) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(matchDirectory, child.Name())))
		}
	}
	if os.Remove(matchDirectory) == nil { // fails unless the directory is empty
		_ = os.Remove(filepath.Dir(matchDirectory))
	}
	return handCount, err
}

// holdsDifferentHand reports whether directory has a valid hand other than entry, as it can after a backup was restored.
func holdsDifferentHand(directory string, entry Entry) bool {
	settlement, _ := readFile(os.DirFS(directory), audit.SettlementFile.GetName()) // unreadable files are not a valid hand
	if settlement == nil || entry.hasContentHash(settlement) {
		return false
	}
	files, _ := ReadDirectory(directory)
	return audit.Verify(files, entry.GetContentHash()).Field == "contentHash"
}
