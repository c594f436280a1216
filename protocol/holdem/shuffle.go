package holdem

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
)

// Seed determines a deck, so it reveals every card of its hand. It prints as "[REDACTED]"; only MarshalText, which
// storage needs, returns its value.
type Seed [32]byte

const redacted = "[REDACTED]"

var errNotASeed = errors.New("a seed is 64 hexadecimal digits")

// ComputeHash returns "sha256:<hex>" of the seed's bytes, which is safe to publish.
func (s Seed) ComputeHash() string {
	sum := sha256.Sum256(s[:])
	var text [len("sha256:") + 2*sha256.Size]byte
	return string(hex.AppendEncode(append(text[:0], "sha256:"...), sum[:]))
}

// MarshalText returns the seed in hexadecimal.
func (s Seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText reads 64 hexadecimal digits.
func (s *Seed) UnmarshalText(text []byte) error {
	decoded, err := hex.AppendDecode(nil, text)
	if err != nil || len(decoded) != len(s) {
		return errNotASeed
	}
	*s = Seed(decoded)
	return nil
}

// String hides the seed.
func (Seed) String() string { return redacted }

// GoString hides the seed.
func (Seed) GoString() string { return redacted }

// Format hides the seed from every fmt verb.
func (Seed) Format(out fmt.State, _ rune) { _, _ = io.WriteString(out, redacted) }

// LogValue hides the seed from slog, which would call MarshalText.
func (Seed) LogValue() slog.Value { return slog.StringValue(redacted) }

// Deck is the 52 cards in dealing order.
type Deck [deckSize]Card

// Shuffle returns the deck derived from seed. Stored hands are replayed from their seeds, so the result must never
// change: it depends only on the specified ChaCha8 stream, not on how math/rand maps that stream to ranges.
func Shuffle(seed Seed) Deck {
	var stream rand.ChaCha8
	stream.Seed(seed)
	var deck Deck
	var word uint64
	hasUnusedHalf := false // whether word's upper half is still unused
	for cardCount := uint32(1); cardCount < deckSize; {
		if hasUnusedHalf {
			word >>= 32
		} else {
			word = stream.Uint64()
		}
		hasUnusedHalf = !hasUnusedHalf

		// Inside-out Fisher-Yates. Scaling 32 bits to choiceCount is slightly biased, so rejection sampling discards the
		// surplus values.
		choiceCount := cardCount + 1
		scaled := uint64(uint32(word)) * uint64(choiceCount)
		if low := uint32(scaled); low < choiceCount && low < -choiceCount%choiceCount {
			continue
		}
		index := scaled >> 32
		deck[cardCount] = deck[index]
		deck[index] = Card(cardCount)
		cardCount++
	}
	return deck
}
