// Package names normalizes user-supplied names and single-line text.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxDisplayName is the longest name shown at a table, in characters.
const MaxDisplayName = 32

// ErrEmpty is returned by Normalize for text with no visible character.
var ErrEmpty = errors.New("must not be empty")

// TooLongError is returned for text of more than MaxLength characters.
type TooLongError struct{ MaxLength, Length int }

func (e *TooLongError) Error() string {
	return fmt.Sprintf("must be at most %d characters, not %d", e.MaxLength, e.Length)
}

// Normalize returns text in NFC, trimmed, with each run of white space as one space, and without control,
// direction-changing or invisible characters. The result has 1 to maxLength characters.
// An error completes a sentence that begins with the field's name.
func Normalize(text string, maxLength int) (string, error) {
	name := norm.NFC.String(strings.Join(strings.Fields(strings.Map(mapToPrintable, text)), " "))
	if !strings.ContainsFunc(name, isVisible) {
		return "", ErrEmpty
	}
	if length := utf8.RuneCountInString(name); length > maxLength {
		return "", &TooLongError{MaxLength: maxLength, Length: length}
	}
	return name, nil
}

// Truncate is Normalize without errors: it truncates the result to maxLength characters, and returns fallback if
// it is empty.
func Truncate(text string, maxLength int, fallback string) string {
	name, err := Normalize(text, 3*len(text)) // NFC expands text by at most a factor of 3
	if err != nil {
		return fallback
	}
	characters := []rune(name)
	return strings.TrimSpace(string(characters[:min(len(characters), maxLength)]))
}

// autocorrectReplacer reverses automatic substitutions of phone keyboards: curly apostrophes, and Turkish case
// mappings of I.
var autocorrectReplacer = strings.NewReplacer("\u2018", "'", "\u2019", "'", "i\u0307", "i", "\u0131", "i")

// BuildSearchKey normalizes case, width, joiners and spacing, so that visually equivalent names have the same key.
func BuildSearchKey(name string) string {
	visible := strings.Map(func(r rune) rune {
		if isJoiner(r) {
			return -1
		}
		return r
	}, name)
	folded := norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible)))
	return autocorrectReplacer.Replace(strings.Join(strings.Fields(folded), " "))
}

func mapToPrintable(r rune) rune {
	const brailleBlank = '\u2800'
	switch {
	case unicode.IsSpace(r), r == brailleBlank:
		return ' '
	case isJoiner(r):
		return r
	case r == utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

// isJoiner reports whether r is an invisible character that Persian, Indic scripts, emoji or flags require.
func isJoiner(r rune) bool {
	return r == '\u200C' || r == '\u200D' || (r >= 0xE0020 && r <= 0xE007F) || unicode.Is(unicode.Variation_Selector, r)
}

func isVisible(r rune) bool { return r != ' ' && !isJoiner(r) && !unicode.IsMark(r) }
