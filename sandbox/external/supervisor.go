package external

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

const (
	supervisorFlag = "--supervise-program"
	// startFailureStatus is the exit status with which a shell reports a command that it cannot execute.
	startFailureStatus = 126
)

// RunSupervisorIfRequested is the entry point of a supervisor: a copy of this executable that runs one shell command, and
// stops it and its descendants at the end of standard input. The operating system closes that pipe however the parent
// exits. If a Program started this process, the function does not return. Call it first in main or TestMain.
func RunSupervisorIfRequested() {
	if len(os.Args) != 3 || os.Args[1] != supervisorFlag {
		return
	}
	// Handling SIGPIPE keeps a write to the closed standard error from terminating the supervisor.
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // A read error also means that the parent has exited.
		cancel()
	}()
	exitCode, err := superviseCommand(ctx, os.Args[2])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		exitCode = startFailureStatus
	}
	os.Exit(exitCode)
}
