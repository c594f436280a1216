package sandbox

import (
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

func TestAWorkerHasLowPriorityAndNoneOfOurEnvironment(t *testing.T) {
	pool := newPool(t, Options{})
	require.NoError(t, pool.Check(t.Context(), callingStrategy))
	directory := fmt.Sprintf("/proc/%d/", pool.listIdleWorkers()[0].command.Process.Pid)
	assert.Equal(t, "GOMAXPROCS=1\x00GOTRACEBACK=none\x00MALLOC_ARENA_MAX=1\x00", readFile(t, directory+"environ"))
	threads, err := os.ReadDir(directory + "task")
	require.NoError(t, err)
	for _, thread := range threads {
		id, err := strconv.Atoi(thread.Name())
		require.NoError(t, err)
		priority, err := unix.Getpriority(unix.PRIO_PROCESS, id)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, 20-priority, 5)
	}
}

func TestHugeAllocationFailsImmediately(t *testing.T) {
	skipUnderRace(t)
	for _, megabytes := range []int{400, 600, 1000, 2000} {
		worker, err := sharedPool.acquireWorker(t.Context(), newOwnStrategy(""))
		require.NoError(t, err)
		load := wire.Request{Kind: wire.Load, Source: fmt.Sprintf(`"x".repeat(%d << 20)`, megabytes)}
		require.Error(t, worker.sendRequest(&load, arena.LoadBudget, &wire.Reply{}))
		sharedPool.discardWorker(worker)
		assert.Contains(t, string(worker.stderr), fmt.Sprintf("cannot allocate %d-byte block", megabytes<<20))
		assert.Contains(t, worker.describeExit(arena.LoadBudget), "out of memory")
	}
}

func TestSupervisorKillsWorkerAtCPULimit(t *testing.T) {
	worker, err := sharedPool.acquireWorker(t.Context(), newOwnStrategy(""))
	require.NoError(t, err)
	defer sharedPool.discardWorker(worker)
	// The worker would reply after 250 ms, but the call has a much smaller CPU budget.
	require.Error(t, worker.sendRequest(&wire.Request{Kind: wire.Load, Source: "for (;;);"}, time.Microsecond, &wire.Reply{}))
	worker.terminateWorker()
	assert.Contains(t, worker.describeExit(time.Microsecond), "still running")
}
