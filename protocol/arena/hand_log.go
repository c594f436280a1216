package arena

import (
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/phh"
)

// HandLog determines one hand. It contains both seats' cards, so no strategy may receive it.
type HandLog struct {
	// N counts from 1.
	N     int
	Setup holdem.Setup
	Deck  holdem.Deck
	// Moves excludes the blinds.
	Moves []holdem.Move
	// AutoReasons has an element for each move, which is empty unless the engine changed the action.
	AutoReasons []AutoReason
}

// FinishedHand is a settled hand, with all cards.
type FinishedHand struct {
	HandLog
	// Game is the settled state, and must not be modified.
	Game *holdem.Game
	// Public is what both seats receive.
	Public PastHand
	// Winnings is seat 0's result in this hand.
	Winnings Winnings
}

// BuildPHHRecord returns the hand with both seats' cards visible. The record does not refer to h.
func (h *FinishedHand) BuildPHHRecord(names [2]string) phh.Record {
	record := phh.Record{Setup: h.Setup, Visible: h.Setup.GetDealtIn(), Moves: slices.Clone(h.Moves), Board: h.Public.Board, Hand: int64(h.N)}
	for seat, name := range names {
		record.Names[seat], record.Holes[seat], record.FinalStacks[seat] = name, h.Game.GetHoleCards(seat), h.Game.GetPlayer(seat).Stack
	}
	if len(h.Public.Reveals) > 0 {
		record.Shown = record.Visible
	}
	return record
}
