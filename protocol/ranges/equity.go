package ranges

import (
	"cmp"
	"math/bits"
	"math/rand/v2"

	"felt/protocol/holdem"
)

// samplesPerExactHolding is the number of samples that take as long as one exact matchup before the turn.
const samplesPerExactHolding = 100

// ComputeEquity returns the share of the pot that hole wins against weights, on a board of up to five cards. It returns
// false if no holding of weights is compatible with hole and board. The result is exact from the turn on, against a single
// holding, and wherever that is faster than sampling. Otherwise it is estimated from sampleCount showdowns, drawn from seed.
func ComputeEquity(hole [2]holdem.Card, board []holdem.Card, weights *Vector, sampleCount int, seed uint64) (equity float64, ok bool) {
	shares := *weights
	shares.RemoveCards(hole[:]...)
	shares.RemoveCards(board...)
	if !shares.Normalize() {
		return 0, false
	}
	holdingCount := 0
	for i := range shares {
		if shares[i] > 0 {
			holdingCount++
		}
	}
	if len(board) < 4 && holdingCount > max(1, sampleCount/samplesPerExactHolding) {
		return sampleEquity(hole, board, &shares, max(sampleCount, 1), seed), true
	}
	evaluator := holdem.NewBoardEvaluator(board)
	var total float64
	for i, opponent := range &holdings {
		switch {
		case shares[i] == 0:
		case len(board) == 5:
			equity += shares[i] * float64(scoreShowdown(evaluator, hole, opponent)) / 2
		default:
			equity += shares[i] * holdem.ComputeHeadsUpEquity(hole, opponent, board)
		}
		total += shares[i]
	}
	return equity / total, true // total differs from 1 by rounding, and dividing makes a certain win exactly 1
}

// scoreShowdown returns the half pots that hole wins against opponent on a complete board.
func scoreShowdown(board holdem.BoardEvaluator, hole, opponent [2]holdem.Card) int {
	return 1 + cmp.Compare(board.RankHolding(hole), board.RankHolding(opponent))
}

// sampleEquity uses systematic sampling: each holding gets its share of sampleCount, rounded at
// random. That is unbiased, and has less variance than independent draws. The sum of shares must be 1.
func sampleEquity(hole [2]holdem.Card, board []holdem.Card, shares *Vector, sampleCount int, seed uint64) float64 {
	random := rand.NewPCG(seed, 0)
	stub, partialBoard := cardSet(0).add(hole[:]...).add(board...).listUnseen(), holdem.NewBoardEvaluator(board)
	dueCount, drawnCount, halfPots := rand.New(random).Float64(), 0, 0
	for i, opponent := range &holdings {
		dueCount += shares[i] * float64(sampleCount)
		for ; drawnCount < int(dueCount); drawnCount++ {
			dealt, fullBoard := cardSet(0).add(opponent[0], opponent[1]), partialBoard
			for missing := 5 - len(board); missing > 0; {
				index, _ := bits.Mul64(random.Uint64(), uint64(len(stub)))
				if withCard := dealt.add(stub[index]); withCard != dealt {
					dealt, fullBoard = withCard, fullBoard.AddCard(stub[index])
					missing--
				}
			}
			halfPots += scoreShowdown(fullBoard, hole, opponent)
		}
	}
	return float64(halfPots) / float64(2*max(drawnCount, 1))
}
