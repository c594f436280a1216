package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/solver"
)

type strategy func(view holdem.View, moves []holdem.Move) holdem.Action

// playHand plays the deal at index with seat 0 on the button, and returns the hand of seat.
func playHand(t *testing.T, index, seat int, decide strategy) *Hand {
	t.Helper()
	var game holdem.Game
	setup := holdem.Setup{Stacks: [holdem.MaxPlayers]int64{10_000, 10_000}, SmallBlind: 50, BigBlind: 100}
	require.NoError(t, game.Start(setup, holdem.Shuffle(holdem.Seed{byte(index), byte(index >> 8)})))
	hand := &Hand{Seat: seat, Stack: 10_000, SmallBlind: 50, BigBlind: 100, Hole: game.GetHoleCards(seat), OpponentHole: UnknownHole}
	for !game.IsDone() {
		if game.Advance() == holdem.Waiting {
			move, err := game.Act(game.GetActor(), decide(game.BuildView(game.GetActor()), hand.Moves))
			require.NoError(t, err)
			hand.Moves = append(hand.Moves, move)
		}
	}
	hand.Board, hand.Net = game.GetBoard(), game.GetPlayer(seat).Stack-10_000
	hand.AdjustedBigBlinds = float64(hand.Net) / 100
	return hand
}

// parseScript returns a strategy for both seats. Each word of script is f for fold, c for check or call, or a raise's total.
func parseScript(script string) strategy {
	return func(_ holdem.View, moves []holdem.Move) holdem.Action {
		word := strings.Fields(script)[len(moves)]
		if total, err := strconv.ParseInt(word, 10, 64); err == nil {
			return holdem.Action{Kind: holdem.Raise, To: total}
		}
		return holdem.Action{Kind: map[string]holdem.Kind{"f": holdem.Fold, "c": holdem.Call}[word]}
	}
}

func buildScriptedReport(t *testing.T, seat int, scripts ...string) *Report {
	accumulator := NewAccumulator(Options{})
	for index, script := range scripts {
		require.NoError(t, accumulator.AddHand(playHand(t, index, seat, parseScript(script))))
	}
	return accumulator.BuildReport()
}

func TestDecisionsAreClassified(t *testing.T) {
	scripts := []string{"f", "300 f", "300 900 f", "c 400 c 399 c 800 c 3200 f", "300 c c 300 900 f", "300 10000 f", "10000 f"}
	for seat, expected := range [][]string{{
		"preflop open 5/7", "preflop openFold 1/7", "preflop threeBet 0/1", "preflop foldToOpen 0/1", "preflop foldToThreeBet 2/2",
		"flop continuationBet 1/1", "flop raiseBet 0/2", "flop foldToBet small 0/1", "flop foldToBet medium 1/1",
		"turn raiseBet 0/1", "turn foldToBet medium 0/1", "river raiseBet 0/1", "river foldToBet large 1/1",
	}, {
		"preflop threeBet 2/4", "preflop foldToOpen 2/5", "preflop bet 1/1",
		"flop continuationBet 1/1", "flop bet 0/1", "flop raiseBet 1/1", "flop foldToBet medium 0/1", "turn bet 1/1", "river bet 1/1",
	}} {
		var actual []string
		for _, row := range buildScriptedReport(t, seat, scripts...).Frequencies {
			assert.Nil(t, row.Solver)
			actual = append(actual, strings.Join(strings.Fields(fmt.Sprintf("%s %s %s %.0f/%d",
				row.Street, row.Name, row.Size, row.Frequency*float64(row.Opportunities), row.Opportunities)), " "))
		}
		assert.Equal(t, expected, actual)
	}
}

func TestWinningsAreSplit(t *testing.T) {
	actual := buildScriptedReport(t, 0, "f", "300 f", "300 c 200 f", "c c c c c 100 f")
	assert.InDelta(t, -1.5, actual.Total.BigBlinds, 0)
	assert.Equal(t, actual.Total, actual.ByPosition.Button)
	assert.Equal(t, Winnings{}, actual.ByPosition.BigBlind)
	assert.Equal(t, Winnings{Hands: 1, BigBlinds: -3, BBPer100: -300}, actual.ByStreet.Flop)
	assert.Equal(t, Winnings{Hands: 1, BigBlinds: 1, BBPer100: 100}, actual.ByStreet.Turn)
	assert.InDelta(t, -3.5, actual.ByShowdown.Folded.BigBlinds, 0)
	assert.InDelta(t, 2, actual.ByShowdown.OpponentFolded.BigBlinds, 0)
	assert.Nil(t, actual.MatchWin)
}

