// Package stats estimates a win rate, in big blinds per hundred hands, with a
// confidence interval.
package stats

import "math"

// MinSamples is the fewest samples on which WinRate.GetSignificance decides. The results
// of single hands are far from normal, and the t interval is unreliable on fewer.
const MinSamples = 30

// Significance is the position of a confidence interval relative to zero.
type Significance string

// The values of Significance.
const (
	Better       Significance = "better"
	Worse        Significance = "worse"
	Inconclusive Significance = "inconclusive"
)

// WinRate accumulates independent samples in constant memory. A sample is one
// hand, or a group of hands that depend on each other. The zero value is
// ready, and the fields are exported so that it can be stored as JSON.
type WinRate struct {
	Samples   int     `json:"samples"`
	Hands     int     `json:"hands"`
	BigBlinds float64 `json:"bigBlinds"`
	// Sums of products of deviations from the running means (Welford's method).
	WonWon     float64 `json:"wonWon"`
	WonHands   float64 `json:"wonHands"`
	HandsHands float64 `json:"handsHands"`
}

// Add records one sample: the big blinds won over that many hands.
func (w *WinRate) Add(bigBlinds float64, hands int) {
	if n := float64(w.Samples); n > 0 {
		wonOff, handsOff := bigBlinds-w.BigBlinds/n, float64(hands)-float64(w.Hands)/n
		weight := n / (n + 1)
		w.WonWon += weight * wonOff * wonOff
		w.WonHands += weight * wonOff * handsOff
		w.HandsHands += weight * handsOff * handsOff
	}
	w.Samples++
	w.Hands += hands
	w.BigBlinds += bigBlinds
}

// ComputeBBPer100 is the mean win rate, or 0 before any hand.
func (w WinRate) ComputeBBPer100() float64 {
	if w.Hands == 0 {
		return 0
	}
	return 100 * w.BigBlinds / float64(w.Hands)
}

// ComputeCI95 is the 95% Student's t interval around ComputeBBPer100. Fewer than two samples
// have none.
func (w WinRate) ComputeCI95() (interval [2]float64, ok bool) {
	if w.Samples < 2 || w.Hands == 0 {
		return interval, false
	}
	// Samples may differ in hand count, so use the variance of won - rate*hands.
	n, rate := float64(w.Samples), w.BigBlinds/float64(w.Hands)
	variance := max(0, w.WonWon-2*rate*w.WonHands+rate*rate*w.HandsHands) / (n - 1)
	margin := 100 * computeCriticalT(w.Samples-1) * math.Sqrt(variance*n) / float64(w.Hands)
	return [2]float64{w.ComputeBBPer100() - margin, w.ComputeBBPer100() + margin}, true
}

// AddUnseenOutcome increases the variance as if one sample had deviated by a further swing big blinds. The mean is unchanged.
func (w WinRate) AddUnseenOutcome(swing float64) WinRate {
	w.WonWon += swing * swing
	return w
}

// GetSignificance compares the interval with zero.
func (w WinRate) GetSignificance() Significance {
	if w.Samples < MinSamples {
		return Inconclusive
	}
	interval, _ := w.ComputeCI95()
	return ClassifyInterval(interval)
}

// ClassifyInterval compares interval with zero.
func ClassifyInterval(interval [2]float64) Significance {
	switch {
	case interval[0] > 0:
		return Better
	case interval[1] < 0:
		return Worse
	}
	return Inconclusive
}

// computeCriticalT is the 97.5th percentile of Student's t distribution, to four decimals.
func computeCriticalT(degrees int) float64 {
	small := [...]float64{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622}
	if degrees <= len(small) {
		return small[degrees-1]
	}
	// Fisher's expansion around the normal percentile.
	const z = 1.959963984540054
	const z2 = z * z
	const (
		g1 = (z2 + 1) * z / 4
		g2 = ((5*z2+16)*z2 + 3) * z / 96
		g3 = (((3*z2+19)*z2+17)*z2 - 15) * z / 384
		g4 = ((((79*z2+776)*z2+1482)*z2-1920)*z2 - 945) * z / 92160
	)
	n := float64(degrees)
	return z + (g1+(g2+(g3+g4/n)/n)/n)/n
}
