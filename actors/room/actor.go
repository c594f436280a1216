package room

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/match"
	"felt/actors/messages"
	"felt/actors/seat"
	"felt/actors/system"
	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/protocol/table"
	"felt/protocol/wire"
	"felt/storage/roomlog"
)

// Listing is sent to a room's parent when the room's phase or members change, or a member attaches.
type Listing struct {
	RoomID    string
	Phase     rooms.RoomState
	MemberIDs []string
	// AttachedUserID, if set, has just attached a connection.
	AttachedUserID string
}

// PlayAgain asks a room's parent to open the room that follows Previous, and to forward Request to it.
type PlayAgain struct {
	Request     *messages.Request
	Previous    roomstate.State
	PreviousPID *actor.PID
}

// nextRoomOpened is sent to PlayAgain.PreviousPID after the new room's first commit.
type nextRoomOpened struct{ code string }

// Actor drives one roomstate.State, and supervises its seat actors and its match actor.
type Actor struct {
	service          *Service
	label            string
	state            roomstate.State
	outbox           outbox
	idempotencyCache roomstate.IdempotencyCache
	timer            system.Timer
	teardown         teardown
	// countedStage is the stage under which the room is counted in the metrics.
	countedStage matchStage

	seatPIDs [rooms.MaxSeats]*actor.PID
	// match outlives matchPID, so that it can be spawned again after this actor restarts.
	match    *match.Actor
	matchPID *actor.PID
	// feedPID is nil until the first spectator.
	feedPID *actor.PID
	// recoveredLog is the match's stored log, until match is created from it.
	recoveredLog table.Log
	// previousRoomPID, if set, is sent nextRoomOpened with the first commit.
	previousRoomPID *actor.PID

	isStarted     bool
	isMatchPaused bool
	// isSuspensionAnnounced is the value of paused in the latest room.notice.
	isSuspensionAnnounced bool
}

// NewActor returns the actor of a new room. Its first message must be the request that seats its owner.
func (s *Service) NewActor(state roomstate.State, previousRoomPID *actor.PID) *Actor {
	r := s.newActor(state, roomlog.FencingToken{Lease: s.Log.GetLease()}, nil)
	r.previousRoomPID = previousRoomPID
	return r
}

func (s *Service) newActor(state roomstate.State, fencingToken roomlog.FencingToken, recoveredLog table.Log) *Actor {
	return &Actor{
		service: s, label: state.ID + " " + state.Code, state: state, recoveredLog: recoveredLog,
		outbox: outbox{service: s, roomID: state.ID, fencingToken: fencingToken},
	}
}

// GetLabel implements system.Labelled.
func (r *Actor) GetLabel() string { return r.label }

// GetListing returns the room's code and Listing. It may be called only before the actor is spawned.
func (r *Actor) GetListing() (code string, listing *Listing) {
	return r.state.Code, &Listing{RoomID: r.state.ID, Phase: r.state.Phase, MemberIDs: r.state.ListMemberIDs()}
}

// Receive implements actor.Actor.
func (r *Actor) Receive(ctx actor.Context) {
	now := r.service.System.GetUnixMilli()
	switch msg := ctx.Message().(type) {
	case *actor.Restarting, *actor.Stopping:
		r.resetRuntimeState()
		return
	case *messages.Request:
		if r.teardown.isDestroyed {
			r.outbox.sendMessage(ctx.Parent(), msg) // the parent loads the room again or rejects the request
			return
		}
		r.handleRequest(ctx, msg, now)
	case *messages.TableDirective:
		if r.teardown.isDestroyed {
			return
		}
		r.applyDirective(ctx, &msg.Directive, now)
	default:
		if r.teardown.isDestroyed {
			return // nothing may write the room's row again
		}
		if next := r.state; r.handleMessage(ctx, &next, now) {
			r.commitState(ctx, &next, nil, now)
		} else {
			return
		}
	}
	r.processDeadlines(ctx, now)
}

