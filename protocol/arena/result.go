package arena

import (
	"fmt"

	"felt/protocol/report"
	"felt/protocol/stats"
)

// ResultReason is the way in which a match was decided.
type ResultReason string

// The ways a match ends.
const (
	Bust     ResultReason = "bust"
	ChipLead ResultReason = "chip_lead"
	Draw     ResultReason = "draw"
	Crashed  ResultReason = "crashed"
)

// Result is the outcome of a match. Arrays are indexed by seat.
type Result struct {
	WinnerSeat   *int         `json:"winnerSeat"`
	ResultReason ResultReason `json:"resultReason"`
	FinalStacks  [2]int       `json:"finalStacks"`
	HandsPlayed  int          `json:"handsPlayed"`
	Decisions    [2]int       `json:"decisions"`
	AutoActions  [2]int       `json:"autoActions"`
	Seed         string       `json:"seed"`
	// Errors can quote source code, so each is private to its seat's owner.
	Errors []ScriptError `json:"errors"`
}

// ScriptError is a strategy failure, reported to its author. Hand is 0 for the first
// load. Line and Column count from 1, and are 0 if unknown.
type ScriptError struct {
	Seat    int    `json:"seat"`
	Hand    int    `json:"hand"`
	Message string `json:"message"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
}

func (e *ScriptError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("%s (line %d, column %d)", e.Message, e.Line, e.Column)
}

// Evaluation is a strategy's win rate against an opponent or, with a baseline, the difference between their two win rates.
type Evaluation struct {
	StructureID string `json:"structureId"`
	// Hands is the candidate's hand count, including mirrored deals. A baseline plays the same number.
	Hands int `json:"hands"`
	Runs  int `json:"runs"`
	// BBPer100 is the candidate's win rate or, with a baseline, its lead over the baseline.
	BBPer100 float64            `json:"bbPer100"`
	CI95     [2]float64         `json:"ci95"`
	Verdict  stats.Significance `json:"verdict"`
	// Inconclusive is set if Verdict is stats.Inconclusive.
	Inconclusive *report.Inconclusive `json:"inconclusive,omitempty"`
	// Estimator is the variance reduction behind every rate outside Report.
	Estimator Estimator `json:"estimator" enum:"duplicate,aivat"`
	// Candidate and Baseline are the two win rates behind a paired difference.
	Candidate *Rate `json:"candidate,omitempty"`
	Baseline  *Rate `json:"baseline,omitempty"`
	// Decisions, AutoActions and Errors are the candidate's.
	Decisions           int           `json:"decisions"`
	AutoActions         int           `json:"autoActions"`
	OpponentAutoActions int           `json:"opponentAutoActions"`
	Errors              []ScriptError `json:"errors"`
	// Capped is set when the CPU cap kept some of the requested runs from starting.
	Capped bool   `json:"capped"`
	Seed   string `json:"seed"`
	// Report is the candidate's, also with a baseline.
	Report *report.Report `json:"report,omitempty"`
}

// Estimator names a method of variance reduction.
type Estimator string

// The estimators. Duplicate is duplicate deals with all-in equity, and AIVAT adds package aivat to it.
const (
	Duplicate Estimator = "duplicate"
	AIVAT     Estimator = "aivat"
)

// Rate is a win rate with its 95% interval.
type Rate struct {
	BBPer100 float64    `json:"bbPer100"`
	CI95     [2]float64 `json:"ci95"`
}
