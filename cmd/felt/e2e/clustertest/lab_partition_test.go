//go:build unix

package clustertest

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestLabBotAndSpectatorConvergeAfterAPartition(t *testing.T) {
	f := newPartitionableFixture(t, 2, "LAB_DECISION_MS=600000")
	f.requireNetwork()
	leader, follower := f.getNode(0), f.getNode(1)
	follower.WaitUntil("the lab", func() bool { return len(follower.Call("GET", "/api/lab/tables", nil).Body.GetObjects("tables")) == 3 })
	owner := follower.RegisterAccount("owner")
	created := owner.Call("POST", "/api/lab/bots", M{"name": "Caller"}).Body
	require.Equal(t, http.StatusOK, owner.Call("PUT", "/api/lab/tables/01/seats/1", M{"botId": created.GetString("bot.id")}).Status)
	bot, _ := connectBot(follower, created.GetString("token"))
	spectator, _ := follower.Dial("/ws/lab/tables/01")
	spectator.AwaitNext()
	require.Equal(t, http.StatusOK, owner.Call("POST", "/api/lab/tables/01/start", M{"hands": 20}).Status)
	request := bot.Await("action.request")

	f.network.partitionNode(1)
	leader.WaitUntil("the bot is dropped", func() bool {
		return leader.Call("GET", "/api/lab/tables/01", nil).Body.GetString("table.state") == "waiting"
	})
	owner.Call("POST", "/api/lab/tables", M{"opponent": "open"}) // commits, but cannot notify the leader
	f.network.restoreLink(1)
	restoredAt := time.Now()

	require.Equal(t, 1012, bot.AwaitClose())
	bot, _ = connectBot(follower, created.GetString("token"))
	require.Equal(t, request["requestId"], bot.Await("action.request")["requestId"])
	t.Log("the bot had its request again after", time.Since(restoredAt))
	bot.Send(M{"type": "action.submit", "requestId": request["requestId"], "action": M{"kind": "fold"}})
	require.EqualValues(t, 20, callUntilFinished(bot).GetInt("handsPlayed"))
	if spectator.TryAwait("the result", func(m M) bool { return m.GetString("match.state") == "finished" }) == nil {
		require.Equal(t, 1012, spectator.AwaitClose(), "a spectator gets snapshots again, or is asked to reconnect")
	}
	leader.WaitUntil("the new table", func() bool { return len(leader.Call("GET", "/api/lab/tables", nil).Body.GetObjects("tables")) == 4 })
}
