package external

import (
	"os"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// killTimeout limits killOrphans, because a descendant can belong to another user or be blocked in the kernel.
const killTimeout = 10 * time.Second

// findExecutable returns the running binary, even if an upgrade has replaced its file.
func findExecutable() (string, error) { return "/proc/self/exe", nil }

// adoptOrphans makes this process the parent of every descendant whose own parent exits.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// killOrphans kills the descendants that left the command's process group. Killing a child makes this process the parent
// of that child's children, so it repeats until there is none.
func killOrphans() {
	for deadline := time.Now().Add(killTimeout); hasChildren() && time.Now().Before(deadline); time.Sleep(groupPollInterval) {
		processes, _ := procfs.AllProcs() // The next iteration retries.
		for _, candidate := range processes {
			if status, err := candidate.Stat(); err == nil && status.PPID == os.Getpid() {
				_ = unix.Kill(candidate.PID, unix.SIGKILL) // The child may have just exited.
			}
		}
	}
}

func hasChildren() bool {
	_, err := unix.Wait4(-1, nil, unix.WNOHANG, nil)
	return err != unix.ECHILD
}
