// Package phh reads, checks and writes no-limit hold'em hands in the Poker Hand
// History format (https://github.com/uoftcprg/phh-std). A .phh file is one hand
// in TOML, and a .phhs file has a table for each hand.
package phh

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// History is the part of a hand's record that decides its outcome. Amounts are
// as written, so they may have fractions, and a stack may be infinite.
type History struct {
	Name              string // of its table; empty in a .phh file
	Variant           string
	TrimAntes         bool
	Antes             []float64
	BlindsOrStraddles []float64
	MinBet            float64
	StartingStacks    []float64
	FinishingStacks   []float64 // nil if not given
	Winnings          []float64 // nil if not given
	Actions           []string

	presentFields []string // the fields above that the file set
	parseErr      error    // the first error in decoding a field
}

// SyntaxError is text that is not TOML.
type SyntaxError struct {
	Offset  int // in bytes, within the text given to Read
	Message string
}

func (e *SyntaxError) Error() string { return "not valid TOML: " + e.Message }

// Read calls visit for every hand in text, in order. It stops at a *SyntaxError and omits the hand that contains
// it. [History.Check] reports every other error.
//
// It walks the TOML syntax tree, because decoding into a map would lose the
// order of the hands and let one invalid field fail the whole file.
func Read(text []byte, visit func(*History)) error {
	var parser unstable.Parser
	parser.Reset(text)
	hand := &History{}
	inTable, isInSubtable := false, false
	emitHand := func() {
		if inTable || len(hand.presentFields) > 0 {
			visit(hand)
		}
	}
	for parser.NextExpression() {
		node := parser.Expression()
		name, isDotted := readKey(node)
		switch {
		case node.Kind == unstable.KeyValue:
			if !isInSubtable && !isDotted {
				hand.setField(name, node.Value())
			}
		case isDotted, !inTable && len(hand.presentFields) > 0 && isUserDefined(name):
			isInSubtable = true // a user-defined table within a hand
		default:
			emitHand()
			hand, inTable, isInSubtable = &History{Name: string(name)}, true, false
		}
	}
	var parserErr *unstable.ParserError
	if errors.As(parser.Error(), &parserErr) {
		return &SyntaxError{Offset: int(parser.Range(parserErr.Highlight).Offset), Message: parserErr.Message}
	}
	emitHand()
	return parser.Error()
}

// readKey returns the first part of a key-value's or table header's key, and
// whether more parts follow.
func readKey(node *unstable.Node) (name []byte, isDotted bool) {
	key := node.Key()
	key.Next()
	return key.Node().Data, !key.IsLast()
}

func isUserDefined(name []byte) bool { return bytes.HasPrefix(name, []byte("_")) }

func (h *History) setField(key []byte, value *unstable.Node) {
	var field string
	var err error
	switch string(key) {
	case "variant":
		field = "variant"
		h.Variant, err = readString(value)
	case "ante_trimming_status":
		field, h.TrimAntes = "ante_trimming_status", string(value.Data) == "true"
		if value.Kind != unstable.Bool {
			err = errors.New("expected true or false")
		}
	case "antes":
		field = "antes"
		h.Antes, err = readArray(value, readNumber)
	case "blinds_or_straddles":
		field = "blinds_or_straddles"
		h.BlindsOrStraddles, err = readArray(value, readNumber)
	case "min_bet":
		field = "min_bet"
		h.MinBet, err = readNumber(value)
	case "starting_stacks":
		field = "starting_stacks"
		h.StartingStacks, err = readArray(value, readNumber)
	case "finishing_stacks":
		field = "finishing_stacks"
		h.FinishingStacks, err = readArray(value, readNumber)
	case "winnings":
		field = "winnings"
		h.Winnings, err = readArray(value, readNumber)
	case "actions":
		field = "actions"
		h.Actions, err = readStrings(value)
	default:
		return
	}
	if slices.Contains(h.presentFields, field) {
		err = errors.New("given twice; each hand in a file needs a heading such as [1]")
	} else {
		h.presentFields = append(slices.Grow(h.presentFields, 9-len(h.presentFields)), field)
	}
	if err != nil && h.parseErr == nil {
		h.parseErr = fmt.Errorf("%s: %w", field, err)
	}
}

func readString(node *unstable.Node) (string, error) {
	if node.Kind != unstable.String {
		return "", errors.New("expected a string")
	}
	return string(node.Data), nil
}

// readStrings copies an array's strings into one allocation.
func readStrings(array *unstable.Node) ([]string, error) {
	byteCount := 0
	for items := array.Children(); items.Next(); {
		byteCount += len(items.Node().Data)
	}
	var storage strings.Builder
	storage.Grow(byteCount)
	return readArray(array, func(node *unstable.Node) (string, error) {
		if node.Kind != unstable.String {
			return readString(node)
		}
		start := storage.Len()
		storage.Write(node.Data)
		return storage.String()[start:], nil
	})
}

func readNumber(node *unstable.Node) (float64, error) {
	switch node.Kind {
	case unstable.Integer:
		if len(node.Data) == 1 { // most entries are 0
			return float64(node.Data[0] - '0'), nil
		}
		if number, err := strconv.ParseInt(string(node.Data), 0, 64); err == nil {
			return float64(number), nil
		}
	case unstable.Float:
		if number, err := strconv.ParseFloat(strings.ReplaceAll(string(node.Data), "_", ""), 64); err == nil {
			return number, nil
		}
	default:
		return 0, errors.New("expected a number")
	}
	return 0, errors.New("a number is out of range")
}

func readArray[T any](node *unstable.Node, read func(*unstable.Node) (T, error)) ([]T, error) {
	if node.Kind != unstable.Array {
		return nil, errors.New("expected an array")
	}
	count := 0
	for items := node.Children(); items.Next(); {
		count++
	}
	values := make([]T, 0, count)
	for items := node.Children(); items.Next(); {
		value, err := read(items.Node())
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}
