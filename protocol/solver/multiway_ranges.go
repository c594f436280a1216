package solver

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
)

// equitySampleCount gives a standard error of at most 2 percentage points.
const equitySampleCount = 600

// getPreflopScores orders the starting hands for a multiway pot: by equity against a range that would enter it,
// with a bonus for the hands that can make a flush or a straight.
var getPreflopScores = sync.OnceValue(func() *ranges.Vector {
	entering, _ := ranges.Parse("any:0.1, 22+, A2s+, K5s+, Q8s+, J8s+, T8s+, 98s-54s, A7o+, K9o+, QTo+, JTo") // The text is valid.
	scores, _ := ranges.ComputeEquities(context.Background(), nil, entering, 0, 0)                            // Only a context can fail it.
	for index := range scores {
		hole := ranges.GetHolding(index)
		if hole[0].GetSuit() == hole[1].GetSuit() {
			scores[index] += 0.025
		}
		scores[index] += 0.012 * float64(max(0, 4-hole[0].GetRank()+hole[1].GetRank()))
		scores[index] = float64(float32(scores[index])) // Rounding makes holdings that differ only in suits tie.
	}
	return scores
})

// getPreflopPercentile returns the share of holdings that are better than hole.
func getPreflopPercentile(hole [2]holdem.Card) float64 {
	scores, betterCount := getPreflopScores(), 0
	for _, score := range scores {
		if score > scores[ranges.GetIndex(hole)] {
			betterCount++
		}
	}
	return float64(betterCount) / ranges.HoldingCount
}

// getOpeningShare returns the share of holdings that raise first, with playersBehind still to act.
func getOpeningShare(playersBehind int) float64 {
	return [holdem.MaxSeats]float64{0.3, 0.48, 0.43, 0.28, 0.22, 0.18, 0.15, 0.13, 0.11}[playersBehind]
}

// tableRanges is what the moves of a hand suggest about each seat.
type tableRanges struct {
	weights [holdem.MaxSeats]ranges.Vector
	// playersBehind is the number of seats that first act after each seat before the flop.
	playersBehind [holdem.MaxSeats]int
	// entered is the seats that have called or raised.
	entered holdem.SeatSet
	// raiseCount is for the street of the last move.
	raiseCount int
}

func estimateRanges(view *holdem.View, moves []holdem.Move) *tableRanges {
	var dealtIn holdem.SeatSet
	for seat, player := range &view.Players {
		if player.Status != holdem.Out {
			dealtIn = dealtIn.With(seat)
		}
	}
	table, firstSeat := new(tableRanges), view.Seat
	if len(moves) > 0 {
		firstSeat = moves[0].Seat
	}
	remainingCount := dealtIn.Len()
	for seat := range dealtIn.IterateClockwiseAfter(firstSeat - 1) {
		remainingCount--
		table.playersBehind[seat] = remainingCount
		table.weights[seat].Fill(1)
	}
	street, scores := holdem.Preflop, getPreflopScores()
	for _, move := range moves {
		if move.Street != street {
			street, scores, table.raiseCount = move.Street, new(ranges.Vector), 0
			board := view.GetBoard()[:street.GetBoardSize()]
			for index, bucket := range getBlueprint().Cards.GetBuckets(board) {
				scores[index] = float64(bucket)
			}
			for seat := range dealtIn.All() {
				table.weights[seat].RemoveCards(board...)
			}
		}
		if move.Kind == holdem.Call || move.Kind == holdem.Raise {
			table.narrowRange(move, scores)
		}
	}
	return table
}

// narrowRange keeps the best share of the seat's range, and a small weight of the rest for bluffs and loose play.
func (t *tableRanges) narrowRange(move holdem.Move, scores *ranges.Vector) {
	share, restWeight := 0.6, 0.2
	switch isRaise := move.Kind == holdem.Raise; {
	case move.Street != holdem.Preflop && isRaise:
		share, restWeight = 0.3/float64(1+t.raiseCount), 0.15/float64(1+2*t.raiseCount)
	case move.Street != holdem.Preflop:
	case isRaise && t.raiseCount == 0:
		share, restWeight = getOpeningShare(t.playersBehind[move.Seat]), 0.05
	case isRaise && t.entered.Has(move.Seat):
		share, restWeight = 0.2, 0.04
	case isRaise:
		share, restWeight = 0.08/float64(t.raiseCount), 0.02
	case !t.entered.Has(move.Seat):
		share, restWeight = 0.5/float64(1+t.raiseCount), 0.15
	}
	weights := &t.weights[move.Seat]
	best := *weights
	best.KeepTop(scores, share)
	for index := range weights {
		weights[index] = restWeight*weights[index] + (1-restWeight)*best[index]
	}
	t.entered = t.entered.With(move.Seat)
	if move.Kind == holdem.Raise {
		t.raiseCount++
	}
}

// estimateEquity samples the share of the pot that view.Hole wins against the ranges of opponents.
func (t *tableRanges) estimateEquity(view *holdem.View, opponents holdem.SeatSet) float64 {
	known := append(slices.Clone(view.GetBoard()), view.Hole[:]...)
	var knownSet uint64
	for _, card := range known {
		knownSet |= 1 << card
	}
	cumulativeWeights := make([]ranges.Vector, 0, opponents.Len())
	for seat := range opponents.All() {
		sums := t.weights[seat]
		sums.RemoveCards(known...)
		for index := 1; index < len(sums); index++ {
			sums[index] += sums[index-1]
		}
		cumulativeWeights = append(cumulativeWeights, sums)
	}
	random, partialBoard := rand.New(rand.NewPCG(knownSet, 0)), holdem.NewBoardEvaluator(view.GetBoard())
	var holes [holdem.MaxSeats][2]holdem.Card
	var shareSum float64
	for range equitySampleCount {
		dealt, board := knownSet, partialBoard
		for index := range cumulativeWeights {
			// Every holding has a positive weight, so a redraw eventually avoids the dealt cards.
			for sums, isDealt := &cumulativeWeights[index], false; !isDealt; {
				holding, _ := slices.BinarySearch(sums[:], random.Float64()*sums[len(sums)-1])
				holes[index] = ranges.GetHolding(holding)
				cards := uint64(1)<<holes[index][0] | 1<<holes[index][1]
				if isDealt = dealt&cards == 0; isDealt {
					dealt |= cards
				}
			}
		}
		for missingCount := 5 - len(view.GetBoard()); missingCount > 0; {
			if card := holdem.Card(random.IntN(int(holdem.UnknownCard))); dealt>>card&1 == 0 {
				dealt, board, missingCount = dealt|1<<card, board.AddCard(card), missingCount-1
			}
		}
		ownRank, winnerCount, isBeaten := board.RankHolding(view.Hole), 1, false
		for _, hole := range holes[:len(cumulativeWeights)] {
			rank := board.RankHolding(hole)
			if isBeaten = isBeaten || rank > ownRank; rank == ownRank {
				winnerCount++
			}
		}
		if !isBeaten {
			shareSum += 1 / float64(winnerCount)
		}
	}
	return shareSum / equitySampleCount
}
