package api

import (
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMemoryLimiterQueuesRequestsOverTheBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter, start := NewMemoryLimiter(100), time.Now()
		var requests sync.WaitGroup
		for range 9 {
			requests.Go(func() {
				if release, err := limiter.Reserve(t.Context(), 30); assert.NoError(t, err) {
					time.Sleep(time.Second)
					release()
				}
			})
		}
		requests.Wait()
		assert.Equal(t, 3*time.Second, time.Since(start), "three requests run at a time")
	})
}

func TestMemoryLimiterRejectsWhenTheQueueIsFullOrTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter := NewMemoryLimiter(100)
		release, err := limiter.Reserve(t.Context(), 1000)
		require.NoError(t, err)
		defer release()
		var rejectedCount atomic.Int64
		for range maxQueuedRequests + 5 {
			go func() {
				var rejection *Error
				if _, err := limiter.Reserve(t.Context(), 1); assert.ErrorAs(t, err, &rejection) && rejection.Status == http.StatusServiceUnavailable {
					rejectedCount.Add(1)
				}
			}()
		}
		synctest.Wait()
		assert.EqualValues(t, 5, rejectedCount.Load())
		time.Sleep(queueTimeout)
		synctest.Wait()
		assert.EqualValues(t, maxQueuedRequests+5, rejectedCount.Load())
	})
}
