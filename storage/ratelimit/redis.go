package ratelimit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-redis/redis_rate/v10"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// keyPrefix starts every key, so that an ACL of ~felt:* is sufficient.
const keyPrefix = "felt:"

// redisTimeout bounds each dial, read and write, so that an unresponsive Redis causes a prompt error.
const redisTimeout = time.Second

// circuitOpenDuration is how long calls fail immediately after a timeout.
const circuitOpenDuration = 2 * time.Second

// The client's logger writes lines that are not JSON. Callers receive the same errors as return values.
var disableRedisLogging = sync.OnceFunc(logging.Disable)

// ConnectRedis returns a client that reconnects automatically. It first tests a limit and a claim,
// because at run time callers treat an error, such as a missing ACL permission, as "not limited".
func ConnectRedis(ctx context.Context, redisURL string) (*redis.Client, error) {
	disableRedisLogging()
	options, err := redis.ParseURL(redisURL)
	if err != nil {
		return nil, errors.New("cannot parse REDIS_URL: check its database number and its options") // err may quote the password
	}
	options.DialTimeout = cmp.Or(options.DialTimeout, redisTimeout)
	options.ReadTimeout = cmp.Or(options.ReadTimeout, redisTimeout)
	options.MaxRetries = cmp.Or(options.MaxRetries, 1)
	options.DialerRetries, options.ContextTimeoutEnabled = 1, true
	client := redis.NewClient(options)
	if err := NewRedis(client).checkAccess(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the Redis in REDIS_URL: %w", err), client.Close())
	}
	return client, nil
}

// Redis is the Store of a cluster. It uses the Redis server's clock. If Redis restarts empty, limits and claims are reset.
type Redis struct {
	client  *redis.Client
	limiter *redis_rate.Limiter
	// circuitOpenUntil is the earliest time of the next call after a timeout.
	circuitOpenUntil atomic.Pointer[time.Time]
}

// NewRedis returns a Store in client's database.
func NewRedis(client *redis.Client) *Redis {
	return &Redis{client: client, limiter: redis_rate.NewLimiter(prefixedClient{client})}
}

// prefixedClient prepends keyPrefix to the one key of each redis_rate script. That library
// starts every key with "rate:", which an ACL of ~felt:* rejects, and has no option to change it.
type prefixedClient struct{ *redis.Client }

func (c prefixedClient) Eval(ctx context.Context, script string, keys []string, args ...any) *redis.Cmd {
	return c.Client.Eval(ctx, script, []string{keyPrefix + keys[0]}, args...)
}

func (c prefixedClient) EvalSha(ctx context.Context, hash string, keys []string, args ...any) *redis.Cmd {
	return c.Client.EvalSha(ctx, hash, []string{keyPrefix + keys[0]}, args...)
}

// checkAccess runs every command that r uses, on keys that expire within a second.
func (r *Redis) checkAccess(ctx context.Context) error {
	const key = "access-check"
	if _, err := r.Consume(ctx, key, Rule{Count: 1000, Per: time.Second}); err != nil {
		return err
	}
	if _, err := r.GetClaimTTL(ctx, key); err != nil {
		return err
	}
	if _, err := r.Claim(ctx, key, time.Second); err != nil {
		return err
	}
	return r.Release(ctx, key)
}

var errCircuitOpen = errors.New("redis command skipped after a recent timeout")

// runCommand is a circuit breaker. One request checks several limits, and would otherwise wait for a timeout in each.
func (r *Redis) runCommand(ctx context.Context, call func() error) error {
	if until := r.circuitOpenUntil.Load(); until != nil && time.Now().Before(*until) {
		return errCircuitOpen
	}
	err := call()
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() && ctx.Err() == nil {
		r.circuitOpenUntil.Store(new(time.Now().Add(circuitOpenDuration)))
	}
	return err
}

func (r *Redis) takeTokens(ctx context.Context, key string, rule Rule, tokenCount int) (result *redis_rate.Result, err error) {
	err = r.runCommand(ctx, func() error {
		result, err = r.limiter.AllowN(ctx, key, redis_rate.Limit{Rate: rule.Count, Burst: rule.Count, Period: rule.Per}, tokenCount)
		return err
	})
	return result, err
}

// Consume implements Store.
func (r *Redis) Consume(ctx context.Context, key string, rule Rule) (time.Duration, error) {
	result, err := r.takeTokens(ctx, key, rule, 1)
	if err != nil || result.Allowed > 0 {
		return 0, err
	}
	return max(roundUp(result.RetryAfter), time.Millisecond), nil
}

// PeekDelay implements Store.
func (r *Redis) PeekDelay(ctx context.Context, key string, rule Rule) (time.Duration, error) {
	result, err := r.takeTokens(ctx, key, rule, 0)
	if err != nil {
		return 0, err
	}
	// One token is available once the time to refill the bucket is that of the other Count-1 tokens.
	return roundUp(result.ResetAfter - (rule.Per - rule.Per/time.Duration(rule.Count))), nil
}

func buildClaimKey(key string) string { return keyPrefix + "claim:" + key }

// Claim implements Store.
func (r *Redis) Claim(ctx context.Context, key string, ttl time.Duration) (time.Duration, error) {
	if ttl <= 0 {
		return r.GetClaimTTL(ctx, key) // Redis would treat a TTL of 0 as no expiry
	}
	pipeline := r.client.TxPipeline()
	claimed, remainingTTL := pipeline.SetNX(ctx, buildClaimKey(key), "", roundUp(ttl)), pipeline.PTTL(ctx, buildClaimKey(key))
	err := r.runCommand(ctx, func() error {
		_, err := pipeline.Exec(ctx)
		return err
	})
	if err != nil || claimed.Val() {
		return 0, err
	}
	return max(remainingTTL.Val(), time.Millisecond), nil
}

// GetClaimTTL implements Store.
func (r *Redis) GetClaimTTL(ctx context.Context, key string) (time.Duration, error) {
	var remainingTTL time.Duration
	err := r.runCommand(ctx, func() (err error) {
		remainingTTL, err = r.client.PTTL(ctx, buildClaimKey(key)).Result()
		return err
	})
	if err != nil || remainingTTL < 0 {
		return 0, err
	}
	return remainingTTL + time.Millisecond, nil // a key with a PTTL of 0 still exists
}

// Release implements Store.
func (r *Redis) Release(ctx context.Context, key string) error {
	return r.client.Del(ctx, buildClaimKey(key)).Err()
}
