package ratelimit

import (
	"context"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

// MaxKeys bounds the limits of a Memory, and separately its claims. Beyond it the least recently used key is evicted.
const MaxKeys = 250_000

// Memory is the Store of a single process. It never returns an error.
type Memory struct {
	clock  clockwork.Clock
	mu     sync.Mutex
	limits expiringMap[*rate.Limiter]
	claims expiringMap[struct{}]
}

// NewMemory returns an empty Store.
func NewMemory(clock clockwork.Clock) *Memory {
	return &Memory{clock: clock, limits: newExpiringMap[*rate.Limiter](), claims: newExpiringMap[struct{}]()}
}

// Consume implements Store.
func (m *Memory) Consume(_ context.Context, key string, rule Rule) (time.Duration, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.clock.Now()
	limiter, remainingTTL := m.limits.get(key, now)
	if remainingTTL == 0 {
		limiter = rate.NewLimiter(rate.Limit(float64(rule.Count)/rule.Per.Seconds()), rule.Count)
	}
	if !limiter.AllowN(now, 1) {
		return max(computeDelay(limiter, now), time.Millisecond), nil
	}
	m.limits.put(key, limiter, now, rule.Per) // after rule.Per the bucket is full, which equals a missing key
	return 0, nil
}

// PeekDelay implements Store.
func (m *Memory) PeekDelay(_ context.Context, key string, _ Rule) (time.Duration, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.clock.Now()
	limiter, remainingTTL := m.limits.get(key, now)
	if remainingTTL == 0 {
		return 0, nil
	}
	return computeDelay(limiter, now), nil
}

func computeDelay(limiter *rate.Limiter, now time.Time) time.Duration {
	return roundUp(time.Duration((1 - limiter.TokensAt(now)) / float64(limiter.Limit()) * float64(time.Second)))
}

// Claim implements Store.
func (m *Memory) Claim(_ context.Context, key string, ttl time.Duration) (time.Duration, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.clock.Now()
	_, remainingTTL := m.claims.get(key, now)
	if remainingTTL == 0 {
		m.claims.put(key, struct{}{}, now, ttl)
	}
	return remainingTTL, nil
}

// GetClaimTTL implements Store.
func (m *Memory) GetClaimTTL(_ context.Context, key string) (time.Duration, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	_, remainingTTL := m.claims.get(key, m.clock.Now())
	return remainingTTL, nil
}

// Release implements Store.
func (m *Memory) Release(_ context.Context, key string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.claims.entries.Remove(key)
	return nil
}

// expiringMap is a bounded map with a TTL per entry. It starts no goroutine.
type expiringMap[V any] struct {
	entries *simplelru.LRU[string, entry[V]]
}

type entry[V any] struct {
	value     V
	expiresAt time.Time
}

func newExpiringMap[V any]() expiringMap[V] {
	entries, _ := simplelru.NewLRU[string, entry[V]](MaxKeys, nil) // fails only for a size below 1
	return expiringMap[V]{entries}
}

// get returns the value and its remaining TTL, which is 0 for a missing or expired key.
func (e expiringMap[V]) get(key string, now time.Time) (V, time.Duration) {
	found, _ := e.entries.Get(key)
	return found.value, max(found.expiresAt.Sub(now), 0)
}

// put also evicts up to two expired entries, so that the map shrinks after a burst of keys.
func (e expiringMap[V]) put(key string, value V, now time.Time, ttl time.Duration) {
	for range 2 {
		if _, oldest, ok := e.entries.GetOldest(); ok && !oldest.expiresAt.After(now) {
			e.entries.RemoveOldest()
		}
	}
	e.entries.Add(key, entry[V]{value, now.Add(ttl)})
}
