package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
)

func TestBuiltInBotsPlayLegallyAndReproducibly(t *testing.T) {
	for _, bot := range ListOfflineBots() {
		strategy := bot.GetStrategy()
		assert.Equal(t, bot.ID == "solver", strategy.IsSolver())
		if strategy.Native == nil {
			continue
		}
		match := Match{Seats: [2]Strategy{strategy, getBotStrategy("bluffing-bella")}, Structure: arena.ListStructures()[1], Seed: "built-in"}
		first, err := sharedPool.Play(t.Context(), match)
		require.NoError(t, err)
		second, err := sharedPool.Play(t.Context(), match)
		require.NoError(t, err)
		assert.Equal(t, first, second, bot.ID)
		assert.Positive(t, first.Result.Decisions[0], bot.ID)
		assert.Zero(t, first.Result.AutoActions[0], bot.ID)
	}
}

func TestObserveHandReceivesEveryHand(t *testing.T) {
	var winnings arena.Winnings
	moveCount := 0
	game := sharedPool.newGame([2]Strategy{getBotStrategy("solver"), callingStrategy}, arena.TableSetup{
		Structure: arena.ListStructures()[1], Equities: arena.Equities{},
		ObserveHand: func(hand *arena.FinishedHand) {
			winnings.Actual += hand.Winnings.Actual
			winnings.Expected += hand.Winnings.Expected
			moveCount += len(hand.Moves)
		},
	})
	require.NoError(t, game.playMatch(t.Context()))
	decisionCounts := game.table.GetResult(game.crashed).Decisions
	assert.Equal(t, game.table.GetWinnings(), winnings)
	assert.Equal(t, decisionCounts[0]+decisionCounts[1], moveCount)
	assert.Positive(t, game.seats[0].maxDecisionCPU)
	assert.Equal(t, game.seats[0].cpu, game.seats[0].decisionCPU)
}
