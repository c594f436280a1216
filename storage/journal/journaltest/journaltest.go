// Package journaltest drives a journal in tests that have no room log.
package journaltest

import (
	"database/sql"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/audit/audittest"
	"felt/protocol/table"
	"felt/storage/journal"
	"felt/storage/roomlog"
	"felt/storage/sqldb"
)

// StoreHands commits logs in one transaction, as the room log does.
func StoreHands(t testing.TB, j *journal.Journal, db *sqldb.DB, logs ...table.Log) {
	t.Helper()
	hands := make([]roomlog.FinishedHand, len(logs))
	require.NoError(t, db.Write(t.Context(), func(tx *sql.Tx) (err error) {
		for i := 0; err == nil && i < len(logs); i++ {
			hands[i] = j.Prepare(audittest.RoomCode, logs[i])
			err = hands[i].Insert(t.Context(), tx)
		}
		return err
	}))
	for _, hand := range hands {
		hand.OnCommitted()
	}
}

// FinalizeRoom is the blocking form of Journal.Finalize.
func FinalizeRoom(j *journal.Journal, roomID string) error {
	result := make(chan error, 1)
	j.Finalize(roomID, func(err error) { result <- err })
	return <-result
}
