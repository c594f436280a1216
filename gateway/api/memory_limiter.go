package api

import (
	"context"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"
)

const (
	// A request is rejected with 503 if maxQueuedRequests are already waiting for memory, or after it has waited for queueTimeout.
	maxQueuedRequests = 1024
	queueTimeout      = 10 * time.Second
	// limitedWriteTimeout bounds how long a client that does not read its response keeps a reservation.
	limitedWriteTimeout = time.Minute
)

// MemoryLimiter bounds the memory of concurrent requests. Each request reserves
// an estimate of its peak use, and waits in FIFO order while the budget is exhausted.
type MemoryLimiter struct {
	budgetBytes int64
	semaphore   *semaphore.Weighted
	queuedCount atomic.Int64
}

// NewMemoryLimiter returns a limiter whose reservations total at most budgetBytes.
func NewMemoryLimiter(budgetBytes int64) *MemoryLimiter {
	return &MemoryLimiter{budgetBytes: budgetBytes, semaphore: semaphore.NewWeighted(budgetBytes)}
}

// Reserve waits for byteCount bytes of the budget; a larger byteCount than the budget reserves all of it.
// The caller must call release once, and must not hold another reservation of l, which could deadlock.
func (l *MemoryLimiter) Reserve(ctx context.Context, byteCount int64) (release func(), err error) {
	byteCount = min(byteCount, l.budgetBytes)
	if !l.semaphore.TryAcquire(byteCount) {
		defer l.queuedCount.Add(-1)
		waitCtx, cancel := context.WithTimeout(ctx, queueTimeout)
		defer cancel()
		if l.queuedCount.Add(1) > maxQueuedRequests || l.semaphore.Acquire(waitCtx, byteCount) != nil {
			return nil, Errorf(http.StatusServiceUnavailable, "The server is busy. Try again shortly.").WithRetryAfter(time.Second)
		}
	}
	return func() { l.semaphore.Release(byteCount) }, nil
}

// LimitOperation makes each request for op reserve byteCount until its response is written.
// Apply it after NewGuard, so that a rejected request reserves nothing.
func (l *MemoryLimiter) LimitOperation(op huma.Operation, byteCount int64) huma.Operation {
	op.Middlewares = append(slices.Clip(op.Middlewares), func(ctx huma.Context, next func(huma.Context)) {
		release, err := l.Reserve(ctx.Context(), byteCount)
		if err != nil {
			_, w := humago.Unwrap(ctx)
			writeError(zerolog.Ctx(ctx.Context()), w, err)
			return
		}
		defer release()
		ExtendWriteDeadline(ctx)
		next(ctx)
	})
	return op
}

// ExtendWriteDeadline restarts the write timeout of a limited operation. A streaming handler calls it as it makes progress.
func ExtendWriteDeadline(ctx huma.Context) {
	_, w := humago.Unwrap(ctx)
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(limitedWriteTimeout)) // fails only for a test recorder or a closed connection
}
