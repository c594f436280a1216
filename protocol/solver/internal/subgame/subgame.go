// Package subgame solves one round of betting that ends in a showdown, for the real pot, stacks and bet sizes. It runs
// discounted CFR+ on whole ranges, whose holdings the caller has merged into GroupCount groups.
package subgame

import (
	"math"

	"felt/protocol/solver/internal/cfr"
)

// GroupCount is the number of groups of holdings.
const GroupCount = 32

// Vector has one number for each group.
type Vector [GroupCount]float32

// Showdown sets values to what each group of player wins, for a stake of 1, against the opponent's reach.
type Showdown func(player int, reach, values *Vector)

// CompareGroups is the Showdown of groups that are ordered from the strongest down.
func CompareGroups(_ int, reach, values *Vector) {
	balance := reach.sum() // The weight below a group, less the weight above it.
	for group, weight := range reach {
		values[group] = balance - weight
		balance -= 2 * weight
	}
}

func (v *Vector) sum() float32 {
	var even, odd float32
	for group := 0; group < GroupCount; group += 2 {
		even, odd = even+v[group], odd+v[group+1]
	}
	return even + odd
}

// Node is a decision of Player if it has Children. Otherwise Player has folded and loses Stake, if IsFold, or each
// player has Stake in the showdown.
type Node struct {
	Player   int
	Children []*Node
	Stake    float32
	IsFold   bool

	// These belong to the action that leads to the node.
	regrets, strategy, strategySums, reach, values Vector
}

// Solve trains the tree at root. Node.GetProbabilities then returns the result.
func Solve(root *Node, ranges *[2]Vector, showdown Showdown, iterationCount int) {
	root.resetStrategy()
	for iteration := range iterationCount {
		number := float64(iteration + 1)
		growth := number * math.Sqrt(number)
		current := pass{showdown: showdown, regretDiscount: float32(growth / (growth + 1)), strategyWeight: float32(number * number)}
		for current.player = range 2 {
			current.visitNode(root, &ranges[1-current.player])
		}
	}
}

func (n *Node) resetStrategy() {
	for _, child := range n.Children {
		for group := range GroupCount {
			child.strategy[group] = 1 / float32(len(n.Children))
		}
		child.resetStrategy()
	}
}

// GetProbabilities returns each group's average probability of the action at index.
func (n *Node) GetProbabilities(index int) (probabilities [GroupCount]float64) {
	for group := range GroupCount {
		var total float64
		for _, child := range n.Children {
			total += float64(child.strategySums[group])
		}
		if probabilities[group] = 1 / float64(len(n.Children)); total > 0 {
			probabilities[group] = float64(n.Children[index].strategySums[group]) / total
		}
	}
	return probabilities
}

// pass updates the regrets of player and the strategy sums of the opponent.
type pass struct {
	player                         int
	showdown                       Showdown
	regretDiscount, strategyWeight float32
}

// visitNode sets node.values to the counterfactual values of p.player against the opponent's reach.
func (p *pass) visitNode(node *Node, reach *Vector) {
	values := &node.values
	switch {
	case node.IsFold:
		value := node.Stake * reach.sum()
		if node.Player == p.player {
			value = -value
		}
		for group := range values {
			values[group] = value
		}
	case len(node.Children) == 0:
		p.showdown(p.player, reach, values)
		for group := range values {
			values[group] *= node.Stake
		}
	case node.Player == p.player:
		p.updateRegrets(node, reach)
	default:
		*values = Vector{}
		for _, child := range node.Children {
			childReach := &child.reach
			for group := range GroupCount {
				childReach[group] = reach[group] * child.strategy[group]
				child.strategySums[group] += p.strategyWeight * childReach[group]
			}
			p.visitNode(child, childReach)
			for group := range GroupCount {
				values[group] += child.values[group]
			}
		}
	}
}

func (p *pass) updateRegrets(node *Node, reach *Vector) {
	// minRegret keeps the sum of the regrets positive, so that the strategy is uniform when none is.
	const minRegret = 1e-9
	var values, scales Vector
	discount := p.regretDiscount
	for _, child := range node.Children {
		p.visitNode(child, reach)
		for group := range GroupCount {
			values[group] += child.strategy[group] * child.values[group]
		}
	}
	for _, child := range node.Children {
		for group := range GroupCount {
			regret := cfr.ClampToPositive(discount*child.regrets[group]+child.values[group]-values[group]) + minRegret
			child.regrets[group] = regret
			scales[group] += regret
		}
	}
	for group := range GroupCount {
		scales[group] = 1 / scales[group]
	}
	for _, child := range node.Children {
		for group := range GroupCount {
			child.strategy[group] = child.regrets[group] * scales[group]
		}
	}
	node.values = values
}
