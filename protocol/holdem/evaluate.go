package holdem

import (
	_ "embed"
	"math/bits"
)

//go:generate go run ./internal/generate

// rankBytes holds little-endian 16-bit entries in the three sections below.
// Package internal/tables builds it and explains the hash.
//
//go:embed ranks.bin
var rankBytes []byte

// The sections have constant sizes, which eliminates the bounds check of each lookup.
var (
	flushRanks    = (*[1 << rankCount * 2]byte)(rankBytes)                         // by the rank bits of one suit
	displacements = (*[1 << bucketWidth * 2]byte)(rankBytes[len(flushRanks):])     // by the top bits of a hash
	slotRanks     = (*[slotCount * 2]byte)(rankBytes[len(rankBytes)-slotCount*2:]) // by displaced hash
)

// A cardSum is the sum of cardSums over some cards. Its upper half hashes their
// ranks, and its lowest four nibbles count each suit. Bits 16 to 21 of a single
// card's cardSum hold the card itself.
type cardSum uint64

// findFlushSuits has the top bit of a suit's nibble set if it counts five or more.
func (t cardSum) findFlushSuits() uint { return uint(t+0x3333) & 0x8888 }

// getFlushSuit returns the suit of a cardSum that holds a flush.
func (t cardSum) getFlushSuit() int { return bits.TrailingZeros(t.findFlushSuits()) / 4 }

// rankWithoutFlush ranks five to seven cards, ignoring flushes.
func (t cardSum) rankWithoutFlush() Rank {
	index := t >> (63 - bucketWidth) & (1<<bucketWidth*2 - 2)
	displacement := cardSum(displacements[index]) | cardSum(displacements[index+1])<<8
	index = (displacement + t>>32) * 2 & (slotCount*2 - 2)
	return Rank(slotRanks[index]) | Rank(slotRanks[index+1])<<8
}

// rankFlush ranks five or more cards of one suit, given as a bit for each rank.
// Seven cards cannot hold both a flush and a full house or four of a kind.
func rankFlush(ranks uint) Rank {
	index := ranks * 2 & (1<<rankCount*2 - 2)
	return Rank(flushRanks[index]) | Rank(flushRanks[index+1])<<8
}

// getSuitedBit returns the card's rank bit within its suit's own 16 bits.
func (c Card) getSuitedBit() uint64 { return suitedBits[c] }

// Evaluate ranks the best five of five to seven different cards.
func Evaluate(cards []Card) Rank {
	var sum cardSum
	if len(cards) == 7 { // unrolled: every showdown has seven cards
		sum = cardSums[cards[0]] + cardSums[cards[1]] + cardSums[cards[2]] + cardSums[cards[3]] +
			cardSums[cards[4]] + cardSums[cards[5]] + cardSums[cards[6]]
	} else {
		for _, card := range cards {
			sum += cardSums[card]
		}
	}
	if sum.findFlushSuits() == 0 {
		return sum.rankWithoutFlush()
	}
	var suited uint64
	for _, card := range cards {
		suited |= card.getSuitedBit()
	}
	return rankFlush(uint(suited >> (16 * sum.getFlushSuit())))
}
