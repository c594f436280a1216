package lbr

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/stats"
)

func findBot(id string) Bot {
	bots := ListBots()
	return bots[slices.IndexFunc(bots, func(bot Bot) bool { return bot.ID == id })]
}

func measureWinRate(t *testing.T, bot Bot, configurationName string, pairCount int) (rate stats.WinRate) {
	configurations := ListConfigurations()
	configuration := &configurations[slices.IndexFunc(configurations, func(c Configuration) bool { return c.Name == configurationName })]
	for pairIndex := range pairCount {
		bigBlinds, err := PlayPair(bot, configuration, 1, pairIndex)
		require.NoError(t, err)
		rate.Add(bigBlinds, 2)
	}
	return rate
}

func TestAlwaysFoldLosesExactlyItsBlinds(t *testing.T) {
	for _, name := range []string{"fcpa, rounds 1-4", "fcpa, rounds 3-4", "56 bets, rounds 3-4", "56 bets, round 2"} {
		require.InDelta(t, 75, measureWinRate(t, findBot("always-fold"), name, 10).ComputeBBPer100(), 1e-9, name)
	}
}

func TestAlwaysCallLosesThousands(t *testing.T) {
	interval, _ := measureWinRate(t, findBot("always-call"), "fcpa, rounds 3-4", 150).ComputeCI95()
	require.Greater(t, interval[0], 1000.0)
}

func TestHouseBotsAreExploited(t *testing.T) {
	require.Equal(t, stats.Better, measureWinRate(t, findBot("baseline"), "fcpa, rounds 3-4", 60).GetSignificance())
	require.Positive(t, measureWinRate(t, findBot("montecarlo"), "fcpa, rounds 3-4", 60).ComputeBBPer100())
}

// Both estimates score the same hands, so their difference has a mean of zero.
func TestVarianceReductionIsUnbiased(t *testing.T) {
	reduced, plain, configuration := findBot("baseline"), findBot("baseline"), &ListConfigurations()[0]
	plain.ReducesVariance = false
	var reducedRate, plainRate, difference stats.WinRate
	for pairIndex := range 200 {
		reducedResult, err := PlayPair(reduced, configuration, 1, pairIndex)
		require.NoError(t, err)
		plainResult, err := PlayPair(plain, configuration, 1, pairIndex)
		require.NoError(t, err)
		reducedRate.Add(reducedResult, 2)
		plainRate.Add(plainResult, 2)
		difference.Add(reducedResult-plainResult, 2)
	}
	require.Equal(t, stats.Inconclusive, difference.GetSignificance())
	require.Less(t, reducedRate.WonWon, plainRate.WonWon/2)
}

func TestSolverConcedesUnder200(t *testing.T) {
	interval, _ := measureWinRate(t, findBot("solver"), "fcpa, rounds 3-4", 100).ComputeCI95()
	require.Less(t, interval[1], 200.0)
}
