//go:build unix && !race

package roomstest

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

var kills = flag.Int("kills", 5, "how many times TestKillingTheServerLosesNothing kills it")

func TestKillingTheServerLosesNothing(t *testing.T) {
	binary, dataDir := apptest.BuildBinary(t), t.TempDir()
	var current atomic.Pointer[apptest.Process]
	startServer := func() { current.Store(apptest.StartProcess(t, binary, "DATA_DIR="+dataDir, "NEXT_HAND_DELAY_MS=0")) }
	startServer()
	load := apptest.NewLoadGenerator(current.Load().Server, 6, 4, func() *apptest.Server { return current.Load().Server })

	random := rand.New(rand.NewPCG(3, 4))
	for kill := range *kills {
		if kill%4 != 3 { // otherwise the kill interrupts recovery
			load.AwaitProgress(1 + random.Int64N(20))
		}
		current.Load().Kill()
		startServer()
	}

	load.AwaitProgress(20)
	require.NoError(t, current.Load().Command.Process.Signal(syscall.SIGTERM))
	require.NoError(t, current.Load().Command.Wait(), "it must drain in time")
	startServer()
	load.AwaitProgress(20)
	load.Stop()

	handCount := load.Audit(current.Load().Server, filepath.Join(dataDir, "poker-journal"))
	t.Logf("%d kills, %d acknowledged actions, %d hands replayed", *kills, load.ActionCount.Load(), handCount)
}
