// Package fairdeal implements the verifiable deal of docs/fair-deal.md. The server commits to each
// card of a secret deck, and the players' secrets then fix a public order of those cards.
package fairdeal

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"strconv"

	"felt/protocol/holdem"
)

const (
	// DeckSize is the number of cards, and of indexes in an Order.
	DeckSize = len(holdem.Deck{})
	// BoardPosition and SecondBoardPosition are where each board's five indexes start in an Order.
	BoardPosition, SecondBoardPosition = 2 * holdem.MaxSeats, 2*holdem.MaxSeats + boardSize

	boardSize = 5
	saltBytes = 16
	hashChars = 2 * sha256.Size
)

// Salt hides a card in its hash until the card is opened.
type Salt [saltBytes]byte

// Deck is the server's secret deck. Revealing one card and its salt reveals nothing about the others.
type Deck struct {
	Cards holdem.Deck
	Salts [DeckSize]Salt
}

// SeatSecret is the secret that a seat revealed, in lower-case hexadecimal.
type SeatSecret struct {
	SeatID int    `json:"seatId"`
	Secret string `json:"secret"`
}

// SeatCommitment is the HashSecret of a seat's secret.
type SeatCommitment struct {
	SeatID     int    `json:"seatId"`
	Commitment string `json:"commitment"`
}

// NewDeck derives the deck from seed. Stored hands replay from their seeds, so the result must never change.
func NewDeck(seed holdem.Seed) *Deck {
	deck := &Deck{Cards: holdem.Shuffle(seed)}
	// The salts have a key of their own, so that opened salts are independent of the shuffle's stream.
	var stream rand.ChaCha8
	stream.Seed(sha256.Sum256(append([]byte("felt-salt|"), seed[:]...)))
	for i := range deck.Salts {
		binary.LittleEndian.PutUint64(deck.Salts[i][:], stream.Uint64())
		binary.LittleEndian.PutUint64(deck.Salts[i][8:], stream.Uint64())
	}
	return deck
}

// appendHash appends the hexadecimal SHA-256 of text.
func appendHash(buffer, text []byte) []byte {
	sum := sha256.Sum256(text)
	return hex.AppendEncode(buffer, sum[:])
}

// HashSecret returns the commitment to secret.
func HashSecret(secret string) string { return string(appendHash(nil, []byte("felt-secret|"+secret))) }

// AppendCardHash appends cardHashes[index] to buffer.
func AppendCardHash(buffer []byte, index int, card holdem.Card, salt Salt) []byte {
	text := strconv.AppendInt(append(make([]byte, 0, 64), "felt-card|"...), int64(index), 10)
	text = append(append(append(text, '|'), card.String()...), '|')
	return appendHash(buffer, hex.AppendEncode(text, salt[:]))
}

// HashDeck returns deckCommitment. appendCardHash must append cardHashes[index] to buffer.
func HashDeck(appendCardHash func(buffer []byte, index int) []byte) string {
	text := append(make([]byte, 0, len("felt-deck")+DeckSize*(1+hashChars)), "felt-deck"...)
	for index := range DeckSize {
		text = appendCardHash(append(text, '|'), index)
	}
	return string(appendHash(text[:0], text))
}

// ComputeCommitment returns the deckCommitment of d.
func (d *Deck) ComputeCommitment() string {
	return HashDeck(func(buffer []byte, index int) []byte {
		return AppendCardHash(buffer, index, d.Cards[index], d.Salts[index])
	})
}

// Order lists the indexes of a Deck by position. Seat s has positions 2s and 2s+1.
type Order [DeckSize]uint8

// ComputeOrder returns the order for deckCommitment and secrets, which must be sorted by SeatID.
func ComputeOrder(deckCommitment string, secrets []SeatSecret) (order Order) {
	text := append(append(make([]byte, 0, 128), "felt-order|"...), deckCommitment...)
	for _, secret := range secrets {
		text = append(append(strconv.AppendInt(append(text, '|'), int64(secret.SeatID), 10), ':'), secret.Secret...)
	}
	prefix := append(appendHash(text[:0], text), '|')
	var sums [DeckSize][sha256.Size]byte
	for index := range order {
		order[index], sums[index] = uint8(index), sha256.Sum256(strconv.AppendInt(prefix, int64(index), 10))
	}
	slices.SortFunc(order[:], func(a, b uint8) int {
		if result := cmp.Compare(binary.BigEndian.Uint64(sums[a][:]), binary.BigEndian.Uint64(sums[b][:])); result != 0 {
			return result
		}
		return bytes.Compare(sums[a][:], sums[b][:])
	})
	return order
}

// Deal returns the cards of every seat and of both boards.
func (d *Deck) Deal(order *Order) (cards holdem.DealtCards) {
	for seat := range cards.Holes {
		cards.Holes[seat] = [2]holdem.Card{d.Cards[order[2*seat]], d.Cards[order[2*seat+1]]}
	}
	for i := range cards.Board {
		cards.Board[i], cards.SecondBoard[i] = d.Cards[order[BoardPosition+i]], d.Cards[order[SecondBoardPosition+i]]
	}
	return cards
}
