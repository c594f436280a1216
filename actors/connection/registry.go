package connection

import (
	"errors"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/actors/system"
	"felt/protocol/rooms"
)

// RegisterConnection makes a registry spawn Actor for a new socket. Any socket
// with the same Key is kicked first.
type RegisterConnection struct {
	Key   string
	Actor actor.Actor
}

// Kick makes a registry close the socket with Key, by forwarding it to that
// socket's actor. If it has a sender, the response is Kicked.
type Kick struct {
	Key    string `json:"key"`
	Reason string `json:"reason"`
	// Replaced is set when a newer socket has the same key.
	Replaced bool `json:"replaced"`
	// Credential and RoomID, if set, exclude a socket that has another session or is attached to another room.
	Credential string `json:"credential"`
	RoomID     string `json:"roomId"`
	// Local prevents forwarding to other nodes.
	Local bool `json:"local"`
	// OpenedBefore, if set, excludes a socket opened after that time, in Unix nanoseconds.
	OpenedBefore int64 `json:"openedBefore"`
}

// CloseAll makes a registry stop all its actors, which close their sockets with CloseRestart.
type CloseAll struct{}

// Kicked reports whether a Kick closed a socket.
type Kicked struct {
	Found bool `json:"found"`
}

// maxRecentKicks is how many of its latest kicks a registry repeats when a link is restored.
const maxRecentKicks = 1024

// registry supervises connection actors. One that panics is stopped, which closes its socket.
type registry struct {
	system       *system.System
	kind         *system.Kind
	byKey        map[string]registryEntry
	keyByActorID map[string]string
	recentKicks  []*Kick
}

type registryEntry struct {
	pid      *actor.PID
	openedAt int64 // Unix nanoseconds
}

// SpawnRegistry starts a registry whose actors have the kind childKind.
func SpawnRegistry(s *system.System, name, childKind string) *actor.PID {
	pid := s.RegisterKind(name, system.Detached, system.StopChildren).SpawnNamed(s.Root, name, &registry{
		system: s, kind: s.RegisterKind(childKind, system.Inline, system.StopChildren),
		byKey: map[string]registryEntry{}, keyByActorID: map[string]string{},
	})
	system.Subscribe[messages.RouteEvent](s, pid) // a registry runs until the process exits
	return pid
}

func (r *registry) Receive(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case *RegisterConnection:
		now := r.system.Clock.Now().UnixNano()
		r.kickSocket(ctx, buildReplacementKick(msg.Key, now))
		pid := r.kind.Spawn(ctx, msg.Actor)
		r.byKey[msg.Key], r.keyByActorID[pid.GetId()] = registryEntry{pid, now}, msg.Key
	case *Kick:
		if msg.OpenedBefore == 0 {
			repeat := msg.copyAsLocal()
			repeat.OpenedBefore = r.system.Clock.Now().UnixNano()
			r.recentKicks = append(r.recentKicks[max(0, len(r.recentKicks)+1-maxRecentKicks):], repeat)
		}
		r.kickSocket(ctx, msg)
	case *messages.SeatNotices:
		r.deliverSeatNotices(ctx, msg)
	case CloseAll:
		for _, socket := range r.byKey {
			ctx.Stop(socket.pid)
		}
	case messages.RouteEvent:
		r.handleRouteEvent(ctx, msg)
	case *actor.Terminated:
		key := r.keyByActorID[msg.GetWho().GetId()]
		delete(r.keyByActorID, msg.GetWho().GetId())
		if r.byKey[key].pid.GetId() == msg.GetWho().GetId() {
			delete(r.byKey, key)
		}
	}
}

func (r *registry) deliverSeatNotices(ctx actor.Context, msg *messages.SeatNotices) {
	var undelivered []messages.SeatNotice
	for _, notice := range msg.Notices {
		if socket, isOpen := r.byKey[notice.UserID]; isOpen {
			ctx.Send(socket.pid, &notice)
		} else {
			undelivered = append(undelivered, notice)
		}
	}
	if len(undelivered) > 0 && !msg.IsLocal {
		for _, peer := range r.system.ListPeerPIDs(ctx.Self()) {
			ctx.Send(peer, &messages.SeatNotices{Notices: undelivered, IsLocal: true})
		}
	}
}

func (r *registry) handleRouteEvent(ctx actor.Context, event messages.RouteEvent) {
	if restored, ok := event.(*messages.LinkRestored); ok {
		r.repeatKicks(ctx, actor.NewPID(restored.Address, ctx.Self().GetId()))
	}
	for _, socket := range r.byKey {
		ctx.Send(socket.pid, event)
	}
}

// repeatKicks sends peer the kicks that its link may have lost. OpenedBefore excludes the sockets opened since each.
func (r *registry) repeatKicks(ctx actor.Context, peer *actor.PID) {
	for _, kick := range r.recentKicks {
		ctx.Send(peer, kick)
	}
	for key, socket := range r.byKey {
		ctx.Send(peer, buildReplacementKick(key, socket.openedAt).copyAsLocal())
	}
}

func buildReplacementKick(key string, openedAt int64) *Kick {
	return &Kick{Key: key, Reason: rooms.KickedDuplicate, Replaced: true, OpenedBefore: openedAt}
}

func (r *registry) kickSocket(ctx actor.Context, kick *Kick) {
	socket, isOpen := r.byKey[kick.Key]
	// If two nodes open sockets with one key concurrently, each kicks the other's, and the later socket stays open.
	if isOpen && (!kick.Local || kick.OpenedBefore == 0 || socket.openedAt < kick.OpenedBefore) {
		ctx.RequestWithCustomSender(socket.pid, kick, ctx.Sender())
	} else {
		RespondToKick(ctx, false)
	}
	if !kick.Local {
		for _, peer := range r.system.ListPeerPIDs(ctx.Self()) {
			ctx.Send(peer, kick.copyAsLocal())
		}
	}
}

func (k Kick) copyAsLocal() *Kick {
	k.Local = true
	return &k
}

// kickTimeout bounds the wait for the response to a Kick.
const kickTimeout = 3 * time.Second

// KickEverywhere sends kick to registry on every node, and reports whether it closed
// a socket. It blocks until all have responded, so an actor must not call it.
func KickEverywhere(s *system.System, registry *actor.PID, kick Kick) (found bool, err error) {
	localFuture := s.Root.RequestFuture(registry, kick.copyAsLocal(), kickTimeout)
	futures := []actor.Future{localFuture}
	for _, peer := range s.ListPeerPIDs(registry) {
		futures = append(futures, s.Root.RequestFuture(peer, kick.copyAsLocal(), kickTimeout))
	}
	for _, future := range futures {
		response, futureErr := future.Result()
		if kicked, ok := response.(*Kicked); ok {
			found = found || kicked.Found
		} else if future == localFuture && !errors.Is(futureErr, actor.ErrDeadLetter) {
			// A dead letter means that the socket was already closing. An unreachable node must not fail the kick.
			err = futureErr
		}
	}
	return found, err
}

// RespondToKick responds to the current Kick, if it has a sender.
func RespondToKick(ctx actor.Context, found bool) {
	if ctx.Sender() != nil {
		ctx.Respond(&Kicked{Found: found})
	}
}
