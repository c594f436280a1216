package cluster

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"

	"felt/actors/system"
	"felt/storage/nodes"
	"felt/storage/roomlog"
	"felt/storage/sqldb"
)

// Options configure a node.
type Options struct {
	System *system.System
	// Address is the host and port at which other nodes reach this one.
	Address         string
	MainDB, RoomsDB *sqldb.DB
	Redis           *redis.Client
}

// Rooms are the parts of this node that run rooms.
type Rooms struct {
	Log   *roomlog.Log
	Lobby *actor.PID
}

// Listener is a server that accepts connections from other nodes. It collects the dependencies of the Node that Join returns.
type Listener struct {
	Options
	// Router accepts the lobby's messages from connections, for a room on any node. Join spawns it.
	Router *actor.PID

	view       atomic.Pointer[clusterView]
	rooms      Rooms
	singletons []*singleton
	stopRemote func()
}

// Listen must be called before any actor is spawned.
func Listen(ctx context.Context, options Options) (*Listener, error) {
	tlsConfig, err := nodes.BuildCredentials(ctx, options.MainDB)
	if err != nil {
		return nil, err
	}
	s, l := options.System, &Listener{Options: options}
	l.view.Store(&clusterView{lease: newExpiredLease()})
	promauto.With(s.Metrics).NewGaugeFunc(prometheus.GaugeOpts{Name: "felt_cluster_nodes", Help: "Nodes that hold a lease, as of this node's last renewal."},
		func() float64 { return float64(len(l.view.Load().Members)) })
	if l.stopRemote, err = s.StartRemote(ctx, options.Address, tlsConfig, l.listPeerAddresses); err != nil {
		return nil, err
	}
	l.Address, l.Router = s.Address(), s.NewLocalPID(routerName) // s.Address has the port that was chosen for port 0
	return l, nil
}

// HostRooms sets the components that run this node's rooms. It must be called before Join.
func (l *Listener) HostRooms(rooms Rooms) {
	l.rooms = rooms
	rooms.Log.SetLease(newExpiredLease())
}

// AddSingleton must be called before Join.
func (l *Listener) AddSingleton(instance Singleton) {
	l.singletons = append(l.singletons, &singleton{Singleton: instance})
}

// Close closes the connections from other nodes.
func (l *Listener) Close() { l.stopRemote() }

func (l *Listener) listPeerAddresses() (addresses []string) {
	for _, member := range l.view.Load().Members {
		if member.Address != l.Address && !slices.Contains(addresses, member.Address) {
			addresses = append(addresses, member.Address)
		}
	}
	return addresses
}
