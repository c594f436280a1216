package solver

import (
	"math"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver/internal/abstraction"
	"felt/protocol/solver/internal/blueprint"
	"felt/protocol/solver/internal/cfr"
)

const (
	// minLikelihood is added to the probability of each past action, so that a history which the strategy never
	// plays still has a posterior.
	minLikelihood = 1e-4
	// maxDepthRatio is how much deeper than a tree the stacks may be for its all-in to be played as all-in. Beyond
	// that, the all-in is played as a bet of its size in the tree.
	maxDepthRatio = 2
	// endOfRound is the node of a path that has left its street.
	endOfRound = -1
)

// path is one way to map the steps of a round to the tree.
type path struct {
	node   int32
	weight float64
	// depthRatio is the real depth divided by that of the path's root.
	depthRatio float64
	// foldScale multiplies the probability of a fold at node, and the rest of that probability calls. It is below 1
	// after a raise that is smaller than every size in the tree.
	foldScale float64
	// reaches holds, for each player and bucket, the probability of that player's actions on the path.
	reaches [2]blueprint.BucketValues
}

// translation is every mapping of a round to the tree. Randomised translation would draw one path and keep it secret.
// Averaging the paths by their posterior probabilities plays identically, and needs no state between decisions.
type translation struct {
	blueprint *blueprint.Blueprint
	texture   int
	buckets   *abstraction.Buckets
	paths     []path
}

// followRound translates the steps of current.
func followRound(strategy *blueprint.Blueprint, current *round) *translation {
	t := &translation{blueprint: strategy, texture: abstraction.ClassifyTexture(current.board), buckets: strategy.Cards.GetBuckets(current.board)}
	for _, root := range strategy.Tree.FindRoots(current.street, current.line, current.depth) {
		start := path{node: root.Node, weight: root.Weight, depthRatio: current.depth / root.Depth, foldScale: 1}
		for bucket := range abstraction.MaxBuckets {
			start.reaches[0][bucket], start.reaches[1][bucket] = 1, 1
		}
		t.paths = append(t.paths, start)
	}
	for _, next := range current.steps {
		var extended []path
		for index := range t.paths {
			if t.paths[index].node != endOfRound {
				extended = t.appendExtensions(extended, &t.paths[index], next)
			}
		}
		t.paths = extended
	}
	return t
}

func (t *translation) getStrategy(from *path) []blueprint.BucketValues {
	strategy := t.blueprint.GetStrategy(from.node, t.texture)
	if from.foldScale < 1 {
		for bucket, probability := range strategy[0] {
			strategy[0][bucket] = probability * from.foldScale
			strategy[1][bucket] += probability * (1 - from.foldScale)
		}
	}
	return strategy
}

// appendExtensions appends the paths that continue from with next. There is none if next raises where the tree is all-in.
func (t *translation) appendExtensions(paths []path, from *path, next step) []path {
	tree := t.blueprint.Tree
	actions := tree.GetActions(from.node)
	callIndex := slices.IndexFunc(actions, func(action abstraction.Action) bool { return action.Kind == holdem.Call })
	var sizes []float64
	for _, action := range actions[callIndex+1:] {
		sizes = append(sizes, action.PotFraction)
	}
	// The neighbours' indexes are into sizes, so -1 is the call.
	neighbors, foldScale := []abstraction.Neighbor{{Index: -1, Weight: 1}}, 1.0
	switch {
	case !next.isRaise:
	case len(sizes) == 0:
		return paths
	case next.isAllIn && next.potFraction >= sizes[len(sizes)-1]/maxDepthRatio:
		neighbors[0].Index = len(sizes) - 1
	default:
		neighbors = abstraction.TranslateSize(sizes, next.potFraction)
		// The pseudo-harmonic weight of a size of 0 is the share of folds that become calls.
		if smallest := abstraction.TranslateSize([]float64{0, sizes[0]}, next.potFraction)[0]; smallest.Index == 0 {
			foldScale = 1 - smallest.Weight
		}
	}
	strategy, player := t.getStrategy(from), tree.Nodes[from.node].Player
	for _, neighbor := range neighbors {
		action, extension := callIndex+1+neighbor.Index, *from
		extension.node, extension.weight, extension.foldScale = endOfRound, from.weight*neighbor.Weight, foldScale
		if edge := tree.GetEdges(from.node)[action]; edge.Kind == cfr.Decision {
			extension.node = edge.Targets[0]
		}
		for bucket, probability := range &strategy[action] {
			extension.reaches[player][bucket] *= probability + minLikelihood
		}
		paths = append(paths, extension)
	}
	return paths
}

// applyLikelihoods multiplies each player's range by the probability of that player's steps.
func (t *translation) applyLikelihoods(weights *[2]ranges.Vector) {
	for player := 0; len(t.paths) > 0 && player < len(weights); player++ {
		var likelihoods blueprint.BucketValues
		for index := range t.paths {
			for bucket, reach := range &t.paths[index].reaches[player] {
				likelihoods[bucket] += t.paths[index].weight * reach
			}
		}
		for holding, bucket := range t.buckets {
			weights[player][holding] *= likelihoods[bucket]
		}
	}
}

// buildPolicy returns the blueprint's play at the end of the round. If no path is left, which takes more raises than
// the solver itself would have made, every holding calls.
func (t *translation) buildPolicy(hand *history) Policy {
	var actions []holdem.Action
	var sums []blueprint.BucketValues
	var totals blueprint.BucketValues
	for index := range t.paths {
		from := &t.paths[index]
		if from.node == endOfRound {
			continue
		}
		reach, strategy := &from.reaches[t.blueprint.Tree.Nodes[from.node].Player], t.getStrategy(from)
		for actionIndex, label := range t.blueprint.Tree.GetActions(from.node) {
			action := buildAction(hand.view, label, from.depthRatio)
			if !slices.Contains(actions, action) {
				actions, sums = append(actions, action), append(sums, blueprint.BucketValues{})
			}
			sum := &sums[slices.Index(actions, action)]
			for bucket, probability := range &strategy[actionIndex] {
				sum[bucket] += from.weight * reach[bucket] * probability
				totals[bucket] += from.weight * reach[bucket] * probability
			}
		}
	}
	if len(actions) == 0 {
		var policy Policy
		policy.GetOrAddVector(buildCall(hand.view)).Fill(1)
		return policy
	}
	policy := Policy{Actions: actions, Probabilities: make([]ranges.Vector, len(actions))}
	for index := range actions {
		for holding, bucket := range t.buckets {
			policy.Probabilities[index][holding] = sums[index][bucket] / totals[bucket]
		}
	}
	return policy
}

func buildAction(view *holdem.View, label abstraction.Action, depthRatio float64) holdem.Action {
	switch {
	case label.Kind == holdem.Fold:
		return buildFold(view)
	case label.Kind == holdem.Call:
		return buildCall(view)
	case label.Kind == holdem.AllIn && depthRatio <= maxDepthRatio:
		return buildRaise(view, math.Inf(1))
	}
	return buildRaise(view, label.PotFraction)
}
