package journal

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"time"

	"github.com/rs/zerolog"
	"github.com/segmentio/encoding/json"
	"golang.org/x/sync/errgroup"

	"felt/protocol/audit"
	"felt/storage/sqldb"
)

// importedHand is a row of unimported_hands, and the result of reading its files.
type importedHand struct {
	handRow
	contentHashText, playersJSON string
	hasRow                       bool
	// problem is nil if the record was recovered and every copy on disk agrees with it.
	problem error
}

// importFiles creates records for the hands that an earlier release stored only as a directory or zip archive. Each page is
// one transaction, so an interrupted import resumes. A hand that is not verified stays queued, which protects its files from retention.
func (j *Journal) importFiles(ctx context.Context) error {
	var verifiedCount, unverifiedCount int
	progressLog := j.options.Log.Sample(&zerolog.BurstSampler{Burst: 1, Period: 10 * time.Second})
	problemLog := j.options.Log.Sample(&zerolog.BurstSampler{Burst: 20, Period: time.Hour})
	for last := (Entry{}); ; {
		hands, err := sqldb.QueryAll(ctx, j.db.Reader, func(h *importedHand) []any {
			return []any{&h.RoomID, &h.Number, &h.EndedAt, &h.IsVoid, &h.contentHashText, &h.playersJSON, &h.hasRow}
		}, `SELECT room_id, number, ended_at, void, content_hash, players,
				EXISTS (SELECT 1 FROM hand_records r WHERE r.room_id = u.room_id AND r.number = u.number)
			FROM unimported_hands u WHERE (room_id, number) > ($1, $2) ORDER BY room_id, number LIMIT $3`, last.RoomID, last.Number, pageSize)
		if err != nil {
			return err
		} else if len(hands) == 0 {
			break
		}
		progressLog.Info().Str("event", "journal.import").Int("verified", verifiedCount).Msg("importing audit files into the database")
		if err := j.importPage(ctx, hands); err != nil {
			return err
		}
		for _, hand := range hands {
			if hand.problem == nil {
				verifiedCount++
			} else {
				unverifiedCount++
				problemLog.Warn().Str("event", "journal.import").Str("handId", hand.GetHandID()).Err(hand.problem).Msg("the files of a hand were not verified")
			}
		}
		last = hands[len(hands)-1].Entry
	}
	if unverifiedCount > 0 {
		j.options.Log.Error().Str("event", "journal.import").Int("verified", verifiedCount).Int("unverified", unverifiedCount).Str("directory", j.options.Dir).
			Msg("the files of some hands are missing or damaged; none is deleted, and the next start retries: check JOURNAL_DIR")
	} else if verifiedCount > 0 {
		j.options.Log.Info().Str("event", "journal.import").Int("verified", verifiedCount).Msg("imported all audit files")
	}
	return nil
}

func (j *Journal) importPage(ctx context.Context, hands []importedHand) error {
	var readers errgroup.Group
	readers.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for i := range hands {
		readers.Go(func() error { return hands[i].readCopies(j.options.Dir) })
	}
	if err := readers.Wait(); err != nil {
		return err
	}
	err := j.db.Write(ctx, func(tx *sql.Tx) error {
		var previous *handRow
		for i := range hands {
			hand := &hands[i]
			if hand.hasRow && len(hand.record) == 0 {
				continue
			}
			isIndexed := previous != nil && previous.RoomID == hand.RoomID && previous.roomCode == hand.roomCode && string(previous.playerKeys) == string(hand.playerKeys)
			hasConflict, err := j.insertRow(ctx, tx, &hand.handRow, isIndexed)
			if err != nil {
				return err
			} else if hasConflict {
				hand.problem = errors.New("the database holds a different hand with this id")
				continue
			}
			if previous = &hand.handRow; hand.problem == nil {
				if _, err := tx.ExecContext(ctx, `DELETE FROM unimported_hands WHERE room_id = $1 AND number = $2`, hand.RoomID, hand.Number); err != nil {
					return err
				}
			}
		}
		return nil
	})
	for _, hand := range hands {
		if err == nil && hand.problem == nil {
			_ = os.Remove(buildHandPath(j.options.Dir, hand.Entry) + archiveSuffix) // if this fails, retention deletes the archive
		}
	}
	return err
}

// readCopies completes the row from the hand's zip archive and directory. A problem with them sets h.problem and is not an error.
func (h *importedHand) readCopies(root string) (err error) {
	if h.contentHash, err = parseContentHash(h.contentHashText); err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(h.playersJSON), &h.userIDs); err != nil {
		return err
	}
	h.playerKeys, h.record = appendPlayerKeys([]byte{}, h.userIDs...), []byte{}
	directory := buildHandPath(root, h.Entry)
	for _, path := range []string{directory + archiveSuffix, directory} {
		if err := openHandCopy(path, h.readCopy); !errors.Is(err, fs.ErrNotExist) {
			h.problem = errors.Join(h.problem, err)
		}
	}
	if h.problem == nil && len(h.record) == 0 {
		h.problem = fs.ErrNotExist
	}
	return nil
}

// readCopy sets h.record if directory has a source with the indexed content hash, and returns nil if all its files agree with the record.
func (h *importedHand) readCopy(directory fs.FS) error {
	if h.IsVoid {
		var void voidHand
		content, err := readFile(directory, voidFileName)
		if err != nil {
			return err
		} else if !h.hasContentHash(content) || json.Unmarshal(content, &void) != nil {
			return audit.ErrDamaged
		}
		h.record, h.roomCode, h.FileBytes = compressRecord(content), void.RoomCode, int64(len(content))
		return nil
	}
	files, err := readAuditFiles(directory)
	if err != nil {
		return err
	}
	h.FileBytes = max(h.FileBytes, sumFileBytes(nameFiles(files))) // a damaged hand is still verified from its files
	source, err := audit.ReadSource(files[audit.ManifestFile])
	if err != nil {
		return err
	}
	record, err := encodeSource(source)
	if err != nil {
		return err
	}
	// Rendering the decoded record verifies the bytes that will be stored.
	if source, err = decodeSource(record); err != nil {
		return err
	}
	rendered, err := h.renderSource(source)
	if err != nil {
		return err
	}
	h.record, h.roomCode, h.FileBytes = record, source.RoomCode, sumFileBytes(nameFiles(rendered))
	for file := range files {
		if string(files[file]) != string(rendered[file]) && !audit.Verify(files, h.GetContentHash()).OK {
			return audit.ErrDamaged
		}
	}
	return nil
}
