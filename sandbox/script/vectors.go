package script

import (
	"cmp"
	"math"
	"reflect"

	"github.com/dop251/goja"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
)

// newFloat64Array returns a copy of vector.
func (s *Strategy) newFloat64Array(vector *ranges.Vector) goja.Value {
	array := must(s.runtime.New(cmp.Or(s.runtime.Get("Float64Array"), goja.Undefined()), s.newNumber(len(vector))))
	if copy(getFloat64Elements(array), vector[:]) != len(vector) {
		panic(s.runtime.NewTypeError("poker: the global Float64Array has been replaced"))
	}
	return array
}

// getFloat64Elements returns the memory of a Float64Array, or nil for any other value.
func getFloat64Elements(value goja.Value) []float64 {
	if value.ExportType() != reflect.TypeFor[[]float64]() {
		return nil
	}
	return value.Export().([]float64)
}

// readOperand is readVector that also accepts one number, which stands for every element.
func (s *Strategy) readOperand(value goja.Value, label string) *ranges.Vector {
	number := toFiniteNumber(value)
	if math.IsNaN(number) {
		return s.readVector(value, label)
	}
	vector := new(ranges.Vector)
	vector.Fill(number)
	return vector
}

// readRange is readVector that rejects negative weights.
func (s *Strategy) readRange(value goja.Value, label string) *ranges.Vector {
	weights := s.readVector(value, label)
	for i, weight := range weights {
		if weight < 0 {
			panic(s.runtime.NewTypeError("%s has the negative weight %v at index %d", label, weight, i))
		}
	}
	return weights
}

// readVector returns a new vector from range text, two cards, or an array or
// typed array of finite numbers. It throws a TypeError that starts with label.
func (s *Strategy) readVector(value goja.Value, label string) *ranges.Vector {
	if goja.IsString(value) {
		weights, err := ranges.Parse(value.String())
		if err != nil {
			panic(s.runtime.NewTypeError("%s is not valid: %s", label, err.Error()))
		}
		return weights
	}
	vector := new(ranges.Vector)
	if elements := getFloat64Elements(value); len(elements) == len(vector) {
		// Multiplying by 0 gives NaN for NaN and the infinities. The loop below reports their index.
		if *vector = ranges.Vector(elements); !math.IsNaN(vector.Sum() * 0) {
			return vector
		}
	}
	array, length := toArray(value)
	switch {
	case array == nil:
		panic(s.runtime.NewTypeError("%s must be %d numbers, range text or two cards, not %s", label, len(vector), s.formatArgument(value)))
	case length == 2:
		vector[ranges.GetIndex([2]holdem.Card(s.appendCards(nil, value, label, 2, 2)))] = 1
		return vector
	case length != ranges.HoldingCount:
		panic(s.runtime.NewTypeError("%s must be %d numbers, range text or two cards, not an array of length %d", label, len(vector), length))
	}
	for i := range vector {
		item := cmp.Or(array.GetIdx(int64(i)), goja.Undefined())
		if vector[i] = toFiniteNumber(item); math.IsNaN(vector[i]) {
			panic(s.runtime.NewTypeError("%s has %s at index %d, not a finite number", label, s.formatArgument(item), i))
		}
	}
	return vector
}

// toArray returns an array or a typed array with its length, or nil and 0 for any other value.
func toArray(value goja.Value) (array *goja.Object, length int64) {
	array, ok := value.(*goja.Object)
	if !ok || !isArray(array) && array.ExportType().Kind() != reflect.Slice {
		return nil, 0
	}
	return array, cmp.Or(array.Get("length"), goja.Undefined()).ToInteger()
}

// toFiniteNumber returns NaN unless value is a finite number.
func toFiniteNumber(value goja.Value) float64 {
	if !goja.IsNumber(value) || math.IsInf(value.ToFloat(), 0) {
		return math.NaN()
	}
	return value.ToFloat()
}
