package arena_test

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/arena/service"
	"felt/gateway/apitest"
)

func TestLeaderboardsAndSearch(t *testing.T) {
	s := startServer(t, noCooldown)
	ace, weakPlayer := s.newOwnerAndAgent("Ace", raisingCode), s.newOwnerAndAgent("Dud", foldingCode)
	ace.sendChallenge(t, weakPlayer.urlID)
	board := func(query string) string {
		response := ace.Get("/api/agent/leaderboard" + query)
		assert.JSONEq(t, response.Text, s.NewClient().Get("/api/arena/leaderboard"+query).Text)
		return formatField(decodeBody[[]service.LeaderboardRow](t, response, 200), func(r service.LeaderboardRow) any { return []any{r.Rank, r.PlayerName, r.WinRate} })
	}
	assert.Equal(t, "[[1 Ace 1] [2 Solver 0] [3 Bluffing Bella 0] [4 Calling Carl 0] [5 Tight Tina 0] [6 Dud 0]]", board(""))
	assert.Equal(t, "[[1 Ace 1] [2 Dud 0]]", board("?period=today"))
	assert.Equal(t, "[[1 Ace 1]]", board("?period=week&sort=wins&limit=1"))
	assert.Equal(t, service.Standing{Rank: new(6), TotalPublic: 6}, weakPlayer.getContext(t).Standing)
	ace.Get("/api/agent/leaderboard?period=year").RequireError(t, 400, "period")
	ace.Get("/api/agent/leaderboard?sort=name").RequireError(t, 400, "sort")
	ace.Get("/api/agent/leaderboard?limit=many").RequireError(t, 400, "limit")

	search := func(query string) string {
		response := ace.Get("/api/agent/opponents?q=" + url.QueryEscape(query))
		assert.NotContains(t, response.Text, "appearanceSvg")
		return formatField(decodeBody[service.OpponentList](t, response, 200).Opponents, func(p service.Player) any { return p.Name })
	}
	assert.Equal(t, "[Solver Bluffing Bella Calling Carl Tight Tina Dud]", search(""))
	assert.Equal(t, "[Dud]", search(" OWNER  of "))
	assert.Equal(t, "[Tight Tina]", search("tight-tina"))
	assert.Equal(t, "[Dud]", search(weakPlayer.urlID))
	assert.Equal(t, "[]", search("%"))
}

func TestPublicPagesShowNoSourceAndNoPrivatePlayer(t *testing.T) {
	s := startServer(t, noCooldown)
	ace, visitor := s.newOwnerAndAgent("Ace", ""), s.NewClient()
	ace.Post(publishPath, body{"code": raisingCode + "// my edge", "submittedBy": "a model", "notes": "my edge"})
	played := ace.sendChallenge(t, "tight-tina").Match

	page := decodeBody[service.PlayerPage](t, visitor.Get("/api/arena/players/"+ace.urlID), 200)
	assert.False(t, page.Mine)
	assert.Equal(t, []service.RatingPoint{{MatchURLID: played.URLID, CreatedAt: played.CreatedAt, MatchSide: played.Challenger}}, page.RatingHistory)
	assert.Equal(t, "a model", page.Versions[0].SubmittedBy)
	lists := []string{"/api/arena/matches", "/api/arena/matches?sort=excitement", "/api/arena/players?q=ace", "/api/arena/leaderboard"}
	pages := []string{"/api/arena/players/" + ace.urlID, "/api/arena/players/" + ace.urlID + "/matches"}
	for _, path := range append(lists, pages...) {
		text := visitor.Get(path).Text
		assert.Contains(t, text, ace.urlID, path)
		assert.NotContains(t, text, "my edge", path)
		assert.NotContains(t, text, "usr_", path)
	}

	ace.patchPlayer(t, body{"isPublic": false})
	for _, path := range lists {
		assert.NotContains(t, visitor.Get(path).Text, ace.urlID, path)
	}
	for _, path := range pages {
		visitor.Get(path).RequireError(t, 404, "No public player")
	}
	own := decodeBody[service.PlayerPage](t, ace.owner.Get(pages[0]), 200)
	assert.True(t, own.Mine)
	assert.Nil(t, own.Standing.Rank)
}

func TestResponsesMatchTheOpenAPIDocument(t *testing.T) {
	s := startServer(t, noCooldown)
	ace := s.newOwnerAndAgent("Ace", callingCode)
	played := ace.sendChallenge(t, "bluffing-bella")
	matchPath := strings.TrimPrefix(played.AgentJSONURL, s.URL)
	responses := map[string][]apitest.Response{
		"/api/agent/player":               {ace.Get("/api/agent/player"), s.newAgent(ace.owner, "No code", "").Get("/api/agent/player")},
		simulatePath:                      {ace.Post(simulatePath, nil), ace.Post(simulatePath, body{"code": "("})},
		evaluatePath:                      {ace.Post(evaluatePath, body{"opponentVersion": 1, "hands": 60})},
		challengePath:                     {ace.Post(challengePath, body{"randomOpponent": true})},
		"/api/agent/player/versions":      {ace.Get("/api/agent/player/versions")},
		"/api/agent/leaderboard":          {ace.Get("/api/agent/leaderboard")},
		"/api/agent/opponents":            {ace.Get("/api/agent/opponents")},
		"/api/arena":                      {ace.Get("/api/arena")},
		"/api/arena/players/{urlId}":      {ace.Get("/api/arena/players/" + ace.urlID)},
		"/api/matches/{urlId}/agent.json": {ace.Get(matchPath), ace.Get(matchPath + "?view=raw")},
	}
	document, err := s.API.BuildDocument()
	require.NoError(t, err)
	served := ace.Get("/openapi.json").Text
	for path, each := range responses {
		require.Contains(t, served, `"`+path+`"`)
		operation := document.Paths[path].Get
		if operation == nil {
			operation = document.Paths[path].Post
		}
		for _, response := range each {
			var value any
			require.NoError(t, json.Unmarshal([]byte(response.Text), &value))
			var result huma.ValidateResult
			schema := operation.Responses["200"].Content["application/json"].Schema
			huma.Validate(document.Components.Schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, value, &result)
			assert.Empty(t, result.Errors[:min(len(result.Errors), 3)], path)
		}
	}
}
