package phh

import "bytes"

// findNextHeader returns the offset of the first line after the one at start that
// opens a TOML table, or -1. start must be outside any value. The TOML parser
// cannot do this, because it builds a value's whole syntax tree before it returns.
func findNextHeader(text []byte, start int) int {
	if offset := findUnambiguousHeader(text[start:]); offset >= 0 {
		return start + offset
	}
	var previousToken byte // the last byte of the previous token
	lineStart := -1        // -1 once the line has a token
	for offset := start; offset < len(text); offset++ {
		switch char := text[offset]; char {
		case ' ', '\t', '\r':
		case '\n':
			lineStart = offset + 1
		case '#':
			commentLength := bytes.IndexByte(text[offset:], '\n')
			if commentLength < 0 {
				return -1
			}
			offset += commentLength - 1
		case '\'', '"':
			offset, previousToken, lineStart = findStringEnd(text, offset), char, -1
		default:
			// Within an array, a nested array follows a bracket or a comma.
			if char == '[' && lineStart >= 0 && previousToken != '[' && previousToken != ',' {
				return lineStart
			}
			previousToken, lineStart = char, -1
		}
	}
	return -1
}

// findUnambiguousHeader is the fast path of findNextHeader. It returns -1 unless the
// first line to start with a bracket follows a complete value and no multi-line string.
func findUnambiguousHeader(text []byte) int {
	for offset := 0; ; {
		lineLength := bytes.IndexByte(text[offset:], '\n')
		if offset += lineLength + 1; lineLength < 0 || offset == len(text) || text[offset] == ' ' || text[offset] == '\t' {
			return -1
		}
		if text[offset] != '[' {
			continue
		}
		preceding := bytes.TrimSpace(text[:offset])
		lastLine := preceding[bytes.LastIndexByte(preceding, '\n')+1:]
		if bytes.IndexByte(lastLine, '#') >= 0 || bytes.HasSuffix(lastLine, []byte("[")) || bytes.HasSuffix(lastLine, []byte(",")) ||
			bytes.Contains(preceding, []byte("'''")) || bytes.Contains(preceding, []byte(`"""`)) {
			return -1
		}
		return offset
	}
}

// findStringEnd returns the offset of the last byte of the TOML string that opens at start.
func findStringEnd(text []byte, start int) int {
	quote := text[start]
	isTripleQuote := func(offset int) bool {
		return offset+2 < len(text) && text[offset+1] == quote && text[offset+2] == quote
	}
	isMultiline := isTripleQuote(start)
	if isMultiline {
		start += 2
	}
	for offset := start + 1; offset < len(text); offset++ {
		switch char := text[offset]; {
		case char == quote && !isMultiline:
			return offset
		case char == quote && isTripleQuote(offset) && !isTripleQuote(offset+1): // the content may end in quotes
			return offset + 2
		case char == '\n' && !isMultiline:
			return offset - 1
		case char == '\\' && quote == '"':
			offset++
		}
	}
	return len(text)
}
