package arena_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/actors/arena/service"
	"felt/gateway/apitest"
)

var shouldUpdateGolden = flag.Bool("update", false, "rewrite testdata/responses.golden")

// randomValues matches the parts of a response that differ between runs.
var randomValues = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`http://127\.0\.0\.1:\d+`), "BASE_URL"},
	{regexp.MustCompile(`\b(plr|mat|agtx)_[0-9a-z]{6,}`), "${1}_ID"},
	{regexp.MustCompile(`"styleSeed":\d+`), `"styleSeed":0`},
	{regexp.MustCompile(`"(styleType|appearanceSvg)":"(\\.|[^"\\])*"`), `"$1":""`},
	{regexp.MustCompile(`avatars/\d+`), "avatars/0"},
	{regexp.MustCompile(`"(meanMs|maxMs)":[\d.]+`), `"$1":0`},
	{regexp.MustCompile(`"solver":[\d.]+(,"leakRank":\d)?`), `"solver":0`}, // These depend on the trained strategy.
}

// A challenge has a random seed, so its cards differ between runs too.
var (
	randomSeed = regexp.MustCompile(`"seed":"[A-Z2-7]{26}"`)
	cardName   = regexp.MustCompile(`\b[2-9TJQKA][cdhs]\b`)
)

// responseRecorder collects normalized responses for comparison with the golden file.
type responseRecorder struct {
	text strings.Builder
}

// recordResponse sends a request and appends its response. A long body is recorded as a prefix and a hash.
func (r *responseRecorder) recordResponse(client *apitest.Client, method, path string, request any) apitest.Response {
	const maxRecordedBytes = 2500
	response := client.Do(method, path, request)
	entry := fmt.Sprintf("%s %s %.200s\n%d retry-after=%q %s", method, path, fmt.Sprint(request), response.Status, response.Header.Get("Retry-After"), response.Text)
	for _, value := range randomValues {
		entry = value.pattern.ReplaceAllString(entry, value.replacement)
	}
	if randomSeed.MatchString(entry) {
		entry = cardName.ReplaceAllString(randomSeed.ReplaceAllString(entry, `"seed":""`), "XX")
	}
	if len(entry) > maxRecordedBytes {
		entry = fmt.Sprintf("%s... %d bytes, SHA-256 %x\n", entry[:maxRecordedBytes], len(entry), sha256.Sum256([]byte(entry)))
	}
	r.text.WriteString(entry + "\n")
	return response
}

