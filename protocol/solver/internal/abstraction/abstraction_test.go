package abstraction

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver/internal/cfr"
)

func parseCards(t *testing.T, names string) (cards []holdem.Card) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		card, err := holdem.ParseCard(name)
		require.NoError(t, err)
		cards = append(cards, card)
	}
	return cards
}

// Each random walk plays a whole hand on holdem.Game beside the tree. The stacks are deep enough, or equal to the
// tree's, so that every size is legal.
func TestTreeAgreesWithTheRules(t *testing.T) {
	tree, random := NewTree(newCards(new(storedCards))), rand.New(rand.NewPCG(1, 1))
	var endCounts [cfr.Showdown + 1]int
	for range 3000 {
		const bigBlind = 1_000_000
		depth := PreflopDepths[random.IntN(len(PreflopDepths))]
		var game holdem.Game
		setup := holdem.Setup{Button: InPosition, SmallBlind: bigBlind / 2, BigBlind: bigBlind, MinBet: 1}
		setup.Stacks[0], setup.Stacks[1] = int64(depth*bigBlind), int64(depth*bigBlind)
		require.NoError(t, game.Start(setup, ShuffleDeck(random)))
		node, unit := tree.FindRoots(holdem.Preflop, Line{}, depth)[0].Node, float64(bigBlind)
		for {
			player, index := int(tree.Nodes[node].Player), random.IntN(int(tree.Nodes[node].EdgeCount))
			require.Equal(t, game.GetActor(), player)
			require.EqualValues(t, game.GetStreet(), tree.Nodes[node].Round)
			label, edge := tree.GetActions(node)[index], tree.GetEdges(node)[index]
			require.Equal(t, game.GetLegal().Call > 0, tree.GetActions(node)[0].Kind == holdem.Fold)
			if label.Kind == holdem.AllIn && game.GetStreet() != holdem.Preflop {
				break // Its size is that of the root's depth, which is only near the real one.
			}
			to := game.GetCurrentBet() + int64(label.PotFraction*float64(game.GetPot()+game.GetLegal().Call))
			if label.Kind == holdem.Raise && to >= game.GetLegal().MaxTo {
				require.NotEqual(t, holdem.Preflop, game.GetStreet())
				break
			}
			_, err := game.Act(player, holdem.Action{Kind: label.Kind, To: to})
			require.NoError(t, err)
			require.InEpsilon(t, float64(game.GetPlayer(player).Total), float64(edge.Stake)*unit, 0.005)
			endCounts[edge.Kind]++
			if edge.Kind >= cfr.Fold {
				require.Equal(t, edge.Kind == cfr.Fold, game.GetLiveSeats().Len() == 1)
				require.True(t, game.IsBettingOver())
				break
			}
			node = edge.Targets[0]
			if edge.Kind == cfr.NextRound {
				require.Equal(t, holdem.DealtStreet, game.Advance())
				unit *= 2 * float64(edge.Stake)
			}
		}
	}
	require.Greater(t, slices.Min(endCounts[:]), 200)
}

func TestEveryLineHasARoot(t *testing.T) {
	tree, lines := NewTree(newCards(new(storedCards))), map[Line]bool{{}: true}
	for street := range holdem.River {
		nextLines := map[Line]bool{}
		for line := range lines {
			for code := range 5 * 2 * 6 {
				nextLines[line.Extend(street, code%5, code/5%2, math.Pow(2.1, float64(code/10)))] = true
			}
		}
		for line := range nextLines {
			for _, depth := range []float64{0.001, 3, 1e6} {
				roots := tree.FindRoots(street+1, line, depth)
				require.EqualValues(t, street+1, tree.Nodes[roots[0].Node].Round)
			}
		}
		lines = nextLines
	}
}

