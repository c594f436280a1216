package ratelimit

import (
	"crypto/rand"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/storage/servicetest"
)

// fixture is a Store, two unused keys, and a function that advances the time of the Store.
type fixture struct {
	Store
	a, b    string
	advance func(time.Duration)
}

func TestMemory(t *testing.T) {
	runStoreTests(t, func(*testing.T) fixture {
		clock := clockwork.NewFakeClock()
		return fixture{NewMemory(clock), "a", "b", clock.Advance}
	})
}

func connectStore(t *testing.T, url string) *Redis {
	t.Helper()
	client, err := ConnectRedis(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, client.Close()) })
	return NewRedis(client)
}

// startRedisWithACL starts a Redis, and returns the URL of a user with the given ACL rules.
func startRedisWithACL(t *testing.T, rules ...string) string {
	t.Helper()
	url := servicetest.StartRedis(t).URL
	require.NoError(t, connectStore(t, url).client.ACLSetUser(t.Context(), "felt", append(rules, "on", ">hunter2")...).Err())
	return strings.Replace(url, "//", "//felt:hunter2@", 1)
}

func TestConnectRedisRejectsInsufficientACL(t *testing.T) {
	for _, rules := range []string{"~other:* +@all", "~felt:* +@all -@scripting", "~felt:* +@all -time", "~felt:* +@all -pttl", "~felt:* +@all -del"} {
		_, err := ConnectRedis(t.Context(), startRedisWithACL(t, strings.Fields(rules)...))
		require.ErrorContains(t, err, "cannot use the Redis in REDIS_URL", rules)
		assert.Regexp(t, "NOPERM|can't run this command", err.Error(), rules)
	}
}

func TestRedis(t *testing.T) {
	url := startRedisWithACL(t, "~felt:*", "+@all", "-@dangerous")
	runStoreTests(t, func(t *testing.T) fixture {
		store, keys := connectStore(t, url), [2]string{rand.Text(), rand.Text()}
		// Redis's clock cannot be advanced, so the stored times are moved back instead.
		return fixture{store, keys[0], keys[1], func(d time.Duration) {
			for _, key := range keys {
				require.NoError(t, store.client.Eval(t.Context(), `
					if redis.call("EXISTS", KEYS[1]) == 1 then redis.call("INCRBYFLOAT", KEYS[1], -ARGV[1] / 1000) end
					return redis.call("PEXPIRE", KEYS[2], redis.call("PTTL", KEYS[2]) - ARGV[1])`,
					[]string{keyPrefix + "rate:" + key, buildClaimKey(key)}, d.Milliseconds()).Err())
			}
		}}
	})
}

func TestRedisResetsAfterAnEmptyRestart(t *testing.T) {
	server := servicetest.StartRedis(t)
	store, rule := connectStore(t, server.URL), Rule{Count: 1, Per: time.Hour}
	for range 2 {
		for _, isAvailable := range []bool{true, false} {
			delay, err := store.Consume(t.Context(), "a", rule)
			require.NoError(t, err)
			remainingTTL, err := store.Claim(t.Context(), "a", time.Hour)
			require.NoError(t, err)
			assert.Equal(t, [2]bool{isAvailable, isAvailable}, [2]bool{delay == 0, remainingTTL == 0})
		}
		server.Stop()
		_, err := store.Consume(t.Context(), "a", rule)
		require.Error(t, err)
		require.NoError(t, server.Start())
	}

	server.Stop()
	for _, suffix := range []string{"", "/first", "?db=%zz&no=such"} {
		_, err := ConnectRedis(t.Context(), strings.Replace(server.URL, "//", "//:hunter2@", 1)+suffix)
		require.ErrorContains(t, err, "REDIS_URL")
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

// runStoreTests is the contract of every Store implementation.
func runStoreTests(t *testing.T, open func(*testing.T) fixture) {
	t.Helper()
	const step, tolerance = 10 * time.Minute, 20 * time.Second // real time passes too
	rule := Rule{Count: 3, Per: 3 * step}
	run := func(name string, test func(t *testing.T, s fixture, expectDelay func(time.Duration) func(time.Duration, error))) {
		t.Run(name, func(t *testing.T) {
			s := open(t)
			test(t, s, func(expected time.Duration) func(time.Duration, error) {
				return func(actual time.Duration, err error) {
					t.Helper()
					require.NoError(t, err)
					require.Equal(t, expected == 0, actual == 0)
					require.InDelta(t, expected, actual, float64(tolerance))
				}
			})
		})
	}

	run("a limit allows a burst and then refills evenly", func(t *testing.T, s fixture, expectDelay func(time.Duration) func(time.Duration, error)) {
		for range 2 {
			for range rule.Count {
				expectDelay(0)(s.PeekDelay(t.Context(), s.a, rule))
				expectDelay(0)(s.Consume(t.Context(), s.a, rule))
			}
			expectDelay(step)(s.Consume(t.Context(), s.a, rule))
			expectDelay(step)(s.PeekDelay(t.Context(), s.a, rule))
			expectDelay(0)(s.Consume(t.Context(), s.b, rule))
			s.advance(step)
			expectDelay(0)(s.Consume(t.Context(), s.a, rule))
			expectDelay(step)(s.Consume(t.Context(), s.a, rule))
			s.advance(2 * rule.Per)
		}
	})
	run("a claim expires or is released", func(t *testing.T, s fixture, expectDelay func(time.Duration) func(time.Duration, error)) {
		expectDelay(0)(s.Consume(t.Context(), s.a, rule))
		expectDelay(0)(s.GetClaimTTL(t.Context(), s.a))
		expectDelay(0)(s.Claim(t.Context(), s.a, 2*step))
		s.advance(step)
		expectDelay(step)(s.Claim(t.Context(), s.a, time.Hour))
		expectDelay(step)(s.GetClaimTTL(t.Context(), s.a))
		s.advance(step)
		expectDelay(0)(s.Claim(t.Context(), s.a, time.Hour))
		require.NoError(t, s.Release(t.Context(), s.a))
		require.NoError(t, s.Release(t.Context(), s.a))
		expectDelay(0)(s.Claim(t.Context(), s.a, 0))
		expectDelay(0)(s.GetClaimTTL(t.Context(), s.a))
	})
	t.Run("concurrent callers do not exceed a limit or share a claim", func(t *testing.T) {
		s := open(t)
		var callers sync.WaitGroup
		var consumedCount, claimed atomic.Int32
		for range 50 {
			callers.Go(func() {
				if delay, err := s.Consume(t.Context(), s.a, Rule{Count: 7, Per: time.Hour}); assert.NoError(t, err) && delay == 0 {
					consumedCount.Add(1)
				}
				if delay, err := s.Claim(t.Context(), s.a, time.Hour); assert.NoError(t, err) && delay == 0 {
					claimed.Add(1)
				}
			})
		}
		callers.Wait()
		assert.Equal(t, [2]int32{7, 1}, [2]int32{consumedCount.Load(), claimed.Load()})
	})
}

func TestMemoryIsBoundedAndShrinks(t *testing.T) {
	clock := clockwork.NewFakeClock()
	m := NewMemory(clock)
	for i := range MaxKeys + 10 {
		_, _ = m.Claim(t.Context(), strconv.Itoa(i), time.Second)
	}
	assert.Equal(t, MaxKeys, m.claims.entries.Len())
	clock.Advance(time.Second)
	for i := range 100 {
		_, _ = m.Claim(t.Context(), "later "+strconv.Itoa(i), time.Second)
	}
	assert.Equal(t, MaxKeys-100, m.claims.entries.Len())
}
