package worker

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// input reads the pool's requests. During a match it uses a raw system call, because the
// scheduler's processor handoff for a blocking read costs more than a decision.
type input struct{ inMatch bool }

func (i *input) Read(buffer []byte) (int, error) {
	if i.inMatch || pollStdin() {
		if count := transferRaw(unix.SYS_READ, 0, buffer); count > 0 {
			return count, nil
		}
	}
	return os.Stdin.Read(buffer) // parks an idle worker without periodic wakeups
}

// pollStdin reports whether a request arrives before the scheduler's next preemption signal, in about 10 ms.
func pollStdin() bool {
	stdin := unix.PollFd{Events: unix.POLLIN}
	_, _, errno := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&stdin)), 1, 0, 0, 0, 0)
	return errno == 0
}

// output writes replies with a raw system call, for the same reason as input.
type output struct{}

func (output) Write(data []byte) (int, error) {
	written := transferRaw(unix.SYS_WRITE, 1, data)
	if written == len(data) {
		return written, nil
	}
	more, err := os.Stdout.Write(data[written:])
	return written + more, err
}

// transferRaw returns the byte count, or 0 on error. The caller then retries through package os, which reports the error.
func transferRaw(call, descriptor uintptr, data []byte) int {
	count, _, errno := unix.RawSyscall(call, descriptor, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
	if errno != 0 {
		return 0
	}
	return int(count)
}
