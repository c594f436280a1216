package ranges

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
)

// computeEquityNaively is the weighted mean of the exact matchups, or 0 if there is none.
func computeEquityNaively(hole [2]holdem.Card, board []holdem.Card, weights *Vector) float64 {
	var won, faced float64
	for i, opponent := range holdings {
		if weights[i] > 0 && !containsEither(board, hole) && !containsEither(board, opponent) && !containsEither(hole[:], opponent) {
			won += weights[i] * holdem.ComputeHeadsUpEquity(hole, opponent, board)
			faced += weights[i]
		}
	}
	if faced == 0 {
		return 0
	}
	return won / faced
}

func TestExactEquitiesMatchNaiveDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, boardSize := range []int{0, 3, 4, 5} {
		// One holding has nearly all the weight of skewed, so its blockers face only the rest.
		skewed := newRandomRange(random, 8)
		skewed[HoldingCount-1] = 1e20
		for _, weights := range []*Vector{newRandomRange(random, 1), newRandomRange(random, 30), newRandomRange(random, 3000), skewed} {
			board := dealCards(random, boardSize)
			equities, err := ComputeEquities(t.Context(), board, weights, FlopRunOutCount, 1)
			require.NoError(t, err)
			for _, i := range append(random.Perm(HoldingCount)[:40], HoldingCount-2, HoldingCount-1) {
				expected := computeEquityNaively(holdings[i], board, weights)
				require.InDelta(t, expected, equities[i], 1e-9, "%v on %v", holdings[i], board)
				if !containsEither(board, holdings[i]) {
					equity, _ := ComputeEquity(holdings[i], board, weights, math.MaxInt32, 1)
					require.InDelta(t, expected, equity, 1e-9)
				}
			}
		}
	}
}

func TestPreflopEquitiesMatchPublishedValues(t *testing.T) {
	equities, err := ComputeEquities(t.Context(), nil, parseRange(t, "any"), 0, 0)
	require.NoError(t, err)
	for names, expected := range map[string]float64{"As Ah": 0.8520, "As Ks": 0.6704, "7c 2d": 0.3458, "3c 2d": 0.3230} {
		assert.InDelta(t, expected, equities[GetIndex([2]holdem.Card(parseCards(t, names)))], 0.0001, names)
	}
}

func TestSampledEquityIsUnbiasedAndSeeded(t *testing.T) {
	const seedCount = 200
	random := rand.New(rand.NewPCG(5, 5))
	for _, boardSize := range []int{0, 3} {
		cards, weights := dealCards(random, 2+boardSize), newRandomRange(random, 400)
		estimate := func(seed int) float64 {
			equity, ok := ComputeEquity([2]holdem.Card(cards), cards[2:], weights, 250, uint64(seed))
			require.True(t, ok)
			return equity
		}
		var mean float64
		for seed := range seedCount {
			mean += estimate(seed) / seedCount
		}
		assert.InDelta(t, computeEquityNaively([2]holdem.Card(cards), cards[2:], weights), mean, 0.007)
		assert.InDelta(t, estimate(1), estimate(1), 0)
	}
}

func TestSampledFlopEquitiesAreClose(t *testing.T) {
	weights := parseRange(t, "22+, A2s+, K9s+, T9s-54s, ATo+, KQo")
	for seed, names := range []string{"Ah 7d 2c", "9h 8h 7c", "Ks Kd 4s"} {
		exact, _ := ComputeEquities(t.Context(), parseCards(t, names), weights, FlopRunOutCount, 0)
		sampled, _ := ComputeEquities(t.Context(), parseCards(t, names), weights, 147, uint64(seed))
		var squaredError float64
		for i := range exact {
			difference := exact[i] - sampled[i]
			squaredError += difference * difference / FlopRunOutCount
		}
		assert.Positive(t, squaredError)
		assert.Less(t, math.Sqrt(squaredError), 0.02, names)
	}
}

func TestEquityReportsABlockedRange(t *testing.T) {
	_, ok := ComputeEquity([2]holdem.Card(parseCards(t, "As Ah")), parseCards(t, "Ad 2c 3c"), parseRange(t, "AA"), 100, 0)
	assert.False(t, ok)
}

func TestEquitiesStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	equities, err := ComputeEquities(ctx, parseCards(t, "Ah 7d 2c"), parseRange(t, "any"), FlopRunOutCount, 0)
	require.ErrorIs(t, err, context.Canceled)
	assert.Zero(t, equities.Sum())
}

func BenchmarkEquity(b *testing.B) {
	hole, cards, weights := [2]holdem.Card(parseCards(b, "Qs Jh")), parseCards(b, "9h 8h 2c Kd 3s"), parseRange(b, "any")
	for _, boardSize := range []int{0, 3, 4, 5} {
		b.Run(fmt.Sprint("one/", boardSize), func(b *testing.B) {
			for b.Loop() {
				ComputeEquity(hole, cards[:boardSize], weights, 1000, 1)
			}
		})
		b.Run(fmt.Sprint("all/", boardSize), func(b *testing.B) {
			for b.Loop() {
				_, _ = ComputeEquities(b.Context(), cards[:boardSize], weights, 147, 1)
			}
		})
	}
}
