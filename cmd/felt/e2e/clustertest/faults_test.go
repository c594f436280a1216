//go:build unix

package clustertest

import (
	"flag"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/actors/cluster"
	"felt/cmd/felt/e2e/apptest"
)

func TestHandResumesOnAnotherNodeAfterAKill(t *testing.T) {
	f := newFixture(t, 3)
	table := f.createRoomOn(2, 0, 1, 2).Start()
	actor, turn := table.FindPlayerOnTurn()
	raise := apptest.BuildAction(turn, "raise", 40)
	first := actor.RequireAck("game.action", raise)
	before := []M{table[0].Sync(), table[1].Sync(), table[2].Sync()}

	killedAt := time.Now()
	f.getNode(2).Kill()
	// This request is routed to the killed node, whose lease has not expired yet.
	switchNode(table[2], f.getNode(0))
	table[2].Reconnect()
	t.Log("session.reconnect succeeded after", time.Since(killedAt))
	// The players on the other nodes send nothing.
	requireSameSnapshot(t, before[0], table[0])
	requireSameSnapshot(t, before[1], table[1])
	t.Log("the hand resumed after", time.Since(killedAt))

	requireSameSnapshot(t, before[2], table[2])
	require.Subset(t, actor.RequireAck("game.action", raise), M{"code": "IDEMPOTENT_REPLAY_OK", "matchVersion": first["matchVersion"]})
	table[0].Reconnect() // its token is still valid
	table.Act("fold", 0)
	table.Act("fold", 0)
	require.True(t, table[0].Call("GET", "/api/poker/hand/"+turn.GetString("handId")+"/replay", nil).Body.GetBool("ok"))
}

func TestPausedNodeSendsNothingForRoomsTakenOver(t *testing.T) {
	f := newFixture(t, 2)
	table := f.createRoomOn(1, 0, 0, 1).Start()
	pausedNodePlayer := table[2]
	for p, _ := table.FindPlayerOnTurn(); p != pausedNodePlayer; p, _ = table.FindPlayerOnTurn() {
		table.Act("call", 0)
	}
	before, turn := table[0].Sync(), pausedNodePlayer.Sync()

	f.getNode(1).pauseProcess()
	// The paused node reads this request when it resumes, with stale state in which the turn is still open.
	shove := apptest.BuildAction(turn, "allin", 0)
	shove["roomId"] = pausedNodePlayer.RoomID
	requestID := pausedNodePlayer.PostRequest("game.action", shove)
	requireSameSnapshot(t, before, table[0])
	table[0].RequireAck("room.kick", M{"seatId": pausedNodePlayer.Seat})
	folded := table[0].Await("autoAction")
	require.Equal(t, turn.GetInt("matchVersion")+1, folded.GetInt("matchVersion"))

	f.getNode(1).sendSignal(syscall.SIGCONT)
	response := pausedNodePlayer.AwaitMatching("the response", func(m M) bool { return m["requestId"] == requestID })
	require.Equal(t, "game.error", response["type"])
	f.getNode(1).AwaitMetric(`felt_actors{kind="room"}`, 0)
	f.getNode(1).WaitUntil("the lease to expire", func() bool { return f.getNode(1).GetMetric("felt_cluster_lapses_total") > 0 })
	table[:2].Act("call", 0)
	for _, p := range table {
		for _, message := range p.GetMessages() {
			require.False(t, message.GetBool("payload.allIn"), "%v", message)
		}
	}
	f.waitForMembership()
}

func TestACommitChecksTheEpochEvenUnderALiveLease(t *testing.T) {
	f := newFixture(t, 1)
	table := f.createRoomOn(0, 0, 0).Start()
	actor, turn := table.FindPlayerOnTurn()
	f.executeSQL(`UPDATE rooms SET epoch = epoch + 1`)
	action := apptest.BuildAction(turn, "raise", 40)
	action["roomId"] = actor.RoomID
	requestID := actor.PostRequest("game.action", action)
	f.getNode(0).AwaitMetric(`felt_actors{kind="match"}`, 0)
	other := table[1-actor.Seat]
	other.RequireAck("game.ping", nil)
	require.Nil(t, other.FindLatest("actionApplied"))

	// Once the room has an owner again, the action is retried and applied once.
	f.executeSQL(`UPDATE rooms SET owner = ''`)
	ack := actor.AwaitMatching("the response", func(m M) bool { return m["requestId"] == requestID })
	require.Equal(t, []any{true, nil}, []any{ack["ok"], ack["code"]})
}

