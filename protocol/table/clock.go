package table

import (
	"felt/protocol/holdem"
)

// clock holds the deadlines of a match, in Unix milliseconds. It is not in a checkpoint: each deal resets it.
type clock struct {
	turnEndsAt  int64
	pausedAt    int64
	nextDealAt  int64 // between hands
	idleSince   int64 // 0 unless the match is idle
	lastInputAt int64
	// restartedSeats have not reconnected since a ResetClocks. Their next reconnection keeps its whole clock.
	restartedSeats holdem.SeatSet
	// timeBankUser is the seat whose time bank turnEndsAt includes, or nil.
	timeBankUser *int
	// revealEndsAt ends the wait for the secrets of a prepared deal.
	revealEndsAt int64
}

// GetDueInput returns the next input caused by a deadline or by the length of log. Its At is the time at which it
// is due. If NeedsSeed, the caller must set its Seed.
func (m *Match) GetDueInput(log Log) (in Input, isDue bool) {
	switch {
	case m.Ended:
		return Input{}, false
	case len(log) >= MaxLogEntries && (m.Ending == "" || m.Paused):
		return Input{Kind: End, Reason: EndedIdle}, true
	case m.clock.idleSince != 0 && m.Paused:
		return Input{Kind: End, Reason: EndedIdle, At: m.clock.idleSince + PausedIdleTimeoutMs}, true
	case m.clock.idleSince != 0:
		return Input{Kind: End, Reason: EndedIdle, At: m.clock.idleSince + IdleTimeoutMs}, true
	case m.Paused:
		return Input{}, false
	case m.Hand.Open && m.isBlindedOff(m.GetActor()):
		return Input{Kind: Timeout, At: m.clock.lastInputAt}, true
	case m.Hand.Open && m.Rules.TimeBankMs > 0 && m.canUseTimeBank():
		return Input{Kind: UseTimeBank, At: m.clock.turnEndsAt}, true
	case m.Hand.Open:
		return Input{Kind: Timeout, At: m.clock.turnEndsAt}, true
	case m.Prepared != nil:
		return m.getPreparedDealInput(), true
	}
	if in = (Input{Kind: Deal, At: m.clock.nextDealAt}); m.needsPrepare() {
		in.Kind = Prepare
	}
	if m.isAwaitingRebuy(true) {
		// The other players can continue, so the rebuy decision delays the deal by at most ActionTimeoutMs.
		in.At += m.Rules.ActionTimeoutMs
	}
	return in, m.canDeal()
}

// NeedsSeed reports whether in, a due input, starts a hand whose deck has not been shuffled yet.
func (in *Input) NeedsSeed() bool { return in.Seed == nil && (in.Kind == Deal || in.Kind == Prepare) }

// GetDeadline returns the deadline of the current turn, and whether the turn clock is running.
func (m *Match) GetDeadline() (deadline int64, isRunning bool) {
	return m.clock.turnEndsAt, m.Hand.Open && !m.Paused
}

func (m *Match) startTurnClock(now int64) {
	m.clock.turnEndsAt = m.getClockTime(now) + m.Rules.ActionTimeoutMs
}

// getClockTime returns now, or pausedAt while the match is paused.
func (m *Match) getClockTime(now int64) int64 {
	if m.Paused {
		return m.clock.pausedAt
	}
	return now
}

// capTurnDeadline shortens the turn of userID, who has just reconnected, and reports whether the clock changed.
func (m *Match) capTurnDeadline(userID string, now int64) bool {
	seat := m.FindSeatInHand(userID)
	if seat == holdem.NoSeat {
		return false
	}
	wasRestarted := m.clock.restartedSeats.Has(seat)
	m.clock.restartedSeats = m.clock.restartedSeats.Without(seat)
	deadline := now + max(m.Rules.ReturnTimeoutMs, m.Rules.ActionTimeoutMs/2)
	if wasRestarted || m.Paused || m.IsUsingTimeBank() || seat != m.GetActor() || deadline >= m.clock.turnEndsAt {
		return wasRestarted // the change to restartedSeats must be logged, or a replay would treat the next reconnection differently
	}
	m.clock.turnEndsAt = deadline
	return true
}

