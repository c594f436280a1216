package abstraction

import (
	"math/bits"
	"slices"

	"felt/protocol/holdem"
)

// canonicalBoard has a bit for each card of a board whose suits were renamed. Boards that differ only in the
// order of their cards or the names of their suits have the same value.
type canonicalBoard uint64

// canonicalizeBoard also returns the new name of each card.
func canonicalizeBoard(board []holdem.Card) (canonical canonicalBoard, cardMap [holdem.UnknownCard]holdem.Card) {
	suits := [4]uint{0, 1, 2, 3} // Each holds the suit's rank bits above its original index.
	for _, card := range board {
		suits[card.GetSuit()] |= 1 << card.GetRank()
	}
	slices.Sort(suits[:])
	for newSuit, suit := range suits {
		for rank := 2; rank <= holdem.Ace; rank++ {
			cardMap[holdem.NewCard(rank, int(suit%4))] = holdem.NewCard(rank, newSuit)
		}
	}
	for _, card := range board {
		canonical |= 1 << cardMap[card]
	}
	return canonical, cardMap
}

func (b canonicalBoard) listCards() (cards []holdem.Card) {
	for rest := uint64(b); rest != 0; rest &= rest - 1 {
		cards = append(cards, holdem.Card(bits.TrailingZeros64(rest)))
	}
	return cards
}

// listCanonicalFlops returns the flops in ascending order.
func listCanonicalFlops() (flops []canonicalBoard) {
	for high := range holdem.UnknownCard {
		for middle := range high {
			for low := range middle {
				if canonical, _ := canonicalizeBoard([]holdem.Card{high, middle, low}); canonical == 1<<high|1<<middle|1<<low {
					flops = append(flops, canonical)
				}
			}
		}
	}
	return flops
}

// boardStructure is the most important kind of hand that a board makes possible.
type boardStructure int

const (
	dryBoard boardStructure = iota
	straightBoard
	pairedBoard
	flushBoard
	fourCardBoard // One card completes a straight or a flush.
	structureCount
)

// TextureCount is the number of values of ClassifyTexture.
const TextureCount = 3 * int(structureCount)

// ClassifyTexture returns the public class of a board, in dealing order. Equal buckets are played differently on
// different textures, because the players' ranges differ there. A texture is the board's structure, with the
// height of a flop or the effect of the last turn or river card.
func ClassifyTexture(board []holdem.Card) int {
	if len(board) == 0 {
		return 0
	}
	structure, highest, last := classifyStructure(board), slices.Max(board).GetRank(), len(board)-1
	variant := 0
	switch {
	case len(board) == 3 && highest >= holdem.King:
		variant = 2
	case len(board) == 3 && highest >= holdem.Ten:
		variant = 1
	case len(board) == 3:
	case structure != classifyStructure(board[:last]):
		variant = 2
	case board[last].GetRank() == highest:
		variant = 1
	}
	return 3*int(structure) + variant
}

func classifyStructure(board []holdem.Card) boardStructure {
	var suitCounts [4]int
	var ranks uint
	for _, card := range board {
		suitCounts[card.GetSuit()]++
		ranks |= 1 << card.GetRank()
	}
	suitedCount, connectedCount := slices.Max(suitCounts[:]), 0
	for window := ranks>>1 | ranks>>holdem.Ace; window != 0; window >>= 1 { // The ace also counts low.
		connectedCount = max(connectedCount, bits.OnesCount(window&0x1f))
	}
	switch {
	case max(suitedCount, connectedCount) >= 4:
		return fourCardBoard
	case suitedCount == 3:
		return flushBoard
	case bits.OnesCount(ranks) < len(board):
		return pairedBoard
	case connectedCount == 3:
		return straightBoard
	}
	return dryBoard
}
