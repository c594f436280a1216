package lab

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/audience"
	"felt/actors/seat"
	"felt/actors/system"
	"felt/protocol/lab"
	"felt/protocol/rooms"
	"felt/protocol/wire"
)

var seatTimeouts = seat.Timeouts{Grace: DisconnectTimeout}

// tableActor supervises a table's seats and match, and sends snapshots to its spectators.
type tableActor struct {
	service *Service
	id      string
	status  Status

	spectators    audience.Set
	snapshot      matchSnapshot
	snapshotTimer system.Timer

	// startedMatchID is the latest match that this actor started, and finishedMatchID the latest for which it sent match.finished.
	startedMatchID, finishedMatchID string

	// These fields are valid while a match is in play.
	match            *actor.PID
	seats            [2]*actor.PID
	disconnectTimers [2]disconnectTimer
	stopRequesters   []*actor.PID // these actors get matchStopped once the ending is stored
}

// disconnectTimer accumulates a bot's disconnected time during one match.
type disconnectTimer struct {
	isDisconnected bool
	// startMs is the time of the current disconnection minus elapsedMs, so that DisconnectTimeout applies to the sum.
	startMs int64
	// elapsedMs is the sum of the earlier disconnections.
	elapsedMs int64
}

// newTableActor returns the actor of table id. If startedMatchID is in play, the actor ends it instead of starting it.
func newTableActor(service *Service, id, startedMatchID string) *tableActor {
	return &tableActor{service: service, id: id, startedMatchID: startedMatchID}
}

// GetLabel implements system.Labelled.
func (t *tableActor) GetLabel() string { return t.id }

// Receive implements actor.Actor.
func (t *tableActor) Receive(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case *Status:
		t.applyStatus(ctx, msg)
	case *stopMatch:
		t.handleStopRequest(ctx, msg)
	case *seat.Expired:
		if timer := t.disconnectTimers[msg.SeatID]; t.match != nil && timer.isDisconnected && msg.Since == timer.startMs {
			ctx.Send(t.match, &stopMatch{Ending: lab.EndedAway})
		}
	case *watchTable:
		t.addSpectator(ctx, msg.Connection)
	case system.TimerFired:
		t.snapshotTimer.Stop()
		t.requestSnapshot(ctx, t.snapshot.version)
	case *matchSnapshot:
		if msg.matchID == t.status.Match.ID {
			t.snapshot = *msg
			t.spectators.Broadcast(ctx, t.encodeSnapshot())
		}
	case *actor.Terminated:
		t.spectators.RemoveSpectator(msg.GetWho())
		closeIfUnreachable(ctx, msg)
		if isSamePID(t.match, msg.GetWho()) {
			t.abortMatch()
		}
	case *actor.Started:
		t.abortMatch() // a restart has stopped the children
	case *actor.Restarting, *actor.Stopping:
		t.snapshotTimer.Stop()
		t.setMatch(nil)
	}
}

func (t *tableActor) setMatch(pid *actor.PID) {
	if t.match != nil {
		t.service.matchCount.Dec()
	}
	if t.match = pid; pid != nil {
		t.service.matchCount.Inc()
	}
}

// abortMatch stores EndedError for a match in play whose actor has terminated.
func (t *tableActor) abortMatch() {
	if t.setMatch(nil); t.status.IsPlaying() {
		t.service.recorder.End(&t.status.Match, lab.EndedError)
	}
}

// applyStatus starts or stops the match's actor to agree with status.
func (t *tableActor) applyStatus(ctx actor.Context, status *Status) {
	previousConnections := t.status.Connections
	t.status = *status
	switch {
	case status.Closed:
		t.spectators.Broadcast(ctx, &closeTableClosed)
		return
	case !status.IsPlaying():
		t.finishMatch(ctx, previousConnections)
	case status.Match.ID != t.startedMatchID:
		t.startMatch(ctx)
	case t.match == nil:
		t.abortMatch()
	}
	if t.match != nil {
		t.updateDisconnectTimers(ctx)
		ctx.Send(t.match, &connectionUpdate{connections: t.status.Connections})
	}
	t.refreshSpectators(ctx)
}

func (t *tableActor) startMatch(ctx actor.Context) {
	stored := &t.status.Match
	t.startedMatchID, t.disconnectTimers, t.snapshot = stored.ID, [2]disconnectTimer{}, matchSnapshot{}
	var houseSeat *actor.PID
	for seatID, occupant := range t.status.Seats {
		t.seats[seatID] = t.service.SeatKind.Spawn(ctx, seat.NewActor(t.service.System, &seatTimeouts, seatID))
		if occupant.House {
			houseSeat = t.seats[seatID]
			ctx.Send(houseSeat, &seat.Assignment{Status: rooms.SeatOccupied, UserID: occupant.BotID, Bot: rooms.BotKind(t.status.Opponent)})
		} else if connection := t.status.Connections[seatID]; connection != nil {
			ctx.Send(connection, &delivery{Frames: wire.EncodeFrame(&lab.MatchStarted{
				Type: lab.TypeMatchStarted, TableID: t.id, MatchID: stored.ID, Hands: stored.Hands, Seat: seatID,
			})})
		}
	}
	t.setMatch(t.service.MatchKind.Spawn(ctx, newMatchActor(t.service, stored, houseSeat)))
}

// updateDisconnectTimers starts or stops the timeout of each seat whose bot has disconnected or reconnected.
func (t *tableActor) updateDisconnectTimers(ctx actor.Context) {
	now := t.service.System.GetUnixMilli()
	for seatID := range t.disconnectTimers {
		timer, isDisconnected := &t.disconnectTimers[seatID], !t.status.IsConnected(seatID)
		if timer.isDisconnected == isDisconnected {
			continue
		}
		assignment := &seat.Assignment{Status: rooms.SeatOccupied, UserID: t.status.Seats[seatID].BotID}
		if timer.isDisconnected = isDisconnected; isDisconnected {
			timer.startMs = now - timer.elapsedMs
			assignment.Status, assignment.Since = rooms.SeatDisconnected, timer.startMs
		} else {
			timer.elapsedMs = now - timer.startMs
		}
		ctx.Send(t.seats[seatID], assignment)
	}
}

func (t *tableActor) handleStopRequest(ctx actor.Context, request *stopMatch) {
	if !t.status.IsPlaying() || request.MatchID != t.status.Match.ID {
		ctx.Respond(&matchStopped{})
		return
	}
	t.stopRequesters = append(t.stopRequesters, ctx.Sender())
	if t.match != nil {
		ctx.Send(t.match, request)
	}
}

// finishMatch stops the actors of a match whose ending has been stored, and sends match.finished to
// connections. A bot that receives it can therefore read the result and start the next match immediately.
func (t *tableActor) finishMatch(ctx actor.Context, connections [2]*actor.PID) {
	if t.startedMatchID == t.finishedMatchID {
		return
	}
	t.finishedMatchID = t.startedMatchID
	for _, child := range ctx.Children() {
		ctx.Stop(child)
	}
	t.setMatch(nil)
	stored := &t.status.Match
	var bots audience.Set
	for seatID, connection := range connections {
		bots.Players[seatID].Connection = connection
	}
	bots.Broadcast(ctx, &delivery{IsMatchOver: true, Frames: wire.EncodeFrame(&lab.MatchFinished{
		Type: lab.TypeMatchFinished, TableID: t.id, MatchID: stored.ID, Ending: stored.Ending, Score: stored.Totals.ComputeScore(),
	})})
	for _, requester := range t.stopRequesters {
		ctx.Send(requester, &matchStopped{})
	}
	t.stopRequesters = nil
}