func TestTranslateSizeIsPseudoHarmonic(t *testing.T) {
	sizes := []float64{0.5, 1, 4}
	require.Equal(t, []Neighbor{{0, 1}}, TranslateSize(sizes, 0.1))
	require.Equal(t, []Neighbor{{1, 1}}, TranslateSize(sizes, 1.001))
	require.Equal(t, []Neighbor{{2, 1}}, TranslateSize(sizes, 50))
	// The paper gives the median between A and B as (A+B+2AB)/(A+B+2).
	neighbors := TranslateSize(sizes, 13.0/7)
	require.Equal(t, []int{1, 2}, []int{neighbors[0].Index, neighbors[1].Index})
	require.InDelta(t, 0.5, neighbors[0].Weight, 1e-9)
}

func TestFeaturesSeparateADrawFromAPairOfEqualEquity(t *testing.T) {
	board := parseCards(t, "Kh 9h 5c 2d")
	all := computeFeatures(board)
	draw, pair := all[ranges.GetIndex([2]holdem.Card(parseCards(t, "Ah 3h")))], all[ranges.GetIndex([2]holdem.Card(parseCards(t, "5d 7s")))]
	require.InDelta(t, draw[0], pair[0], 0.1)
	require.Greater(t, draw[4], 5*pair[4])
}

func TestFitCentroidsFindsClustersAndSearchIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var points []features
	for index := range 600 {
		points = append(points, features{float32(index%3) + random.Float32()/10, random.Float32() / 10})
	}
	for index, centroid := range fitCentroids(points, 3, random) {
		require.InDelta(t, float64(index)+0.05, centroid[0], 0.01)
	}
	centroids := fitCentroids(points, 20, random)
	for _, point := range points {
		nearestDistance := point.computeSquaredDistance(&centroids[findNearestCentroid(centroids, &point)])
		require.False(t, slices.ContainsFunc(centroids, func(centroid features) bool { return point.computeSquaredDistance(&centroid) < nearestDistance }))
	}
}

func TestCanonicalFlopsAndPreflopBucketsHaveTheKnownCounts(t *testing.T) {
	require.Len(t, listCanonicalFlops(), canonicalFlopCount)
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(preflopBuckets[:]))), MaxBuckets)
}

func TestGetBucketsUndoesTheRenamingOfSuits(t *testing.T) {
	stored := &storedCards{BucketCounts: [StreetCount]uint8{holdem.Turn: 3}}
	stored.Centroids[holdem.Turn] = [MaxBuckets]features{{0.3}, {0.8, 0.3, 0.2}, {1.3, 0.8, 0.5}}
	board := parseCards(t, "2c Jd 7c Ks")
	require.Equal(t, stored.computeBuckets(board), newCards(stored).GetBuckets(board))
}

func TestClassifyTexture(t *testing.T) {
	for names, expected := range map[string][2]int{
		"Kh 8d 2c": {int(dryBoard), 2}, "Ah 4d 2c": {int(straightBoard), 2}, "Jh Jd 2c": {int(pairedBoard), 1}, "9h 5h 2h": {int(flushBoard), 0},
		"Kh 8d 2c 7s": {int(dryBoard), 0}, "Qh 7d 2c Ks": {int(dryBoard), 1}, "Kh 8h 2c 3h": {int(flushBoard), 2}, "9h 8d 2c 6s 5s": {int(fourCardBoard), 2},
	} {
		require.Equal(t, 3*expected[0]+expected[1], ClassifyTexture(parseCards(t, names)), names)
	}
}

func TestMeanFeatureIsTheExactEquity(t *testing.T) {
	var uniform ranges.Vector
	uniform.Fill(1)
	// Three cards of a suit give a river the most distinct ranks.
	for _, names := range []string{"Kh 9h 5h 2d 7c", "As Ks Qs Js Ts", "Kh 9h 5c 2d", "7c 7d 7h 7s", "Jc 8c 3d"} {
		board := parseCards(t, names)
		equities, err := ranges.ComputeEquities(t.Context(), board, &uniform, ranges.FlopRunOutCount, 0)
		require.NoError(t, err)
		for index, actual := range computeFeatures(board) {
			require.InDelta(t, equities[index], actual[0]/meanEquityWeight, 1e-4, names)
		}
	}
}

func BenchmarkTurnFeatures(b *testing.B) {
	for b.Loop() {
		computeFeatures([]holdem.Card{3, 15, 28, 49})
	}
}
