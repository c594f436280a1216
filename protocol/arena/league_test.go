package arena

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLeagueSeparatesRanksByPairedDifferences(t *testing.T) {
	// Both "first" and "second" have the same large swings against "last", which cancel in their difference.
	results := []PairingRuns{{A: 0, B: 1}, {A: 0, B: 2}, {A: 1, B: 2}}
	for run := range 40 {
		swing := float64(1000 * (1 - 2*(run%2)))
		for index, bigBlinds := range []float64{swing - 40, swing - 20, 20} {
			results[index].BigBlinds = append(results[index].BigBlinds, bigBlinds)
		}
	}
	league := BuildLeague([]string{"last", "first", "second"}, results, ListStructures()[0], "seed")
	assert.Equal(t, 8000, league.Hands)
	for index, expected := range []struct {
		player   string
		bbPer100 float64
		tiedWith []string
	}{{"first", 15, []string{"last"}}, {"second", 0, []string{"last"}}, {"last", -15, []string{"first", "second"}}} {
		entry := league.Ranking[index]
		assert.Equal(t, []any{index + 1, expected.player, expected.bbPer100, expected.tiedWith}, []any{entry.Rank, entry.Player, entry.BBPer100, entry.TiedWith})
	}
	assert.Less(t, league.Ranking[0].CI95[0], league.Ranking[1].BBPer100, "the players' own intervals overlap")

	rate, ok := league.FindRate("first", "last")
	assert.True(t, ok)
	assert.Equal(t, Rate{BBPer100: 20, CI95: [2]float64{-league.Pairings[0].CI95[1], -league.Pairings[0].CI95[0]}}, rate)
}
