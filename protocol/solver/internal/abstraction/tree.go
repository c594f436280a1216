package abstraction

import (
	"fmt"
	"math"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/solver/internal/cfr"
)

// The players. OutOfPosition has the big blind, and acts first after the flop.
const (
	OutOfPosition = iota
	InPosition
)

var (
	// PreflopDepths lists the effective stacks, in big blinds, that have a preflop tree.
	PreflopDepths = []float64{1, 2, 3.5, 5, 6.5, 8, 10, 12.5, 16, 20, 25, 35, 50, 70, 100, 140, 200}
	// postflopDepths lists the ratios of effective stack to pot that have a tree for a later street.
	postflopDepths = []float64{0.2, 0.4, 0.75, 1.25, 2, 3.5, 6, 10, 17, 29, 50, 100}

	// These list the sizes of a street's first, second and later raises, as fractions of the pot after a call.
	// All-in is always available.
	preflopSizes  = [][]float64{{0.5, 1, 3}, {0.5, 1, 2.5}, {0.5, 1}, {0.5}}
	postflopSizes = [][]float64{{0.33, 0.75, 1.5, 4}, {0.5, 1.25}, {0.7}}
)

const (
	// unitChips is the big blind of a preflop tree, and the first pot of a postflop tree.
	unitChips = 1000
	// maxStackShare is the largest share of the stack that a raise other than all-in commits.
	maxStackShare = 0.6
)

// Action labels an edge. A node lists Fold if there is a bet to call, Call (which may be a check), each Raise in
// ascending order, and AllIn if that is a raise.
type Action struct {
	Kind holdem.Kind
	// PotFraction is the size of a Raise or an AllIn, relative to the pot after a call.
	PotFraction float64
}

// Tree is the betting of the abstract game. Each street starts at a root for its Line and its depth, which all
// histories with that line and a similar depth share, whatever the stacks were at the deal. A depth between two
// roots uses both, by TranslateSize.
type Tree struct {
	cfr.Graph
	// Actions is parallel to Edges.
	Actions []Action
	roots   map[rootKey]int32
}

type rootKey struct {
	street holdem.Street
	line   Line
	depth  float64
}

// Root is the first node of a street, with its probability.
type Root struct {
	Node          int32
	Depth, Weight float64
}

// NewTree builds the tree by playing every action on a holdem.Hand.
func NewTree(cards *Cards) *Tree {
	tree := &Tree{roots: map[rootKey]int32{}}
	for table := range tree.Tables {
		tree.Tables[table].RowCount = cards.GetBucketCount(GetTableStreet(table))
		if HasTextureRows(table) {
			tree.Tables[table].RowCount *= TextureCount
		}
	}
	for _, depth := range PreflopDepths {
		tree.addRoot(rootKey{depth: depth})
	}
	return tree
}

// computeTableIndex gives each street and player two tables. Nodes after a postflop raise are many and rarely
// reached, so their table has one row for a bucket on all textures.
func computeTableIndex(street holdem.Street, player, raiseCount int) int {
	if street != holdem.Preflop && raiseCount < 2 {
		return 4*int(street) + 2*player + 1
	}
	return 4*int(street) + 2*player
}

// GetTableStreet returns the street of the nodes of table.
func GetTableStreet(table int) holdem.Street { return holdem.Street(table / 4) }

// GetTablePlayer returns the player who acts at the nodes of table.
func GetTablePlayer(table int) int { return table / 2 % 2 }

// HasTextureRows reports whether a row of table is texture*bucketCount+bucket. Otherwise it is the bucket.
func HasTextureRows(table int) bool { return table%2 == 1 }

// GetActions returns the labels of the edges of node.
func (t *Tree) GetActions(node int32) []Action {
	return t.Actions[t.Nodes[node].FirstEdge:][:t.Nodes[node].EdgeCount]
}

// FindRoots returns the one or two roots that stand for depth, which is in big blinds before the flop and in pots
// after it.
func (t *Tree) FindRoots(street holdem.Street, line Line, depth float64) (roots []Root) {
	depths := PreflopDepths
	if street != holdem.Preflop {
		depths = slices.DeleteFunc(slices.Clone(postflopDepths), func(depth float64) bool {
			_, exists := t.roots[rootKey{street, line, depth}]
			return !exists
		})
	}
	for _, neighbor := range TranslateSize(depths, depth) {
		rootDepth := depths[neighbor.Index]
		roots = append(roots, Root{t.roots[rootKey{street, line, rootDepth}], rootDepth, neighbor.Weight})
	}
	return roots
}

