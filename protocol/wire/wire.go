// Package wire encodes a message as a WebSocket text frame, so that a broadcast is encoded and framed once for all
// its recipients.
package wire

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/segmentio/encoding/json"
)

// The second byte of a frame is a payload length up to 125, or selects a 16-bit or 64-bit length field (RFC 6455,
// 5.2).
const (
	finalText    = 0x81
	maxShortSize = 125
	size16       = 126
	size64       = 127
)

// AppendFrame appends message, as JSON in one unmasked text frame, to frames.
// Messages are the protocol's own structs, so failing to encode one is a bug.
func AppendFrame(frames []byte, message any) []byte {
	return writeLength(appendJSON(appendHeader(frames), message), len(frames))
}

// AppendExtendedFrame appends a frame that reuses another message's encoded fields. Its JSON object is prefix,
// then sharedSuffix without its closing brace, then the fields of extension.
func AppendExtendedFrame(frames []byte, prefix string, sharedSuffix []byte, extension any) []byte {
	start := len(frames)
	frames = append(append(appendHeader(frames), prefix...), sharedSuffix[:len(sharedSuffix)-1]...)
	extensionStart := len(frames)
	frames = appendJSON(frames, extension)
	frames[extensionStart] = ','
	return writeLength(frames, start)
}

// GetPayload returns the JSON of the one frame in frame.
func GetPayload(frame []byte) []byte {
	switch frame[1] {
	case size16:
		return frame[4:]
	case size64:
		return frame[10:]
	default:
		return frame[2:]
	}
}

func appendJSON(text []byte, message any) []byte {
	text, err := json.Append(text, message, 0)
	if err != nil {
		panic(fmt.Errorf("encode %T: %w", message, err))
	}
	return text
}

// appendHeader appends a 4-byte frame header, the size that most messages need.
func appendHeader(frames []byte) []byte { return append(frames, finalText, size16, 0, 0) }

// writeLength sets the payload length of the frame at offset start, resizing its header if necessary.
func writeLength(frames []byte, start int) []byte {
	payloadStart := start + 4
	switch size := len(frames) - payloadStart; {
	case size <= maxShortSize:
		frames[start+1] = byte(size)
		return slices.Delete(frames, start+2, payloadStart)
	case size <= math.MaxUint16:
		binary.BigEndian.PutUint16(frames[start+2:], uint16(size))
		return frames
	default:
		frames[start+1] = size64
		return slices.Replace(frames, start+2, payloadStart, binary.BigEndian.AppendUint64(nil, uint64(size))...)
	}
}

// EncodeFrame returns message as a frame in a new buffer.
func EncodeFrame(message any) []byte {
	return AppendFrame(make([]byte, 0, 256), message)
}
