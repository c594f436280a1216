package tables

import (
	"fmt"
	"slices"
)

const (
	rankCount = 13
	ace       = rankCount - 1
	five      = 3
)

const (
	highCard = iota
	pair
	twoPair
	threeOfAKind
	straight
	flush
	fullHouse
	fourOfAKind
	straightFlush
)

// holding counts the cards of each rank, deuces first.
type holding [rankCount]uint8

// score is a category followed by the ranks that break ties, most significant first.
type score [6]uint8

func compareScores(a, b score) int { return slices.Compare(a[:], b[:]) }

// listHoldings returns every holding of five to seven cards with at most copies cards of each rank.
func listHoldings(copies uint8) (all []holding) {
	var fill func(h holding, rank int, size uint8)
	fill = func(h holding, rank int, size uint8) {
		if rank == rankCount {
			if size >= 5 {
				all = append(all, h)
			}
			return
		}
		for h[rank] = 0; h[rank] <= min(copies, 7-size); h[rank]++ {
			fill(h, rank+1, size+h[rank])
		}
	}
	fill(holding{}, 0, 0)
	return all
}

// scoreGroups scores the highest groups of the given sizes, each of another rank.
func (h holding) scoreGroups(category uint8, groups ...uint8) (s score, ok bool) {
	s[0] = category
	for i, size := range groups {
		rank := ace
		for rank >= 0 && h[rank] < size {
			rank--
		}
		if rank < 0 {
			return s, false
		}
		s[i+1], h[rank] = uint8(rank), 0
	}
	return s, true
}

func (h holding) scoreStraight(category uint8) (s score, ok bool) {
	for top := ace; top >= five; top-- {
		length := 0
		for length < 5 && h[(top-length+rankCount)%rankCount] > 0 {
			length++
		}
		if length == 5 {
			return score{category, uint8(top)}, true
		}
	}
	return s, false
}

// scoreUnsuited scores cards that make no flush.
func (h holding) scoreUnsuited() score {
	var best score
	updateBest := func(s score, ok bool) {
		if ok && compareScores(s, best) > 0 {
			best = s
		}
	}
	updateBest(h.scoreGroups(fourOfAKind, 4, 1))
	updateBest(h.scoreGroups(fullHouse, 3, 2))
	updateBest(h.scoreStraight(straight))
	updateBest(h.scoreGroups(threeOfAKind, 3, 1, 1))
	updateBest(h.scoreGroups(twoPair, 2, 2, 1))
	updateBest(h.scoreGroups(pair, 2, 1, 1, 1))
	updateBest(h.scoreGroups(highCard, 1, 1, 1, 1, 1))
	return best
}

// scoreSuited scores cards of one suit.
func (h holding) scoreSuited() score {
	s, ok := h.scoreStraight(straightFlush)
	if !ok {
		s, _ = h.scoreGroups(flush, 1, 1, 1, 1, 1)
	}
	return s
}

var rankNames = [rankCount]string{
	"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace",
}

func formatPlural(rank uint8) string {
	if rankNames[rank] == "six" {
		return "sixes"
	}
	return rankNames[rank] + "s"
}

func (s score) formatDescription() string {
	top := rankNames[s[1]]
	switch s[0] {
	case highCard:
		return "High card, " + top
	case pair:
		return "Pair of " + formatPlural(s[1])
	case twoPair:
		return fmt.Sprintf("Two pair, %s and %s", formatPlural(s[1]), formatPlural(s[2]))
	case threeOfAKind:
		return "Three of a kind, " + formatPlural(s[1])
	case straight:
		return fmt.Sprintf("Straight, %s high", top)
	case flush:
		return fmt.Sprintf("Flush, %s high", top)
	case fullHouse:
		return fmt.Sprintf("Full house, %s full of %s", formatPlural(s[1]), formatPlural(s[2]))
	case fourOfAKind:
		return "Four of a kind, " + formatPlural(s[1])
	}
	if s[1] == ace {
		return "Royal flush"
	}
	return fmt.Sprintf("Straight flush, %s high", top)
}
