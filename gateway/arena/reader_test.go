package arena_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/arena/service"
	"felt/gateway/api"
	"felt/gateway/apitest"
)

const printingStrategy = `print("secret load");
	function onTurn(me, enemy, game) { console.log("secret turn"); if (game.handNumber > 1) throw new Error("secret error"); me.call(); }`

func readLogs(t *testing.T, client *apitest.Client, match service.Match) [2][]string {
	t.Helper()
	response := client.Get("/api/matches/" + match.URLID + "/agent.json?view=raw")
	assert.NotContains(t, response.Text, "secret error")
	return decodeBody[service.StoredMatch](t, response, http.StatusOK).Replay.Logs
}

func TestOnlyTheOwnerReadsAPrivatePlayersOutput(t *testing.T) {
	s := startServer(t, noCooldown)
	private, opponent := s.newOwnerAndAgent("Private", printingStrategy), s.newOwnerAndAgent("Opponent", `print("public");`+callingCode)
	sibling := s.newAgent(private.owner, "Sibling", callingCode)
	private.patchPlayer(t, body{"isPublic": false})
	played := private.sendChallenge(t, opponent.urlID)
	require.Contains(t, played.MyLogs, "secret turn")

	assertOwnerOnly := func() {
		for name, client := range map[string]*apitest.Client{"key": private.Client, "cookie": private.owner} {
			assert.Contains(t, readLogs(t, client, played.Match)[0], "secret turn", name)
		}
		for name, client := range map[string]*apitest.Client{
			"anonymous": s.NewClient(), "opponent's key": opponent.Client, "opponent's cookie": opponent.owner,
			"sibling's key": sibling.Client, "invalid key": s.NewClient().WithHeader("Authorization", "Bearer agtx_0"),
		} {
			assert.Equal(t, [2][]string{{}, {"public"}}, readLogs(t, client, played.Match), name)
			assert.NotContains(t, client.Get("/api/matches/"+played.Match.URLID+"/agent.json").Text, "secret", name)
		}
	}
	assertOwnerOnly()

	against := body{"opponentId": private.urlID, "opponentPlayerId": private.urlID, "hands": 1}
	for _, path := range []string{simulatePath, evaluatePath, challengePath} {
		opponent.Post(path, against).RequireError(t, http.StatusNotFound, "no public player")
		response := sibling.Post(path, against)
		assert.Equal(t, http.StatusOK, response.Status, path)
		assert.NotContains(t, response.Text, "secret", path)
	}
	assert.Contains(t, private.owner.Post(simulatePath+"?player="+sibling.urlID, against).Text, "secret turn")

	private.patchPlayer(t, body{"isPublic": true})
	assertOwnerOnly() // the match was played in private
}

func TestAPublicPlayersOutputIsPublicUntilItTurnsPrivate(t *testing.T) {
	s := startServer(t, noCooldown)
	challenger, defender := s.newOwnerAndAgent("Challenger", callingCode), s.newOwnerAndAgent("Defender", printingStrategy)
	match := challenger.sendChallenge(t, defender.urlID).Match
	assert.Contains(t, readLogs(t, s.NewClient(), match)[1], "secret turn")
	for _, path := range []string{simulatePath, evaluatePath} {
		response := challenger.Post(path, body{"opponentId": defender.urlID, "hands": 1})
		assert.Equal(t, path == simulatePath, strings.Contains(response.Text, "secret turn"), path)
		assert.NotContains(t, response.Text, "secret error", path)
	}

	defender.patchPlayer(t, body{"isPublic": false})
	assert.Empty(t, readLogs(t, challenger.Client, match)[1])
	assert.Contains(t, readLogs(t, defender.Client, match)[1], "secret turn")
}

func TestPublicReadsAreLimitedPerUserOrElsePerAddress(t *testing.T) {
	s := startServer(t, nil)
	first, second, anonymous := s.newOwnerAndAgent("First", ""), s.newOwnerAndAgent("Second", ""), s.NewClient()
	exhaustLimit := func(client *apitest.Client, requestCount int) {
		for range requestCount {
			require.Equal(t, http.StatusOK, client.Get("/api/arena").Status)
		}
		client.Get("/api/arena").RequireError(t, http.StatusTooManyRequests, "Too many requests")
	}
	exhaustLimit(first.owner, 1200)
	exhaustLimit(anonymous, 60*api.UsersPerAddress)
	for _, path := range []string{"/api/arena", "/agent-guide.md"} {
		assert.Equal(t, http.StatusTooManyRequests, first.Get(path).Status, "a key counts for its account")
		assert.Equal(t, http.StatusOK, second.Get(path).Status)
		assert.Equal(t, http.StatusOK, second.owner.Get(path).Status)
	}
}
