package labdb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/rs/zerolog"

	"felt/protocol/lab"
	"felt/storage/groupcommit"
	"felt/storage/sqldb"
)

const (
	// MaxBacklog is the number of written hands that may wait for their commit before Add's callbacks are delayed.
	MaxBacklog     = 4000
	commitCooldown = 100 * time.Millisecond
	retryInterval  = time.Second
)

// matchEvent is a finished hand with the totals that include it or, if ending is set, the end of a match.
type matchEvent struct {
	matchHand
	totals  lab.Totals
	tableID string
	ending  lab.Ending
}

// RecorderOptions configure a Recorder.
type RecorderOptions struct {
	Store *Store
	// Location is that of Store's database.
	Location sqldb.Location
	Log      zerolog.Logger
	// OnMatchesEnded is called with the tables whose matches' endings have been committed. It must not block.
	OnMatchesEnded func(...*Table)
}

// Recorder stores finished hands and the ends of matches, in order, in two stages that retry until they succeed.
//
// The write stage makes a hand survive the death of this process, without a sync. With SQLite it appends to
// HandFileName, which costs far less than a transaction. With PostgreSQL it inserts the row with an
// asynchronous commit, so that the node that takes over has it. The commit stage stores the hands,
// totals and endings in one synced transaction per commitCooldown. Only Flush and Close block.
type Recorder struct {
	RecorderOptions
	writer, committer *groupcommit.Committer[matchEvent]
	closing           context.Context
	beginClose        context.CancelFunc

	// Only the write stage uses these fields. file is nil with PostgreSQL.
	file          *handFile
	backlogLength int
}

// OpenRecorder stores the hands that a killed process left in HandFileName, and starts a Recorder. Call it before Store.Restore.
func OpenRecorder(ctx context.Context, options RecorderOptions) (_ *Recorder, err error) {
	r := &Recorder{RecorderOptions: options}
	// The file is also read with PostgreSQL, because `felt migrate` may have run after the crash.
	path := filepath.Join(options.Location.DataDir, HandFileName)
	if err = r.replayHandFile(ctx, path); err == nil && !r.isPostgres() {
		r.file, err = createHandFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("open the lab's write-ahead file %s: %w", path, err)
	}
	r.closing, r.beginClose = context.WithCancel(context.WithoutCancel(ctx))
	r.committer = groupcommit.Start(groupcommit.Options[matchEvent]{
		Commit: r.commitBatch, Cooldown: commitCooldown, RetryInterval: retryInterval, Clock: options.Store.clock,
	})
	r.writer = groupcommit.Start(groupcommit.Options[matchEvent]{Commit: r.writeBatch, RetryInterval: retryInterval, Clock: options.Store.clock})
	return r, nil
}

func (r *Recorder) isPostgres() bool { return r.Location.DatabaseURL != "" }

// replayHandFile inserts the hands in path that belong to an unended match and are not in its totals.
func (r *Recorder) replayHandFile(ctx context.Context, path string) error {
	fileHands, err := readHandFile(path)
	if err != nil || len(fileHands) == 0 {
		return err
	}
	return r.Store.db.Write(ctx, func(tx *sql.Tx) error {
		matches, err := readMatches(ctx, tx, `WHERE ending = ''`)
		if err != nil {
			return err
		}
		matchByID := map[string]*Match{}
		for i := range matches {
			matchByID[matches[i].ID] = &matches[i]
		}
		var hands []matchHand
		for _, hand := range fileHands {
			if match := matchByID[hand.matchID]; match != nil && hand.Number > match.Totals.Rate.Hands {
				hand.serial = match.Serial
				hands = append(hands, hand)
			}
		}
		return insertHands(ctx, tx, hands, r.isPostgres())
	})
}

// Add queues hand, which match.Totals must already include. It calls onWritten, which must not block, once
// the hand would survive the death of this process. The caller must wait for that before it adds the next hand.
func (r *Recorder) Add(match *Match, hand *lab.Record, onWritten func()) {
	r.writer.AfterCommit(onWritten, matchEvent{matchHand: matchHand{StoredHand{hand.Number, hand.Encode()}, match.ID, match.Serial}, totals: match.Totals})
}

