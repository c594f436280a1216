package arena

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/system"
)

// admitAll submits one job per letter: the account, in upper case for a long-running job. It returns the admitted letters.
func admitAll(s *schedule, jobs string) (admitted string) {
	for _, job := range strings.Split(jobs, "") {
		if s.admitJob(&queuedJob{account: strings.ToLower(job), isLongRunning: job != strings.ToLower(job)}) {
			admitted += job
		}
	}
	return admitted
}

func startAll(s *schedule) (accounts string, started []*queuedJob) {
	for t := s.startNext(time.Time{}); t != nil; t = s.startNext(time.Time{}) {
		accounts, started = accounts+t.account, append(started, t)
	}
	return accounts, started
}

func TestAccountsAreServedRoundRobin(t *testing.T) {
	s := newSchedule(Limits{MaxRunning: 1, MaxQueued: 100, MaxQueuedPerAccount: 10})
	admitAll(s, "aaaabbc")
	order := ""
	for range 7 {
		account, started := startAll(s)
		order += account
		s.removeJob(started[0], time.Time{})
	}
	assert.Equal(t, "abcabaa", order)
}

func TestLongJobAndPerAccountSlotLimits(t *testing.T) {
	s := newSchedule(Limits{MaxRunning: 4, MaxQueued: 100, MaxQueuedPerAccount: 10})
	admitAll(s, "AaBCddef")
	running, _ := startAll(s)
	assert.Equal(t, "abde", running)
}

func TestAFewAccountsCannotFillTheQueue(t *testing.T) {
	s := newSchedule(Limits{MaxRunning: 1, MaxQueued: 8, MaxQueuedPerAccount: 3})
	assert.Equal(t, "aaabcdef", admitAll(s, "aaaaabbbccdefg"))
}

func TestRandomOperationsStarveNoJob(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := newSchedule(Limits{MaxRunning: 3, MaxQueued: 12, MaxQueuedPerAccount: 3})
	var present, running []*queuedJob
	for step := 0; step < 5000 || len(present) > 0; step++ {
		if step < 5000 && (len(present) == 0 || random.IntN(2) == 0) {
			present = append(present, &queuedJob{account: string(rune('a' + random.IntN(6))), isLongRunning: random.IntN(4) == 0})
			s.admitJob(present[len(present)-1])
		} else {
			i := random.IntN(len(present))
			s.removeJob(present[i], time.Time{})
			running = slices.DeleteFunc(running, func(t *queuedJob) bool { return t == present[i] })
			present = slices.Delete(present, i, i+1)
		}
		_, started := startAll(s)
		for _, job := range started {
			require.False(t, slices.ContainsFunc(running, func(t *queuedJob) bool { return t.account == job.account }))
			running = append(running, job)
		}
		require.LessOrEqual(t, len(running), 3)
		require.False(t, len(running) == 0 && s.waitingCount > 0, "idle while a job waits")
	}
	assert.Equal(t, []int{0, 0, 0, 0, 0}, []int{len(s.accounts), len(s.readyQueue), s.waitingCount, s.runningCount, s.longRunningCount})
}

func startQueue(t *testing.T) *Queue {
	t.Helper()
	q := Start(system.New(clockwork.NewRealClock(), zerolog.Nop(), prometheus.NewRegistry()), Limits{MaxRunning: 1, MaxQueued: 4, MaxQueuedPerAccount: 4})
	t.Cleanup(q.Close)
	return q
}

func doNothing(context.Context) error { return nil }

func TestPanicReleasesTheSlot(t *testing.T) {
	q := startQueue(t)
	assert.Panics(t, func() {
		_ = q.Run(t.Context(), Job{Account: "a", Work: func(context.Context) error { panic("a bug") }})
	})
	require.NoError(t, q.Run(t.Context(), Job{Account: "a", Work: doNothing}))
}

func TestOnlyUncancellableJobsIgnoreCancellation(t *testing.T) {
	q := startQueue(t)
	for isUncancellable, expected := range map[bool]error{false: context.Canceled, true: nil} {
		caller, cancel := context.WithCancel(t.Context())
		require.ErrorIs(t, q.Run(caller, Job{Account: "a", Uncancellable: isUncancellable, Work: func(ctx context.Context) error {
			cancel()
			return ctx.Err()
		}}), expected)
	}
}

func TestWaitingIsBoundedAndCloseEndsRunningWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := startQueue(t)
		started, results := make(chan struct{}), make(chan error)
		go func() {
			results <- q.Run(t.Context(), Job{Account: "a", Uncancellable: true, Work: func(ctx context.Context) error {
				close(started)
				<-ctx.Done()
				return ctx.Err()
			}})
		}()
		<-started
		enqueuedAt := time.Now()
		require.ErrorAs(t, q.Run(t.Context(), Job{Account: "b", Work: doNothing}), new(*BusyError))
		assert.Equal(t, MaxWait, time.Since(enqueuedAt))
		q.Close()
		require.ErrorIs(t, <-results, ErrClosed)
	})
}

func TestBackgroundWorkPausesWhileAJobRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := Start(system.New(clockwork.NewRealClock(), zerolog.Nop(), prometheus.NewRegistry()), Limits{MaxRunning: 4, MaxQueued: 8, MaxQueuedPerAccount: 2})
		require.NoError(t, queue.WaitForSpareCapacity(t.Context()))
		go func() {
			assert.NoError(t, queue.Run(t.Context(), Job{Account: "a", Work: func(context.Context) error {
				time.Sleep(time.Second)
				return nil
			}}))
		}()
		synctest.Wait()
		start := time.Now()
		require.NoError(t, queue.WaitForSpareCapacity(t.Context()))
		assert.Equal(t, time.Second, time.Since(start))
	})
}
