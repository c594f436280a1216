package aivat

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
)

const (
	// An equity's error costs in proportion to the pot, so the number of sampled showdowns grows with it.
	minShowdownCount, showdownsPerBigBlind, maxShowdownCount = 100, 12, 1200
	// exactSampleCount makes ranges.ComputeEquity exact on every street.
	exactSampleCount = 1 << 30
	// flopShuffleCount is the number of shuffles that sampleDisjointFlops cuts into 16 flops each.
	flopShuffleCount = 2
	flopSize         = 3
	boardSize        = 5
)

// buildUniformRange returns equal weights, with a sum of 1, for the holdings within cards.
func buildUniformRange(cards []holdem.Card) (weights ranges.Vector) {
	for index, first := range cards {
		for _, second := range cards[:index] {
			weights[ranges.GetIndex([2]holdem.Card{first, second})] = 1
		}
	}
	weights.Normalize()
	return weights
}

// sampleDisjointFlops uses almost every card equally often, which has less variance than independent flops.
func sampleDisjointFlops(unseen []holdem.Card, random *rand.Rand) (flops [][]holdem.Card) {
	for range flopShuffleCount {
		random.Shuffle(len(unseen), func(i, j int) { unseen[i], unseen[j] = unseen[j], unseen[i] })
		flops = slices.AppendSeq(flops, slices.Chunk(slices.Clone(unseen[:len(unseen)-len(unseen)%flopSize]), flopSize))
	}
	return flops
}

// blockingTable gives the weight of a range that remains after cards are removed.
type blockingTable struct {
	weights      *ranges.Vector
	weightByCard [holdem.UnknownCard]float64
}

func newBlockingTable(weights *ranges.Vector) *blockingTable {
	table := &blockingTable{weights: weights}
	for index, weight := range weights {
		hole := ranges.GetHolding(index)
		table.weightByCard[hole[0]] += weight
		table.weightByCard[hole[1]] += weight
	}
	return table
}

// sumUnblocked returns the weight of the holdings without any of cards, by inclusion and exclusion.
func (t *blockingTable) sumUnblocked(cards []holdem.Card) float64 {
	sum := 1.0
	for index, card := range cards {
		sum -= t.weightByCard[card]
		for _, other := range cards[:index] {
			sum += t.weights[ranges.GetIndex([2]holdem.Card{card, other})]
		}
	}
	return sum
}

// showdown is a holding of the opponent, with random cards that complete the board.
type showdown struct {
	opponent [2]holdem.Card
	runOut   [boardSize]holdem.Card
}

// showdownSample estimates equities on one board and on its extensions, all with the same random numbers.
type showdownSample struct {
	hole  [2]holdem.Card
	board holdem.BoardEvaluator
	// missingCount is the number of board cards still to come.
	missingCount int
	showdowns    []showdown
}

func buildCardMask(cards ...holdem.Card) (mask uint64) {
	for _, card := range cards {
		mask |= 1 << card
	}
	return mask
}

// sampleShowdowns draws holdings from weights, whose sum must be 1, by systematic sampling.
func (r *replay) sampleShowdowns(weights *ranges.Vector, current position) *showdownSample {
	count := min(minShowdownCount+int(showdownsPerBigBlind*2*current.stake/r.bigBlind), maxShowdownCount)
	board, unseen := r.game.GetBoard(), r.listUnseen()
	sample := &showdownSample{hole: r.hole, board: holdem.NewBoardEvaluator(board), missingCount: boardSize - len(board), showdowns: make([]showdown, 0, count+1)}
	dueCount := r.random.Float64()
	for index, weight := range weights {
		for dueCount += weight * float64(count); len(sample.showdowns) < int(dueCount); {
			next := showdown{opponent: ranges.GetHolding(index)}
			usedMask := buildCardMask(next.opponent[:]...)
			for drawnCount := 0; drawnCount < sample.missingCount; {
				if card := unseen[r.random.IntN(len(unseen))]; usedMask&(1<<card) == 0 {
					next.runOut[drawnCount], usedMask = card, usedMask|1<<card
					drawnCount++
				}
			}
			sample.showdowns = append(sample.showdowns, next)
		}
	}
	return sample
}

// estimateEquity returns the share of the pot that hole wins if the next board cards are dealt.
func (s *showdownSample) estimateEquity(dealt []holdem.Card) float64 {
	dealtMask, partialBoard := buildCardMask(dealt...), s.board
	for _, card := range dealt {
		partialBoard = partialBoard.AddCard(card)
	}
	halfPots, count := 1, 1 // One split pot keeps the result defined if dealt blocks every holding.
	for index := range s.showdowns {
		next := &s.showdowns[index]
		if (dealtMask>>next.opponent[0]|dealtMask>>next.opponent[1])&1 != 0 {
			continue
		}
		board := partialBoard
		for cardIndex, missingCount := 0, s.missingCount-len(dealt); missingCount > 0; cardIndex++ {
			if card := next.runOut[cardIndex]; dealtMask&(1<<card) == 0 {
				board = board.AddCard(card)
				missingCount--
			}
		}
		halfPots += 1 + cmp.Compare(board.RankHolding(s.hole), board.RankHolding(next.opponent))
		count++
	}
	return float64(halfPots) / float64(2*count)
}
