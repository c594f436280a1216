package fairdeal_test

import (
	"encoding/hex"
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
)

var uniformityHands = flag.Int("hands", 20_000, "hands for each case of TestDealtCardsAreUniform")

const (
	dealtCount = fairdeal.SecondBoardPosition + 5
	// maxZScore is exceeded by a uniform deal with a probability below 1e-4, over all positions and cases.
	maxZScore = 5
)

// computeZScore converts the chi-squared statistic of equiprobable counts to a standard normal score (Wilson-Hilferty).
func computeZScore(counts []int, total int) float64 {
	expected, degrees, statistic := float64(total)/float64(len(counts)), float64(len(counts)-1), 0.0
	for _, count := range counts {
		statistic += math.Pow(float64(count)-expected, 2) / expected
	}
	return (math.Cbrt(statistic/degrees) - 1 + 2/(9*degrees)) / math.Sqrt(2/(9*degrees))
}

// computeMaxZScore tests the card at each dealt position, and the ordered pair of each seat's hole cards.
func computeMaxZScore(handCount int, dealHand func() holdem.DealtCards) (maxScore float64) {
	var cardCounts [dealtCount][fairdeal.DeckSize]int
	var pairCounts [holdem.MaxSeats][fairdeal.DeckSize * (fairdeal.DeckSize - 1)]int
	for range handCount {
		cards := dealHand()
		for seat, hole := range cards.Holes {
			cardCounts[2*seat][hole[0]]++
			cardCounts[2*seat+1][hole[1]]++
			offset := (int(hole[1]) - int(hole[0]) + fairdeal.DeckSize) % fairdeal.DeckSize
			pairCounts[seat][(offset-1)*fairdeal.DeckSize+int(hole[0])]++
		}
		for i := range cards.Board {
			cardCounts[fairdeal.BoardPosition+i][cards.Board[i]]++
			cardCounts[fairdeal.SecondBoardPosition+i][cards.SecondBoard[i]]++
		}
	}
	for position := range cardCounts {
		maxScore = max(maxScore, math.Abs(computeZScore(cardCounts[position][:], handCount)))
	}
	for seat := range pairCounts {
		maxScore = max(maxScore, math.Abs(computeZScore(pairCounts[seat][:], handCount)))
	}
	return maxScore
}

func TestDealtCardsAreUniform(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	drawBytes := func() (bytes [32]byte) {
		_, _ = random.Read(bytes[:]) // never fails
		return bytes
	}
	// dealWithSecret deals with one random secret. The secret of seat 0, a colluding host, is constant.
	dealWithSecret := func(deck *fairdeal.Deck, deckCommitment string) holdem.DealtCards {
		secret := drawBytes()
		secrets := []fairdeal.SeatSecret{{SeatID: 0, Secret: hostSecret}, {SeatID: 3, Secret: hex.EncodeToString(secret[:])}}
		return deck.Deal(new(fairdeal.ComputeOrder(deckCommitment, secrets)))
	}
	stackedDeck := newSortedDeck()
	stackedCommitment := stackedDeck.ComputeCommitment()
	for _, c := range []struct {
		name     string
		dealHand func() holdem.DealtCards
	}{
		{"shuffled deck, no secrets", func() holdem.DealtCards {
			deck := fairdeal.NewDeck(drawBytes())
			return deck.Deal(new(fairdeal.ComputeOrder(deck.ComputeCommitment(), nil)))
		}},
		{"shuffled deck", func() holdem.DealtCards {
			deck := fairdeal.NewDeck(drawBytes())
			return dealWithSecret(deck, deck.ComputeCommitment())
		}},
		{"the same stacked deck in every hand", func() holdem.DealtCards { return dealWithSecret(stackedDeck, stackedCommitment) }},
	} {
		score := computeMaxZScore(*uniformityHands, c.dealHand)
		t.Logf("%s: the largest |z| in %d hands is %.2f", c.name, *uniformityHands, score)
		require.Less(t, score, float64(maxZScore), c.name)
	}

	// The statistic must detect a server that chooses between two deals to give seat 0 the higher first card.
	require.Greater(t, computeMaxZScore(5000, func() holdem.DealtCards {
		first, second := dealWithSecret(stackedDeck, stackedCommitment), dealWithSecret(stackedDeck, stackedCommitment)
		if second.Holes[0][0] > first.Holes[0][0] {
			return second
		}
		return first
	}), float64(maxZScore))
}
