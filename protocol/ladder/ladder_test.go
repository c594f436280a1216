package ladder_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"felt/protocol/ladder"
)

func newRating(elo, score, placementLeft int) ladder.Rating {
	return ladder.Rating{Elo: elo, Score: score, PlacementLeft: placementLeft}
}

func TestApplyOutcome(t *testing.T) {
	settled, even, strongOpponent := newRating(1200, 100, 0), newRating(1200, 0, 0), newRating(1600, 0, 0)
	for name, c := range map[string][2]ladder.Rating{
		"a placement win":          {newRating(1220, 30, 4), ladder.NewRating().ApplyOutcome(ladder.Win, even, 0)},
		"no score below zero":      {newRating(1180, 0, 4), ladder.NewRating().ApplyOutcome(ladder.Loss, even, 0)},
		"an even win":              {newRating(1210, 129, 0), settled.ApplyOutcome(ladder.Win, even, 0)},
		"an even loss":             {newRating(1190, 80, 0), settled.ApplyOutcome(ladder.Loss, even, 0)},
		"an even draw":             {settled, settled.ApplyOutcome(ladder.Draw, even, 0)},
		"an upset":                 {newRating(1218, 154, 0), settled.ApplyOutcome(ladder.Win, strongOpponent, 0)},
		"an expected win":          {newRating(1602, 5, 0), strongOpponent.ApplyOutcome(ladder.Win, even, 0)},
		"a repeat":                 {newRating(1205, 114, 0), settled.ApplyOutcome(ladder.Win, even, 1)},
		"the thousandth repeat":    {settled, settled.ApplyOutcome(ladder.Win, even, 1000)},
		"an opponent in placement": {newRating(1210, 100, 0), settled.ApplyOutcome(ladder.Win, ladder.NewRating(), 0)},
	} {
		assert.Equal(t, c[0], c[1], name)
	}
}

func TestFarmingOneAccountAllDayEarnsLessThanTwoHonestWins(t *testing.T) {
	farmer, weakOpponent := newRating(1200, 0, 0), newRating(1200, 0, 0)
	for repeats := range 500 {
		farmer, weakOpponent = farmer.ApplyOutcome(ladder.Win, weakOpponent, repeats), weakOpponent.ApplyOutcome(ladder.Loss, farmer, repeats)
	}
	assert.LessOrEqual(t, farmer.Score, ladder.GainPoints)
}

func TestIntentionalLossesDoNotIncreaseGains(t *testing.T) {
	honest, even := newRating(1200, 300, 0), newRating(1200, 0, 0)
	sandbagger := honest
	for range 100 {
		sandbagger = sandbagger.ApplyOutcome(ladder.Loss, ladder.NewRating(), 0)
	}
	assert.Less(t, sandbagger.Elo, 900)
	assert.Equal(t, honest.ApplyOutcome(ladder.Win, even, 0).Score, sandbagger.ApplyOutcome(ladder.Win, even, 0).Score)
}

func TestScoreIsCappedByOpponentElo(t *testing.T) {
	scoreAfterBeating := func(elo int) int {
		farmer := ladder.NewRating()
		for range 1000 {
			farmer = farmer.ApplyOutcome(ladder.Win, newRating(elo, 0, 0), 0).ApplyOutcome(ladder.Loss, ladder.NewRating(), 0)
		}
		return farmer.Score
	}
	assert.Equal(t, ladder.OpenScore, scoreAfterBeating(1000))
	assert.Equal(t, ladder.OpenScore, scoreAfterBeating(1200))
	assert.Equal(t, "champion", ladder.ComputeRank(scoreAfterBeating(1350)).Tier)
}

func TestComputeRank(t *testing.T) {
	for score, expected := range map[int][]any{
		0: {"bronze", 3, 0}, 299: {"bronze", 1, 99}, 300: {"silver", 3, 0}, 750: {"gold", 2, 50},
		1799: {"master", 1, 99}, 1800: {"champion", 1, 0}, 5000: {"champion", 1, 3200},
	} {
		rank := ladder.ComputeRank(score)
		assert.Equal(t, expected, []any{rank.Tier, rank.Division, rank.Points})
	}
}

func TestPeriodsAreUTCAndWeeksBeginOnMonday(t *testing.T) {
	mondayInTokyo := time.Date(2026, 3, 9, 8, 59, 0, 0, time.FixedZone("JST", 9*3600))
	assert.Equal(t, time.Date(2026, 3, 8, 0, 0, 0, 0, time.UTC), ladder.Today.GetStart(mondayInTokyo).UTC())
	assert.Equal(t, time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC), ladder.Week.GetStart(mondayInTokyo).UTC())
	assert.Equal(t, time.Date(2026, 3, 9, 0, 0, 0, 0, time.UTC), ladder.Week.GetStart(mondayInTokyo.Add(time.Minute)).UTC())
}