func TestWorstHandsAreSortedAndBoundedInSize(t *testing.T) {
	raiseWar := "c c"
	for total := 100; total <= 9000; total += 100 {
		raiseWar += " " + strconv.Itoa(total)
	}
	actual := buildScriptedReport(t, 1, "f", "300 f", "200 f", "300 c c 200 f", "400 c c 200 f", "250 c 150 600 f", raiseWar+" f")
	var numbers []int
	for _, hand := range actual.WorstHands {
		numbers = append(numbers, hand.Hand)
		assert.Empty(t, hand.OpponentCards)
	}
	assert.Equal(t, []int{7, 5, 6, 4, 2}, numbers)
	assert.Equal(t, []string{"preflop: opponent raise 2.5, you call", "flop: you bet 1.5, opponent raise 6, you fold"}, actual.WorstHands[2].Actions)
	assert.Equal(t, "flop: you bet 1, opponent raise 2, you raise 3, opponent raise 4, (83 more), opponent raise 88, you raise 89, opponent raise 90, you fold",
		actual.WorstHands[0].Actions[1])
	encoded, err := json.Marshal(actual)
	require.NoError(t, err)
	assert.Less(t, len(encoded), 4000)
}

func TestTheSolverColumnIsItsPolicyWithTheSameCards(t *testing.T) {
	const handCount = 200
	accumulator, raiseProbabilitySum := NewAccumulator(Options{SampleDensity: 10}), 0.0
	for index := range handCount {
		require.NoError(t, accumulator.AddHand(playHand(t, index, 0, func(view holdem.View, moves []holdem.Move) holdem.Action {
			for _, choice := range solver.ListChoices(view, moves) {
				if choice.Action.Kind == holdem.Raise {
					raiseProbabilitySum += choice.Probability
				}
			}
			return holdem.Action{Kind: holdem.Fold}
		})))
	}
	rows := accumulator.BuildReport().Frequencies
	require.Len(t, rows, 2)
	assert.InDelta(t, raiseProbabilitySum/handCount, *rows[0].Solver, 0.001)
	assert.Positive(t, rows[1].LeakRank, "folding every button is a leak")
}

func TestTheSolverHasNoLeakAgainstItself(t *testing.T) {
	accumulator := NewAccumulator(Options{SampleDensity: 2})
	for index := range 150 {
		require.NoError(t, accumulator.AddHand(playHand(t, index, index%2, func(view holdem.View, moves []holdem.Move) holdem.Action {
			if view.Street > holdem.Flop { // The later streets are slow.
				return holdem.Action{Kind: holdem.Call}
			}
			return solver.Decide(view, moves, uint64(index<<8|len(moves)))
		})))
	}
	rows := slices.DeleteFunc(accumulator.BuildReport().Frequencies, func(row Frequency) bool { return row.Street == "turn" || row.Street == "river" })
	require.Greater(t, len(rows), 5)
	for _, row := range rows {
		assert.Zero(t, row.LeakRank, "%+v", row)
	}
}

func TestMatchesCarryStacksOver(t *testing.T) {
	for expected, nets := range map[float64][]int64{
		0:   {-1000, 1000, 1000}, // A bust is final.
		0.5: {100, -200, 100},
		1:   {800, -1000, -100}, // The short stack wins only what it has.
	} {
		var simulator matchSimulator
		for index, net := range nets {
			simulator.addHand(&Hand{Stack: 1000, Net: net}, index == len(nets)-1)
		}
		assert.InDelta(t, expected, simulator.estimateProbability().Probability, 0)
	}
	assert.Equal(t, [2]float64{0.404, 0.596}, (&matchSimulator{matchCount: 100, halfWinCount: 100}).estimateProbability().CI95)
}

func TestExplainInconclusive(t *testing.T) {
	assert.Equal(t, &Inconclusive{
		Reason:      "The measured -10.0 bb/100 is within the margin of ±20.0 after 10000 hands. If that is the true rate, about 82000 hands would settle it.",
		HandsNeeded: new(82_000),
	}, ExplainInconclusive(-10, [2]float64{-30, 10}, 10_000, 400))
	assert.Equal(t, new(400), ExplainInconclusive(5, [2]float64{-900, 910}, 200, 400).HandsNeeded)
	assert.Nil(t, ExplainInconclusive(0, [2]float64{-20, 20}, 10_000, 400).HandsNeeded)
	assert.Nil(t, ExplainInconclusive(0, [2]float64{}, 10_000, 400).HandsNeeded)
}
