// Package lbr measures a lower bound on how much a heads-up bot can be exploited, by Local Best Response (Lisý and
// Bowling, 2017). The responder tracks the bot's range by Bayes' rule, and takes the action with the highest value on
// the assumption that both players only check and call afterwards. It never sees the bot's cards.
package lbr

import (
	"math"

	"felt/protocol/holdem"
)

// Configuration is what the responder may do on each street.
type Configuration struct {
	Name string
	// FirstStreet is where the responder starts to choose. Before it, it checks and calls.
	FirstStreet holdem.Street
	// PotFractions lists each street's raise sizes. An infinite size is all-in.
	PotFractions [holdem.River + 1][]float64
}

// ListConfigurations returns the paper's action sets, from round 1 and from round 3, and the flop configuration of
// the DeepStack paper (Moravčík et al., 2017). "fc" is fold and call, and "fcpa" adds a pot-sized raise and all-in.
func ListConfigurations() []Configuration {
	potAndAllIn, fiftySix := []float64{1, math.Inf(1)}, []float64{}
	for exponent := range 55 {
		fiftySix = append(fiftySix, 0.05*math.Pow(1.15, float64(exponent)))
	}
	fiftySix = append(fiftySix, math.Inf(1))
	onEveryStreet := func(sizes []float64) [4][]float64 { return [4][]float64{sizes, sizes, sizes, sizes} }
	return []Configuration{
		{"fc, rounds 1-4", holdem.Preflop, onEveryStreet(nil)},
		{"fc, rounds 3-4", holdem.Turn, onEveryStreet(nil)},
		{"fcpa, rounds 1-4", holdem.Preflop, onEveryStreet(potAndAllIn)},
		{"fcpa, rounds 3-4", holdem.Turn, onEveryStreet(potAndAllIn)},
		{"56 bets, rounds 1-4", holdem.Preflop, onEveryStreet(fiftySix)},
		{"56 bets, rounds 3-4", holdem.Turn, onEveryStreet(fiftySix)},
		{"56 bets, round 2", holdem.Flop, [4][]float64{holdem.Flop: fiftySix}},
	}
}
