// Package cluster makes a server one node of several. It renews the node's lease, takes over
// the rooms of nodes whose lease has expired, and routes each request to the node that owns
// its room. The other actors do not depend on it.
//
// Leases use real time, not system.System.Clock, because other nodes act on them.
package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"felt/actors/system"
	"felt/storage/nodes"
	"felt/storage/roomlog"
	"felt/storage/tokens"
)

const (
	// ProtocolVersion identifies the messages between nodes, which testdata/protocol-N.txt pins.
	// Increment it when one changes incompatibly. Nodes of different versions cannot join one cluster.
	ProtocolVersion = 2

	// LeaseTTL is the time after a node's last renewal at which other nodes take over its rooms.
	LeaseTTL = 3 * time.Second
	// A node treats its own lease as expired leaseMargin before other nodes do.
	leaseMargin   = 250 * time.Millisecond
	renewInterval = 300 * time.Millisecond

	// These actors have the same names on every node.
	routerName, monitorName = "router", "monitor"
)

// Node is this server as a member of the cluster.
type Node struct {
	*Listener
	monitor  *actor.PID
	leases   nodes.Leases
	registry roomlog.Registry

	// takeoverMu is write-locked from a takeover in the database until the lobby has loaded the rooms.
	takeoverMu sync.RWMutex
	// routeEventCount is the number of messages.RouteEvent values published. It changes under routeEventMu.
	routeEventCount atomic.Uint64
	routeEventMu    sync.RWMutex

	isShuttingDown atomic.Bool
	stopWorkers    context.CancelFunc
	workers        sync.WaitGroup

	takeoverCount, leaseExpiryCount, linkRestoreCount prometheus.Counter
}

