package nodes_test

import (
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"felt/storage/nodes"
	"felt/storage/servicetest"
)

func TestProtocolVersionsExcludeEachOther(t *testing.T) {
	options, err := redis.ParseURL(servicetest.StartRedis(t).URL)
	require.NoError(t, err)
	client, ctx := redis.NewClient(options), t.Context()
	defer func() { require.NoError(t, client.Close()) }()
	version2 := nodes.Leases{Redis: client, TTL: time.Hour, ProtocolVersion: 2}
	version3 := nodes.Leases{Redis: client, TTL: time.Hour, ProtocolVersion: 3}
	first, second := nodes.Member{ID: "a", Address: "127.0.0.1:1"}, nodes.Member{ID: "b", Address: "127.0.0.1:2"}
	// This is the command with which a node of version 1 renews its lease.
	renewVersion1 := func(ttl time.Duration) error {
		return client.ZAdd(ctx, "felt:{nodes}:leases", redis.Z{Score: float64(time.Now().Add(ttl).UnixMilli()), Member: "old 127.0.0.1:3"}).Err()
	}

	require.NoError(t, renewVersion1(time.Hour))
	_, err = version2.Renew(ctx, first)
	require.ErrorContains(t, err, "protocol version 2, but the running nodes use version 1")

	require.NoError(t, renewVersion1(-time.Second))
	_, err = version2.Renew(ctx, first)
	require.NoError(t, err, "the version 1 lease has expired")
	require.Error(t, renewVersion1(time.Hour))
	_, err = version3.Renew(ctx, second)
	require.ErrorContains(t, err, "protocol version 3, but the running nodes use version 2")
	membership, err := version2.Renew(ctx, first)
	require.NoError(t, err)
	require.Equal(t, []nodes.Member{first}, membership.Members, "a rejected node must not be a member")

	require.NoError(t, version2.Release(ctx, first))
	membership, err = version3.Renew(ctx, second)
	require.NoError(t, err)
	require.Equal(t, []nodes.Member{second}, membership.Members)
}
