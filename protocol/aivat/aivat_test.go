package aivat

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver"
)

// The player has the big blind in seat 1, and the opponent has the button in seat 0.
var testSetup = holdem.Setup{Stacks: [holdem.MaxPlayers]int64{2000, 2000}, SmallBlind: 50, BigBlind: 100}

// testCards is a deck of nine cards. The player holds the first two.
var testCards = parseCards("Qh 9h Ah Kc Qs Th 9d 4h 2c")

func parseCards(text string) (cards []holdem.Card) {
	for name := range strings.FieldsSeq(text) {
		card, err := holdem.ParseCard(name)
		if err != nil {
			panic(err)
		}
		cards = append(cards, card)
	}
	return cards
}

func buildDeck(hole, opponentHole [2]holdem.Card, board []holdem.Card) holdem.Deck {
	cards := append([]holdem.Card{hole[0], opponentHole[0], hole[1], opponentHole[1]}, board...)
	for card := range holdem.UnknownCard {
		if !slices.Contains(cards, card) {
			cards = append(cards, card)
		}
	}
	return holdem.Deck(cards)
}

// listTestActions returns the opponent's actions.
func listTestActions(view *holdem.View) []holdem.Action {
	switch {
	case view.Street == holdem.Preflop:
		return []holdem.Action{{Kind: holdem.Fold}, {Kind: holdem.Call}, {Kind: holdem.Raise, To: 2000}}
	case view.Legal.Call > 0:
		return []holdem.Action{{Kind: holdem.Fold}, {Kind: holdem.Call}}
	case view.Street > holdem.Flop:
		return []holdem.Action{{Kind: holdem.Check}}
	}
	return []holdem.Action{{Kind: holdem.Check}, {Kind: holdem.Raise, To: 300}}
}

// computeTestProbability depends on the holding and the board, and is 0 for some of their combinations.
func computeTestProbability(view *holdem.View, hole [2]holdem.Card, actionIndex, actionCount int) float64 {
	key := int(hole[0]) + int(hole[1])
	for _, card := range view.GetBoard() {
		key += int(card)
	}
	if actionCount == 1 {
		return 1
	}
	return float64((key+actionIndex)%4) / float64(key%4+(key+1)%4+(actionCount-2)*((key+2)%4))
}

func computeTestPolicy(view holdem.View, _ []holdem.Move) (solver.Policy, bool) {
	actions := listTestActions(&view)
	policy := solver.Policy{Actions: actions, Probabilities: make([]ranges.Vector, len(actions))}
	for actionIndex := range actions {
		for index, first := range testCards {
			for _, second := range testCards[:index] {
				hole := [2]holdem.Card{first, second}
				policy.Probabilities[actionIndex][ranges.GetIndex(hole)] = computeTestProbability(&view, hole, actionIndex, len(actions))
			}
		}
	}
	return policy, true
}

// decideForPlayer is the strategy that the Estimator does not know.
func decideForPlayer(view holdem.View) holdem.Action {
	hasPair := view.Street > holdem.Preflop && holdem.NewBoardEvaluator(view.GetBoard()).RankHolding(view.Hole).GetCategory() >= holdem.Pair
	switch {
	case view.Street == holdem.Turn && hasPair:
		return holdem.Action{Kind: holdem.Raise, To: 200}
	case view.Street == holdem.Flop && view.Legal.Call > 0 && !hasPair:
		return holdem.Action{Kind: holdem.Fold}
	}
	return holdem.Action{Kind: holdem.Call}
}

func listAllFlops(unseen []holdem.Card, _ *rand.Rand) (flops [][]holdem.Card) {
	for i := range unseen {
		for j := range i {
			for k := range j {
				flops = append(flops, []holdem.Card{unseen[i], unseen[j], unseen[k]})
			}
		}
	}
	return flops
}

// enumeration sums the actual result, the estimate and their absolute difference over a game tree.
type enumeration struct {
	t                              *testing.T
	estimator                      *Estimator
	deck                           holdem.Deck
	estimateByHistory              map[string]float64
	probability, actual, estimated float64
	difference                     float64
}

func (e *enumeration) visitNode(game holdem.Game, moves []holdem.Move, probability float64) {
	if game.IsBettingOver() {
		e.addOutcome(&game, moves, probability)
		return
	}
	for game.Advance() != holdem.Waiting {
	}
	view := game.BuildView(game.GetActor())
	actions := []holdem.Action{decideForPlayer(view)}
	if view.Seat == 0 {
		actions = listTestActions(&view)
	}
	for index, action := range actions {
		next := game
		move, err := next.Act(view.Seat, action)
		require.NoError(e.t, err)
		if actionProbability := computeTestProbability(&view, view.Hole, index, len(actions)); actionProbability > 0 {
			e.visitNode(next, append(slices.Clone(moves), move), probability*actionProbability)
		}
	}
}

