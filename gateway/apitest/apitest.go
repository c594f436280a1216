// Package apitest serves gateway/api and gateway/auth on a loopback socket with a fake
// clock, for the tests of the endpoints built on them.
package apitest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/config"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/storage/accounts"
	"felt/storage/ratelimit"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

// The credentials of every test server and test account.
const (
	AdminToken = "the-test-admin"
	Password   = "a long enough password"
)

// Server is a running test server. Register further operations on its API before the first request.
type Server struct {
	URL        string
	API        *api.API
	Auth       *auth.Service
	Config     config.Config
	Clock      *clockwork.FakeClock
	RateLimits ratelimit.Store
	DB         *sqldb.DB
	// Logouts receives the user id and credential of each ended session, unless its buffer is full.
	Logouts chan [2]string

	t         testing.TB
	transport http.RoundTripper
	log       Buffer
}

// Start serves until the test ends. Its clock starts at 2026-03-04 12:00 UTC.
func Start(t testing.TB, environ map[string]string, onDisable ...auth.DisableHook) *Server {
	t.Helper()
	cfg, err := config.Load(environ)
	require.NoError(t, err)
	cfg.AdminToken = AdminToken
	s := &Server{Config: cfg, t: t, DB: sqldbtest.Open(t, sqldb.Main), Clock: clockwork.NewFakeClockAt(time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC))}
	mux, log := http.NewServeMux(), zerolog.New(&s.log)
	s.RateLimits = ratelimit.NewMemory(s.Clock)
	s.API = api.New(mux, cfg, s.RateLimits, log)
	s.Auth = auth.New(s.API, cfg, accounts.New(s.DB, s.Clock), log)
	s.Logouts = make(chan [2]string, 100)
	s.Auth.RegisterEndpoints(auth.Hooks{OnDisable: onDisable, OnLogout: func(userID, credential string) {
		select {
		case s.Logouts <- [2]string{userID, credential}:
		default:
		}
	}})
	httpServer := httptest.NewServer(s.API.Recover(mux))
	t.Cleanup(httpServer.Close)
	s.URL, s.transport = httpServer.URL, httpServer.Client().Transport
	return s
}

// GetLogs returns everything that the server has logged.
func (s *Server) GetLogs() string { return s.log.String() }

// Buffer is a string buffer that is safe for concurrent use.
type Buffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *Buffer) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(text)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// Client is an HTTP client with its own cookie jar.
type Client struct {
	server  *Server
	http    *http.Client
	headers http.Header
}

// NewClient returns a client that is not signed in.
func (s *Server) NewClient() *Client {
	jar, _ := cookiejar.New(nil) // never fails
	return &Client{s, &http.Client{Jar: jar, Transport: s.transport}, http.Header{}}
}

// NewAccount returns a client that has registered.
func (s *Server) NewAccount(username string) *Client {
	s.t.Helper()
	c := s.NewClient()
	response := c.Post("/api/auth/register", map[string]string{"username": username, "password": Password})
	require.Equal(s.t, http.StatusCreated, response.Status, response.Text)
	return c
}

// NewAdminClient returns a client that sends the admin token.
func (s *Server) NewAdminClient() *Client {
	return s.NewClient().WithHeader("Authorization", "Bearer "+AdminToken)
}

// WithHeader returns a client with the same cookies that also sends this header.
func (c *Client) WithHeader(header, value string) *Client {
	headers := c.headers.Clone()
	headers.Set(header, value)
	return &Client{c.server, c.http, headers}
}

// Response is an HTTP response with its body fully read.
type Response struct {
	Status int
	Header http.Header
	Text   string
}

// Get sends a GET.
func (c *Client) Get(path string) Response { return c.Do(http.MethodGet, path, nil) }

// Post sends a POST.
func (c *Client) Post(path string, body any) Response { return c.Do(http.MethodPost, path, body) }

// Do sends a string body unchanged, and encodes any other as JSON. It may be called from any goroutine.
func (c *Client) Do(method, path string, body any) Response {
	response, err := c.sendRequest(method, path, body)
	assert.NoError(c.server.t, err)
	return response
}

func (c *Client) sendRequest(method, path string, body any) (Response, error) {
	text, isText := body.(string)
	if !isText && body != nil {
		encoded, err := json.Marshal(body)
		if err != nil {
			return Response{}, err
		}
		text = string(encoded)
	}
	request, err := http.NewRequestWithContext(c.server.t.Context(), method, c.server.URL+path, strings.NewReader(text))
	if err != nil {
		return Response{}, err
	}
	request.Header = c.headers.Clone()
	response, err := c.http.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer func() { _ = response.Body.Close() }()
	received, err := io.ReadAll(response.Body)
	return Response{response.StatusCode, response.Header, string(received)}, err
}

// RequireError checks the status and that the message contains expectedText, and returns the error.
func (r Response) RequireError(t testing.TB, status int, expectedText string) api.Error {
	t.Helper()
	var apiErr api.Error
	require.Equal(t, status, r.Status, r.Text)
	require.Equal(t, "application/json", r.Header.Get("Content-Type"))
	require.NoError(t, json.Unmarshal([]byte(r.Text), &apiErr), r.Text)
	require.Contains(t, apiErr.Message, expectedText)
	return apiErr
}
