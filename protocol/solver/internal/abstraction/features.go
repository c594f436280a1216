// Package abstraction reduces heads-up no-limit hold'em to a game that can be trained: [Cards] groups holdings into
// buckets, and [Tree] restricts the bet sizes and merges similar histories.
package abstraction

import (
	"math/bits"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
)

// features describes the distribution of a holding's final equity e, against a uniform range, over the remaining
// board cards. It holds the moments E[e], E[e^3], E[e^9], E[e^27] and E[e^81]. E[e^k] is about the probability of
// beating the best of k random holdings, so the high moments separate draws from medium pairs, and the nuts from
// the holdings just below them. Those differences decide the response to a large bet.
type features [5]float32

// meanEquityWeight scales the first moment, which alone separates the weak holdings.
const meanEquityWeight = 1.5

// maxHalfPots is what a holding wins, at two for a win and one for a tie, if it beats all 990 others on a river.
const maxHalfPots = 2 * 45 * 44 / 2

// riverFeatures holds the features of each possible number of half pots.
var riverFeatures = func() (all [maxHalfPots + 1]features) {
	for halfPots := range all {
		power := float64(halfPots) / maxHalfPots
		for moment := range all[halfPots] {
			// The lower bound avoids subnormal numbers, which are slow.
			all[halfPots][moment], power = float32(max(power, 1e-9)), power*power*power
		}
		all[halfPots][0] *= meanEquityWeight
	}
	return all
}()

// computeFeatures returns the features of each holding on a board of three to five cards, over every run-out.
// They are zero for a holding that contains a board card, and otherwise positive.
func computeFeatures(board []holdem.Card) *[ranges.HoldingCount]features {
	counter := new(showdownCounter)
	var boardCards uint64
	for _, card := range board {
		boardCards |= 1 << card
	}
	counter.addRunOuts(holdem.NewBoardEvaluator(board), boardCards, 0)
	scale := [...]float32{3: 2.0 / (47 * 46), 4: 1.0 / 46, 5: 1}[len(board)]
	for index := range counter.sums {
		for moment := range counter.sums[index] {
			counter.sums[index][moment] *= scale
		}
	}
	return &counter.sums
}

// showdownCounter sums features over rivers. Against a uniform range, equity is a matter of counting, which is
// several times faster than ranges.ComputeEquities, and a turn decision needs it for 48 rivers.
type showdownCounter struct {
	sums [ranges.HoldingCount]features
	// levels holds, for a rank on the current river, its index among that river's ranks plus 1.
	levels [1 << 16]uint8
	// counts holds, for each level, how many holdings up to that level contain each card: one byte for each card.
	counts [256][7]uint64
}

// addRunOuts adds every completion of board by cards from firstCard up.
func (c *showdownCounter) addRunOuts(board holdem.BoardEvaluator, boardCards uint64, firstCard holdem.Card) {
	if bits.OnesCount64(boardCards) == 5 {
		c.addRiver(board, boardCards)
		return
	}
	for card := firstCard; card < holdem.UnknownCard; card++ {
		if boardCards>>card&1 == 0 {
			c.addRunOuts(board.AddCard(card), boardCards|1<<card, card+1)
		}
	}
}

func (c *showdownCounter) addRiver(board holdem.BoardEvaluator, boardCards uint64) {
	type rankedHolding struct {
		high, low holdem.Card
		rank      holdem.Rank
	}
	holdings, ranks := make([]rankedHolding, 0, 47*46/2), make([]holdem.Rank, 0, len(c.counts))
	for highs := (1<<holdem.UnknownCard - 1) &^ boardCards; highs != 0; highs &= highs - 1 {
		high := holdem.Card(bits.TrailingZeros64(highs))
		for lows := (1<<high - 1) &^ boardCards; lows != 0; lows &= lows - 1 {
			low := holdem.Card(bits.TrailingZeros64(lows))
			rank := board.RankHolding(ranges.GetHolding(int(high)*int(high-1)/2 + int(low)))
			if holdings = append(holdings, rankedHolding{high, low, rank}); c.levels[rank] == 0 {
				c.levels[rank], ranks = 1, append(ranks, rank)
			}
		}
	}
	slices.Sort(ranks)
	for index, rank := range ranks {
		c.levels[rank], c.counts[index+1] = uint8(index+1), [7]uint64{}
	}
	var totals [256]int
	for _, holding := range holdings {
		level := c.levels[holding.rank]
		totals[level]++
		c.counts[level][holding.high/8] += 1 << (holding.high % 8 * 8)
		c.counts[level][holding.low/8] += 1 << (holding.low % 8 * 8)
	}
	for index := range ranks {
		totals[index+1] += totals[index]
		for word, count := range &c.counts[index] {
			c.counts[index+1][word] += count
		}
	}
	for _, holding := range holdings {
		// The holdings below the level and up to it count a win twice and a tie once. Those that share a card are
		// subtracted, which subtracts the holding itself once too often.
		level, high, low := c.levels[holding.rank], holding.high, holding.low
		below, upTo := &c.counts[level-1], &c.counts[level]
		blockedCount := uint8((below[high/8]+upTo[high/8])>>(high%8*8)) + uint8((below[low/8]+upTo[low/8])>>(low%8*8))
		sum, term := &c.sums[int(high)*int(high-1)/2+int(low)], &riverFeatures[totals[level-1]+totals[level]-int(blockedCount)+1]
		sum[0], sum[1], sum[2], sum[3], sum[4] = sum[0]+term[0], sum[1]+term[1], sum[2]+term[2], sum[3]+term[3], sum[4]+term[4]
	}
	for _, rank := range ranks {
		c.levels[rank] = 0
	}
}

func (f *features) computeSquaredDistance(other *features) float32 {
	d0, d1, d2, d3, d4 := f[0]-other[0], f[1]-other[1], f[2]-other[2], f[3]-other[3], f[4]-other[4]
	return d0*d0 + d1*d1 + d2*d2 + d3*d3 + d4*d4
}
