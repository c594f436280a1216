package arena

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/stats"
)

func TestShortLowVarianceEvaluationIsInconclusive(t *testing.T) {
	for hands, expected := range map[int]stats.Significance{2: stats.Inconclusive, 200: stats.Better} {
		var tally EvaluationTotals
		for run := range stats.MinSamples {
			tally.Add(Run{Hands: hands, Candidate: StrategyTotals{BigBlinds: float64(hands) * (0.2 + 0.1*float64(run%2))}})
		}
		evaluation := tally.BuildEvaluation(ListStructures()[0], false)
		assert.InDelta(t, 25, evaluation.BBPer100, 0)
		assert.Equal(t, expected, evaluation.Verdict, "one large pot would outweigh 60 such hands, but not 6,000")
	}
}

func TestHandsAreRoundedUpToWholeRuns(t *testing.T) {
	for hands, expected := range map[int][3]int{ // classic, turbo, deep
		0: {50, 125, 25}, 1: {2, 2, 2}, 1000: {5, 13, 3}, 1001: {6, 13, 3}, MaxEvaluationHands: {250, 625, 125},
	} {
		for index, structure := range ListStructures() {
			assert.Equal(t, expected[index], structure.CountRuns(hands), "%d hands of %s", hands, structure.ID)
		}
	}
}

func TestOneRunGivesAnEstimateButNoVerdict(t *testing.T) {
	var tally EvaluationTotals
	tally.Add(Run{Hands: 200, Candidate: StrategyTotals{BigBlinds: 3000}})
	evaluation := tally.BuildEvaluation(ListStructures()[0], false)
	assert.InDelta(t, 1500, evaluation.BBPer100, 0)
	assert.Equal(t, stats.Inconclusive, evaluation.Verdict)
}

// fakeStrategy is a strategy in Go, so that thousands of evaluations are cheap.
type fakeStrategy func(view *View, past []PastHand) Intent

func computeStrength(view *View) float64 {
	a, b := view.Cards[0].GetRank(), view.Cards[1].GetRank()
	high := float64(a+b) / 28
	if len(view.Board) == 0 {
		return 0.8 * high
	}
	var room [7]holdem.Card
	made := holdem.Evaluate(append(append(room[:0], view.Cards[:]...), view.Board...)).GetCategory()
	return 0.3*high + 0.25*float64(made)
}

// newBettingStrategy raises the pot with hands above one strength, and calls above another.
func newBettingStrategy(raises, calls float64) fakeStrategy {
	return func(view *View, _ []PastHand) Intent {
		switch coveredCount := computeStrength(view) - 0.1*float64(view.GetCallAmount())/2000; {
		case coveredCount > raises:
			return Intent{Verb: Raise, Amount: float64(view.CurrentBet + view.GetPot() + view.GetCallAmount())}
		case coveredCount > calls:
			return Intent{Verb: Call}
		}
		return Intent{Verb: Check}
	}
}

// newShovingStrategy checks or folds to the river, and goes all-in there with a strong hand.
func newShovingStrategy(above float64) fakeStrategy {
	return func(view *View, _ []PastHand) Intent {
		if len(view.Board) == 5 && computeStrength(view) > above {
			return Intent{Verb: AllIn}
		}
		return Intent{Verb: Check}
	}
}

// playOnTilt plays aggressively while its recent net result is negative.
func playOnTilt(view *View, past []PastHand) Intent {
	won := 0
	for i := range past {
		won += past[i].GetNet(view.Seat)
	}
	if won < 0 {
		return newBettingStrategy(0.75, 0.1)(view, past)
	}
	return newBettingStrategy(1, 0.5)(view, past)
}

func newLimpingStrategy(then fakeStrategy) fakeStrategy {
	return func(view *View, past []PastHand) Intent {
		if len(view.Board) == 0 {
			return Intent{Verb: Call}
		}
		return then(view, past)
	}
}

var pairings = map[string][2]fakeStrategy{
	"tight-loose": {newBettingStrategy(0.85, 0.5), newBettingStrategy(0.7, 0.2)},
	"shovers":     {newLimpingStrategy(newShovingStrategy(0.7)), newLimpingStrategy(newShovingStrategy(0.78))},
	"tilting":     {playOnTilt, newBettingStrategy(0.7, 0.3)},
}

func simulateMatch(t testing.TB, pair [2]fakeStrategy, structure Structure, hands int, seed string) Evaluation {
	var tally EvaluationTotals
	for index := range structure.CountRuns(hands) {
		setup := TableSetup{Structure: structure, RandomSource: NewRandomSource(seed).DeriveRun(index), Equities: Equities{}}
		run := Run{Hands: structure.CountRunHands()}
		for seat := range 2 {
			table := NewTable(setup)
			view, err := table.GetNextView()
			for view != nil && err == nil {
				if err = table.Act(pair[view.Seat^seat](view, table.ListPastHandsAfter(0))); err == nil {
					view, err = table.GetNextView()
				}
			}
			require.NoError(t, err)
			run.Candidate.Add(table.BuildTotals(seat))
		}
		tally.Add(run)
	}
	return tally.BuildEvaluation(structure, false)
}

// computeCoverage returns the percentage of intervals that contain the mean of all evaluations.
func computeCoverage(evaluations []Evaluation) float64 {
	count, trueMean, covered := float64(len(evaluations)), 0.0, 0.0
	for _, evaluation := range evaluations {
		trueMean += evaluation.BBPer100 / count
	}
	for _, evaluation := range evaluations {
		if evaluation.CI95[0] <= trueMean && trueMean <= evaluation.CI95[1] {
			covered++
		}
	}
	return 100 * covered / count
}

func TestIntervalCoversTheMeanOfAStatefulStrategy(t *testing.T) {
	var evaluations []Evaluation
	for seed := range 200 {
		evaluations = append(evaluations, simulateMatch(t, pairings["tilting"], ListStructures()[0], 600, strconv.Itoa(seed)))
	}
	assert.InDelta(t, 95, computeCoverage(evaluations), 3.5)
}

// An iteration is one evaluation: use -benchtime=1000x.
func BenchmarkCoverage(b *testing.B) {
	for _, structure := range ListStructures() {
		for name, pair := range pairings {
			for _, hands := range []int{400, 1000, 2000, DefaultEvaluationHands} {
				b.Run(structure.ID+"/"+name+"/"+strconv.Itoa(hands), func(b *testing.B) {
					var evaluations []Evaluation
					for b.Loop() {
						evaluations = append(evaluations, simulateMatch(b, pair, structure, hands, strconv.Itoa(len(evaluations))))
					}
					b.ReportMetric(computeCoverage(evaluations), "%covered")
				})
			}
		}
	}
}
