package lab

import (
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/jonboulle/clockwork"

	"felt/actors/audience"
	"felt/actors/match"
	"felt/protocol/holdem"
	"felt/protocol/lab"
	"felt/protocol/table"
	"felt/storage/labdb"
)

// connectionUpdate notifies a match of its bots' connections, by seat.
type connectionUpdate struct{ connections [2]*actor.PID }

// Messages that a matchAdapter sends to its own actor.
type (
	paceDelayElapsed struct{}
	handWritten      struct{}
)

// matchAdapter implements match.Adapter for lab-v1. It pauses the match's clock while
// the bot on turn is disconnected, and during the pace delay before each turn and deal.
type matchAdapter struct {
	service   *Service
	match     labdb.Match
	houseSeat *actor.PID // the actor of seat 0 if it has a house bot
	// audience holds the bots' connections. The spectators belong to the table's actor.
	audience audience.Set

	isSeated            bool       // the Seating input has been applied
	ending              lab.Ending // empty while the match is in play
	isWritingHand       bool       // hand has finished, and its handWritten has not arrived
	isSnapshotRequested bool       // a snapshotRequest arrived while isWritingHand
	isPacing            bool
	paceTimer           clockwork.Timer

	hand, lastHand lab.Record
	// version increases whenever the matchSnapshot may have changed.
	version     int
	request     actionRequest
	submitter   *actor.PID // the connection whose action is being applied
	viewer      lab.Viewer
	deliveries  [2]pendingDelivery
	resultFrame []byte // a reusable buffer
}

// newMatchActor returns the actor that plays stored. It deals after the first connectionUpdate.
func newMatchActor(service *Service, stored *labdb.Match, houseSeat *actor.PID) *match.Actor {
	checkpoint := table.NewCheckpoint(stored.ID, table.Rules{
		StartStack: lab.StartStack, SmallBlind: lab.SmallBlind, BigBlind: lab.BigBlind, FreshStacks: true,
		ActionTimeoutMs: max(1, service.DecisionTimeout.Milliseconds()),
	})
	return match.New(service.System, &matchAdapter{service: service, match: *stored, houseSeat: houseSeat}, checkpoint, nil)
}

func (m *matchAdapter) getConnection(seat int) *actor.PID { return m.audience.Players[seat].Connection }
func (m *matchAdapter) isHouseBot(seat int) bool          { return m.match.Bots[seat].House }
func (m *matchAdapter) isConnected(seat int) bool {
	return m.isHouseBot(seat) || m.getConnection(seat) != nil
}

// IsSuspended implements match.Adapter.
func (m *matchAdapter) IsSuspended() bool { return m.ending != "" || m.isWritingHand || !m.isSeated }

// Open implements match.Adapter. After a panic it discards the effects of the unpublished
// input. The ResetClocks input that follows sends the turn's request again.
func (m *matchAdapter) Open(ctx actor.Context, a *match.Actor) {
	if submitter := m.submitter; submitter != nil {
		m.submitter = nil
		ctx.Send(submitter, &delivery{HasResponse: true})
	}
	m.request.recipient, m.request.houseTurnID = nil, 0
	if len(a.Log) == 0 || m.match.Totals.Rate.Hands != countFinishedHands(a.Table) {
		if m.isSeated {
			m.endMatch(ctx, a, lab.EndedError) // the panic occurred between Totals.Add and MarkPublished
		}
		return
	}
	moveCount := 0
	for i := range a.Log {
		if isMove(a.Log[i].Kind) {
			moveCount++
		}
	}
	m.hand.Moves = m.hand.Moves[:min(moveCount, len(m.hand.Moves))]
}

func isMove(kind table.InputKind) bool { return kind == table.Act || kind == table.Timeout }

func countFinishedHands(state *table.Match) int {
	if state.Hand.Open {
		return state.HandNumber - 1
	}
	return state.HandNumber
}

// PublishVoid implements match.Adapter.
func (m *matchAdapter) PublishVoid(ctx actor.Context, a *match.Actor, _ table.Log) {
	m.endMatch(ctx, a, lab.EndedError)
}

