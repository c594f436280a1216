package sandbox

import "time"

var clockOrigin = time.Now()

// readThreadCPUTime returns wall time as an upper bound, because Windows counts a thread's CPU time in 15.6 ms ticks.
func readThreadCPUTime() time.Duration { return time.Since(clockOrigin) }
