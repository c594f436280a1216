//go:build unix

package clustertest

import (
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

var partitionDuration = flag.Duration("partition", 0, "minimum duration of the partition in TestPlayersAttachAgainAfterAPartition")

func TestPlayersAttachAgainAfterAPartition(t *testing.T) {
	f := newPartitionableFixture(t, 2, "ACTION_TIMEOUT_MS=600000")
	f.requireNetwork()
	table := f.createRoomOn(0, 0, 1, 1, 1).Start()
	local, idle, acting, replaced := table[0], table[1], table[2], table[3]
	for p, _ := table.FindPlayerOnTurn(); p != acting; p, _ = table.FindPlayerOnTurn() {
		table.Act("call", 0)
	}
	turn := idle.Sync()
	kicked := f.getNode(1).CreateGuest("Kicked").Connect()

	f.network.partitionNode(1)
	partitionedAt := time.Now()
	local.AwaitSeatStatus(idle.Seat, "disconnected")
	f.getNode(0).CallAsAdmin("POST", "/internal/kick", M{"userId": kicked.ID, "reason": "testing"})
	staleSocket := replaced.Client
	switchNode(replaced, f.getNode(0))
	replaced.Reconnect()
	time.Sleep(time.Until(partitionedAt.Add(*partitionDuration)))
	raise := apptest.BuildAction(turn, "raise", 100)
	raise["roomId"] = acting.RoomID
	requestID := acting.PostRequest("game.action", raise)
	f.network.restoreLink(1)
	restoredAt := time.Now()

	// The clients on node 1 send nothing more.
	idle.Await("game.snapshot.private")
	t.Log("the partition lasted", restoredAt.Sub(partitionedAt), "and the player was attached again after", time.Since(restoredAt))
	response := acting.AwaitMatching("the response", func(m M) bool { return m["requestId"] == requestID })
	require.Equal(t, true, response["ok"], "%v", response)
	require.Equal(t, 4002, staleSocket.AwaitClose())
	require.Equal(t, 4001, kicked.AwaitClose())
	version := table.Act("call", 0).GetInt("matchVersion")
	for _, p := range table {
		p.Server.WaitUntil("the broadcast", func() bool { return p.FindLatest("game.snapshot.public").GetInt("matchVersion") >= version })
	}
	require.Zero(t, f.getNode(1).GetMetric("felt_cluster_rooms_taken_over_total"))
}

// The takeover happens while the players' node cannot be notified.
func TestPlayersFindARoomThatMovedDuringAPartition(t *testing.T) {
	f := newPartitionableFixture(t, 3)
	f.requireNetwork()
	var tables []apptest.Table
	for range 6 {
		tables = append(tables, f.createRoomOn(0, 2, 2).Start())
	}
	f.network.partitionNode(2)
	f.getNode(0).Kill()
	f.getNode(1).WaitUntil("the takeover", func() bool { return f.getNode(1).countRooms()+f.getNode(2).countRooms() == int64(len(tables)) })
	f.network.restoreLink(2)
	for _, table := range tables {
		for _, p := range table {
			if p.TryAwait("a snapshot", func(m M) bool { return m.GetKind() == "game.snapshot.private" }) == nil {
				require.Equal(t, 1012, p.AwaitClose(), "the resync timed out before the link returned")
				p.Reconnect()
			}
		}
		table.Act("call", 0)
	}
}
