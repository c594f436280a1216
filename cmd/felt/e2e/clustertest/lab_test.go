//go:build unix

package clustertest

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

// connectBot connects a bot, retrying while the lab fails over.
func connectBot(n *node, token string) (bot *apptest.Client, accepted M) {
	n.WaitUntil("the bot to be accepted at its seat", func() bool {
		bot, _ = n.Dial("/ws/bot", "Authorization", "Bearer "+token)
		bot.Send(M{"type": "hello", "protocol": "lab-v1"})
		accepted = bot.TryAwait("session.accepted", func(m M) bool { return m.GetKind() == "session.accepted" })
		return accepted["tableId"] != nil
	})
	return bot, accepted
}

func callUntilFinished(bot *apptest.Client) (finished M) {
	for {
		switch message := bot.AwaitNext(); message.GetKind() {
		case "action.request":
			kind := "call"
			if message.GetBool("state.legal.check") {
				kind = "check"
			}
			bot.Send(M{"type": "action.submit", "requestId": message["requestId"], "action": M{"kind": kind}})
		case "match.finished":
			return message
		}
	}
}

func TestLabBotPlaysFromAnyNodeAndSurvivesLeaderFailover(t *testing.T) {
	f := newFixture(t, 3)
	b, c := f.getNode(1), f.getNode(2)
	for _, n := range f.nodes {
		n.WaitUntil("the lab", func() bool { return len(n.Call("GET", "/api/lab/tables", nil).Body.GetObjects("tables")) == 3 })
	}
	require.EqualValues(t, 1, f.getNode(0).GetMetric(`felt_actors{kind="lab"}`), "the oldest node has the tables")
	owner := c.RegisterAccount("owner")
	created := owner.Call("POST", "/api/lab/bots", M{"name": "Caller"}).Body
	require.Equal(t, http.StatusOK, owner.Call("PUT", "/api/lab/tables/01/seats/1", M{"botId": created.GetString("bot.id")}).Status)

	first, _ := connectBot(c, created.GetString("token"))
	bot, _ := connectBot(b, created.GetString("token"))
	require.NotZero(t, first.AwaitClose(), "a bot has one session")
	playMatch := func() {
		started := owner.Call("POST", "/api/lab/tables/01/start", M{"hands": 20})
		require.Equal(t, http.StatusOK, started.Status, started.Text)
		finished := callUntilFinished(bot)
		report := b.Call("GET", "/api/lab/matches/"+started.Body.GetString("matchId"), nil).Body
		require.Equal(t, []any{"finished", 20.0, finished["net"]}, []any{report["state"], report["handsPlayed"], report["net"]})
	}
	playMatch()

	f.getNode(0).Kill()
	require.Equal(t, 1012, bot.AwaitClose())
	c.WaitUntil("the lab to move", func() bool {
		return c.GetMetric("felt_cluster_nodes") == 2 && b.GetMetric(`felt_actors{kind="lab_table"}`) == 3
	})
	c.WaitUntil("the lab", func() bool { return c.Call("GET", "/api/lab/tables", nil).Status == http.StatusOK })
	bot, accepted := connectBot(b, created.GetString("token"))
	require.Equal(t, "01", accepted["tableId"])
	playMatch()

	require.Equal(t, http.StatusOK, owner.Call("POST", "/api/lab/bots/"+created.GetString("bot.id")+"/token", nil).Status)
	require.NotZero(t, bot.AwaitClose(), "a new token cuts off the old on any node")
}

func TestLabBotAndSpectatorRecoverFromAPartition(t *testing.T) {
	f := newPartitionableFixture(t, 2)
	f.requireNetwork()
	leader, follower := f.getNode(0), f.getNode(1)
	follower.WaitUntil("the lab", func() bool { return len(follower.Call("GET", "/api/lab/tables", nil).Body.GetObjects("tables")) == 3 })
	owner := leader.RegisterAccount("owner")
	created := owner.Call("POST", "/api/lab/bots", M{"name": "Caller"}).Body
	require.Equal(t, http.StatusOK, owner.Call("PUT", "/api/lab/tables/01/seats/1", M{"botId": created.GetString("bot.id")}).Status)
	bot, _ := connectBot(follower, created.GetString("token"))
	spectator, _ := follower.Dial("/ws/lab/tables/01")
	spectator.AwaitNext()
	require.Equal(t, http.StatusOK, owner.Call("POST", "/api/lab/tables/01/start", M{"hands": 5}).Status)

	f.network.partitionNode(1)
	leader.WaitUntil("the match to wait for the bot", func() bool {
		return leader.Call("GET", "/api/lab/tables", nil).Body.Find("tables", "id", "01").GetString("state") == "waiting"
	})
	f.network.restoreLink(1)

	require.Equal(t, 1012, bot.AwaitClose())
	bot, _ = connectBot(follower, created.GetString("token"))
	callUntilFinished(bot)
	spectator.AwaitMatching("the finished match", func(m M) bool { return m.GetString("match.state") == "finished" })
}
