package script

import (
	"slices"
	"sort"
	"strconv"

	"github.com/dop251/goja"
)

// V8 sorts an Array of up to maxInsertionSortLength items by binary insertion
// alone, and looks for an initial run in one of minRunDetectionLength or more.
const (
	maxInsertionSortLength = 63
	minRunDetectionLength  = 8
)

// comparator returns the result of a JavaScript comparator as a number.
type comparator func(a, b goja.Value) float64

// patchArraySort replaces sorting with a comparator. goja's sort treats a result of -0 as
// negative, and orders the items differently from V8 if the comparator is inconsistent.
func (s *Strategy) patchArraySort() {
	keepOrder := s.runtime.ToValue(func(goja.FunctionCall) goja.Value { return s.newNumber(0) })
	for prototype, algorithm := range map[*goja.Object]func([]goja.Value, comparator){
		s.getBuiltin("Array", "prototype"):                  sortArrayItems,
		s.getBuiltin("Uint8Array", "prototype").Prototype(): sortTypedArrayItems,
	} {
		s.wrapMethod(prototype, "sort", func(original nativeFunction, call goja.FunctionCall) goja.Value {
			compare, ok := exportFunction(call.Argument(0))
			if !ok {
				return original(call)
			}
			return s.sortArray(call.This.ToObject(s.runtime), compare, algorithm)
		})
		s.wrapMethod(prototype, "toSorted", func(original nativeFunction, call goja.FunctionCall) goja.Value {
			compare, ok := exportFunction(call.Argument(0))
			if !ok {
				return original(call)
			}
			call.Arguments = []goja.Value{keepOrder}
			return s.sortArray(original(call).ToObject(s.runtime), compare, algorithm)
		})
	}
}

// sortArray sorts array in place and returns it. Undefined items go last, followed by holes.
func (s *Strategy) sortArray(array *goja.Object, compare nativeFunction, algorithm func([]goja.Value, comparator)) goja.Value {
	var length int64
	if value := array.Get("length"); value != nil {
		length = value.ToInteger()
	}
	var items, undefinedItems []goja.Value
	for i := range length {
		if item := array.GetIdx(i); goja.IsUndefined(item) {
			undefinedItems = append(undefinedItems, item)
		} else if item != nil {
			items = append(items, item)
		}
	}
	arguments := make([]goja.Value, 2)
	algorithm(items, func(a, b goja.Value) float64 {
		arguments[0], arguments[1] = a, b
		return compare(goja.FunctionCall{This: goja.Undefined(), Arguments: arguments}).ToNumber().ToFloat()
	})
	items = append(items, undefinedItems...)
	for i, item := range items {
		throwOnError(array.Set(strconv.Itoa(i), item))
	}
	for i := int64(len(items)); i < length; i++ {
		throwOnError(array.Delete(strconv.FormatInt(i, 10)))
	}
	return array
}

// sortArrayItems is a stable merge sort. Like V8's, it always passes the later item to compare
// first, so a comparator that never returns 0, or returns a boolean, gives V8's order.
func sortArrayItems(items []goja.Value, compare comparator) {
	isLess := func(later, earlier goja.Value) bool { return compare(later, earlier) < 0 }
	if len(items) <= maxInsertionSortLength {
		sortByInsertion(items, isLess)
		return
	}
	sortArrayItems(items[:len(items)/2], compare)
	sortArrayItems(items[len(items)/2:], compare)
	mergeHalves(items, isLess)
}

// sortTypedArrayItems is a stable merge sort. Like V8's, it passes the earlier item to compare first.
func sortTypedArrayItems(items []goja.Value, compare comparator) {
	if len(items) > 1 {
		sortTypedArrayItems(items[:len(items)/2], compare)
		sortTypedArrayItems(items[len(items)/2:], compare)
		mergeHalves(items, func(later, earlier goja.Value) bool { return compare(earlier, later) > 0 })
	}
}

func mergeHalves(items []goja.Value, isLess func(later, earlier goja.Value) bool) {
	left, right := slices.Clone(items[:len(items)/2]), items[len(items)/2:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && isLess(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}

// sortByInsertion makes the same comparisons as V8, so that even a shuffle by a seeded
// comparator has V8's result: it finds the initial run, then inserts by binary search.
func sortByInsertion(items []goja.Value, isLess func(later, earlier goja.Value) bool) {
	runLength := 1
	if len(items) >= minRunDetectionLength {
		isDescending := isLess(items[1], items[0])
		for runLength = 2; runLength < len(items) && isLess(items[runLength], items[runLength-1]) == isDescending; {
			runLength++
		}
		if isDescending {
			slices.Reverse(items[:runLength])
		}
	}
	for i := runLength; i < len(items); i++ {
		item := items[i]
		index := sort.Search(i, func(j int) bool { return isLess(item, items[j]) })
		copy(items[index+1:i+1], items[index:i])
		items[index] = item
	}
}
