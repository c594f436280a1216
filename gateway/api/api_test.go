package api_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/config"
	"felt/gateway/api"
	"felt/gateway/apitest"
	"felt/storage/ratelimit"
)

type echoBody struct {
	Do    string `json:"do"`
	Count int    `json:"count,omitempty" maximum:"9"`
}

func startEchoServer(t *testing.T) (*apitest.Server, *apitest.Client) {
	t.Helper()
	s := apitest.Start(t, nil)
	api.Register(s.API, huma.Operation{Method: http.MethodPost, Path: "/api/echo", OperationID: "echo"},
		func(_ context.Context, in *struct{ Body echoBody }) (*api.Response[echoBody], error) {
			switch in.Body.Do {
			case "fail":
				return nil, errors.New("disk write failed")
			case "panic":
				panic("As Kd")
			}
			return api.Respond(in.Body)
		})
	return s, s.NewClient()
}

func TestBodyIsParsedAsJSONWithAnyContentType(t *testing.T) {
	_, c := startEchoServer(t)
	for _, contentType := range []string{"", "application/x-www-form-urlencoded", "text/plain; charset=utf-8"} {
		response := c.WithHeader("Content-Type", contentType).WithHeader("Accept", "text/html").Post("/api/echo", "\uFEFF{\"do\": \"<b>\", \"count\": null, \"unknown\": 1}\r\n")
		assert.JSONEq(t, `{"do":"<b>"}`, response.Text)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	_, c := startEchoServer(t)
	for body, expectedText := range map[string]string{
		``: "Request body is required.", `{`: "must be a JSON object", `[]`: "must be a JSON object", `null`: "must be a JSON object",
		`{}`: "do is required.", `{"do":5}`: "do is not valid: expected string.", `{"do":"x","count":10}`: "count is not valid",
		`{"do":"x","count":1.5}`: "count is not valid", `{"do":"x","count":1.0}`: "count is not valid", `{"do":"x","count":-1e30}`: "count is not valid",
	} {
		t.Run(body, func(t *testing.T) { c.Post("/api/echo", body).RequireError(t, 400, expectedText) })
	}
	c.Post("/api/echo", echoBody{Do: strings.Repeat("x", api.DefaultMaxBodyBytes)}).RequireError(t, 413, "16384")
	c.Get("/api/nothing").RequireError(t, 404, "no such endpoint")
	c.Get("/api/echo").RequireError(t, 405, "takes POST")
	c.WithHeader("Origin", "https://elsewhere.example").Post("/api/echo", echoBody{}).RequireError(t, 403, "Origin")
}

func TestInternalErrorsAreLoggedAndNotReturned(t *testing.T) {
	s, c := startEchoServer(t)
	s.API.Mux.HandleFunc("/plain", func(http.ResponseWriter, *http.Request) { panic("As Kd") })
	for _, response := range []apitest.Response{c.Post("/api/echo", echoBody{Do: "fail"}), c.Post("/api/echo", echoBody{Do: "panic"}), c.Get("/plain")} {
		assert.Equal(t, "Something went wrong on the server. Try again.", response.RequireError(t, 500, "").Message)
	}
	assert.Contains(t, s.GetLogs(), "disk write failed")
	assert.Equal(t, 2, strings.Count(s.GetLogs(), "request handler panicked"))
	assert.NotContains(t, s.GetLogs(), "As Kd")
}

// The runtime's stack trace would print the argument.
//
//go:noinline
func panicWithArgument(cards uint64) { panic(cards) }

func TestAPanicLogsNoArguments(t *testing.T) {
	s, c := startEchoServer(t)
	s.API.Mux.HandleFunc("/plain", func(http.ResponseWriter, *http.Request) { panicWithArgument(0xace5) })
	c.Get("/plain").RequireError(t, 500, "")
	assert.Contains(t, s.GetLogs(), "panicWithArgument")
	assert.NotContains(t, s.GetLogs(), "0x")
}

type failingStore struct{ ratelimit.Store }

func (failingStore) Consume(context.Context, string, ratelimit.Rule) (time.Duration, error) {
	return 0, errors.New("connection refused")
}

func TestLimitsFailOpenWhenTheStoreFails(t *testing.T) {
	var logged strings.Builder
	a := api.New(http.NewServeMux(), config.Config{RateLimits: true}, failingStore{}, zerolog.New(&logged))
	ctx, cancel := context.WithCancel(t.Context())
	require.NoError(t, a.ConsumeLimit(ctx, api.Limit{Name: "login"}, "ann"))
	assert.Contains(t, logged.String(), "connection refused")
	cancel()
	require.ErrorIs(t, a.ConsumeLimit(ctx, api.Limit{Name: "login"}, "ann"), context.Canceled)
}

func TestAdminRoutesRequireTheToken(t *testing.T) {
	s, c := startEchoServer(t)
	s.API.Mux.Handle("/metrics", s.API.RestrictToAdmin(http.RedirectHandler("/openapi.json", http.StatusFound)))
	for _, header := range []string{"", "Bearer ", "Bearer wrong", apitest.AdminToken} {
		c.WithHeader("Authorization", header).Get("/metrics").RequireError(t, 401, "admin token")
	}
	assert.Contains(t, s.NewAdminClient().Get("/metrics").Text, `"/api/echo"`)
}

func newRequest(remoteAddr string, headers ...string) *http.Request {
	r := httptest.NewRequestWithContext(context.Background(), http.MethodGet, "http://table.lan:3003/", http.NoBody)
	r.RemoteAddr = remoteAddr
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Add(pair[0], pair[1])
	}
	return r
}

func TestForwardedHeadersRequireATrustedProxy(t *testing.T) {
	a := apitest.Start(t, map[string]string{"TRUSTED_PROXIES": "10.0.0.0/8"}).API
	const proxy, untrusted, header = "10.0.0.1:9", "198.51.100.7:9", "X-Forwarded-For"
	assert.Equal(t, "198.51.100.7", a.GetClientAddress(newRequest(untrusted, header, "192.0.2.1")))
	assert.Equal(t, "192.0.2.2", a.GetClientAddress(newRequest(proxy, header, "192.0.2.1, 192.0.2.2:55", header, "10.0.0.2")))
	assert.Equal(t, "10.0.0.1", a.GetClientAddress(newRequest(proxy, header, "192.0.2.1, unknown")))
	assert.Equal(t, "2001:db8:1:2::/64", a.GetClientAddress(newRequest("[2001:db8:1:2:3:4:5:6]:9")))

	forwarded := []string{"X-Forwarded-Proto", "https", "X-Forwarded-Host", "poker.example"}
	assert.Equal(t, "https://poker.example", a.GetBaseURL(newRequest(proxy, forwarded...)))
	assert.Equal(t, "http://table.lan:3003", a.GetBaseURL(newRequest(untrusted, forwarded...)))
}

func TestCheckOrigin(t *testing.T) {
	a := apitest.Start(t, map[string]string{"PUBLIC_URL": "https://poker.example"}).API
	for origin, accepted := range map[string]bool{
		"": true, "https://poker.example": true, "http://TABLE.lan:3003": true,
		"null": false, "http://table.lan:8080": false, "http://poker.example": false, "https://poker.example.org": false,
	} {
		assert.Equal(t, accepted, a.CheckOrigin(newRequest("192.0.2.1:9", "Origin", origin)) == nil, origin)
	}
	downgraded := newRequest("192.0.2.1:9", "Origin", "http://poker.example")
	downgraded.Host = "poker.example"
	assert.Error(t, a.CheckOrigin(downgraded))
}
