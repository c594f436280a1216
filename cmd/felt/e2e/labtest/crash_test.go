package labtest

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/storage/sqldb/sqldbtest"
)

// playUntilClosed checks or calls until the socket closes, and calls onResult for each hand.result.
func (b *bot) playUntilClosed(onResult func(result message)) {
	for {
		switch m := b.TryAwait("a message", func(message) bool { return true }); m.GetKind() {
		case "":
			return
		case "action.request":
			b.Send(buildSubmission(m.GetString("requestId"), checkOrCall(m)))
		case "hand.result":
			onResult(m)
		}
	}
}

func TestKillLosesNoHandWhoseResultWasReceived(t *testing.T) {
	t.Parallel()
	binary, databaseURL, dataDir := apptest.BuildBinary(t), sqldbtest.CreateDatabaseURL(t), t.TempDir()
	startProcess := func() *apptest.Process {
		return apptest.StartProcess(t, binary, "DATA_DIR="+dataDir, "DATABASE_URL="+databaseURL)
	}
	process := startProcess()
	ann := newOwner(process.Server, "ann").createBot("Ann's").takeSeat("03", 0)
	bob := newOwner(process.Server, "bob").createBot("Bob's").takeSeat("03", 1)
	for _, killAfterHand := range []int64{1, 2, 37, 150, 400} {
		ann.connectAndSendHello()
		bob.connectAndSendHello()
		matchID := ann.owner.startMatch("03", message{"hands": 100_000})
		var results []message
		var opponent sync.WaitGroup
		opponent.Go(func() { bob.playUntilClosed(func(message) {}) })
		ann.playUntilClosed(func(result message) {
			if results = append(results, result); result.GetInt("hand") == killAfterHand {
				process.Kill()
			}
		})
		opponent.Wait()

		process = startProcess()
		ann.owner.Server, bob.owner.Server = process.Server, process.Server
		report := ann.owner.getJSON("/matches/" + matchID)
		hands := ann.owner.getJSON("/matches/" + matchID + "/hands?limit=500").GetObjects("hands")
		require.Equal(t, "server_restarted", report.GetString("ending"))
		require.GreaterOrEqual(t, len(hands), len(results))
		require.Len(t, hands, int(report.GetInt("handsPlayed")))
		var net int64
		for i, hand := range hands {
			net += hand.GetInt("net.0")
			for _, field := range []string{"hand", "board", "net", "reveals", "history"} {
				if i < len(results) {
					require.Equal(t, results[i][field], hand[field], fmt.Sprint("hand ", i+1))
				}
			}
		}
		require.Equal(t, net, report.GetInt("net.0"))
	}
}
