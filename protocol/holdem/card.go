package holdem

import (
	"errors"
	"slices"
	"strings"
)

// Card is one of the 52 cards, numbered from 0 (2c) to 51 (As).
type Card uint8

// UnknownCard represents a card that a history does not reveal. Its text is "??".
const UnknownCard Card = deckSize

// Values of [Card.GetRank] above the numbered cards.
const (
	Ten = iota + 10
	Jack
	Queen
	King
	Ace
)

const (
	deckSize  = 52
	rankCount = 13
	suitCount = 4
	cardNames = "2c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8c8d8h8s" +
		"9c9d9h9sTcTdThTsJcJdJhJsQcQdQhQsKcKdKhKsAcAdAhAs??"
)

var errNotACard = errors.New(`a card is a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), such as "As"`)

// NewCard returns the card of a rank (2 to [Ace]) and a suit (0 to 3).
func NewCard(rank, suit int) Card { return Card((rank-2)*suitCount + suit) }

// ParseCard reads a card such as "As" or "Td", in either case.
func ParseCard(text string) (Card, error) {
	if len(text) != 2 {
		return 0, errNotACard
	}
	rank := strings.IndexByte("23456789TJQKA23456789tjqka", text[0])
	suit := strings.IndexByte("cdhsCDHS", text[1])
	if rank < 0 || suit < 0 {
		return 0, errNotACard
	}
	return NewCard(rank%rankCount+2, suit%suitCount), nil
}

// GetRank returns 2 to 14, where 14 is the [Ace].
func (c Card) GetRank() int { return int(c/suitCount) + 2 }

// GetSuit returns 0 to 3 for clubs, diamonds, hearts and spades.
func (c Card) GetSuit() int { return int(c % suitCount) }

// String returns the card's two letters, such as "As".
func (c Card) String() string {
	index := 2 * int(min(c, UnknownCard))
	return cardNames[index : index+2]
}

// AppendNames appends each card's String to names.
func AppendNames(names []string, cards []Card) []string {
	names = slices.Grow(names, len(cards))
	for _, card := range cards {
		names = append(names, card.String())
	}
	return names
}

// MarshalText returns the card's two letters.
func (c Card) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText decodes text with [ParseCard].
func (c *Card) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCard(string(text))
	return err
}

// cardSet has a bit for each card.
type cardSet uint64

func newCardSet(groups ...[]Card) (set cardSet) {
	for _, cards := range groups {
		for _, card := range cards {
			set |= 1 << card
		}
	}
	return set
}

func (s cardSet) has(card Card) bool { return s>>card&1 != 0 }
