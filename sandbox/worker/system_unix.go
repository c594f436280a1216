//go:build unix

package worker

import (
	"time"

	"golang.org/x/sys/unix"
)

// niceness gives live tables three times a worker's share of a contended core. A
// much higher value would starve matches on a loaded host.
const niceness = 5

func readCPUTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now) // fails only for an unknown clock
	return time.Duration(now.Nano())
}

// lowerPriority sets the priority of the process group, which contains only this
// process, because PRIO_PROCESS affects a single thread on Linux.
func lowerPriority() error {
	if err := unix.Setpriority(unix.PRIO_PGRP, unix.Getpid(), niceness); err != unix.EACCES {
		return err
	}
	return nil // it was lower already
}
