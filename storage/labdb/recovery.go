package labdb

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"math"

	"felt/protocol/lab"
	"felt/storage/sqldb"
)

// Restore ends the matches that a previous process left running, with all their written hands, and returns every table.
func (s *Store) Restore(ctx context.Context) (tables []*Table, err error) {
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		// The new versions supersede any snapshot in flight that shows one of these matches as running.
		tableIDs, err := sqldb.QueryAll(ctx, tx, sqldb.ScanColumn[string], `UPDATE lab_tables SET version = version + 1 RETURNING id`)
		if err != nil {
			return err
		}
		matches, err := readMatches(ctx, tx, `WHERE ending = ''`)
		for i := 0; err == nil && i < len(matches); i++ {
			if err = recoverTotals(ctx, tx, &matches[i]); err == nil {
				ending := lab.EndedRestart
				if matches[i].Totals.Rate.Hands == matches[i].Hands {
					ending = lab.EndedComplete
				}
				err = s.endMatch(ctx, tx, matches[i].Serial, ending)
			}
		}
		tables = make([]*Table, len(tableIDs))
		for i := 0; err == nil && i < len(tableIDs); i++ {
			tables[i], err = readTable(ctx, tx, tableIDs[i])
		}
		return err
	})
	return tables, err
}

// ListChangedTables returns the tables whose stored version differs from knownVersions, which is keyed by
// table ID and must be read before this call. A known table that is no longer stored is returned as Closed.
func (s *Store) ListChangedTables(ctx context.Context, knownVersions map[string]int64) (changed []*Table, err error) {
	stored, err := sqldb.QueryAll(ctx, s.db.Reader, func(t *Table) []any { return []any{&t.ID, &t.Version} }, `SELECT id, version FROM lab_tables`)
	if err != nil {
		return nil, err
	}
	closedIDs := maps.Clone(knownVersions)
	for i := range stored {
		if id := stored[i].ID; stored[i].Version != knownVersions[id] {
			// The empty change locks the table, so that its rows are read consistently.
			table, err := s.changeTable(ctx, id, func(*sql.Tx, *Table) error { return nil })
			if errors.Is(err, ErrNoTable) {
				continue
			} else if err != nil {
				return changed, err
			}
			changed = append(changed, table)
		}
		delete(closedIDs, stored[i].ID)
	}
	for id := range closedIDs {
		changed = append(changed, &Table{ID: id, Version: math.MaxInt64, Closed: true})
	}
	return changed, nil
}
