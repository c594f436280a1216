package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIntervalOfAWorkedExample(t *testing.T) {
	var rate WinRate
	for _, won := range []float64{1, 2, 3, 4, 5} {
		rate.Add(won, 1)
	}
	interval, ok := rate.ComputeCI95()
	require.True(t, ok)
	assert.InDelta(t, 300, rate.ComputeBBPer100(), 1e-9)
	assert.InDelta(t, 103.68, interval[0], 0.01)
	assert.InDelta(t, 496.32, interval[1], 0.01)
	assert.Equal(t, Inconclusive, rate.GetSignificance(), "five samples are too few, whatever the interval")
}

func TestNoIntervalBeforeTwoSamples(t *testing.T) {
	var rate WinRate
	assert.Zero(t, rate.ComputeBBPer100())
	rate.Add(3, 1)
	_, ok := rate.ComputeCI95()
	assert.False(t, ok)
}

func TestVerdicts(t *testing.T) {
	for mean, expected := range map[float64]Significance{1: Better, -1: Worse, 0.1: Inconclusive} {
		var rate WinRate
		for i := range MinSamples {
			rate.Add(mean+float64(1-i%2*2), 1)
		}
		assert.Equal(t, expected, rate.GetSignificance())
	}
}

func TestSamplesOfUnequalLengthAtOneRateHaveZeroVariance(t *testing.T) {
	var rate WinRate
	for hands := 1; hands < 40; hands++ {
		rate.Add(0.25*float64(hands), hands)
	}
	interval, _ := rate.ComputeCI95()
	assert.InDeltaSlice(t, []float64{25, 25}, interval[:], 1e-5)
}

func TestCriticalValuesHoldNinetyFivePercentOfTheDensity(t *testing.T) {
	for _, degrees := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 29, 100, 10_000} {
		n := float64(degrees)
		above, _ := math.Lgamma((n + 1) / 2)
		below, _ := math.Lgamma(n / 2)
		const steps = 5000
		step, area := computeCriticalT(degrees)/steps, 0.0
		for i := range steps {
			x := (float64(i) + 0.5) * step
			area += 2 * step * math.Exp(above-below) / math.Sqrt(n*math.Pi) * math.Pow(1+x*x/n, -(n+1)/2)
		}
		assert.InDelta(t, 0.95, area, 1e-5, "%d degrees of freedom", degrees)
	}
}

func TestIntervalCoversAKnownRate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const trials, truth = 4000, 5.0
	covered := 0
	for range trials {
		var rate WinRate
		for range MinSamples {
			hands := 50 + random.IntN(100)
			rate.Add(truth/100*float64(hands)+8*math.Sqrt(float64(hands))*random.NormFloat64(), hands)
		}
		if interval, _ := rate.ComputeCI95(); interval[0] <= truth && truth <= interval[1] {
			covered++
		}
	}
	assert.InDelta(t, 0.95, float64(covered)/trials, 0.01)
}