func (e *enumeration) addOutcome(game *holdem.Game, moves []holdem.Move, probability float64) {
	// The key omits the opponent's cards, so the test also fails if an estimate depends on them.
	key := fmt.Sprintf("%d %v", game.GetBoard(), moves)
	estimated, isCached := e.estimateByHistory[key]
	if !isCached {
		var err error
		estimated, err = e.estimator.EstimateBigBlinds(&Hand{Seat: 1, Setup: testSetup, Deck: e.deck, Moves: moves}, 7)
		require.NoError(e.t, err)
		e.estimateByHistory[key] = estimated
	}
	var actual float64
	if game.IsRunOutNext() { // An all-in runs out from the whole deck.
		actual = 20 * (2*holdem.ComputeHeadsUpEquity(game.GetHoleCards(1), game.GetHoleCards(0), game.GetBoard()) - 1)
	} else {
		for game.Advance() != holdem.Over {
		}
		actual = float64(game.GetPlayer(1).Stack-2000) / 100
	}
	e.probability += probability
	e.actual += probability * actual
	e.estimated += probability * estimated
	e.difference += probability * math.Abs(estimated-actual)
}

func TestTheExpectationOverEveryDealAndActionIsExact(t *testing.T) {
	hole, unseen := [2]holdem.Card(testCards), testCards[2:]
	e := &enumeration{t: t, estimateByHistory: map[string]float64{}, estimator: &Estimator{
		computePolicy: computeTestPolicy, cards: testCards, sampleFlops: listAllFlops, dealLuck: new(ranges.Vector),
	}}
	const dealCount = 35 * 4 * 3 // These are the flops, turns and rivers. The opponent holds the two cards left.
	for _, flop := range listAllFlops(unseen, nil) {
		rest := slices.DeleteFunc(slices.Clone(unseen), func(card holdem.Card) bool { return slices.Contains(flop, card) })
		for _, turn := range rest {
			for _, river := range rest {
				if river == turn {
					continue
				}
				opponentHole := slices.DeleteFunc(slices.Clone(rest), func(card holdem.Card) bool { return card == turn || card == river })
				e.deck = buildDeck(hole, [2]holdem.Card(opponentHole), append(slices.Clone(flop), turn, river))
				var game holdem.Game
				require.NoError(t, game.Start(testSetup, e.deck))
				e.visitNode(game, nil, 1.0/dealCount)
			}
		}
	}
	assert.InDelta(t, 1, e.probability, 1e-9)
	assert.InDelta(t, e.actual, e.estimated, 1e-9)
	assert.Greater(t, e.difference, 1.0, "single estimates differ from the results")
}

func TestDealLuckHasAMeanOfZero(t *testing.T) {
	luck := GetSolverEstimator().dealLuck
	assert.InDelta(t, 0, luck.Sum(), 1e-9)
	assert.Greater(t, luck[ranges.GetIndex([2]holdem.Card(parseCards("As Ah")))], 1.0)
}

func TestSampledFlopsAreUniform(t *testing.T) {
	const repeatCount = 5000
	random, countByMask := rand.New(rand.NewPCG(1, 0)), map[uint64]int{}
	for range repeatCount {
		for _, flop := range sampleDisjointFlops([]holdem.Card{0, 1, 2, 3, 4, 5, 6}, random) {
			countByMask[buildCardMask(flop...)]++
		}
	}
	require.Len(t, countByMask, 35)
	for _, count := range countByMask {
		assert.InEpsilon(t, repeatCount*flopShuffleCount*2/35, count, 0.2)
	}
}

func TestAnActionOutsideThePolicyIsAnError(t *testing.T) {
	hand := &Hand{Seat: 1, Setup: testSetup, Deck: holdem.Shuffle(holdem.Seed{}), Moves: []holdem.Move{{Kind: holdem.Raise, To: 1234}}}
	estimator := *GetSolverEstimator()
	estimator.computePolicy = computeTestPolicy
	_, err := estimator.EstimateBigBlinds(hand, 1)
	assert.EqualError(t, err, "move 0: the opponent's policy gives raise to 1234 a probability of 0")
}
