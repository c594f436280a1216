package labdb

import (
	"context"
	"database/sql"

	"felt/protocol/holdem"
	"felt/protocol/lab"
	"felt/storage/sqldb"
	"felt/storage/tokens"
)

// Table is a snapshot of a table after one transaction. A later snapshot has a higher Version.
type Table struct {
	ID        string          `json:"id"`
	Opponent  lab.Opponent    `json:"opponent"`
	AccountID string          `json:"accountId"` // the creator; empty for a fixed table
	Version   int64           `json:"version"`
	CreatedAt int64           `json:"createdAt"`
	Closed    bool            `json:"closed"`
	Seats     [2]SeatOccupant `json:"seats"`
	// Match is the current or most recent match. Its ID is empty before the first.
	Match Match `json:"match"`
}

// SeatOccupant is the occupant of a seat. BotID is empty if the seat is free.
type SeatOccupant struct {
	lab.BotInfo
	AccountID string `json:"accountId"`
}

// IsExternal reports whether an external bot occupies the seat.
func (s *SeatOccupant) IsExternal() bool { return s.AccountID != "" }

// IsPlaying reports whether the table has a match in play.
func (t *Table) IsPlaying() bool { return t.Match.ID != "" && t.Match.Ending == "" }

// FindSeat returns the seat of an account's bot, or holdem.NoSeat.
func (t *Table) FindSeat(accountID string) int {
	return findSeat([2]string{t.Seats[0].AccountID, t.Seats[1].AccountID}, accountID)
}

func findSeat(accounts [2]string, accountID string) int {
	for seat, owner := range accounts {
		if owner != "" && owner == accountID {
			return seat
		}
	}
	return holdem.NoSeat
}

func readTable(ctx context.Context, q sqldb.Querier, tableID string) (*Table, error) {
	t := &Table{ID: tableID}
	err := q.QueryRowContext(ctx, `SELECT opponent, COALESCE(account_id, ''), version, created_at FROM lab_tables WHERE id = $1`, tableID).
		Scan(&t.Opponent, &t.AccountID, &t.Version, &t.CreatedAt)
	if err != nil {
		return nil, mapNoRows(err, ErrNoTable)
	}
	type seatRow struct {
		seat int
		SeatOccupant
	}
	seatRows, err := sqldb.QueryAll(ctx, q, func(row *seatRow) []any {
		return []any{&row.seat, &row.BotID, &row.AccountID, &row.Name, &row.Strategy}
	},
		`SELECT s.seat, b.id, b.account_id, b.name, b.strategy FROM lab_seats s JOIN lab_bots b ON b.id = s.bot_id WHERE s.table_id = $1`, tableID)
	if err != nil {
		return nil, err
	}
	t.Seats[0].BotInfo, _ = t.Opponent.GetHouseBot()
	for _, row := range seatRows {
		t.Seats[row.seat] = row.SeatOccupant
	}
	latest, err := readMatches(ctx, q, `WHERE table_id = $1 ORDER BY serial DESC LIMIT 1`, tableID)
	if len(latest) > 0 {
		t.Match = latest[0]
	}
	return t, err
}

// changeTableIn runs change on the current table and returns the updated table.
// Incrementing the version first serializes concurrent changes to one table.
func changeTableIn(ctx context.Context, tx *sql.Tx, tableID string, change func(*sql.Tx, *Table) error) (*Table, error) {
	if _, err := tx.ExecContext(ctx, `UPDATE lab_tables SET version = version + 1 WHERE id = $1`, tableID); err != nil {
		return nil, err
	}
	table, err := readTable(ctx, tx, tableID)
	if err != nil {
		return nil, err
	}
	if err := change(tx, table); err != nil || table.Closed {
		return table, err
	}
	return readTable(ctx, tx, tableID)
}

func (s *Store) changeTable(ctx context.Context, tableID string, change func(*sql.Tx, *Table) error) (table *Table, err error) {
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		table, err = changeTableIn(ctx, tx, tableID, change)
		return err
	})
	return table, err
}

