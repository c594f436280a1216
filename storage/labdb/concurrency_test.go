package labdb

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/lab"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

// countConcurrentSuccesses runs requestCount requests concurrently. Any that fails must return expectedErr.
func countConcurrentSuccesses(t *testing.T, requestCount int, expectedErr error, request func(i int) error) int {
	var requests sync.WaitGroup
	var successes atomic.Int32
	for i := range requestCount {
		requests.Go(func() {
			if err := request(i); !errors.Is(err, expectedErr) && assert.NoError(t, err) {
				successes.Add(1)
			}
		})
	}
	requests.Wait()
	return int(successes.Load())
}

func TestConcurrentRequestsFillEachLimitExactly(t *testing.T) {
	s, ctx := New(sqldbtest.Open(t, sqldb.Main), clockwork.NewFakeClock()), t.Context()
	assert.Equal(t, lab.MaxBotsPerAccount, countConcurrentSuccesses(t, 2*lab.MaxBotsPerAccount, ErrTooManyBots, func(int) error {
		_, _, err := s.CreateBot(ctx, "ann", "One of many", "")
		return err
	}))
	assert.Equal(t, lab.MaxTablesPerAccount, countConcurrentSuccesses(t, 2*lab.MaxTablesPerAccount, ErrTooManyTables, func(int) error {
		_, err := s.OpenTable(ctx, "ann", "open")
		return err
	}))
	bots, err := s.ListBots(ctx, "ann")
	require.NoError(t, err)
	assert.Equal(t, 1, countConcurrentSuccesses(t, len(bots), ErrSeatTaken, func(i int) error {
		_, err := s.TakeSeat(ctx, "ann", bots[i].ID, "01", 1)
		return err
	}))
}
