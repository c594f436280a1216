package holdem

// PreflopMatchupCount is the number of unordered pairs of holdings that differ by more than a permutation of the suits.
const PreflopMatchupCount = 47_008

// GetPreflopMatchup returns the matchup at index, below [PreflopMatchupCount], and the exact equity of a against b.
func GetPreflopMatchup(index int) (a, b [2]Card, equity float64) {
	key, halfPots := readPreflopField(index*preflopRecordSize), readPreflopField(index*preflopRecordSize+3)
	return [2]Card{Card(key >> 18), Card(key >> 12 & 63)}, [2]Card{Card(key >> 6 & 63), Card(key & 63)}, float64(halfPots) / (2 * preflopBoards)
}
