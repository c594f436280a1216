package sandbox

import (
	"os"
	"os/exec"
	"time"

	"golang.org/x/sys/unix"
)

// newWorkerCommand executes the running binary, even if an upgrade has replaced its file.
func newWorkerCommand() (*exec.Cmd, error) {
	return &exec.Cmd{Path: "/proc/self/exe", SysProcAttr: newProcessGroupAttr()}, nil
}

// newBlockingPipe bypasses Go's network poller, unlike os.Pipe. A reply arrives
// within microseconds, which is less than the poller's latency.
func newBlockingPipe() (read, write *os.File, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, nil, err
	}
	return os.NewFile(uintptr(ends[0]), "worker pipe"), os.NewFile(uintptr(ends[1]), "worker pipe"), nil
}

// readProcessCPUTime returns the CPU time of the child with pid, or 0 if it has exited.
func readProcessCPUTime(pid int) time.Duration {
	const schedulerClock = 2 // the id is made as by clock_getcpuclockid(3)
	var now unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|schedulerClock), &now)
	return time.Duration(now.Nano())
}
