package ranges

import (
	"context"
	"math/rand/v2"

	"felt/protocol/holdem"
)

const (
	// FlopRunOutCount is the number of ways to deal the turn and the river after a flop.
	FlopRunOutCount = 49 * 48 / 2
	// minCompatibleShare is the share of a range below which subtracting the blocked weight loses too many digits.
	minCompatibleShare = 1e-6
	// fallbackSampleCount is the sample count for a holding that blocks all but minCompatibleShare of a range.
	fallbackSampleCount = 2000
)

// ComputeEquities returns every holding's equity against weights, with card removal, on a board of 0, 3, 4 or 5 cards.
// A holding that contains a board card, or that no holding of weights is compatible with, gets 0.
//
// The result is exact except on the flop, where it is estimated from runOutCount turns and rivers, rounded up to a
// multiple of 49 and drawn from seed. [FlopRunOutCount] makes that exact too. The only error is that of ctx.
func ComputeEquities(ctx context.Context, board []holdem.Card, weights *Vector, runOutCount int, seed uint64) (*Vector, error) {
	s := &sweep{shares: *weights}
	s.shares.RemoveCards(board...)
	if !s.shares.Normalize() {
		return new(Vector), nil
	}
	seen, evaluator := cardSet(0).add(board...), holdem.NewBoardEvaluator(board)
	switch stub := seen.listUnseen(); len(board) {
	case 0:
		s.addPreflopMatchups()
	case 3:
		// Each distance pairs every card with the one that far after it in a shuffled cycle. Every card is
		// then dealt equally often, which removes most of the variance, and 24 distances give each pair once.
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(stub), func(i, j int) { stub[i], stub[j] = stub[j], stub[i] })
		for distance := 1; s.boardCount < min(max(runOutCount, 1), FlopRunOutCount) && ctx.Err() == nil; distance++ {
			for i, turn := range stub {
				river := stub[(i+distance)%len(stub)]
				s.addBoard(evaluator.AddCard(turn).AddCard(river), seen.add(turn, river))
			}
		}
	case 4:
		for _, river := range stub {
			s.addBoard(evaluator.AddCard(river), seen.add(river))
		}
	default:
		s.addBoard(evaluator, seen)
	}

	equities := new(Vector)
	for i, hole := range &holdings {
		switch {
		case seen.overlaps(hole):
		case s.faced[i] > minCompatibleShare*float64(s.boardCount):
			equities[i] = min(max(s.won[i]/s.faced[i], 0), 1)
		case ctx.Err() == nil:
			sampleCount := fallbackSampleCount
			if len(board) == 0 || runOutCount >= FlopRunOutCount {
				sampleCount = HoldingCount * samplesPerExactHolding
			}
			equities[i], _ = ComputeEquity(hole, board, weights, sampleCount, seed)
		}
	}
	return equities, ctx.Err()
}

// sweep accumulates showdowns of every holding against shares, whose sum is 1.
type sweep struct {
	shares Vector
	// faced is the weight that each holding has met over boardCount boards, and won is the part that it won.
	won, faced Vector
	boardCount int
	// entries and scratch hold a rank in the upper 16 bits, and a holding's index in the lower.
	entries, scratch [HoldingCount]uint32
}

// weightTotals is the weight of some holdings: in all, and of those that contain each card.
type weightTotals struct {
	all    float64
	byCard [64]float64
}

func (t *weightTotals) add(hole [2]holdem.Card, weight float64) {
	t.all += weight
	t.byCard[hole[0]&63] += weight
	t.byCard[hole[1]&63] += weight
}

// subtractBlocked returns the weight without the cards of hole. If hole itself
// was added, it is subtracted twice, and the caller must add its weight back once.
func (t *weightTotals) subtractBlocked(hole [2]holdem.Card) float64 {
	return t.all - t.byCard[hole[0]&63] - t.byCard[hole[1]&63]
}

// addBoard adds the showdowns on one complete board, whose cards are seen. It visits the holdings from the weakest up,
// so it takes linear time. A holding wins the mean of the compatible weight below its rank and up to its rank.
func (s *sweep) addBoard(board holdem.BoardEvaluator, seen cardSet) {
	sorted := s.sortByRank(board, seen)
	var totals weightTotals
	for start, end := 0, 0; start < len(sorted); start = end {
		for ; end < len(sorted) && sorted[end]>>16 == sorted[start]>>16; end++ {
			i := uint16(sorted[end])
			s.won[i] += totals.subtractBlocked(holdings[i]) / 2
		}
		for _, entry := range sorted[start:end] {
			totals.add(holdings[uint16(entry)], s.shares[uint16(entry)])
		}
		for _, entry := range sorted[start:end] {
			i := uint16(entry)
			s.won[i] += (totals.subtractBlocked(holdings[i]) + s.shares[i]) / 2
		}
	}
	for _, entry := range sorted {
		i := uint16(entry)
		s.faced[i] += totals.subtractBlocked(holdings[i]) + s.shares[i]
	}
	s.boardCount++
}

// sortByRank returns the entries of the holdings without a card of seen, by a radix sort on the two bytes of the rank.
func (s *sweep) sortByRank(board holdem.BoardEvaluator, seen cardSet) []uint32 {
	var lowOffsets, highOffsets [256]uint16
	entries := s.entries[:0]
	for i, hole := range &holdings {
		if !seen.overlaps(hole) {
			rank := board.RankHolding(hole)
			entries = append(entries, uint32(rank)<<16|uint32(i))
			lowOffsets[uint8(rank)]++
			highOffsets[rank>>8]++
		}
	}
	distributeEntries(s.scratch[:], entries, &lowOffsets, 16)
	distributeEntries(entries, s.scratch[:len(entries)], &highOffsets, 24)
	return entries
}

// distributeEntries is a stable counting sort by the byte at shift. It overwrites counts, the histogram of that byte.
func distributeEntries(destination, source []uint32, counts *[256]uint16, shift uint) {
	var offset uint16
	for digit, count := range counts {
		counts[digit], offset = offset, offset+count
	}
	for _, entry := range source {
		digit := uint8(entry >> (shift & 31))
		destination[counts[digit]] = entry
		counts[digit]++
	}
}
