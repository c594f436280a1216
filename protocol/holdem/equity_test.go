package holdem

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHeadsUpEquityAgreesWithEveryBoard(t *testing.T) {
	skipUnderRace(t)
	for n := range 600 {
		deck, known := buildDeck(n), 3+n%3
		if n < 20 {
			known = 0
		}
		a, b := [7]Card{deck[0], deck[1]}, [7]Card{deck[2], deck[3]}
		copy(a[2:], deck[4:4+known])
		var halfPots, boards float64
		forEachCombination(deck[4+known:], a[2+known:], func() {
			copy(b[2:], a[2:])
			boards++
			if ownRank, opponentRank := Evaluate(a[:]), Evaluate(b[:]); ownRank > opponentRank {
				halfPots += 2
			} else if ownRank == opponentRank {
				halfPots++
			}
		})
		require.InDelta(t, halfPots/boards/2, ComputeHeadsUpEquity([2]Card(a[:]), [2]Card(b[:]), deck[4:4+known]), 1e-12, deck[:4+known])
	}
}

func TestEquityApproximatesKnownValues(t *testing.T) {
	for _, c := range []struct {
		holding   string
		opponents int
		expected  float64
	}{
		{"As Ah", 1, 0.8520}, {"7c 2d", 1, 0.3458}, {"As Ks", 1, 0.6704}, {"As Ah", 2, 0.734}, {"As Ah", 8, 0.346},
		{"2c 3d As Ks Qs Js Ts", 1, 0.5}, {"2c 3d As Ks Qs Js Ts", 3, 0.25}, {"As Ks Qs Js Ts", 8, 1}, {"2c 3d", 0, 1},
	} {
		holding := parseCards(c.holding)
		assert.InDelta(t, c.expected, EstimateEquity([2]Card(holding), holding[2:], c.opponents, 150_000, 1), 0.005, c)
	}
}

func TestEquityAgreesWithEveryOpponent(t *testing.T) {
	for n := range 12 {
		deck := buildDeck(n)
		hole, board, rest := [2]Card(deck[:]), deck[2:5+n%3], deck[5+n%3:]
		var opponent [2]Card
		var sum, count float64
		forEachCombination(rest, opponent[:], func() { sum, count = sum+ComputeHeadsUpEquity(hole, opponent, board), count+1 })
		assert.InDelta(t, sum/count, EstimateEquity(hole, board, 1, 50_000, uint64(n)), 0.008)
	}
}

func TestEquityIsDeterministicPerSeed(t *testing.T) {
	results := map[float64]bool{}
	for _, seed := range []uint64{1, 2, 1, 2} {
		results[EstimateEquity([2]Card(parseCards("Jh Th")), nil, 1, 10_000, seed)] = true
	}
	assert.Len(t, results, 2)
}

// BenchmarkEquity reports the time per sample.
func BenchmarkEquity(b *testing.B) {
	for _, known := range []int{0, 3} {
		b.Run(fmt.Sprint("board-", known), func(b *testing.B) {
			const samples = 50_000
			for n := 0; n < b.N; n += samples {
				deck := buildDeck(n / samples)
				EstimateEquity([2]Card(deck[:]), deck[2:2+known], 1, min(samples, b.N-n), uint64(n))
			}
		})
	}
}

func BenchmarkHeadsUpEquity(b *testing.B) {
	for _, known := range []int{0, 3} {
		b.Run(fmt.Sprint("board-", known), func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				deck := buildDeck(n)
				ComputeHeadsUpEquity([2]Card(deck[:]), [2]Card(deck[2:]), deck[4:4+known])
			}
		})
	}
}
