package room

import (
	"slices"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/audience"
	"felt/actors/match"
	"felt/actors/messages"
	"felt/actors/seat"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/protocol/table"
	"felt/protocol/wire"
)

// acceptedRequest is the request that caused a commit. Its methods accept nil, for a commit with another cause.
type acceptedRequest struct {
	*messages.Request
	result *roomstate.Result
}

func (a *acceptedRequest) isAttaching() bool { return a != nil && a.result.IsAttached }

func (a *acceptedRequest) isFrom(connection roomstate.ConnectionID) bool {
	return a != nil && getConnectionID(a.Conn) == connection
}

// commitState makes next the room's state.
func (r *Actor) commitState(ctx actor.Context, next *roomstate.State, cause *acceptedRequest, now int64) {
	if *next == r.state && cause == nil {
		return
	}
	previous := r.state
	next.UpdateDerivedState(&previous, now)
	r.publishState(ctx, &previous, next, cause, now)
}

// publishState submits one batch that stores next and then notifies the parent, the match and the connections.
func (r *Actor) publishState(ctx actor.Context, previous, next *roomstate.State, cause *acceptedRequest, now int64) {
	hasChanged := *next != *previous
	b := r.outbox.newBatch()
	if hasChanged {
		next.Version++
		if next.Phase != rooms.RoomArchived || next.Started {
			b.encodeRow(next)
			b.write.IsNew = previous.Phase == rooms.RoomCreated
		} else {
			b.write.ShouldDelete = previous.Phase != rooms.RoomArchived
		}
	}
	r.updateGauges(-1)
	r.state = *next
	r.updateGauges(1)
	r.logPhaseChange(previous.Phase)
	r.reconcileSeatActors(ctx, previous)
	r.ensureMatchActor(ctx)
	r.notifyParent(ctx, b, previous, cause)
	if cause.isAttaching() {
		b.addMessage(r.feedPID, removeSpectator{cause.Conn})
	}

	route := &messages.Route{RoomID: next.ID, Epoch: r.outbox.fencingToken.Epoch, Room: ctx.Self(), Match: r.matchPID}
	roomResponds := !r.sendRoster(b, previous, cause, route) && cause != nil
	var snapshot []byte
	if hasChanged || roomResponds && cause.isAttaching() {
		snapshot = wire.AppendFrame(make([]byte, 0, 1536), next.BuildSnapshot(now))
	}
	if roomResponds {
		response := cause.Accept(&cause.result.Ack)
		if cause.isAttaching() || next.HasConnection(getConnectionID(cause.Conn)) {
			response.Shared, response.Route = snapshot, route
		}
		if history := next.BuildChatHistory(now); history != nil && cause.isAttaching() {
			response.Closing = wire.EncodeFrame(history)
		}
		b.addMessage(cause.Conn, response)
	}
	if hasChanged {
		r.notifyMembers(b, previous, cause, &messages.Delivery{Shared: snapshot, Route: route}, now)
	}
	if !next.Settings.Spectators && previous.Settings.Spectators {
		b.addMessage(r.feedPID, removeAllSpectators{})
	}
	b.submitToOutbox()
}

// commitChat stores a chat message and broadcasts it. The room's version does not change.
func (r *Actor) commitChat(cause *acceptedRequest) {
	r.state = cause.result.State
	b, broadcast := r.outbox.newBatch(), &messages.Delivery{Shared: wire.EncodeFrame(cause.result.Chat)}
	b.encodeRow(&r.state)
	b.addMessage(cause.Conn, cause.Accept(&cause.result.Ack))
	for _, recipient := range r.listRecipients(&r.state) {
		b.addMessage(recipient, broadcast)
	}
	b.submitToOutbox()
}

// listRecipients returns the connections attached to state, and the spectator feed if there is one.
func (r *Actor) listRecipients(state *roomstate.State) []*actor.PID {
	recipients := make([]*actor.PID, 0, rooms.MaxSeats+1)
	for _, connection := range state.ListConnections() {
		recipients = append(recipients, r.getPID(connection))
	}
	if r.feedPID != nil {
		recipients = append(recipients, r.feedPID)
	}
	return recipients
}

// encodeRoomState returns the frames of the snapshot and the chat history.
func (r *Actor) encodeRoomState(now int64) []byte {
	frames := wire.EncodeFrame(r.state.BuildSnapshot(now))
	if history := r.state.BuildChatHistory(now); history != nil {
		frames = wire.AppendFrame(frames, history)
	}
	return frames
}

