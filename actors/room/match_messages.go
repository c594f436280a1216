package room

import (
	"slices"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/actors/seat"
	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// This file decides which member of the audience receives which message.

// unversionedState is the part of a match that can change without an event.
type unversionedState struct {
	deadline       int64
	isClockRunning bool
	state          table.MatchState
}

// addSeatMessages adds one delivery for each connection: the response if it sent the request,
// the shared events and public snapshot, its private snapshot, and the status.
func (a *matchAdapter) addSeatMessages(ctx actor.Context, m *table.Match, input *table.Input, outcome table.Outcome) {
	b, pendingRequest := a.builder, a.currentRequest
	if wasPaused := a.lastBroadcast.state == table.MatchPaused; m.Paused != wasPaused {
		b.addMessage(ctx.Parent(), pauseChanged{m.Paused})
	}
	broadcast, publicJSON := a.encodeBroadcast(m, input, outcome)
	if turnSeat := m.GetActor(); publicJSON != nil && a.lastBroadcast.isClockRunning && a.botPIDs[turnSeat] != nil && a.needsPrivateSnapshot(m, turnSeat) {
		b.addMessage(a.botPIDs[turnSeat], seat.NewTurn(ctx.Self(), m, b.now))
	}
	var preparedDeal []byte
	if m.Prepared != nil && outcome.Changed && (input.Kind == table.Prepare || input.Kind == table.Resume || input.Kind == table.ResetClocks) {
		preparedDeal = b.encodeMessage(rooms.BuildDealPrepared(m, b.now))
	}
	if a.feedPID != nil && (broadcast.Shared != nil || broadcast.Closing != nil) {
		b.addDelivery(a.feedPID, broadcast)
	}
	for seatID, member := range a.audience.All() {
		if a.pendingJoin != nil && a.pendingJoin.request.UserID == member.UserID {
			continue
		}
		delivery := broadcast
		if publicJSON != nil && a.needsPrivateSnapshot(m, seatID) {
			delivery = b.allocateDelivery(*broadcast)
			b.encodePrivateSnapshot(m, publicJSON, seatID)
			delivery.Private = b.takeEncodedBytes()
		} else if preparedDeal != nil && m.HasCommittedToPreparedDeal(member.UserID) {
			delivery = b.allocateDelivery(*broadcast)
			delivery.Private = preparedDeal
		}
		if pendingRequest != nil && member.UserID == pendingRequest.UserID && member.Connection.Equal(pendingRequest.Conn) {
			delivery, pendingRequest = b.encodeResponse(m, *delivery, pendingRequest, outcome), nil
		}
		if delivery.Serial != 0 || delivery.Shared != nil || delivery.Private != nil || delivery.Closing != nil {
			b.addDelivery(member.Connection, delivery)
		}
	}
	if pendingRequest != nil {
		b.addDelivery(pendingRequest.Conn, b.encodeResponse(m, messages.Delivery{}, pendingRequest, outcome))
	}
	if a.pendingJoin != nil {
		a.addJoinResponse(ctx, m, outcome.Absence)
	}
}

// encodeBroadcast returns what every member receives, and the JSON of the public snapshot in it, or nil if it has none.
func (a *matchAdapter) encodeBroadcast(m *table.Match, input *table.Input, outcome table.Outcome) (broadcast *messages.Delivery, publicJSON []byte) {
	b, previous, current := a.builder, a.lastBroadcast, &a.lastBroadcast
	current.state = m.GetState()
	current.deadline, current.isClockRunning = m.GetDeadline()
	hasClockChanged := current.isClockRunning != previous.isClockRunning || current.isClockRunning && current.deadline != previous.deadline
	if m.Hand.ID != "" && (b.seen.any || hasClockChanged || input.Kind == table.ResetClocks) {
		publicJSON = b.encodePublicSnapshot(m)
	}
	broadcast = b.allocateDelivery(messages.Delivery{Shared: b.takeEncodedBytes(), HandStarted: b.seen.handStarted})
	isFirstDealNext := m.HandNumber == 0 && current.state == table.MatchPlaying
	if !isFirstDealNext && (b.seen.handEnded || current.state != previous.state || outcome.Changed && changesStatus(input.Kind, m)) {
		broadcast.Closing = b.encodeMessage(rooms.BuildStatus(m, b.now))
	}
	return broadcast, publicJSON
}

func changesStatus(kind table.InputKind, m *table.Match) bool {
	switch kind {
	case table.Act, table.Timeout, table.UseTimeBank, table.ShowCards, table.RabbitHunt, table.Commit, table.Prepare, table.Reveal:
		return false
	case table.Deal:
		return m.HandNumber == 1 || m.Rules.BlindLevelMs > 0 || m.Hand.ChangedOwedBlinds || m.Rules.TimeBankMs > 0
	default:
		return true
	}
}

// needsPrivateSnapshot reports whether the player now in seatID was dealt in there, and has just got cards or is on turn.
func (a *matchAdapter) needsPrivateSnapshot(m *table.Match, seatID int) bool {
	return seatID != holdem.NoSeat && (a.builder.seen.handStarted || seatID == m.GetActor()) && m.FindSeatInHand(a.audience.Players[seatID].UserID) == seatID
}

// addJoinResponse adds the ack and the full state for pendingJoin. The room follows them with a room.snapshot.
func (a *matchAdapter) addJoinResponse(ctx actor.Context, m *table.Match, absence *table.Absence) {
	b, request := a.builder, a.pendingJoin.request
	b.ack = a.pendingJoin.ack
	b.ack.MatchVersion, b.ack.TurnID = new(m.Version), new(m.TurnID)
	delivery := b.allocateDelivery(messages.Delivery{Serial: request.Serial, Response: b.encodeMessage(&b.ack), Route: a.route})
	if delivery.Shared = b.encodeFullState(m, request.UserID); absence != nil {
		delivery.Closing = b.encodeMessage(rooms.BuildMissed(m.RoomID, absence, b.now))
	}
	b.addDelivery(request.Conn, delivery)
	b.addMessage(ctx.Parent(), joinCompleted{request.Conn})
}

func (a *matchAdapter) addSyncResponse(m *table.Match, log table.Log) {
	b, request := a.getBuilder(), a.currentRequest
	delivery := b.encodeResponse(m, messages.Delivery{}, request, table.Outcome{})
	if delivery.Shared = b.encodeFullState(m, request.UserID); request.History {
		delivery.Closing = b.encodeMessage(rooms.BuildHistory(m, log, b.now))
	}
	b.addDelivery(request.Conn, delivery)
}

// addSpectatorState forwards watch to the feed, with the public part of the full state.
func (a *matchAdapter) addSpectatorState(m *table.Match, log table.Log, watch *watchRequest) {
	b := a.getBuilder()
	if m.Hand.ID != "" {
		b.encodePublicSnapshot(m)
	}
	if b.encodeFrame(rooms.BuildStatus(m, b.now)); watch.request.History {
		b.encodeFrame(rooms.BuildHistory(m, log, b.now))
	}
	watch.state = slices.Clone(b.takeEncodedBytes())
	b.addMessage(watch.feedPID, watch)
}
