package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver/internal/abstraction"
)

// decider is the type of Decide.
type decider func(view holdem.View, moves []holdem.Move, seed uint64) holdem.Action

// playHand returns the finished game.
func playHand(t testing.TB, setup holdem.Setup, random *rand.Rand, decide decider) (game holdem.Game) {
	require.NoError(t, game.Start(setup, abstraction.ShuffleDeck(random)))
	var moves []holdem.Move
	for !game.IsDone() {
		if game.Advance() == holdem.Waiting {
			seat := game.GetActor()
			move, err := game.Act(seat, decide(game.BuildView(seat), moves, random.Uint64()))
			require.NoError(t, err, "%+v after %+v", setup, moves)
			moves = append(moves, move)
		}
	}
	return game
}

// newRandomSetup has stacks from 1 chip to thousands of big blinds, and every kind of forced bet.
func newRandomSetup(random *rand.Rand, playerCount int) holdem.Setup {
	setup := holdem.Setup{BigBlind: []int64{1, 2, 100, 1_000_000}[random.IntN(4)], BombPot: random.IntN(12) == 0}
	setup.SmallBlind = setup.BigBlind / 2
	hasAntes, seats := setup.BombPot || random.IntN(4) == 0, random.Perm(holdem.MaxSeats)[:playerCount]
	for _, seat := range seats {
		setup.Stacks[seat] = 1 + random.Int64N(setup.BigBlind*[]int64{3, 30, 200, 200, 5000}[random.IntN(5)])
		if hasAntes {
			setup.Antes[seat] = 1 + setup.BigBlind/5
		}
	}
	if setup.Button = seats[0]; random.IntN(5) == 0 {
		setup.Straddles[seats[random.IntN(playerCount)]] = 2 * setup.BigBlind
	}
	return setup
}

// decideRandomly raises by sizes that are in no tree, and rarely folds.
func decideRandomly(view holdem.View, _ []holdem.Move, seed uint64) holdem.Action {
	random := rand.New(rand.NewPCG(seed, 1))
	switch roll := random.IntN(20); {
	case roll < 2:
		return buildFold(&view)
	case roll < 11:
		return buildCall(&view)
	case roll < 15:
		return buildRaise(&view, 0)
	}
	return buildRaise(&view, random.ExpFloat64())
}

func TestEveryChoiceIsLegalAtAnyTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for handIndex := range 400 {
		playerCount := 2
		if handIndex%2 == 1 {
			playerCount = 3 + random.IntN(holdem.MaxSeats-2)
		}
		playHand(t, newRandomSetup(random, playerCount), random, func(view holdem.View, moves []holdem.Move, seed uint64) holdem.Action {
			var total float64
			choices := ListChoices(view, moves)
			for _, choice := range choices {
				total += choice.Probability
				requireLegal(t, &view, choice.Action)
			}
			require.InDelta(t, 1, total, 1e-6, "%+v after %+v", view, moves)
			if random.IntN(3) > 0 {
				return decideRandomly(view, moves, seed)
			}
			return sampleChoice(choices, seed)
		})
	}
}

func requireLegal(t *testing.T, view *holdem.View, action holdem.Action) {
	t.Helper()
	switch action.Kind {
	case holdem.Raise:
		require.True(t, view.Legal.CanRaise && action.To >= view.Legal.MinTo && action.To <= view.Legal.MaxTo, "%+v in %+v", action, view)
	case holdem.Check:
		require.Zero(t, view.Legal.Call)
	default:
		require.Positive(t, view.Legal.Call, "%v is only for a bet to call", action.Kind)
	}
}

func TestPolicyIsWhatEveryHoldingPlays(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 60 {
		playHand(t, newRandomSetup(random, 2), random, func(view holdem.View, moves []holdem.Move, seed uint64) holdem.Action {
			hiddenView := view
			hiddenView.Hole = [2]holdem.Card{holdem.UnknownCard, holdem.UnknownCard}
			policy, ok := ComputePolicy(hiddenView, moves)
			require.True(t, ok)
			require.Equal(t, Decide(view, moves, seed), policy.Sample(view.Hole, seed))

			var totals ranges.Vector
			for index, action := range policy.Actions {
				requireLegal(t, &view, action)
				require.Equal(t, index, slices.Index(policy.Actions, action))
				totals.Add(&policy.Probabilities[index])
			}
			for index := range totals {
				totals[index] = (totals[index] - 1) * (totals[index] - 1)
			}
			totals.RemoveCards(view.GetBoard()...)
			require.Less(t, totals.Sum(), 1e-8)
			return decideRandomly(view, moves, seed)
		})
	}
}

func TestSampleFollowsTheProbabilities(t *testing.T) {
	choices, foldCount := mixActions(holdem.Action{Kind: holdem.Fold}, 0.3, holdem.Action{Kind: holdem.Call}), 0
	for seed := range uint64(10_000) {
		if sampleChoice(choices, seed).Kind == holdem.Fold {
			foldCount++
		}
	}
	require.InDelta(t, 3000, foldCount, 150)
}

func TestStrategyFileIsAtMost8MB(t *testing.T) {
	require.LessOrEqual(t, len(strategyFile), 8_000_000)
}
