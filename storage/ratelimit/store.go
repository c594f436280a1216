// Package ratelimit stores the short-lived state that all nodes share: rate limits, bans and cooldowns.
package ratelimit

import (
	"context"
	"time"
)

// Rule is a token bucket with capacity Count, which refills at Count tokens every Per. Both are positive.
type Rule struct {
	Count int
	Per   time.Duration
}

// Store is safe for concurrent use. Limits and claims have separate key spaces,
// and a limit's key is always used with the same Rule.
type Store interface {
	// Consume takes one token from key and returns 0, or takes none and returns the delay until one is available.
	Consume(ctx context.Context, key string, rule Rule) (retryAfter time.Duration, err error)
	// PeekDelay returns what Consume would, without taking a token.
	PeekDelay(ctx context.Context, key string, rule Rule) (retryAfter time.Duration, err error)
	// Claim acquires key for ttl and returns 0, or returns the remaining TTL of an existing claim.
	Claim(ctx context.Context, key string, ttl time.Duration) (remainingTTL time.Duration, err error)
	// GetClaimTTL returns the remaining TTL of the claim on key, or 0.
	GetClaimTTL(ctx context.Context, key string) (remainingTTL time.Duration, err error)
	// Release deletes the claim on key, if there is one.
	Release(ctx context.Context, key string) error
}

// roundUp rounds delay up to whole milliseconds, at least 0, so that a retry after it succeeds.
func roundUp(delay time.Duration) time.Duration {
	return max(delay+time.Millisecond-1, 0).Truncate(time.Millisecond)
}
