package external

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

func findExecutable() (string, error) { return os.Executable() }

// newProcessGroupAttr isolates a process from Ctrl+C.
func newProcessGroupAttr() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// superviseCommand runs command until it exits or ctx is cancelled. Its descendants inherit a job object, which
// terminates them when this process exits.
func superviseCommand(ctx context.Context, command string) (exitCode int, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return 0, err
	}
	if err := windows.AssignProcessToJobObject(job, windows.CurrentProcess()); err != nil {
		return 0, err
	}
	// cmd.exe does not parse the quoting that package exec applies to arguments.
	shell := exec.CommandContext(ctx, "cmd.exe")
	shell.Stdout, shell.Stderr, shell.SysProcAttr = os.Stdout, os.Stderr, &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + command + `"`}
	if err := shell.Run(); shell.ProcessState == nil {
		return 0, err
	}
	return shell.ProcessState.ExitCode(), nil
}
