// Package arena defines heads-up matches between JavaScript strategies: a strategy's input, the
// normalization of its intent to a legal action, and the recording and scoring of a match.
package arena

import "time"

// CPU budgets of one strategy. They count its CPU time, never wall time.
const (
	LoadBudget     = 250 * time.Millisecond
	DecisionBudget = 50 * time.Millisecond
	MatchBudget    = 8 * time.Second
	// HardStopFactor times a budget is the CPU time at which uninterruptible code is killed, which discards its variables.
	HardStopFactor = 3
	// MaxHardStops is the number of hard stops after which the engine plays the seat.
	MaxHardStops = 3
)

// Size limits of a strategy.
const (
	MaxCodeBytes     = 256 << 10
	MaxMemoryBytes   = 128 << 20
	MaxCallDepth     = 2000
	MaxEquitySamples = 2_000_000
	// DefaultEquitySamples applies when poker.equity is given no count.
	DefaultEquitySamples = 10_000
)

// Limits on a strategy's input and output in one match.
const (
	MaxPastHands      = 30
	MaxSpeechChars    = 60
	MaxLogLines       = 400
	MaxLogChars       = 200
	SimulateLogLines  = 200
	ChallengeLogLines = 100
	// MaxErrors bounds a seat's errors; hard stops are reported beyond it.
	MaxErrors     = 20
	MaxErrorChars = 300
)

// Sizes of an evaluation. Hands count both halves of a run.
const (
	DefaultEvaluationHands = 10_000
	// MinEvaluationRuns is the smallest sample that has a variance.
	MinEvaluationRuns = 2
	// MaxEvaluationHands and EvaluationBudget apply to the server, not to felt eval.
	MaxEvaluationHands = 50_000
	EvaluationBudget   = 30 * time.Second
)

// Truncate cuts text to at most limit characters.
func Truncate(text string, limit int) string {
	for offset := range text {
		if limit == 0 {
			return text[:offset]
		}
		limit--
	}
	return text
}
