package solver

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/housebot"
	"felt/protocol/ranges"
	"felt/protocol/solver/internal/abstraction"
	"felt/protocol/stats"
)

// newSetup has blinds of 50 and 100, and the button on seat 0.
func newSetup(playerCount int, stack int64) holdem.Setup {
	setup := holdem.Setup{SmallBlind: 50, BigBlind: 100}
	for seat := range playerCount {
		setup.Stacks[seat] = stack
	}
	return setup
}

// reachDecision plays script, in which "f" folds, "c" checks or calls, and a number raises to that total. The view has no hole cards.
func reachDecision(t testing.TB, setup holdem.Setup, board, script string) (view holdem.View, moves []holdem.Move) {
	t.Helper()
	var cards holdem.DealtCards
	for index, name := range strings.Fields(board) {
		require.NoError(t, cards.Board[index].UnmarshalText([]byte(name)))
	}
	var game holdem.Game
	require.NoError(t, game.StartDealt(&setup, &cards))
	for word := range strings.FieldsSeq(script) {
		action := holdem.Action{Kind: map[string]holdem.Kind{"f": holdem.Fold, "c": holdem.Call}[word]}
		if to, err := strconv.ParseInt(word, 10, 64); err == nil {
			action = holdem.Action{Kind: holdem.Raise, To: to}
		}
		move, err := game.Act(game.GetActor(), action)
		require.NoError(t, err)
		moves = append(moves, move)
		game.Advance()
	}
	return game.BuildView(game.GetActor()), moves
}

// computeFrequency returns how often the holdings of rangeText take an action of the given kind.
func computeFrequency(t *testing.T, view holdem.View, moves []holdem.Move, rangeText string, kind holdem.Kind) (frequency float64) {
	t.Helper()
	weights, err := ranges.Parse(rangeText)
	require.NoError(t, err)
	weights.RemoveCards(view.GetBoard()...)
	require.True(t, weights.Normalize())
	policy, isHeadsUp := ComputePolicy(view, moves)
	for index, weight := range weights {
		if weight == 0 {
			continue
		}
		view.Hole = ranges.GetHolding(index)
		choices := policy.listChoices(view.Hole)
		if !isHeadsUp {
			choices = ListChoices(view, moves)
		}
		for _, choice := range choices {
			if choice.Action.Kind == kind {
				frequency += weight * choice.Probability
			}
		}
	}
	return frequency
}

func TestHistoryRecoversPotsAndStacksFromTheView(t *testing.T) {
	setup := newSetup(2, 10_000)
	setup.Stacks[1], setup.Antes = 5025, [holdem.MaxPlayers]int64{25, 25}
	view, moves := reachDecision(t, setup, "Kh 8d 2c 7s", "250 c c 275 c 2200 9000")
	hand, ok := readHistory(&view, moves)
	require.True(t, ok)
	require.Equal(t, abstraction.OutOfPosition, hand.player)
	require.Equal(t, []step{{isRaise: true, potFraction: 0.6}, {}}, hand.rounds[holdem.Preflop].steps)
	require.Equal(t, []step{{}, {isRaise: true, potFraction: 0.5}, {}}, hand.rounds[holdem.Flop].steps)
	require.Equal(t, []step{{isRaise: true, potFraction: 2}, {isRaise: true, isAllIn: true, potFraction: 2275.0 / 5500}}, hand.rounds[holdem.Turn].steps)
	for street, expected := range []float64{5000.0 / 125, 4750.0 / 550, 4475.0 / 1100} {
		require.InDelta(t, expected, hand.rounds[street].depth, 1e-9)
	}
}

func TestMultiwayOpeningRangeWidensTowardsTheButton(t *testing.T) {
	var frequencies []float64
	for foldCount := range 7 {
		view, moves := reachDecision(t, newSetup(9, 10_000), "", strings.Repeat("f ", foldCount))
		frequencies = append(frequencies, computeFrequency(t, view, moves, "any", holdem.Raise))
	}
	require.IsIncreasing(t, frequencies)
	require.InDelta(t, 0.11, frequencies[0], 0.02)
	require.InDelta(t, 0.43, frequencies[6], 0.02)
}

func TestMultiwayDecisions(t *testing.T) {
	for _, test := range []struct {
		board, script, holdings string
		kind                    holdem.Kind
		minFrequency            float64
	}{
		{"", "300 f", "QQ+", holdem.Raise, 0.75},
		{"", "300 f", "K9o, Q8o, A5o, 72", holdem.Fold, 0.99},
		{"", "300 f f f f", "KJs, 55, T9s", holdem.Call, 0.99},
		{"", "300 c c f f", "K9o, Q8o, A5o, 72o", holdem.Fold, 0.9},
		{"", "10000 f", "KK+", holdem.Call, 0.99},
		{"", "10000 f", "A9, KJ, 44", holdem.Fold, 0.99},
		{"Kh 8d 2c", "300 c c f f f", "88, AK", holdem.Raise, 0.8},
		{"Kh 8d 2c", "300 c c f f f 700 2400", "QJ, 55", holdem.Fold, 0.99},
	} {
		view, moves := reachDecision(t, newSetup(6, 10_000), test.board, test.script)
		require.GreaterOrEqual(t, computeFrequency(t, view, moves, test.holdings, test.kind), test.minFrequency, "%+v", test)
	}
}