func TestRollingRestartInterruptsNoGame(t *testing.T) {
	f := newFixture(t, 3)
	load := apptest.NewLoadGenerator(f.getNode(0).Server, 5, 3, f.pickRandomServer)
	for i := range f.nodes {
		load.AwaitProgress(10)
		f.getNode(i).sendSignal(syscall.SIGTERM)
		require.NoError(t, f.getNode(i).Command.Wait())
		f.startNode(i)
	}
	load.AwaitProgress(30)
	load.Stop()
	t.Log(load.Audit(f.pickRandomServer(), ""), "hands; the longest wait at a table was", load.GetLongestWait())
}

func TestPlayResumesAfterRedisOrPostgreSQLRestarts(t *testing.T) {
	f := newFixture(t, 2)
	load := apptest.NewLoadGenerator(f.getNode(0).Server, 4, 3, f.pickRandomServer)
	load.AwaitProgress(10)
	require.NoError(t, f.redis.Restart())
	load.AwaitProgress(30)
	f.waitForMembership()

	f.redis.Stop()
	f.getNode(0).WaitUntil("the lease to expire", func() bool { return strings.Contains(f.getNode(0).Logs.String(), `"lapsed"`) })
	require.NoError(t, f.redis.Start())
	load.AwaitProgress(30)

	f.postgres.Stop()
	f.getNode(0).WaitUntil("a commit to fail", func() bool {
		return strings.Contains(f.getNode(0).Logs.String()+f.getNode(1).Logs.String(), "commit_failed")
	})
	require.NoError(t, f.postgres.Start())
	load.AwaitProgress(30)
	load.Stop()
	t.Log(load.Audit(f.pickRandomServer(), ""), "hands; the longest wait at a table was", load.GetLongestWait())
}

func TestRoomRecoversFromRedisAndPostgreSQLOutageWithAPendingWrite(t *testing.T) {
	f := newFixture(t, 1)
	n, table := f.getNode(0), f.createRoomOn(0, 0, 0).Start()
	actor, turn := table.FindPlayerOnTurn()
	f.postgres.Stop()
	f.redis.Stop()
	raise := apptest.BuildAction(turn, "raise", 40)
	raise["roomId"] = actor.RoomID
	actor.PostRequest("game.action", raise)
	n.WaitUntil("the lease to expire", func() bool { return strings.Contains(n.Logs.String(), `"lapsed"`) })
	require.NoError(t, f.redis.Start())
	require.NoError(t, f.postgres.Start())
	n.AwaitMetric("felt_cluster_rooms_taken_over_total", 1)

	actor.Reconnect()
	actor.RequireAck("game.action", raise)
	require.EqualValues(t, 50, actor.Sync().GetInt("pot"))
}

var faults = flag.Int("faults", 6, "number of kills, pauses and partitions in TestRandomFaultsUnderLoad")

func TestRandomFaultsUnderLoad(t *testing.T) {
	f := newPartitionableFixture(t, 3)
	load := apptest.NewLoadGenerator(f.getNode(0).Server, 6, 3, f.pickRandomServer)
	random := rand.New(rand.NewPCG(5, 6))
	for fault := range *faults {
		load.AwaitProgress(1 + random.Int64N(30))
		// From 0.5 to 1.5 times LeaseTTL, so that the lease or the link sometimes outlasts the fault.
		nodeIndex, duration := random.IntN(len(f.nodes)), cluster.LeaseTTL/2+time.Duration(random.Int64N(int64(cluster.LeaseTTL)))
		switch {
		case fault%3 == 0:
			f.getNode(nodeIndex).Kill()
			f.startNode(nodeIndex)
		case fault%3 == 1:
			f.getNode(nodeIndex).pauseProcess()
			time.Sleep(duration)
			f.getNode(nodeIndex).sendSignal(syscall.SIGCONT)
		case f.network != nil:
			f.network.partitionNode(nodeIndex)
			time.Sleep(duration)
			f.network.restoreLink(nodeIndex)
		}
	}
	load.AwaitProgress(30)
	load.Stop()
	t.Log(*faults, "faults,", load.ActionCount.Load(), "actions,", load.Audit(f.pickRandomServer(), ""), "hands; the longest wait at a table was", load.GetLongestWait())
}
