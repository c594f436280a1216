package arena

import (
	"cmp"
	"encoding/binary"
	"slices"
	"time"

	"felt/protocol/holdem"
	"felt/protocol/report"
	"felt/protocol/stats"
)

// CountRunHands is the number of hands in one run of an evaluation: a full-length
// match and its mirror, which has the same deals with the seats swapped. A
// shorter run would shorten a strategy's memory, and so change its win rate.
// Hands within a run depend on each other, so the run is the sample.
func (s Structure) CountRunHands() int { return 2 * s.MaxHands }

// CountRuns rounds hands up to whole runs, and to at least MinEvaluationRuns.
// A hands of 0 means DefaultEvaluationHands.
func (s Structure) CountRuns(hands int) int {
	hands = cmp.Or(hands, DefaultEvaluationHands)
	return max(MinEvaluationRuns, (hands+s.CountRunHands()-1)/s.CountRunHands())
}

// Equities caches seat 0's all-in equity by hand number and board length. Tables that play the same deals
// share it sequentially, because a preflop equity costs as much as playing several hands.
type Equities map[[2]int]float64

func (e Equities) getOrCompute(hand *PastHand, boardLength int) float64 {
	key := [2]int{hand.N, boardLength}
	if _, known := e[key]; !known {
		e[key] = holdem.ComputeHeadsUpEquity(hand.Reveals[0], hand.Reveals[1], hand.Board[:boardLength])
	}
	return e[key]
}

// StrategyTotals accumulates one strategy's results against the opponent.
type StrategyTotals struct {
	BigBlinds                                   float64
	Decisions, AutoActions, OpponentAutoActions int
	Errors                                      []ScriptError
	DecisionCPU, MaxDecisionCPU                 time.Duration
	// Hands is the input of the report. Add ignores it, so that the totals take constant memory.
	Hands []report.Hand
}

// BuildTotals returns the winnings and the action counts of seat.
func (t *Table) BuildTotals(seat int) StrategyTotals {
	return StrategyTotals{
		BigBlinds: t.winnings.Expected * float64(1-2*seat),
		Decisions: t.result.Decisions[seat], AutoActions: t.result.AutoActions[seat], OpponentAutoActions: t.result.AutoActions[1-seat],
	}
}

// BuildReportHand returns a copy of the hand as seat saw it. The opponent's cards come only from h.Public.
func (h *FinishedHand) BuildReportHand(seat int) report.Hand {
	hand := report.Hand{
		Seat: seat, Button: h.Setup.Button, Stack: h.Setup.Stacks[seat], SmallBlind: h.Setup.SmallBlind, BigBlind: h.Setup.BigBlind,
		Hole: h.Game.GetHoleCards(seat), OpponentHole: report.UnknownHole, Board: slices.Clone(h.Public.Board), Moves: slices.Clone(h.Moves),
		Net: int64(h.Public.GetNet(seat)), AdjustedBigBlinds: h.Winnings.Expected * float64(1-2*seat),
	}
	if h.Public.Reveals != nil {
		hand.OpponentHole = h.Public.Reveals[1-seat]
	}
	return hand
}

// DeriveEstimatorSeed seeds AIVAT's sampling in hand, independently of the cards and the players.
func (c RandomSource) DeriveEstimatorSeed(hand int) uint64 {
	key := c.deriveKey('e', hand)
	return binary.LittleEndian.Uint64(key[:])
}

// Add adds more to s.
func (s *StrategyTotals) Add(more StrategyTotals) {
	s.DecisionCPU, s.MaxDecisionCPU = s.DecisionCPU+more.DecisionCPU, max(s.MaxDecisionCPU, more.MaxDecisionCPU)
	s.BigBlinds += more.BigBlinds
	s.Decisions += more.Decisions
	s.AutoActions += more.AutoActions
	s.OpponentAutoActions += more.OpponentAutoActions
	for _, failure := range more.Errors {
		known := slices.ContainsFunc(s.Errors, func(e ScriptError) bool { return e.Message == failure.Message && e.Line == failure.Line })
		if !known && len(s.Errors) < MaxErrors {
			s.Errors = append(s.Errors, failure)
		}
	}
}

