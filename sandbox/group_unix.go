//go:build unix

package sandbox

import "syscall"

// newProcessGroupAttr isolates a worker from terminal signals, and lets it set the priority of all its threads in one call.
func newProcessGroupAttr() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
