package cfr

import (
	"math"
	"math/rand/v2"
)

// explorationRate is the probability that a traversal follows a non-terminal action that the current strategy
// never plays. Every update at or below the action is divided by it, and so stays unbiased. To bound the
// variance, a path is subsampled only once.
const explorationRate = 0.25

// Trainer holds the regrets and the strategy sums of a Graph.
type Trainer struct {
	graph *Graph
	// Values holds, for each information set, the regret of each action and then the strategy sum of each action.
	// It is the whole state of the training, so a checkpoint stores it.
	Values      []float32
	tableStarts [MaxTables]int
}

// NewTrainer returns a Trainer whose strategy is uniform.
func NewTrainer(graph *Graph) *Trainer {
	var tableStarts [MaxTables]int
	entryCount := 0
	for index, table := range graph.Tables {
		tableStarts[index] = entryCount
		entryCount += table.RowCount * table.ColumnCount
	}
	return &Trainer{graph: graph, Values: make([]float32, 2*entryCount), tableStarts: tableStarts}
}

func (t *Trainer) findRowStart(table, row int) int {
	return t.tableStarts[table] + row*t.graph.Tables[table].ColumnCount
}

// GetStrategySums returns the average strategy of node in row, not normalised.
func (t *Trainer) GetStrategySums(node int32, row int) []float32 {
	n := &t.graph.Nodes[node]
	return t.Values[2*(t.findRowStart(int(n.Table), row)+int(n.Column))+int(n.EdgeCount):][:n.EdgeCount]
}

// Discount ends the epoch with the given number, counted from 1. In the result, each epoch has a weight
// proportional to its number.
func (t *Trainer) Discount(epoch int) {
	factor := float32(epoch) / float32(epoch+1)
	for index := range t.Values {
		t.Values[index] *= factor
	}
}

// Iterate traverses the graph from root once for each player, on the cards of deal. It allocates nothing.
func (t *Trainer) Iterate(root int32, deal *Deal, random *rand.PCG) {
	walk := traversal{nodes: t.graph.Nodes, edges: t.graph.Edges, values: t.Values, random: random}
	for table, row := range deal.Rows {
		walk.rowStarts[table] = t.findRowStart(table, row)
	}
	for walk.player = range uint8(2) {
		for round, share := range deal.Shares {
			walk.showdownSigns[round] = (2*share - 1) * (1 - 2*float32(walk.player))
			walk.targetDraws[round] = walk.drawUniform()
		}
		walk.visitNode(root, 1)
	}
}

// traversal updates the regrets of player and the strategy sums of the opponent.
type traversal struct {
	nodes     []Node
	edges     []Edge
	values    []float32
	random    *rand.PCG
	player    uint8
	rowStarts [MaxTables]int
	// showdownSigns holds, for each round, the multiple of its stake that player wins at a showdown.
	showdownSigns [MaxRounds]float32
	// targetDraws selects the target of every NextRound edge of a round, which correlates the actions' values.
	targetDraws [MaxRounds]float32
}

func (w *traversal) drawUniform() float32 { return float32(w.random.Uint64()>>40) / (1 << 24) }

// visitNode returns a sample of the node's value for w.player. weight is the importance weight of its updates.
func (w *traversal) visitNode(index int32, weight float32) float32 {
	node := &w.nodes[index]
	edges := w.edges[node.FirstEdge:][:node.EdgeCount]
	entries := w.values[2*(w.rowStarts[node.Table%MaxTables]+int(node.Column)):]
	regrets, sums := entries[:len(edges)], entries[len(edges):][:len(edges)]

	var buffer [MaxActions]float32
	strategy := buffer[:len(edges)]
	matchRegrets(regrets, strategy)
	if node.Player != w.player {
		for action, probability := range strategy {
			sums[action] += weight * probability
		}
		return w.sampleOpponent(node, edges, strategy, weight)
	}

	var actionValues, weights [MaxActions]float32
	var nodeValue float32
	for action, probability := range strategy {
		edge := &edges[action]
		weights[action] = weight
		if probability == 0 && edge.Kind < Fold && weight == 1 {
			if w.drawUniform() >= explorationRate {
				weights[action] = 0
				continue
			}
			weights[action] /= explorationRate
		}
		actionValues[action] = w.followEdge(node, edge, weights[action])
		nodeValue += probability * actionValues[action]
	}
	for action := range regrets {
		regrets[action] += weights[action] * (actionValues[action] - nodeValue)
	}
	return nodeValue
}

// sampleOpponent follows one action of strategy. It treats all terminal actions as one, whose value is their
// exact expectation, which lowers the variance at no cost.
func (w *traversal) sampleOpponent(node *Node, edges []Edge, strategy []float32, weight float32) float32 {
	draw := w.drawUniform()
	var terminalValue, terminalProbability float32
	var lastEdge *Edge
	for action, probability := range strategy {
		if probability == 0 {
			continue
		}
		lastEdge = &edges[action]
		if lastEdge.Kind >= Fold {
			terminalValue += probability * w.followEdge(node, lastEdge, weight)
			terminalProbability += probability
		} else if draw -= probability; draw < 0 {
			return w.followEdge(node, lastEdge, weight)
		}
	}
	if terminalProbability == 0 { // rounding made the probabilities sum to less than draw
		return w.followEdge(node, lastEdge, weight)
	}
	return terminalValue / terminalProbability
}

func (w *traversal) followEdge(node *Node, edge *Edge, weight float32) float32 {
	switch edge.Kind {
	case Decision:
		return w.visitNode(edge.Targets[0], weight)
	case NextRound:
		target := edge.Targets[0]
		if w.targetDraws[node.Round%MaxRounds] < edge.SecondTargetShare {
			target = edge.Targets[1]
		}
		return 2 * edge.Stake * w.visitNode(target, weight)
	case Showdown:
		return edge.Stake * w.showdownSigns[node.Round%MaxRounds]
	}
	if node.Player == w.player {
		return -edge.Stake
	}
	return edge.Stake
}

// matchRegrets sets strategy in proportion to the positive regrets, or to uniform if none is positive.
func matchRegrets(regrets, strategy []float32) {
	var total float32
	for action, regret := range regrets {
		strategy[action] = ClampToPositive(regret)
		total += strategy[action]
	}
	if total < minRegretTotal {
		for action := range strategy {
			strategy[action] = 1 / float32(len(strategy))
		}
		return
	}
	scale := 1 / total
	for action := range strategy {
		strategy[action] *= scale
	}
}

// minRegretTotal is the smallest sum of regrets that matchRegrets inverts. A subnormal sum would overflow.
const minRegretTotal = 1e-30

// ClampToPositive is max(value, 0), without a branch and without the built-in function's checks for NaN.
func ClampToPositive(value float32) float32 {
	bits := math.Float32bits(value)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}
