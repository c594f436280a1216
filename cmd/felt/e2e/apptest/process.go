package apptest

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/testcorpus"
)

// BuildBinary compiles the felt binary for a test, and returns its path.
func BuildBinary(t testing.TB) string {
	t.Helper()
	return BuildBinaryIn(t, t.TempDir())
}

// BuildBinaryIn is BuildBinary into a directory that tests share, so that it is linked only once.
func BuildBinaryIn(t testing.TB, outputDirectory string) string {
	t.Helper()
	binary := filepath.Join(outputDirectory, "felt.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", binary, "./cmd/felt")
	build.Dir = testcorpus.FindModuleRoot(t)
	output, err := build.CombinedOutput()
	require.NoError(t, err, string(output))
	return binary
}

// Process is a server in a separate process, on the real clock.
type Process struct {
	*Server
	Command *exec.Cmd
}

// StartProcess starts the binary with settings added to the defaults for tests, and waits until it listens.
func StartProcess(t testing.TB, binary string, settings ...string) *Process {
	t.Helper()
	p := &Process{Server: &Server{T: t}, Command: exec.CommandContext(context.Background(), binary)}
	p.Command.Env = append([]string{"PORT=0", "RATE_LIMITS=off", "INTERNAL_ADMIN_TOKEN=" + AdminToken, "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}, settings...)
	p.Command.Stderr = &p.Logs
	output, err := p.Command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, p.Command.Start())
	t.Cleanup(func() {
		p.Kill()
		p.logIfFailed()
	})
	firstLine, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	p.URL = strings.TrimSpace(firstLine[strings.Index(firstLine, "http"):])
	return p
}

// Kill sends SIGKILL and waits for the process, which may already have exited.
func (p *Process) Kill() {
	_ = p.Command.Process.Kill()
	_ = p.Command.Wait()
}
