package script

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"felt/protocol/arena"
	"felt/protocol/holdem"
	"felt/protocol/ranges"
)

// pokerFunctions has the functions of the global object poker.
var pokerFunctions = map[string]func(*Strategy, goja.FunctionCall) goja.Value{
	"rank": (*Strategy).rankCards, "describe": (*Strategy).describeCards, "equity": (*Strategy).estimateEquity,
	"index": (*Strategy).findHoldingIndex, "range": (*Strategy).createRange, "without": (*Strategy).removeCards,
	"equities": (*Strategy).computeEquities, "ranks": (*Strategy).computeRanks, "draws": (*Strategy).countOuts,
	"multiply": (*Strategy).multiplyVectors, "add": (*Strategy).addVectors, "sum": (*Strategy).sumVector,
	"normalise": (*Strategy).normalizeRange, "normalize": (*Strategy).normalizeRange,
	"top": (*Strategy).keepTop, "interpolate": (*Strategy).interpolateVector,
}

var pokerKeys = append(slices.Sorted(maps.Keys(pokerFunctions)), "combos")

// pokerObject backs the global object poker. A strategy pays only for the members that it reads.
type pokerObject struct {
	strategy *Strategy
	members  map[string]goja.Value
	lazy     lazyObject
}

func (s *Strategy) installPoker() {
	poker := &pokerObject{strategy: s, members: map[string]goja.Value{}}
	setProperty(s.runtime.GlobalObject(), "poker", poker.lazy.bindSource(s.runtime, poker))
}

func (*pokerObject) Keys() []string { return pokerKeys }

func (p *pokerObject) Get(key string) goja.Value {
	if member, ok := p.members[key]; ok {
		return member
	}
	s := p.strategy
	if function, ok := pokerFunctions[key]; ok {
		p.members[key] = s.runtime.ToValue(func(call goja.FunctionCall) goja.Value {
			s.abortIfInterrupted()
			return function(s, call)
		})
	} else if key == "combos" {
		p.members[key] = s.newArray(ranges.HoldingCount, func(i int) goja.Value {
			hole := ranges.GetHolding(i)
			return s.newCardArray(hole[:])
		})
	}
	return p.members[key]
}

func (s *Strategy) rankCards(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.rank(cards)", 1)
	var buffer [7]holdem.Card
	return s.runtime.ToValue(int(holdem.Evaluate(s.appendCards(buffer[:0], call.Argument(0), "poker.rank: cards", 5, 7))))
}

func (s *Strategy) describeCards(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.describe(cards)", 1)
	cards := s.appendCards(nil, call.Argument(0), "poker.describe: cards", 2, 7)
	return s.runtime.ToValue(holdem.DescribeHolding([2]holdem.Card(cards), cards[2:]))
}

func (s *Strategy) estimateEquity(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.equity(cards, board, samples, range)", 4)
	var buffer [7]holdem.Card
	cards := s.appendCards(buffer[:0], call.Argument(0), "poker.equity: cards", 2, 2)
	cards = s.appendBoard(cards, call.Argument(1), "poker.equity: board")
	hole, board := [2]holdem.Card(cards), cards[2:]
	sampleCount := s.readSampleCount(call.Argument(2), "poker.equity: samples", arena.DefaultEquitySamples)
	if goja.IsUndefined(call.Argument(3)) {
		return s.runtime.ToValue(holdem.EstimateEquity(hole, board, 1, sampleCount, s.equitySeeds.Uint64()))
	}
	equity, ok := ranges.ComputeEquity(hole, board, s.readRange(call.Argument(3), "poker.equity: range"), sampleCount, s.equitySeeds.Uint64())
	if !ok {
		panic(s.runtime.NewTypeError("poker.equity: range is empty without the holdings that contain a card of cards or board"))
	}
	return s.runtime.ToValue(equity)
}

// readSampleCount returns value, at most arena.MaxEquitySamples, or defaultCount if value is undefined.
func (s *Strategy) readSampleCount(value goja.Value, label string, defaultCount int) int {
	if goja.IsUndefined(value) {
		return defaultCount
	}
	if !goja.IsNumber(value) || goja.IsNaN(value) || value.ToFloat() < 1 {
		panic(s.runtime.NewTypeError("%s must be a number, at least 1, not %s", label, s.formatArgument(value)))
	}
	return int(min(value.ToFloat(), arena.MaxEquitySamples))
}

// appendBoard is appendCards for up to five cards, where undefined and null mean none.
func (s *Strategy) appendBoard(cards []holdem.Card, value goja.Value, label string) []holdem.Card {
	if goja.IsUndefined(value) || goja.IsNull(value) {
		return cards
	}
	return s.appendCards(cards, value, label, 0, 5)
}

// checkArgumentCount throws a TypeError if call has an argument after the first maxCount that is not
// undefined. It allows the (item, index, array) that hands.map(poker.rank) passes.
func (s *Strategy) checkArgumentCount(call goja.FunctionCall, signature string, maxCount int) {
	for i := maxCount; i < len(call.Arguments); i++ {
		if argument := call.Arguments[i]; !goja.IsUndefined(argument) && !isArrayCallback(call) {
			panic(s.runtime.NewTypeError("%s: unexpected argument %d: %s", signature, i+1, s.formatArgument(argument)))
		}
	}
}

func isArrayCallback(call goja.FunctionCall) bool {
	array, ok := call.Argument(2).(*goja.Object)
	return ok && len(call.Arguments) == 3 && goja.IsNumber(call.Argument(1)) &&
		call.Argument(0).SameAs(cmp.Or(array.GetIdx(call.Argument(1).ToInteger()), goja.Undefined()))
}

// formatArgument returns a short form of value for an error message, with a string in quotes.
func (s *Strategy) formatArgument(value goja.Value) string {
	const maxChars = 40
	text := arena.Truncate(s.formatValue(value), maxChars)
	if goja.IsString(value) {
		return strconv.Quote(text)
	}
	return text
}

// appendCards parses an array of minCount to maxCount distinct card names that are
// not in cards. It throws a TypeError that starts with label.
func (s *Strategy) appendCards(cards []holdem.Card, value goja.Value, label string, minCount, maxCount int64) []holdem.Card {
	array, ok := value.(*goja.Object)
	if !ok || !isArray(array) {
		panic(s.runtime.NewTypeError(`%s must be an array such as ["As", "Td"], not %s`, label, s.formatArgument(value)))
	}
	count := array.Get("length").ToInteger()
	if count != minCount && minCount == maxCount {
		panic(s.runtime.NewTypeError("%s must hold %d cards, not %d", label, minCount, count))
	}
	if count < minCount || count > maxCount {
		panic(s.runtime.NewTypeError("%s must hold %d to %d cards, not %d", label, minCount, maxCount, count))
	}
	for i := range count {
		item := cmp.Or(array.GetIdx(i), goja.Undefined())
		var name string
		if goja.IsString(item) {
			name = item.String()
		}
		card, err := holdem.ParseCard(name)
		if err != nil || card == holdem.UnknownCard {
			panic(s.runtime.NewTypeError(`%s: %s is not a card such as "As" or "Td"`, label, s.formatArgument(item)))
		}
		if slices.Contains(cards, card) {
			panic(s.runtime.NewTypeError("%s: %s appears twice", label, card.String()))
		}
		cards = append(cards, card)
	}
	return cards
}

// isArray is Array.isArray.
func isArray(object *goja.Object) bool {
	for object != nil && object.ExportType() == reflect.TypeFor[goja.Proxy]() {
		object = object.Export().(goja.Proxy).Target() // nil if revoked
	}
	return object != nil && object.ClassName() == "Array"
}
