//go:build !race

// The race detector slows the native helpers past the CPU budget of a decision.

package arena_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"felt/actors/arena/service"
)

func TestGuideRangeTrackerNarrowsTheRangeOfABettor(t *testing.T) {
	ace := startServer(t, noCooldown).newOwnerAndAgent("Ace", "")
	tracker := findCodeBlocks(ace.Get("/agent-guide.md").Text, "js")[1] + `
		const decide = onTurn;
		onTurn = (me, enemy, game) => {
			decide(me, enemy, game);
			if (game.street !== "preflop" || enemy.lastAction !== "raise") return;
			print(poker.sum(poker.multiply(hand.range, "AA")) > poker.sum(poker.multiply(hand.range, "72o")));
		};`
	request := body{"code": tracker, "opponentId": "bluffing-bella", "seed": "guide", "replay": "none"}
	simulation := decodeBody[service.Simulation](t, ace.Post(simulatePath, request), 200)
	assert.Empty(t, simulation.Result.Errors)
	assert.Zero(t, simulation.Result.AutoActions[0])
	assert.Equal(t, []string{"true"}, slices.Compact(simulation.MyLogs), "six holdings of AA must outweigh twelve of 72o after each raise")
}
