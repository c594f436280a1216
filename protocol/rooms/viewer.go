package rooms

import (
	"felt/protocol/holdem"
	"felt/protocol/table"
)

// Viewer converts a match to messages of the rooms protocol. It reuses its buffers, so a result is valid only
// until the next call of the same method.
type Viewer struct {
	public   PublicSnapshot
	own      OwnView
	event    Event
	action   ActionApplied
	bounds   RaiseBounds
	actor    int
	deadline int64

	board    [5]string
	hole     [2]string
	legal    [5]ActionName
	seats    [holdem.MaxSeats]PublicSeat
	pots     [holdem.MaxSeats]SidePot
	eligible [holdem.MaxSeats][holdem.MaxSeats]int
}

func buildGameIDs(m *table.Match) GameIDs {
	return GameIDs{RoomID: m.RoomID, MatchID: m.MatchID, HandID: m.Hand.ID, StateVersion: m.Version, MatchVersion: m.Version}
}

// BuildPublicSnapshot returns the table as everyone sees it.
func (v *Viewer) BuildPublicSnapshot(m *table.Match, now int64) *PublicSnapshot {
	game := &m.Hand.Game
	v.public = PublicSnapshot{
		Envelope: NewEnvelope(TypePublicSnapshot, now), GameIDs: buildGameIDs(m),
		Street: game.GetStreet().String(), Pot: game.GetPot(), CurrentBet: game.GetCurrentBet(),
		Community: holdem.AppendNames(v.board[:0], game.GetBoard()), ButtonSeatID: m.Button, TurnID: m.TurnID,
		SidePots: v.pots[:0], SeatsPublic: v.seats[:0], UsingTimeBank: m.IsUsingTimeBank(),
	}
	if v.actor = m.GetActor(); v.actor != holdem.NoSeat {
		v.public.ActorSeatID = &v.actor
	}
	if deadline, isRunning := m.GetDeadline(); isRunning {
		v.deadline, v.public.Deadline = deadline, &v.deadline
	}
	var pots [holdem.MaxSeats]holdem.Pot
	for i, pot := range game.AppendPots(pots[:0]) {
		eligible := v.eligible[i][:0]
		for seat := range pot.Eligible.All() {
			eligible = append(eligible, seat)
		}
		v.public.SidePots = append(v.public.SidePots, SidePot{Amount: pot.Amount, EligibleSeatIDs: eligible})
	}
	for seat := range holdem.MaxSeats {
		if m.GetPlayerAt(seat) == nil {
			continue
		}
		p := game.GetPlayer(seat)
		if p.Status == holdem.Out {
			p.Stack = m.GetStackAtDeal(seat)
		}
		v.public.SeatsPublic = append(v.public.SeatsPublic,
			PublicSeat{SeatID: seat, Stack: p.Stack, Committed: p.Bet, Status: p.Status.String()})
	}
	return &v.public
}

// BuildOwnView returns the private part of seat's snapshot. For holdem.NoSeat it has no cards.
func (v *Viewer) BuildOwnView(m *table.Match, seat int) *OwnView {
	v.own = OwnView{HoleCards: v.hole[:0], LegalActions: v.legal[:0]}
	private := &v.own
	if seat == holdem.NoSeat {
		return private
	}
	view := m.BuildView(seat)
	private.HoleCards = holdem.AppendNames(private.HoleCards, view.Hole[:])
	private.HandName = holdem.DescribeHolding(view.Hole, view.GetBoard())
	if !view.OnTurn {
		return private
	}
	private.CallAmount = view.Legal.Call
	if view.Legal.Call == 0 {
		private.LegalActions = append(private.LegalActions, ActionFold, ActionCheck)
	} else {
		private.LegalActions = append(private.LegalActions, ActionFold, ActionCall)
	}
	if view.Legal.CanRaise {
		v.bounds = RaiseBounds{Min: view.Legal.MinTo, Max: view.Legal.MaxTo}
		private.LegalActions, private.RaiseBounds = append(private.LegalActions, ActionRaise), &v.bounds
	}
	if view.Legal.CanAllIn {
		private.LegalActions = append(private.LegalActions, ActionAllIn)
	}
	return private
}

// BuildEvent returns the broadcast for the event that has just happened. table.EventActionRejected has none.
func (v *Viewer) BuildEvent(m *table.Match, event table.Event, now int64) *Event {
	v.event = Event{
		Envelope: NewEnvelope(TypeEvent, now), GameIDs: buildGameIDs(m),
		EventType: event.Type, Payload: v.buildPayload(m, event),
	}
	return &v.event
}

func (v *Viewer) buildPayload(m *table.Match, event table.Event) any {
	game := &m.Hand.Game
	switch event.Type {
	case table.EventActionApplied, table.EventAutoAction:
		move := event.Move
		v.action = ActionApplied{
			SeatID: move.Seat, Action: ActionName(move.Kind.String()), Amount: move.To, AllIn: move.AllIn, Reason: event.Auto,
		}
		return &v.action
	case table.EventHandStarted:
		return buildHandStarted(m)
	case table.EventStreetAdvanced:
		return &StreetAdvanced{Street: game.GetStreet().String(), Community: holdem.AppendNames(v.board[:0], game.GetBoard())}
	case table.EventShowdown:
		return buildShowdown(m)
	case table.EventSettlement:
		return BuildSettlement(m)
	case table.EventHandEnded:
		return &HandEnded{Void: event.Void}
	case table.EventCardsShown:
		return &CardsShown{SeatID: event.Seat, UserID: m.GetPlayerAt(event.Seat).UserID, Cards: holdem.AppendNames(nil, event.Cards)}
	case table.EventMatchEnded:
		return &MatchEnding{Reason: m.Ending}
	default:
		return nil
	}
}
