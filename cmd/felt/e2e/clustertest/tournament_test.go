//go:build unix

package clustertest

import (
	"flag"
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/actors/cluster"
	"felt/cmd/felt/e2e/apptest"
)

var tournamentFaults = flag.Int("tournament-faults", 2, "number of kills, pauses and partitions in TestTournamentsSurviveTheLossOfANode")

// findLeader returns the index of the node that coordinates tournaments.
func (f *fixture) findLeader() (leaderIndex int) {
	f.getNode(0).WaitUntil("a leader", func() bool {
		leaderIndex = (leaderIndex + 1) % len(f.nodes)
		return f.getNode(leaderIndex).GetMetric(`felt_actors{kind="tournament"}`) > 0
	})
	return leaderIndex
}

func TestTournamentsSurviveTheLossOfANode(t *testing.T) {
	f, random := newPartitionableFixture(t, 3, "BOT_DELAY_MS=0"), rand.New(rand.NewPCG(9, 10))
	var faultCount, tournamentCount, handCount, moveCount int
	for ; faultCount < *tournamentFaults; tournamentCount++ {
		tournament := f.pickRandomServer().CreateTournament(M{"startStack": 1000, "seatsPerTable": 3, "blindLevelMs": 5000, "actionTimeoutMs": 600_000})
		load := apptest.NewTournamentLoad(tournament, apptest.TournamentLoadOptions{PlayerCount: 30, AllInPercent: 8, PickServer: f.pickRandomServer})
		load.SendCommand("bots", M{"count": 6})
		tables := load.SendCommand("start", nil).GetObjects("tables")
		load.RequireSeatsMatchStandings()
		hostIndexes := map[int]bool{}
		for _, table := range tables {
			hostIndexes[f.findRoomNode(table.GetString("roomId"))] = true
		}
		require.Greater(t, len(hostIndexes), 1)

		for ; faultCount < *tournamentFaults && !apptest.IsFinished(load.AwaitProgress(1+random.Int64N(60))); faultCount++ {
			// Even faults affect the leader, and odd faults another node.
			nodeIndex := (f.findLeader() + faultCount%2*(1+random.IntN(2))) % len(f.nodes)
			load.Director.Server = f.getNode((nodeIndex + 1) % len(f.nodes)).Server
			duration := cluster.LeaseTTL/2 + time.Duration(random.Int64N(int64(cluster.LeaseTTL)))
			switch kind := faultCount / 2 % 4; {
			case kind == 1:
				f.getNode(nodeIndex).pauseProcess()
				time.Sleep(duration)
				f.getNode(nodeIndex).sendSignal(syscall.SIGCONT)
			case kind == 3 && f.network != nil:
				f.network.partitionNode(nodeIndex)
				time.Sleep(duration)
				f.network.restoreLink(nodeIndex)
			default:
				f.getNode(nodeIndex).Kill()
				load.RequireSeatsMatchStandings()
				f.startNode(nodeIndex)
			}
		}
		load.AwaitFinish()
		hands, moves := load.Audit()
		handCount, moveCount = handCount+hands, moveCount+moves
	}
	t.Logf("%d tournaments, %d faults, %d hands replayed, %d moves", tournamentCount, faultCount, handCount, moveCount)
}
