package script

import (
	"cmp"
	"math"

	"github.com/dop251/goja"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
)

// defaultFlopRunOutCount applies when poker.equities is given no samples. Its standard error is about 0.01.
const defaultFlopRunOutCount = 147

func (s *Strategy) findHoldingIndex(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.index(cards)", 1)
	return s.newNumber(ranges.GetIndex([2]holdem.Card(s.appendCards(nil, call.Argument(0), "poker.index: cards", 2, 2))))
}

func (s *Strategy) createRange(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.range(text)", 1)
	return s.newFloat64Array(s.readRange(call.Argument(0), "poker.range: the range"))
}

func (s *Strategy) removeCards(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.without(vector, cards)", 2)
	vector := s.readVector(call.Argument(0), "poker.without: vector")
	vector.RemoveCards(s.appendCards(nil, call.Argument(1), "poker.without: cards", 0, int64(holdem.UnknownCard))...)
	return s.newFloat64Array(vector)
}

func (s *Strategy) computeEquities(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.equities(board, range, samples)", 3)
	board := s.appendBoard(nil, call.Argument(0), "poker.equities: board")
	if len(board) == 1 || len(board) == 2 {
		panic(s.runtime.NewTypeError("poker.equities: board must hold 0, 3, 4 or 5 cards, not %d", len(board)))
	}
	weights := new(ranges.Vector)
	if weights.Fill(1); !goja.IsUndefined(call.Argument(1)) {
		weights = s.readRange(call.Argument(1), "poker.equities: range")
	}
	if weights.RemoveCards(board...); weights.Sum() == 0 {
		panic(s.runtime.NewTypeError("poker.equities: range is empty without the holdings that contain a card of board"))
	}
	runOutCount := s.readSampleCount(call.Argument(2), "poker.equities: samples", defaultFlopRunOutCount)
	equities, err := ranges.ComputeEquities(s.interruption, board, weights, runOutCount, s.equitySeeds.Uint64())
	if err != nil {
		s.abortIfInterrupted()
	}
	return s.newFloat64Array(equities)
}

func (s *Strategy) computeRanks(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.ranks(board)", 1)
	return s.newFloat64Array(ranges.ComputeRanks(s.appendCards(nil, call.Argument(0), "poker.ranks: board", 3, 5)))
}

func (s *Strategy) countOuts(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.draws(board, kind)", 2)
	board, draws := s.appendBoard(nil, call.Argument(0), "poker.draws: board"), ranges.StraightDraw|ranges.FlushDraw
	switch kind := call.Argument(1); {
	case goja.IsUndefined(kind):
	case goja.IsString(kind) && kind.String() == "straight":
		draws = ranges.StraightDraw
	case goja.IsString(kind) && kind.String() == "flush":
		draws = ranges.FlushDraw
	default:
		panic(s.runtime.NewTypeError(`poker.draws: kind must be "straight" or "flush", not %s`, s.formatArgument(kind)))
	}
	return s.newFloat64Array(ranges.CountOuts(board, draws))
}

func (s *Strategy) multiplyVectors(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.multiply(a, b)", 2)
	product := s.readOperand(call.Argument(0), "poker.multiply: a")
	product.Multiply(s.readOperand(call.Argument(1), "poker.multiply: b"))
	return s.newFloat64Array(product)
}

func (s *Strategy) addVectors(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.add(a, b)", 2)
	sum := s.readOperand(call.Argument(0), "poker.add: a")
	sum.Add(s.readOperand(call.Argument(1), "poker.add: b"))
	return s.newFloat64Array(sum)
}

func (s *Strategy) sumVector(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.sum(vector)", 1)
	return s.runtime.ToValue(s.readVector(call.Argument(0), "poker.sum: vector").Sum())
}

func (s *Strategy) normalizeRange(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.normalise(range)", 1)
	weights := s.readRange(call.Argument(0), "poker.normalise: range")
	if !weights.Normalize() {
		panic(s.runtime.NewTypeError("poker.normalise: range is empty: every weight is 0"))
	}
	return s.newFloat64Array(weights)
}

func (s *Strategy) keepTop(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.top(range, scores, fraction)", 3)
	weights, scores := s.readRange(call.Argument(0), "poker.top: range"), s.readVector(call.Argument(1), "poker.top: scores")
	fraction := toFiniteNumber(call.Argument(2))
	if math.IsNaN(fraction) || fraction < 0 || fraction > 1 {
		panic(s.runtime.NewTypeError("poker.top: fraction must be a number from 0 to 1, not %s", s.formatArgument(call.Argument(2))))
	}
	weights.KeepTop(scores, fraction)
	return s.newFloat64Array(weights)
}

func (s *Strategy) interpolateVector(call goja.FunctionCall) goja.Value {
	s.checkArgumentCount(call, "poker.interpolate(vector, points)", 2)
	vector := s.readVector(call.Argument(0), "poker.interpolate: vector")
	array, pointCount := toArray(call.Argument(1))
	if pointCount < 1 || pointCount > ranges.HoldingCount {
		panic(s.runtime.NewTypeError("poker.interpolate: points must be an array of 1 to %d pairs [x, y], not %s", ranges.HoldingCount, s.formatArgument(call.Argument(1))))
	}
	points := make([]ranges.Point, pointCount)
	for i := range pointCount {
		item, point := cmp.Or(array.GetIdx(i), goja.Undefined()), ranges.Point{X: math.NaN()}
		if pair, length := toArray(item); length == 2 {
			point = ranges.Point{X: toFiniteNumber(pair.GetIdx(0)), Y: toFiniteNumber(pair.GetIdx(1))}
		}
		if math.IsNaN(point.X) || math.IsNaN(point.Y) || i > 0 && point.X < points[i-1].X {
			panic(s.runtime.NewTypeError("poker.interpolate: points[%d] must be two finite numbers [x, y], in ascending order of x, not %s", i, s.formatArgument(item)))
		}
		points[i] = point
	}
	vector.Interpolate(points)
	return s.newFloat64Array(vector)
}
