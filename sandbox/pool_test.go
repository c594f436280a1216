package sandbox

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newPool(t *testing.T, options Options) *Pool {
	pool := NewPool(options)
	t.Cleanup(pool.Close)
	return pool
}

func (p *Pool) listIdleWorkers() []*process {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return append([]*process{}, p.idle...)
}

func TestAWorkerServesOneOwner(t *testing.T) {
	pool := newPool(t, Options{Parallel: 1})
	check := func(owner string) {
		require.NoError(t, pool.Check(t.Context(), Strategy{Owner: owner, Source: callingStrategy.Source}))
	}
	check("a")
	first := pool.listIdleWorkers()[0]
	check("b")
	check("a")
	require.Len(t, pool.listIdleWorkers(), 2)
	assert.Same(t, first, pool.listIdleWorkers()[1])

	for _, owner := range "cdefghi" {
		check(string(owner))
	}
	assert.Len(t, pool.listIdleWorkers(), 6)
	assert.NotNil(t, first.command.ProcessState, "the longest idle have gone")
	assert.ErrorContains(t, pool.Check(t.Context(), Strategy{Source: callingStrategy.Source}), "Strategy.Owner")
}

func TestIdleWorkersExpire(t *testing.T) {
	clock := clockwork.NewFakeClock()
	pool := newPool(t, Options{Clock: clock})
	require.NoError(t, pool.Check(t.Context(), callingStrategy))
	worker := pool.listIdleWorkers()[0]
	clock.Advance(idleTimeout)
	pool.unreaped.Wait()
	assert.NotNil(t, worker.command.ProcessState)
}

func TestExitedIdleWorkerIsReplaced(t *testing.T) {
	pool := newPool(t, Options{})
	require.NoError(t, pool.Check(t.Context(), callingStrategy))
	require.NoError(t, pool.listIdleWorkers()[0].command.Process.Kill())
	assert.NoError(t, pool.Check(t.Context(), callingStrategy))
}

func TestCancellingAndClosingEndAMatch(t *testing.T) {
	for _, expected := range []error{context.Canceled, ErrClosed} {
		clock := clockwork.NewFakeClock()
		pool := newPool(t, Options{Clock: clock})
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			_ = clock.BlockUntilContext(ctx, 2) // both seats have a supervision ticker
			map[error]func(){context.Canceled: cancel, ErrClosed: pool.Close}[expected]()
		}()
		_, err := pool.Play(ctx, newShortMatch(newOwnStrategy(wrapOnTurn(`for (;;);`)), callingStrategy, 100))
		assert.ErrorIs(t, err, expected)
		assert.ErrorIs(t, pool.Check(ctx, callingStrategy), expected)
		cancel()
	}
}

func TestPendingCallTimesOut(t *testing.T) {
	worker, err := sharedPool.acquireWorker(t.Context(), callingStrategy)
	require.NoError(t, err)
	defer sharedPool.discardWorker(worker)
	worker.stopSupervision()
	worker.hardLimit.Store(int64(time.Hour))
	var wait pendingCall
	hasTimedOut := func() bool {
		for range replyTimeout/supervisionInterval + 2 {
			if wait.isOverdue(worker) {
				return true
			}
		}
		return false
	}
	assert.False(t, hasTimedOut(), "no call is pending")
	worker.callSequence.Add(1)
	assert.True(t, hasTimedOut())
}

func TestConcurrentMatchesAreIsolated(t *testing.T) {
	match := newShortMatch(getBotStrategy("bluffing-bella"), getBotStrategy("calling-carl"), 10)
	expected := playMatch(t, match)
	var group sync.WaitGroup
	for range 6 {
		group.Go(func() {
			actual, err := sharedPool.Play(t.Context(), match)
			assert.NoError(t, err)
			assert.Equal(t, expected, actual)
		})
	}
	group.Wait()
}