func TestSolverBeatsHouseBotsAtSixSeats(t *testing.T) {
	handCount := *multiwayHandCount
	if handCount == 0 {
		t.Skip("pass -multiway-hands 100000")
	}
	for name, opponent := range map[string]func(holdem.View, uint64) holdem.Action{
		"baseline":   func(view holdem.View, _ uint64) holdem.Action { return housebot.DecideBaseline(view) },
		"montecarlo": housebot.DecideMonteCarlo,
	} {
		var rate stats.WinRate
		random, setup := rand.New(rand.NewPCG(3, 3)), newSetup(6, 10_000)
		for handIndex := range handCount {
			setup.Button = handIndex % 6
			game := playHand(t, setup, random, func(view holdem.View, moves []holdem.Move, seed uint64) holdem.Action {
				if view.Seat == 0 {
					return Decide(view, moves, seed)
				}
				return opponent(view, seed)
			})
			rate.Add(float64(game.GetPlayer(0).Stack-setup.Stacks[0])/100, 1)
		}
		interval, _ := rate.ComputeCI95()
		t.Logf("against five of %s: %+.1f bb/100, 95%% interval %+.1f", name, rate.ComputeBBPer100(), interval)
		require.Equal(t, stats.Better, rate.GetSignificance(), name)
	}
}

var multiwayHandCount = flag.Int("multiway-hands", 0, "hands to play against each house bot at six seats")

// BenchmarkDecision reports the mean time of a decision. An opponent that always calls brings the most hands to the river.
func BenchmarkDecision(b *testing.B) {
	Load()
	for name, opponent := range map[string]decider{
		"self":        Decide,
		"always-call": func(view holdem.View, _ []holdem.Move, _ uint64) holdem.Action { return buildCall(&view) },
	} {
		b.Run(name, func(b *testing.B) {
			random, setup, decisionCount := rand.New(rand.NewPCG(4, uint64(len(name)))), newSetup(2, 10_000), 0
			for b.Loop() {
				setup.Button = 1 - setup.Button
				playHand(b, setup, random, func(view holdem.View, moves []holdem.Move, seed uint64) holdem.Action {
					if view.Seat == 0 || name == "self" {
						decisionCount++
						return Decide(view, moves, seed)
					}
					return opponent(view, moves, seed)
				})
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(decisionCount), "ms/decision")
		})
	}
}

func TestHeadsUpDecisions(t *testing.T) {
	for _, test := range []struct {
		stack                   int64
		board, script, holdings string
		kind                    holdem.Kind
		expected, tolerance     float64
	}{
		// At 3.5 big blinds the game is close to push-or-fold, where nearly every raise is called.
		{350, "", "350", "any", holdem.Call, 0.85, 0.1},
		{1000, "", "1000", "A2+, 33+, KT+", holdem.Call, 1, 0.02},
		{1000, "", "1000", "72o, 83o, J4o", holdem.Fold, 1, 0.02},
		{10_000, "", "", "any", holdem.Fold, 0.12, 0.1},
		{10_000, "", "10000", "KK+", holdem.Call, 1, 0.02},
		{20_000, "", "20000", "A2o, K9, 76s", holdem.Fold, 1, 0.05},
		{10_000, "Kh 8d 2c", "250 c 9750", "KK, 88", holdem.Call, 1, 0.05},
		{10_000, "Kh 8d 2c", "250 c 9750", "QJ, 76", holdem.Fold, 1, 0.05},
		// No tree has these river sizes.
		{10_000, "Kh 8h 2c 5h Jd", "250 c c c c c 3777", "AhQh", holdem.Fold, 0, 0},
		{10_000, "Kh 8h 2c 5h Jd", "250 c c c c c 3777", "7c6d, 4c3d", holdem.Call, 0, 0.02},
		{10_000, "Kh 8h 2c 5h Jd", "250 c c c c c c 110 9750", "AhQh", holdem.Call, 1, 0},
	} {
		view, moves := reachDecision(t, newSetup(2, test.stack), test.board, test.script)
		assert.InDelta(t, test.expected, computeFrequency(t, view, moves, test.holdings, test.kind), test.tolerance, "%+v", test)
	}
}

func TestLargerRaisesWinMoreFolds(t *testing.T) {
	var frequencies []float64
	for _, script := range []string{"200", "250", "300", "450", "700", "2000", "10000"} {
		view, moves := reachDecision(t, newSetup(2, 10_000), "", script)
		frequencies = append(frequencies, computeFrequency(t, view, moves, "any", holdem.Fold))
	}
	require.IsIncreasing(t, frequencies)
}

func TestPolicyDoesNotDependOnTheChipUnit(t *testing.T) {
	const board = "Kh 8h 2c 5h"
	smallView, smallMoves := reachDecision(t, newSetup(2, 6000), board, "260 c c 200 c 700")
	large := holdem.Setup{SmallBlind: 5000, BigBlind: 10_000, Stacks: [holdem.MaxPlayers]int64{600_000, 9_000_000}}
	largeView, largeMoves := reachDecision(t, large, board, "26000 c c 20000 c 70000")
	require.InDelta(t, computeFrequency(t, smallView, smallMoves, "any", holdem.Call), computeFrequency(t, largeView, largeMoves, "any", holdem.Call), 1e-9)
}