// notifyMembers sends snapshot to every connection but the sender's, including one that has just lost its seat or its lock.
func (r *Actor) notifyMembers(b *batch, previous *roomstate.State, cause *acceptedRequest, snapshot *messages.Delivery, now int64) {
	for _, recipient := range r.listRecipients(&r.state) {
		if !cause.isFrom(getConnectionID(recipient)) {
			b.addMessage(recipient, snapshot)
		}
	}
	for i := range previous.Seats {
		switch old := &previous.Seats[i]; {
		case !old.IsConnected() || cause.isFrom(old.Connection) || r.state.HasConnection(old.Connection):
		case cause != nil && cause.Type == rooms.RequestKick:
			removed := &rooms.RoomRemoved{Envelope: rooms.NewEnvelope(rooms.TypeRoomRemoved, now), RoomID: previous.ID}
			b.addMessage(r.getPID(old.Connection), &messages.Delivery{Shared: snapshot.Shared, Private: wire.EncodeFrame(removed)})
		case old.Status == rooms.SeatReserved && r.state.Seats[i].IsEmpty(), old.SeatingID != r.state.Seats[i].SeatingID:
			b.addMessage(r.getPID(old.Connection), snapshot)
		}
	}
}

func (r *Actor) notifyParent(ctx actor.Context, b *batch, previous *roomstate.State, cause *acceptedRequest) {
	memberIDs := r.state.ListMemberIDs()
	if cause.isAttaching() || previous.Phase != r.state.Phase || !slices.Equal(memberIDs, previous.ListMemberIDs()) {
		listing := &Listing{RoomID: r.state.ID, Phase: r.state.Phase, MemberIDs: memberIDs}
		if cause.isAttaching() {
			listing.AttachedUserID = cause.UserID
		}
		b.addMessage(ctx.Parent(), listing)
	}
	if r.previousRoomPID != nil {
		b.addMessage(r.previousRoomPID, nextRoomOpened{r.state.Code})
		r.previousRoomPID = nil
	}
}

// sendRoster adds the roster to b if the seats or the settings changed, and reports whether the match responds to cause.
// It does so for a player who takes a seat, so that no event falls between the ack and the snapshots.
func (r *Actor) sendRoster(b *batch, previous *roomstate.State, cause *acceptedRequest, route *messages.Route) (matchResponds bool) {
	matchResponds = cause != nil && cause.result.IsSeated
	if r.matchPID == nil || !matchResponds && previous.Started && previous.Seats == r.state.Seats && previous.Settings == r.state.Settings &&
		previous.Tournament == r.state.Tournament {
		return false
	}
	roster := &roster{occupants: r.state.ListOccupants(), rules: r.buildRules(), route: route, feedPID: r.feedPID, control: r.state.Tournament}
	for i := range r.state.Seats {
		if state := &r.state.Seats[i]; state.Status == rooms.SeatLeft {
			roster.awaitsHandEnd = true
		} else if state.IsOccupied() {
			if roster.players[i] = (audience.Member{UserID: state.UserID, Connection: r.getPID(state.Connection)}); state.Bot != "" {
				roster.botPIDs[i] = r.seatPIDs[i]
			}
		}
	}
	if matchResponds {
		roster.pendingJoin = &pendingJoin{request: cause.Request, ack: cause.result.Ack}
	}
	// The roster precedes the responses in b, so the match has it before any player's next request.
	b.addMessage(r.matchPID, roster)
	return matchResponds
}

// reconcileSeatActors keeps one actor for each seat that is not empty, and sends it the seat's changes.
func (r *Actor) reconcileSeatActors(ctx actor.Context, previous *roomstate.State) {
	for i, state := range r.state.Seats {
		switch {
		case state.IsEmpty():
			if r.seatPIDs[i] != nil {
				ctx.Stop(r.seatPIDs[i])
				r.seatPIDs[i] = nil
			}
		case r.seatPIDs[i] == nil:
			r.seatPIDs[i] = r.service.Seats.Spawn(ctx, seat.NewActor(r.service.System, &r.service.SeatTimeouts, i))
			fallthrough
		case state != previous.Seats[i]:
			ctx.Send(r.seatPIDs[i], &seat.Assignment{
				Status: state.Status, Since: state.Since, UserID: state.UserID, Bot: state.Bot, Conn: r.getPID(state.Connection),
			})
		}
	}
}

// ensureMatchActor keeps the match actor running from the start of the match until the room is destroyed.
func (r *Actor) ensureMatchActor(ctx actor.Context) {
	if !r.state.Started || r.matchPID != nil || r.teardown.hasMatchFailed {
		return
	}
	if r.match == nil {
		adapter := &matchAdapter{outbox: &r.outbox, roomCode: r.state.Code}
		r.match = match.New(r.service.System, adapter, table.NewCheckpoint(r.state.ID, r.buildRules()), r.recoveredLog)
		r.recoveredLog = nil
	}
	r.matchPID = r.service.Matches.Spawn(ctx, r.match)
}

func (r *Actor) buildRules() table.Rules {
	return r.state.BuildRules(r.service.ReconnectTimeout.Milliseconds(), r.service.NextHandDelay.Milliseconds())
}
