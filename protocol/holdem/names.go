package holdem

import (
	"fmt"
	"slices"
	"strings"
)

// Street is a betting round.
type Street uint8

// The streets, in order.
const (
	Preflop Street = iota
	Flop
	Turn
	River
)

// Kind is a kind of action. The zero Kind is invalid.
type Kind uint8

// The kinds of action.
const (
	Fold Kind = iota + 1
	Check
	Call
	Raise
	AllIn
)

// Status is a seat's state in a hand.
type Status uint8

// The statuses.
const (
	Out         Status = iota // not dealt in
	Active                    // holds cards and chips
	Folded                    // gave up the hand
	AllInStatus               // holds cards, and has put in every chip
)

var (
	streetNames = []string{Preflop: "preflop", Flop: "flop", Turn: "turn", River: "river"}
	kindNames   = []string{Fold: "fold", Check: "check", Call: "call", Raise: "raise", AllIn: "allin"}
	statusNames = []string{Out: "out", Active: "active", Folded: "folded", AllInStatus: "allin"}
)

// GetBoardSize returns the number of board cards during street s.
func (s Street) GetBoardSize() int {
	if s == Preflop {
		return 0
	}
	return int(s) + 2
}

func (s Street) String() string { return formatName(streetNames, s) }
func (k Kind) String() string   { return formatName(kindNames, k) }
func (s Status) String() string { return formatName(statusNames, s) }

// MarshalText returns the street's name.
func (s Street) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// MarshalText returns the action's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// MarshalText returns the status's name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a street's name.
func (s *Street) UnmarshalText(text []byte) error { return parseName(streetNames, text, s) }

// UnmarshalText reads an action's name.
func (k *Kind) UnmarshalText(text []byte) error { return parseName(kindNames, text, k) }

// UnmarshalText reads a status's name.
func (s *Status) UnmarshalText(text []byte) error { return parseName(statusNames, text, s) }

func formatName[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) || names[value] == "" {
		return "invalid"
	}
	return names[value]
}

func parseName[T ~uint8](names []string, text []byte, value *T) error {
	index := slices.Index(names, string(text))
	if index < 0 || len(text) == 0 {
		return fmt.Errorf("must be one of %s", strings.TrimPrefix(strings.Join(names, ", "), ", "))
	}
	*value = T(index)
	return nil
}
