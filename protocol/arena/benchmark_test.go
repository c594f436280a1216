package arena_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"felt/protocol/arena"
)

var benchmarkLimits = arena.BenchmarkLimits{Hands: 20_000, CPU: 2 * time.Minute}

// playBenchmark plays runs with a true win rate of 0. getCPU returns a run's CPU time.
func playBenchmark(random *rand.Rand, getCPU func(index int, bigBlinds float64) time.Duration) arena.BenchmarkProgress {
	var progress arena.BenchmarkProgress
	for !progress.IsComplete(benchmarkLimits) {
		bigBlinds := 100 * random.NormFloat64()
		progress = progress.AddRun(benchmarkLimits, bigBlinds, getCPU(progress.GetNextRunIndex(), bigBlinds))
	}
	return progress
}

func TestSlowerStrategyPlaysFewerHandsWithinTheBudget(t *testing.T) {
	for runCPU, expectedHands := range map[time.Duration]int{
		time.Millisecond: 20_000, 700 * time.Millisecond: 20_000, 900 * time.Millisecond: 10_000, 1500 * time.Millisecond: 10_000, 17 * time.Second: 600,
	} {
		progress := playBenchmark(rand.New(rand.NewPCG(1, 2)), func(int, float64) time.Duration { return runCPU })
		assert.Equal(t, expectedHands, progress.BuildScore().Hands, runCPU)
		assert.Less(t, progress.CPU, benchmarkLimits.CPU)
	}
}

func TestBudgetStopsAStrategyThatWasFastOnlyInThePilotRun(t *testing.T) {
	progress := playBenchmark(rand.New(rand.NewPCG(1, 2)), func(index int, _ float64) time.Duration { return time.Duration(min(index, 1)) * 16 * time.Second })
	assert.Equal(t, 1600, progress.BuildScore().Hands)
}

func TestCPUTimeThatDependsOnWinningsDoesNotRaiseTheLowerEnd(t *testing.T) {
	const trialCount = 4000
	random, overestimateCount := rand.New(rand.NewPCG(1, 2)), 0
	for range trialCount {
		progress := playBenchmark(random, func(index int, bigBlinds float64) time.Duration {
			if index > 0 && bigBlinds > 0 {
				return 16 * time.Second
			}
			return 0
		})
		if progress.BuildScore().CI95[0] > 0 {
			overestimateCount++
		}
	}
	assert.Less(t, float64(overestimateCount)/trialCount, 0.04, "2.5% is nominal")
}