// handleMessage applies a message other than a request to next, a copy of the state. It returns false if it ignores the message.
func (r *Actor) handleMessage(ctx actor.Context, next *roomstate.State, now int64) bool {
	switch msg := ctx.Message().(type) {
	case *actor.Started:
		r.startChildren(ctx, now)
		*next = r.state
	case *seat.ConnectionLost:
		if next.DetachConnection(getConnectionID(msg.Conn), now) && msg.NodeUnreachable {
			r.outbox.sendMessage(msg.Conn, &messages.RoomMoved{RoomID: next.ID})
		}
	case *messages.ConnectionDetached:
		r.handleDetached(next, msg, now)
	case *seat.Expired:
		if !r.service.IsSuspended() && (!r.isMatchPaused || msg.Status == rooms.SeatReserved) {
			next.ExpireSeat(msg.SeatID, msg.Status, msg.Since, now)
		}
	case pauseChanged:
		if r.isMatchPaused = msg.isPaused; !msg.isPaused {
			next.RestartExpiryTimers(now)
		}
	case joinCompleted:
		if next.HasConnection(getConnectionID(msg.connection)) { // the connection may have detached again
			r.outbox.sendMessage(msg.connection, &messages.Delivery{Shared: r.encodeRoomState(now)})
		}
	case spectatorAdded:
		r.handleSpectatorAdded(msg.connection, now)
	case handEnded:
		next.ClearLeftSeats(now)
	case matchEnded:
		r.teardown.hasMatchFailed = msg.reason == table.EndedError
		next.TransitionTo(rooms.RoomPostMatchGrace, now)
	case finalizeResult:
		r.handleFinalizeResult(next, msg.err, now)
	case nextRoomOpened:
		next.NextCode = msg.code
	case SuspensionChanged:
		r.handleSuspensionChanged(ctx, next, now)
	case system.TimerFired:
		r.timer.Stop()
	case *actor.Terminated:
		if !r.isStarted || r.matchPID == nil || !r.matchPID.Equal(msg.GetWho()) {
			return false
		}
		// The match actor exceeded its restart limit.
		r.matchPID, r.teardown.hasMatchFailed = nil, true
		next.TransitionTo(rooms.RoomPostMatchGrace, now)
	default:
		return false
	}
	return true
}

// handleRequest responds to request, or forwards it to the match, the parent or the next room.
func (r *Actor) handleRequest(ctx actor.Context, request *messages.Request, now int64) {
	command := &roomstate.Command{
		Request: &request.Request, UserID: request.UserID, DisplayName: request.DisplayName,
		Connection: getConnectionID(request.Conn), IsResync: request.Resync, Now: now,
	}
	if r.service.IsSuspended() {
		r.outbox.rejectSuspended(request, r.state.HasConnection(command.Connection))
		return
	}
	if ack := r.idempotencyCache.FindAck(command, &r.state); ack != nil {
		r.outbox.sendMessage(request.Conn, request.Accept(ack))
		return
	}
	switch result, err := r.state.Apply(command, TokenSource{}); {
	case err != nil:
		r.outbox.rejectRequest(request, err)
	case result.Effect == roomstate.Commit:
		r.idempotencyCache.Add(command, &result.Ack)
		r.commitState(ctx, &result.State, &acceptedRequest{request, result}, now)
		r.sendDecision(result)
	case result.Effect == roomstate.CommitChat:
		r.commitChat(&acceptedRequest{request, result})
	case result.Effect == roomstate.AddSpectator:
		r.addSpectator(ctx, request, result.Ack)
	case result.Effect == roomstate.OpenNextRoom:
		r.outbox.sendMessage(ctx.Parent(), &PlayAgain{Request: request, Previous: r.state, PreviousPID: ctx.Self()})
	case result.Effect == roomstate.JoinNextRoom:
		join := *request
		join.RoomID, join.RoomCode = "", r.state.NextCode
		r.outbox.sendMessage(r.service.RoomRouter, &join)
	case r.matchPID == nil:
		r.outbox.rejectRequest(request, rooms.ErrNoMatch)
	default:
		r.commitState(ctx, &result.State, nil, now)
		r.sendDecision(result)
		if result.Forwarded != nil {
			request = &messages.Request{Caller: request.Caller, Request: *result.Forwarded}
		}
		r.outbox.sendMessage(r.matchPID, request)
	}
}

