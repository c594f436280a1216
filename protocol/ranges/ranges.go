// Package ranges computes with ranges: weights over the 1,326 holdings of hold'em. It has no I/O and no
// random state. Its callers must pass distinct cards, and weights that are finite and not negative.
package ranges

import (
	"cmp"
	"slices"

	"felt/protocol/holdem"
)

const (
	// HoldingCount is the number of ways to hold two cards.
	HoldingCount = deckSize * (deckSize - 1) / 2

	deckSize  = 52
	suitCount = 4
)

// Vector has one number for each holding, at the index that [GetIndex] gives. A range is a Vector of weights.
type Vector [HoldingCount]float64

var holdings = func() (all [HoldingCount][2]holdem.Card) {
	for high := range holdem.Card(deckSize) {
		for low := range high {
			all[GetIndex([2]holdem.Card{high, low})] = [2]holdem.Card{high, low}
		}
	}
	return all
}()

// GetIndex returns the index of two different cards, in either order. Holdings are ordered by
// their higher card and then by their lower: 2d2c, 2h2c, 2h2d, 2s2c, and so on to AsAh.
func GetIndex(hole [2]holdem.Card) int {
	high, low := int(max(hole[0], hole[1])), int(min(hole[0], hole[1]))
	return high*(high-1)/2 + low
}

// GetHolding returns the holding at index, with its higher card first.
func GetHolding(index int) [2]holdem.Card { return holdings[index] }

// cardSet has a bit for each card.
type cardSet uint64

func (s cardSet) add(cards ...holdem.Card) cardSet {
	for _, card := range cards {
		s |= 1 << (card & 63)
	}
	return s
}

func (s cardSet) overlaps(hole [2]holdem.Card) bool {
	return (s>>(hole[0]&63)|s>>(hole[1]&63))&1 != 0
}

// listUnseen returns the cards that are not in s, in ascending order.
func (s cardSet) listUnseen() []holdem.Card {
	cards := make([]holdem.Card, 0, deckSize)
	for card := range holdem.Card(deckSize) {
		if s>>card&1 == 0 {
			cards = append(cards, card)
		}
	}
	return cards
}

// Fill sets every element to value.
func (v *Vector) Fill(value float64) {
	for i := range v {
		v[i] = value
	}
}

// Sum returns the sum of the elements.
func (v *Vector) Sum() (sum float64) {
	for i := range v {
		sum += v[i]
	}
	return sum
}

// Multiply multiplies each element by the same element of factors.
func (v *Vector) Multiply(factors *Vector) {
	for i := range v {
		v[i] *= factors[i]
	}
}

// Add adds to each element the same element of terms.
func (v *Vector) Add(terms *Vector) {
	for i := range v {
		v[i] += terms[i]
	}
}

// Normalize scales the weights so that their sum is 1. It returns false if every weight is 0.
func (v *Vector) Normalize() bool {
	var largest float64
	for i := range v {
		if v[i] > largest {
			largest = v[i]
		}
	}
	if largest == 0 {
		return false
	}
	if largest > 1e300 { // the sum could overflow
		v.divide(largest)
	}
	v.divide(v.Sum())
	return true
}

func (v *Vector) divide(divisor float64) {
	for i := range v {
		v[i] /= divisor
	}
}

// RemoveCards sets to 0 the element of each holding that contains one of cards.
func (v *Vector) RemoveCards(cards ...holdem.Card) {
	for _, card := range cards {
		for other := range holdem.Card(deckSize) {
			if other != card {
				v[GetIndex([2]holdem.Card{card, other})] = 0
			}
		}
	}
}

// KeepTop keeps the given fraction (0 to 1) of the total weight, on the holdings with the highest scores. Holdings
// that tie at the boundary keep equal shares of their weights, so the result does not depend on their order.
func (v *Vector) KeepTop(scores *Vector, fraction float64) {
	shares := *v
	if fraction >= 1 || !shares.Normalize() {
		return
	}
	boundary, keptShare := findBoundary(&shares, scores, fraction)
	for i := range v {
		if scores[i] < boundary {
			v[i] = 0
		} else if scores[i] == boundary {
			v[i] *= keptShare
		}
	}
}

// findBoundary is a weighted quickselect. It returns the score at which the weight of the highest
// scores reaches remaining, and the share of that score's weight that is needed to reach it.
func findBoundary(weights, scores *Vector, remaining float64) (boundary, keptShare float64) {
	var buffer [HoldingCount]uint16
	candidates := buffer[:0]
	for i := range weights {
		if weights[i] > 0 {
			candidates = append(candidates, uint16(i))
		}
	}
	for {
		boundary = scores[candidates[len(candidates)/2]]
		var above, tied float64
		for _, i := range candidates {
			if scores[i] > boundary {
				above += weights[i]
			} else if scores[i] == boundary {
				tied += weights[i]
			}
		}
		switch {
		case above > 0 && above >= remaining:
			candidates = slices.DeleteFunc(candidates, func(i uint16) bool { return scores[i] <= boundary })
		case above+tied >= remaining:
			return boundary, min(1, (remaining-above)/tied)
		default:
			remaining -= above + tied
			if candidates = slices.DeleteFunc(candidates, func(i uint16) bool { return scores[i] >= boundary }); len(candidates) == 0 {
				return boundary, 1 // rounding left a remainder
			}
		}
	}
}

// Point is a vertex of a piecewise linear function.
type Point struct{ X, Y float64 }

// Interpolate replaces each element x with f(x), where f is linear between points and constant outside them.
// points must not be empty, and X must not decrease. Two points with equal X make a step, and the later applies at X.
func (v *Vector) Interpolate(points []Point) {
	for i, x := range v {
		next, _ := slices.BinarySearchFunc(points, x, func(point Point, x float64) int { return cmp.Or(cmp.Compare(point.X, x), -1) })
		left, right := points[max(next-1, 0)], points[min(next, len(points)-1)]
		if v[i] = left.Y; left.X < right.X {
			v[i] += (right.Y - left.Y) * (x - left.X) / (right.X - left.X)
		}
	}
}