// Receive implements match.Adapter.
func (m *matchAdapter) Receive(ctx actor.Context, a *match.Actor) {
	switch msg := ctx.Message().(type) {
	case handWritten:
		m.publishHand(ctx, a)
	case *snapshotRequest:
		if m.isWritingHand {
			m.isSnapshotRequested = true
		} else if msg.knownVersion != m.version {
			m.sendSnapshot(ctx, a.Table)
		}
	}
	if m.ending != "" {
		return
	}
	switch msg := ctx.Message().(type) {
	case *submitAction:
		m.handleAction(ctx, a, msg)
	case *connectionUpdate:
		m.updateConnections(ctx, a, msg.connections)
	case *stopMatch:
		m.endMatch(ctx, a, msg.Ending)
	case paceDelayElapsed:
		m.isPacing = false
		m.advanceMatch(ctx, a)
	}
}

func (m *matchAdapter) updateConnections(ctx actor.Context, a *match.Actor, connections [2]*actor.PID) {
	for seat, connection := range connections {
		player := &m.audience.Players[seat]
		if isSamePID(connection, player.Connection) {
			continue
		}
		// A session that directly replaces another is handled as a disconnection and a reconnection.
		if player.Connection = nil; m.isSeated {
			m.advanceMatch(ctx, a)
		}
		*player, m.deliveries[seat] = audience.Member{UserID: m.match.Bots[seat].BotID, Connection: connection}, pendingDelivery{}
	}
	if m.isSeated {
		m.advanceMatch(ctx, a)
		return
	}
	m.isSeated = true
	seating := &table.Input{Kind: table.Seating}
	for seat, bot := range m.match.Bots {
		seating.Occupants = append(seating.Occupants, table.Occupant{Seat: seat, UserID: bot.BotID, Name: bot.Name, Bot: bot.House})
	}
	a.ApplyInput(ctx, seating)
}

// Observe implements table.Observer.
func (m *matchAdapter) Observe(state *table.Match, event table.Event) {
	game := &state.Hand.Game
	switch event.Type {
	case table.EventHandStarted:
		m.hand = lab.Record{
			Number: state.HandNumber, Button: state.Button, Holes: [2][2]holdem.Card{game.GetHoleCards(0), game.GetHoleCards(1)},
			Board: m.hand.Board[:0], Moves: m.hand.Moves[:0],
		}
	case table.EventActionApplied, table.EventAutoAction:
		m.hand.Moves = append(m.hand.Moves, lab.Move{Move: event.Move, Timeout: event.Auto != ""})
	case table.EventSettlement:
		m.hand.Board, m.hand.Net = append(m.hand.Board[:0], game.GetBoard()...), game.GetPlayer(0).Stack-lab.StartStack
		_, m.hand.Showdown = game.GetShownCards(0)
	default:
	}
}

// Publish implements match.Adapter.
func (m *matchAdapter) Publish(ctx actor.Context, a *match.Actor, in *table.Input, outcome table.Outcome) {
	if m.ending != "" || outcome.Err != nil {
		return
	}
	m.version++
	if isMove(in.Kind) {
		m.closeRequest(in.Kind == table.Timeout)
		if !a.Table.Hand.Open {
			m.recordHand(ctx)
		}
	}
	a.MarkPublished()
	switch {
	case m.match.Totals.Rate.Hands >= m.match.Hands:
		m.endMatch(ctx, a, lab.EndedComplete)
		return
	case a.Table.Ended:
		m.endMatch(ctx, a, lab.EndedAway) // table.Match has reached its own limit on a pause
		return
	case m.match.PaceMs > 0 && (isMove(in.Kind) || in.Kind == table.Deal):
		m.isPacing = true
		s, self := m.service.System, ctx.Self()
		m.paceTimer = s.Clock.AfterFunc(time.Duration(m.match.PaceMs)*time.Millisecond, func() { s.Root.Send(self, paceDelayElapsed{}) })
	}
	m.advanceMatch(ctx, a)
}

