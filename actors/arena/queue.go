// Package arena schedules sandbox jobs fairly between accounts. Its actor only grants slots: each
// job runs on its caller's goroutine, so the mailbox never blocks on a sandbox.
package arena

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"felt/actors/system"
)

// MaxWait is the maximum time that a job waits for a slot.
const MaxWait = time.Minute

// GetDefaultLimits allows at least four running jobs, so that on a small machine a slow job shares a core with
// quick jobs instead of blocking them. Workers have a lower priority than live tables.
func GetDefaultLimits() Limits {
	coreCount := runtime.GOMAXPROCS(0)
	return Limits{MaxRunning: max(coreCount, 4), MaxQueued: 256, MaxQueuedPerAccount: 32, BackgroundThreshold: coreCount / 4}
}

// ErrClosed is returned for the jobs of a closed Queue.
var ErrClosed = errors.New("the arena is shutting down")

// BusyError rejects a job because the queue is full or the job has waited MaxWait.
type BusyError struct{ RetryAfter time.Duration }

func (*BusyError) Error() string { return "the arena's queue is full" }

// Job is a unit of sandbox work.
type Job struct {
	Account string
	// IsLongRunning marks work that usually takes seconds.
	IsLongRunning bool
	// Uncancellable makes started work ignore the cancellation of its caller's context.
	Uncancellable bool
	Work          func(context.Context) error
}

// Queue is safe for concurrent use.
type Queue struct {
	system  *system.System
	pid     *actor.PID
	closing context.Context // cancelled by Close, which cancels every job
	close   context.CancelFunc
}

type (
	enqueueJob struct{ *queuedJob }
	removeJob  struct{ *queuedJob }
	// notifyWhenSpare asks the actor to close ready once the schedule has spare capacity.
	notifyWhenSpare struct{ ready chan struct{} }
)

// Start spawns the queue's actor.
func Start(sys *system.System, limits Limits) *Queue {
	metrics := promauto.With(sys.Metrics)
	jobs := metrics.NewGaugeVec(prometheus.GaugeOpts{Name: "felt_arena_jobs", Help: "Sandbox jobs, by state."}, []string{"state"})
	q := &Queue{system: sys}
	q.closing, q.close = context.WithCancel(context.Background())
	q.pid = sys.RegisterKind("arena", system.Detached, system.StopChildren).Spawn(sys.Root, &schedulerActor{
		schedule: newSchedule(limits), waiting: jobs.WithLabelValues("waiting"), running: jobs.WithLabelValues("running"),
		rejected: metrics.NewCounter(prometheus.CounterOpts{Name: "felt_arena_jobs_refused_total", Help: "Sandbox jobs that found the queue full."}),
	})
	return q
}

// schedulerActor owns the schedule.
type schedulerActor struct {
	schedule          *schedule
	waiting, running  prometheus.Gauge
	rejected          prometheus.Counter
	backgroundWaiters []chan struct{}
}

func (a *schedulerActor) Receive(ctx actor.Context) {
	now := time.Now()
	switch m := ctx.Message().(type) {
	case enqueueJob:
		if !a.schedule.admitJob(m.queuedJob) {
			a.rejected.Inc()
			m.admission <- &BusyError{a.schedule.estimateRetryAfter()}
		}
	case removeJob:
		a.schedule.removeJob(m.queuedJob, now)
	case notifyWhenSpare:
		a.backgroundWaiters = append(a.backgroundWaiters, m.ready)
	}
	for entry := a.schedule.startNext(now); entry != nil; entry = a.schedule.startNext(now) {
		entry.admission <- nil
	}
	if a.schedule.hasSpareCapacity() {
		for _, ready := range a.backgroundWaiters {
			close(ready)
		}
		a.backgroundWaiters = nil
	}
	a.waiting.Set(float64(a.schedule.waitingCount))
	a.running.Set(float64(a.schedule.runningCount))
}

// Run waits for a slot and calls job.Work. It returns the error of Work, a *BusyError, ErrClosed or ctx.Err().
func (q *Queue) Run(ctx context.Context, job Job) error {
	if q.closing.Err() != nil {
		return ErrClosed
	}
	entry := &queuedJob{account: job.Account, isLongRunning: job.IsLongRunning, admission: make(chan error, 1)}
	q.system.Root.Send(q.pid, enqueueJob{entry})
	defer q.system.Root.Send(q.pid, removeJob{entry})
	if err := q.waitForSlot(ctx, entry); err != nil {
		return err
	}
	if job.Uncancellable {
		ctx = context.WithoutCancel(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(q.closing, cancel)()
	err := job.Work(ctx)
	if err != nil && q.closing.Err() != nil {
		return ErrClosed
	}
	return err
}

func (q *Queue) waitForSlot(ctx context.Context, entry *queuedJob) error {
	select {
	case err := <-entry.admission:
		return err
	case <-time.After(MaxWait):
		return &BusyError{MaxWait}
	case <-q.closing.Done():
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// WaitForSpareCapacity returns nil once no job is waiting and fewer than BackgroundThreshold are running, or else ctx.Err().
// Background work calls it before each step and takes no slot, so no job ever waits for that work.
func (q *Queue) WaitForSpareCapacity(ctx context.Context) error {
	ready := make(chan struct{})
	q.system.Root.Send(q.pid, notifyWhenSpare{ready})
	select {
	case <-ready:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close cancels the running jobs and rejects all others. It does not wait for them.
func (q *Queue) Close() { q.close() }
