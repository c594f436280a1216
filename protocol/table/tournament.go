package table

import (
	"slices"

	"felt/protocol/holdem"
)

// This file has what differs at a table of a multi-table tournament, whose seats and stacks the tournament assigns.

// firstDealDelayMs lets the players attach and commit to the first deal. Rules.ShowdownMs is added for pages, which
// must first load the table, or finish showing the last hand of the previous one.
const firstDealDelayMs = 500

// IsTournamentTable reports whether a tournament directs the match. It then deals with no human connected, and ends
// only by an End input.
func (r *Rules) IsTournamentTable() bool { return r.TournamentEpoch > 0 }

// IsAwaitingDirective reports whether no stack can change until the next Seating input.
func (m *Match) IsAwaitingDirective() bool {
	return m.Ended || !m.isHandPending() && m.HandNumber >= m.Rules.HandLimit
}

// assignTournamentSeats seats occupants, all players having been unseated. A player with a new SeatingID brings
// its FirstBuyIn, and one who has left takes its stack along. Nobody owes a big blind.
func (m *Match) assignTournamentSeats(occupants []Occupant, now int64) {
	if len(m.Players) == 0 {
		m.clock.nextDealAt = now + firstDealDelayMs + m.Rules.ShowdownMs
	}
	for _, occupant := range occupants {
		stack := occupant.FirstBuyIn
		occupant.FirstBuyIn = 0
		if p := m.FindPlayer(occupant.UserID); p != nil && p.SeatingID == occupant.SeatingID {
			p.Occupant = occupant
		} else {
			*m.allocateLedgerRow(occupant.UserID, occupants) = Player{Occupant: occupant, Stack: stack, BoughtIn: stack}
		}
	}
	for i := range m.Players {
		if p := &m.Players[i]; !p.IsSeated() {
			p.Stack, p.BoughtIn, p.Commitment = 0, p.BoughtIn-p.Stack, ""
		}
	}
}

// allocateLedgerRow returns the row of userID, or else reuses that of a player who has left and whom no hand refers
// to. The ledger therefore stays short however many players pass through.
func (m *Match) allocateLedgerRow(userID string, occupants []Occupant) *Player {
	if p := m.FindPlayer(userID); p != nil {
		return p
	}
	for index := range m.Players {
		p := &m.Players[index]
		isInUse := slices.ContainsFunc(occupants, func(occupant Occupant) bool { return occupant.UserID == p.UserID })
		for seat := range holdem.MaxSeats {
			isInUse = isInUse || m.GetPlayerAt(seat) == p || m.Prepared != nil && m.Prepared.Plan.PlayerNumbers[seat] == index+1
		}
		if !isInUse {
			return p
		}
	}
	m.Players = append(m.Players, Player{})
	return &m.Players[len(m.Players)-1]
}
