package holdem

import "math/bits"

// partialHand is a subset of a player's seven cards, in the form used for ranking.
type partialHand struct {
	sum    cardSum
	suited uint64
}

func newPartialHand(groups ...[]Card) (p partialHand) {
	for _, cards := range groups {
		for _, card := range cards {
			p.sum += cardSums[card]
			p.suited |= card.getSuitedBit()
		}
	}
	return p
}

// getSuitRanks returns a bit for each rank held in a suit.
func (p partialHand) getSuitRanks(suit int) uint { return uint(uint16(p.suited >> (16 * suit))) }

// rankFlushWith ranks the flush that p makes with drawn. sum is the cardSum of p and drawn.
func (p partialHand) rankFlushWith(sum cardSum, drawn ...[]cardSum) Rank {
	for _, cards := range drawn {
		for _, card := range cards {
			p.suited |= Card(card >> 16).getSuitedBit()
		}
	}
	return rankFlush(p.getSuitRanks(sum.getFlushSuit()))
}

// EstimateEquity estimates the share of the pot, from 0 to 1, that hole wins at showdown
// against opponents holding random cards. The board has up to five cards, and
// all cards must differ. The same arguments always give the same result.
func EstimateEquity(hole [2]Card, board []Card, opponents, samples int, seed uint64) float64 {
	opponents, samples = min(opponents, MaxSeats-1), max(samples, 1)
	if opponents < 1 {
		return 1
	}
	stub := newStub(newCardSet(hole[:], board), seed)
	own, shared := newPartialHand(hole[:], board), newPartialHand(board)
	missing := 5 - len(board)
	if opponents == 1 {
		return float64(stub.sampleHeadsUp(own, shared, missing, samples)) / float64(2*samples)
	}

	var share float64
	runOut := stub.cards[:missing]
	for range samples {
		common := stub.drawCards(0, missing)
		sum := own.sum + common
		rank := sum.rankWithoutFlush()
		if sum.findFlushSuits() != 0 {
			rank = own.rankFlushWith(sum, runOut)
		}
		winners := 1
		for index := missing; index < missing+2*opponents && winners > 0; index += 2 {
			sum = shared.sum + common + stub.drawCards(index, index+2)
			opponentRank := sum.rankWithoutFlush()
			if sum.findFlushSuits() != 0 {
				opponentRank = shared.rankFlushWith(sum, runOut, stub.cards[index:index+2])
			}
			if opponentRank > rank {
				winners = 0
			} else if opponentRank == rank {
				winners++
			}
		}
		if winners > 0 {
			share += 1 / float64(winners)
		}
	}
	return share / float64(samples)
}

// stub holds the undealt cards. Each sample permutes them.
type stub struct {
	cards  [64]cardSum
	size   uint64
	random uint64
}

func newStub(seen cardSet, seed uint64) (s stub) {
	for card := range UnknownCard {
		if !seen.has(card) {
			s.cards[s.size] = cardSums[card]
			s.size++
		}
	}
	s.random = mixBits(seed + randomStep) // decorrelates consecutive seeds
	return s
}

// The random numbers are a counter with an odd step, scrambled by mixBits.
const randomStep = 0x9e3779b97f4a7c15

func mixBits(x uint64) uint64 {
	high, low := bits.Mul64(x, x^0xd1342543de82ef95)
	return high ^ low
}

// pickCard swaps a random card from cards[index:] into index and adds it to sum. It consumes fewer than 6 bits of
// random and returns the rest, so one number is enough for 7 calls.
func (s *stub) pickCard(index, random uint64, sum cardSum) (withCard cardSum, rest uint64) {
	offset, rest := bits.Mul64(random, s.size-index)
	here, there := &s.cards[index&63], &s.cards[(index+offset)&63]
	card := *there
	*there, *here = *here, card
	return sum + card, rest
}

// drawCards fills cards[from:to], at most 7 elements, with random cards and returns their sum.
func (s *stub) drawCards(from, to int) (sum cardSum) {
	s.random += randomStep
	random := mixBits(s.random)
	for index := from; index < to; index++ {
		sum, random = s.pickCard(uint64(index), random, sum)
	}
	return sum
}

// sampleHeadsUp runs samples showdowns against one opponent and returns the half pots won.
func (s *stub) sampleHeadsUp(own, shared partialHand, missing, samples int) (halfPots int) {
	for range samples {
		// This is drawCards unrolled, which saves a third of the time.
		s.random += randomStep
		opponent, random := s.pickCard(0, mixBits(s.random), 0)
		opponent, random = s.pickCard(1, random, opponent)
		var common cardSum
		if missing >= 2 {
			common, random = s.pickCard(2, random, common)
			common, random = s.pickCard(3, random, common)
		}
		if missing >= 4 {
			common, random = s.pickCard(4, random, common)
			common, random = s.pickCard(5, random, common)
		}
		if missing&1 != 0 {
			common, _ = s.pickCard(uint64(1+missing), random, common)
		}

		ownSum, opponentSum := own.sum+common, shared.sum+common+opponent
		ownRank, opponentRank := ownSum.rankWithoutFlush(), opponentSum.rankWithoutFlush()
		if ownSum.findFlushSuits() != 0 {
			ownRank = own.rankFlushWith(ownSum, s.cards[2:2+missing])
		}
		if opponentSum.findFlushSuits() != 0 {
			opponentRank = shared.rankFlushWith(opponentSum, s.cards[:2+missing])
		}
		halfPots += scoreShowdown(ownRank, opponentRank)
	}
	return halfPots
}

// scoreShowdown returns the half pots won: 2 for a win, 1 for a tie and 0 for a loss. It is branch-free because
// the CPU cannot predict the outcome.
func scoreShowdown(own, opponentRank Rank) int {
	difference := int64(own) - int64(opponentRank)
	return int(1 + difference>>63 - (-difference)>>63)
}
