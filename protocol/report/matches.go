package report

import (
	"cmp"
	"math"
)

// z95 is the 97.5th percentile of the normal distribution.
const z95 = 1.96

// matchSimulator scores hands that were played with fresh stacks as if the stacks had carried over.
type matchSimulator struct {
	// lead is the chips that the seat has won in the current match.
	lead int64
	// halfWinCount counts 2 for a win and 1 for a draw.
	matchCount, halfWinCount int
}

func (s *matchSimulator) addHand(hand *Hand, isLastOfMatch bool) {
	// The effective stack is 0 after a bust, so the remaining hands change nothing.
	effectiveStack := hand.Stack - max(s.lead, -s.lead)
	s.lead += min(max(hand.Net, -effectiveStack), effectiveStack)
	if isLastOfMatch {
		s.halfWinCount += 1 + cmp.Compare(s.lead, 0)
		s.matchCount++
		s.lead = 0
	}
}

// estimateProbability returns the share of matches won with its Wilson interval, or nil before the first match ends.
func (s *matchSimulator) estimateProbability() *MatchProbability {
	if s.matchCount == 0 {
		return nil
	}
	count := float64(s.matchCount)
	share, shrinkage := float64(s.halfWinCount)/2/count, z95*z95/count
	center := (share + shrinkage/2) / (1 + shrinkage)
	margin := z95 * math.Sqrt((share*(1-share)+shrinkage/4)/count) / (1 + shrinkage)
	return &MatchProbability{Probability: Round(share, 3), CI95: [2]float64{Round(center-margin, 3), Round(center+margin, 3)}, Matches: s.matchCount}
}
