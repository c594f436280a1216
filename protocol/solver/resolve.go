package solver

import (
	"math"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver/internal/abstraction"
	"felt/protocol/solver/internal/blueprint"
	"felt/protocol/solver/internal/subgame"
)

const (
	resolveIterationCount = 80
	// uniformShare is the part of the opponent's range that is any two cards. Without it, a holding that the
	// blueprint never brings here would not be answered at all.
	uniformShare = 0.15
	// minActionProbability is the probability below which an action is a remainder of the first iterations.
	minActionProbability = 0.01
)

// computeRanges returns each player's range at the start of the current street, if both had played the blueprint.
func computeRanges(strategy *blueprint.Blueprint, hand *history) *[2]ranges.Vector {
	weights := new([2]ranges.Vector)
	for player := range weights {
		weights[player].Fill(1)
		weights[player].RemoveCards(hand.view.GetBoard()...)
	}
	for street := range hand.view.Street {
		followRound(strategy, &hand.rounds[street]).applyLikelihoods(weights)
	}
	return weights
}

// resolveRiver solves the river again at each of the seat's decisions, from just before the opponent's last action,
// with that action's real size in the tree. Each solution narrows both ranges for the next.
func resolveRiver(strategy *blueprint.Blueprint, hand *history) Policy {
	river, weights := &hand.rounds[holdem.River], computeRanges(strategy, hand)
	holdings := sortByStrength(river.board)
	state, steps := newBettingState(hand), river.steps
	for {
		var observed []step
		if state.player != hand.player {
			observed, steps = steps[:1], steps[1:]
		}
		normalizeRanges(weights, hand.player, river.board)
		groups := groupByStrength(holdings, weights)
		root, decision, options := buildSubgame(state, observed)
		subgame.Solve(root, groups.sumRanges(weights), subgame.CompareGroups, resolveIterationCount)
		if len(steps) == 0 {
			return groups.buildPolicy(hand.view, decision, options)
		}
		if len(observed) > 0 {
			groups.multiplyRange(&weights[state.player], root.GetProbabilities(slices.Index(root.Children, decision)))
			state = state.applyAction(observed[0])
		}
		groups.multiplyRange(&weights[hand.player], decision.GetProbabilities(findNearestOption(options, steps[0])))
		state, steps = state.applyAction(steps[0]), steps[1:]
	}
}

// normalizeRanges gives each range a total of 1, and mixes uniformShare into that of the opponent of player.
func normalizeRanges(weights *[2]ranges.Vector, player int, board []holdem.Card) {
	weights[player].Normalize()
	opponent, unseenCount := &weights[1-player], float64(int(holdem.UnknownCard)-len(board))
	opponent.Normalize()
	for index, weight := range opponent {
		opponent[index] = (1-uniformShare)*weight + uniformShare/(unseenCount*(unseenCount-1)/2)
	}
	opponent.RemoveCards(board...)
}

// findNearestOption returns the index of the option that the seat played as actual.
func findNearestOption(options []abstraction.Action, actual step) (nearest int) {
	bestDistance := math.Inf(1)
	for index, option := range options {
		if distance := math.Abs(option.PotFraction - actual.potFraction); option.Kind != holdem.Fold && distance < bestDistance {
			nearest, bestDistance = index, distance
		}
	}
	return nearest
}

// grouping holds the group of each holding.
type grouping [ranges.HoldingCount]uint8

// sortByStrength returns each possible holding's rank above its 16-bit index, from the strongest down.
func sortByStrength(board []holdem.Card) []uint32 {
	holdings := make([]uint32, 0, ranges.HoldingCount)
	for index, rank := range ranges.ComputeRanks(board) {
		if rank > 0 {
			holdings = append(holdings, uint32(rank)<<16|uint32(index))
		}
	}
	slices.Sort(holdings)
	slices.Reverse(holdings)
	return holdings
}

// groupByStrength cuts the sorted holdings into groups. The cuts are closest at the top of the two ranges, which
// decides the largest pots, and never separate equal ranks.
func groupByStrength(holdings []uint32, weights *[2]ranges.Vector) *grouping {
	groups, group, cumulativeWeight := new(grouping), 0, 0.0
	for position, entry := range holdings {
		limit := float64(group+1) / subgame.GroupCount
		if position > 0 && entry>>16 != holdings[position-1]>>16 && cumulativeWeight >= limit*limit {
			group = min(group+1, subgame.GroupCount-1)
		}
		index := uint16(entry)
		groups[index] = uint8(group)
		cumulativeWeight += (weights[0][index] + weights[1][index]) / 2
	}
	return groups
}

func (g *grouping) sumRanges(weights *[2]ranges.Vector) *[2]subgame.Vector {
	// minWeight gives every group a strategy, and keeps the solver's products from becoming subnormal.
	const minWeight = 1e-6
	sums := new([2]subgame.Vector)
	for player := range sums {
		for index, group := range g {
			sums[player][group] += float32(weights[player][index])
		}
		for group, sum := range sums[player] {
			sums[player][group] = max(sum, minWeight)
		}
	}
	return sums
}

func (g *grouping) multiplyRange(weights *ranges.Vector, probabilities [subgame.GroupCount]float64) {
	for index, group := range g {
		weights[index] *= probabilities[group] + minLikelihood
	}
}

func (g *grouping) buildPolicy(view *holdem.View, decision *subgame.Node, options []abstraction.Action) (policy Policy) {
	probabilities := make([][subgame.GroupCount]float64, len(options))
	var totals [subgame.GroupCount]float64
	for option := range options {
		for group, probability := range decision.GetProbabilities(option) {
			if probability >= minActionProbability {
				probabilities[option][group] = probability
				totals[group] += probability
			}
		}
	}
	policy.Probabilities = make([]ranges.Vector, 0, len(options))
	for option, label := range options {
		vector := policy.GetOrAddVector(buildAction(view, label, 1))
		for index, group := range g {
			vector[index] += probabilities[option][group] / totals[group]
		}
	}
	return policy
}
