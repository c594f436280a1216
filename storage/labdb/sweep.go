package labdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"felt/storage/sqldb"
)

const (
	// AbandonedSeatTimeout is how long a bot that does not connect keeps a seat at a fixed table.
	AbandonedSeatTimeout = 7 * 24 * time.Hour
	// HandsKeptPerAccount bounds the hands of the matches that one account has started.
	HandsKeptPerAccount = 5_000_000
)

// FreeAbandonedSeats frees the seats at fixed tables of bots last seen before a time, and returns those tables.
func (s *Store) FreeAbandonedSeats(ctx context.Context, seenBefore time.Time) ([]*Table, error) {
	return s.releaseSeats(ctx, `table_id IN (SELECT id FROM lab_tables WHERE account_id IS NULL)
		AND bot_id IN (SELECT id FROM lab_bots WHERE seen_at < $1)`, seenBefore.UnixMilli())
}

// ReleaseSuspendedSeats releases the seats of suspended bots, and returns their tables.
// A table with a match in play is returned with its seats unchanged.
func (s *Store) ReleaseSuspendedSeats(ctx context.Context) ([]*Table, error) {
	return s.releaseSeats(ctx, `bot_id IN (SELECT id FROM lab_bots WHERE suspended = $1)`, true)
}

// releaseSeats deletes the rows of lab_seats that match condition, in which $1 is
// argument, except at tables with a match in play. It returns every table that has such a row.
func (s *Store) releaseSeats(ctx context.Context, condition string, argument any) ([]*Table, error) {
	ids, err := sqldb.QueryAll(ctx, s.db.Reader, sqldb.ScanColumn[string], `SELECT DISTINCT table_id FROM lab_seats WHERE `+condition, argument)
	if err != nil {
		return nil, err
	}
	var tables []*Table
	for _, tableID := range ids {
		table, err := s.changeTable(ctx, tableID, func(tx *sql.Tx, t *Table) (err error) {
			if !t.IsPlaying() {
				_, err = tx.ExecContext(ctx, `DELETE FROM lab_seats WHERE `+condition+` AND table_id = $2`, argument, tableID)
			}
			return err
		})
		if errors.Is(err, ErrNoTable) {
			continue // closed after the query
		} else if err != nil {
			return tables, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}

// DeleteHands deletes the hands of matches that ended before endedBefore, and of an account's oldest matches
// beyond maxHands. The matches' results are kept. It returns the number of deleted hands, also after an error.
func (s *Store) DeleteHands(ctx context.Context, endedBefore time.Time, maxHands int) (deletedCount int, err error) {
	matches, err := sqldb.QueryAll(ctx, s.db.Reader, func(m *Match) []any { return []any{&m.Serial, &m.Totals.Rate.Hands} }, `SELECT serial, hands_played FROM (
			SELECT serial, ended_at, hands_played, SUM(hands_played) OVER (PARTITION BY started_by ORDER BY serial DESC) AS with_newer
			FROM lab_matches WHERE hands_kept AND ending <> '') kept
		WHERE ended_at < $1 OR with_newer > $2`, endedBefore.UnixMilli(), maxHands)
	// One transaction per match, so that other writes are not blocked for long.
	for i := 0; err == nil && i < len(matches); i++ {
		err = s.db.Write(ctx, func(tx *sql.Tx) error {
			if _, err := tx.ExecContext(ctx, `DELETE FROM lab_hands WHERE match_serial = $1`, matches[i].Serial); err != nil {
				return err
			}
			_, err := tx.ExecContext(ctx, `UPDATE lab_matches SET hands_kept = FALSE WHERE serial = $1`, matches[i].Serial)
			return err
		})
		if err == nil {
			deletedCount += matches[i].Totals.Rate.Hands
		}
	}
	return deletedCount, err
}