func (t *Tree) addRoot(key rootKey) int32 {
	node, exists := t.roots[key]
	if !exists {
		node = t.addNode(key, startStreet(key), 0, 0)
		t.roots[key] = node
	}
	return node
}

// startStreet returns a hand at the first decision of the street. A postflop street is the flop of a bomb pot.
func startStreet(key rootKey) (hand holdem.Hand) {
	stack := int64(math.Round(key.depth * unitChips))
	setup := holdem.Setup{Button: InPosition, SmallBlind: unitChips / 2, BigBlind: unitChips}
	if key.street != holdem.Preflop {
		stack += unitChips / 2
		setup = holdem.Setup{Button: InPosition, MinBet: 1, BombPot: true, Antes: [holdem.MaxPlayers]int64{unitChips / 2, unitChips / 2}}
	}
	setup.Stacks[OutOfPosition], setup.Stacks[InPosition] = stack, stack
	err := hand.Start(setup)
	if err == nil && setup.BombPot {
		err = hand.DealBoard(slices.Repeat([]holdem.Card{holdem.UnknownCard}, 3))
	}
	if err != nil {
		panic(fmt.Errorf("starting the tree of %v: %w", key, err))
	}
	return hand
}

func (t *Tree) addNode(key rootKey, hand holdem.Hand, raiseCount, aggressor int) int32 {
	player := hand.GetActor()
	labels, actions := listActions(key.street, &hand, raiseCount)
	node := t.AddNode(player, int(key.street), computeTableIndex(key.street, player, raiseCount), len(actions))
	t.Actions = append(t.Actions, labels...)
	for index, action := range actions {
		next := hand
		move, err := next.Act(player, action)
		if err != nil {
			panic(fmt.Errorf("building the tree of %v: %w", key, err))
		}
		edge := cfr.Edge{Stake: float32(next.GetPlayer(player).Total) / unitChips}
		switch {
		case move.Kind == holdem.Fold:
			edge.Kind = cfr.Fold
		case move.Kind == holdem.Raise:
			edge.Targets[0] = t.addNode(key, next, raiseCount+1, player)
		case next.GetPhase() == holdem.Betting:
			edge.Targets[0] = t.addNode(key, next, raiseCount, aggressor)
		case next.IsBettingOver() || key.street == holdem.River:
			edge.Kind = cfr.Showdown
		default:
			edge.Kind = cfr.NextRound
			potGrowth := float64(next.GetPot()) / unitChips
			if key.street == holdem.Preflop {
				potGrowth /= 2
			}
			line := key.line.Extend(key.street, raiseCount, aggressor, potGrowth)
			for rank, neighbor := range TranslateSize(postflopDepths, float64(next.GetPlayer(player).Stack)/float64(next.GetPot())) {
				edge.Targets[rank] = t.addRoot(rootKey{key.street + 1, line, postflopDepths[neighbor.Index]})
				edge.SecondTargetShare = float32(rank) * float32(neighbor.Weight)
			}
		}
		t.GetEdges(node)[index] = edge
	}
	return node
}

func listActions(street holdem.Street, hand *holdem.Hand, raiseCount int) (labels []Action, actions []holdem.Action) {
	legal := hand.GetLegal()
	if legal.Call > 0 {
		labels, actions = append(labels, Action{Kind: holdem.Fold}), append(actions, holdem.Action{Kind: holdem.Fold})
	}
	labels, actions = append(labels, Action{Kind: holdem.Call}), append(actions, holdem.Action{Kind: holdem.Call})
	if !legal.CanRaise {
		return labels, actions
	}
	sizes, calledPot := postflopSizes, float64(hand.GetPot()+legal.Call)
	if street == holdem.Preflop {
		sizes = preflopSizes
	}
	if raiseCount < len(sizes) {
		for _, size := range sizes[raiseCount] {
			if to := hand.GetCurrentBet() + int64(math.Round(size*calledPot)); to >= legal.MinTo && float64(to) <= maxStackShare*float64(legal.MaxTo) {
				labels, actions = append(labels, Action{holdem.Raise, size}), append(actions, holdem.Action{Kind: holdem.Raise, To: to})
			}
		}
	}
	allIn := Action{holdem.AllIn, float64(legal.MaxTo-hand.GetCurrentBet()) / calledPot}
	return append(labels, allIn), append(actions, holdem.Action{Kind: holdem.AllIn})
}
