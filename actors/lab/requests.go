package lab

import (
	"math/rand/v2"
	"strconv"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/match"
	"felt/actors/seat"
	"felt/protocol/lab"
	"felt/protocol/table"
)

// actionRequest is the request for the current turn's action.
type actionRequest struct {
	// id is empty unless the request is for an external bot. It is random, so that a bot cannot submit actions in advance.
	id   string
	seat int
	// recipient is the connection to which the request was sent.
	recipient *actor.PID
	// houseTurnID is the latest turn that was sent to the house bot.
	houseTurnID int64
}

func (m *matchAdapter) requestHouseAction(ctx actor.Context, state *table.Match) {
	if m.request.houseTurnID != state.TurnID {
		m.request.houseTurnID = state.TurnID
		ctx.Send(m.houseSeat, seat.NewTurn(ctx.Self(), state, 0))
	}
}

// requestExternalAction adds an action.request for the bot on turn, unless its current connection already has it.
func (m *matchAdapter) requestExternalAction(state *table.Match) {
	seatID := state.GetActor()
	if m.request.recipient == m.getConnection(seatID) {
		return
	}
	if m.request.id == "" {
		m.request.id = strconv.FormatUint(rand.Uint64()|1<<63, 36)
	}
	m.request.seat, m.request.recipient = seatID, m.getConnection(seatID)
	deadline, _ := state.GetDeadline()
	m.deliveries[seatID].addMessage(&lab.Request{
		Type: lab.TypeRequest, Protocol: lab.Protocol, TableID: m.match.TableID, MatchID: m.match.ID,
		RequestID: m.request.id, ExpiresAt: deadline, State: m.viewer.BuildState(&state.Hand.Game, &m.hand),
	})
}

// handleAction applies or rejects a bot's action. A rejection does not change the deadline.
func (m *matchAdapter) handleAction(ctx actor.Context, a *match.Actor, action *submitAction) {
	state := a.Table
	if deadline, isRunning := state.GetDeadline(); isRunning && m.request.id != "" && m.service.System.GetUnixMilli() >= deadline {
		a.ApplyInput(ctx, &table.Input{Kind: table.Timeout}) // the deadline has passed, but its TimerFired has not arrived
	}
	if m.ending != "" {
		return // the connection rejects the action when it receives IsMatchOver
	}
	seatID := m.request.seat
	if action.RequestID != m.request.id || !isSamePID(action.Connection, m.getConnection(seatID)) {
		m.sendDeliveries(ctx)
		ctx.Send(action.Connection, &delivery{IsRequestClosed: true})
		return
	}
	if reason := action.ValidateAction(state.Hand.Game.GetLegal()); reason != "" {
		m.addResponse(&lab.ActionResponse{Type: lab.TypeRejected, RequestID: action.RequestID, Reason: lab.IllegalAction, Message: reason})
		m.sendDeliveries(ctx)
		return
	}
	m.submitter = action.Connection
	a.ApplyInput(ctx, &table.Input{
		Kind: table.Act, UserID: m.match.Bots[seatID].BotID, HandID: state.Hand.ID, TurnID: state.TurnID,
		Action: action.GetAction().Kind, Amount: action.Amount, Throttled: true,
	})
	if m.submitter != nil {
		panic("table.Match rejected an action that ValidateAction accepted")
	}
}

// closeRequest must be called after each action or timeout, including a house bot's.
func (m *matchAdapter) closeRequest(isTimeout bool) {
	if isTimeout {
		m.service.timeoutCount.Inc()
		pending := &m.deliveries[m.request.seat]
		pending.ExpiredRequestID, pending.isDirty = m.request.id, true
	} else if m.submitter != nil {
		m.addResponse(&lab.ActionResponse{Type: lab.TypeReceived, RequestID: m.request.id})
		m.submitter = nil
	}
	m.request.id, m.request.recipient = "", nil
}
