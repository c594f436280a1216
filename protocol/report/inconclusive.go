package report

import (
	"fmt"
	"math"
)

const (
	// z80 is the 80th percentile of the normal distribution, which gives a test a power of 80%.
	z80 = 0.84
	// maxHandsNeeded is the largest count that is reported. A rate that needs more is 0 for every practical purpose.
	maxHandsNeeded = 1e9
)

// ExplainInconclusive says why a rate of bbPer100 with the 95% interval ci95, measured over handCount hands,
// has no verdict. minHandCount is the fewest hands on which the caller decides one.
func ExplainInconclusive(bbPer100 float64, ci95 [2]float64, handCount, minHandCount int) *Inconclusive {
	margin := (ci95[1] - ci95[0]) / 2
	if handCount < minHandCount {
		return &Inconclusive{
			Reason:      fmt.Sprintf("A verdict needs at least %d hands, and %d were played.", minHandCount, handCount),
			HandsNeeded: &minHandCount,
		}
	} else if margin == 0 {
		return &Inconclusive{Reason: "Every sample was exactly 0, as between two players that make the same decisions. More hands will not change that."}
	}
	reason := fmt.Sprintf("The measured %+.1f bb/100 is within the margin of ±%.1f after %d hands.", bbPer100, margin, handCount)
	ratio := margin / bbPer100 * (z95 + z80) / z95
	exactCount := float64(handCount) * ratio * ratio
	if exactCount > maxHandsNeeded {
		return &Inconclusive{Reason: reason + " It is too close to 0 for any practical number of hands to settle it."}
	}
	unit := math.Pow10(max(0, int(math.Log10(exactCount))-1)) // It leaves two significant digits.
	handsNeeded := int(math.Ceil(exactCount/unit) * unit)
	return &Inconclusive{Reason: fmt.Sprintf("%s If that is the true rate, about %d hands would settle it.", reason, handsNeeded), HandsNeeded: &handsNeeded}
}
