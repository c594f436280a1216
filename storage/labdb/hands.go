package labdb

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/segmentio/encoding/json"

	"felt/protocol/lab"
	"felt/storage/sqldb"
)

// StoredHand is an encoded lab.Record: at most about 400 bytes, against 5 KB when decoded.
type StoredHand struct {
	Number int
	data   []byte
}

// DecodeRecord returns the hand. It cannot fail, because ListHands has validated the data.
func (h StoredHand) DecodeRecord() *lab.Record {
	record, _ := lab.Decode(h.Number, h.data)
	return record
}

// matchHand is a hand with the keys of its match.
type matchHand struct {
	StoredHand
	matchID string
	serial  int64
}

func readHands(ctx context.Context, q sqldb.Querier, serial int64, afterNumber, limit int) ([]StoredHand, error) {
	return sqldb.QueryAll(ctx, q, func(h *StoredHand) []any { return []any{&h.Number, &h.data} },
		`SELECT number, record FROM lab_hands WHERE match_serial = $1 AND number > $2 ORDER BY number LIMIT $3`, serial, afterNumber, limit)
}

// ListHands returns up to limit of match's hands numbered above afterNumber, in order.
func (s *Store) ListHands(ctx context.Context, match *Match, afterNumber, limit int) ([]StoredHand, error) {
	hands, err := readHands(ctx, s.db.Reader, match.Serial, afterNumber, limit)
	for _, hand := range hands {
		if _, err := lab.Decode(hand.Number, hand.data); err != nil {
			return nil, fmt.Errorf("match %s, hand %d: %w", match.ID, hand.Number, err)
		}
	}
	return hands, err
}

// Both forms of the insert ignore a duplicate: a commit that returned an error may have been applied, and is retried.
const (
	insertHandsPrefix = `INSERT INTO lab_hands (match_serial, number, record) `
	// postgresInsertHands sets synchronous_commit for its transaction if $4 is not NULL.
	postgresInsertHands = insertHandsPrefix + `SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bytea[])
		WHERE set_config('synchronous_commit', COALESCE($4::text, current_setting('synchronous_commit')), true) <> '' ON CONFLICT DO NOTHING`
)

// buildArrayArguments returns the arguments of postgresInsertHands.
func buildArrayArguments(hands []matchHand, synchronousCommit *string) []any {
	serials, numbers, records := make([]int64, len(hands)), make([]int64, len(hands)), make([][]byte, len(hands))
	for i, hand := range hands {
		serials[i], numbers[i], records[i] = hand.serial, int64(hand.Number), hand.data
	}
	return []any{serials, numbers, records, synchronousCommit}
}

func insertHands(ctx context.Context, tx *sql.Tx, hands []matchHand, isPostgres bool) error {
	if isPostgres {
		_, err := tx.ExecContext(ctx, postgresInsertHands, buildArrayArguments(hands, nil)...)
		return err
	}
	insert, err := tx.PrepareContext(ctx, insertHandsPrefix+`VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`)
	if err != nil {
		return err
	}
	defer func() { _ = insert.Close() }()
	for _, hand := range hands {
		if _, err := insert.ExecContext(ctx, hand.serial, hand.Number, hand.data); err != nil {
			return err
		}
	}
	return nil
}

// updateTotals never reduces the hand count, because the previous leader of a cluster can commit after Restore.
func updateTotals(ctx context.Context, tx *sql.Tx, serial int64, totals *lab.Totals) error {
	rate, err := json.Marshal(storedRates{totals.Rate, totals.AdjustedRate})
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE lab_matches SET hands_played = $1, net = $2, timeouts_0 = $3, timeouts_1 = $4, win_rate = $5
		WHERE serial = $6 AND hands_played < $1`, totals.Rate.Hands, totals.Net, totals.Timeouts[0], totals.Timeouts[1], string(rate), serial)
	return err
}

// recoverTotals adds to match's totals the stored hands that they do not include yet. It deletes
// the rows from a missing or corrupt hand on, which only a power failure causes, so that the totals count every row.
func recoverTotals(ctx context.Context, tx *sql.Tx, match *Match) error {
	totals := &match.Totals
	hands, err := readHands(ctx, tx, match.Serial, totals.Rate.Hands, lab.MaxHands)
	if err != nil {
		return err
	}
	for _, hand := range hands {
		record, decodeErr := lab.Decode(hand.Number, hand.data)
		if decodeErr != nil || hand.Number != totals.Rate.Hands+1 {
			_, err = tx.ExecContext(ctx, `DELETE FROM lab_hands WHERE match_serial = $1 AND number > $2`, match.Serial, totals.Rate.Hands)
			break
		}
		totals.Add(record)
	}
	if err != nil {
		return err
	}
	return updateTotals(ctx, tx, match.Serial, totals)
}
