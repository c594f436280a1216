// Package aivat estimates a player's heads-up result against an opponent whose action probabilities are known, with
// less variance than the chips won and the same expectation (Burch et al., 2018). docs/report.md gives the method.
package aivat

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver"
)

// Hand is a finished hand between seats 0 and 1.
type Hand struct {
	// Seat is the player whose result is estimated. The other seat is the opponent.
	Seat  int
	Setup holdem.Setup
	Deck  holdem.Deck
	Moves []holdem.Move
}

// Estimator estimates hands against one opponent. It is safe for concurrent use.
type Estimator struct {
	computePolicy func(view holdem.View, moves []holdem.Move) (solver.Policy, bool)
	// cards is the deck that hands are dealt from.
	cards []holdem.Card
	// sampleFlops returns flops that are each uniformly distributed over unseen. It may reorder unseen.
	sampleFlops func(unseen []holdem.Card, random *rand.Rand) [][]holdem.Card
	// dealLuck is the value of each holding before any action, minus the mean over all holdings.
	dealLuck *ranges.Vector
}

// GetSolverEstimator returns the Estimator for an opponent that plays solver.Decide.
var GetSolverEstimator = sync.OnceValue(func() *Estimator {
	cards := make([]holdem.Card, holdem.UnknownCard)
	for index := range cards {
		cards[index] = holdem.Card(index)
	}
	return &Estimator{computePolicy: solver.ComputePolicy, cards: cards, sampleFlops: sampleDisjointFlops, dealLuck: computeDealLuck(cards)}
})

// EstimateBigBlinds returns the estimate of what hand.Seat won. It never reads the opponent's cards. seed must be
// independent of the deck and of the players' random numbers. An error means that the opponent did not follow its policy.
func (e *Estimator) EstimateBigBlinds(hand *Hand, seed uint64) (float64, error) {
	r := &replay{Estimator: e, seat: hand.Seat, bigBlind: float64(hand.Setup.BigBlind), random: rand.New(rand.NewPCG(seed, 0))}
	if err := r.game.Start(hand.Setup, hand.Deck); err != nil {
		return 0, err
	}
	r.hole = r.game.GetHoleCards(r.seat)
	r.weights = buildUniformRange(r.listUnseen())
	luck := e.dealLuck[ranges.GetIndex(r.hole)] * r.bigBlind
	for index, move := range hand.Moves {
		if r.game.GetPhase() == holdem.Dealing {
			luck += r.dealStreet()
		}
		action := holdem.Action{Kind: move.Kind}
		if move.Kind == holdem.Raise {
			action.To = move.To
		}
		if move.Seat != r.seat {
			actionLuck, err := r.observeOpponent(hand.Moves[:index], action)
			if err != nil {
				return 0, fmt.Errorf("move %d: %w", index, err)
			}
			luck += actionLuck
		}
		if _, err := r.game.Act(move.Seat, action); err != nil {
			return 0, fmt.Errorf("move %d: %w", index, err)
		}
	}
	return (r.computeResult() - luck) / r.bigBlind, nil
}

// replay is the state of one estimate. Each luck term is the value after a random event minus the mean of that value
// over the event's outcomes, so its expectation is 0 however inaccurate the values are.
type replay struct {
	*Estimator
	seat     int
	hole     [2]holdem.Card
	bigBlind float64
	random   *rand.Rand
	game     holdem.Game
	// weights is the opponent's range, given hole, the board and the opponent's actions. Its sum is 1.
	weights ranges.Vector
}

// computeResult averages the chips won over the opponent's range, and over the rest of the board after an all-in.
func (r *replay) computeResult() float64 {
	current := readPosition(&r.game, r.seat)
	var equity float64
	if !current.hasFold {
		equity, _ = ranges.ComputeEquity(r.hole, r.game.GetBoard(), &r.weights, exactSampleCount, 0) // weights is never empty.
	}
	return current.estimateValue(equity)
}

// observeOpponent applies Bayes' rule to played, and returns its luck.
func (r *replay) observeOpponent(moves []holdem.Move, played holdem.Action) (luck float64, err error) {
	opponent := 1 - r.seat
	policy, _ := r.computePolicy(r.game.BuildView(opponent), moves) // A heads-up hand always has a policy.
	playedIndex := slices.Index(policy.Actions, played)
	var playedWeights ranges.Vector
	for index, action := range policy.Actions {
		weights := r.weights
		weights.Multiply(&policy.Probabilities[index])
		probability := weights.Sum()
		if !weights.Normalize() {
			continue
		}
		game := r.game
		if _, err := game.Act(opponent, action); err != nil {
			return 0, err
		}
		next := readPosition(&game, r.seat)
		var equity float64
		if !next.hasFold {
			equity = r.sampleShowdowns(&weights, next).estimateEquity(nil)
		}
		if index == playedIndex {
			playedWeights, probability = weights, probability-1
		}
		luck -= probability * next.estimateValue(equity)
	}
	if r.weights = playedWeights; r.weights.Sum() == 0 {
		return 0, fmt.Errorf("the opponent's policy gives %s to %d a probability of 0", played.Kind, played.To)
	}
	return luck, nil
}

// dealStreet deals the next board cards, and returns their luck.
func (r *replay) dealStreet() (luck float64) {
	unseen, previousBoardSize := r.listUnseen(), len(r.game.GetBoard())
	showdowns := r.sampleShowdowns(&r.weights, readPosition(&r.game, r.seat))
	outcomes := slices.Collect(slices.Chunk(unseen, 1))
	if previousBoardSize == 0 {
		outcomes = r.sampleFlops(unseen, r.random)
	}
	r.game.Advance()
	dealt, next := r.game.GetBoard()[previousBoardSize:], readPosition(&r.game, r.seat)

	// An outcome's probability is proportional to the weight of the holdings that it does not block. The
	// likelihood ratios have a mean of 1, so subtracting baseValue only reduces the variance of sampled flops.
	blocking, baseValue := newBlockingTable(&r.weights), next.estimateValue(showdowns.estimateEquity(nil))
	unseenCount, dealtCount := float64(len(unseen)), float64(len(dealt))
	meanUnblockedWeight := (unseenCount - dealtCount) * (unseenCount - dealtCount - 1) / (unseenCount * (unseenCount - 1))
	for _, cards := range outcomes {
		likelihoodRatio := blocking.sumUnblocked(cards) / meanUnblockedWeight
		luck -= likelihoodRatio * (next.estimateValue(showdowns.estimateEquity(cards)) - baseValue) / float64(len(outcomes))
	}
	r.weights.RemoveCards(dealt...)
	r.weights.Normalize()
	return luck + next.estimateValue(showdowns.estimateEquity(dealt)) - baseValue
}

// listUnseen returns the cards that are neither in hole nor on the board.
func (r *replay) listUnseen() []holdem.Card {
	return slices.DeleteFunc(slices.Clone(r.cards), func(card holdem.Card) bool {
		return slices.Contains(r.hole[:], card) || slices.Contains(r.game.GetBoard(), card)
	})
}
