package wire

import (
	"encoding/binary"
	"math"
)

// codec encodes or decodes a message. Each message lists its fields once for both directions, which keeps them
// consistent. Decoding validates every length and range, because a worker runs untrusted code.
type codec struct {
	data       []byte
	isDecoding bool
	failed     bool
}

// codeUvarint encodes or decodes an integer from 0 to limit.
func codeUvarint[T ~int | ~int64 | ~uint8 | ~uint64](c *codec, value *T, limit T) {
	if !c.isDecoding {
		c.data = binary.AppendUvarint(c.data, uint64(*value))
		return
	}
	read, size := binary.Uvarint(c.data)
	if size <= 0 || read > uint64(limit) {
		c.failed = true
		return
	}
	*value, c.data = T(read), c.data[size:]
}

func (c *codec) codeUint64(value *uint64) { codeUvarint(c, value, math.MaxUint64) }

func (c *codec) codeInt(value *int) { codeUvarint(c, value, math.MaxInt32) }

func (c *codec) codeBool(value *bool) {
	var bit uint8
	if *value {
		bit = 1
	}
	if codeUvarint(c, &bit, 1); c.isDecoding {
		*value = bit == 1
	}
}

func (c *codec) codeFloat(value *float64) {
	bits := math.Float64bits(*value)
	if c.codeUint64(&bits); c.isDecoding {
		*value = math.Float64frombits(bits)
	}
}

// codeLength encodes or decodes a count of items of at least one byte each, so
// the decoder's allocation is proportional to its input.
func (c *codec) codeLength(count, limit int) int {
	if codeUvarint(c, &count, limit); c.isDecoding && (c.failed || count > len(c.data)) {
		c.failed = true
		return 0
	}
	return count
}

func (c *codec) codeString(value *string, maxBytes int) {
	size := c.codeLength(len(*value), maxBytes)
	if !c.isDecoding {
		c.data = append(c.data, *value...)
		return
	}
	*value, c.data = string(c.data[:size]), c.data[size:]
}

// codeSlice encodes or decodes the length of *items, and returns the slice. The caller then processes its elements.
func codeSlice[T any](c *codec, items *[]T, limit int) []T {
	if count := c.codeLength(len(*items), limit); c.isDecoding && count > 0 {
		*items = make([]T, count)
	}
	return *items
}
