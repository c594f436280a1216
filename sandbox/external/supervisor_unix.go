//go:build unix

package external

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
)

const (
	// terminationTimeout is the time between SIGTERM and SIGKILL.
	terminationTimeout = time.Second
	groupPollInterval  = 5 * time.Millisecond
	// signalStatusBase plus the signal's number is the exit status with which a shell reports a fatal signal.
	signalStatusBase = 128
)

// newProcessGroupAttr isolates a process from terminal signals.
func newProcessGroupAttr() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// superviseCommand runs command until it exits or ctx is cancelled, and then stops its descendants.
func superviseCommand(ctx context.Context, command string) (exitCode int, err error) {
	if err := adoptOrphans(); err != nil {
		return 0, err
	}
	shell := exec.Command("/bin/sh", "-c", command)
	shell.Stdout, shell.Stderr, shell.SysProcAttr = os.Stdout, os.Stderr, newProcessGroupAttr()
	if err := shell.Start(); err != nil {
		return 0, err
	}
	defer killOrphans()
	defer terminateGroup(shell.Process.Pid)
	shellStatus := make(chan syscall.WaitStatus, 1)
	go reapChildren(shell.Process.Pid, shellStatus)
	select {
	case <-ctx.Done():
		return 0, nil
	case status := <-shellStatus:
		if status.Signaled() {
			fmt.Fprintln(os.Stderr, "signal:", status.Signal())
			return signalStatusBase + int(status.Signal()), nil
		}
		return status.ExitStatus(), nil
	}
}

// reapChildren reaps the shell and every adopted orphan, until no child remains.
func reapChildren(shellPID int, shellStatus chan<- syscall.WaitStatus) {
	for {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, 0, nil); {
		case err != nil && err != syscall.EINTR:
			return
		case pid == shellPID:
			shellStatus <- status
		}
	}
}

// terminateGroup sends SIGTERM to a process group, and SIGKILL if it still has a member after terminationTimeout.
func terminateGroup(groupID int) {
	deadline := time.Now().Add(terminationTimeout)
	for err := syscall.Kill(-groupID, syscall.SIGTERM); err == nil; err = syscall.Kill(-groupID, 0) {
		if time.Now().After(deadline) {
			_ = syscall.Kill(-groupID, syscall.SIGKILL) // The call fails only if the group has just become empty.
			return
		}
		time.Sleep(groupPollInterval)
	}
}
