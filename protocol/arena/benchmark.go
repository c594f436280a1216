package arena

import (
	"time"

	"felt/protocol/stats"
)

// Benchmark is a published version's win rate against the solver.
type Benchmark struct {
	Version  int        `json:"version" doc:"The version that was measured."`
	BBPer100 float64    `json:"bbPer100"`
	CI95     [2]float64 `json:"ci95"`
	Hands    int        `json:"hands"`
}

// BenchmarkLimits bounds the benchmark of one version.
type BenchmarkLimits struct {
	// Hands is rounded by Structure.CountRuns. 0 disables benchmarks.
	Hands int
	// CPU is the time, of the strategy and the solver together, after which no further run starts.
	CPU time.Duration
}

// GetBenchmarkStructure returns the structure that benchmarks play.
func GetBenchmarkStructure() Structure { return ListStructures()[0] }

// BenchmarkProgress is the state of a benchmark between two runs. It is a stored format, and its zero value is a new benchmark.
//
// Run 0 is a pilot run, which is timed and not scored. It sets the number of scored runs before any of them is played, so
// that the sample size does not depend on the results.
type BenchmarkProgress struct {
	PlannedRuns int           `json:"plannedRuns,omitempty"`
	CPU         time.Duration `json:"cpu,omitempty"`
	WinRate     stats.WinRate `json:"winRate"`
}

// GetNextRunIndex returns the index of the run to play next.
func (p BenchmarkProgress) GetNextRunIndex() int {
	if p.PlannedRuns == 0 {
		return 0
	}
	return p.WinRate.Samples + 1
}

// AddRun returns the progress after the next run, in which the strategy won bigBlinds and which took cpu.
func (p BenchmarkProgress) AddRun(limits BenchmarkLimits, bigBlinds float64, cpu time.Duration) BenchmarkProgress {
	p.CPU += cpu
	if p.PlannedRuns == 0 {
		p.PlannedRuns = planRuns(limits, cpu)
	} else {
		p.WinRate.Add(bigBlinds, GetBenchmarkStructure().CountRunHands())
	}
	return p
}

// planRuns halves the run count until it fits two thirds of limits.CPU, which leaves a margin for runs that are slower than the
// pilot run. With so few possible counts, noise in pilotCPU rarely gives equivalent code a different sample.
func planRuns(limits BenchmarkLimits, pilotCPU time.Duration) int {
	runCount := GetBenchmarkStructure().CountRuns(limits.Hands)
	for runCount > MinEvaluationRuns && time.Duration(runCount+1)*pilotCPU > limits.CPU*2/3 {
		runCount /= 2
	}
	return max(runCount, MinEvaluationRuns)
}

// IsComplete reports whether no further run may start.
func (p BenchmarkProgress) IsComplete(limits BenchmarkLimits) bool {
	return p.WinRate.Samples >= MinEvaluationRuns && (p.WinRate.Samples >= p.PlannedRuns || p.CPU >= limits.CPU)
}

// BuildScore returns the result of the scored runs, without Version.
func (p BenchmarkProgress) BuildScore() Benchmark {
	structure := GetBenchmarkStructure()
	rate := computeRate(p.WinRate, float64(structure.StartingStack)/float64(structure.FindLevel(1).BigBlind))
	return Benchmark{BBPer100: rate.BBPer100, CI95: rate.CI95, Hands: p.WinRate.Hands}
}
