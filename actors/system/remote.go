package system

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"
)

const (
	// A link is closed after pingInterval plus pingTimeout without a response, which bounds its send queue. gRPC allows
	// no shorter interval, but on Linux it also sets TCP_USER_TIMEOUT, which closes a link whose data is unacknowledged for pingTimeout.
	pingInterval, pingTimeout = 10 * time.Second, 2 * time.Second
	maxBatchBytes             = 256 << 20
	// dialTimeout replaces TCP's exponential backoff. Proto.Actor sleeps 2 s after a failed
	// attempt, so a link reconnects within 3 s of the network's recovery.
	dialTimeout = time.Second
	// maxTerminations is how many of the latest Terminated messages RepeatTerminations can repeat.
	maxTerminations = 4096
)

// remoteState is what a System has only in a cluster.
type remoteState struct {
	listPeers func() []string
	sentCount prometheus.Counter

	mu           sync.Mutex
	terminations []termination
}

type termination struct {
	watcher *actor.PID
	message *actor.Terminated
}

// Dispatchable is a message between nodes that is sent to GetDispatcherPID. Dispatch runs on the
// link's goroutine, so the messages that it sends stay in order with the link's other messages.
type Dispatchable interface{ Dispatch(s *System) }

// GetDispatcherPID returns the recipient of Dispatchable messages on the node at address.
func GetDispatcherPID(address string) *actor.PID { return actor.NewPID(address, eventStreamID) }

// StartRemote listens for other nodes on address; listPeers returns their addresses.
// It must be called before any actor is spawned, because PIDs contain the address.
func (s *System) StartRemote(ctx context.Context, address string, tlsConfig *tls.Config, listPeers func() []string) (stop func(), err error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	// Proto.Actor panics if it cannot listen, so the address is probed first.
	probe, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on CLUSTER_ADDR: %w", err)
	}
	_ = probe.Close()
	port := int(netip.MustParseAddrPort(probe.Addr().String()).Port())
	address = net.JoinHostPort(host, strconv.Itoa(port))
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	config := remote.Configure(host, port, remote.WithAdvertisedHost(address), remote.WithEndpointWriterQueueSize(1024),
		remote.WithDialOptions(grpc.WithTransportCredentials(credentials.NewTLS(tlsConfig)), grpc.WithContextDialer(dialPeer),
			grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingInterval, Timeout: pingTimeout})),
		remote.WithServerOptions(grpc.Creds(credentials.NewTLS(tlsConfig)), grpc.MaxRecvMsgSize(maxBatchBytes),
			grpc.KeepaliveParams(keepalive.ServerParameters{Time: pingInterval, Timeout: pingInterval}),
			grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: pingInterval / 2})))
	config.MaxRetryCount = 1 // a retry would leak the first attempt's gRPC client

	s.remote = &remoteState{listPeers: listPeers, sentCount: promauto.With(s.Metrics).NewCounter(prometheus.CounterOpts{
		Name: "felt_cluster_messages_sent_total", Help: "Messages sent to other nodes, heartbeats included.",
	})}
	s.EventStream.Subscribe(func(event any) {
		if message, ok := event.(Dispatchable); ok {
			message.Dispatch(s)
		}
	})
	s.patchRemoteWatch()
	transport := remote.NewRemote(s.ActorSystem, config)
	transport.Start()
	return func() { transport.Shutdown(false) }, nil
}

func dialPeer(ctx context.Context, address string) (net.Conn, error) {
	return (&net.Dialer{Timeout: dialTimeout}).DialContext(ctx, "tcp", address)
}

// remoteWatch repeats a Watch on the watched actor's node.
type remoteWatch struct {
	Watcher *actor.PID `json:"watcher"`
	Watched *actor.PID `json:"watched"`
}

func init() { RegisterMessages(MessageTypes{"system.watch": &remoteWatch{}}) }

func (m *remoteWatch) Serialize() (remote.RootSerialized, error) { return Serialize(m) }

func (m *remoteWatch) Dispatch(s *System) {
	process, _ := s.ProcessRegistry.Get(m.Watched) // if it has stopped, the dead-letter process, which sends Terminated
	process.SendSystemMessage(m.Watched, &actor.Watch{Watcher: m.Watcher})
}

// patchRemoteWatch makes a Watch of a stopped actor on another node return Terminated, as it does locally. Proto.Actor drops it.
func (s *System) patchRemoteWatch() {
	// Resolvers are tried in order, and Remote.Start adds Proto.Actor's after this one.
	// Its process serves any PID at an address, so it is obtained with an empty ID.
	s.ProcessRegistry.RegisterAddressResolver(func(pid *actor.PID) (actor.Process, bool) {
		if pid.GetId() == "" {
			return nil, false
		}
		process, found := s.ProcessRegistry.Get(actor.NewPID(pid.GetAddress(), ""))
		return remoteProcess{process, s.remote}, found
	})
}

type remoteProcess struct {
	actor.Process
	state *remoteState
}

func (p remoteProcess) SendUserMessage(pid *actor.PID, message any) {
	p.state.sentCount.Inc()
	p.Process.SendUserMessage(pid, message)
}

func (p remoteProcess) SendSystemMessage(pid *actor.PID, message any) {
	if terminated, ok := message.(*actor.Terminated); ok {
		p.state.mu.Lock()
		p.state.terminations = append(p.state.terminations[max(0, len(p.state.terminations)+1-maxTerminations):], termination{pid, terminated})
		p.state.mu.Unlock()
	}
	p.Process.SendSystemMessage(pid, message)
	if watch, ok := message.(*actor.Watch); ok {
		p.SendUserMessage(GetDispatcherPID(pid.GetAddress()), &remoteWatch{Watcher: watch.GetWatcher(), Watched: pid})
	}
}

// RepeatTerminations sends the latest Terminated messages for watchers at address again. Each direction of a link is
// a separate connection, and a watcher is notified only if its own node's fails, so it can miss a Terminated on the other.
func (s *System) RepeatTerminations(address string) {
	s.remote.mu.Lock()
	terminations := slices.Clone(s.remote.terminations)
	s.remote.mu.Unlock()
	process, _ := s.ProcessRegistry.Get(actor.NewPID(address, "")) // not a remoteProcess, so they are not recorded again
	for _, sent := range terminations {
		if sent.watcher.GetAddress() == address {
			process.SendSystemMessage(sent.watcher, sent.message)
		}
	}
}
