package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/actors/room"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/storage/roomlog"
)

const (
	// maxLookups bounds the requests that wait for the database or for a takeover.
	maxLookups = 50_000
	// A request waits this long for its room to have a live owner, which covers a takeover.
	routeTimeout       = LeaseTTL + 4*time.Second
	routeRetryInterval = 100 * time.Millisecond
)

// routedRequest is a request that another node's router has routed to this node.
type routedRequest struct {
	Request messages.Request `json:"request"`
}

// router forwards requests to the lobby that owns their room. Each lookup runs on its own goroutine.
type router struct {
	node        *Node
	lookupSlots chan struct{}
}

func (r *router) Receive(ctx actor.Context) {
	n := r.node
	switch msg := ctx.Message().(type) {
	case *messages.Request:
		r.startLookup(func(ctx context.Context) { n.routeRequest(ctx, msg, false) }, func() { n.rejectRequest(msg, room.ErrSuspended) })
	case *routedRequest:
		r.startLookup(func(ctx context.Context) { n.routeRequest(ctx, &msg.Request, true) }, func() { n.rejectRequest(&msg.Request, room.ErrSuspended) })
	case *messages.TableDirective:
		r.startLookup(func(ctx context.Context) { n.routeDirective(ctx, *msg) }, func() {})
	case *messages.FindSeat:
		found := &messages.SeatFound{}
		respond := func() { n.System.Root.Send(msg.Conn, found) }
		r.startLookup(func(ctx context.Context) {
			// On a database error the response names no room.
			found.RoomID, found.RoomCode, _ = n.registry.FindSeat(ctx, msg.UserID)
			respond()
		}, respond)
	}
}

func (r *router) startLookup(work func(context.Context), onOverload func()) {
	select {
	case r.lookupSlots <- struct{}{}:
		go func() {
			defer func() { <-r.lookupSlots }()
			ctx, cancel := context.WithTimeout(context.Background(), routeTimeout)
			defer cancel()
			work(ctx)
		}()
	default:
		onOverload()
	}
}

func (n *Node) rejectRequest(request *messages.Request, requestErr *rooms.RequestError) {
	n.System.Root.Send(request.Conn, request.Reject(requestErr, n.System.GetUnixMilli()))
}

// routeRequest sends request to the lobby that owns its room, retrying while the room has no live owner.
func (n *Node) routeRequest(ctx context.Context, request *messages.Request, isRouted bool) {
	for !n.tryRouteRequest(ctx, request, isRouted) {
		select {
		case <-ctx.Done():
			n.rejectRequest(request, room.ErrSuspended)
			return
		case <-time.After(routeRetryInterval):
		}
	}
}

func (n *Node) tryRouteRequest(ctx context.Context, request *messages.Request, isRouted bool) (routed bool) {
	eventCount := n.routeEventCount.Load()
	view := n.view.Load()
	if n.isShuttingDown.Load() || !view.lease.IsValid() {
		if isRouted {
			// The originating node's router repeats the lookup.
			origin := actor.NewPID(request.Conn.GetAddress(), routerName)
			time.AfterFunc(routeRetryInterval, func() { n.System.Root.Send(origin, request) })
		}
		return isRouted
	}
	owner := view.self.ID
	if !roomstate.GetPolicy(request.Type).OpensRoom {
		var err error
		// The local lobby responds for a room that does not exist or that it has just closed.
		if owner, err = n.registry.FindOwner(ctx, request.RoomID, request.RoomCode); errors.Is(err, roomlog.ErrNoRoom) {
			owner = view.self.ID
		} else if err != nil {
			return false
		}
	} else if !isRouted {
		// A duplicate request has the same key, so it reaches the lobby that cached the response.
		owner = view.selectMember(request.UserID + request.RequestID).ID
	}

	address, isAlive := view.findAddress(owner)
	switch {
	case owner == view.self.ID:
		n.takeoverMu.RLock()
		defer n.takeoverMu.RUnlock()
		return view.lease.IsValid() && n.forwardRequest(request, n.rooms.Lobby, &actor.MessageEnvelope{Message: request, Sender: request.Conn}, eventCount)
	// Another member with this node's address is a previous process that has exited.
	case isAlive && address != n.Address:
		return n.forwardRequest(request, actor.NewPID(address, routerName), &routedRequest{Request: *request}, eventCount)
	default:
		return false
	}
}

// forwardRequest sends message, which holds request, unless a route event has been published since the lookup began at
// eventCount. A local connection therefore receives RequestForwarded before any event that makes the lookup stale.
func (n *Node) forwardRequest(request *messages.Request, recipient *actor.PID, message any, eventCount uint64) (isSent bool) {
	n.routeEventMu.RLock()
	defer n.routeEventMu.RUnlock()
	if n.routeEventCount.Load() != eventCount {
		return false
	}
	if request.Conn.GetAddress() == n.Address {
		n.System.Root.Send(request.Conn, &messages.RequestForwarded{Serial: request.Serial, Address: recipient.GetAddress()})
	}
	n.System.Root.Send(recipient, message)
	return true
}

// routeDirective sends msg to the lobby that owns its room, or that is to create it. It makes one attempt, because the tournament repeats directives.
func (n *Node) routeDirective(ctx context.Context, msg messages.TableDirective) {
	view, target := n.view.Load(), &msg.Directive.Room
	if n.isShuttingDown.Load() || !view.lease.IsValid() {
		return
	}
	owner, err := n.registry.FindOwner(ctx, target.RoomID, "")
	if errors.Is(err, roomlog.ErrNoRoom) {
		owner = view.selectMember(target.RoomID).ID
		if _, err := n.registry.FindOwner(ctx, "", target.RoomCode); err == nil {
			target.RoomCode = "" // another room has the proposed code
		}
	} else if err != nil {
		return
	}
	switch address, isAlive := view.findAddress(owner); {
	case owner == view.self.ID:
		n.takeoverMu.RLock()
		defer n.takeoverMu.RUnlock()
		if view.lease.IsValid() {
			n.System.Root.Send(n.rooms.Lobby, &msg)
		}
	case isAlive && address != n.Address && !msg.IsRouted:
		msg.IsRouted = true
		n.System.Root.Send(actor.NewPID(address, routerName), &msg)
	}
}
