package retention

import (
	"math"
	"time"
)

const (
	// ConfirmationPeriod is the minimum running time before a forward step of the system clock, or downtime, counts as elapsed time.
	ConfirmationPeriod = 7 * 24 * time.Hour
	// skewTolerance is the largest backward step that is not recorded as a regression. It covers drift and skew between nodes.
	skewTolerance = 10 * time.Minute

	noOffset = math.MaxInt64
)

// state relates system time to running time, which is the monotonic time during which any node has run.
// An offset is system time minus running time: constant under a correct clock, and raised by downtime.
type state struct {
	runningMs int64
	// confirmedOffsetMs is the minimum offset of the last complete confirmation period.
	confirmedOffsetMs int64
	// candidateOffsetMs is the minimum offset since the running time candidateSinceMs.
	candidateOffsetMs, candidateSinceMs int64
	// regressionOffsetMs is the minimum offset of a clock that was behind, last observed at the running time regressionSeenMs.
	regressionOffsetMs, regressionSeenMs int64
}

func newState(systemMs int64) state {
	return state{confirmedOffsetMs: systemMs, candidateOffsetMs: noOffset, regressionOffsetMs: noOffset}
}

// observeTime returns the state after a reading of both clocks. Nodes run concurrently, so their running times are not added.
func (s state) observeTime(runningMs, systemMs int64) state {
	s.runningMs = max(s.runningMs, runningMs)
	offsetMs := systemMs - s.runningMs
	if offsetMs < s.confirmedOffsetMs-skewTolerance.Milliseconds() {
		s.regressionOffsetMs, s.regressionSeenMs = min(s.regressionOffsetMs, offsetMs), s.runningMs
	}
	s.candidateOffsetMs = min(s.candidateOffsetMs, offsetMs)
	if s.runningMs-s.candidateSinceMs >= ConfirmationPeriod.Milliseconds() {
		s.confirmedOffsetMs, s.candidateOffsetMs, s.candidateSinceMs = s.candidateOffsetMs, offsetMs, s.runningMs
	}
	return s
}

func (s state) computeCutoff(age time.Duration) time.Time {
	offsetMs := min(s.confirmedOffsetMs, s.candidateOffsetMs)
	// Rows written during a regression have timestamps that are too old, so its offset applies until they have reached age.
	if s.runningMs-s.regressionSeenMs <= age.Milliseconds() {
		offsetMs = min(offsetMs, s.regressionOffsetMs)
	}
	return time.UnixMilli(s.runningMs + offsetMs - age.Milliseconds())
}