// Run is one finished run.
type Run struct {
	Hands               int
	Candidate, Baseline StrategyTotals
}

// EvaluationTotals accumulates runs. The zero value is valid.
type EvaluationTotals struct {
	candidate, baseline, difference stats.WinRate
	total                           StrategyTotals
}

// Add counts a run.
func (t *EvaluationTotals) Add(run Run) {
	t.candidate.Add(run.Candidate.BigBlinds, run.Hands)
	t.baseline.Add(run.Baseline.BigBlinds, run.Hands)
	t.difference.Add(run.Candidate.BigBlinds-run.Baseline.BigBlinds, run.Hands)
	t.total.Add(run.Candidate)
}

// CountRuns is how many runs have been added.
func (t *EvaluationTotals) CountRuns() int { return t.difference.Samples }

// CountHands is how many hands the candidate has played.
func (t *EvaluationTotals) CountHands() int { return t.difference.Hands }

// ComputeDecisionCPU returns the candidate's CPU time a decision.
func (t *EvaluationTotals) ComputeDecisionCPU() *report.DecisionCPU {
	toMilliseconds := func(duration time.Duration) float64 { return report.Round(1000*duration.Seconds(), 3) }
	return &report.DecisionCPU{
		MeanMs: toMilliseconds(t.total.DecisionCPU / time.Duration(max(t.total.Decisions, 1))), MaxMs: toMilliseconds(t.total.MaxDecisionCPU),
	}
}

// BuildEvaluation returns the evaluation of the runs so far, without Seed, Estimator and Report.
func (t *EvaluationTotals) BuildEvaluation(structure Structure, withBaseline bool) Evaluation {
	stack := float64(structure.StartingStack) / float64(structure.FindLevel(1).BigBlind)
	difference := computeRate(t.difference, stack)
	evaluation := Evaluation{
		StructureID: structure.ID, Hands: t.CountHands(), Runs: t.CountRuns(),
		BBPer100: difference.BBPer100, CI95: difference.CI95, Verdict: stats.ClassifyInterval(difference.CI95),
		Decisions: t.total.Decisions, AutoActions: t.total.AutoActions, OpponentAutoActions: t.total.OpponentAutoActions,
		Errors: append([]ScriptError{}, t.total.Errors...),
	}
	if withBaseline {
		evaluation.Candidate, evaluation.Baseline = new(computeRate(t.candidate, stack)), new(computeRate(t.baseline, stack))
	}
	if evaluation.Verdict == stats.Inconclusive {
		evaluation.Inconclusive = report.ExplainInconclusive(difference.BBPer100, difference.CI95, t.CountHands(), MinEvaluationRuns*structure.CountRunHands())
	}
	return evaluation
}

// minZeroVarianceHands is the hand count from which a variance of zero is reported without widening the interval.
const minZeroVarianceHands = 500

// computeRate rounds a win rate and its interval to two decimals. stack is in big blinds.
func computeRate(rate stats.WinRate, stack float64) Rate {
	round := func(value float64) float64 { return report.Round(value, 2) }
	interval, ok := rate.ComputeCI95()
	switch {
	case !ok:
		// With one sample, the only bound is two stacks per hand.
		interval = [2]float64{-200 * stack, 200 * stack}
	case round(interval[1]-interval[0]) > 0 || rate.Hands < minZeroVarianceHands:
		// A small sample often contains none of the rare large pots, and underestimates the variance. Adding
		// one unseen outcome corrects that, and its effect decreases with the sample size.
		interval, _ = rate.AddUnseenOutcome(stack / 2).ComputeCI95()
	}
	return Rate{BBPer100: round(rate.ComputeBBPer100()), CI95: [2]float64{round(interval[0]), round(interval[1])}}
}
