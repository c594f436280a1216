//go:build linux

package main

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"

	"github.com/gobwas/ws"
)

// The generator shares the server's cores, so it parses frames and JSON without copying or allocating.

// appendFrame appends a masked client frame. payload must be under 64 KB.
func appendFrame(frames []byte, opCode ws.OpCode, payload []byte) []byte {
	frames = append(frames, 0x80|byte(opCode))
	if length := len(payload); length < 126 {
		frames = append(frames, 0x80|byte(length))
	} else {
		frames = append(frames, 0x80|126, byte(length>>8), byte(length))
	}
	var mask [4]byte
	binary.LittleEndian.PutUint32(mask[:], rand.Uint32())
	frames = append(append(frames, mask[:]...), payload...)
	ws.Cipher(frames[len(frames)-len(payload):], mask, 0)
	return frames
}

// cutFrame splits input after its first server frame.
func cutFrame(input []byte) (opCode ws.OpCode, payload, remainder []byte, isComplete bool) {
	if len(input) < 2 {
		return 0, nil, input, false
	}
	if input[0]&0xf0 != 0x80 || input[1] >= 127 {
		exitf("the server sent a frame that is fragmented, compressed, masked or over 64 KB (% x)", input[:2])
	}
	headerLength, payloadLength := 2, int(input[1])
	if payloadLength == 126 {
		if len(input) < 4 {
			return 0, nil, input, false
		}
		headerLength, payloadLength = 4, int(binary.BigEndian.Uint16(input[2:]))
	}
	end := headerLength + payloadLength
	if len(input) < end {
		return 0, nil, input, false
	}
	return ws.OpCode(input[0] & 0x0f), input[headerLength:end], input[end:], true
}

// findFields sets values[i] to the raw value of the top-level field keys[i] of object, or nil. The fields may be in any order.
func findFields(object []byte, keys []string, values [][]byte) {
	clear(values)
	for missingCount, offset := len(keys), 0; missingCount > 0; {
		for offset < len(object) && object[offset] != '"' {
			offset++
		}
		keyEnd := skipString(object, offset)
		if keyEnd >= len(object) {
			return
		}
		key := object[offset+1 : keyEnd-1]
		for offset = keyEnd; offset < len(object) && (object[offset] == ':' || object[offset] <= ' '); {
			offset++
		}
		valueEnd := skipValue(object, offset)
		for index, expectedKey := range keys {
			if string(key) == expectedKey {
				values[index] = bytes.TrimSpace(object[offset:valueEnd])
				missingCount--
				break
			}
		}
		offset = valueEnd
	}
}

// findField is findFields for one key.
func findField(object []byte, key string) []byte {
	var values [1][]byte
	findFields(object, []string{key}, values[:])
	return values[0]
}

// skipString returns the offset after the string that starts at text[offset].
func skipString(text []byte, offset int) int {
	for offset++; offset < len(text); offset++ {
		switch text[offset] {
		case '\\':
			offset++
		case '"':
			return offset + 1
		}
	}
	return len(text)
}

// skipValue returns the offset of the comma or bracket after the value that starts at text[offset].
func skipValue(text []byte, offset int) int {
	for depth := 0; offset < len(text); offset++ {
		switch text[offset] {
		case '"':
			offset = skipString(text, offset) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return offset
			}
		case ',':
			if depth == 0 {
				return offset
			}
		}
	}
	return len(text)
}

// parseInteger returns -1 unless text is a non-negative JSON integer.
func parseInteger(text []byte) (value int64) {
	if len(text) == 0 {
		return -1
	}
	for _, digit := range text {
		if digit < '0' || digit > '9' {
			return -1
		}
		value = value*10 + int64(digit-'0')
	}
	return value
}