func (m *Match) scheduleNextDeal(now int64) {
	m.clock.nextDealAt = m.getClockTime(now) + m.Rules.NextHandDelayMs
	if m.Hand.hadShowdown {
		m.clock.nextDealAt += m.Rules.ShowdownMs + m.Hand.runOutStreetCount*m.Rules.ShowdownMs/3
	} else if m.Rules.RabbitHunt {
		m.delayNextDeal(now)
	}
}

func (m *Match) setPaused(paused bool, now int64) Outcome {
	switch {
	case paused == m.Paused:
		return Outcome{}
	case paused:
		m.clock.pausedAt = now
	default:
		m.clock.turnEndsAt += now - m.clock.pausedAt
		m.clock.nextDealAt += now - m.clock.pausedAt
		m.clock.revealEndsAt = now + RevealTimeoutMs
	}
	m.Paused, m.clock.idleSince = paused, 0
	return changedOutcome
}

func (m *Match) applyResume(in *Input) Outcome {
	outcome := m.setPaused(false, in.At)
	if outcome.Changed && in.AtLeastMs > 0 {
		m.clock.turnEndsAt = max(m.clock.turnEndsAt, in.At+in.AtLeastMs)
	}
	return outcome
}

func (m *Match) resetClocks(now int64) Outcome {
	m.clock = clock{pausedAt: now, lastInputAt: now, nextDealAt: now + m.Rules.NextHandDelayMs, restartedSeats: m.Hand.Game.GetDealtIn()}
	if m.Prepared != nil {
		m.Prepared.WasInterrupted = true
	}
	m.startTurnClock(now)
	return changedOutcome
}

// updateIdleSince records when the match became idle. A paused match, or one with a prepared deal, is idle only while no human is connected.
func (m *Match) updateIdleSince(now int64) {
	var isIdle bool
	switch {
	case m.Rules.IsTournamentTable():
	case m.Paused:
		isIdle = m.countPlayers((*Player).isConnectedHuman) == 0
	case m.Prepared != nil:
		isIdle = m.countPlayers((*Player).isConnectedHuman) == 0 && m.countPlayers((*Player).isSeatedHuman) > 0 && m.Ending == ""
	default:
		isIdle = !m.Hand.Open && !m.canDeal()
	}
	if !isIdle {
		m.clock.idleSince = 0
	} else if m.clock.idleSince == 0 {
		m.clock.idleSince = now
	}
}

func (m *Match) isClockRunning() bool { return m.Hand.Open && !m.Paused }

// countPlayingTime updates PlayedMs, which excludes pauses, idle time and outages.
func (m *Match) countPlayingTime(in *Input, wasRunning bool) {
	if m.Rules.BlindLevelMs > 0 {
		if wasRunning {
			m.PlayedMs += max(0, in.At-m.clock.lastInputAt)
		}
		if !m.Hand.Open && (wasRunning || in.Kind == Deal) {
			m.PlayedMs += max(0, m.clock.nextDealAt-in.At)
		}
	}
	m.clock.lastInputAt = in.At
}

// GetBlindLevel returns the current level of rising blinds, from 0.
func (m *Match) GetBlindLevel() int64 {
	if m.Rules.BlindLevelMs == 0 {
		return 0
	}
	return m.PlayedMs / m.Rules.BlindLevelMs
}

// blindMultipliers scale the initial blinds by level. Each further cycle is 10 times the previous one.
var blindMultipliers = []int64{1, 2, 3, 4, 6, 8}

// ComputeBlinds returns the blinds of level, at most holdem.MaxChips each.
func (r *Rules) ComputeBlinds(level int64) (small, big int64) {
	return scaleToLevel(r.SmallBlind, level), scaleToLevel(r.BigBlind, level)
}

func scaleToLevel(amount, level int64) int64 {
	cycleLength := int64(len(blindMultipliers))
	for ; level >= cycleLength && 0 < amount && amount < holdem.MaxChips; level -= cycleLength {
		amount *= 10
	}
	return min(amount*blindMultipliers[level%cycleLength], holdem.MaxChips)
}
