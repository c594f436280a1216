package holdem

import (
	_ "embed"
	"slices"
	"sort"
)

//go:generate go test -run TestPreflopTableIsCurrent -update

// preflopTable has a record for each of the 47,008 ways in which two hands can
// meet, sorted by key: three bytes of computeMatchupKey, then three of the half pots
// that the first hand wins. Evaluating a strategy scores thousands of all-ins,
// and counting one takes hundreds of times as long as looking it up.
//
//go:embed preflop.bin
var preflopTable string

const (
	preflopRecordSize = 6
	preflopBoards     = 1_712_304
)

func readPreflopField(index int) int {
	return int(preflopTable[index])<<16 | int(preflopTable[index+1])<<8 | int(preflopTable[index+2])
}

// computeMatchupKey packs four cards, renaming their suits so that matchups which
// differ only in those names share a key.
func computeMatchupKey(a, b [2]Card) (key int) {
	ranksA, ranksB := newPartialHand(a[:]), newPartialHand(b[:])
	var suits [suitCount]uint // per suit: its rank bits, then its original index
	for suit := range suits {
		suits[suit] = (ranksA.getSuitRanks(suit)<<rankCount|ranksB.getSuitRanks(suit))*suitCount + uint(suit)
	}
	slices.Sort(suits[:])
	var renamed [suitCount]int
	for name, suit := range suits {
		renamed[suit%suitCount] = name
	}
	for _, hole := range [][2]Card{a, b} {
		first, second := NewCard(hole[0].GetRank(), renamed[hole[0].GetSuit()]), NewCard(hole[1].GetRank(), renamed[hole[1].GetSuit()])
		key = key<<12 | int(max(first, second))<<6 | int(min(first, second))
	}
	return key
}

// lookUpPreflopHalfPots returns the half pots that a wins against b over all boards.
func lookUpPreflopHalfPots(a, b [2]Card) int {
	forward, backward := computeMatchupKey(a, b), computeMatchupKey(b, a)
	key := min(forward, backward)
	last := len(preflopTable)/preflopRecordSize - 1
	record := sort.Search(last, func(i int) bool { return readPreflopField(i*preflopRecordSize) >= key })
	halfPots := readPreflopField(record*preflopRecordSize + 3)
	if key != forward {
		return 2*preflopBoards - halfPots
	}
	return halfPots
}
