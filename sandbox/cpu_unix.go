//go:build unix

package sandbox

import (
	"time"

	"golang.org/x/sys/unix"
)

func readThreadCPUTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // The call fails only for an unknown clock.
	return time.Duration(now.Nano())
}
