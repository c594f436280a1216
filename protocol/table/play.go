package table

import (
	"felt/protocol/holdem"
)

// These limits bound a hand's log and journal, for any number of invalid actions and any stack size.
const (
	maxLoggedRejections = 200
	// Minimum raises use up stacks of 400 big blinds before this limit is reached.
	maxActionsToRaise             = 500
	maxActionsToRaiseMovingButton = 5000
)

// isRaiseCapped reports whether the hand has had so many actions that the only raise is all-in.
func (h *Hand) isRaiseCapped() bool {
	if h.revision == RevisionMovingButton {
		return len(h.appliedActions) >= maxActionsToRaiseMovingButton
	}
	return len(h.appliedActions) >= maxActionsToRaise
}

// idempotencyRecord is an applied action and its outcome. Records are kept until the next deal, so a retry of a
// hand's last action is still recognized.
type idempotencyRecord struct {
	action       *Input
	seq, version int64
}

func (h *Hand) findIdempotencyRecord(in *Input) (idempotencyRecord, bool) {
	if in.HandID == h.ID {
		for i := len(h.appliedActions) - 1; i >= 0 && h.appliedActions[i].action.TurnID >= in.TurnID; i-- {
			if r := h.appliedActions[i]; r.action.TurnID == in.TurnID && r.action.UserID == in.UserID && r.action.ClientActionID == in.ClientActionID {
				return r, true
			}
		}
	}
	return idempotencyRecord{}, false
}

func (m *Match) applyAction(in *Input, observer Observer) Outcome {
	move, err := m.tryAction(in)
	if err != nil {
		if in.Throttled || m.Hand.rejectionCount >= maxLoggedRejections {
			return Outcome{Err: err}
		}
		m.Seq++
		m.Hand.rejectionCount++
		observer.Observe(m, Event{Type: EventActionRejected, Err: err})
		return Outcome{Changed: true, Err: err, Seq: m.Seq}
	}
	m.GetPlayerAt(move.Seat).Absence = Absence{}
	m.emitMove(move, "", observer)
	outcome := Outcome{Changed: true, Seq: m.Seq, Version: m.Version}
	m.Hand.appliedActions = append(m.Hand.appliedActions, idempotencyRecord{action: in, seq: outcome.Seq, version: outcome.Version})
	m.advanceHand(in.At, observer)
	return outcome
}

// tryAction validates in, in the order that the protocol specifies, and applies it.
func (m *Match) tryAction(in *Input) (holdem.Move, error) {
	switch {
	case !m.Hand.Open || in.HandID != m.Hand.ID || in.TurnID != m.TurnID:
		return holdem.Move{}, ErrStaleTurn
	case m.GetPlayerAt(m.GetActor()).UserID != in.UserID:
		return holdem.Move{}, ErrNotYourTurn
	case m.Paused:
		return holdem.Move{}, ErrMatchPaused
	case in.Action == holdem.Raise && m.Hand.isRaiseCapped():
		return holdem.Move{}, ErrRaiseCapped
	default:
		return m.Hand.Game.Act(m.GetActor(), holdem.Action{Kind: in.Action, To: in.Amount})
	}
}

func (m *Match) applyTimeout(now int64, observer Observer) Outcome {
	seat := m.GetActor()
	if seat == holdem.NoSeat {
		return Outcome{Err: ErrStaleTurn}
	}
	action, reason := holdem.Action{Kind: holdem.Check}, AutoTimeout
	if m.Hand.Game.GetLegal().Call > 0 {
		action.Kind = holdem.Fold
	}
	if m.GetPlayerAt(seat).Away || m.isBlindedOff(seat) {
		reason = AutoAway
	}
	move, err := m.Hand.Game.Act(seat, action)
	if err != nil {
		return Outcome{Err: err}
	}
	m.GetPlayerAt(seat).countAutoAction(move.Kind)
	m.emitMove(move, reason, observer)
	m.advanceHand(now, observer)
	return changedOutcome
}

// forfeitLeavers folds every player who has left the table and is neither folded nor all-in.
func (m *Match) forfeitLeavers(now int64, observer Observer) {
	for seat := range holdem.MaxSeats {
		if !m.Hand.Open || !m.Hand.seatsAtDeal[seat].hasLeft {
			continue
		}
		onTurn := m.GetActor()
		move, folded := m.Hand.Game.Forfeit(seat)
		if !folded {
			continue
		}
		m.emitMove(move, AutoLeft, observer)
		if m.GetActor() != onTurn {
			m.advanceHand(now, observer)
		}
	}
}

func (m *Match) emitMove(move holdem.Move, auto AutoReason, observer Observer) {
	event := Event{Type: EventActionApplied, Move: move, Auto: auto}
	if auto != "" {
		event.Type = EventAutoAction
	}
	m.Seq++
	m.Hand.moves, m.Hand.runOutStreetCount = append(m.Hand.moves, move), 0
	m.emitEvent(observer, event)
}

// advanceHand deals, shows and settles until a player must act or the hand is over.
func (m *Match) advanceHand(now int64, observer Observer) {
	m.chargeTimeBank(now)
	for {
		if m.Hand.Game.IsRunOutNext() && m.shouldRunTwice() {
			m.Hand.Game.RunTwice()
			m.Hand.runOutStreetCount += int64(holdem.River - m.Hand.Game.GetStreet())
		}
		switch m.Hand.Game.Advance() {
		case holdem.Waiting:
			m.TurnID++
			m.startTurnClock(now)
			// An all-in player who left has chips again if an uncalled bet was returned.
			m.forfeitLeavers(now, observer)
			return
		case holdem.DealtStreet:
			m.Hand.runOutStreetCount++
			m.emitEvent(observer, Event{Type: EventStreetAdvanced})
		case holdem.ShowedDown:
			m.Hand.hadShowdown = true
			m.emitEvent(observer, Event{Type: EventShowdown})
		case holdem.Settled:
			m.updateLedger()
			m.countMissedHand()
			m.emitEvent(observer, Event{Type: EventSettlement})
		case holdem.Over:
			m.Hand.Open = false
			m.scheduleNextDeal(now)
			m.emitEvent(observer, Event{Type: EventHandEnded})
			m.rebuyBots()
			return
		}
	}
}

// updateLedger copies the stacks of a settled hand into Players.
func (m *Match) updateLedger() {
	if m.Rules.FreshStacks {
		return
	}
	for seat := range holdem.MaxSeats {
		if result := m.Hand.Game.GetPlayer(seat); result.Status != holdem.Out {
			p := m.GetPlayerAt(seat)
			if p.Stack = result.Stack; p.Stack == 0 {
				p.BustedIn = m.HandNumber
			}
		}
	}
}
