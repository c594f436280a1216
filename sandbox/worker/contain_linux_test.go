package worker

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

const probeVariable = "FELT_CONTAINMENT_PROBE"

// TestMain also runs as a restricted child process that prints the result of each probe.
func TestMain(m *testing.M) {
	path := os.Getenv(probeVariable)
	if path == "" {
		os.Exit(m.Run())
	}
	fmt.Println(strings.Join(applyRestrictions(), "\n"))
	_, err := os.ReadFile(path)
	fmt.Println("file:", err)
	_, err = unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0)
	fmt.Println("socket:", err)
	_, err = syscall.ForkExec(os.Args[0], []string{"-test.list=none"}, nil)
	fmt.Println("process:", err)
	fmt.Println("signal:", unix.Tgkill(os.Getpid()+1<<23, 1, 0)) // above the largest process id
	_, err = unix.Mmap(-1, 0, 2000<<20, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	fmt.Println("memory:", err)
	unix.Exit(0)
}

func TestRestrictedProcessIsDeniedSystemAccess(t *testing.T) {
	path := t.TempDir() + "/readable"
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	probe := exec.CommandContext(t.Context(), os.Args[0])
	probe.Env, probe.SysProcAttr = []string{probeVariable + "=" + path}, &syscall.SysProcAttr{Setpgid: true}
	output, err := probe.CombinedOutput()
	require.NoError(t, err, string(output))
	t.Log(string(output))
	for _, expected := range []string{
		"file: open " + path + ": operation not permitted", "socket: operation not permitted",
		"process: operation not permitted", "signal: operation not permitted", "memory: cannot allocate memory",
	} {
		assert.Contains(t, string(output), expected)
	}
	assert.NotContains(t, string(output), "priority")
}
