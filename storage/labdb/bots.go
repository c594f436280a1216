// Package labdb stores the lab's bots, tables, seats, matches and hands. The schema's
// constraints enforce the seating rules; the code maps their violations to errors.
package labdb

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/jonboulle/clockwork"

	"felt/protocol/lab"
	"felt/storage/sqldb"
	"felt/storage/tokens"
)

// Errors for rejected requests. Another account's bot yields ErrNoBot.
var (
	ErrNoBot   = errors.New("no such bot")
	ErrNoTable = errors.New("no such table")
	ErrNoMatch = errors.New("no such match")

	ErrTooManyBots   = errors.New("the account has too many bots")
	ErrTooManyTables = errors.New("the account has too many tables")
	ErrLabFull       = errors.New("the lab has too many tables")

	ErrSeatTaken     = errors.New("the seat is taken")
	ErrBotSeated     = errors.New("the bot has another seat")
	ErrAccountSeated = errors.New("the account has another bot at the table")
	ErrHouseSeat     = errors.New("the seat is a house bot's")
	ErrNotYourSeat   = errors.New("the seat is another account's")
	ErrNotYourTable  = errors.New("the account did not open the table")
	ErrInMatch       = errors.New("the table has a match in play")
	ErrChanged       = errors.New("a concurrent request changed the same rows")
)

// Store is the lab's part of the main database.
type Store struct {
	db    *sqldb.DB
	clock clockwork.Clock
}

// New returns the store in db.
func New(db *sqldb.DB, clock clockwork.Clock) *Store { return &Store{db: db, clock: clock} }

func (s *Store) getNowMs() int64 { return s.clock.Now().UnixMilli() }

// mapNoRows returns replacement if err is sql.ErrNoRows.
func mapNoRows(err, replacement error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return replacement
	}
	return err
}

// mapUniqueViolation returns replacement if err is a uniqueness violation.
func mapUniqueViolation(err, replacement error) error {
	if sqldb.IsUniqueViolation(err) {
		return replacement
	}
	return err
}

// findFreeSlot returns the lowest slot below limit that accountID has not used in tableName, or limitErr.
func findFreeSlot(ctx context.Context, tx *sql.Tx, tableName, accountID string, limit int, limitErr error) (int, error) {
	used, err := sqldb.QueryAll(ctx, tx, sqldb.ScanColumn[int], `SELECT slot FROM `+tableName+` WHERE account_id = $1`, accountID)
	if err != nil {
		return 0, err
	}
	for slot := range limit {
		if !slices.Contains(used, slot) {
			return slot, nil
		}
	}
	return 0, limitErr
}

const tokenPrefix = "lab_"

