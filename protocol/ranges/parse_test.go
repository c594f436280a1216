package ranges

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parseRange(t testing.TB, text string) *Vector {
	t.Helper()
	weights, err := Parse(text)
	require.NoError(t, err, text)
	return weights
}

func TestParseCountsHoldings(t *testing.T) {
	for text, expected := range map[string]float64{
		"AA": 6, "AK": 16, "AKs": 4, "AKo": 12, "AsKs": 1, "22+": 78, "any": 1326, "22+, ATs+, KQo": 106,
		"AA:0.5": 3, "AA:25%": 1.5, "any:0.5, AA:0": 660, "AA, AA": 6,
	} {
		assert.InDelta(t, expected, parseRange(t, text).Sum(), 1e-9, text)
	}
}

func TestParseExpandsTerms(t *testing.T) {
	for text, expected := range map[string]string{
		"QQ+": "QQ, KK, AA", "ATs+": "ATs, AJs, AQs, AKs", "K9o+": "K9o, KTo, KJo, KQo", "76s+": "76s",
		"99-77": "77, 88, 99", "A2s-A4s": "A2s, A3s, A4s", "T8-86": "T8, 97, 86", "KA": "AKs, AKo",
		"AKs": "AcKc, AdKd, KhAh, AsKs", "QQ+:0.5, KK": "QQ:0.5, AA:0.5, KK:1",
		"\ufeffaks\r\nQQ : 0.5\tA5S - a4s,": "AKs, QQ:0.5, A5s, A4s",
	} {
		assert.Equal(t, parseRange(t, expected), parseRange(t, text), text)
	}
}

func TestParseNamesTheInvalidTerm(t *testing.T) {
	for term, expected := range map[string]error{
		"A": errUnknownTerm, "AX": errUnknownTerm, "AKx": errUnknownTerm, "AK++": errUnknownTerm, "15%": errUnknownTerm,
		"AsKs+": errUnknownTerm, "A♠K♠": errUnknownTerm, "AK-": errUnknownTerm, "1010": errUnknownTerm,
		"AAs": errSuitedPair, "AsAs": errRepeatedCard,
		"A5s-A2o": errInvalidSpan, "A5-K2": errInvalidSpan, "AA-A2": errInvalidSpan,
		"AA:": errWeight, "AA:50": errWeight, "AA:-1": errWeight, "AA:NaN": errWeight, "AA:1:1": errWeight,
	} {
		_, err := Parse("KK, " + term)
		require.ErrorIs(t, err, expected, term)
		assert.ErrorContains(t, err, `"`+term+`": `)
	}
	_, err := Parse(" , ")
	require.ErrorContains(t, err, "empty")
	_, err = Parse(strings.Repeat("AA,", MaxTextBytes))
	require.ErrorContains(t, err, "the limit is 65536")
}

func FuzzParse(f *testing.F) {
	f.Add("22+, ATs+:0.5, T9s-65s, AsKs:10%, any")
	f.Fuzz(func(t *testing.T, text string) {
		if weights, err := Parse(text); err == nil {
			for _, weight := range weights {
				require.InDelta(t, 0.5, weight, 0.5)
			}
		}
	})
}
