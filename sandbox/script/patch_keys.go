package script

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

// goja stores a number as an int64 or a float64, and its hashing and SameValue assume that
// an integer is always an int64. The operators ++ and -- break that for -0, null, booleans
// and strings, as does arithmetic that rounds to 2 ** 53. Correcting the operators would
// slow every loop, so these patches correct the built-ins that make the assumption.

// normalizeNumber returns value in goja's canonical representation.
func (s *Strategy) normalizeNumber(value goja.Value) goja.Value {
	if isFloat(value) {
		return s.runtime.ToValue(value.ToFloat())
	}
	return value
}

func isFloat(value goja.Value) bool {
	return goja.IsNumber(value) && value.ExportType().Kind() == reflect.Float64
}

// callNormalized calls original with its first count arguments normalized.
func (s *Strategy) callNormalized(original nativeFunction, call goja.FunctionCall, count int) goja.Value {
	for i, argument := range call.Arguments[:min(count, len(call.Arguments))] {
		if isFloat(argument) {
			call.Arguments = slices.Clone(call.Arguments) // the caller owns the slice
			call.Arguments[i] = s.normalizeNumber(argument)
		}
	}
	return original(call)
}

func (s *Strategy) patchCollectionKeys() {
	normalizeKey := func(original nativeFunction, call goja.FunctionCall) goja.Value {
		return s.callNormalized(original, call, 1)
	}
	for _, name := range []string{"get", "set", "has", "delete", "getOrInsert", "getOrInsertComputed"} {
		s.wrapMethod(s.getBuiltin("Map", "prototype"), name, normalizeKey)
	}
	for _, name := range []string{"add", "has", "delete"} {
		s.wrapMethod(s.getBuiltin("Set", "prototype"), name, normalizeKey)
	}
	s.wrapMethod(s.getBuiltin("Map"), "groupBy", func(original nativeFunction, call goja.FunctionCall) goja.Value {
		if computeKey, ok := exportFunction(call.Argument(1)); ok {
			call.Arguments = []goja.Value{call.Argument(0), s.runtime.ToValue(func(item goja.FunctionCall) goja.Value {
				return s.normalizeNumber(computeKey(item))
			})}
		}
		return original(call)
	})
}

func (s *Strategy) patchSameValue() {
	normalizeArguments := func(original nativeFunction, call goja.FunctionCall) goja.Value {
		return s.callNormalized(original, call, 2)
	}
	s.wrapMethod(s.getBuiltin("Object"), "is", normalizeArguments)
	s.wrapMethod(s.getBuiltin("Number"), "isSafeInteger", normalizeArguments)
	// For a number other than NaN, includes is equivalent to indexOf, which compares by value.
	prototype := s.getBuiltin("Array", "prototype")
	findIndex, _ := exportFunction(prototype.Get("indexOf"))
	s.wrapMethod(prototype, "includes", func(original nativeFunction, call goja.FunctionCall) goja.Value {
		if item := call.Argument(0); goja.IsNumber(item) && !goja.IsNaN(item) {
			return s.runtime.ToValue(findIndex(call).ToInteger() >= 0)
		}
		return original(call)
	})
}

// exportFunction returns value as a Go function, or false if value is not callable.
func exportFunction(value goja.Value) (nativeFunction, bool) {
	callable, ok := goja.AssertFunction(value)
	if !ok {
		return nil, false
	}
	if function, ok := value.Export().(nativeFunction); ok {
		return function, true
	}
	return func(call goja.FunctionCall) goja.Value { return must(callable(call.This, call.Arguments...)) }, true // a Proxy
}