func TestResponsesMatchGoldenFile(t *testing.T) {
	s, recorder := startServer(t, nil), &responseRecorder{}
	get := func(client *apitest.Client, paths ...string) {
		for _, path := range paths {
			recorder.recordResponse(client, http.MethodGet, path, nil)
		}
	}
	post := func(client *apitest.Client, path string, requests ...any) (last apitest.Response) {
		for _, request := range requests {
			s.Clock.Advance(s.Config.ArenaCooldown)
			last = recorder.recordResponse(client, http.MethodPost, path, request)
		}
		return last
	}
	const talkativeRaiser = `function onTurn(me, enemy, game) { print("hand", game.handNumber); me.speak("<é>"); me.raise(1); }`
	anonymous, opponent, unpublished := s.NewClient(), s.newOwnerAndAgent("Opponent", foldingCode), s.newOwnerAndAgent("Unpublished", "")
	player := s.newOwnerAndAgent("Player", "")

	post(anonymous, "/api/players", body{"name": "x"})
	post(player.owner, "/api/players", body{"name": " "}, body{"name": "Private", "isPublic": false})
	for _, changes := range []body{{"name": ""}, {"signature": strings.Repeat("x", 141)}, {"name": "Renamed", "signature": "hi"}} {
		recorder.recordResponse(player.owner, http.MethodPatch, "/api/players/"+player.urlID, changes)
	}
	post(player.owner, "/api/players/"+opponent.urlID+"/key", nil)
	post(unpublished.owner, "/api/players/"+unpublished.urlID+"/key", nil)
	get(unpublished.Client, "/api/agent/player")
	get(anonymous, "/api/agent/player", "/api/agent/player?player="+player.urlID)
	get(player.owner, "/api/players", "/api/agent/player?player="+player.urlID, "/api/agent/player?player="+opponent.urlID)

	post(player.Client, simulatePath, nil)
	post(player.Client, "/api/agent/player/code",
		body{"code": callingCode}, body{"code": callingCode, "submittedBy": " "}, body{"code": "function onTurn( {", "submittedBy": "x"},
		body{"code": strings.Repeat(" ", 256<<10+1), "submittedBy": "x"}, body{"code": callingCode, "submittedBy": "x", "notes": strings.Repeat("n", 4001)},
		body{"code": callingCode, "submittedBy": "first", "notes": "a\x00b"}, body{"code": talkativeRaiser, "submittedBy": "second"})
	post(player.Client, simulatePath,
		body{"opponentId": "nobody"}, body{"opponentId": unpublished.urlID}, body{"structureId": "slow"}, body{"replay": "all"},
		body{"opponentId": "tight-tina", "seed": "a", "structureId": "turbo"},
		body{"opponentId": " Calling-Carl ", "seed": "a", "structureId": "turbo", "replay": "lines", "code": callingCode},
		body{"opponentId": opponent.urlID, "seed": "a", "replay": "none", "code": "throw new Error('no')"})
	recorder.recordResponse(player.Client, http.MethodPost, simulatePath, nil) // within the cooldown
	get(player.Client, "/api/agent/player")
	post(player.Client, evaluatePath,
		body{}, body{"opponentVersion": 9}, body{"opponentVersion": 1, "hands": 50001}, body{"opponentVersion": 1, "code": callingCode, "version": 1},
		body{"opponentVersion": 1, "baselineVersion": 9}, body{"opponentVersion": 1, "code": "("},
		body{"opponentId": opponent.urlID, "version": 1, "baselineVersion": 2, "hands": 1, "seed": "a", "structureId": "turbo"})
	match := decodeBody[service.Challenge](t, post(player.Client, challengePath,
		body{}, body{"opponentPlayerId": player.urlID}, body{"opponentPlayerId": "nobody"},
		body{"opponentPlayerId": opponent.urlID}), http.StatusOK).Match

	s.Clock.Advance(time.Minute)
	get(player.Client, "/api/agent/player/matches", "/api/agent/player/matches?offset=1", "/api/agent/player/versions",
		"/api/agent/player/versions?limit=1", "/api/agent/player/versions?offset=1", "/api/agent/player/versions?limit=0",
		"/api/agent/leaderboard", "/api/agent/leaderboard?period=today&sort=wins&limit=1", "/api/agent/leaderboard?sort=x",
		"/api/agent/opponents", "/api/agent/opponents?q=oppo", "/api/arena/players/"+player.urlID)
	matchPath := "/api/matches/" + match.URLID + "/agent.json"
	get(anonymous, "/api/arena", "/api/arena/leaderboard?period=week", "/api/arena/players?q=renamed", "/api/arena/players/"+player.urlID,
		"/api/arena/players/nobody", "/api/arena/players/"+opponent.urlID+"/matches", "/api/arena/matches?sort=excitement",
		matchPath, matchPath+"?view=raw", "/api/matches/none/agent.json", "/api/arena/avatars/1.svg", "/api/arena/avatars/x")
	player.patchPlayer(t, body{"isPublic": false, "isActive": false})
	get(anonymous, matchPath+"?view=raw", "/api/arena/players/"+player.urlID+"/matches", "/api/arena/matches")
	post(player.Client, challengePath, body{"randomOpponent": true})

	const goldenPath = "testdata/responses.golden"
	if *shouldUpdateGolden {
		require.NoError(t, os.WriteFile(goldenPath, []byte(recorder.text.String()), 0o600))
	}
	expected, err := os.ReadFile(goldenPath)
	require.NoError(t, err)
	require.Equal(t, string(expected), recorder.text.String())
}
