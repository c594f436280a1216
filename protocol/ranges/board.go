package ranges

import (
	"math/bits"

	"felt/protocol/holdem"
)

// ComputeRanks returns each holding's [holdem.Rank] on a board of three to five cards, or 0 if it contains a board card.
func ComputeRanks(board []holdem.Card) *Vector {
	ranks, seen, evaluator := new(Vector), cardSet(0).add(board...), holdem.NewBoardEvaluator(board)
	for i, hole := range &holdings {
		if !seen.overlaps(hole) {
			ranks[i] = float64(evaluator.RankHolding(hole))
		}
	}
	return ranks
}

// Draw is a set of the kinds of draws.
type Draw uint8

// The kinds of draws.
const (
	StraightDraw Draw = 1 << iota
	FlushDraw
)

// Shifted left by a suit, clubCards is the cards of that suit. Shifted left by a club, deuceCards is the cards of its rank.
const (
	clubCards  cardSet = 0x1111111111111
	deuceCards cardSet = 0xf
)

// CountOuts returns the number of next cards that complete one of draws for each holding, on a flop or a turn.
// A draw must use a hole card, and be to a higher category than the holding has. On other streets every count is 0.
func CountOuts(board []holdem.Card, draws Draw) *Vector {
	counts := new(Vector)
	if len(board) != 3 && len(board) != 4 {
		return counts
	}
	seen, evaluator := cardSet(0).add(board...), holdem.NewBoardEvaluator(board)
	var straightOuts [deckSize / suitCount][deckSize / suitCount]cardSet
	for high := range straightOuts {
		for low := range high + 1 {
			straightOuts[high][low] = findStraightOuts(board, 1<<high|1<<low)
		}
	}
	for i, hole := range &holdings {
		if seen.overlaps(hole) {
			continue
		}
		var outs cardSet
		known, category := seen.add(hole[:]...), evaluator.RankHolding(hole).GetCategory()
		if draws&StraightDraw != 0 && category < holdem.Straight {
			outs = straightOuts[hole[0]/suitCount][hole[1]/suitCount]
		}
		for _, card := range hole {
			suit := clubCards << card.GetSuit()
			if draws&FlushDraw != 0 && category < holdem.Flush && bits.OnesCount64(uint64(known&suit)) == 4 {
				outs |= suit
			}
		}
		counts[i] = float64(bits.OnesCount64(uint64(outs &^ known)))
	}
	return counts
}

// findStraightOuts returns the cards with which holeRanks, a bit for each rank, makes a higher straight than board does alone.
func findStraightOuts(board []holdem.Card, holeRanks uint) (outs cardSet) {
	var boardRanks uint
	for _, card := range board {
		boardRanks |= 1 << (card / suitCount)
	}
	for rank := range deckSize / suitCount {
		if shared := boardRanks | 1<<rank; findStraightHeight(shared|holeRanks) > findStraightHeight(shared) {
			outs |= deuceCards << (suitCount * rank)
		}
	}
	return outs
}

// findStraightHeight returns 1 for a wheel to 10 for an ace-high straight, or 0 if ranks has no straight.
func findStraightHeight(ranks uint) int {
	ranks = ranks<<1 | ranks>>12 // the ace also counts low
	return bits.Len(ranks & (ranks >> 1) & (ranks >> 2) & (ranks >> 3) & (ranks >> 4))
}