func (r *Actor) sendDecision(result *roomstate.Result) {
	if result.Decision != nil {
		r.outbox.sendMessage(r.getPID(result.DecisionRecipient), &messages.Delivery{Private: wire.EncodeFrame(result.Decision)})
	}
}

// startChildren spawns the children of a recovered or restarted room. A new room has none yet.
func (r *Actor) startChildren(ctx actor.Context, now int64) {
	r.isStarted = true
	r.updateGauges(1)
	if r.state.Phase == rooms.RoomCreated {
		return
	}
	next := r.state
	next.Unloaded = false
	next.UpdateDerivedState(&r.state, now)
	r.publishState(ctx, &roomstate.State{Phase: next.Phase}, &next, nil, now)
}

func (r *Actor) resetRuntimeState() {
	r.timer.Stop()
	if r.isStarted {
		r.updateGauges(-1)
	}
	r.isStarted, r.seatPIDs, r.matchPID, r.feedPID = false, [rooms.MaxSeats]*actor.PID{}, nil, nil
}

func (r *Actor) handleDetached(next *roomstate.State, msg *messages.ConnectionDetached, now int64) {
	r.outbox.sendMessage(r.feedPID, removeSpectator{msg.Conn})
	// The seat actor may already have reported the closed socket.
	wasAttached := next.DetachConnection(getConnectionID(msg.Conn), now)
	if msg.KickReason != "" && (wasAttached || next.FindSeat(msg.UserID) != holdem.NoSeat) {
		kicked := &rooms.SessionKicked{Envelope: rooms.NewEnvelope(rooms.TypeSessionKicked, now), UserID: msg.UserID, Reason: msg.KickReason}
		delivery, b := &messages.Delivery{Shared: wire.EncodeFrame(kicked)}, r.outbox.newBatch()
		for _, recipient := range r.listRecipients(next) {
			b.addMessage(recipient, delivery)
		}
		b.submitToOutbox()
	}
}

// handleSuspensionChanged sends its notice directly, because the outbox is blocked and the notice contains no room state.
func (r *Actor) handleSuspensionChanged(ctx actor.Context, next *roomstate.State, now int64) {
	isSuspended := r.service.IsSuspended()
	if r.matchPID != nil {
		ctx.Send(r.matchPID, SuspensionChanged{})
	}
	if isSuspended != r.isSuspensionAnnounced && !r.service.isReleasingRooms() {
		r.isSuspensionAnnounced = isSuspended
		notice := &rooms.RoomNotice{Envelope: rooms.NewEnvelope(rooms.TypeRoomNotice, now), RoomID: next.ID, Paused: isSuspended, Message: "The game goes on."}
		if isSuspended {
			notice.Message = ErrSuspended.Message
		}
		delivery := &messages.Delivery{Shared: wire.EncodeFrame(notice)}
		for _, recipient := range r.listRecipients(next) {
			ctx.Send(recipient, delivery)
		}
	}
	if !isSuspended {
		next.RestartExpiryTimers(now) // nobody could reconnect during the suspension
	}
}

func getConnectionID(pid *actor.PID) roomstate.ConnectionID {
	return roomstate.ConnectionID{Address: pid.GetAddress(), ID: pid.GetId()}
}

// getPID returns nil for the zero connection.
func (r *Actor) getPID(connection roomstate.ConnectionID) *actor.PID {
	if connection == (roomstate.ConnectionID{}) {
		return nil
	}
	return r.service.System.InternPID(connection.Address, connection.ID)
}
