package holdem

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// addEveryBoard is the naive version of ComputeEquities: it adds each hand's share of every board.
func addEveryBoard(holes [][2]Card, board, unseen []Card, shares []float64) (boardCount float64) {
	if len(board) < 5 {
		for i, card := range unseen {
			boardCount += addEveryBoard(holes, append(board, card), unseen[i+1:], shares)
		}
		return boardCount
	}
	var ranks [MaxSeats]Rank
	var cards [7]Card
	copy(cards[2:], board)
	for i, hole := range holes {
		cards[0], cards[1] = hole[0], hole[1]
		ranks[i] = Evaluate(cards[:])
	}
	best, winnerCount := slices.Max(ranks[:]), 0.0
	for _, rank := range ranks {
		if rank == best {
			winnerCount++
		}
	}
	for i := range holes {
		if ranks[i] == best {
			shares[i] += 1 / winnerCount
		}
	}
	return 1
}

func TestComputeEquitiesMatchesEnumeratingEveryBoard(t *testing.T) {
	for seed := range 120 {
		deck := Shuffle(Seed{byte(seed)})
		holes := make([][2]Card, 2+seed%8)
		for i := range holes {
			holes[i] = [2]Card(deck[2*i:])
		}
		boardSize, rest := 3+seed%3, deck[2*len(holes):]
		if seed < 8 && seed%2 == 1 {
			boardSize = 0
		}
		board, deadCards, unseen := rest[:boardSize], rest[boardSize:boardSize+seed%5], rest[boardSize+seed%5:]
		expected := make([]float64, len(holes))
		boardCount := addEveryBoard(holes, append(make([]Card, 0, 5), board...), unseen, expected)
		for i, equity := range ComputeEquities(holes, board, deadCards) {
			require.InDelta(t, expected[i]/boardCount, equity, 1e-9, "seed %d", seed)
		}
	}
}

func BenchmarkComputeEquitiesOfThreeBeforeTheFlop(b *testing.B) {
	deck := Shuffle(Seed{})
	for b.Loop() {
		ComputeEquities([][2]Card{[2]Card(deck[:]), [2]Card(deck[2:]), [2]Card(deck[4:])}, nil, nil)
	}
}
