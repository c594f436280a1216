package holdem

import (
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite preflop.bin")

// Counting every matchup takes many seconds, so only -update does. Otherwise this
// checks every key and a sample of the values.
func TestPreflopTableIsCurrent(t *testing.T) {
	skipUnderRace(t)
	matchups := map[int][4]Card{}
	deck, four := buildDeck(0), make([]Card, 4)
	forEachCombination(deck[:], four, func() {
		for partner := 1; partner < 4; partner++ {
			a, b := [2]Card{four[0], four[partner]}, [2]Card{four[partner%3+1], four[(partner+1)%3+1]}
			if computeMatchupKey(b, a) < computeMatchupKey(a, b) {
				a, b = b, a
			}
			matchups[computeMatchupKey(a, b)] = [4]Card{a[0], a[1], b[0], b[1]}
		}
	})
	require.Len(t, matchups, 47_008)

	var table []byte
	for i, key := range slices.Sorted(maps.Keys(matchups)) {
		four := matchups[key]
		var halfPots int
		if *update || i%37 == 0 {
			halfPots = countHalfPots([2]Card(four[:]), [2]Card(four[2:]), nil)
		} else {
			halfPots = readPreflopField(len(table) + 3)
		}
		table = append(table, byte(key>>16), byte(key>>8), byte(key), byte(halfPots>>16), byte(halfPots>>8), byte(halfPots))
	}
	if *update {
		require.NoError(t, os.WriteFile("preflop.bin", table, 0o600))
	} else if string(table) != preflopTable {
		t.Error("preflop.bin is stale: run go generate ./protocol/holdem")
	}
}
