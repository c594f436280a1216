package holdem

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

// Rank is the strength of a five-card hand. The higher Rank wins, and equal
// ones split the pot.
type Rank uint16

// Category is a class of hands, such as all flushes.
type Category uint8

// The categories, weakest first.
const (
	HighCard Category = iota
	Pair
	TwoPair
	ThreeOfAKind
	Straight
	Flush
	FullHouse
	FourOfAKind
	StraightFlush
)

var categoryNames = []string{
	"High card", "Pair", "Two pair", "Three of a kind", "Straight",
	"Flush", "Full house", "Four of a kind", "Straight flush",
}

func (c Category) String() string { return formatName(categoryNames, c) }

// GetCategory returns the hand's class.
func (r Rank) GetCategory() Category { return Category(r >> categoryShift) }

// Describe names the hand without its kickers, as in "Two pair, kings and fours".
func (r Rank) Describe() string {
	above := sort.Search(len(descriptions), func(i int) bool { return descriptions[i].from > r })
	return descriptions[max(above-1, 0)].text
}

// DescribeHolding names what a player holds with the board so far, which may be empty.
func DescribeHolding(hole [2]Card, board []Card) string {
	if len(board) >= 3 {
		cards := [7]Card{hole[0], hole[1]}
		return Evaluate(cards[:2+copy(cards[2:], board)]).Describe()
	}
	high := min(max(hole[0], hole[1]), UnknownCard-1) / suitCount
	if hole[0].GetRank() == hole[1].GetRank() {
		return pairDescriptions[high]
	}
	return highCardDescriptions[high]
}

// AppendBestFive appends the names of the five cards that play, once there is a flop.
func AppendBestFive(names []string, hole [2]Card, board []Card) []string {
	cards := [7]Card{hole[0], hole[1]}
	best := FindBestFive(cards[:2+copy(cards[2:], board)])
	return AppendNames(names, best[:])
}

// FindBestFive returns the five of five to seven cards that play, in the order a
// dealer would read them: the largest group first, and a wheel's ace last.
func FindBestFive(cards []Card) (five [5]Card) {
	best := Evaluate(cards)
	for choice := range uint(1) << len(cards) {
		if bits.OnesCount(choice) != len(five) {
			continue
		}
		for i, rest := 0, choice; rest != 0; i, rest = i+1, rest&(rest-1) {
			five[i] = cards[bits.TrailingZeros(rest)]
		}
		if Evaluate(five[:]) == best {
			break
		}
	}

	var copies [Ace + 1]int
	for _, card := range five {
		copies[card.GetRank()]++
	}
	if category := best.GetCategory(); (category == Straight || category == StraightFlush) && copies[2] > 0 {
		copies[Ace] = 0
	}
	slices.SortFunc(five[:], func(a, b Card) int {
		return cmp.Or(copies[b.GetRank()]-copies[a.GetRank()], cmp.Compare(b, a))
	})
	return five
}
