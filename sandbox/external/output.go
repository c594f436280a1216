package external

import (
	"strings"
	"sync"
	"unicode"
)

const (
	// maxOutputBytes is the size of a program's output in one match above which it is reported.
	maxOutputBytes = 1 << 20
	maxTailBytes   = 2 << 10
	maxTailLines   = 20
)

// outputTail is the writer of a program's standard error. It keeps the last maxTailBytes, and counts all bytes.
type outputTail struct {
	mutex     sync.Mutex
	tail      []byte
	byteCount int64
}

func (o *outputTail) Write(data []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.byteCount += int64(len(data))
	o.tail = append(o.tail, data[max(0, len(data)-maxTailBytes):]...)
	o.tail = o.tail[max(0, len(o.tail)-maxTailBytes):]
	return len(data), nil
}

func (o *outputTail) getByteCount() int64 {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.byteCount
}

func (o *outputTail) resetByteCount() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.byteCount = 0
}

// formatErrorTail indents the last lines, and removes control characters, which a terminal would interpret.
func (o *outputTail) formatErrorTail() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	text := strings.TrimSpace(strings.Map(func(character rune) rune {
		if unicode.IsControl(character) && character != '\n' && character != '\t' {
			return -1
		}
		return character
	}, string(o.tail)))
	if text == "" {
		return "Its standard error is empty."
	}
	lines := strings.Split(text, "\n")
	return "Its standard error ends with:\n  " + strings.Join(lines[max(0, len(lines)-maxTailLines):], "\n  ")
}

// outputCounter is the writer of a program's standard output. It only adds to the byte count of its outputTail.
type outputCounter struct{ output *outputTail }

func (c outputCounter) Write(data []byte) (int, error) {
	c.output.mutex.Lock()
	defer c.output.mutex.Unlock()
	c.output.byteCount += int64(len(data))
	return len(data), nil
}
