package groupcommit_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/storage/groupcommit"
)

const commitDuration = 10 * time.Millisecond

var errDisk = errors.New("disk failure")

type options = groupcommit.Options[int]

func buildWindowOptions(duration time.Duration, threshold int) options {
	return options{GetWindow: func() groupcommit.Window { return groupcommit.Window{Duration: duration, Threshold: threshold} }}
}

// fixture records each attempt as "<start time> <batch>". An attempt takes commitDuration.
type fixture struct {
	*groupcommit.Committer[int]
	start    time.Time
	attempts []string
}

// runWithCommitter runs test on fake time. The first failureCount attempts fail.
func runWithCommitter(t *testing.T, o options, failureCount int, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{start: time.Now()}
		o.Commit = func(batch []int) error {
			f.attempts = append(f.attempts, fmt.Sprint(time.Since(f.start), " ", batch))
			if time.Sleep(commitDuration); len(f.attempts) <= failureCount {
				return errDisk
			}
			return nil
		}
		f.Committer = groupcommit.Start(o)
		defer func() { _ = f.Close() }()
		test(t, f)
	})
}

func (f *fixture) sleepUntil(elapsedMs int) {
	time.Sleep(time.Duration(elapsedMs)*time.Millisecond - time.Since(f.start))
	synctest.Wait()
}

func TestBatchBoundaries(t *testing.T) {
	const delay = 100 * time.Millisecond
	for name, c := range map[string]struct {
		options     options
		addTimesMs  []int // each item is its own time
		triggerAtMs int
		expected    []string
	}{
		"items added during a commit share the next": {options{}, []int{0, 1, 2, 50}, 0, []string{"0s [0]", "10ms [1 2]", "50ms [50]"}},
		"window":                  {buildWindowOptions(delay, 100), []int{5, 50, 300}, 0, []string{"105ms [5 50]", "400ms [300]"}},
		"threshold ends window":   {buildWindowOptions(delay, 3), []int{0, 1, 2, 50}, 0, []string{"2ms [0 1 2]", "150ms [50]"}},
		"threshold of zero":       {buildWindowOptions(delay, 0), []int{0}, 0, []string{"0s [0]"}},
		"cooldown":                {options{Cooldown: delay}, []int{0, 20, 50, 300}, 0, []string{"0s [0]", "110ms [20 50]", "300ms [300]"}},
		"trigger ends one window": {buildWindowOptions(delay, 100), []int{0, 50}, 20, []string{"20ms [0]", "150ms [50]"}},
		"trigger ends cooldown":   {options{Cooldown: delay}, []int{0, 20}, 30, []string{"0s [0]", "30ms [20]"}},
		"trigger with no items":   {buildWindowOptions(delay, 100), nil, 20, []string{"20ms []"}},
	} {
		t.Run(name, func(t *testing.T) {
			runWithCommitter(t, c.options, 0, func(t *testing.T, f *fixture) {
				if c.triggerAtMs > 0 {
					time.AfterFunc(time.Duration(c.triggerAtMs)*time.Millisecond, f.Trigger)
				}
				for _, timeMs := range c.addTimesMs {
					f.sleepUntil(timeMs)
					f.Add(timeMs)
				}
				f.sleepUntil(1000)
				assert.Equal(t, c.expected, f.attempts)
			})
		})
	}
}

func TestFailedBatchIsRetriedBeforeLaterItems(t *testing.T) {
	runWithCommitter(t, options{RetryInterval: 90 * time.Millisecond}, 2, func(t *testing.T, f *fixture) {
		f.Add(1)
		f.sleepUntil(20)
		assert.Equal(t, 1, f.Add(2), "queueLength excludes the batch being retried")
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		defer cancel()
		require.ErrorIs(t, f.Flush(ctx), context.DeadlineExceeded)
		require.NoError(t, f.Flush(t.Context(), 3))
		assert.Equal(t, 220*time.Millisecond, time.Since(f.start))
		assert.Equal(t, []string{"0s [1]", "100ms [1]", "200ms [1]", "210ms [2 3]"}, f.attempts)
	})
}

func TestFlushWaitsOnlyForEarlierItems(t *testing.T) {
	runWithCommitter(t, options{}, 0, func(t *testing.T, f *fixture) {
		require.NoError(t, f.Flush(t.Context()))
		assert.Empty(t, f.attempts)
		f.Add(1)
		f.sleepUntil(1)
		time.AfterFunc(time.Millisecond, func() { f.Add(2) })
		require.NoError(t, f.Flush(t.Context()))
		assert.Equal(t, commitDuration, time.Since(f.start))
	})
}

func TestClose(t *testing.T) {
	for name, c := range map[string]struct {
		discard            bool
		failureCount       int
		closeErr, flushErr error
		expected           []string
	}{
		"last attempt succeeds": {false, 1, nil, nil, []string{"0s [1]", "20ms [1 2]"}},
		"last attempt fails":    {false, 2, errDisk, groupcommit.ErrClosed, []string{"0s [1]", "20ms [1 2]"}},
		"DiscardOnClose":        {true, 1, nil, groupcommit.ErrClosed, []string{"0s [1]"}},
	} {
		t.Run(name, func(t *testing.T) {
			runWithCommitter(t, options{RetryInterval: time.Hour, DiscardOnClose: c.discard}, c.failureCount, func(t *testing.T, f *fixture) {
				f.Add(1)
				synctest.Wait()
				flushErr := make(chan error)
				go func() { flushErr <- f.Flush(t.Context(), 2) }()
				f.sleepUntil(20)
				assert.Equal(t, c.closeErr, f.Close())
				assert.Equal(t, c.flushErr, <-flushErr)
				assert.Equal(t, c.expected, f.attempts)
				assert.Equal(t, groupcommit.ErrClosed, f.Flush(t.Context(), 3))
			})
		})
	}
}

func TestConcurrentWritersAreCommittedOnceAndInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const writerCount, itemCount = 8, 1000
		var batches [][][2]int // retained, to check that the Committer does not reuse them
		committer := groupcommit.Start(groupcommit.Options[[2]int]{
			GetWindow: buildWindowOptions(time.Millisecond, 5).GetWindow,
			Commit:    func(batch [][2]int) error { batches = append(batches, batch); return nil },
		})
		var writers sync.WaitGroup
		for writer := range writerCount {
			writers.Go(func() {
				for index := range itemCount {
					if committer.Add([2]int{writer, index}); index%7 == 0 {
						assert.NoError(t, committer.Flush(t.Context()))
					}
				}
			})
		}
		writers.Wait()
		require.NoError(t, committer.Close())
		var counts [writerCount]int
		for _, batch := range batches {
			for _, item := range batch {
				require.Equal(t, counts[item[0]], item[1])
				counts[item[0]]++
			}
		}
		for _, count := range counts {
			assert.Equal(t, itemCount, count)
		}
	})
}