// OpenTable creates a table for an account.
func (s *Store) OpenTable(ctx context.Context, accountID string, opponent lab.Opponent) (table *Table, err error) {
	tableID := tokens.NewID("t_")
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		if err := s.db.LockKey(ctx, tx, "lab tables"); err != nil {
			return err
		}
		slot, err := findFreeSlot(ctx, tx, "lab_tables", accountID, lab.MaxTablesPerAccount, ErrTooManyTables)
		if err != nil {
			return err
		}
		var tableCount int
		if err := tx.QueryRowContext(ctx, `SELECT COUNT(*) FROM lab_tables`).Scan(&tableCount); err != nil {
			return err
		} else if tableCount >= lab.MaxTables {
			return ErrLabFull
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO lab_tables (id, opponent, account_id, slot, created_at) VALUES ($1, $2, $3, $4, $5)`,
			tableID, opponent, accountID, slot, s.getNowMs()); err != nil {
			return mapUniqueViolation(err, ErrChanged)
		}
		if _, hasHouseBot := opponent.GetHouseBot(); hasHouseBot {
			if _, err := tx.ExecContext(ctx, `INSERT INTO lab_seats (table_id, seat) VALUES ($1, 0)`, tableID); err != nil {
				return err
			}
		}
		table, err = readTable(ctx, tx, tableID)
		return err
	})
	return table, err
}

// CloseTable removes a table that the account opened, and with it its seats.
func (s *Store) CloseTable(ctx context.Context, accountID, tableID string) (*Table, error) {
	return s.changeTable(ctx, tableID, func(tx *sql.Tx, t *Table) error {
		if t.AccountID != accountID {
			return ErrNotYourTable
		} else if t.IsPlaying() {
			return ErrInMatch
		}
		t.Closed, t.Seats = true, [2]SeatOccupant{}
		_, err := tx.ExecContext(ctx, `DELETE FROM lab_tables WHERE id = $1`, tableID)
		return err
	})
}

// TakeSeat seats an account's bot. It succeeds if the bot already has that seat.
func (s *Store) TakeSeat(ctx context.Context, accountID, botID, tableID string, seat int) (table *Table, err error) {
	insertSeat := func(tx *sql.Tx, t *Table) error {
		if t.Seats[seat].BotID == botID {
			return nil
		}
		// The INSERT's constraints detect a conflict. This only selects the error to return.
		conflictErr := ErrBotSeated
		if other := t.Seats[1-seat]; t.Seats[seat].BotID != "" {
			conflictErr = ErrSeatTaken
		} else if other.AccountID == accountID && other.BotID != botID {
			conflictErr = ErrAccountSeated
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO lab_seats (table_id, seat, bot_id, account_id) VALUES ($1, $2, $3, $4)`, tableID, seat, botID, accountID)
		return mapUniqueViolation(err, conflictErr)
	}
	// The bot is locked before the table, as in changeBot, so that the two cannot deadlock.
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		if err := s.lockBot(ctx, tx, accountID, botID); err != nil {
			return err
		}
		table, err = changeTableIn(ctx, tx, tableID, insertSeat)
		return err
	})
	return table, err
}

// ReleaseSeat frees the seat of an account's bot. It succeeds if the seat is already free.
func (s *Store) ReleaseSeat(ctx context.Context, accountID, tableID string, seat int) (*Table, error) {
	return s.changeTable(ctx, tableID, func(tx *sql.Tx, t *Table) error {
		switch occupant := t.Seats[seat]; {
		case occupant.House:
			return ErrHouseSeat
		case occupant.IsExternal() && occupant.AccountID != accountID:
			return ErrNotYourSeat
		case t.IsPlaying():
			return ErrInMatch
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM lab_seats WHERE table_id = $1 AND seat = $2`, tableID, seat)
		return err
	})
}