// recordHand suspends the match until handWritten, so that no bot receives a result that a process kill could lose.
func (m *matchAdapter) recordHand(ctx actor.Context) {
	m.match.Totals.Add(&m.hand)
	m.service.handCount.Inc()
	root, self := m.service.System.Root, ctx.Self()
	m.service.recorder.Add(&m.match, &m.hand, func() { root.Send(self, handWritten{}) })
	m.isWritingHand = true
}

// publishHand sends the result of the written hand, and resumes the work that waited for the write.
func (m *matchAdapter) publishHand(ctx actor.Context, a *match.Actor) {
	m.isWritingHand = false
	m.addHandResult()
	m.hand, m.lastHand = m.lastHand, m.hand
	if m.ending != "" {
		m.publishEnding(ctx, a)
		return
	}
	if m.isSnapshotRequested {
		m.isSnapshotRequested = false
		ctx.Send(ctx.Self(), &snapshotRequest{knownVersion: noVersion}) // handled after the next deal
	}
	m.advanceMatch(ctx, a)
}

// advanceMatch pauses or resumes the match's clock, requests the next action, and sends the pending deliveries.
func (m *matchAdapter) advanceMatch(ctx actor.Context, a *match.Actor) {
	state := a.Table
	mustPause := m.isPacing || !m.isConnected(0) || !m.isConnected(1)
	if state.Hand.Open {
		// A connected bot plays its turn even if its opponent is disconnected.
		mustPause = m.isPacing || !m.isConnected(state.GetActor())
	}
	switch {
	case mustPause && !state.Paused:
		a.ApplyInput(ctx, &table.Input{Kind: table.Pause})
	case !mustPause && state.Paused && m.request.id != "":
		a.ApplyInput(ctx, &table.Input{Kind: table.Resume, AtLeastMs: MinReconnectTime.Milliseconds()})
	case !mustPause && state.Paused:
		a.ApplyInput(ctx, &table.Input{Kind: table.Resume})
	case m.isWritingHand:
		// The pending messages are sent with the hand's result.
	case mustPause:
		m.sendDeliveries(ctx)
	case !state.Hand.Open:
		// The deal follows, and the pending messages are sent with its first request.
	case m.isHouseBot(state.GetActor()):
		m.requestHouseAction(ctx, state) // the pending messages are sent after the house bot's action
	default:
		m.requestExternalAction(state)
		m.deliveries[1-m.request.seat].IsDeferrable = true
		m.sendDeliveries(ctx)
	}
}

// endMatch voids the open hand. The table's actor notifies the bots once the ending is stored.
func (m *matchAdapter) endMatch(ctx actor.Context, a *match.Actor, ending lab.Ending) {
	if m.ending != "" {
		return
	}
	m.ending, m.request = ending, actionRequest{}
	if m.paceTimer != nil {
		m.paceTimer.Stop()
	}
	if !m.isWritingHand {
		m.publishEnding(ctx, a)
	}
}

func (m *matchAdapter) publishEnding(ctx actor.Context, a *match.Actor) {
	// Deferred, so that match.finished follows the last hand.result, and so that a panic cannot skip it.
	defer m.service.recorder.End(&m.match, m.ending)
	m.sendDeliveries(ctx)
	m.sendSnapshot(ctx, a.Table)
}

func (m *matchAdapter) sendSnapshot(ctx actor.Context, state *table.Match) {
	snapshot := &matchSnapshot{matchID: m.match.ID, version: m.version, totals: m.match.Totals}
	if state.Hand.Open && m.ending == "" {
		snapshot.hand = new(lab.Viewer).BuildLiveHand(&state.Hand.Game, &m.hand)
		if deadline, isRunning := state.GetDeadline(); isRunning {
			snapshot.hand.ExpiresAt = &deadline
		}
	}
	if m.lastHand.Number > 0 {
		snapshot.lastHand = new(new(lab.Viewer).BuildPlayedHand(&m.lastHand, holdem.NoSeat))
	}
	ctx.Send(ctx.Parent(), snapshot)
}
