// Package benchmark measures published versions against the solver in the background, on secret deals.
// docs/benchmark.md describes the method. Nothing from a benchmark's hands leaves this package except the score.
package benchmark

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/rs/zerolog"

	"felt/actors/system"
	"felt/protocol/arena"
	"felt/protocol/solver"
	"felt/sandbox"
	"felt/storage/arenadb"
)

const (
	// methodRevision must be incremented with any change that makes new scores incomparable with stored ones.
	methodRevision = 1
	// pollInterval is how often an idle Runner looks for jobs of other nodes, refilled quotas and a new week.
	pollInterval = time.Minute
	// retryDelay is how long a job waits after a failure of the host.
	retryDelay = 10 * time.Minute
	// releaseTimeout limits the last write of a Runner that is stopping.
	releaseTimeout = time.Second
	// foldedBigBlindsPerHand is the mean result of folding every hand: half a big blind on the button, and otherwise one.
	foldedBigBlindsPerHand = -0.75
)

// ComputeRevision identifies the embedded solver and the method.
func ComputeRevision() string { return fmt.Sprintf("%d/%s", methodRevision, solver.ComputeRevision()) }

// Process plays the runs of one benchmark, as *sandbox.RunProcess does.
type Process interface {
	PlayRun(ctx context.Context, request sandbox.EvaluationRequest, index int) (sandbox.RunResult, error)
	Close()
}

// StartSandboxProcess is the Options.StartProcess of a server.
func StartSandboxProcess() (Process, error) { return sandbox.StartRunProcess() }

// Options holds the dependencies of a Runner.
type Options struct {
	Store *arenadb.Store
	// StartProcess is called once for each benchmark.
	StartProcess func() (Process, error)
	// WaitForSpareCapacity returns when a run may start without delaying the jobs of users.
	WaitForSpareCapacity func(context.Context) error
	Limits               arena.BenchmarkLimits
	// Revision is the result of ComputeRevision.
	Revision string
	// Node is unique in a cluster, and the same after a restart. It must not be empty.
	Node    string
	Clock   clockwork.Clock
	Log     zerolog.Logger
	Metrics prometheus.Registerer
}

// Runner plays one benchmark at a time.
type Runner struct {
	options               Options
	secret                []byte
	completed, cpuSeconds prometheus.Counter
}

// NewRunner deletes the scores of any other revision, also if benchmarks are disabled.
func NewRunner(ctx context.Context, options Options) (*Runner, error) {
	secret, err := options.Store.LoadBenchmarkSecret(ctx)
	if err == nil {
		err = options.Store.SetBenchmarkRevision(ctx, options.Revision)
	}
	if err != nil {
		return nil, fmt.Errorf("prepare the arena's benchmarks: %w", err)
	}
	metrics := promauto.With(options.Metrics)
	return &Runner{
		options: options, secret: secret,
		completed:  metrics.NewCounter(prometheus.CounterOpts{Name: "felt_arena_benchmarks_total", Help: "Completed benchmarks."}),
		cpuSeconds: metrics.NewCounter(prometheus.CounterOpts{Name: "felt_arena_benchmark_cpu_seconds_total", Help: "CPU time of benchmarks."}),
	}, nil
}

// Run plays benchmarks until ctx is cancelled. It returns at once if they are disabled.
func (r *Runner) Run(ctx context.Context) {
	for r.options.Limits.Hands > 0 && ctx.Err() == nil {
		hadJob, err := r.RunNextJob(ctx)
		if err != nil && ctx.Err() == nil {
			r.options.Log.Error().Err(err).Msg("benchmark failed")
		}
		if !hadJob || err != nil {
			select {
			case <-ctx.Done():
			case <-r.options.Store.GetPublishSignal():
			case <-r.options.Clock.After(pollInterval):
			}
		}
	}
}

// RunNextJob plays one benchmark from its stored progress to its score. hadJob is false if none could start.
func (r *Runner) RunNextJob(ctx context.Context) (hadJob bool, err error) {
	job, err := r.options.Store.ClaimBenchmarkJob(ctx, r.options.Node, r.options.Revision)
	if errors.Is(err, arenadb.ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	// ErrNotFound means that the version was deleted, or that another node has the job.
	if err = r.playJob(ctx, &job); err == nil || errors.Is(err, arenadb.ErrNotFound) {
		return true, nil
	}
	delay := retryDelay
	if ctx.Err() != nil {
		delay = 0
	}
	releaseCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	return true, errors.Join(fmt.Errorf("player %d, version %d: %w", job.PlayerID, job.Version, err), r.options.Store.ReleaseBenchmarkJob(releaseCtx, job, delay))
}

func (r *Runner) playJob(ctx context.Context, job *arenadb.BenchmarkJob) (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			system.LogPanic(r.options.Log.Error(), reason).Msg("benchmark panicked")
			err = errors.New("a run panicked")
		}
	}()
	request, err := r.buildRequest(ctx, *job)
	if err != nil {
		return err
	}
	process, err := r.options.StartProcess()
	if err != nil {
		return err
	}
	defer process.Close()
	for !job.Progress.IsComplete(r.options.Limits) {
		if err := r.options.WaitForSpareCapacity(ctx); err != nil {
			return err
		}
		// Saving after the wait also detects a lease that expired during it.
		if err := r.options.Store.SaveBenchmarkProgress(ctx, *job); err != nil {
			return err
		}
		result, err := process.PlayRun(ctx, request, job.Progress.GetNextRunIndex())
		if _, isLoadError := errors.AsType[*sandbox.LoadError](err); isLoadError {
			result.BigBlinds = foldedBigBlindsPerHand * float64(request.Structure.CountRunHands())
		} else if err != nil {
			return err
		}
		job.Progress = job.Progress.AddRun(r.options.Limits, result.BigBlinds, result.CPU)
		r.cpuSeconds.Add(result.CPU.Seconds())
	}
	if err := r.options.Store.CompleteBenchmarkJob(ctx, *job, job.Progress.BuildScore()); err != nil {
		return err
	}
	r.completed.Inc()
	return nil
}

// buildRequest derives the seed from nothing that an account controls, so all versions that start in one week
// get the same cards, the same Math.random and the same random choices of the solver.
func (r *Runner) buildRequest(ctx context.Context, job arenadb.BenchmarkJob) (request sandbox.EvaluationRequest, err error) {
	mac := hmac.New(sha256.New, r.secret)
	_, _ = fmt.Fprintf(mac, "%s %d", r.options.Revision, job.Week)
	opponent, _ := sandbox.FindBot(solver.ID)
	request = sandbox.EvaluationRequest{Opponent: opponent.GetStrategy(), Structure: arena.GetBenchmarkStructure(), Seed: string(mac.Sum(nil))}
	if bot, isBot := sandbox.FindBot(job.BotID); isBot {
		request.Candidate = bot.GetStrategy()
		return request, nil
	}
	request.Candidate.Owner = job.AccountID
	request.Candidate.Source, err = r.options.Store.GetSource(ctx, job.PlayerID, job.Version)
	return request, err
}
