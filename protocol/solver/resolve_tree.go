package solver

import (
	"math"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/solver/internal/abstraction"
	"felt/protocol/solver/internal/subgame"
)

// These list the sizes of a bet and of a raise in a subgame, besides all-in. The seat's own decision has more of
// them than the nodes that only give it its values.
var (
	ownSizes   = [2][]float64{{0.33, 0.75, 1.5}, {0.5, 1.1}}
	otherSizes = [2][]float64{{0.5, 1.25}, {0.8}}
)

// bettingState is a street in progress. Its unit is the pot at the start of the street.
type bettingState struct {
	player          int
	bets            [2]float64
	stack, minRaise float64
}

func newBettingState(hand *history) bettingState {
	current := &hand.rounds[hand.view.Street]
	return bettingState{player: abstraction.OutOfPosition, stack: current.depth, minRaise: current.minBet}
}

func (s bettingState) getCalledPot() float64 { return 1 + 2*s.bets[1-s.player] }

func (s bettingState) isFacingBet() bool { return s.bets[1-s.player] > s.bets[s.player] }

// applyAction returns the state after a check or a raise.
func (s bettingState) applyAction(next step) bettingState {
	raise := next.potFraction * s.getCalledPot()
	if s.bets[s.player] = s.bets[1-s.player] + raise; next.isAllIn {
		s.bets[s.player] = s.stack
	}
	s.player, s.minRaise = 1-s.player, max(s.minRaise, raise)
	return s
}

// listOptions returns the actions in the order of abstraction.Action. It has no raise if sizes is nil.
func (s bettingState) listOptions(sizes *[2][]float64) (options []abstraction.Action) {
	sizeIndex := 0
	if s.isFacingBet() {
		options, sizeIndex = append(options, abstraction.Action{Kind: holdem.Fold}), 1
	}
	options = append(options, abstraction.Action{Kind: holdem.Call})
	allInFraction := (s.stack - s.bets[1-s.player]) / s.getCalledPot()
	if sizes == nil || allInFraction <= 0 {
		return options
	}
	for _, size := range sizes[sizeIndex] {
		size = max(size, s.minRaise/s.getCalledPot())
		if size < 0.7*allInFraction && size > options[len(options)-1].PotFraction {
			options = append(options, abstraction.Action{Kind: holdem.Raise, PotFraction: size})
		}
	}
	return append(options, abstraction.Action{Kind: holdem.AllIn, PotFraction: allInFraction})
}

// buildSubgame returns the tree from state, and the seat's decision in it with that decision's options. The decision
// is the root if observed is empty, and otherwise follows the opponent's one step in observed.
func buildSubgame(state bettingState, observed []step) (root, decision *subgame.Node, options []abstraction.Action) {
	if len(observed) == 0 {
		options = state.listOptions(&ownSizes)
		root = state.buildNode(options, 2)
		return root, root, options
	}
	_, decision, options = buildSubgame(state.applyAction(observed[0]), nil)
	// The observed action replaces the most similar one, so that the opponent has a reason to use it.
	alternatives := state.listOptions(&otherSizes)
	replaced := findNearestOption(alternatives, observed[0])
	if observed[0].isRaise && alternatives[replaced].Kind == holdem.Call {
		replaced = min(replaced+1, len(alternatives)-1)
	}
	if !observed[0].isAllIn && observed[0].isRaise && math.Abs(math.Log(observed[0].potFraction/alternatives[replaced].PotFraction)) > math.Ln2 {
		replaced = len(alternatives)
	}
	root = state.buildNode(slices.Delete(alternatives, replaced, min(replaced+1, len(alternatives))), 1)
	root.Children = append(root.Children, decision)
	return root, decision, options
}

// buildNode returns a decision between options, below which at most raiseLimit-1 raises follow one of them.
func (s bettingState) buildNode(options []abstraction.Action, raiseLimit int) *subgame.Node {
	node := &subgame.Node{Player: s.player}
	for _, option := range options {
		var child *subgame.Node
		switch {
		case option.Kind == holdem.Fold:
			child = &subgame.Node{Player: s.player, IsFold: true, Stake: float32(0.5 + s.bets[s.player])}
		case option.Kind == holdem.Call && (s.isFacingBet() || s.player == abstraction.InPosition):
			child = &subgame.Node{Stake: float32(0.5 + s.bets[1-s.player])}
		case option.Kind == holdem.Call:
			next := s.applyAction(step{})
			child = next.buildNode(next.listOptions(&otherSizes), raiseLimit)
		default:
			next, sizes := s.applyAction(step{isAllIn: option.Kind == holdem.AllIn, potFraction: option.PotFraction}), &otherSizes
			if raiseLimit <= 1 {
				sizes = nil
			}
			child = next.buildNode(next.listOptions(sizes), raiseLimit-1)
		}
		node.Children = append(node.Children, child)
	}
	return node
}
