package abstraction

import "felt/protocol/holdem"

// Line is what the strategy remembers of the betting on earlier streets. The zero Line is the start of a hand.
type Line [holdem.River]streetSummary

// streetSummary is zero for a street without a bet or a raise.
type streetSummary struct {
	// level is 1, 2 or 3 for light, medium and heavy betting.
	level uint8
	// aggressor is the player who made the last bet or raise.
	aggressor uint8
}

// Extend returns the line after street. potGrowth is the final pot divided by the pot that checks, or a limp and a
// check, would have left. Each street keeps less detail of the earlier ones, which bounds the size of the Tree.
func (l Line) Extend(street holdem.Street, raiseCount, aggressor int, potGrowth float64) Line {
	if raiseCount > 0 {
		mediumGrowth, heavyGrowth, level := 2.05, 3.2, 2*raiseCount-1
		if street == holdem.Preflop {
			mediumGrowth, heavyGrowth, level = 5, 16, raiseCount
		}
		if potGrowth > heavyGrowth {
			level = 3
		} else if potGrowth > mediumGrowth {
			level = max(level, 2)
		}
		l[street] = streetSummary{uint8(min(level, 3)), uint8(aggressor)}
	}
	switch street {
	case holdem.Flop:
		l[holdem.Preflop].level = min(l[holdem.Preflop].level, 2)
	case holdem.Turn:
		l[holdem.Preflop] = streetSummary{level: l[holdem.Preflop].level &^ 1}
		l[holdem.Flop].level = min(l[holdem.Flop].level, 1)
	}
	return l
}

// Neighbor is an index into a list of sizes, with its probability.
type Neighbor struct {
	Index  int
	Weight float64
}

// TranslateSize returns the one or two members of sizes, which ascend, that stand for size. Their weights are the
// pseudo-harmonic mapping (Ganzfried and Sandholm, 2013). A size outside the list maps to the nearest end.
func TranslateSize(sizes []float64, size float64) []Neighbor {
	const tolerance = 1.002 // A size that was rounded to whole chips still matches.
	for index, upper := range sizes {
		if size > upper*tolerance {
			continue
		}
		if index == 0 || size*tolerance >= upper {
			return []Neighbor{{index, 1}}
		}
		lower := sizes[index-1]
		lowerWeight := (upper - size) * (1 + lower) / ((upper - lower) * (1 + size))
		return []Neighbor{{index - 1, lowerWeight}, {index, 1 - lowerWeight}}
	}
	return []Neighbor{{len(sizes) - 1, 1}}
}
