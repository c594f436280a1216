package mcptest

import (
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

const maxDefaultResultBytes = 8 << 10

func TestEveryToolWorksAndItsDefaultResultIsSmall(t *testing.T) {
	a := connectAgent(t, "ARENA_COOLDOWN_MS=0")
	var calledTools []string
	call := func(name string, arguments message) message {
		result, text := a.callTool(name, arguments, false)
		t.Logf("%s: %d bytes", name, len(text))
		assert.Less(t, len(text), maxDefaultResultBytes, name)
		assert.NotContains(t, text, "appearance", name)
		calledTools = append(calledTools, name)
		return result
	}
	assert.EqualValues(t, 1, call("publish_code", message{"code": callingCode, "submittedBy": "a test"}).GetInt("version"))
	assert.Equal(t, callingCode, call("get_player", nil).GetString("code.code"))
	assert.NotContains(t, call("simulate", message{"opponentId": "calling-carl", "code": nil}), "replay")
	assert.Contains(t, call("evaluate", message{"opponentId": "tight-tina", "hands": 200, "structureId": "turbo"}), "bbPer100")
	matchID := call("challenge", message{"opponentPlayerId": "calling-carl"}).GetString("match.urlId")
	assert.Equal(t, matchID, call("list_matches", nil).GetString("matches.0.urlId"))
	assert.Equal(t, matchID, call("get_match", message{"urlId": matchID}).GetString("match.urlId"))
	assert.NotNil(t, call("get_leaderboard", nil).Find("leaderboard", "playerUrlId", a.urlID))
	assert.Equal(t, "tight-tina", call("find_opponents", message{"q": "tight t"}).GetString("opponents.0.botId"))

	var listedTools []string
	for tool, err := range a.session.Tools(t.Context(), nil) {
		require.NoError(t, err)
		listedTools = append(listedTools, tool.Name)
	}
	assert.ElementsMatch(t, calledTools, listedTools)

	hands := a.callREST("GET", "/api/matches/"+matchID+"/agent.json", nil).Body.GetObjects("hands")
	page := a.requireResult("get_match", message{"urlId": matchID, "offset": 1, "limit": 1})
	assert.Equal(t, []any{hands[1:2], len(hands) > 2}, []any{page.GetObjects("hands"), page["hasMore"]})
	assert.Subset(t, a.requireResult("get_match", message{"urlId": matchID, "offset": 1e15}), message{"hands": []any{}, "hasMore": false})
	assert.NotEmpty(t, a.requireResult("get_match", message{"urlId": matchID, "view": "raw"}).Get("replay.events"))
}

func TestResultsAndSchemasAreThoseOfREST(t *testing.T) {
	a := connectAgent(t, "ARENA_COOLDOWN_MS=0")
	request := message{"code": callingCode, "opponentId": "tight-tina", "seed": "a", "structureId": "turbo", "replay": "lines"}
	assert.Equal(t, a.callREST("POST", "/api/agent/player/simulate", request).Body, a.requireResult("simulate", request))

	document, listing := a.Call("GET", "/openapi.json", nil).Body, a.postMessage(message{"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
	assert.NotContains(t, listing.Text, "$ref", "a tool's schema must be self-contained")
	assert.Equal(t, document.Get("components.schemas.EvaluateRequest.properties"), listing.Body.Find("result.tools", "name", "evaluate").Get("inputSchema.properties"))
	assert.Contains(t, listing.Body.Find("result.tools", "name", "get_leaderboard").GetStrings("inputSchema.properties.sort.enum"), "win_rate")

	guide, err := a.session.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "felt://agent-guide"})
	require.NoError(t, err)
	assert.Equal(t, a.Call("GET", "/agent-guide.md", nil).Text, guide.Contents[0].Text)
}

func TestRejectionsNameTheirCause(t *testing.T) {
	a := connectAgent(t)
	for _, c := range []struct {
		tool                string
		arguments, expected message
	}{
		{"publish_code", message{"code": callingCode}, message{"code": "field_empty", "field": "submittedBy"}},
		{"publish_code", message{"code": "\nfunction onTurn(;", "submittedBy": "a test"}, message{"code": "script_error", "line": 2.0}},
		{"evaluate", message{"opponentId": "tight-tina", "hands": "many"}, message{"code": "field_invalid", "field": "hands"}},
		{"evaluate", message{"opponentId": "tight-tina", "hands": 1e30}, message{"code": "field_invalid", "field": "hands"}},
		{"get_leaderboard", message{"sort": "luck"}, message{"code": "field_invalid", "field": "sort"}},
		{"get_match", message{"urlId": ""}, message{"code": "field_empty", "field": "urlId"}},
		{"get_match", message{"urlId": "a", "offset": -1}, message{"code": "field_too_small", "field": "offset"}},
		{"get_match", message{"urlId": ".."}, message{"code": "match_not_found"}},
		{"get_match", message{"urlId": "../agent/player?"}, message{"code": "match_not_found"}},
	} {
		assert.Subset(t, a.requireRejection(c.tool, c.arguments), c.expected, "%s %v", c.tool, c.arguments)
	}
	assert.Contains(t, a.postMessage(buildToolCall("get_player", []int{1})).Body.GetString("result.structuredContent.error"), "JSON object")
}

func TestGetPlayerOmitsLongCodeUnlessRequested(t *testing.T) {
	a := connectAgent(t)
	code := callingCode + "//" + strings.Repeat("<", 250_000)
	a.requireResult("publish_code", message{"code": code, "submittedBy": "a test"})
	assert.Subset(t, a.requireResult("get_player", nil)["code"], message{"codeBytes": float64(len(code)), "version": 1.0})
	assert.Nil(t, a.requireResult("get_player", nil).Get("code.code"))
	assert.Equal(t, code, a.requireResult("get_player", message{"includeCode": true}).GetString("code.code"))
}

func TestAToolWaitsForTheCooldownThatItSharesWithREST(t *testing.T) {
	a := connectAgent(t, "ARENA_COOLDOWN_MS=5000")
	request := message{"code": callingCode, "opponentId": "calling-carl", "structureId": "turbo"}
	a.requireResult("simulate", request)
	require.Equal(t, 429, a.callREST("POST", "/api/agent/player/simulate", request).Status)

	// One of two concurrent calls waits, and the other is rejected.
	responses := make(chan apptest.Response, 2)
	for range 2 {
		go func() { responses <- a.postMessage(buildToolCall("simulate", request)) }()
	}
	assert.EqualValues(t, 5000, (<-responses).Body.GetInt("result.structuredContent.retryAfterMs"))
	a.WaitUntil("the waiting call's result", func() bool {
		a.Clock.Advance(time.Second)
		return len(responses) > 0
	})
	assert.Equal(t, "calling-carl", (<-responses).Body.GetString("result.structuredContent.opponentId"))
}
