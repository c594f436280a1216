package sandbox

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"felt/protocol/arena"
)

// PlayPairing plays the runs of Evaluate, and returns each one's winnings for the candidate, without A and B.
// request needs a Seed and a Structure. Its Baseline must be nil, and its Budget is ignored.
func (p *Pool) PlayPairing(ctx context.Context, request EvaluationRequest) (arena.PairingRuns, error) {
	// AIVAT applies only to the opponent's seat.
	isSwapped := request.Candidate.IsSolver() && !request.Opponent.IsSolver()
	if isSwapped {
		request.Candidate, request.Opponent = request.Opponent, request.Candidate
	}
	request.NoReport = true
	e := &evaluation{pool: p, request: request, randomSource: arena.NewRandomSource(request.Seed)}
	result := arena.PairingRuns{BigBlinds: make([]float64, request.Structure.CountRuns(request.Hands))}
	var mutex sync.Mutex
	handCount := 0
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(p.options.Parallel)
	for index := 0; index < len(result.BigBlinds) && groupCtx.Err() == nil; index++ {
		group.Go(func() error {
			run, err := e.playRun(groupCtx, index)
			if err != nil {
				return err
			}
			totals := run.Candidate
			if isSwapped {
				totals.BigBlinds, totals.AutoActions, totals.OpponentAutoActions = -totals.BigBlinds, totals.OpponentAutoActions, totals.AutoActions
			}
			mutex.Lock()
			defer mutex.Unlock()
			result.BigBlinds[index] = totals.BigBlinds
			result.AutoActions[0] += totals.AutoActions
			result.AutoActions[1] += totals.OpponentAutoActions
			if handCount += run.Hands; request.Progress != nil {
				request.Progress(handCount, len(result.BigBlinds)*run.Hands)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return result, err
	}
	return result, ctx.Err()
}