// CreateBot creates a bot and returns its token, of which only the hash is stored.
func (s *Store) CreateBot(ctx context.Context, accountID, name, strategy string) (bot lab.Bot, token string, err error) {
	bot, token = lab.Bot{ID: tokens.NewID("bot_"), Name: name, Strategy: strategy}, tokens.New(tokenPrefix)
	return bot, token, s.db.Write(ctx, func(tx *sql.Tx) error {
		if err := s.db.LockKey(ctx, tx, "lab bots of "+accountID); err != nil {
			return err
		}
		slot, err := findFreeSlot(ctx, tx, "lab_bots", accountID, lab.MaxBotsPerAccount, ErrTooManyBots)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO lab_bots (id, account_id, slot, name, strategy, token_hash, created_at, seen_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $7)`, bot.ID, accountID, slot, name, strategy, tokens.Hash(token), s.getNowMs())
		return mapUniqueViolation(err, ErrChanged)
	})
}

// ListBots returns an account's bots, with their seats and records.
func (s *Store) ListBots(ctx context.Context, accountID string) ([]lab.Bot, error) {
	bots, err := sqldb.QueryAll(ctx, s.db.Reader, func(b *lab.Bot) []any {
		return []any{&b.ID, &b.Name, &b.Strategy, &b.TableID, &b.Seat, &b.Record.Matches, &b.Record.Hands, &b.Record.Net}
	}, `SELECT b.id, b.name, b.strategy, s.table_id, s.seat, COUNT(m.serial), CAST(COALESCE(SUM(m.hands_played), 0) AS BIGINT),
			CAST(COALESCE(SUM(CASE WHEN m.bot_0 = b.id THEN m.net ELSE -m.net END), 0) AS BIGINT)
		FROM lab_bots b LEFT JOIN lab_seats s ON s.bot_id = b.id LEFT JOIN lab_matches m ON m.bot_0 = b.id OR m.bot_1 = b.id
		WHERE b.account_id = $1 GROUP BY b.id, s.table_id, s.seat ORDER BY b.created_at, b.slot`, accountID)
	for i := range bots {
		if record := &bots[i].Record; record.Hands > 0 {
			record.BBPer100 = 100 * float64(record.Net) / lab.BigBlind / float64(record.Hands)
		}
	}
	return bots, err
}

// FindBotByToken returns the id of the bot whose token has tokenHash, unless its account is disabled.
func (s *Store) FindBotByToken(ctx context.Context, tokenHash string) (botID string, err error) {
	err = s.db.Reader.QueryRowContext(ctx, `SELECT id FROM lab_bots WHERE token_hash = $1 AND NOT suspended`, tokenHash).Scan(&botID)
	return botID, mapNoRows(err, ErrNoBot)
}

// RotateToken replaces a bot's token, which revokes the old one.
func (s *Store) RotateToken(ctx context.Context, accountID, botID string) (token string, err error) {
	token = tokens.New(tokenPrefix)
	return token, s.db.Write(ctx, func(tx *sql.Tx) error {
		return mapNoRows(tx.QueryRowContext(ctx, `UPDATE lab_bots SET token_hash = $1 WHERE id = $2 AND account_id = $3 RETURNING id`,
			tokens.Hash(token), botID, accountID).Scan(&botID), ErrNoBot)
	})
}

// Suspend disables or enables the tokens of an account's bots, and returns the bots' ids.
func (s *Store) Suspend(ctx context.Context, accountID string, suspended bool) (botIDs []string, err error) {
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		botIDs, err = sqldb.QueryAll(ctx, tx, sqldb.ScanColumn[string], `UPDATE lab_bots SET suspended = $1 WHERE account_id = $2 RETURNING id`, suspended, accountID)
		return err
	})
	return botIDs, err
}

// UpdateLastSeen sets seen_at of botIDs to the current time.
func (s *Store) UpdateLastSeen(ctx context.Context, botIDs ...string) error {
	return s.db.WriteBatched(ctx, func(tx *sql.Tx) error {
		for _, botID := range botIDs {
			if _, err := tx.ExecContext(ctx, `UPDATE lab_bots SET seen_at = $1 WHERE id = $2`, s.getNowMs(), botID); err != nil {
				return err
			}
		}
		return nil
	})
}

// UpdateBot sets name and strategy unless they are nil. It returns the bot's table, or nil if it has no seat.
func (s *Store) UpdateBot(ctx context.Context, accountID, botID string, name, strategy *string) (*Table, error) {
	return s.changeBot(ctx, accountID, botID, func(tx *sql.Tx, _ *Table) error {
		_, err := tx.ExecContext(ctx, `UPDATE lab_bots SET name = COALESCE($1, name), strategy = COALESCE($2, strategy) WHERE id = $3`, name, strategy, botID)
		return err
	})
}

// DeleteBot removes a bot and keeps its matches. It returns the table at which that freed a seat, or nil.
func (s *Store) DeleteBot(ctx context.Context, accountID, botID string) (*Table, error) {
	return s.changeBot(ctx, accountID, botID, func(tx *sql.Tx, table *Table) error {
		if table != nil && table.IsPlaying() {
			return ErrInMatch
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM lab_seats WHERE bot_id = $1`, botID); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM lab_bots WHERE id = $1`, botID)
		return err
	})
}

func (s *Store) changeBot(ctx context.Context, accountID, botID string, change func(*sql.Tx, *Table) error) (table *Table, err error) {
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		if err := s.lockBot(ctx, tx, accountID, botID); err != nil {
			return err
		}
		tableID, err := findTableID(ctx, tx, botID)
		if err != nil {
			return err
		} else if tableID == "" {
			return change(tx, nil)
		}
		table, err = changeTableIn(ctx, tx, tableID, change)
		return err
	})
	return table, err
}

// lockBot locks the row of an account's bot and updates seen_at. It returns ErrNoBot for a
// suspended bot, so that a request in flight during the suspension cannot seat it.
func (s *Store) lockBot(ctx context.Context, tx *sql.Tx, accountID, botID string) error {
	return mapNoRows(tx.QueryRowContext(ctx, `UPDATE lab_bots SET seen_at = $1 WHERE id = $2 AND account_id = $3 AND NOT suspended RETURNING id`,
		s.getNowMs(), botID, accountID).Scan(&botID), ErrNoBot)
}

// findTableID returns the table at which botID is seated, or "".
func findTableID(ctx context.Context, tx *sql.Tx, botID string) (tableID string, err error) {
	err = tx.QueryRowContext(ctx, `SELECT table_id FROM lab_seats WHERE bot_id = $1`, botID).Scan(&tableID)
	return tableID, mapNoRows(err, nil)
}