// Join acquires a lease, after which rooms are assigned to this node. The lobby must be running.
func (l *Listener) Join(ctx context.Context) (*Node, error) {
	s := l.System
	newCounter := func(name, help string) prometheus.Counter {
		return promauto.With(s.Metrics).NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	workerContext, stopWorkers := context.WithCancel(context.WithoutCancel(ctx))
	n := &Node{
		Listener: l, monitor: s.NewLocalPID(monitorName), stopWorkers: stopWorkers,
		leases: nodes.Leases{Redis: l.Redis, TTL: LeaseTTL, ProtocolVersion: ProtocolVersion}, registry: roomlog.Registry{DB: l.RoomsDB},
		takeoverCount:    newCounter("felt_cluster_rooms_taken_over_total", "Rooms that this node took over."),
		leaseExpiryCount: newCounter("felt_cluster_lapses_total", "Times that this node unloaded its rooms because its lease expired."),
		linkRestoreCount: newCounter("felt_cluster_links_restored_total", "Times that a link to another node was restored after a failure."),
	}
	s.RegisterKind(routerName, system.Detached, system.StopChildren).SpawnNamed(s.Root, routerName, &router{node: n, lookupSlots: make(chan struct{}, maxLookups)})
	s.RegisterKind(monitorName, system.Detached, system.StopChildren).SpawnNamed(s.Root, monitorName, newMonitor(n))
	system.Subscribe[*remote.EndpointTerminatedEvent](s, n.monitor)
	if err := n.acquireLease(ctx); err != nil {
		stopWorkers()
		return nil, err
	}
	// Renewal has its own goroutine, so that a slow database cannot make the lease expire.
	n.runPeriodically(workerContext, "renew the node's lease", func(ctx context.Context) error {
		defer s.Root.Send(n.monitor, monitorTick{})
		return n.maintainLease(ctx)
	})
	n.runPeriodically(workerContext, "take over rooms", n.takeOverUnownedRooms)
	n.runPeriodically(workerContext, "run the cluster singletons", n.updateSingletons)
	return n, nil
}

// clusterView is this node's lease and the membership as of one renewal. It is immutable.
type clusterView struct {
	self  nodes.Member
	lease *roomlog.Lease
	nodes.Membership
}

func (v *clusterView) findAddress(owner string) (address string, isAlive bool) {
	index := slices.IndexFunc(v.Members, func(m nodes.Member) bool { return m.ID == owner })
	if index < 0 {
		return "", false
	}
	return v.Members[index].Address, true
}

// selectMember uses rendezvous hashing: every node selects the same member for key, and keys spread evenly.
func (v *clusterView) selectMember(key string) nodes.Member {
	return slices.MaxFunc(v.Members, func(a, b nodes.Member) int {
		left, right := sha256.Sum256([]byte(a.ID+key)), sha256.Sum256([]byte(b.ID+key))
		return slices.Compare(left[:], right[:])
	})
}

func newExpiredLease() *roomlog.Lease {
	lease := roomlog.NewLease("", time.Now())
	lease.Revoke()
	return lease
}

// runPeriodically calls work every renewInterval, and logs only the first of consecutive failures.
func (n *Node) runPeriodically(ctx context.Context, description string, work func(context.Context) error) {
	n.workers.Go(func() {
		ticker := time.NewTicker(renewInterval)
		defer ticker.Stop()
		for isFailing := false; ctx.Err() == nil; {
			err := work(ctx)
			if err != nil && !isFailing && ctx.Err() == nil {
				n.System.Log.Error().Err(err).Str("alarm", "cluster").Msg("cannot " + description)
			}
			isFailing = err != nil
			select {
			case <-ctx.Done():
			case <-ticker.C:
			}
		}
	})
}

// renewLease returns the membership and the local expiry time of the renewed lease.
func (n *Node) renewLease(ctx context.Context, self nodes.Member) (nodes.Membership, time.Time, error) {
	start := time.Now()
	ctx, cancel := context.WithTimeout(ctx, LeaseTTL/2)
	defer cancel()
	membership, err := n.leases.Renew(ctx, self)
	return membership, start.Add(LeaseTTL - leaseMargin), err
}

func (n *Node) acquireLease(ctx context.Context) error {
	self := nodes.Member{ID: tokens.NewID(fmt.Sprintf("%013d-", time.Now().UnixMilli())), Address: n.Address}
	membership, expiry, err := n.renewLease(ctx, self)
	if err != nil {
		return err
	}
	lease := roomlog.NewLease(self.ID, expiry)
	n.rooms.Log.SetLease(lease)
	n.view.Store(&clusterView{self: self, lease: lease, Membership: membership})
	n.System.Log.Info().Str("event", "joined").Str("node", self.ID).Int("nodes", len(membership.Members)).Send()
	return nil
}

// maintainLease renews the lease. If it has expired, the node unloads all its rooms and rejoins with a new ID.
func (n *Node) maintainLease(ctx context.Context) error {
	previous := n.view.Load()
	if previous.lease.IsValid() {
		membership, expiry, err := n.renewLease(ctx, previous.self)
		if err == nil {
			previous.lease.Extend(expiry)
			n.view.Store(&clusterView{self: previous.self, lease: previous.lease, Membership: membership})
		}
		return err
	}
	if previous.self.ID != "" {
		n.leaseExpiryCount.Inc()
		n.System.Log.Warn().Str("event", "lapsed").Str("node", previous.self.ID).Msg("lease expired: this node unloads its rooms for takeover")
		n.unloadRooms()
		n.view.Store(&clusterView{lease: previous.lease, Membership: previous.Membership})
		// If this fails, the lease expires in Redis within LeaseTTL.
		_ = n.leases.Release(ctx, previous.self)
	}
	return n.acquireLease(ctx)
}

// BeginShutdown stops renewals, takeovers and routing. The remaining lease time lets the rooms finish their commits.
func (n *Node) BeginShutdown() {
	n.isShuttingDown.Store(true)
	n.stopWorkers()
	n.workers.Wait()
	n.stopSingletons()
}

// Leave releases this node's rooms after BeginShutdown. The rooms must have stopped and their log must be flushed.
func (n *Node) Leave(ctx context.Context) {
	last := n.view.Load()
	if last.self.ID == "" {
		return
	}
	last.lease.Revoke()
	if err := errors.Join(n.leases.Release(ctx, last.self), n.registry.Release(ctx, last.self.ID)); err != nil {
		n.System.Log.Warn().Err(err).Msg("releasing rooms failed: other nodes take them over when the lease expires")
	}
	// Until their next renewal, other nodes still route requests here, and the router returns them.
	select {
	case <-ctx.Done():
	case <-time.After(2 * renewInterval):
	}
}
