package arena

import "felt/protocol/holdem"

// View is the information available to the seat on turn. It has no field for the other seat's cards or for the deck.
type View struct {
	Seat int
	// Hand counts from 1.
	Hand                 int
	Cards                [2]holdem.Card
	Board                []holdem.Card
	Me, Enemy            Chips
	CurrentBet           int
	MinRaiseTo           int
	SmallBlind, BigBlind int
	// Moves is this hand's actions so far, without the blinds.
	Moves []Move
}

// Chips holds one seat's chip counts.
type Chips struct {
	Stack     int
	StreetBet int
	// Committed is the seat's total contribution to this hand.
	Committed int
}

// Move is a played action, as strategies see it.
type Move struct {
	Seat   uint8
	Street holdem.Street
	Verb   Verb
	AllIn  bool
	To     int
}

// GetCallAmount returns CurrentBet minus the seat's street bet. It may exceed the stack.
func (v *View) GetCallAmount() int { return v.CurrentBet - v.Me.StreetBet }

// GetMaxRaiseTo is the street total of going all-in.
func (v *View) GetMaxRaiseTo() int { return v.Me.StreetBet + v.Me.Stack }

// GetPot includes this street's bets.
func (v *View) GetPot() int { return v.Me.Committed + v.Enemy.Committed }

// GetStreet returns the betting round, derived from the length of Board.
func (v *View) GetStreet() holdem.Street { return holdem.Street(max(0, len(v.Board)-2)) }

// GetButtonSeat is the seat that has the button, and the small blind, in a hand.
func GetButtonSeat(hand int) int { return (hand - 1) % 2 }

// Split is the value of PastHand.Winner for a split pot.
const Split = 2

// PastHand is the information about a finished hand that both seats receive.
type PastHand struct {
	N      int
	Winner int
	// Pot is the chips that were matched, half from each seat.
	Pot   int
	Board []holdem.Card
	Moves []Move
	// Reveals holds both seats' cards after a showdown, and is otherwise empty.
	Reveals [][2]holdem.Card
}

// GetNet returns the chips that seat won, or a negative amount for a loss.
func (h *PastHand) GetNet(seat int) int {
	switch h.Winner {
	case Split:
		return 0
	case seat:
		return h.Pot / 2
	}
	return -h.Pot / 2
}

// GetEndReason is EndedByFold or EndedByShowdown.
func (h *PastHand) GetEndReason() string {
	if len(h.Reveals) > 0 {
		return EndedByShowdown
	}
	return EndedByFold
}
