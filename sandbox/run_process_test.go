package sandbox

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
)

func TestRunProcessReturnsResultsLoadErrorsAndCancellation(t *testing.T) {
	process, err := StartRunProcess()
	require.NoError(t, err)
	defer process.Close()
	request := EvaluationRequest{
		Candidate: Strategy{Owner: "a", Source: "throw 1"}, Structure: arena.ListStructures()[0], Seed: "\xff",
		Opponent: Strategy{Owner: "b", Source: "function onTurn(me) { me.allIn(); }"},
	}
	_, err = process.PlayRun(t.Context(), request, 0)
	_, isLoadError := errors.AsType[*LoadError](err)
	assert.True(t, isLoadError, err)

	request.Candidate.Source = "function onTurn(me) { me.fold(); }"
	result, err := process.PlayRun(t.Context(), request, 1)
	require.NoError(t, err)
	assert.InDelta(t, -150, result.BigBlinds, 1e-9)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	request.Candidate.Source = "function onTurn() { for (;;); }"
	_, err = process.PlayRun(ctx, request, 2)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestSolverStaysNativeInARunProcess(t *testing.T) {
	bot, _ := FindBot("solver")
	assert.True(t, newPortableStrategy(bot.GetStrategy()).getStrategy().IsSolver())
}
