package holdem

import "math/bits"

// ComputeEquities returns the exact share of one pot that each of holes wins, over every way to
// complete board from the cards not in holes, board or deadCards. All cards must differ.
//
// Like ComputeHeadsUpEquity, which it calls where it can, it scores each combination of ranks once and then corrects for flushes.
func ComputeEquities(holes [][2]Card, board, deadCards []Card) []float64 {
	if len(holes) == 2 && len(deadCards) == 0 {
		equity := ComputeHeadsUpEquity(holes[0], holes[1], board)
		return []float64{equity, 1 - equity}
	}
	count, seen := shareCount{hands: make([]partialHand, len(holes))}, newCardSet(board, deadCards)
	for i := range holes {
		count.hands[i] = newPartialHand(holes[i][:], board)
		seen |= newCardSet(holes[i][:])
	}
	copies, unseen := countUnseen(seen)
	missing := 5 - len(board)
	count.copies = copies
	count.addOverRanks(0, 0, missing, 1)
	for suit := range suitCount {
		available := unseen.getSuitRanks(suit)
		count.copies = removeSuit(copies, available)
		count.correctFlushes(suit, 0, 0, available, missing)
	}

	var total int64
	for _, share := range count.shares {
		total += share
	}
	equities := make([]float64, len(holes))
	for i := range equities {
		equities[i] = float64(count.shares[i]) / float64(total)
	}
	return equities
}

// potUnits is divisible by every number of winners up to MaxPlayers.
const potUnits = 2520

// shareCount sums the potUnits that each hand wins.
type shareCount struct {
	hands  []partialHand
	shares [MaxPlayers]int64
	copies [rankCount]int // of each rank that the board may take

	flushes      [MaxPlayers]Rank // while correcting: what each hand makes in the suit, or 0
	isCorrecting bool
}

// addOverRanks scores drawn with each way to draw missing more cards of rank from or above. drawn stands for boardCount boards.
func (c *shareCount) addOverRanks(drawn cardSum, from, missing int, boardCount int64) {
	if missing == 0 {
		var ranks [MaxPlayers]Rank
		for i := range c.hands {
			ranks[i] = (c.hands[i].sum + drawn).rankWithoutFlush()
		}
		if c.isCorrecting {
			c.addPot(&ranks, -boardCount)
			for i := range c.hands {
				ranks[i] = max(ranks[i], c.flushes[i])
			}
		}
		c.addPot(&ranks, boardCount)
		return
	}
	for rank := from; rank < rankCount; rank++ {
		combinationCount := 1
		for taken := 1; taken <= min(c.copies[rank], missing); taken++ {
			combinationCount = combinationCount * (c.copies[rank] - taken + 1) / taken
			c.addOverRanks(drawn+cardSum(taken)*getRankSum(rank), rank+1, missing-taken, boardCount*int64(combinationCount))
		}
	}
}

func (c *shareCount) addPot(ranks *[MaxPlayers]Rank, boardCount int64) {
	var best Rank
	var winners SeatSet
	for i, rank := range ranks[:len(c.hands)] {
		if rank > best {
			best, winners = rank, 0
		}
		if rank == best {
			winners = winners.With(i)
		}
	}
	for i := range winners.All() {
		c.shares[i] += boardCount * int64(potUnits/winners.Len())
	}
}

// correctFlushes adds the change that flushes in suit cause, over every subset of the ranks in
// available. drawnRanks and drawn are the ranks and the sum of the suit's cards already drawn.
func (c *shareCount) correctFlushes(suit int, drawnRanks uint, drawn cardSum, available uint, missing int) {
	longest := 0
	for i := range c.hands {
		suited := c.hands[i].getSuitRanks(suit) | drawnRanks
		longest, c.flushes[i] = max(longest, bits.OnesCount(suited)), rankFlush(suited)
	}
	if longest+missing < 5 {
		return
	}
	if c.isCorrecting = true; longest >= 5 {
		c.addOverRanks(drawn, 0, missing, 1)
	}
	for missing > 0 && available != 0 {
		rank := bits.TrailingZeros(available)
		available &= available - 1
		c.correctFlushes(suit, drawnRanks|1<<rank, drawn+getRankSum(rank), available, missing-1)
	}
}
