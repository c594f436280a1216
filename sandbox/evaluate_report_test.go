package sandbox

import (
	"strings"
	"testing"

	"github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/protocol/stats"
)

// allInStrategy ends every hand before the flop, where the solver's decisions are cheap.
var allInStrategy = newOwnStrategy(wrapOnTurn(`me.raise(game.maxRaiseTo)`))

func TestTheReportAgreesWithTheEvaluationAndHidesUnshownCards(t *testing.T) {
	actual := runEvaluation(t, EvaluationRequest{Candidate: getBotStrategy("tight-tina"), Opponent: getBotStrategy("bluffing-bella"), Hands: 400})
	report := actual.Report
	assert.InDelta(t, actual.BBPer100, report.Total.BBPer100, 0.06)
	assert.Equal(t, 200, report.ByPosition.Button.Hands)
	assert.InDelta(t, report.Total.BigBlinds, report.ByShowdown.Showdown.BigBlinds+report.ByShowdown.Folded.BigBlinds+report.ByShowdown.OpponentFolded.BigBlinds, 0.2)
	assert.Equal(t, 4, report.MatchWin.Matches)
	assert.GreaterOrEqual(t, report.CPU.MaxMs, report.CPU.MeanMs)
	assert.Positive(t, report.CPU.MeanMs)
	foldCount := 0
	for _, hand := range report.WorstHands {
		assert.Len(t, hand.Cards, 2)
		if strings.HasSuffix(hand.Actions[len(hand.Actions)-1], "you fold") {
			assert.Empty(t, hand.OpponentCards)
			foldCount++
		}
	}
	assert.Positive(t, foldCount)
	encoded, err := json.Marshal(report)
	require.NoError(t, err)
	assert.Less(t, len(encoded), 6000)
}

func TestAIVATNarrowsTheIntervalAgainstTheSolver(t *testing.T) {
	structure := arena.ListStructures()[0]
	structure.MaxHands = 10
	request := EvaluationRequest{Candidate: allInStrategy, Opponent: getBotStrategy("solver"), Structure: structure, Hands: 600, Seed: "s"}
	actual := runEvaluation(t, request)
	assert.Equal(t, arena.AIVAT, actual.Estimator)
	assert.Empty(t, actual.Errors)
	plain := actual.Report.Total
	assert.Less(t, actual.CI95[1]-actual.CI95[0], plain.CI95[1]-plain.CI95[0])
	assert.InDelta(t, plain.BBPer100, actual.BBPer100, plain.CI95[1]-plain.CI95[0])

	request.Hands = 60
	serial, err := newPool(t, Options{Parallel: 1}).Evaluate(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, removeCPU(runEvaluation(t, request)), removeCPU(serial))
}

// BenchmarkAIVAT plays one run against the solver in each iteration. It reports the win rate and the interval's
// half-width at arena.DefaultEvaluationHands, with and without AIVAT on the same hands.
func BenchmarkAIVAT(b *testing.B) {
	strategies := map[string]Strategy{"all-in": allInStrategy}
	for _, id := range []string{"tight-tina", "calling-carl", "bluffing-bella"} {
		strategies[id] = getBotStrategy(id)
	}
	for name, strategy := range strategies {
		b.Run(name, func(b *testing.B) {
			request := EvaluationRequest{Candidate: strategy, Opponent: getBotStrategy("solver"), Structure: arena.ListStructures()[0]}
			e := &evaluation{pool: sharedPool, request: request, randomSource: arena.NewRandomSource("aivat")}
			var duplicate, estimated stats.WinRate
			for b.Loop() {
				run, err := e.playRun(b.Context(), estimated.Samples)
				require.NoError(b, err)
				var bigBlinds float64
				for _, hand := range run.Candidate.Hands {
					bigBlinds += hand.AdjustedBigBlinds
				}
				duplicate.Add(bigBlinds, run.Hands)
				estimated.Add(run.Candidate.BigBlinds, run.Hands)
			}
			for unit, rate := range map[string]stats.WinRate{"duplicate": duplicate, "aivat": estimated} {
				b.ReportMetric(rate.ComputeBBPer100(), unit+"-bb/100")
				b.ReportMetric(computeDefaultMargin(rate), unit+"-margin")
			}
			b.ReportMetric(float64(e.cpuUsed.Load())/1e6/float64(estimated.Hands), "cpu-ms/hand")
		})
	}
}
