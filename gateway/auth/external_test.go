package auth_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/gateway/apitest"
	"felt/gateway/auth"
)

func TestBetterAuthCookieCacheIsNotForwarded(t *testing.T) {
	forwarded := make(chan string, 2)
	external := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		forwarded <- r.Header.Get("Cookie")
		_, _ = io.WriteString(w, `{"user":{"id":"42"}}`)
	}))
	defer external.Close()
	s := apitest.Start(t, map[string]string{"API2_BASE_URL": external.URL})
	for header, expected := range map[string]string{
		"better-auth.session_token=a.b%3D; better-auth.session_data=c":                  "better-auth.session_token=a.b%3D",
		"__Secure-app.session_data=c; __Secure-app.session_token=a; theme={\"a\": 1}":   "__Secure-app.session_token=a; theme={\"a\": 1}",
		"app.session_data.0=c;app.session_token=a; app.session_data.11=d":               "app.session_token=a",
		"session_data=a; last=app.session_data=b; app.session_database=c; app.other=d=": "session_data=a; last=app.session_data=b; app.session_database=c; app.other=d=",
	} {
		identity, err := authenticateUpgrade(t, s, header)
		require.NoError(t, err)
		_, err = s.Auth.Verify(t.Context(), identity.Credential)
		require.NoError(t, err)
		assert.Equal(t, []string{expected, expected}, []string{<-forwarded, <-forwarded})
	}
}

func TestExternalServiceResponses(t *testing.T) {
	type reply struct {
		status int // 0 sends no response
		text   string
	}
	var nextReply atomic.Pointer[reply]
	external := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/api/me theirs=secret", r.URL.Path+" "+r.Header.Get("Cookie"))
		if response := nextReply.Load(); response.status != 0 {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(response.status)
			_, _ = io.WriteString(w, response.text)
			return
		}
		<-r.Context().Done()
	}))
	defer external.Close()
	s := apitest.Start(t, map[string]string{"API2_BASE_URL": external.URL})
	c := s.NewClient().WithHeader("Cookie", "theirs=secret")

	nextReply.Store(&reply{200, `{"user":{"id":42,"name":" Wei\n"}}`})
	assert.Equal(t, auth.User{ID: "42", DisplayName: "Wei"}, requireUser(t, c.Get("/api/me"), 200))
	s.NewClient().Get("/api/me").RequireError(t, 401, "not signed in")
	c.Post("/api/auth/guest", body{"displayName": "Ann"}).RequireError(t, 403, "another site")
	identity, err := authenticateUpgrade(t, s, "theirs=secret")
	require.NoError(t, err)

	for response, expected := range map[reply]error{
		{200, `{"user":{"id":"42"}}`}: nil,
		{200, `{"user":{"id":"43"}}`}: auth.ErrUnauthenticated, {200, `null`}: auth.ErrUnauthenticated, {401, ``}: auth.ErrUnauthenticated,
		{500, ``}: auth.ErrUnavailable, {302, ``}: auth.ErrUnavailable, {200, `<html>secret`}: auth.ErrUnavailable, {200, `{"user":{}}`}: auth.ErrUnavailable,
	} {
		nextReply.Store(&response)
		_, err := s.Auth.Verify(t.Context(), identity.Credential)
		require.ErrorIs(t, err, expected, response)
	}
	nextReply.Store(&reply{})
	shortCtx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err = s.Auth.Verify(shortCtx, identity.Credential)
	require.ErrorIs(t, err, auth.ErrUnavailable)
	external.Close()
	c.Get("/api/me").RequireError(t, 503, "not answering")
	assert.NotContains(t, s.GetLogs(), "secret")
}
