package rooms

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Room codes leave out 0, O, 1 and I, which people mistake for each other.
const (
	CodeAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	CodeLength   = 6
)

// NormalizeRoomCode converts text to upper case, removes spaces, dashes and format characters, and maps full-width
// letters to ASCII.
func NormalizeRoomCode(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Pd, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(text))
}

// IsValidCode reports whether code, which is normalized, could be a room's or a tournament's.
func IsValidCode(code string) bool {
	return len(code) == CodeLength && strings.Trim(code, CodeAlphabet) == ""
}
