package table

import "felt/protocol/holdem"

// Revision selects the rules of one hand. It is stored with the deal, so that
// a stored hand replays under the rules that it was played by.
type Revision int

const (
	// RevisionMovingButton moves the button to the next player dealt in, takes no
	// blind from a newcomer, shows hands in seat order and allows 5,000 actions with raises.
	RevisionMovingButton Revision = 0
	// RevisionMovingBigBlind is what docs/rules.md describes.
	RevisionMovingBigBlind Revision = 1

	// CurrentRevision is the revision of every new deal.
	CurrentRevision = RevisionMovingBigBlind
)

// dealsInAbsentPlayers reports whether absent players are blinded off.
func (r *Rules) dealsInAbsentPlayers() bool {
	return r.BlindLevelMs > 0 && !r.Rebuys || r.IsTournamentTable()
}

// isEligible reports whether p is dealt in, unless it waits for the big blind.
func (m *Match) isEligible(p *Player) bool {
	return p.isDealable() || m.Rules.dealsInAbsentPlayers() && p.IsSeated() && p.Stack > 0
}

// setMovingButton fills setup.Stacks and setup.Button under RevisionMovingButton.
func (m *Match) setMovingButton(setup *holdem.Setup) {
	var dealtIn [holdem.MaxSeats]bool
	for i := range m.Players {
		if p := &m.Players[i]; p.isDealable() {
			setup.Stacks[p.Seat], dealtIn[p.Seat] = p.Stack, true
		}
	}
	setup.Button = holdem.FindNextButton(dealtIn, m.Button, m.BigBlindSeat)
}

// setMovingBigBlind fills the stacks, button, dead small blind and posts of
// setup, whose blinds must be set. The big blind moves to the next eligible
// seat, and the small blind and the button follow it, to an empty seat if necessary.
func (m *Match) setMovingBigBlind(setup *holdem.Setup) {
	var eligible, owing, waiting holdem.SeatSet
	for i := range m.Players {
		if p := &m.Players[i]; m.isEligible(p) {
			eligible = eligible.With(p.Seat)
			if p.OwesBigBlind {
				owing = owing.With(p.Seat)
			}
			if p.IsWaitingForBigBlind() {
				waiting = waiting.With(p.Seat)
			}
		}
	}
	bigBlindSeat := eligible.FindNext(m.BigBlindSeat)
	dealtIn := (eligible &^ waiting).With(bigBlindSeat)
	if dealtIn.Len() < 2 {
		// The big blind would never move, so the waiting players start without posting.
		dealtIn, owing = eligible, owing&^waiting
	}
	for i := range m.Players {
		if p := &m.Players[i]; p.IsSeated() && dealtIn.Has(p.Seat) {
			setup.Stacks[p.Seat] = p.Stack
		}
	}
	if m.BigBlindSeat == holdem.NoSeat {
		setup.Button = dealtIn.FindNext(holdem.NoSeat)
		return
	}

	smallBlindSeat := m.BigBlindSeat
	if dealtIn.Len() == 2 {
		smallBlindSeat = dealtIn.FindNext(bigBlindSeat)
		setup.Button = smallBlindSeat
	} else {
		setup.Button, setup.DeadSmallBlind = m.findNextButton(dealtIn), !dealtIn.Has(smallBlindSeat)
	}
	for seat := range (owing & dealtIn).Without(bigBlindSeat).All() {
		if setup.Posts[seat] = setup.BigBlind; seat == smallBlindSeat {
			setup.Posts[seat] -= setup.SmallBlind
		}
	}
}

// findNextButton returns the previous small blind's position, or the last seat
// of dealtIn between it and the previous big blind, so that the blinds follow the button directly.
func (m *Match) findNextButton(dealtIn holdem.SeatSet) int {
	previousSmallBlind := m.Button // in a checkpoint of RevisionMovingButton, a position at or before it
	if m.SmallBlindPosition != nil {
		previousSmallBlind = *m.SmallBlindPosition
	}
	button := previousSmallBlind
	for seat := range dealtIn.All() {
		if isBetween(button, seat, m.BigBlindSeat) {
			button = seat
		}
	}
	return button
}

// moveBlinds records the positions of the hand that has just been dealt, and which players now owe a big blind.
func (m *Match) moveBlinds() {
	game := &m.Hand.Game
	for i := range m.Players {
		if p := &m.Players[i]; p.IsSeated() && !m.Rules.IsTournamentTable() {
			wasPassed := m.BigBlindSeat == holdem.NoSeat || isBetween(m.BigBlindSeat, p.Seat, game.GetBigBlindSeat())
			if owes := m.FindSeatInHand(p.UserID) != p.Seat && (p.OwesBigBlind || wasPassed); owes != p.OwesBigBlind {
				p.OwesBigBlind, m.Hand.ChangedOwedBlinds = owes, true
			}
		}
	}
	if m.SmallBlindPosition = new(game.GetSmallBlindSeat()); game.GetSmallBlindSeat() == holdem.NoSeat {
		m.SmallBlindPosition = new(m.BigBlindSeat)
	}
	m.BigBlindSeat = game.GetBigBlindSeat()
}

// IsWaitingForBigBlind reports whether p is left out of deals until the big blind reaches its seat.
func (p *Player) IsWaitingForBigBlind() bool { return p.OwesBigBlind && p.WaitForBigBlind }

// isBetween reports whether seat lies strictly between first and last, clockwise.
func isBetween(first, seat, last int) bool {
	getDistance := func(to int) int { return (to - first + holdem.MaxSeats) % holdem.MaxSeats }
	return seat != first && getDistance(seat) < getDistance(last)
}
