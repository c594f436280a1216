package solver

import (
	"math"

	"felt/protocol/holdem"
)

// buildCall returns a check if there is nothing to call.
func buildCall(view *holdem.View) holdem.Action {
	if view.Legal.Call == 0 {
		return holdem.Action{Kind: holdem.Check}
	}
	return holdem.Action{Kind: holdem.Call}
}

// buildFold returns a check if there is nothing to call.
func buildFold(view *holdem.View) holdem.Action {
	if view.Legal.Call == 0 {
		return buildCall(view)
	}
	return holdem.Action{Kind: holdem.Fold}
}

// buildRaise returns the legal raise nearest to potFraction of the pot after a call, or a call if no raise is legal.
// It bets no more than an opponent can call, so an infinite potFraction is all-in for the effective stack.
func buildRaise(view *holdem.View, potFraction float64) holdem.Action {
	if !view.Legal.CanRaise {
		return buildCall(view)
	}
	to := math.Round(float64(view.CurrentBet) + potFraction*float64(view.Pot+view.Legal.Call))
	return holdem.Action{Kind: holdem.Raise, To: max(int64(min(to, float64(computeEffectiveTotal(view)))), view.Legal.MinTo)}
}

// computeEffectiveTotal returns the largest street total that both the seat and an opponent can reach.
func computeEffectiveTotal(view *holdem.View) (total int64) {
	for seat := range findLiveSeats(view).Without(view.Seat).All() {
		total = max(total, view.Players[seat].Bet+view.Players[seat].Stack)
	}
	return min(total, view.Players[view.Seat].Bet+view.Players[view.Seat].Stack)
}

func findLiveSeats(view *holdem.View) (seats holdem.SeatSet) {
	for seat, player := range &view.Players {
		if player.Status == holdem.Active || player.Status == holdem.AllInStatus {
			seats = seats.With(seat)
		}
	}
	return seats
}
