//go:build unix

package deploytest

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"felt/cmd/felt/e2e/apptest"
)

var socketCount = flag.Int("sockets", 600, "how many WebSockets to open through one nginx worker")

func TestNginxProxiesAGame(t *testing.T) {
	_, s, plainURL := startBehindNginx(t, "RATE_LIMITS=on")
	table := s.StartMatch(2, nil)
	assert.Equal(t, s.URL, table[0].SessionReady.GetString("publicUrl"))
	handID := table.FinishHand("call").GetString("handId")
	assert.True(t, table[0].Call("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"))
	assert.Contains(t, s.Call("POST", "/api/auth/guest", apptest.Message{"displayName": "Ann"}).Header.Get("Set-Cookie"), "; Secure")

	for origin, expectedStatus := range map[string]int{s.URL: http.StatusSwitchingProtocols, "https://elsewhere.example": http.StatusForbidden} {
		_, status := s.Dial("/ws/poker", "Cookie", table[0].Cookie, "Origin", origin, "X-Forwarded-Host", "elsewhere.example")
		assert.Equal(t, expectedStatus, status, origin)
	}

	owner := s.RegisterAccount("olga")
	token := owner.Call("POST", "/api/lab/bots", apptest.Message{"name": "Hers"}).Body.GetString("token")
	_, status := s.Dial("/ws/bot", "Authorization", "Bearer "+token)
	assert.Equal(t, http.StatusSwitchingProtocols, status)
	key := owner.Call("POST", "/api/players", apptest.Message{"name": "Hers"}).Body.GetString("key")
	oversized := s.Call("POST", "/api/agent/player/code", apptest.Message{"code": strings.Repeat("x", 1_500_000)}, "Authorization", "Bearer "+key)
	assert.NotEmpty(t, oversized.Body.GetString("error"), "the error must come from Felt, not nginx")
	toolCall := apptest.Message{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": apptest.Message{"name": "get_player"}}
	result := s.Call("POST", "/mcp", toolCall, "Authorization", "Bearer "+key, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
	assert.Equal(t, s.URL+"/agent-guide", result.Body.GetString("result.structuredContent.guideUrl"), result.Text)

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, plainURL+"/arena?x=1", nil)
	require.NoError(t, err)
	redirect, err := new(http.Transport).RoundTrip(request)
	require.NoError(t, err)
	assert.Equal(t, s.URL+"/arena?x=1", redirect.Header.Get("Location"))
}

func TestNginxBlocksAdminRoutes(t *testing.T) {
	direct, proxied, _ := startBehindNginx(t, "RATE_LIMITS=on")
	for _, path := range []string{"/metrics", "/internal/actors", "/%69nternal/actors", "/debug/pprof/", "/internal/debug/pprof/"} {
		assert.Equal(t, [2]int{200, 404}, [2]int{direct.CallAsAdmin("GET", path, nil).Status, proxied.CallAsAdmin("GET", path, nil).Status}, path)
	}
	assert.Equal(t, http.StatusOK, proxied.Call("GET", "/healthz", nil).Status)
}

func TestNginxProxiesOperatorRoutes(t *testing.T) {
	_, proxied, _ := startBehindNginx(t, "RATE_LIMITS=on")
	user := proxied.RegisterAccount("olga")
	for _, request := range []struct {
		method, path string
		body         any
	}{
		{"GET", "/metrics", nil},
		{"GET", "/actors", nil},
		{"POST", "/kick", apptest.Message{"userId": "olga"}},
		{"POST", "/accounts/password", apptest.Message{"user": "olga", "password": "a new password"}},
		{"POST", "/accounts/disable", apptest.Message{"user": "olga"}},
	} {
		path := "/api/operator" + request.path
		assert.Equal(t, http.StatusUnauthorized, user.Call(request.method, path, request.body).Status, path)
		assert.Equal(t, http.StatusOK, proxied.CallAsAdmin(request.method, path, request.body).Status, path)
	}
	metrics := proxied.CallAsAdmin("GET", "/api/operator/metrics", nil).Text
	assert.Contains(t, metrics, "\nfelt_sockets ")
	assert.NotRegexp(t, `(?m)^(go|process)_`, metrics)
	assert.Equal(t, http.StatusNotFound, proxied.CallAsAdmin("GET", "/api/operator/debug/pprof/", nil).Status)
}

// 600 sockets use 1,200 connections, which exceeds both Debian's worker_connections and systemd's limit on file descriptors.
func TestOneNginxWorkerProxiesManySockets(t *testing.T) {
	// Each socket needs a user, and external users cost no database commit.
	users := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `{"user": {"id": %q}}`, r.Header.Get("Cookie"))
	}))
	defer users.Close()
	direct, proxied, _ := startBehindNginx(t, "API2_BASE_URL="+users.URL)
	var dialers errgroup.Group
	dialers.SetLimit(16)
	for index := range *socketCount {
		dialers.Go(func() error {
			_, _, err := proxied.DialRaw("/ws/poker", "Cookie", fmt.Sprint("user=", index))
			return err
		})
	}
	err := dialers.Wait()
	require.NoError(t, err, "%v sockets are open", direct.GetMetric("felt_sockets"))
	direct.AwaitMetric("felt_sockets", float64(*socketCount))
}

// adminTokenBurst is the number of wrong admin tokens after which an address gets 429.
const adminTokenBurst = 20

// sendWrongToken sends a wrong admin token from the loopback address source, and returns the response's status.
func sendWrongToken(t *testing.T, s *apptest.Server, source, forwardedFor string) int {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("needs several loopback addresses")
	}
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(source)}}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/api/operator/actors", nil)
	require.NoError(t, err)
	request.Header = http.Header{"X-Forwarded-For": {forwardedFor}, "Authorization": {"Bearer wrong"}}
	response, err := (&http.Transport{DialContext: dialer.DialContext, TLSClientConfig: s.TLS, DisableKeepAlives: true}).RoundTrip(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode
}

func requireLimitByPeerAddress(t *testing.T, s *apptest.Server) {
	t.Helper()
	for index := range adminTokenBurst {
		require.Equal(t, http.StatusUnauthorized, sendWrongToken(t, s, "127.0.0.2", fmt.Sprintf("192.0.2.%d", index)))
	}
	require.Equal(t, http.StatusTooManyRequests, sendWrongToken(t, s, "127.0.0.2", "192.0.2.200"))
	require.Equal(t, http.StatusUnauthorized, sendWrongToken(t, s, "127.0.0.3", "192.0.2.200"))
}

func TestNginxIgnoresForwardedForFromClients(t *testing.T) {
	_, s, _ := startBehindNginx(t, "RATE_LIMITS=on")
	requireLimitByPeerAddress(t, s)
}

func TestComposeAcceptsForwardedForOnlyFromOuterProxy(t *testing.T) {
	const outerProxy = "127.0.0.9"
	s := startBehindComposeSite(t, outerProxy)
	for index := range adminTokenBurst { // the client wrote the first entry, and the outer proxy appended the second
		require.Equal(t, http.StatusUnauthorized, sendWrongToken(t, s, outerProxy, fmt.Sprintf("192.0.2.%d, 198.51.100.1", index)))
	}
	assert.Equal(t, http.StatusTooManyRequests, sendWrongToken(t, s, outerProxy, "198.51.100.1"))
	assert.Equal(t, http.StatusUnauthorized, sendWrongToken(t, s, outerProxy, "198.51.100.2"))
	requireLimitByPeerAddress(t, s)
}
