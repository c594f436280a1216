package phh_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/phh"
	"felt/protocol/testcorpus"
)

func TestRealOnlineHands(t *testing.T) {
	type counts struct{ failed, unfinished, raked int }
	for name, expected := range map[string]counts{
		"ABS_50NLH_353.phhs":   {},
		"IPN_100NLH_1379.phhs": {unfinished: 66},        // all-ins with unknown stacks, which stop with a river check due
		"ONG_400NLH_375.phhs":  {failed: 1, raked: 548}, // in hand 504 the big blind acts first heads-up
	} {
		text, err := os.ReadFile(testcorpus.FindPath(t, "cases/reported/handhq/"+name))
		require.NoError(t, err)
		var actual counts
		require.NoError(t, phh.Read(text, func(hand *phh.History) {
			switch result := hand.Check(); {
			case result.Err != nil:
				actual.failed++
			case result.Unfinished:
				actual.unfinished++
			case result.Rake > 0:
				actual.raked++
				assert.Equal(t, hand.FinishingStacks, result.FinalStacks, hand.Name)
				if slices.Max(hand.Winnings) > 0 {
					assertWrongPayoutsFail(t, hand)
				}
			}
		}))
		assert.Equal(t, expected, actual, name)
	}
}

func TestCorpusHands(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testcorpus.FindPath(t, "cases/hands"), "*.phhs"))
	require.NoError(t, err)
	total := 0
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		tables := strings.Split(string(text), "\n[")[1:]
		readCount := 0
		require.NoError(t, phh.Read(text, func(hand *phh.History) {
			// The expectations are decoded independently of the reader under test.
			var expected struct {
				Illegal *int      `toml:"_illegal_action"`
				Stacks  []float64 `toml:"finishing_stacks"`
			}
			name, fields, _ := strings.Cut(tables[readCount], "]")
			require.NoError(t, toml.Unmarshal([]byte(fields), &expected))
			require.Equal(t, name, hand.Name)
			readCount++

			result, location := hand.Check(), filepath.Base(file)+" "+name
			if expected.Illegal != nil {
				assert.Equal(t, *expected.Illegal, result.IllegalAction, "%s: %v", location, result.Err)
			} else if assert.NoError(t, result.Err, location) {
				assert.Equal(t, expected.Stacks, result.FinalStacks, location)
				assert.False(t, result.Unfinished, location)
			}
		}))
		assert.Len(t, tables, readCount)
		total += readCount
	}
	assert.GreaterOrEqual(t, total, 10_488)
}
