package cfr

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// limitGame is a limit poker game with three ranks, an ante of 1 and one private card for each player.
type limitGame struct {
	graph    Graph
	betSizes []float32 // by round
	maxBets  int       // in one round
	deals    []Deal    // equally probable
}

func newLimitGame(copiesOfRank, maxBets int, betSizes ...float32) *limitGame {
	game := &limitGame{betSizes: betSizes, maxBets: maxBets}
	for table, rowCount := range []int{3, 3, 9, 9} {
		game.graph.Tables[table].RowCount = rowCount
	}
	game.addNode(0, 0, 0, [2]float32{1, 1}, 1)
	cardCount := 3 * copiesOfRank
	for code := range cardCount * cardCount * cardCount {
		first, second, public := code%cardCount, code/cardCount%cardCount, code/cardCount/cardCount
		if first == second || public == first || public == second {
			continue
		}
		var deal Deal
		var strengths [2]int
		for player, card := range []int{first, second} {
			deal.Rows[player], deal.Rows[2+player], strengths[player] = card%3, card%3*3+public%3, card%3
			if card%3 == public%3 {
				strengths[player] = 3
			}
		}
		deal.Shares[len(betSizes)-1] = float32(1+max(-1, min(1, strengths[0]-strengths[1]))) / 2
		game.deals = append(game.deals, deal)
	}
	return game
}

// addNode adds the subtree after actionCount actions of round, of which betCount were bets. unit is in chips.
func (g *limitGame) addNode(round, actionCount, betCount int, stakes [2]float32, unit float32) int32 {
	player := actionCount % 2
	var edges []Edge
	if betCount > 0 {
		edges = append(edges, Edge{Kind: Fold, Stake: stakes[player] / unit})
	}
	stakes[player] = stakes[1-player]
	call := Edge{Kind: Showdown, Stake: stakes[player] / unit}
	if actionCount == 0 {
		call.Kind, call.Targets[0] = Decision, -1
	} else if round+1 < len(g.betSizes) {
		call.Kind = NextRound
	}
	edges = append(edges, call)
	if betCount < g.maxBets {
		edges = append(edges, Edge{Kind: Decision})
	}
	node := g.graph.AddNode(player, round, 2*round+player, len(edges))
	for index, edge := range edges {
		switch {
		case edge.Kind == NextRound:
			edge.Targets[0] = g.addNode(round+1, 0, 0, stakes, 2*stakes[0])
		case edge.Kind == Decision && edge == call:
			edge.Targets[0] = g.addNode(round, 1, 0, stakes, unit)
		case edge.Kind == Decision:
			raised := stakes
			raised[player] += g.betSizes[round]
			edge.Targets[0] = g.addNode(round, actionCount+1, betCount+1, raised, unit)
		}
		g.graph.GetEdges(node)[index] = edge
	}
	return node
}

func (g *limitGame) trainStrategy(epochCount, epochIterations int) *Trainer {
	trainer, source := NewTrainer(&g.graph), rand.NewPCG(1, 2)
	random := rand.New(source)
	for epoch := 1; epoch <= epochCount; epoch++ {
		for range epochIterations {
			trainer.Iterate(0, &g.deals[random.IntN(len(g.deals))], source)
		}
		trainer.Discount(epoch)
	}
	return trainer
}

// computeValues returns player 0's exact winnings in each deal, multiplied by the deal's reach. responder plays a
// best response, unless it is -1.
func (g *limitGame) computeValues(trainer *Trainer, index int32, reaches []float64, responder int) []float64 {
	node := g.graph.Nodes[index]
	sign, isResponding := 1-2*float64(node.Player), int(node.Player) == responder
	values := make([]float64, len(g.deals))
	bestTotals := slices.Repeat([]float64{math.Inf(-1)}, g.graph.Tables[node.Table].RowCount)
	for action, edge := range g.graph.GetEdges(index) {
		actionValues := slices.Clone(reaches)
		for i := range g.deals {
			if sums := trainer.GetStrategySums(index, g.deals[i].Rows[node.Table]); !isResponding {
				var total float32
				for _, sum := range sums {
					total += sum
				}
				actionValues[i] *= float64(sums[action] / max(total, minRegretTotal))
			}
		}
		if edge.Kind < Fold {
			actionValues = g.computeValues(trainer, edge.Targets[0], actionValues, responder)
		}
		totals := make([]float64, len(bestTotals))
		for i, deal := range g.deals {
			stake := float64(edge.Stake)
			actionValues[i] *= [...]float64{Decision: 1, NextRound: 2 * stake, Fold: -sign * stake, Showdown: stake * float64(2*deal.Shares[node.Round]-1)}[edge.Kind]
			totals[deal.Rows[node.Table]] += sign * actionValues[i]
		}
		for i, deal := range g.deals {
			if row := deal.Rows[node.Table]; !isResponding {
				values[i] += actionValues[i]
			} else if totals[row] > bestTotals[row] {
				values[i] = actionValues[i]
			}
		}
		for row := range totals {
			bestTotals[row] = max(bestTotals[row], totals[row])
		}
	}
	return values
}

func (g *limitGame) computeGameValue(trainer *Trainer, responder int) (total float64) {
	for _, value := range g.computeValues(trainer, 0, slices.Repeat([]float64{1}, len(g.deals)), responder) {
		total += value / float64(len(g.deals))
	}
	return total
}

func TestTrainerReachesKnownGameValues(t *testing.T) {
	for name, test := range map[string]struct {
		game                                 *limitGame
		expectedValue, uniformExploitability float64
		valueTolerance, maxExploitability    float64
		epochIterations                      int
	}{
		"Kuhn":  {newLimitGame(1, 1, 1), -1.0 / 18, 0.458333, 0.001, 0.004, 4000},
		"Leduc": {newLimitGame(2, 2, 2, 4), -0.085606, 2.373611, 0.003, 0.035, 16000},
	} {
		t.Run(name, func(t *testing.T) {
			computeExploitability := func(trainer *Trainer) float64 {
				return (test.game.computeGameValue(trainer, 0) - test.game.computeGameValue(trainer, 1)) / 2
			}
			// The published exploitability of the uniform strategy checks the game's rules and the best response.
			uniform := NewTrainer(&test.game.graph)
			for index := range uniform.Values {
				uniform.Values[index] = 1
			}
			require.InDelta(t, test.uniformExploitability, computeExploitability(uniform), 1e-5)

			trainer := test.game.trainStrategy(50, test.epochIterations)
			value, exploitability := test.game.computeGameValue(trainer, -1), computeExploitability(trainer)
			t.Logf("value %.5f, exploitability %.5f", value, exploitability)
			require.InDelta(t, test.expectedValue, value, test.valueTolerance)
			require.Less(t, exploitability, test.maxExploitability)
		})
	}
}

func TestIterateDoesNotAllocate(t *testing.T) {
	game := newLimitGame(2, 2, 2, 4)
	trainer, source := NewTrainer(&game.graph), rand.NewPCG(1, 2)
	require.Zero(t, testing.AllocsPerRun(10, func() { trainer.Iterate(0, &game.deals[0], source) }))
}
