package external

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/sandbox"
)

// buildProcessTree returns a program that never connects, and a function that waits for the ids of its three processes.
// The shell and its child ignore SIGTERM, and an orphan runs in a session of its own.
func buildProcessTree(t *testing.T) (argument string, waitForPIDs func() []int) {
	path := filepath.Join(t.TempDir(), "pids")
	argument = fmt.Sprintf(`exec:trap "" TERM; (setsid sleep 60 & echo $! >> %[1]s); sleep 60 & echo $! $$ >> %[1]s; wait`, path)
	return argument, func() (pids []int) {
		require.Eventually(t, func() bool {
			text, _ := os.ReadFile(path)
			pids = nil
			for field := range strings.FieldsSeq(string(text)) {
				pid, _ := strconv.Atoi(field)
				pids = append(pids, pid)
			}
			return len(pids) == 3
		}, longTimeout, groupPollInterval)
		return pids
	}
}

func countRunningProcesses(pids []int) (count int) {
	for _, pid := range pids {
		if syscall.Kill(pid, 0) == nil {
			count++
		}
	}
	return count
}

func TestCancellationStopsEveryDescendant(t *testing.T) {
	t.Parallel()
	argument, waitForPIDs := buildProcessTree(t)
	program, err := NewProgram(argument, Options{Timeout: longTimeout})
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error)
	go func() { result <- sandbox.NewPool(sandbox.Options{}).Check(ctx, program.GetStrategy()) }()
	pids := waitForPIDs()
	assert.Equal(t, 3, countRunningProcesses(pids))
	cancel()
	assert.ErrorIs(t, <-result, context.Canceled)
	assert.Zero(t, countRunningProcesses(pids))
}

func TestKillingTheDealerStopsEveryDescendant(t *testing.T) {
	t.Parallel()
	argument, waitForPIDs := buildProcessTree(t)
	dealer := exec.CommandContext(t.Context(), os.Args[0], "dealer", argument)
	require.NoError(t, dealer.Start())
	pids := waitForPIDs()
	assert.Equal(t, 3, countRunningProcesses(pids))
	require.NoError(t, dealer.Process.Kill())
	require.Error(t, dealer.Wait())
	assert.Eventually(t, func() bool { return countRunningProcesses(pids) == 0 }, 30*time.Second, groupPollInterval)
}
