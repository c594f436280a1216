package phh

import (
	"fmt"
	"math"
	"strconv"

	"felt/protocol/holdem"
)

const (
	// maxAmount is the maximum of one amount, in chips.
	maxAmount = 100 * holdem.MaxChips
	// unknownStack replaces a stack of inf. No amount can exhaust it.
	unknownStack = 10 * maxAmount
	// maxScale allows six decimal places; further digits are rounded.
	maxScale = 1e6
)

// scale is the number of engine chips per unit of a history's amounts.
type scale float64

// refineFor returns a scale of at least s at which amounts are integers. A hand with any fraction is played for
// money, so its scale is at least 100 (cents).
func (s scale) refineFor(amounts ...float64) scale {
	for _, amount := range amounts {
		for s < maxScale && !s.isIntegral(amount) {
			s = max(10*s, 100)
		}
	}
	return s
}

// refineForPayouts is refineFor for the results of a hand. It ignores amounts that are not integers at any scale,
// such as an exact third of a pot.
func (s scale) refineForPayouts(amounts []float64) scale {
	for _, amount := range amounts {
		if finer := s.refineFor(amount); finer != s && finer.isIntegral(amount) {
			s = finer
		}
	}
	return s
}

// isEqual reports whether two chip counts, which may have fractions, are the
// same amount to six decimal places.
func (s scale) isEqual(chips, otherChips float64) bool {
	return math.Abs(chips-otherChips) <= 0.99*float64(s)/maxScale+math.Abs(chips)*1e-15
}

// toChips converts an amount that may hold a fraction of a chip. A result within
// floating-point error of a whole number is rounded to it.
func (s scale) toChips(amount float64) float64 {
	if s.isIntegral(amount) {
		return math.Round(amount * float64(s))
	}
	return amount * float64(s)
}

func (s scale) toAmount(chips float64) float64 { return chips / float64(s) }

func (s scale) isIntegral(amount float64) bool {
	chips := math.Abs(amount * float64(s))
	if chips == math.Trunc(chips) { // true of infinity too
		return true
	}
	// The tolerance covers floating-point error, as in 0.30000000000000004.
	return math.Abs(chips-math.Round(chips)) <= min(1e-7+chips*1e-14, 0.05)
}

func (s scale) toWholeChips(amount float64) (int64, error) {
	chips := math.Round(amount * float64(s))
	if chips >= 0 && chips <= maxAmount {
		return int64(chips), nil
	}
	return 0, fmt.Errorf("%v is not an amount from 0 to %s", amount, formatAmount(s.toAmount(maxAmount)))
}

// annotateError appends the chip unit to ruleErr, an error of package holdem, unless s is 1.
func (s scale) annotateError(ruleErr error) error {
	if ruleErr == nil || s == 1 {
		return ruleErr
	}
	return fmt.Errorf("%w (counting in units of %s)", ruleErr, formatAmount(s.toAmount(1)))
}

func formatAmount(amount float64) string { return strconv.FormatFloat(amount, 'f', -1, 64) }
