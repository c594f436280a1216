package housebot

import (
	"math"
	"math/rand/v2"

	"felt/protocol/holdem"
)

// sampleBudget is the sample count times the player count. It estimates equity to within a few percentage points
// in tens of microseconds.
const sampleBudget = 1800

// DecideMonteCarlo estimates its equity against random hands and compares it with the pot odds. seed determines
// the samples, bet sizes and bluffs, so each turn needs a new, unpredictable one.
func DecideMonteCarlo(view holdem.View, seed uint64) holdem.Action {
	opponentCount := countLikelyOpponents(&view)
	return DecideFromEquity(view, holdem.EstimateEquity(view.Hole, view.GetBoard(), opponentCount, sampleBudget/(1+opponentCount), seed), seed)
}

func countLikelyOpponents(view *holdem.View) int {
	opponentCount := max(countOpponents(view), 1)
	if view.Street == holdem.Preflop {
		return min(opponentCount, 3) // most of a full table will fold
	}
	return opponentCount
}

// DecideFromEquity is DecideMonteCarlo after it has estimated its equity. It ignores view.Hole.
func DecideFromEquity(view holdem.View, equity float64, seed uint64) holdem.Action {
	opponentCount := countLikelyOpponents(&view)
	// The probability of beating one opponent, so that the same thresholds apply at every table size.
	headsUpEquity := math.Pow(equity, 1/float64(opponentCount))

	var random rand.PCG
	random.Seed(seed, sampleBudget)
	roll := random.Uint64() % 100
	size := 40 + int64(random.Uint64()%4)*10

	switch {
	case isUnraised(&view):
		return decideOpening(&view, headsUpEquity, opponentCount, roll)
	case view.Legal.Call == 0:
		isBluff := opponentCount <= 2 && headsUpEquity < 0.45 && roll < 30
		if isBluff || headsUpEquity > computeValueThreshold(&view) && roll < 90 {
			return raiseByPotPercent(&view, size)
		}
		return checkOrFold(&view)
	}

	// An opponent's range is stronger the more chips it has committed, so equity is discounted.
	committedBigBlinds := float64(view.Players[view.Seat].Total+view.Legal.Call) / float64(view.BigBlind)
	discountExponent := 1 + math.Log2(1+committedBigBlinds)*0.6
	if view.Street == holdem.Preflop {
		discountExponent = 1 + math.Log2(1+committedBigBlinds)/6 // preflop, even a weak hand has about a third of the equity
	}
	discountedEquity := math.Pow(headsUpEquity, discountExponent)
	switch {
	case discountedEquity > 0.78 && roll < 70, view.Street == holdem.Preflop && discountedEquity > 0.56:
		return raiseByPotPercent(&view, size+20)
	case discountedEquity*math.Pow(headsUpEquity, 0.75*float64(opponentCount-1)) > view.ComputePotOdds():
		return call
	}
	return fold
}

// computeValueThreshold returns the minimum headsUpEquity for a value bet. It rises with the pot, as the remaining
// hands are stronger.
func computeValueThreshold(view *holdem.View) float64 {
	return min(0.62+0.006*float64(view.Pot)/float64(view.BigBlind), 0.92)
}

// decideOpening returns the preflop action when nobody has raised.
func decideOpening(view *holdem.View, headsUpEquity float64, opponentCount int, roll uint64) holdem.Action {
	thresholdOffset := 0.06 * float64(opponentCount-1)
	switch {
	case headsUpEquity > 0.54+thresholdOffset, headsUpEquity > 0.44+thresholdOffset && roll < 30:
		return raiseByPotPercent(view, 75)
	case headsUpEquity > 0.38+2*thresholdOffset:
		return checkOrCall(view)
	}
	return checkOrFold(view)
}
