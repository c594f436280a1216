// Package apptest runs a whole server for a test, with a real loopback socket, real databases and a fake clock,
// and provides clients for its public protocols.
package apptest

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/app"
	"felt/config"
	"felt/gateway/apitest"
	"felt/storage/sqldb/sqldbtest"
)

const (
	// AdminToken is the admin token of every test server.
	AdminToken = "an-admin-token-for-tests"
	// Timeout is the maximum wall-clock wait for an expected message or condition.
	Timeout = 30 * time.Second
	// heartbeatStep is the maximum clock advance between two pings of each client.
	heartbeatStep = 15 * time.Second
)

// Server is a server under test.
type Server struct {
	T   testing.TB
	URL string
	// TLS is the client configuration, if URL is that of an HTTPS proxy.
	TLS *tls.Config
	// These are set only for a server in this process.
	App    *app.App
	Clock  *clockwork.FakeClock
	Config config.Config
	Logs   apitest.Buffer

	mu      sync.Mutex
	clients []*Client
}

// Start runs a server with settings such as "BOT_DELAY_MS=0". RATE_LIMITS and the arena's benchmarks default to off.
func Start(t testing.TB, settings ...string) *Server {
	t.Helper()
	cfg, err := config.Load(config.ParseEnviron(append([]string{
		"DATA_DIR=" + t.TempDir(), "RATE_LIMITS=off", "ARENA_BENCHMARK_HANDS=0",
		"INTERNAL_ADMIN_TOKEN=" + AdminToken, "DATABASE_URL=" + sqldbtest.CreateDatabaseURL(t),
	}, settings...)))
	require.NoError(t, err)
	s := &Server{T: t, Config: cfg, Clock: clockwork.NewFakeClockAt(time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC))}
	s.Resume()
	t.Cleanup(func() {
		s.Stop()
		s.logIfFailed()
	})
	return s
}

func (s *Server) logIfFailed() {
	if logs := s.Logs.String(); s.T.Failed() && logs != "" {
		s.T.Log("the server's last logs:\n" + logs[max(0, len(logs)-3000):])
	}
}

// Resume starts a stopped server again, on the same data and clock but another port.
func (s *Server) Resume() {
	s.T.Helper()
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	require.NoError(s.T, err)
	log := zerolog.New(&s.Logs).Level(s.Config.LogLevel)
	server, err := app.New(context.Background(), app.Options{Config: s.Config, Clock: s.Clock, Log: log})
	require.NoError(s.T, err)
	s.App, s.URL = server, "http://"+listener.Addr().String()
	go func() { _ = server.Serve(listener) }()
}

// Stop stops the server as SIGTERM does.
func (s *Server) Stop() {
	s.T.Helper()
	if s.App == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), Timeout)
	defer cancel()
	err := s.App.Close(ctx)
	s.App = nil
	require.NoError(s.T, err)
	for _, client := range s.listOpenClients() {
		client.AwaitClose()
	}
}

// Restart is Stop and Resume.
func (s *Server) Restart() {
	s.T.Helper()
	s.Stop()
	s.Resume()
}

// AdvanceClock advances the fake clock by duration. Every open client pings at each heartbeatStep.
func (s *Server) AdvanceClock(duration time.Duration) {
	s.T.Helper()
	for duration > 0 {
		step := duration
		for _, client := range s.listOpenClients() {
			client.sendHeartbeat()
			step = min(duration, heartbeatStep)
		}
		s.Clock.Advance(step)
		duration -= step
	}
}

// GetUnixMilli returns the fake clock's time in Unix milliseconds.
func (s *Server) GetUnixMilli() int64 { return s.Clock.Now().UnixMilli() }

func (s *Server) listOpenClients() []*Client {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clients = slices.DeleteFunc(s.clients, (*Client).isClosed)
	return slices.Clone(s.clients)
}

// WaitUntil polls condition until it is true, and fails the test after Timeout.
func (s *Server) WaitUntil(description string, condition func() bool) {
	s.T.Helper()
	for deadline := time.Now().Add(Timeout); !condition(); time.Sleep(2 * time.Millisecond) {
		require.True(s.T, time.Now().Before(deadline), "timed out waiting for "+description)
	}
}

// Response is an HTTP response.
type Response struct {
	Status int
	Header http.Header
	Text   string
	// Body is nil unless Text is a JSON object.
	Body Message
}

// Call makes an HTTP request. body, unless nil, is sent as JSON. headers alternates names and values.
func (s *Server) Call(method, path string, body any, headers ...string) Response {
	s.T.Helper()
	var content io.Reader
	if body != nil {
		text, err := json.Marshal(body)
		require.NoError(s.T, err)
		content = bytes.NewReader(text)
	}
	request, err := http.NewRequestWithContext(context.Background(), method, s.URL+path, content)
	require.NoError(s.T, err)
	request.Close = true
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := (&http.Client{Timeout: Timeout, Transport: &http.Transport{TLSClientConfig: s.TLS}}).Do(request)
	require.NoError(s.T, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	require.NoError(s.T, err)
	result := Response{Status: response.StatusCode, Header: response.Header, Text: string(text)}
	_ = json.Unmarshal(text, &result.Body)
	return result
}

// CallAsAdmin is Call with the admin token.
func (s *Server) CallAsAdmin(method, path string, body any) Response {
	s.T.Helper()
	return s.Call(method, path, body, "Authorization", "Bearer "+AdminToken)
}

// GetMetric returns a series of /metrics, such as `felt_actors{kind="room"}`, or -1 if there is none.
func (s *Server) GetMetric(series string) float64 {
	s.T.Helper()
	for line := range strings.Lines(s.CallAsAdmin(http.MethodGet, "/metrics", nil).Text) {
		if text, found := strings.CutPrefix(line, series+" "); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			require.NoError(s.T, err)
			return value
		}
	}
	return -1
}

// AwaitMetric waits for a series to reach a value.
func (s *Server) AwaitMetric(series string, value float64) {
	s.T.Helper()
	s.WaitUntil(series+" "+strconv.FormatFloat(value, 'g', -1, 64), func() bool { return s.GetMetric(series) == value })
}

// User is an authenticated user.
type User struct {
	Server     *Server
	ID, Cookie string
}

// CreateGuest signs in a guest.
func (s *Server) CreateGuest(name string) *User {
	s.T.Helper()
	return s.signIn("/api/auth/guest", Message{"displayName": name})
}

// RegisterAccount signs up an account.
func (s *Server) RegisterAccount(username string) *User {
	s.T.Helper()
	return s.signIn("/api/auth/register", Message{"username": username, "password": "a long enough password"})
}

func (s *Server) signIn(path string, body Message) *User {
	s.T.Helper()
	response := s.Call(http.MethodPost, path, body)
	require.Equal(s.T, http.StatusCreated, response.Status, response.Text)
	cookie, _, _ := strings.Cut(response.Header.Get("Set-Cookie"), ";")
	return &User{Server: s, ID: response.Body.GetString("user.id"), Cookie: cookie}
}

// Call is Server.Call with the user's cookie.
func (u *User) Call(method, path string, body any) Response {
	u.Server.T.Helper()
	return u.Server.Call(method, path, body, "Cookie", u.Cookie)
}
