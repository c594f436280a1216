package lab

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAdjustedRateThatMissesHandsIsOmitted(t *testing.T) {
	var totals Totals
	totals.Add(&Record{Net: 100})
	assert.Equal(t, [2]float64{100, -100}, totals.ComputeScore().AllInAdjusted.BBPer100)
	totals.Rate.Add(1, 1)
	assert.Nil(t, totals.ComputeScore().AllInAdjusted)
}
