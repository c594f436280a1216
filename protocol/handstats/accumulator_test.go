package handstats

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/table"
)

// buildSummary returns a hand in which winnerID takes amount from loserID, who folds.
func buildSummary(handNumber int, winnerID, loserID string, amount int64) *HandSummary {
	return &HandSummary{HandNumber: handNumber, pot: BigPot{HandNumber: handNumber, Amount: 2 * amount}, players: []playerResult{
		{statistics: PlayerStatistics{UserID: loserID, Hands: 1, Net: -amount}, hasFolded: true},
		{statistics: PlayerStatistics{UserID: winnerID, Hands: 1, Net: amount}, finalStack: int64(handNumber)},
	}}
}

func TestChartIsDownsampledEvenlyAndEndsAtTheLastHand(t *testing.T) {
	var accumulator Accumulator
	for handNumber := 1; handNumber <= 1700; handNumber++ {
		accumulator.AddHand(buildSummary(handNumber, "winner", []string{"early", "late"}[min(handNumber/501, 1)], 1))
		chart := accumulator.BuildStatistics().Chart
		require.LessOrEqual(t, len(chart.Points), MaxChartPoints)
		require.GreaterOrEqual(t, len(chart.Points), min(handNumber, MaxChartPoints/2))
		require.Equal(t, handNumber, chart.Points[len(chart.Points)-1].HandCount)
	}
	chart := accumulator.BuildStatistics().Chart
	for i, point := range chart.Points {
		expectedCount := min(16*(i+1), 1700)
		require.Equal(t, expectedCount, point.HandCount)
		require.Equal(t, ChartSample{Stack: int64(expectedCount), Net: int64(expectedCount)}, chart.Series[1].Samples[i])
		require.EqualValues(t, -min(expectedCount, 500), chart.Series[0].Samples[i].Net)
	}
	lateSeries := chart.Series[2]
	assert.Equal(t, 512, chart.Points[lateSeries.FirstIndex].HandCount)
	assert.Len(t, lateSeries.Samples, len(chart.Points)-lateSeries.FirstIndex)
}

func TestBiggestPotsAreSortedAndBounded(t *testing.T) {
	room, loser := Accumulator{}, Accumulator{UserID: "loser"}
	for i, amount := range []int64{5, 9, 1, 9, 2, 3, 4, 6, 7, 8, 1, 20} {
		room.AddHand(buildSummary(i+1, "winner", "loser", amount))
		loser.AddHand(buildSummary(i+1, "winner", "loser", amount))
	}
	var handNumbers []int
	for _, pot := range room.BuildStatistics().BiggestPots {
		handNumbers = append(handNumbers, pot.HandNumber)
	}
	assert.Equal(t, []int{12, 2, 4, 10, 9, 8, 1, 7, 6, 5}, handNumbers)
	assert.Equal(t, "winner", room.BuildStatistics().Players[0].UserID)
	assert.Equal(t, []PlayerStatistics{{UserID: "loser", Hands: 12, Net: -75}}, loser.BuildStatistics().Players)
	assert.Empty(t, loser.BuildStatistics().BiggestPots, "the player folded every hand")
}

func TestRatesCoverAllHandsAndAreNullWithoutADenominator(t *testing.T) {
	var accumulator Accumulator
	for _, script := range []string{"f f", "30 f f", "c c c  10 f 30 c  c c  10 c", "f f"} {
		summary, err := Summarize(playScript(t, table.HouseRules{}, []int64{500, 500, 500}, script))
		require.NoError(t, err)
		accumulator.AddHand(summary)
	}
	players := accumulator.BuildStatistics().Players
	button := players[slices.IndexFunc(players, func(p PlayerStatistics) bool { return p.UserID == "0" })]
	assert.Equal(t, Frequency{Count: 2, Opportunities: 4, Rate: new(0.5)}, button.VPIP)
	assert.Equal(t, Frequency{Count: 1, Opportunities: 4, Rate: new(0.25)}, button.PFR)
	assert.EqualValues(t, 500, accumulator.BuildStatistics().Chart.Series[1].StartStack)
	assert.Equal(t, Frequency{}, button.ThreeBet)
	assert.Equal(t, Aggression{BetsAndRaises: 1, Calls: 1, Factor: new(1.0)}, button.Aggression)
	assert.Equal(t, float64(button.Net)/10, button.NetBigBlinds)
}
