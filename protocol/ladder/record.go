package ladder

import (
	"math"
	"time"
)

// Record counts rated matches.
type Record struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// AddOutcome is r after one more match.
func (r Record) AddOutcome(outcome Outcome) Record {
	switch outcome {
	case Win:
		r.Wins++
	case Loss:
		r.Losses++
	case Draw:
		r.Draws++
	}
	return r
}

// CountMatches is the number of matches.
func (r Record) CountMatches() int { return r.Wins + r.Losses + r.Draws }

// ComputeWinRate is the share of matches won, from 0 to 1, to four decimal places.
func (r Record) ComputeWinRate() float64 {
	return math.Round(10_000*float64(r.Wins)/float64(max(r.CountMatches(), 1))) / 10_000
}

// Period is the time range of a leaderboard.
type Period string

// The periods. Days are UTC, and weeks begin on Monday.
const (
	Today   Period = "today"
	Week    Period = "week"
	AllTime Period = "all"
)

// GetStart returns the start of the period that contains now.
func (p Period) GetStart(now time.Time) time.Time {
	// Truncate counts from the zero time, which is a Monday's midnight in UTC.
	const day = 24 * time.Hour
	switch p {
	case Today:
		return now.Truncate(day)
	case Week:
		return now.Truncate(7 * day)
	default:
		return time.UnixMilli(0)
	}
}

// Sort is a leaderboard's order.
type Sort string

// The orders, each best first.
const (
	ByWinRate    Sort = "win_rate"
	ByWins       Sort = "wins"
	ByExcitement Sort = "excitement"
	ByScore      Sort = "score"
	// ByBenchmark compares the lower ends of the benchmarks' intervals.
	ByBenchmark Sort = "benchmark"
)

// GetDefaultSort returns the default order of p's leaderboard.
func (p Period) GetDefaultSort() Sort {
	if p == AllTime {
		return ByScore
	}
	return ByWinRate
}
