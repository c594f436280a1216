//go:build !linux

package sandbox

import (
	"os"
	"os/exec"
	"time"
)

func newWorkerCommand() (*exec.Cmd, error) {
	path, err := os.Executable()
	return &exec.Cmd{Path: path, SysProcAttr: newProcessGroupAttr()}, err
}

func newBlockingPipe() (read, write *os.File, err error) { return os.Pipe() }

// readProcessCPUTime is unsupported on this platform, so supervise enforces only replyTimeout.
func readProcessCPUTime(int) time.Duration { return 0 }
