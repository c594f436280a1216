package names_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/names"
)

func TestNormalize(t *testing.T) {
	for text, expected := range map[string]string{
		"\uFEFF  Ann \t Lee\r\n": "Ann Lee",
		"Jose\u0301":             "Jos\u00e9",
		"Jose\u200b\u0301":       "Jos\u00e9",
		"张\u3000三":               "张 三",
		"\u202eevil\u2066\x00":   "evil",
		"bad\xffbyte":            "badbyte",
		"👩\u200d🚀 ♠\ufe0f":       "👩\u200d🚀 ♠\ufe0f",
		"<b>O'Neil":              "<b>O'Neil",
		strings.Repeat("🂡", 10):  strings.Repeat("🂡", 10),
	} {
		name, err := names.Normalize(text, 10)
		require.NoError(t, err, text)
		assert.Equal(t, expected, name)
	}
	for _, blank := range []string{"", "  ", "\u200b\u200d", "\u3164", "\u2800", "\u0301"} {
		_, err := names.Normalize(blank, 10)
		require.ErrorIs(t, err, names.ErrEmpty, "%q", blank)
	}
	_, err := names.Normalize("eleven long", 10)
	require.EqualError(t, err, "must be at most 10 characters, not 11")
}

func TestTruncate(t *testing.T) {
	assert.Equal(t, "Анна", names.Truncate(" Анна Каренина", 5, "Player"))
	assert.Equal(t, "Player", names.Truncate("\u200b", 5, "Player"))
}

func TestEquivalentNamesHaveTheSameSearchKey(t *testing.T) {
	for _, equivalent := range []string{"STRASSE", "Straße", "ｓｔｒａｓｓｅ", "stra\u200dsse"} {
		assert.Equal(t, "strasse", names.BuildSearchKey(equivalent))
	}
	for text, equivalent := range map[string]string{"O’Neil": "o'neil", "İrem": "irem", "Işık": "IŞIK", "\u200d Ann \u200d Lee": "Ann Lee"} {
		assert.Equal(t, names.BuildSearchKey(equivalent), names.BuildSearchKey(text))
	}
	assert.NotEqual(t, names.BuildSearchKey("Jose"), names.BuildSearchKey("José"))
}
