package pokerstars

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"felt/protocol/holdem"
	"felt/protocol/pasthand"
)

// lineKeywords are the words by which parsers recognize a line, in lower case.
var lineKeywords = []string{"pokerstars", "table", "seat", "dealt", "uncalled", "total", "hand", "board", "first", "second", "collected"}

// buildNames returns a distinct name for each seat. If two are equal after sanitizeName, the player who joined
// the match later gets a number, so that a player's name does not depend on who else is dealt in.
func buildNames(hand *pasthand.Hand) (names [holdem.MaxSeats]string) {
	isTaken := make(map[string]bool, len(hand.Ledger))
	for i := range hand.Ledger {
		player := &hand.Ledger[i]
		name := sanitizeName(player.Name)
		if isTaken[strings.ToLower(name)] {
			name += "~" + strconv.Itoa(i+1) // sanitizeName never returns a "~"
		}
		isTaken[strings.ToLower(name)] = true
		for seat := range hand.DealtIn.All() {
			if hand.Seats[seat].UserID == player.UserID {
				names[seat] = name
			}
		}
	}
	return names
}

// sanitizeName returns displayName as a single word without the format's punctuation. The format has no escaping.
func sanitizeName(displayName string) string {
	words := strings.FieldsFunc(displayName, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number, unicode.So) && !strings.ContainsRune("_-.", r)
	})
	name := cmp.Or(strings.Join(words, "_"), "Player")
	if slices.Contains(lineKeywords, strings.ToLower(name)) {
		return name + "_"
	}
	return name
}