// End queues the end of match. Only the first ending is stored.
func (r *Recorder) End(match *Match, ending lab.Ending) {
	r.writer.Add(matchEvent{serial: match.Serial, tableID: match.TableID, ending: ending})
}

// AfterCommit calls callback, which must not block, once every written hand is committed.
func (r *Recorder) AfterCommit(callback func()) { r.committer.AfterCommit(callback) }

// Close commits the queues and stops the Recorder. It removes the file unless the commit fails.
func (r *Recorder) Close() error {
	r.beginClose()
	writeErr, commitErr := r.writer.Close(), r.committer.Close()
	if r.file != nil {
		if writeErr = errors.Join(writeErr, r.file.file.Close()); commitErr == nil {
			commitErr = os.Remove(r.file.file.Name())
		}
	}
	return errors.Join(writeErr, commitErr)
}

func selectHands(events []matchEvent) (hands []matchHand) {
	for i := range events {
		if events[i].ending == "" {
			hands = append(hands, events[i].matchHand)
		}
	}
	return hands
}

func (r *Recorder) logFailure(err error, hands []matchHand) error {
	r.Log.Error().Err(err).Str("alarm", "lab_write_failed").Int("hands", len(hands)).Msg("storing lab hands failed")
	return err
}

// writeBatch is the write stage. It passes events to the commit stage.
func (r *Recorder) writeBatch(events []matchEvent) error {
	hands := selectHands(events)
	if err := r.writeHands(hands); err != nil {
		return r.logFailure(err, hands)
	}
	for i := range events {
		r.backlogLength = r.committer.Add(events[i])
	}
	if len(hands) < len(events) {
		r.committer.Trigger() // bots are waiting for match.finished
	}
	return nil
}

func (r *Recorder) writeHands(hands []matchHand) error {
	if len(hands) == 0 {
		return nil
	}
	isFileFull := r.file != nil && r.file.size >= maxHandFileBytes
	// Flush applies backpressure, and makes the file's content redundant. It fails only during Close.
	if (isFileFull || r.backlogLength >= MaxBacklog) && r.committer.Flush(r.closing) == nil && isFileFull {
		if err := r.file.truncateFile(); err != nil {
			return err
		}
	}
	if r.file != nil {
		return r.file.appendHands(hands)
	}
	_, err := r.Store.db.Writer.ExecContext(context.Background(), postgresInsertHands, buildArrayArguments(hands, new("off"))...)
	return err
}

// commitBatch is the commit stage. With PostgreSQL it inserts the hands again, because a database crash can lose an asynchronous commit.
func (r *Recorder) commitBatch(events []matchEvent) error {
	if len(events) == 0 {
		return nil
	}
	ctx, hands := context.Background(), selectHands(events)
	var endedTables []*Table
	err := r.Store.db.Write(ctx, func(tx *sql.Tx) (err error) {
		if err = insertHands(ctx, tx, hands, r.isPostgres()); err == nil {
			endedTables, err = r.updateMatches(ctx, tx, events)
		}
		return err
	})
	if err != nil {
		return r.logFailure(err, hands)
	}
	r.OnMatchesEnded(endedTables...)
	return nil
}

// updateMatches stores each match's latest totals, and then the endings.
func (r *Recorder) updateMatches(ctx context.Context, tx *sql.Tx, events []matchEvent) (endedTables []*Table, err error) {
	totalsBySerial := map[int64]*lab.Totals{}
	var endings []*matchEvent
	for i := range events {
		if event := &events[i]; event.ending == "" {
			totalsBySerial[event.serial] = &event.totals
		} else {
			endings = append(endings, event)
		}
	}
	for serial, totals := range totalsBySerial {
		if err := updateTotals(ctx, tx, serial, totals); err != nil {
			return nil, err
		}
	}
	for _, event := range endings {
		table, err := changeTableIn(ctx, tx, event.tableID, func(tx *sql.Tx, _ *Table) error {
			return r.Store.endMatch(ctx, tx, event.serial, event.ending)
		})
		if err == nil {
			endedTables = append(endedTables, table)
		} else if !errors.Is(err, ErrNoTable) { // the table may have been closed after an earlier End
			return nil, err
		}
	}
	return endedTables, nil
}
