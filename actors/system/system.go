package system

import (
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
)

// Dispatch selects the goroutine on which a kind of actor handles its messages.
// In both modes an actor handles one message at a time, in order.
type Dispatch bool

const (
	// Inline runs an idle actor on its sender's goroutine. That saves starting a
	// goroutine and growing its stack at each hop, and suits quick handlers.
	Inline Dispatch = true
	// Detached runs an actor on its own goroutine. Use it for an actor with many senders,
	// because the sender that activates an inline actor also drains its queue.
	Detached Dispatch = false
)

// Supervision is a parent's policy for a child that panics.
type Supervision struct{ strategy actor.SupervisorStrategy }

var (
	// RestartChildren restarts the child, and stops one that keeps failing.
	RestartChildren = Supervision{actor.NewOneForOneStrategy(10, 10*time.Second, actor.DefaultDecider)}
	// StopChildren stops the child.
	StopChildren = newFixedSupervision(actor.StopDirective)
	// A restart stops an actor's children, so top-level actors drop the message and resume.
	resumeTopLevel = newFixedSupervision(actor.ResumeDirective)
)

func newFixedSupervision(directive actor.Directive) Supervision {
	return Supervision{actor.NewOneForOneStrategy(0, 0, func(any) actor.Directive { return directive })}
}

// System is one process's actors.
type System struct {
	*actor.ActorSystem
	Clock   clockwork.Clock
	Log     zerolog.Logger
	Metrics prometheus.Registerer

	// remote is nil on a single-node server.
	remote *remoteState

	// processID is random and part of every generated actor ID, so that a message for a previous
	// process at this address cannot reach another player's actor.
	processID   string
	instruments instruments
	mu          sync.Mutex
	kinds       []*Kind
	mailboxes   map[string]*instrumentedMailbox // by actor ID
}

// New starts an actor system.
func New(clock clockwork.Clock, log zerolog.Logger, metrics prometheus.Registerer) *System {
	s := &System{Clock: clock, Log: log, Metrics: metrics, processID: strings.ToLower(rand.Text()[:8]), mailboxes: map[string]*instrumentedMailbox{}}
	s.ActorSystem = actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger {
		return slog.New(allowListHandler{zerolog.NewSlogHandler(log.With().Str("from", "protoactor").Logger())})
	}))
	shrinkRegistry(s.ActorSystem)
	s.registerMetrics()
	return s
}

// GetUnixMilli returns the time in Unix milliseconds.
func (s *System) GetUnixMilli() int64 { return s.Clock.Now().UnixMilli() }

// ListPeerPIDs returns the PIDs on the other nodes that have the same ID as pid, a top-level actor.
func (s *System) ListPeerPIDs(pid *actor.PID) (peers []*actor.PID) {
	if s.remote == nil {
		return nil
	}
	for _, address := range s.remote.listPeers() {
		peers = append(peers, actor.NewPID(address, pid.GetId()))
	}
	return peers
}

// Kind is a kind of actor: its metric label, dispatch mode and supervision policy.
type Kind struct {
	name   string
	system *System
	// All actors of a kind share their Props, which would otherwise be a fifth of each one's memory.
	child, topLevel *actor.Props

	wait, handling   prometheus.Observer
	panics, restarts prometheus.Counter
}

// RegisterKind declares a kind of actor. Names are constants, which keeps the labels bounded.
func (s *System) RegisterKind(name string, dispatch Dispatch, supervision Supervision) *Kind {
	kind := &Kind{
		name: name, system: s,
		wait: s.instruments.wait.WithLabelValues(name), handling: s.instruments.handling.WithLabelValues(name),
		panics: s.instruments.panics.WithLabelValues(name), restarts: s.instruments.restarts.WithLabelValues(name),
	}
	newProps := func(options ...actor.PropsOption) *actor.Props {
		return actor.PropsFromProducer(func() actor.Actor { return &receiverAdapter{system: s} }, append(options,
			actor.WithMailbox(func() actor.Mailbox { return newInstrumentedMailbox(kind, dispatch) }), actor.WithSupervisor(supervision.strategy))...)
	}
	kind.child, kind.topLevel = newProps(), newProps(actor.WithGuardian(resumeTopLevel.strategy))
	s.instruments.deadLetters.WithLabelValues(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kinds = append(s.kinds, kind)
	return kind
}

// Spawn starts an actor under a parent, or under the system's Root. A restart
// keeps the same receiver and sends it actor.Started again, on which it must
// rebuild whatever a panic may have left half changed.
func (k *Kind) Spawn(parent actor.SpawnerContext, receiver actor.Actor) *actor.PID {
	return k.startMailbox(parent.SpawnPrefix(k.selectProps(parent), k.name+"$"+k.system.processID), receiver)
}

// SpawnNamed is Spawn with a fixed name. It panics if name is in use.
func (k *Kind) SpawnNamed(parent actor.SpawnerContext, name string, receiver actor.Actor) *actor.PID {
	pid, err := parent.SpawnNamed(k.selectProps(parent), name)
	if err != nil {
		panic(err)
	}
	return k.startMailbox(pid, receiver)
}

func (k *Kind) selectProps(parent actor.SpawnerContext) *actor.Props {
	if _, topLevel := parent.(*actor.RootContext); topLevel {
		return k.topLevel
	}
	return k.child
}

// startMailbox sets the receiver of the new actor pid, then starts delivery.
func (k *Kind) startMailbox(pid *actor.PID, receiver actor.Actor) *actor.PID {
	s := k.system
	s.mu.Lock()
	m := s.mailboxes[pid.GetId()]
	m.receiver = receiver
	s.mu.Unlock()
	m.mailbox.processMessages(m)
	return pid
}

func (s *System) findMailbox(pid *actor.PID) *instrumentedMailbox {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mailboxes[pid.GetId()]
}

// removeMailbox keeps the mailbox of a newer actor with the same name.
func (s *System) removeMailbox(m *instrumentedMailbox) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id := m.getContext().Self().GetId(); s.mailboxes[id] == m {
		delete(s.mailboxes, id)
	}
}

// InternPID is actor.NewPID, but returns the existing PID of a running local actor. That saves
// an allocation, and the registry lookup that the first message to a new PID makes.
func (s *System) InternPID(address, id string) *actor.PID {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.mailboxes[id]; m != nil && m.getContext().Self().GetAddress() == address {
		return m.getContext().Self()
	}
	return actor.NewPID(address, id)
}

// Subscribe forwards each event of type T on the event stream to pid, until unsubscribe is called.
func Subscribe[T any](s *System, pid *actor.PID) (unsubscribe func()) {
	subscription := s.EventStream.Subscribe(func(event any) {
		if _, ok := event.(T); ok {
			s.Root.Send(pid, event)
		}
	})
	return func() { s.EventStream.Unsubscribe(subscription) }
}
