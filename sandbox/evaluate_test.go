package sandbox

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/protocol/stats"
	"felt/protocol/testcorpus"
)

var foldingStrategy = Strategy{Owner: "folder", Source: wrapOnTurn(`game.toCall ? me.fold() : me.check()`)}

func runEvaluation(t testing.TB, request EvaluationRequest) arena.Evaluation {
	t.Helper()
	if request.Seed == "" {
		request.Seed = "test"
	}
	evaluation, err := sharedPool.Evaluate(t.Context(), request)
	require.NoError(t, err)
	return evaluation
}

// removeCPU removes the only part of evaluation that its seed does not determine.
func removeCPU(evaluation arena.Evaluation) arena.Evaluation {
	evaluation.Report.CPU = nil
	return evaluation
}

func TestStealingEveryBlindWinsExactly75(t *testing.T) {
	done := 0
	actual := runEvaluation(t, EvaluationRequest{Candidate: newOwnStrategy(wrapOnTurn(`me.raise(300)`)), Opponent: foldingStrategy, Hands: 500, NoReport: true, Progress: func(hands, _ int) { done = hands }})
	assert.Equal(t, arena.Evaluation{
		StructureID: "classic", Hands: 600, Runs: 3, BBPer100: 75, CI95: [2]float64{75, 75}, Verdict: stats.Better, Decisions: 300, Errors: []arena.ScriptError{}, Seed: "test",
		Estimator: arena.Duplicate,
	}, actual)
	assert.Equal(t, 600, done)
}

func TestSelfPlayScoresZero(t *testing.T) {
	actual := runEvaluation(t, EvaluationRequest{Candidate: getBotStrategy("bluffing-bella"), Opponent: getBotStrategy("bluffing-bella"), Hands: 500})
	assert.Equal(t, [2]float64{}, actual.CI95)
	assert.Equal(t, stats.Inconclusive, actual.Verdict)
	assert.Contains(t, actual.Inconclusive.Reason, "exactly 0")
}

func TestMirroredMatchHasANewRuntime(t *testing.T) {
	actual := runEvaluation(t, EvaluationRequest{Opponent: callingStrategy, Hands: 60, Candidate: newOwnStrategy(`let first;` + wrapOnTurn(`
		first ??= me.seat;
		if (first !== me.seat || game.pastHands.length >= game.handNumber) throw "remembered";
		game.toCall ? me.call() : me.check()`))})
	assert.Empty(t, actual.Errors)
	assert.Equal(t, 1600, actual.Decisions)
}

func TestABaselineIsPaired(t *testing.T) {
	request := EvaluationRequest{Candidate: getBotStrategy("tight-tina"), Opponent: getBotStrategy("bluffing-bella"), Hands: 500}
	request.Baseline = &request.Candidate
	assert.Equal(t, [2]float64{}, runEvaluation(t, request).CI95)

	request.Baseline, request.Hands = nil, 120
	unpaired := runEvaluation(t, request)
	request.Baseline = &foldingStrategy
	paired := runEvaluation(t, request)
	assert.Equal(t, arena.Rate{BBPer100: unpaired.BBPer100, CI95: unpaired.CI95}, *paired.Candidate)
	assert.InDelta(t, paired.Candidate.BBPer100-paired.Baseline.BBPer100, paired.BBPer100, 0.02)
}

func TestResultIsIndependentOfParallelismAndUnreachedBudget(t *testing.T) {
	request := EvaluationRequest{Candidate: getBotStrategy("calling-carl"), Opponent: getBotStrategy("bluffing-bella"), Hands: 800, Seed: "s"}
	expected := runEvaluation(t, request)
	request.Budget = time.Hour
	actual, err := newPool(t, Options{Parallel: 1}).Evaluate(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, removeCPU(expected), removeCPU(actual))
}

// lateRaiser ties with foldingStrategy for 20 hands and then takes every blind, so its
// win rate is exactly 75 bb/100 times the share of a match after hand 20.
var lateRaiser = newOwnStrategy(`const seenHands = new Set();` + wrapOnTurn(`
	seenHands.add(game.handNumber);
	if (game.handNumber > 20 && seenHands.size > 10) return me.raise(game.minRaiseTo);
	game.toCall ? me.fold() : me.check()`))

func TestTheEstimateDependsOnTheStructureAndNotOnHands(t *testing.T) {
	for structureID, expected := range map[string]float64{"classic": 60, "turbo": 37.5, "deep": 67.5} {
		structure, err := arena.FindStructure(structureID)
		require.NoError(t, err)
		for _, hands := range []int{1, 999, 6000} {
			actual := runEvaluation(t, EvaluationRequest{Candidate: lateRaiser, Opponent: foldingStrategy, Structure: structure, Hands: hands})
			assert.InDelta(t, expected, actual.BBPer100, 0, "%d hands of %s", hands, structureID)
			assert.GreaterOrEqual(t, actual.Hands, hands)
			assert.Equal(t, structureID, actual.StructureID)
		}
	}
}

