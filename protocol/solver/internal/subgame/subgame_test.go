package subgame

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// In the clairvoyance game the bettor holds the best or the worst hand, and the caller one between them. With a bet
// of s pots, the equilibrium has s/(1+s) bluffs for each value bet, and calls with probability 1/(1+s).
func TestSolveFindsTheClairvoyanceEquilibrium(t *testing.T) {
	const best, middle, worst = 0, 1, 2
	for _, size := range []float32{0.5, 1, 10} {
		response := &Node{Player: 1, Children: []*Node{{Player: 1, IsFold: true, Stake: 0.5}, {Stake: 0.5 + size}}}
		root := &Node{Children: []*Node{{Stake: 0.5}, response}}
		Solve(root, &[2]Vector{{best: 0.3, worst: 0.7}, {middle: 1}}, CompareGroups, 2000)
		require.InDelta(t, 1, root.GetProbabilities(1)[best], 0.01)
		require.InDelta(t, 0.3/0.7*size/(1+size), root.GetProbabilities(1)[worst], 0.01)
		require.InDelta(t, 1/(1+size), response.GetProbabilities(1)[middle], 0.01)
	}
}
