package arena_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/arena/service"
)

func TestOnlyAccountsOwnPlayers(t *testing.T) {
	s := startServer(t, nil)
	visitor := s.NewClient()
	visitor.Post("/api/players", body{"name": "Ace"}).RequireError(t, 401, "not signed in")
	visitor.Post("/api/auth/guest", body{"displayName": "Guest"})
	visitor.Post("/api/players", body{"name": "Ace"}).RequireError(t, 403, "Register")

	ace := s.newOwnerAndAgent("Ace", "")
	ace.Get("/api/players").RequireError(t, 401, "not signed in") // a player key is not accepted as a session
	otherAccount := s.NewAccount("stranger")
	otherAccount.Do(http.MethodPatch, "/api/players/"+ace.urlID, body{"name": "Mine"}).RequireError(t, 404, "no player")
	otherAccount.Post("/api/players/"+ace.urlID+"/key", nil).RequireError(t, 404, "no player")
	otherAccount.Get("/api/agent/player?player="+ace.urlID).RequireError(t, 404, "no player")
	assert.JSONEq(t, `{"players":[]}`, otherAccount.Get("/api/players").Text)
}

func TestANewPlayer(t *testing.T) {
	s := startServer(t, nil)
	owner := s.NewAccount("Olga")
	owner.Post("/api/players", body{"name": " \u200b "}).RequireError(t, 400, "name must not be empty")
	created := decodeBody[struct {
		Key    string
		Player body
	}](t, owner.Post("/api/players", body{"name": "  <b>Ace</b>\n"}), 201)

	assert.Regexp(t, `^agtx_[0-9a-f]{36}$`, created.Key)
	assert.Regexp(t, `^plr_`, created.Player["urlId"])
	assert.Subset(t, created.Player, body{
		"name": "<b>Ace</b>", "ownerDisplayName": "Olga", "signature": "", "codeVersion": 0.0, "submittedBy": nil,
		"isActive": true, "isPublic": true, "isBot": false, "botId": nil, "elo": 1200.0, "wins": 0.0, "losses": 0.0, "draws": 0.0,
		"rankScore": 0.0, "rankTier": "bronze", "rankDivision": 3.0, "rankPoints": 0.0, "placementRemaining": 5.0, "matchesPlayed": 0.0, "winRate": 0.0,
	})
	for _, field := range []string{"id", "styleSeed", "styleType"} {
		assert.NotEmpty(t, created.Player[field], field)
	}
	url, _ := created.Player["appearanceUrl"].(string)
	avatar := s.NewClient().Get(strings.TrimPrefix(url, s.URL))
	assert.Equal(t, "image/svg+xml", avatar.Header.Get("Content-Type"))
	assert.Equal(t, created.Player["appearanceSvg"], avatar.Text)
	assert.NotContains(t, owner.Get("/api/players").Text, created.Key)

	for range 9 {
		s.newAgent(owner, "Another", "")
	}
	owner.Post("/api/players", body{"name": "Eleventh"}).RequireError(t, 400, "at most 10")
	assert.Len(t, decodeBody[service.PlayerList](t, owner.Get("/api/players"), 200).Players, 10)
}

func TestChangingAPlayerAndItsKey(t *testing.T) {
	s := startServer(t, nil)
	ace := s.newOwnerAndAgent("Ace", callingCode)
	ace.patchPlayer(t, body{"signature": "Never folds"})
	changed := ace.patchPlayer(t, body{"name": "Deuce", "isPublic": false})
	assert.Equal(t, []any{"Deuce", "Never folds", false, true}, []any{changed.Name, changed.Signature, changed.IsPublic, changed.IsActive})
	assert.Empty(t, ace.patchPlayer(t, body{"signature": ""}).Signature)
	ace.owner.Do(http.MethodPatch, "/api/players/"+ace.urlID, body{"isPublic": "yes"}).RequireError(t, 400, "isPublic")

	key := decodeBody[service.NewKey](t, ace.owner.Post("/api/players/"+ace.urlID+"/key", nil), 200).Key
	ace.Get("/api/agent/player").RequireError(t, 401, "Invalid or revoked player key.")
	assert.Equal(t, 200, ace.WithHeader("Authorization", "Bearer "+key).Get("/api/agent/player").Status)
}

func TestOwnerSessionAuthorizesAgentEndpoints(t *testing.T) {
	s := startServer(t, nil)
	ace := s.newOwnerAndAgent("Ace", "")
	publish, request := "/api/agent/player/code?player="+ace.urlID, body{"code": callingCode, "submittedBy": "Olga"}
	s.NewClient().Post(publish, request).RequireError(t, 401, "not signed in")
	ace.owner.Post("/api/agent/player/code", request).RequireError(t, 401, "player key")
	ace.owner.WithHeader("Origin", "https://elsewhere.example").Post(publish, request).RequireError(t, 403, "Origin")
	require.Equal(t, 1, decodeBody[service.Published](t, ace.owner.Post(publish, request), 200).Version)
}

func TestDisabledAccountIsUnlisted(t *testing.T) {
	s := startServer(t, nil)
	ace := s.newOwnerAndAgent("Ace", callingCode)
	require.Equal(t, 200, s.NewAdminClient().Post("/internal/accounts/disable", body{"user": "owner of Ace"}).Status)
	ace.Get("/api/agent/player").RequireError(t, 401, "revoked")
	assert.NotContains(t, s.NewClient().Get("/api/arena/leaderboard").Text, ace.urlID)
	s.NewClient().Get("/api/arena/players/"+ace.urlID).RequireError(t, 404, "No public player")

	require.Equal(t, 200, s.NewAdminClient().Post("/internal/accounts/disable", body{"user": "owner of Ace", "disabled": false}).Status)
	assert.NotNil(t, ace.getContext(t).Standing.Rank)
}
