package ranges

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
)

func parseCards(t testing.TB, text string) (cards []holdem.Card) {
	t.Helper()
	for name := range strings.FieldsSeq(text) {
		card, err := holdem.ParseCard(name)
		require.NoError(t, err)
		cards = append(cards, card)
	}
	return cards
}

func dealCards(random *rand.Rand, count int) (cards []holdem.Card) {
	for _, card := range random.Perm(deckSize)[:count] {
		cards = append(cards, holdem.Card(card))
	}
	return cards
}

// newRandomRange gives random weights to at most holdingCount holdings.
func newRandomRange(random *rand.Rand, holdingCount int) *Vector {
	weights := new(Vector)
	for range holdingCount {
		weights[random.IntN(HoldingCount)] = random.Float64()
	}
	return weights
}

func containsEither(cards []holdem.Card, hole [2]holdem.Card) bool {
	return slices.Contains(cards, hole[0]) || slices.Contains(cards, hole[1])
}

func TestHoldingOrder(t *testing.T) {
	for index, names := range map[int]string{0: "2d 2c", 1: "2h 2c", 2: "2h 2d", 3: "2s 2c", HoldingCount - 1: "As Ah"} {
		assert.Equal(t, [2]holdem.Card(parseCards(t, names)), GetHolding(index))
	}
	for i, hole := range holdings {
		require.Equal(t, i, GetIndex(hole))
		require.Equal(t, i, GetIndex([2]holdem.Card{hole[1], hole[0]}))
	}
}

func TestNormalizeAcceptsExtremeWeights(t *testing.T) {
	var weights Vector
	assert.False(t, weights.Normalize())
	for _, weight := range []float64{math.SmallestNonzeroFloat64, 3, math.MaxFloat64} {
		weights.Fill(weight)
		require.True(t, weights.Normalize())
		assert.InDelta(t, 1, weights.Sum(), 1e-12)
	}
}

func TestKeepTopMatchesNaiveDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, fraction := range []float64{0, 0.01, 0.36, 0.6, math.Nextafter(1, 0), 1} {
		weights, scores := newRandomRange(random, 300), new(Vector)
		for i := range scores {
			scores[i] = float64(random.IntN(80) - 40)
		}
		actual, total := *weights, weights.Sum()
		actual.KeepTop(scores, fraction)
		for i, weight := range weights {
			var above, tied float64
			for j := range weights {
				if scores[j] > scores[i] {
					above += weights[j]
				} else if scores[j] == scores[i] {
					tied += weights[j]
				}
			}
			require.InDelta(t, weight*min(max((fraction*total-above)/max(tied, 1e-300), 0), 1), actual[i], 1e-9)
		}
	}
}

func TestInterpolate(t *testing.T) {
	values := Vector{-5, 1, 2, 3, 4, 9}
	values.Interpolate([]Point{{1, 10}, {3, 20}, {3, 0}, {5, 1}})
	assert.Equal(t, []float64{10, 10, 15, 0, 0.5, 1}, values[:6])
}

func TestComputeRanksMatchesEvaluate(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 30 {
		board := dealCards(random, 3+trial%3)
		var expected Vector
		for i, hole := range holdings {
			if !containsEither(board, hole) {
				expected[i] = float64(holdem.Evaluate(append(hole[:], board...)))
			}
		}
		require.Equal(t, &expected, ComputeRanks(board))
	}
}

// countOutsNaively tries each next card with the hand evaluator.
func countOutsNaively(hole [2]holdem.Card, board []holdem.Card, draws Draw) (count float64) {
	rankStraight := func(cards []holdem.Card) holdem.Rank {
		var distinct []holdem.Card // has one card of each rank, in suits that make no flush
		for _, card := range cards {
			if offsuit := holdem.NewCard(card.GetRank(), card.GetRank()%suitCount); !slices.Contains(distinct, offsuit) {
				distinct = append(distinct, offsuit)
			}
		}
		if len(distinct) < 5 || holdem.Evaluate(distinct).GetCategory() != holdem.Straight {
			return 0
		}
		return holdem.Evaluate(distinct)
	}
	known := append(hole[:], board...)
	category := holdem.Evaluate(known).GetCategory()
	for _, next := range cardSet(0).add(known...).listUnseen() {
		all := append(slices.Clip(known), next)
		nextCategory := holdem.Evaluate(all).GetCategory()
		isFlushOut := category < holdem.Flush && (nextCategory == holdem.Flush || nextCategory == holdem.StraightFlush) &&
			(next.GetSuit() == hole[0].GetSuit() || next.GetSuit() == hole[1].GetSuit())
		isStraightOut := category < holdem.Straight && rankStraight(all) > rankStraight(all[2:])
		if draws&FlushDraw != 0 && isFlushOut || draws&StraightDraw != 0 && isStraightOut {
			count++
		}
	}
	return count
}

func TestCountOutsMatchesNaiveDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	boards := [][]holdem.Card{parseCards(t, "5h 6h 7h 8h"), parseCards(t, "2c 3c 4d"), parseCards(t, "Ts Js Qd Kd")}
	for trial := range 24 {
		boards = append(boards, dealCards(random, 3+trial%2))
	}
	for trial, board := range boards {
		draws := Draw(3 - trial%3)
		counts := CountOuts(board, draws)
		for _, i := range random.Perm(HoldingCount)[:150] {
			if !containsEither(board, holdings[i]) {
				require.InDelta(t, countOutsNaively(holdings[i], board, draws), counts[i], 0, "%v on %v", holdings[i], board)
			}
		}
	}
	comboDraw := GetIndex([2]holdem.Card(parseCards(t, "9h 8h")))
	assert.InDelta(t, 15, CountOuts(parseCards(t, "7h 6h 2c"), StraightDraw|FlushDraw)[comboDraw], 0)
	assert.Zero(t, CountOuts(parseCards(t, "7h 6h 2c Kd Ks"), StraightDraw|FlushDraw).Sum())
}
