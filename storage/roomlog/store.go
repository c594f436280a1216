package roomlog

import (
	"context"
	"database/sql"
	"slices"

	"felt/storage/sqldb"
)

const (
	entryColumns = 4
	// maxInsertRows is how many entries one statement takes.
	maxInsertRows = 48
	// A sweep scans the whole log, so it starts only after minRowsPerSweep new rows,
	// and four times the number that the previous sweep retained.
	minRowsPerSweep = 4096
	// sweepChunkRows rows are scanned between two commits.
	sweepChunkRows = 512
)

const insertRoom = `INSERT INTO rooms (id, code, state, members, owner) VALUES ($1, $2, $3, $4, $5)`

// store runs the log's SQL. Only the committer's goroutine uses it.
type store struct {
	db       *sqldb.DB
	isFenced bool
	inserts  [maxInsertRows + 1]string // by number of rows, built when first needed
	args     []any

	rowsSinceSweep, retainedRowCount int64
	isSweeping                       bool
	lastSweptID                      int64
}

func newStore(db *sqldb.DB, isFenced bool) *store {
	// The number of existing rows is unknown, so the first sweep starts immediately.
	return &store{db: db, isFenced: isFenced, rowsSinceSweep: minRowsPerSweep}
}

// commitBatch takes no context, because a cancellable one costs a goroutine per statement.
func (s *store) commitBatch(batch []Pending) (committed []Pending, rejected []*Write, err error) {
	ctx := context.Background()
	defer func() { clear(s.args) }()
	rows, changesRooms := s.collectEntryArgs(batch)
	s.rowsSinceSweep += int64(rows)
	if !s.isFenced && !changesRooms && rows <= maxInsertRows {
		// A typical batch is one statement, which needs no explicit transaction.
		_, err = s.db.Writer.ExecContext(ctx, s.getInsert(rows), s.args...)
		return batch, nil, err
	}
	err = s.db.Write(ctx, func(tx *sql.Tx) (err error) {
		if committed = batch; s.isFenced {
			if committed, rejected, err = checkFencingTokens(ctx, tx, batch); err != nil {
				return err
			}
			s.collectEntryArgs(committed)
		}
		return s.writeBatch(ctx, tx, committed)
	})
	return committed, rejected, err
}

// collectEntryArgs fills s.args with the entries of batch.
func (s *store) collectEntryArgs(batch []Pending) (rows int, changesRooms bool) {
	s.args = s.args[:0]
	for _, pending := range batch {
		w := pending.GetWrite()
		changesRooms = changesRooms || w.changesOtherTables()
		for _, entry := range w.Entries {
			s.args = append(s.args, w.RoomID, int64(entry.Hand), int64(entry.Step), entry.Data)
		}
	}
	return len(s.args) / entryColumns, changesRooms
}

func (s *store) getInsert(rowCount int) string {
	if s.inserts[rowCount] == "" {
		s.inserts[rowCount] = `INSERT INTO room_log (room_id, hand, step, entry) VALUES ` + s.db.FormatValues(rowCount, entryColumns)
	}
	return s.inserts[rowCount]
}

func (s *store) writeBatch(ctx context.Context, tx *sql.Tx, batch []Pending) error {
	for _, pending := range batch {
		if err := s.writeRoom(ctx, tx, pending.GetWrite()); err != nil {
			return err
		}
	}
	for args := range slices.Chunk(s.args, maxInsertRows*entryColumns) {
		if _, err := tx.ExecContext(ctx, s.getInsert(len(args)/entryColumns), args...); err != nil {
			return err
		}
	}
	return nil
}

func (s *store) writeRoom(ctx context.Context, tx *sql.Tx, w *Write) (err error) {
	if w.Hand != nil {
		if err := w.Hand.Insert(ctx, tx); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE rooms SET journaled = $2 WHERE id = $1 AND journaled < $2`, w.RoomID, w.Hand.GetNumber()); err != nil {
			return err
		}
	}
	if w.UpdateHand != nil {
		if err := w.UpdateHand(ctx, tx); err != nil {
			return err
		}
	}
	switch {
	case w.ShouldDelete:
		_, err = tx.ExecContext(ctx, `DELETE FROM rooms WHERE id = $1`, w.RoomID)
	case w.State != nil:
		_, err = tx.ExecContext(ctx, insertRoom+` ON CONFLICT (id) DO UPDATE SET state = excluded.state, members = excluded.members`,
			w.RoomID, w.Code, w.State, w.Members, w.FencingToken.GetOwner())
	}
	return err
}

// sweepChunk deletes one chunk of the entries that recovery no longer needs: those of deleted rooms, and
// those before a room's last journaled hand, whose own log may still be the current one.
func (s *store) sweepChunk() (hasMore bool, err error) {
	if !s.isSweeping {
		if s.rowsSinceSweep < max(minRowsPerSweep, 4*s.retainedRowCount) {
			return false, nil
		}
		s.isSweeping, s.lastSweptID, s.rowsSinceSweep, s.retainedRowCount = true, 0, 0, 0
	}
	defer func() { s.isSweeping = hasMore }()
	ctx := context.Background()
	var rows, last int64
	err = s.db.Writer.QueryRowContext(ctx,
		`SELECT COUNT(*), COALESCE(MAX(id), 0) FROM (SELECT id FROM room_log WHERE id > $1 ORDER BY id LIMIT $2) AS chunk`,
		s.lastSweptID, sweepChunkRows).Scan(&rows, &last)
	if err != nil {
		return false, err
	}
	result, err := s.db.Writer.ExecContext(ctx, `
		DELETE FROM room_log WHERE id > $1 AND id <= $2
		AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.id = room_log.room_id AND rooms.journaled <= room_log.hand)`,
		s.lastSweptID, last)
	if err != nil {
		return false, err
	}
	deleted, err := result.RowsAffected()
	s.lastSweptID, s.retainedRowCount = last, s.retainedRowCount+rows-deleted
	return err == nil && rows == sweepChunkRows, err
}
