package ranges

import (
	"math/bits"
	"sync"

	"felt/protocol/holdem"
)

const suitPermutationCount = 24

// suitSymmetry describes one holding under each permutation of the suits.
type suitSymmetry struct {
	// images has the index of the permuted holding, and fixedBy has a bit for each permutation that leaves it unchanged.
	images  [suitPermutationCount]uint16
	fixedBy uint32
}

var getSuitSymmetries = sync.OnceValue(func() *[HoldingCount]suitSymmetry {
	symmetries, permutation := new([HoldingCount]suitSymmetry), 0
	for digits := range 1 << (2 * suitCount) {
		suits := [suitCount]int{digits & 3, digits >> 2 & 3, digits >> 4 & 3, digits >> 6}
		if 1<<suits[0]|1<<suits[1]|1<<suits[2]|1<<suits[3] != 0xf {
			continue
		}
		for i, hole := range &holdings {
			for j, card := range hole {
				hole[j] = holdem.NewCard(card.GetRank(), suits[card.GetSuit()])
			}
			if symmetries[i].images[permutation] = uint16(GetIndex(hole)); GetIndex(hole) == i {
				symmetries[i].fixedBy |= 1 << permutation
			}
		}
		permutation++
	}
	return symmetries
})

// addPreflopMatchups adds the exact equity of every pair of holdings, as one board. The table of package holdem has one
// matchup for each class of suit permutations, so each is applied under all 24, and divided by the number that coincide.
func (s *sweep) addPreflopMatchups() {
	symmetries := getSuitSymmetries()
	permuted := new([HoldingCount]struct{ shares, won [suitPermutationCount]float64 })
	var totals weightTotals
	for i, hole := range &holdings {
		totals.add(hole, s.shares[i])
		for permutation, image := range &symmetries[i].images {
			permuted[i].shares[permutation] = s.shares[image]
		}
	}
	for index := range holdem.PreflopMatchupCount {
		first, second, equity := holdem.GetPreflopMatchup(index)
		i, j := GetIndex(first), GetIndex(second)
		scale := 1 / float64(countCoincidences(symmetries, i, j))
		a, b, shareOfA, shareOfB := &permuted[i], &permuted[j], scale*equity, scale*(1-equity)
		for permutation := range suitPermutationCount {
			a.won[permutation] += shareOfA * b.shares[permutation]
			b.won[permutation] += shareOfB * a.shares[permutation]
		}
	}
	for i, hole := range &holdings {
		s.faced[i] = totals.subtractBlocked(hole) + s.shares[i]
		for permutation, image := range &symmetries[i].images {
			s.won[image] += permuted[i].won[permutation]
		}
	}
	s.boardCount++
}

// countCoincidences returns the number of suit permutations that keep or swap the holdings at indexes i and j.
func countCoincidences(symmetries *[HoldingCount]suitSymmetry, i, j int) int {
	count := bits.OnesCount32(symmetries[i].fixedBy & symmetries[j].fixedBy)
	if holdings[i][0].GetRank() == holdings[j][0].GetRank() {
		for permutation, image := range &symmetries[i].images {
			if int(image) == j && int(symmetries[j].images[permutation]) == i {
				count++
			}
		}
	}
	return count
}
