package holdem

import (
	"bytes"
	"math/bits"
	"os"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem/internal/tables"
)

func skipUnderRace(t *testing.T) {
	t.Helper()
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("slow under the race detector, and it has no goroutines")
	}
}

// scoreFiveNaively scores five cards by the rules, independently of the lookup tables.
func scoreFiveNaively(five []Card) int {
	var copies [Ace + 1]int
	ranks, flush := make([]int, 0, 5), true
	for _, card := range five {
		copies[card.GetRank()]++
		ranks, flush = append(ranks, card.GetRank()), flush && card.GetSuit() == five[0].GetSuit()
	}
	slices.SortFunc(ranks, func(a, b int) int { return 100*(copies[b]-copies[a]) + b - a })
	largest, second := copies[ranks[0]], copies[ranks[3]]
	if slices.Equal(ranks, []int{Ace, 5, 4, 3, 2}) {
		ranks = []int{5, 4, 3, 2, 1}
	}
	straight := largest == 1 && ranks[0]-ranks[4] == 4
	score := 0
	for category, made := range []bool{
		Pair: largest == 2, TwoPair: largest == 2 && second == 2, ThreeOfAKind: largest == 3, Straight: straight, Flush: flush,
		FullHouse: largest == 3 && second == 2, FourOfAKind: largest == 4, StraightFlush: straight && flush,
	} {
		if made {
			score = category
		}
	}
	for _, rank := range ranks {
		score = score<<4 | rank
	}
	return score
}

func scoreNaively(all []Card) (best int) {
	for choice := range uint(1) << len(all) {
		if bits.OnesCount(choice) != 5 {
			continue
		}
		five := make([]Card, 0, 5)
		for i, card := range all {
			if choice>>i&1 != 0 {
				five = append(five, card)
			}
		}
		best = max(best, scoreFiveNaively(five))
	}
	return best
}

// forEachCombination fills hand with every combination of the cards in from.
func forEachCombination(from, hand []Card, visit func()) {
	if len(hand) == 0 {
		visit()
		return
	}
	for i := range len(from) - len(hand) + 1 {
		hand[0] = from[i]
		forEachCombination(from[i+1:], hand[1:], visit)
	}
}

func TestEvaluateMatchesReferenceImplementation(t *testing.T) {
	skipUnderRace(t)
	rankByScore := map[int]Rank{}
	deck, five := buildDeck(0), make([]Card, 5)
	forEachCombination(deck[:], five, func() {
		score, rank := scoreFiveNaively(five), Evaluate(five)
		if known, ok := rankByScore[score]; !ok {
			rankByScore[score] = rank
		} else if known != rank {
			t.Fatalf("%v ranks apart from an equal hand", five)
		}
	})
	require.Len(t, rankByScore, 7462)
	var last Rank
	for score := range int(StraightFlush+1) << 20 {
		if rank, ok := rankByScore[score]; ok {
			require.Greater(t, rank, last)
			require.Equal(t, Category(score>>20), rank.GetCategory())
			last = rank
		}
	}
	for n := range 40_000 {
		deck := buildDeck(n)
		hand := deck[:6+n%2]
		best := FindBestFive(hand)
		require.Equal(t, rankByScore[scoreNaively(hand)], Evaluate(hand), hand)
		require.Equal(t, scoreNaively(hand), scoreFiveNaively(best[:]), hand)
	}
}

func TestAllSevenCardHands(t *testing.T) {
	skipUnderRace(t)
	var byRank [1 << 16]int
	deck, hand := buildDeck(0), make([]Card, 7)
	slices.Sort(deck[:])
	forEachCombination(deck[:], hand[:6], func() {
		for hand[6] = hand[5] + 1; hand[6] < UnknownCard; hand[6]++ {
			byRank[Evaluate(hand)]++
		}
	})
	byCategory, distinct := map[Category]int{}, 0
	for rank, count := range byRank {
		if count > 0 {
			byCategory[Rank(rank).GetCategory()] += count
			distinct++
		}
	}
	assert.Equal(t, 4824, distinct)
	assert.Equal(t, map[Category]int{
		HighCard: 23_294_460, Pair: 58_627_800, TwoPair: 31_433_400, ThreeOfAKind: 6_461_620, Straight: 6_180_020,
		Flush: 4_047_644, FullHouse: 3_473_184, FourOfAKind: 224_848, StraightFlush: 41_584,
	}, byCategory)
}

func TestTablesAreCurrent(t *testing.T) {
	skipUnderRace(t)
	files, err := tables.Build()
	require.NoError(t, err)
	require.Len(t, files, 2)
	for name, expected := range files {
		actual, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.True(t, bytes.Equal(expected, actual), "%s is stale: run go generate ./protocol/holdem", name)
	}
}

func TestDescriptions(t *testing.T) {
	for _, c := range []struct{ holding, name, best string }{
		{"7c 2d", "High card, seven", ""},
		{"6c 6d", "Pair of sixes", ""},
		{"7c 5d 4h 3s 2c", "High card, seven", "7c 5d 4h 3s 2c"},
		{"2c 2d Ah 9s 8c 3d", "Pair of twos", "2d 2c Ah 9s 8c"},
		{"Kc 4d Kh 4s 3c 3d Qs", "Two pair, kings and fours", "Kh Kc 4s 4d Qs"},
		{"Tc Td Th 2s Ac", "Three of a kind, tens", "Th Td Tc Ac 2s"},
		{"Ac 2d 3h 4s 5c Kd", "Straight, five high", "5c 4s 3h 2d Ac"},
		{"2h 9h Jh 4h 7h 3h As", "Flush, jack high", "Jh 9h 7h 4h 3h"},
		{"3c 3d 3h As Ac", "Full house, threes full of aces", "3h 3d 3c As Ac"},
		{"9c 9d 9h 9s Ac", "Four of a kind, nines", "9s 9h 9d 9c Ac"},
		{"As 2s 3s 4s 5s 6d", "Straight flush, five high", "5s 4s 3s 2s As"},
		{"As Ks Qs Js Ts 9s", "Royal flush", "As Ks Qs Js Ts"},
	} {
		holding := parseCards(c.holding)
		assert.Equal(t, c.name, DescribeHolding([2]Card(holding), holding[2:]))
		assert.Zero(t, testing.AllocsPerRun(5, func() { DescribeHolding([2]Card(holding), holding[2:]) }))
		if c.best != "" {
			assert.Equal(t, [5]Card(parseCards(c.best)), FindBestFive(holding))
		}
	}
}

var rankSink Rank

func BenchmarkEvaluate(b *testing.B) {
	hands := make([][7]Card, 1<<20) // too many for a branch predictor to learn
	for n := range hands {
		deck := buildDeck(n)
		hands[n] = [7]Card(deck[:])
	}
	b.ResetTimer()
	var sum Rank
	for n := range b.N {
		sum += Evaluate(hands[n&(1<<20-1)][:])
	}
	rankSink = sum
}
