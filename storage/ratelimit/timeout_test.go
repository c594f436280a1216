package ratelimit

import (
	"net"
	"os"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

func TestRedisTimeoutOpensTheCircuit(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = listener.Close() }()
	client := redis.NewClient(&redis.Options{Addr: listener.Addr().String(), ReadTimeout: 20 * time.Millisecond, MaxRetries: -1})
	defer func() { _ = client.Close() }()
	store, rule := NewRedis(client), Rule{Count: 1, Per: time.Minute}

	_, err = store.Consume(t.Context(), "key", rule)
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	_, err = store.PeekDelay(t.Context(), "key", rule)
	require.ErrorIs(t, err, errCircuitOpen)
	_, err = store.Claim(t.Context(), "key", time.Minute)
	require.ErrorIs(t, err, errCircuitOpen)

	store.circuitOpenUntil.Store(new(time.Now()))
	_, err = store.GetClaimTTL(t.Context(), "key")
	require.ErrorIs(t, err, os.ErrDeadlineExceeded, "Redis is called again after circuitOpenDuration")
}
