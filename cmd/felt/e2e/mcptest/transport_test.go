package mcptest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/arena/service"
	"felt/protocol/arena"
)

var ping = message{"jsonrpc": "2.0", "id": 1, "method": "ping"}

func TestEveryRequestNeedsACurrentKeyAndNoSession(t *testing.T) {
	a := connectAgent(t)
	a.Restart()
	response := a.postMessage(buildToolCall("get_player", nil))
	assert.Equal(t, a.urlID, response.Body.GetString("result.structuredContent.player.urlId"))
	assert.Empty(t, response.Header.Get("Mcp-Session-Id"))

	assert.Equal(t, http.StatusUnauthorized, a.postMessage(ping, "Authorization", "", "Cookie", a.owner.Cookie).Status)
	a.owner.Call("POST", "/api/players/"+a.urlID+"/key", nil)
	revoked := a.postMessage(ping)
	assert.Equal(t, []any{http.StatusUnauthorized, "Bearer"}, []any{revoked.Status, revoked.Header.Get("WWW-Authenticate")})
}

func TestTheTransportRejectsInvalidRequests(t *testing.T) {
	a := connectAgent(t)
	assert.Equal(t, http.StatusOK, a.postMessage(ping, "Origin", a.URL).Status)
	assert.Equal(t, "foreign_origin", a.postMessage(ping, "Origin", "https://elsewhere.example").Body.GetString("code"))
	assert.Contains(t, a.postMessage([]message{ping}).Body.GetString("error"), "batches")
	assert.Equal(t, http.StatusRequestEntityTooLarge, a.postMessage(strings.Repeat("x", 8*arena.MaxCodeBytes)).Status)
	assert.Equal(t, http.StatusMethodNotAllowed, a.callREST("GET", "/mcp", nil).Status)
}

func TestAProxyOnLoopbackMayForwardAPublicHostName(t *testing.T) {
	a := connectAgent(t)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, a.URL+"/mcp", strings.NewReader(`{"jsonrpc": "2.0", "id": 1, "method": "ping"}`))
	require.NoError(t, err)
	request.Host, request.Header = "poker.example.com", http.Header{"Content-Type": {"application/json"}, "Accept": {"*/*"}}
	response, err := bearerTransport(a.key).RoundTrip(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusOK, response.StatusCode)
}

func TestRateLimitsApply(t *testing.T) {
	a := connectAgent(t, "RATE_LIMITS=on")
	invalidCode := message{"code": "(", "submittedBy": "a test"}
	for range service.PublishLimit.Rule.Count {
		require.Equal(t, http.StatusBadRequest, a.callREST("POST", "/api/agent/player/code", invalidCode).Status)
	}
	assert.Equal(t, service.PublishLimit.Message, a.requireRejection("publish_code", invalidCode).GetString("error"))

	status := http.StatusOK
	for sentCount := 0; sentCount <= service.RequestLimit.Rule.Count && status == http.StatusOK; sentCount++ {
		status = a.postMessage(ping).Status
	}
	assert.Equal(t, http.StatusTooManyRequests, status)
}
