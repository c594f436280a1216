package sandbox

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"felt/protocol/aivat"
	"felt/protocol/arena"
	"felt/protocol/report"
)

// EvaluationRequest configures the measurement of Candidate's win rate against Opponent. With
// Baseline, the result is the difference between their two win rates.
type EvaluationRequest struct {
	Candidate, Opponent Strategy
	Baseline            *Strategy
	// Structure sets the stacks, the blinds and the length of each match. The
	// zero value is the default structure.
	Structure arena.Structure
	// Hands counts both halves, and is rounded by Structure.CountRuns.
	Hands int
	// Seed determines the cards and Math.random. If it is empty, a random seed is generated.
	Seed string
	// Budget is the total CPU time of all strategies and of AIVAT after which no further run starts. 0 means unlimited.
	Budget time.Duration
	// NoReport omits Evaluation.Report. Secret deals need it, because a report contains cards.
	NoReport bool
	// Progress, if not nil, is called with the hand counts after each run. Calls are never concurrent.
	Progress func(done, total int)
}

// Role identifies a strategy within an EvaluationRequest.
type Role string

// The roles.
const (
	Candidate Role = "candidate"
	Opponent  Role = "opponent"
	Baseline  Role = "baseline"
)

// LoadError reports a strategy of an EvaluationRequest that fails to load.
type LoadError struct {
	Role Role
	// Cause is private to the strategy's owner.
	Cause arena.ScriptError
}

// Error omits the opponent's Cause, so it is safe to send to the candidate's owner.
func (e *LoadError) Error() string {
	if e.Role == Opponent {
		return "the opponent's strategy does not load"
	}
	return fmt.Sprintf("the %s does not load: %s", e.Role, e.Cause.Error())
}

// solverSampleDensity is report.Options.SampleDensity against the solver, whose own decisions then dominate the cost.
const solverSampleDensity = 8

// Evaluate plays runs of duplicate deals in parallel, and scores them with AIVAT if the opponent is the solver. Unless a CPU
// limit is reached, the result, apart from Report.CPU, depends only on request. Hands and Budget affect the number of runs,
// never their content.
func (p *Pool) Evaluate(ctx context.Context, request EvaluationRequest) (arena.Evaluation, error) {
	request.Seed = resolveSeed(request.Seed)
	if request.Structure.MaxHands == 0 {
		request.Structure = arena.ListStructures()[0]
	}
	reportOptions, estimator := report.Options{MatchHands: request.Structure.MaxHands, SampleDensity: 1}, arena.Duplicate
	if request.Opponent.IsSolver() {
		reportOptions.SampleDensity, estimator = solverSampleDensity, arena.AIVAT
	}
	e := &evaluation{
		pool: p, request: request, randomSource: arena.NewRandomSource(request.Seed),
		runCount: request.Structure.CountRuns(request.Hands), pendingRuns: map[int]arena.Run{}, accumulator: report.NewAccumulator(reportOptions),
	}
	group, ctx := errgroup.WithContext(ctx)
	for range min(p.options.Parallel, e.runCount) {
		group.Go(func() error { return e.playRuns(ctx) })
	}
	if err := group.Wait(); err != nil {
		return arena.Evaluation{}, err
	}
	result := e.totals.BuildEvaluation(request.Structure, request.Baseline != nil)
	result.Capped, result.Seed, result.Estimator = result.Runs < e.runCount, request.Seed, estimator
	if !request.NoReport {
		result.Report = e.accumulator.BuildReport()
		result.Report.CPU = e.totals.ComputeDecisionCPU()
	}
	return result, nil
}

type evaluation struct {
	pool         *Pool
	request      EvaluationRequest
	randomSource arena.RandomSource
	runCount     int
	// cpuUsed is the time.Duration that all finished matches have used.
	cpuUsed      atomic.Int64
	nextRunIndex atomic.Int64

	mutex sync.Mutex
	// Runs are added to totals and accumulator in index order, so that the result does not
	// depend on the number of cores. pendingRuns buffers those that finish out of order.
	accumulator *report.Accumulator
	totals      arena.EvaluationTotals
	pendingRuns map[int]arena.Run
}

// playRuns plays runs until none remains or the budget is exhausted. It finishes every run that it
// starts: discarding slow runs would bias the estimate, and could leave no sample.
func (e *evaluation) playRuns(ctx context.Context) error {
	for e.request.Budget == 0 || time.Duration(e.cpuUsed.Load()) < e.request.Budget {
		index := int(e.nextRunIndex.Add(1)) - 1
		if index >= e.runCount {
			break
		}
		run, err := e.playRun(ctx, index)
		if err == nil {
			err = e.addRun(index, run)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *evaluation) addRun(index int, run arena.Run) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.pendingRuns[index] = run
	for {
		next, ready := e.pendingRuns[e.totals.CountRuns()]
		if !ready {
			break
		}
		delete(e.pendingRuns, e.totals.CountRuns())
		e.totals.Add(next)
		for handIndex := range next.Candidate.Hands {
			if err := e.accumulator.AddHand(&next.Candidate.Hands[handIndex]); err != nil {
				return err
			}
		}
	}
	if e.request.Progress != nil {
		e.request.Progress(e.totals.CountHands(), e.runCount*e.request.Structure.CountRunHands())
	}
	return nil
}

// playRun plays a match and its mirror, and both again for a baseline.
func (e *evaluation) playRun(ctx context.Context, index int) (arena.Run, error) {
	setup := arena.TableSetup{Structure: e.request.Structure, RandomSource: e.randomSource.DeriveRun(index), Equities: arena.Equities{}}
	run := arena.Run{Hands: setup.Structure.CountRunHands()}
	var err error
	run.Candidate, err = e.playBothSeats(ctx, e.request.Candidate, Candidate, setup)
	if err == nil && e.request.Baseline != nil {
		run.Baseline, err = e.playBothSeats(ctx, *e.request.Baseline, Baseline, setup)
	}
	return run, err
}

func (e *evaluation) playBothSeats(ctx context.Context, strategy Strategy, role Role, setup arena.TableSetup) (arena.StrategyTotals, error) {
	var totals arena.StrategyTotals
	for seat := range 2 {
		var strategies [2]Strategy
		strategies[seat], strategies[1-seat] = strategy, e.request.Opponent
		observer := &halfObserver{seat: seat, randomSource: setup.RandomSource, keepsHands: role == Candidate && !e.request.NoReport}
		if e.request.Opponent.IsSolver() {
			observer.estimator = aivat.GetSolverEstimator()
		}
		setup.ObserveHand = observer.observeHand
		game := e.pool.newGame(strategies, setup)
		switch err := game.playMatch(ctx); {
		case err != nil:
			return totals, err
		case game.crashed[seat]:
			return totals, &LoadError{role, game.seats[seat].errors[0]}
		case game.crashed[1-seat]:
			return totals, &LoadError{Opponent, game.seats[1-seat].errors[0]}
		case observer.err != nil:
			return totals, observer.err
		}
		e.cpuUsed.Add(int64(game.seats[0].cpu + game.seats[1].cpu + observer.estimatorCPU))
		half, player := game.table.BuildTotals(seat), game.seats[seat]
		half.Errors, half.DecisionCPU, half.MaxDecisionCPU = player.errors, player.decisionCPU, player.maxDecisionCPU
		if observer.estimator != nil {
			half.BigBlinds = observer.estimatedBigBlinds
		}
		totals.Add(half)
		totals.Hands = append(totals.Hands, observer.hands...)
	}
	return totals, nil
}
