package sandbox

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/protocol/stats"
)

func BenchmarkMatch(b *testing.B) {
	for name, seats := range map[string][2]Strategy{
		"callers": {callingStrategy, callingStrategy},
		"bots":    {getBotStrategy("tight-tina"), getBotStrategy("bluffing-bella")},
		"modern":  {newOwnStrategy(readFile(b, "testdata/modern.js")), callingStrategy},
	} {
		b.Run(name, func(b *testing.B) {
			decisions := 0
			for b.Loop() {
				outcome, err := sharedPool.Play(b.Context(), Match{Seats: seats, Structure: arena.ListStructures()[0]})
				require.NoError(b, err)
				decisions += outcome.Result.Decisions[0] + outcome.Result.Decisions[1]
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(decisions), "ns/decision")
		})
	}
}

func BenchmarkWorkerStart(b *testing.B) {
	for b.Loop() {
		pool := NewPool(Options{})
		require.NoError(b, pool.Check(b.Context(), callingStrategy))
		pool.Close()
	}
}

func BenchmarkEquityInOneDecision(b *testing.B) {
	match := newShortMatch(newOwnStrategy(wrapOnTurn(`poker.equity(me.cards, game.board, 2000000); me.call()`)), callingStrategy, 1)
	decisions := 0
	for b.Loop() {
		outcome, err := sharedPool.Play(b.Context(), match)
		require.NoError(b, err)
		decisions += outcome.Result.Decisions[0]
	}
	b.ReportMetric(float64(decisions)*arena.MaxEquitySamples*arena.DecisionBudget.Seconds()/b.Elapsed().Seconds(), "samples/50ms")
}

func BenchmarkEvaluate(b *testing.B) {
	for b.Loop() {
		runEvaluation(b, EvaluationRequest{Candidate: getBotStrategy("tight-tina"), Opponent: getBotStrategy("bluffing-bella")})
	}
}

// listPairings returns pairs with different variance. The last has a stateful strategy.
func listPairings() map[string][2]Strategy {
	shover := func(threshold string) Strategy {
		return newOwnStrategy(wrapOnTurn(`poker.equity(me.cards, game.board, 200) > ` + threshold + ` ? me.allIn() : me.check()`))
	}
	statefulCaller := newOwnStrategy(`let mood = 0.5, seen = 0;` + wrapOnTurn(`
		const last = game.pastHands.at(-1);
		if (last && last.n > seen) { seen = last.n; mood += last.net[me.seat] < 0 ? -0.02 : 0.02 }
		poker.equity(me.cards, game.board, 100) > mood ? me.call() : me.check()`))
	return map[string][2]Strategy{
		"tina-bella":    {getBotStrategy("tight-tina"), getBotStrategy("bluffing-bella")},
		"carl-bella":    {getBotStrategy("calling-carl"), getBotStrategy("bluffing-bella")},
		"shovers":       {shover("0.55"), shover("0.6")},
		"avenger-bella": {statefulCaller, getBotStrategy("bluffing-bella")},
	}
}

// BenchmarkIntervalWidth gives the interval's half-width at the default number of
// hands under each way of scoring. An iteration is one run: use -benchtime=200x.
func BenchmarkIntervalWidth(b *testing.B) {
	for name, pair := range listPairings() {
		b.Run(name, func(b *testing.B) {
			var plain, duplicate, both stats.WinRate
			for b.Loop() {
				var halves [2]arena.Winnings
				setup := arena.TableSetup{Structure: arena.ListStructures()[0], RandomSource: arena.NewRandomSource("narrowing").DeriveRun(both.Samples), Equities: arena.Equities{}}
				for seat := range halves {
					game := sharedPool.newGame([2]Strategy{pair[seat], pair[1-seat]}, setup)
					require.NoError(b, game.playMatch(b.Context()))
					halves[seat] = game.table.GetWinnings()
				}
				plain.Add(halves[0].Actual, setup.Structure.MaxHands)
				duplicate.Add(halves[0].Actual-halves[1].Actual, setup.Structure.CountRunHands())
				both.Add(halves[0].Expected-halves[1].Expected, setup.Structure.CountRunHands())
			}
			for unit, rate := range map[string]stats.WinRate{"plain": plain, "duplicate": duplicate, "duplicate+equity": both} {
				b.ReportMetric(computeDefaultMargin(rate), unit)
			}
		})
	}
}

// computeDefaultMargin scales the half-width of rate's interval to arena.DefaultEvaluationHands.
func computeDefaultMargin(rate stats.WinRate) float64 {
	interval, _ := rate.ComputeCI95()
	return (interval[1] - interval[0]) / 2 * math.Sqrt(float64(rate.Hands)/arena.DefaultEvaluationHands)
}
