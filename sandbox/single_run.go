package sandbox

import (
	"context"
	"errors"
	"time"

	"felt/protocol/arena"
)

// RunResult is the outcome of one run of an evaluation.
type RunResult struct {
	// BigBlinds is the candidate's estimated winnings over Structure.CountRunHands hands.
	BigBlinds float64
	// CPU is the time of both strategies. It is also set with a *LoadError.
	CPU time.Duration
}

// playSingleRun plays the run of Evaluate at index, on the caller's goroutine. request needs a Seed and a Structure.
// Its Hands, Budget and Progress are ignored.
func (p *Pool) playSingleRun(ctx context.Context, request EvaluationRequest, index int) (RunResult, error) {
	e := &evaluation{pool: p, request: request, randomSource: arena.NewRandomSource(request.Seed)}
	run, err := e.playRun(ctx, index)
	result := RunResult{BigBlinds: run.Candidate.BigBlinds, CPU: time.Duration(e.cpuUsed.Load())}
	if _, isLoadError := errors.AsType[*LoadError](err); isLoadError {
		result.CPU += arena.LoadBudget // cpuUsed omits the match that did not start
	}
	return result, err
}
