// Package housebot holds Felt's built-in players. Each is a pure function of one seat's view, and always returns a
// legal action for a seat that is on turn.
package housebot

import "felt/protocol/holdem"

var (
	fold = holdem.Action{Kind: holdem.Fold}
	call = holdem.Action{Kind: holdem.Call}
)

// checkOrFold checks if there is nothing to call, and otherwise folds.
func checkOrFold(view *holdem.View) holdem.Action {
	if view.Legal.Call == 0 {
		return holdem.Action{Kind: holdem.Check}
	}
	return fold
}

func checkOrCall(view *holdem.View) holdem.Action {
	if view.Legal.Call == 0 {
		return checkOrFold(view)
	}
	return call
}

// raiseByPotPercent raises by percent of the pot after a call, clamped to the legal range.
func raiseByPotPercent(view *holdem.View, percent int64) holdem.Action {
	legal := view.Legal
	if !legal.CanRaise {
		return checkOrCall(view)
	}
	to := view.CurrentBet + (view.Pot+legal.Call)*percent/100
	if unit := view.BigBlind / 2; unit > 0 {
		to = (to + unit/2) / unit * unit // round to half a big blind
	}
	if to > legal.MaxTo-legal.MaxTo/5 {
		to = legal.MaxTo // go all-in if less than a fifth of MaxTo would remain
	}
	return holdem.Action{Kind: holdem.Raise, To: max(to, legal.MinTo)}
}

func countOpponents(view *holdem.View) (count int) {
	for seat := range view.Players {
		status := view.Players[seat].Status
		if seat != view.Seat && (status == holdem.Active || status == holdem.AllInStatus) {
			count++
		}
	}
	return count
}

// isUnraised reports whether only the blinds have been bet so far.
func isUnraised(view *holdem.View) bool {
	return view.Street == holdem.Preflop && view.CurrentBet <= view.BigBlind
}
