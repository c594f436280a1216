package solver

import (
	"math"

	"felt/protocol/holdem"
)

const (
	// pushDepth is the effective stack, in big blinds, up to which a first raise is all-in.
	pushDepth = 12
	// commitmentShare is the share of the effective stack from which a raise goes all-in instead.
	commitmentShare = 0.45
)

// listMultiwayChoices plays a pot of three or more by rules. It opens a range that depends on its position, and
// otherwise compares its equity against the ranges that the opponents' moves suggest with the pot odds.
func listMultiwayChoices(view *holdem.View, moves []holdem.Move) []Choice {
	table, pendingCount := estimateRanges(view, moves), countPendingOpponents(view, moves)
	switch {
	case view.Street != holdem.Preflop:
		return listPostflopChoices(view, table, pendingCount)
	case table.raiseCount == 0:
		return listOpeningChoices(view, table)
	}
	// Most of those who have not entered the pot will fold, so they count only as pending.
	opponents := findLiveSeats(view).Without(view.Seat) & table.entered
	equity := table.estimateEquity(view, opponents)
	// strength is the equity against one opponent that would give this equity against all of them.
	scaledEquity := equity * float64(max(opponents.Len(), 1))
	strength := scaledEquity / (scaledEquity + 1 - equity)
	if strength > 0.56 {
		return mixActions(buildCommittingRaise(view, 0.9), 0.8, buildCall(view))
	}
	realization := 0.55 + 0.6*equity - 0.1*float64(table.raiseCount-1)
	if view.Hole[0].GetSuit() == view.Hole[1].GetSuit() || view.Hole[0].GetRank() == view.Hole[1].GetRank() {
		realization += 0.08
	}
	return chooseCallOrFold(view, equity, realization, pendingCount)
}

func listPostflopChoices(view *holdem.View, table *tableRanges, pendingCount int) []Choice {
	opponents := findLiveSeats(view).Without(view.Seat)
	equity := table.estimateEquity(view, opponents)
	// strength is about the probability of beating one opponent, so its thresholds hold for any number of them.
	strength := math.Pow(equity, 1/float64(opponents.Len()))
	bet, call := buildCommittingRaise(view, 0.6), buildCall(view)
	isBluffing := pendingCount == 0 && strength < 0.55 // Every opponent has checked, so a bluff often wins.
	isProtecting := view.Street != holdem.River && strength > 0.55
	switch {
	case view.Legal.Call > 0 && strength > 0.8:
		return mixActions(buildCommittingRaise(view, 0.9), 0.8, call)
	case view.Legal.Call > 0:
		return chooseCallOrFold(view, equity, 0.5+0.6*strength, pendingCount)
	case strength > 0.7:
		return mixActions(bet, 0.85, call)
	case opponents.Len() <= 2 && (isBluffing || isProtecting):
		return mixActions(bet, 0.3, call)
	}
	return []Choice{{call, 1}}
}

// chooseCallOrFold compares the pot odds with the equity that the hand can expect to win. realization is that share of
// its equity out of position, while there are chips and cards to come.
func chooseCallOrFold(view *holdem.View, equity, realization float64, pendingCount int) []Choice {
	if live := findLiveSeats(view); live.FindNext(view.Seat) == live.FindNext(view.Button) {
		realization += 0.1 // The seat acts last.
	}
	if view.Street != holdem.River && view.CurrentBet < computeEffectiveTotal(view) {
		equity *= min(realization, 1)
	}
	// Each pending opponent may still raise, or call with a better hand.
	if equity*math.Pow(0.93, float64(pendingCount)) > view.ComputePotOdds() {
		return []Choice{{buildCall(view), 1}}
	}
	return []Choice{{buildFold(view), 1}}
}

// listOpeningChoices plays before the flop when nobody has raised.
func listOpeningChoices(view *holdem.View, table *tableRanges) []Choice {
	percentile, share := getPreflopPercentile(view.Hole), getOpeningShare(table.playersBehind[view.Seat])
	limperCount := table.entered.Len()
	raise, call := buildCommittingRaise(view, 0.65), buildCall(view)
	if computeEffectiveTotal(view) <= pushDepth*view.CurrentBet {
		raise = buildRaise(view, math.Inf(1))
	} else if limperCount > 0 {
		raise = buildCommittingRaise(view, 1)
	}
	raisingShare := share
	if limperCount > 0 {
		raisingShare = min(share, 0.3) / (1 + 0.4*float64(limperCount))
	}
	switch {
	case percentile < raisingShare:
		return []Choice{{raise, 1}}
	case limperCount > 0 && percentile < share && raise.To < computeEffectiveTotal(view):
		return []Choice{{call, 1}}
	}
	return []Choice{{buildFold(view), 1}}
}

func mixActions(first holdem.Action, probability float64, second holdem.Action) []Choice {
	if first == second {
		return []Choice{{first, 1}}
	}
	return []Choice{{first, probability}, {second, 1 - probability}}
}

func buildCommittingRaise(view *holdem.View, potFraction float64) holdem.Action {
	raise := buildRaise(view, potFraction)
	if float64(raise.To) >= commitmentShare*float64(computeEffectiveTotal(view)) {
		return buildRaise(view, math.Inf(1))
	}
	return raise
}

// countPendingOpponents returns the number of opponents with chips who have not acted on this street.
func countPendingOpponents(view *holdem.View, moves []holdem.Move) (count int) {
	pending := findLiveSeats(view).Without(view.Seat)
	for _, move := range moves {
		if move.Street == view.Street {
			pending = pending.Without(move.Seat)
		}
	}
	for seat := range pending.All() {
		if view.Players[seat].Status == holdem.Active {
			count++
		}
	}
	return count
}
