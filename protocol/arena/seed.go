package arena

import (
	"crypto/sha256"
	"encoding/binary"

	"felt/protocol/holdem"
)

// RandomSource supplies all randomness of a match. Decks and the strategies' random numbers are
// separate one-way derivations, so Math.random reveals nothing about the cards. Changing a derivation
// changes the match of every published seed, and breaks every stored replay.
type RandomSource struct{ key [sha256.Size]byte }

// NewRandomSource derives a match's RandomSource from seed.
func NewRandomSource(seed string) RandomSource {
	return RandomSource{sha256.Sum256([]byte("felt arena 1:" + seed))}
}

// DeriveRun derives the RandomSource of the evaluation run at index.
func (c RandomSource) DeriveRun(index int) RandomSource { return RandomSource{c.deriveKey('r', index)} }

// ShuffleDeck returns the deck of hand.
func (c RandomSource) ShuffleDeck(hand int) holdem.Deck {
	return holdem.Shuffle(c.deriveKey('d', hand))
}

// DeriveRandomKey seeds Math.random and poker.equity for a seat.
func (c RandomSource) DeriveRandomKey(seat int) [2]uint64 {
	key := c.deriveKey('s', seat)
	return [2]uint64{binary.LittleEndian.Uint64(key[:]), binary.LittleEndian.Uint64(key[8:])}
}

// DeriveDecisionSeed seeds a built-in player's decision at moveIndex of hand. No strategy's random key reveals it.
func (c RandomSource) DeriveDecisionSeed(hand, moveIndex int) uint64 {
	key := RandomSource{c.deriveKey('n', hand)}.deriveKey('m', moveIndex)
	return binary.LittleEndian.Uint64(key[:])
}

func (c RandomSource) deriveKey(purpose byte, index int) [sha256.Size]byte {
	var input [sha256.Size + 1 + 8]byte
	copy(input[:], c.key[:])
	input[sha256.Size] = purpose
	binary.LittleEndian.PutUint64(input[sha256.Size+1:], uint64(index))
	return sha256.Sum256(input[:])
}
