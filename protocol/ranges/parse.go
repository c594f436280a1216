package ranges

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"felt/protocol/holdem"
)

// MaxTextBytes bounds the text of a range. It fits every holding with a weight at full precision.
const MaxTextBytes = 64 << 10

var (
	errUnknownTerm  = errors.New(`expected a term such as "QQ", "22+", "AK", "ATs+", "KQo", "A5s-A2s", "AsKs" or "any", with an optional weight such as ":0.5"`)
	errInvalidSpan  = errors.New(`the ends of a span must be alike, and share their first rank ("A5s-A2s") or their gap ("T9s-65s", "99-66")`)
	errSuitedPair   = errors.New(`a pair takes no "s" or "o"`)
	errRepeatedCard = errors.New("the two cards must differ")
	errWeight       = errors.New(`the weight must be a number from 0 to 1, or a percentage such as "50%"`)
)

// getSpacedOperator matches an operator with the spaces around it that do not separate terms.
var getSpacedOperator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s+([:-])\s*|([:-])\s+`) })

// Parse reads range text such as "22+, ATs+, KQo:0.5, AsKs", in either case. Commas or white space separate
// the terms. A term without a weight has weight 1, and a later term replaces the weights of an earlier one.
func Parse(text string) (*Vector, error) {
	if len(text) > MaxTextBytes {
		return nil, fmt.Errorf("the text is %d bytes, and the limit is %d", len(text), MaxTextBytes)
	}
	if strings.ContainsAny(text, ":-") {
		text = getSpacedOperator().ReplaceAllString(text, "$1$2")
	}
	terms := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '\ufeff' || unicode.IsSpace(r) })
	if len(terms) == 0 {
		return nil, fmt.Errorf("the text is empty: %w", errUnknownTerm)
	}
	weights := new(Vector)
	for _, term := range terms {
		if err := weights.applyTerm(strings.ToLower(term)); err != nil {
			return nil, fmt.Errorf("%.24q: %w", term, err)
		}
	}
	return weights, nil
}

func (v *Vector) applyTerm(term string) (err error) {
	name, weightText, hasWeight := strings.Cut(term, ":")
	weight := 1.0
	if hasWeight {
		if weight, err = parseWeight(weightText); err != nil {
			return err
		}
	}
	if name == "any" {
		v.Fill(weight)
		return nil
	}
	if hole, ok := parseHolding(name); ok {
		if hole[0] == hole[1] {
			return errRepeatedCard
		}
		v[GetIndex(hole)] = weight
		return nil
	}
	class, last, err := parseSpan(name)
	if err != nil {
		return err
	}
	for ; class.low <= last.low; class.low++ {
		v.setClass(class, weight)
		class.high = min(class.high+1, last.high)
	}
	return nil
}

func parseWeight(text string) (float64, error) {
	number, isPercentage := strings.CutSuffix(text, "%")
	weight, err := strconv.ParseFloat(number, 64)
	if isPercentage {
		weight /= 100
	}
	if isInRange := weight >= 0 && weight <= 1; err != nil || !isInRange {
		return 0, errWeight
	}
	return weight, nil
}

func parseHolding(text string) (hole [2]holdem.Card, ok bool) {
	if len(text) != 4 {
		return hole, false
	}
	first, firstErr := holdem.ParseCard(text[:2])
	second, secondErr := holdem.ParseCard(text[2:])
	return [2]holdem.Card{first, second}, firstErr == nil && secondErr == nil
}

// handClass is the holdings of two ranks. suffix is "s" for suited, "o" for offsuit, or "" for both.
type handClass struct {
	high, low int
	suffix    string
}

// parseSpan returns the lowest and the highest class of "AK", "ATs+" or "A5s-A2s".
func parseSpan(text string) (first, last handClass, err error) {
	if from, to, isSpan := strings.Cut(text, "-"); isSpan {
		if first, err = parseClass(from); err == nil {
			last, err = parseClass(to)
		}
		if first.low > last.low {
			first, last = last, first
		}
		hasSameGap := first.high-first.low == last.high-last.low
		hasSameHighRank := first.high == last.high && last.low < last.high
		if err == nil && (first.suffix != last.suffix || !hasSameGap && !hasSameHighRank) {
			err = errInvalidSpan
		}
		return first, last, err
	}
	name, isOpenEnded := strings.CutSuffix(text, "+")
	first, err = parseClass(name)
	last = first
	if isOpenEnded && first.high == first.low {
		last.high, last.low = holdem.Ace, holdem.Ace
	} else if isOpenEnded {
		last.low = last.high - 1
	}
	return first, last, err
}

func parseClass(text string) (handClass, error) {
	const rankNames = "23456789tjqka"
	if len(text) < 2 {
		return handClass{}, errUnknownTerm
	}
	first, second, suffix := strings.IndexByte(rankNames, text[0]), strings.IndexByte(rankNames, text[1]), text[2:]
	switch {
	case first < 0 || second < 0 || suffix != "" && suffix != "s" && suffix != "o":
		return handClass{}, errUnknownTerm
	case first == second && suffix != "":
		return handClass{}, errSuitedPair
	}
	return handClass{max(first, second) + 2, min(first, second) + 2, suffix}, nil
}

func (v *Vector) setClass(class handClass, weight float64) {
	for highSuit := range suitCount {
		for lowSuit := range suitCount {
			hole := [2]holdem.Card{holdem.NewCard(class.high, highSuit), holdem.NewCard(class.low, lowSuit)}
			if hole[0] != hole[1] && (class.suffix == "" || (class.suffix == "s") == (highSuit == lowSuit)) {
				v[GetIndex(hole)] = weight
			}
		}
	}
}
