package table

import (
	"slices"

	"felt/protocol/holdem"
)

// applySeating replaces the seating with in.Occupants. That list is complete, not a delta, so applying it again
// after a crash is idempotent.
func (m *Match) applySeating(in *Input, observer Observer) Outcome {
	before, hasNewRules := slices.Clone(m.Players), m.setNextRules(in.Rules, in.At)
	for i := range m.Players {
		m.Players[i].Seat = holdem.NoSeat
	}
	if m.Rules.IsTournamentTable() {
		m.assignTournamentSeats(in.Occupants, in.At)
	} else {
		m.assignSeats(in.Occupants, before)
	}
	for seat := range holdem.MaxSeats {
		if p := m.GetPlayerAt(seat); p != nil && p.Seat != seat {
			m.Hand.seatsAtDeal[seat].hasLeft = true
		}
	}
	m.forfeitLeavers(in.At, observer)
	capped, absence := m.capTurnDeadline(in.UserID, in.At), m.takeAbsence(in.UserID)
	return Outcome{Changed: capped || hasNewRules || !slices.Equal(before, m.Players), Absence: absence}
}

// assignSeats seats occupants, all players having been unseated. before is the ledger with their previous seats.
func (m *Match) assignSeats(occupants []Occupant, before []Player) {
	m.Players = slices.Grow(m.Players, max(0, len(occupants)-len(m.Players)))
	for _, occupant := range occupants {
		buyIn, commitment := occupant.FirstBuyIn, occupant.FirstCommitment
		occupant.FirstBuyIn, occupant.FirstCommitment = 0, ""
		if p := m.FindPlayer(occupant.UserID); p != nil {
			p.Occupant = occupant
		} else if len(m.Players) < MaxPlayers {
			newPlayer := Player{Occupant: occupant, OwesBigBlind: m.hasDealt(), Commitment: commitment}
			m.buyIn(&newPlayer, buyIn)
			m.Players = append(m.Players, newPlayer)
		}
	}
	for i := range before {
		if p := &m.Players[i]; p.Seat != before[i].Seat {
			p.OwesBigBlind, p.Absence, p.Commitment = m.hasDealt(), Absence{}, ""
		}
	}
}

func (m *Match) hasDealt() bool { return m.HandNumber > 0 || m.Prepared != nil }

// isBlindedOff reports whether seat was absent at the deal and still is. Its turns time out immediately.
func (m *Match) isBlindedOff(seat int) bool {
	return m.Hand.seatsAtDeal[seat].wasAbsent && m.GetPlayerAt(seat).isAbsent()
}

func (p *Player) isAbsent() bool         { return p.Away || p.SitOutRequested }
func (p *Player) isDealable() bool       { return p.IsSeated() && p.Stack > 0 && !p.isAbsent() }
func (p *Player) isSeatedHuman() bool    { return p.IsSeated() && !p.Bot }
func (p *Player) isConnectedHuman() bool { return p.isSeatedHuman() && !p.Offline }

func (m *Match) countPlayers(predicate func(*Player) bool) (count int) {
	for i := range m.Players {
		if predicate(&m.Players[i]) {
			count++
		}
	}
	return count
}

func (m *Match) canDeal() bool {
	if m.Rules.IsTournamentTable() {
		return m.HandNumber < m.Rules.HandLimit && m.countPlayers(m.isEligible) >= 2
	}
	return m.countPlayers(m.isEligible) >= 2 && m.countPlayers((*Player).isDealable) > 0 && m.countPlayers((*Player).isConnectedHuman) > 0
}

// isAwaitingRebuy reports whether a connected human has not decided on a rebuy. justBusted limits that to players
// who busted in the latest hand.
func (m *Match) isAwaitingRebuy(justBusted bool) bool {
	return m.countPlayers(func(p *Player) bool {
		return m.IsDecidingRebuy(p) && p.isConnectedHuman() && (!justBusted || p.BustedIn == m.HandNumber)
	}) > 0
}

func (m *Match) findEndReason() EndReason {
	switch {
	case m.Rules.IsTournamentTable():
		return ""
	case m.countPlayers((*Player).isSeatedHuman) == 0:
		return EndedAllLeft
	case m.countPlayers(func(p *Player) bool { return p.IsSeated() && p.Stack > 0 || m.IsDecidingRebuy(p) }) < 2:
		return EndedLastPlayer
	default:
		return ""
	}
}

// GetState returns the current MatchState.
func (m *Match) GetState() MatchState {
	switch {
	case m.Ended:
		return MatchEnded
	case m.Paused:
		return MatchPaused
	case m.isHandPending():
		return MatchPlaying
	case m.isAwaitingRebuy(m.canDeal()):
		return MatchAwaitingRebuy
	case !m.canDeal():
		return MatchAwaitingPlayers
	default:
		return MatchPlaying
	}
}
