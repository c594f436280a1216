package arena

import (
	"slices"
	"time"
)

// Limits bounds the queue.
type Limits struct {
	// MaxRunning is the number of slots. Long-running jobs use at most half of them.
	MaxRunning int
	// MaxQueued is the maximum number of waiting jobs. Its second half is reserved for accounts with no waiting job.
	MaxQueued int
	// MaxQueuedPerAccount is the maximum number of waiting jobs of one account.
	MaxQueuedPerAccount int
	// BackgroundThreshold is the number of running jobs at which background work pauses.
	BackgroundThreshold int
}

// queuedJob is the scheduling state of a waiting or running job.
type queuedJob struct {
	account       string
	isLongRunning bool
	// admission receives nil when the job may run, or a *BusyError. It is buffered, so the actor never blocks.
	admission chan error
	startedAt time.Time
}

// schedule selects the next job. An account runs one job at a time in FIFO order, and accounts are served round-robin.
type schedule struct {
	limits     Limits
	accounts   map[string]*account // accounts with a job waiting or running
	readyQueue []*account          // accounts with a job waiting and none running

	waitingCount, runningCount, longRunningCount int
	meanJobDuration                              time.Duration
}

type account struct {
	running *queuedJob
	waiting []*queuedJob
}

func newSchedule(limits Limits) *schedule {
	return &schedule{limits: limits, accounts: map[string]*account{}}
}

// admitJob enqueues job, or returns false if a limit is reached.
func (s *schedule) admitJob(job *queuedJob) bool {
	a := s.accounts[job.account]
	if a == nil {
		a = &account{}
	}
	if s.waitingCount >= s.limits.MaxQueued || len(a.waiting) >= s.limits.MaxQueuedPerAccount ||
		(len(a.waiting) > 0 && s.waitingCount >= s.limits.MaxQueued/2) {
		return false
	}
	if a.running == nil && len(a.waiting) == 0 {
		s.accounts[job.account] = a
		s.readyQueue = append(s.readyQueue, a)
	}
	a.waiting = append(a.waiting, job)
	s.waitingCount++
	return true
}

// startNext marks the next eligible job as running and returns it, or returns nil.
func (s *schedule) startNext(now time.Time) *queuedJob {
	canStartLong := s.longRunningCount < max(s.limits.MaxRunning/2, 1)
	index := slices.IndexFunc(s.readyQueue, func(a *account) bool { return canStartLong || !a.waiting[0].isLongRunning })
	if index < 0 || s.runningCount >= s.limits.MaxRunning {
		return nil
	}
	a := s.readyQueue[index]
	job := a.waiting[0]
	s.readyQueue = slices.Delete(s.readyQueue, index, index+1)
	a.running, a.waiting, job.startedAt = job, slices.Delete(a.waiting, 0, 1), now
	s.waitingCount--
	s.addRunningCount(job, +1)
	return job
}

// removeJob deletes job, whether it is running, waiting or was never admitted.
func (s *schedule) removeJob(job *queuedJob, now time.Time) {
	a := s.accounts[job.account]
	if a == nil {
		return
	}
	if index := slices.Index(a.waiting, job); index >= 0 {
		a.waiting = slices.Delete(a.waiting, index, index+1)
		s.waitingCount--
	} else if a.running == job {
		a.running = nil
		s.readyQueue = append(s.readyQueue, a)
		s.addRunningCount(job, -1)
		s.meanJobDuration += (now.Sub(job.startedAt) - s.meanJobDuration) / 8
	}
	if a.running == nil && len(a.waiting) == 0 {
		delete(s.accounts, job.account)
		s.readyQueue = slices.DeleteFunc(s.readyQueue, func(other *account) bool { return other == a })
	}
}

func (s *schedule) addRunningCount(job *queuedJob, delta int) {
	s.runningCount += delta
	if job.isLongRunning {
		s.longRunningCount += delta
	}
}

// hasSpareCapacity reports whether background work may continue.
func (s *schedule) hasSpareCapacity() bool {
	return s.waitingCount == 0 && s.runningCount < max(s.limits.BackgroundThreshold, 1)
}

// estimateRetryAfter estimates the time needed to run the waiting jobs.
func (s *schedule) estimateRetryAfter() time.Duration {
	return min(max(s.meanJobDuration*time.Duration(s.waitingCount)/time.Duration(s.limits.MaxRunning), time.Second), MaxWait)
}
