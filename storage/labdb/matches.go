package labdb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"

	"github.com/segmentio/encoding/json"

	"felt/protocol/lab"
	"felt/protocol/stats"
	"felt/storage/sqldb"
	"felt/storage/tokens"
)

// Match is a stored match.
type Match struct {
	lab.Match
	// Serial increases with each match started.
	Serial int64 `json:"serial"`
	// Accounts own the bots. A house bot's is empty.
	Accounts [2]string `json:"accountIds"`
	// HandsKept is cleared once DeleteHands has removed the hands.
	HandsKept bool `json:"handsKept"`
}

// FindSeat returns the seat at which an account's bot played, or holdem.NoSeat.
func (m *Match) FindSeat(accountID string) int { return findSeat(m.Accounts, accountID) }

// storedRates is the JSON in the column win_rate.
type storedRates struct {
	stats.WinRate
	Adjusted stats.WinRate `json:"adjusted"`
}

func readMatches(ctx context.Context, q sqldb.Querier, clauses string, args ...any) ([]Match, error) {
	type row struct {
		Match
		bots, rate []byte
	}
	rows, err := sqldb.QueryAll(ctx, q, func(m *row) []any {
		return []any{&m.Serial, &m.ID, &m.TableID, &m.Accounts[0], &m.Accounts[1], &m.bots, &m.Hands, &m.PaceMs, &m.StartedAt, &m.EndedAt,
			&m.Ending, &m.Totals.Net, &m.Totals.Timeouts[0], &m.Totals.Timeouts[1], &m.rate, &m.HandsKept}
	}, `SELECT serial, id, table_id, account_0, account_1, bots, hands, pace_ms, started_at, ended_at,
		ending, net, timeouts_0, timeouts_1, win_rate, hands_kept FROM lab_matches `+clauses, args...)
	matches := make([]Match, len(rows))
	for i, m := range rows {
		var rates storedRates
		err = errors.Join(err, json.Unmarshal(m.bots, &m.Bots), json.Unmarshal(m.rate, &rates))
		m.Totals.Rate, m.Totals.AdjustedRate = rates.WinRate, rates.Adjusted
		matches[i] = m.Match
	}
	return matches, err
}

// StartMatch starts a match for accountID, unless the table has changed since the snapshot expected.
func (s *Store) StartMatch(ctx context.Context, accountID string, expected *Table, hands int, paceMs int64) (*Table, error) {
	return s.changeTable(ctx, expected.ID, func(tx *sql.Tx, t *Table) error {
		if t.IsPlaying() {
			return ErrInMatch
		} else if t.Version != expected.Version+1 {
			return ErrChanged
		}
		bots, err := json.Marshal([2]lab.BotInfo{t.Seats[0].BotInfo, t.Seats[1].BotInfo})
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO lab_matches (id, table_id, started_by, bot_0, bot_1, account_0, account_1, bots, hands, pace_ms, started_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`, tokens.NewID("lm_"), t.ID, accountID,
			t.Seats[0].BotID, t.Seats[1].BotID, t.Seats[0].AccountID, t.Seats[1].AccountID, string(bots), hands, paceMs, s.getNowMs())
		return err
	})
}

// FindMatch returns a match.
func (s *Store) FindMatch(ctx context.Context, matchID string) (*Match, error) {
	matches, err := readMatches(ctx, s.db.Reader, `WHERE id = $1`, matchID)
	if err != nil {
		return nil, err
	} else if len(matches) == 0 {
		return nil, ErrNoMatch
	}
	return &matches[0], nil
}

// MatchFilter selects matches. A zero field matches all.
type MatchFilter struct {
	BotID, TableID string
	BeforeSerial   int64
}

// ListMatches returns up to limit matches, newest first.
func (s *Store) ListMatches(ctx context.Context, filter MatchFilter, limit int) ([]Match, error) {
	if filter.BeforeSerial == 0 {
		filter.BeforeSerial = math.MaxInt64
	}
	clauses, args := `WHERE serial < $2`, []any{limit, filter.BeforeSerial}
	if filter.BotID != "" {
		args = append(args, filter.BotID)
		clauses += ` AND (bot_0 = $3 OR bot_1 = $3)`
	}
	if filter.TableID != "" {
		args = append(args, filter.TableID)
		clauses += fmt.Sprintf(` AND table_id = $%d`, len(args))
	}
	return readMatches(ctx, s.db.Reader, clauses+` ORDER BY serial DESC LIMIT $1`, args...)
}

// endMatch stores ending, unless the match already has one.
func (s *Store) endMatch(ctx context.Context, tx *sql.Tx, serial int64, ending lab.Ending) error {
	_, err := tx.ExecContext(ctx, `UPDATE lab_matches SET ending = $1, ended_at = $2 WHERE serial = $3 AND ending = ''`, ending, s.getNowMs(), serial)
	return err
}
