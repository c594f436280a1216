package connection

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/protocol/rooms"
)

// routeState is a connection's attachment to its room.
type routeState struct {
	// Route has no PIDs from its invalidation until the response to the resync.
	messages.Route
	// needsResync makes a resync the next request.
	needsResync bool
	// previousRoom is the room from which the connection last detached.
	previousRoom *actor.PID
}

// handleRouteMessage repairs the route and the current request after a failure in the cluster.
func (p *player) handleRouteMessage(ctx actor.Context) {
	current := p.requests.GetCurrent()
	switch msg := ctx.Message().(type) {
	case *actor.DeadLetterResponse:
		// A failed link returns dead letters late, possibly for an earlier request.
		if address := msg.GetTarget().GetAddress(); current != nil && (address == current.nodeAddress || address == ctx.Self().GetAddress()) {
			p.rerouteRequest(ctx, current)
		}
	case *messages.RequestForwarded:
		if current != nil && msg.Serial == p.serial {
			current.nodeAddress = msg.Address
		}
	case *messages.RoomMoved:
		if msg.RoomID == p.route.RoomID {
			p.invalidateRoute()
		}
	case *messages.RoomsTakenOver:
		if epoch := msg.Epochs[p.route.RoomID]; epoch > p.route.Epoch {
			p.route.Epoch = epoch
			p.invalidateRoute()
		}
	case *messages.NodeLeft:
		// A request for the attached room is retried after the takeover, behind the resync.
		if current != nil && current.nodeAddress == msg.Address && (current.Resync || !p.isForAttachedRoom(current)) {
			p.retryRequest(current)
		}
	case *messages.LinkRestored:
		// ConnectionDetached may have been lost. It is not repeated behind a request, which could attach to that room again.
		if p.route.previousRoom.GetAddress() == msg.Address && current == nil {
			p.sendDetached(ctx, p.route.previousRoom, "")
		}
		if current != nil && current.nodeAddress == msg.Address {
			p.retryRequest(current)
		}
		if p.route.Room.GetAddress() == msg.Address {
			p.invalidateRoute()
		}
	}
}

func (p *player) isForAttachedRoom(request *clientRequest) bool {
	return request.RoomID != "" && request.RoomID == p.route.RoomID
}

// forwardRequest sends the current request directly to its match or room if their PIDs are known, and otherwise to the router.
func (p *player) forwardRequest(ctx actor.Context) {
	request, recipient := p.requests.GetCurrent(), p.service.RoomRouter
	if request.isAdmitted = true; p.isForAttachedRoom(request) && p.route.Room != nil {
		recipient, request.nodeAddress = p.route.Room, p.route.Room.GetAddress()
		if request.policy.BypassesRoom && p.route.Match != nil {
			recipient = p.route.Match
		}
	}
	// Unlike Send, Request returns a DeadLetterResponse if recipient has stopped.
	ctx.Request(recipient, &request.Request)
}

// rerouteRequest sends request to the router, once, after its recipient has stopped.
func (p *player) rerouteRequest(ctx actor.Context, request *clientRequest) {
	if request.isRerouted {
		// The error is retryable: only the lobby can determine that a room no longer exists.
		p.rejectRequest(ctx, errRoomUnreachable)
		return
	}
	request.isRerouted, request.nodeAddress = true, ""
	ctx.Request(p.service.RoomRouter, &request.Request)
}

// invalidateRoute schedules a resync, followed by the current request if that is for the same room.
func (p *player) invalidateRoute() {
	p.route.Room, p.route.Match, p.route.needsResync = nil, nil, true
	if current := p.requests.GetCurrent(); current != nil && current.isAdmitted && p.isForAttachedRoom(current) {
		p.retryRequest(current)
	}
}

// retryRequest returns current to the front of the queue. It gets a new serial, so a response to this attempt is dropped.
func (p *player) retryRequest(current *clientRequest) {
	p.requests.Complete()
	if current.Resync {
		p.route.needsResync = true
	} else {
		// It is copied, because another actor may still read current.Request.
		p.requests.PushFront(&clientRequest{Request: current.Request, policy: current.policy, isAdmitted: true, seatNotice: current.seatNotice})
	}
}

// buildResync returns the request that attaches the connection to its room again.
func (p *player) buildResync() *clientRequest {
	requestType := rooms.RequestReconnect
	if p.route.IsSpectator {
		requestType = rooms.RequestWatch
	}
	resync := &clientRequest{policy: getPolicy(requestType), isAdmitted: true}
	resync.Type, resync.RoomID, resync.Resync = requestType, p.route.RoomID, true
	return resync
}

// completeResync handles the response to a resync, which has the error code, or "".
func (p *player) completeResync(ctx actor.Context, code rooms.Code) {
	p.requests.Complete()
	switch {
	case code == rooms.CodeSeatMismatch:
		// The user opened another socket while this node was unreachable.
		p.kickUser(ctx, rooms.KickedDuplicate, true)
	case code.IsRetryable():
		// The client reconnects with its own backoff, possibly to a node that can reach the room.
		p.stopSession(ctx, CloseRestart, "the room has moved; connect again")
	}
}

// attachToRoom sets the route. A connection is attached to one room at a time, so its seat in the previous room becomes disconnected.
func (p *player) attachToRoom(ctx actor.Context, route *messages.Route) {
	if route.RoomID != p.route.RoomID {
		p.sendDetached(ctx, p.route.Room, "")
		p.route = routeState{Route: *route, previousRoom: p.route.Room}
	} else if route.Epoch >= p.route.Epoch { // otherwise it is from a previous owner
		p.route.Route = *route
	}
}

func (p *player) sendDetached(ctx actor.Context, room *actor.PID, kickReason string) {
	if room != nil {
		ctx.Send(room, &messages.ConnectionDetached{Conn: ctx.Self(), UserID: p.user.ID, KickReason: kickReason})
	}
}
