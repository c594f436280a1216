package worker

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

// listSystemRestrictions is ordered: each restriction removes a capability that the previous one needs.
func listSystemRestrictions() []restriction {
	return []restriction{
		{"a raised oom_score_adj", func() error { return os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) }},
		{"a kernel memory limit", limitMemory},
		{"Landlock", func() error { return landlock.V1.RestrictPaths() }},
		{"a system call filter", filterSystemCalls},
	}
}

// limitMemory sets RLIMIT_AS, so that a huge allocation fails before its pages are touched. The limit is
// relative to the current VmSize, which depends on the linked libraries. RLIMIT_DATA would not work: Go
// reserves address space before using it, and that limit lets any reservation be used.
func limitMemory() error {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	var mappedKB uint64
	_, field, _ := strings.Cut(string(status), "VmSize:")
	if _, err := fmt.Sscan(field, &mappedKB); err != nil {
		return err
	}
	// Go reserves the heap in 64 MB arenas and fragments it, so allow two extra arenas. The remaining half arena is
	// for thread stacks and for the garbage collector, which crashes if an allocation fails.
	const heapStep = 64 << 20
	headroomBytes := uint64(peakMemoryBytes + 2*heapStep + heapStep/2)
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		headroomBytes *= 5 // the race detector maps shadow memory
	}
	limit := mappedKB<<10 + headroomBytes
	return errors.Join(
		unix.Setrlimit(unix.RLIMIT_AS, &unix.Rlimit{Cur: limit, Max: limit}),
		unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}),
	)
}

// runtimeCalls lists the system calls of the Go runtime, and of libc threads if libc
// is linked. None opens a file or socket, or starts a process.
var runtimeCalls = []string{
	"read", "write", "ppoll", "close", "exit", "exit_group", "restart_syscall",
	"mmap", "mmap2", "munmap", "mprotect", "madvise", "brk",
	"futex", "futex_time64", "sched_yield", "sched_getaffinity", "nanosleep", "clock_nanosleep",
	"clock_gettime", "clock_gettime64", "getpid", "gettid", "getrandom",
	"rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigreturn", "sigaltstack", "set_robust_list", "rseq",
	"epoll_create1", "epoll_ctl", "epoll_wait", "epoll_pwait", "eventfd2",
}

func filterSystemCalls() error {
	architecture, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	allowed := slices.DeleteFunc(slices.Clone(runtimeCalls), func(name string) bool {
		_, exists := architecture.SyscallNames[name]
		return !exists
	})
	allowIf := func(name string, operation seccomp.Operation, firstArgument uint64) seccomp.SyscallGroup {
		return seccomp.SyscallGroup{Action: seccomp.ActionAllow, NamesWithCondtions: []seccomp.NameWithConditions{
			{Name: name, Conditions: seccomp.ArgumentConditions{{Operation: operation, Value: firstArgument}}},
		}}
	}
	return seccomp.LoadFilter(seccomp.Filter{
		NoNewPrivs: true,
		Flag:       seccomp.FilterFlagTSync,
		Policy: seccomp.Policy{
			DefaultAction: seccomp.ActionErrno,
			Syscalls: []seccomp.SyscallGroup{
				{Action: seccomp.ActionAllow, Names: allowed},
				// A filter cannot inspect the flags of clone3. On ENOSYS, libc falls back to clone.
				{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"clone3"}},
				allowIf("clone", seccomp.BitsSet, unix.CLONE_THREAD),
				allowIf("tgkill", seccomp.Equal, uint64(os.Getpid())),
			},
		},
	})
}