func TestTheCPUCapChangesOnlyTheRunCount(t *testing.T) {
	for _, parallel := range []int{1, 3} {
		actual, err := newPool(t, Options{Parallel: parallel}).Evaluate(t.Context(), EvaluationRequest{Candidate: lateRaiser, Opponent: foldingStrategy, Budget: time.Nanosecond})
		require.NoError(t, err)
		assert.True(t, actual.Capped)
		assert.LessOrEqual(t, actual.Runs, parallel)
		assert.Equal(t, 200*actual.Runs, actual.Hands)
		assert.InDelta(t, 60, actual.BBPer100, 0)
	}
}

func TestAStrategySeesTheStructure(t *testing.T) {
	turbo, err := arena.FindStructure("turbo")
	require.NoError(t, err)
	actual := runEvaluation(t, EvaluationRequest{Opponent: callingStrategy, Structure: turbo, Hands: 1, Candidate: newOwnStrategy(wrapOnTurn(`
		if (game.handNumber === 40) throw [game.maxHands, game.bigBlind, me.stack + me.committed].join();
		me.call()`))})
	require.Len(t, actual.Errors, 1)
	assert.Equal(t, "threw 40,1000,5000", actual.Errors[0].Message)
}

func TestSlowLearnerWinsAtAnyHandCount(t *testing.T) {
	skipUnderRace(t)
	source, err := os.ReadFile(testcorpus.FindPath(t, "cases/reported/strategies/slow-learner.js"))
	require.NoError(t, err)
	for _, hands := range []int{1000, 6000} {
		actual := runEvaluation(t, EvaluationRequest{Candidate: newOwnStrategy(string(source)), Opponent: getBotStrategy("calling-carl"), Hands: hands})
		assert.InDelta(t, 1500, actual.BBPer100, 500, "%d hands", hands)
		assert.Equal(t, stats.Better, actual.Verdict, "%d hands", hands)
	}
}

func TestALoadErrorQuotesOnlyOnesOwnCode(t *testing.T) {
	broken := newOwnStrategy(`throw "secret"`)
	for expected, request := range map[string]EvaluationRequest{
		"the candidate does not load: threw secret (line 1, column 1)": {Candidate: broken, Opponent: callingStrategy},
		"the baseline does not load: threw secret (line 1, column 1)":  {Candidate: callingStrategy, Opponent: callingStrategy, Baseline: &broken, Hands: 60},
		"the opponent's strategy does not load":                        {Candidate: callingStrategy, Opponent: broken},
	} {
		_, err := sharedPool.Evaluate(t.Context(), request)
		assert.EqualError(t, err, expected)
	}
}

// The counter-strategy for each training bot.
var (
	thief = newOwnStrategy(wrapOnTurn(`
		const attacked = game.actions.some(move => move.seat === enemy.seat && (move.action === "bet" || move.action === "raise"));
		if (attacked || game.actions.some(move => move.street === "flop" && move.action === "call")) return game.toCall ? me.fold() : me.check();
		me.raise(game.minRaiseTo)`))
	valueBettor = newOwnStrategy(wrapOnTurn(`
		const equity = poker.equity(me.cards, game.board, 200);
		if (equity > 0.65) return me.raise(game.currentBet + 3 * game.pot);
		game.toCall > game.bigBlind ? me.fold() : me.call()`))
	bluffCatcher = newOwnStrategy(wrapOnTurn(`
		if (game.toCall === 0) return me.check();
		poker.equity(me.cards, game.board, 200) > 0.42 ? me.call() : me.fold()`))
)

func TestEachBotHasItsOwnLeak(t *testing.T) {
	skipUnderRace(t)
	for id, c := range map[string]struct{ right, wrong Strategy }{
		"tight-tina":     {thief, bluffCatcher},
		"calling-carl":   {valueBettor, thief},
		"bluffing-bella": {bluffCatcher, thief},
	} {
		actual := runEvaluation(t, EvaluationRequest{Candidate: c.right, Baseline: &c.wrong, Opponent: getBotStrategy(id), Hands: 2000})
		t.Log(id, *actual.Candidate, *actual.Baseline)
		assert.Positive(t, actual.Candidate.CI95[0], id)
		assert.Equal(t, stats.Better, actual.Verdict, id)
		assert.Zero(t, actual.OpponentAutoActions, "%s plays only legal actions", id)
	}
}
