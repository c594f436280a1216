package phh

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	// MaxHandBytes is the largest text of one hand, with its header and comments.
	MaxHandBytes = 2 << 20
	// BatchBytes is the usual size of a [Batch]. One that holds a large hand is larger.
	BatchBytes = 64 << 10
	// maxSkippedBytes is how far a [Splitter] searches for the end of an oversized hand.
	maxSkippedBytes = 256 << 20
	// maxHeaderBytes is the longest numbered header that ends an oversized hand.
	maxHeaderBytes = 64
)

var (
	errHandTooLarge = fmt.Errorf("the hand is larger than %d MiB, or has an unterminated multi-line string", MaxHandBytes>>20)
	numberedHeader  = regexp.MustCompile(`\n\[[0-9]+\]`)
)

// Batch is a sequence of whole hands, which can be read independently of the rest of its file.
type Batch struct {
	Text      []byte
	FirstLine int // the line number of the start of Text, from 1
	FirstHand int // the position of the first hand in the file, from 1

	oversizedHand *History // replaces Text
}

// Read is [Read] on the batch. A hand above MaxHandBytes fails [History.Check],
// and a syntax error names its line in the file.
func (b *Batch) Read(visit func(*History)) error {
	if b.oversizedHand != nil {
		visit(b.oversizedHand)
		return nil
	}
	err := Read(b.Text, visit)
	if syntaxErr, ok := errors.AsType[*SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", b.FirstLine+countLines(b.Text[:syntaxErr.Offset]), err)
	}
	return err
}

// Splitter divides a stream of any length into batches. It buffers at most
// MaxHandBytes plus BatchBytes.
type Splitter struct {
	source     io.Reader
	buffer     bytes.Buffer // starts at the start of a hand, unless isSkipping
	parser     unstable.Parser
	isAtEOF    bool
	isSkipping bool // whether buffer starts within an oversized hand
	lineCount  int  // before buffer
	handCount  int  // before buffer
}

// NewSplitter returns a Splitter of UTF-8 text.
func NewSplitter(source io.Reader) *Splitter { return &Splitter{source: source} }

// ReadBatch returns the next batch, or io.EOF after the last.
func (s *Splitter) ReadBatch() (Batch, error) {
	if s.isSkipping {
		if err := s.skipHand(); err != nil {
			return Batch{}, err
		}
	}
	batch := Batch{FirstLine: s.lineCount + 1, FirstHand: s.handCount + 1}
	for size := BatchBytes; ; size = min(2*size, MaxHandBytes+BatchBytes) {
		if err := s.fillBuffer(size); err != nil {
			return Batch{}, err
		}
		text := s.buffer.Bytes()
		if len(text) == 0 {
			return Batch{}, io.EOF
		}
		length := s.measureHand(text)
		if length > MaxHandBytes || length == 0 && len(text) >= MaxHandBytes+BatchBytes {
			name, _ := s.parseHeader(text)
			batch.oversizedHand = &History{Name: string(name), parseErr: fmt.Errorf("line %d: %w", batch.FirstLine, errHandTooLarge)}
			s.handCount++
			s.isSkipping = length == 0
			s.consumeBytes(max(length, 1))
			return batch, nil
		}
		if length > 0 {
			batch.Text = bytes.Clone(s.consumeHands(length))
			return batch, nil
		}
	}
}

// consumeHands removes the first hand, whose length is given, and then whole hands up to BatchBytes.
func (s *Splitter) consumeHands(length int) []byte {
	text := s.buffer.Bytes()
	if _, hasHeader := s.parseHeader(text); hasHeader {
		s.handCount++
	} else if (length < len(text) || !s.isAtEOF) && containsHand(text[:length]) {
		s.handCount++
	}
	for length < len(text) {
		nextLength := s.measureHand(text[length:])
		if nextLength == 0 || length+nextLength > BatchBytes {
			break
		}
		length += nextLength
		s.handCount++
	}
	return s.consumeBytes(length)
}

// containsHand reports whether the text before a file's first header has a hand's fields.
func containsHand(text []byte) (found bool) {
	_ = Read(text, func(*History) { found = true }) // Batch.Read reports the error
	return found
}

func (s *Splitter) consumeBytes(length int) []byte {
	text := s.buffer.Next(length)
	s.lineCount += countLines(text)
	return text
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// fillBuffer reads until buffer has size bytes or the source ends.
func (s *Splitter) fillBuffer(size int) error {
	if s.isAtEOF || s.buffer.Len() >= size {
		return nil
	}
	_, err := io.CopyN(&s.buffer, s.source, int64(size-s.buffer.Len()))
	if s.isAtEOF = errors.Is(err, io.EOF); s.isAtEOF {
		return nil
	}
	return err
}

// skipHand discards text up to the next numbered header.
func (s *Splitter) skipHand() error {
	s.isSkipping = false
	for skippedBytes := 0; skippedBytes < maxSkippedBytes; {
		if match := numberedHeader.FindIndex(s.buffer.Bytes()); match != nil {
			s.consumeBytes(match[0] + 1)
			return nil
		}
		if s.isAtEOF {
			return io.EOF
		}
		skippedBytes += len(s.consumeBytes(s.buffer.Len() - maxHeaderBytes))
		if err := s.fillBuffer(BatchBytes); err != nil {
			return err
		}
	}
	return fmt.Errorf("stopped reading: no hand header in %d MiB after the oversized hand", maxSkippedBytes>>20)
}

// measureHand returns the length of the hand at the start of text, which ends at
// the next hand's header or at EOF. It returns 0 if more input is needed.
func (s *Splitter) measureHand(text []byte) int {
	hasHeader := bytes.HasPrefix(bytes.TrimLeft(text, " \t"), []byte("["))
	for offset, isFirstHeader := 0, true; ; isFirstHeader = false {
		if offset = findNextHeader(text, offset); offset < 0 {
			break
		}
		if !s.isAtEOF && bytes.IndexByte(text[offset:], '\n') < 0 {
			return 0
		}
		name, isHandHeader := s.parseHeader(text[offset:])
		if isHandHeader && isUserDefined(name) {
			// After the fields of a hand that has no header, the table is part of that hand.
			isHandHeader = hasHeader || isFirstHeader && !containsHand(text[:offset])
		}
		if isHandHeader {
			return offset
		}
	}
	if s.isAtEOF {
		return len(text)
	}
	return 0
}

// parseHeader reports whether the first line of text is a table header with an undotted name.
func (s *Splitter) parseHeader(text []byte) (name []byte, ok bool) {
	line, _, _ := bytes.Cut(bytes.TrimLeft(text, " \t"), []byte("\n"))
	if !bytes.HasPrefix(line, []byte("[")) {
		return nil, false
	}
	s.parser.Reset(bytes.TrimSuffix(line, []byte("\r")))
	if !s.parser.NextExpression() {
		return nil, false
	}
	name, isDotted := readKey(s.parser.Expression())
	return name, !isDotted
}
