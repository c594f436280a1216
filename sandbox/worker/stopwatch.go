package worker

import "time"

// stopwatchTolerance is the maximum by which a stopwatch overestimates.
const stopwatchTolerance = 250 * time.Microsecond

// stopwatch measures the process's CPU time. Reading that takes a system call, which is expensive
// relative to a typical decision, so short intervals use wall time as an upper bound.
type stopwatch struct {
	origin  time.Time
	started time.Duration
	// cpu was read at cpuReadAt, at most stopwatchTolerance before started.
	cpu, cpuReadAt time.Duration
}

func newStopwatch() stopwatch {
	return stopwatch{origin: time.Now(), cpu: readCPUTime()}
}

func (s *stopwatch) start() {
	s.started = time.Since(s.origin)
	if s.started-s.cpuReadAt > stopwatchTolerance {
		s.cpu, s.cpuReadAt = readCPUTime(), s.started
	}
}

func (s *stopwatch) readElapsed() time.Duration {
	wall := time.Since(s.origin) - s.started
	if wall <= stopwatchTolerance {
		return wall
	}
	return min(wall, readCPUTime()-s.cpu)
}
