// Package nodes stores cluster membership, as leases in Redis, and the
// certificate authority with which nodes authenticate each other, in PostgreSQL.
package nodes

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// Member is a node for the duration of one lease. IDs sort oldest first.
type Member struct{ ID, Address string }

func (m Member) String() string { return m.ID + " " + m.Address }

// Membership lists the nodes that have a valid lease.
type Membership struct {
	Members []Member
	// Complete is false for one TTL after Redis starts empty, when a missing node may not have renewed yet.
	Complete bool
}

// Leases expire by Redis's clock, so the nodes' clocks need not agree.
type Leases struct {
	Redis *redis.Client
	TTL   time.Duration
	// ProtocolVersion must equal that of every live member.
	ProtocolVersion int
}

const (
	membersKey = "felt:{nodes}:members"
	sinceKey   = "felt:{nodes}:since"
	// Nodes of protocol version 1 check no version, and keep their leases in a sorted set at versionKey.
	// While it holds a string, their renewal fails, so they cannot join.
	versionKey = "felt:{nodes}:leases"
)

// renewScript returns the cluster's protocol version and, if that is the caller's, "complete" or "new" and the members.
var renewScript = redis.NewScript(`
	local time, ttl, version = redis.call('TIME'), tonumber(ARGV[2]), ARGV[3]
	local now = time[1] * 1000 + math.floor(time[2] / 1000)
	redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
	if redis.call('TYPE', KEYS[3]).ok == 'zset' then
		if redis.call('ZCOUNT', KEYS[3], now, '+inf') > 0 then return {'1'} end
	elseif redis.call('ZCARD', KEYS[1]) > 0 then
		version = redis.call('GET', KEYS[3]) or version
		if version ~= ARGV[3] then return {version} end
	end
	redis.call('SET', KEYS[3], version, 'PX', ttl)
	redis.call('SET', KEYS[2], now, 'NX')
	redis.call('ZADD', KEYS[1], now + ttl, ARGV[1])
	local state = now - tonumber(redis.call('GET', KEYS[2])) > ttl and 'complete' or 'new'
	return {version, state, unpack(redis.call('ZRANGE', KEYS[1], 0, -1))}`)

// Renew acquires or extends member's lease, and returns the membership.
func (l *Leases) Renew(ctx context.Context, member Member) (Membership, error) {
	reply, err := renewScript.Run(ctx, l.Redis, []string{membersKey, sinceKey, versionKey}, member.String(), l.TTL.Milliseconds(), l.ProtocolVersion).StringSlice()
	if err != nil {
		return Membership{}, fmt.Errorf("renew the node's lease: %w", err)
	}
	if reply[0] != strconv.Itoa(l.ProtocolVersion) {
		return Membership{}, fmt.Errorf("this node uses cluster protocol version %d, but the running nodes use version %s: stop all of them, wait %s, then start every node on one release",
			l.ProtocolVersion, reply[0], l.TTL)
	}
	membership := Membership{Complete: reply[1] == "complete"}
	for _, entry := range slices.Sorted(slices.Values(reply[2:])) {
		id, address, _ := strings.Cut(entry, " ")
		membership.Members = append(membership.Members, Member{ID: id, Address: address})
	}
	return membership, nil
}

// Release ends member's lease early.
func (l *Leases) Release(ctx context.Context, member Member) error {
	return l.Redis.ZRem(ctx, membersKey, member.String()).Err()
}
