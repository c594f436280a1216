package journal

import (
	"context"
	"database/sql"

	"github.com/segmentio/encoding/json"

	"felt/protocol/audit"
	"felt/protocol/table"
)

// Disclosures follow the commit of a hand's record, so they are a separate column, outside its content hash and its files.

// PrepareDisclosures returns a roomlog.Write.UpdateHand that replaces the disclosures of a stored hand.
func PrepareDisclosures(roomID string, handNumber int, disclosures table.Disclosures) func(context.Context, *sql.Tx) error {
	return func(ctx context.Context, tx *sql.Tx) error {
		text, err := json.Marshal(disclosures)
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE hand_records SET disclosures = $3 WHERE room_id = $1 AND number = $2`, roomID, handNumber, string(text))
		}
		return err
	}
}

// ReadDisclosures returns what has been disclosed since the end of a hand.
func (s *Store) ReadDisclosures(ctx context.Context, entry Entry) (disclosures table.Disclosures, err error) {
	var text []byte
	err = scanHandRow(s.db.QueryRowPrepared(ctx, `SELECT disclosures FROM hand_records WHERE room_id = $1 AND number = $2`, entry.RoomID, entry.Number), &text)
	if err == nil && text != nil && json.Unmarshal(text, &disclosures) != nil {
		return table.Disclosures{}, audit.ErrDamaged
	}
	return disclosures, err
}
