package auth_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/gateway/apitest"
	"felt/gateway/auth"
)

type body = map[string]any

func requireUser(t *testing.T, response apitest.Response, status int) auth.User {
	t.Helper()
	require.Equal(t, status, response.Status, response.Text)
	var decoded struct{ User auth.User }
	require.NoError(t, json.Unmarshal([]byte(response.Text), &decoded))
	return decoded.User
}

// authenticateUpgrade authenticates a WebSocket upgrade request with the given Cookie header.
func authenticateUpgrade(t *testing.T, s *apitest.Server, cookie string) (auth.Identity, error) {
	t.Helper()
	r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/ws/poker", http.NoBody)
	r.Header.Set("Cookie", cookie)
	return s.Auth.Authenticate(r)
}

func TestAGuestRegistersAndLogsOut(t *testing.T) {
	s := apitest.Start(t, nil)
	logouts, c := s.Logouts, s.NewClient()
	c.Get("/api/me").RequireError(t, 401, "not signed in")
	c.Post("/api/auth/guest", body{"displayName": strings.Repeat("长", 33)}).RequireError(t, 400, "displayName must be at most 32 characters")

	response := c.Post("/api/auth/guest", body{"displayName": " Ann\u202e "})
	guest, cookie := requireUser(t, response, 201), response.Header.Get("Set-Cookie")
	assert.Equal(t, auth.User{ID: guest.ID, DisplayName: "Ann", Guest: true}, requireUser(t, c.Get("/api/me"), 200))
	assert.Regexp(t, `^felt_session=\w{36}; Path=/; Max-Age=\d+; HttpOnly; SameSite=Lax$`, cookie)
	identity, err := authenticateUpgrade(t, s, cookie)
	require.NoError(t, err)
	_, err = authenticateUpgrade(t, s, "felt_session="+identity.Credential)
	require.ErrorIs(t, err, auth.ErrUnauthenticated, "the stored hash must not work as a cookie")

	account := requireUser(t, c.Post("/api/auth/register", body{"username": "ann", "password": apitest.Password}), 201)
	assert.Equal(t, auth.User{ID: guest.ID, DisplayName: "Ann"}, account)
	rechecked, err := s.Auth.Verify(t.Context(), identity.Credential)
	require.NoError(t, err, "the session stays valid after registration")
	assert.False(t, rechecked.Guest)

	phone := s.NewClient()
	assert.Equal(t, account, requireUser(t, phone.Post("/api/auth/login", body{"username": " ANN ", "password": apitest.Password}), 200))
	for range 2 {
		assert.Equal(t, 204, c.Post("/api/auth/logout", nil).Status)
	}
	require.Len(t, logouts, 1)
	assert.Equal(t, [2]string{guest.ID, identity.Credential}, <-logouts)
	_, err = s.Auth.Verify(t.Context(), identity.Credential)
	require.ErrorIs(t, err, auth.ErrUnauthenticated)
	assert.Equal(t, account, requireUser(t, phone.Get("/api/me"), 200))
}

func TestRegistration(t *testing.T) {
	s := apitest.Start(t, map[string]string{"PUBLIC_URL": "https://poker.example"})
	register := func(username, password string) apitest.Response {
		return s.NewClient().Post("/api/auth/register", body{"username": username, "password": password})
	}
	first := register("bob@mail.example", apitest.Password)
	assert.Equal(t, "bob", requireUser(t, first, 201).DisplayName)
	assert.Contains(t, first.Header.Get("Set-Cookie"), "; Secure")
	register("ＢOB@mail.example", apitest.Password).RequireError(t, 409, "taken")
	register("", apitest.Password).RequireError(t, 400, "username")
	assert.NotContains(t, register("eve", "hunter2").RequireError(t, 400, "password").Message, "hunter2")
}

func TestWrongPasswordsAreLimitedByAddressAndUsername(t *testing.T) {
	s := apitest.Start(t, map[string]string{"TRUSTED_PROXIES": "127.0.0.1,::1"})
	s.NewAccount("olga")
	guesser, validLogin := s.NewClient().WithHeader("X-Forwarded-For", "192.0.2.1"), body{"username": "olga", "password": apitest.Password}
	guesser.Post("/api/auth/login", body{"username": "nobody", "password": ""}).RequireError(t, 401, "Wrong username or password.")
	for range 10 {
		guesser.Post("/api/auth/login", body{"username": "olga", "password": "guess"}).RequireError(t, 401, "Wrong username or password.")
	}
	retryAfterMs := guesser.Post("/api/auth/login", validLogin).RequireError(t, 429, "wrong passwords").RetryAfterMs
	requireUser(t, s.NewClient().Post("/api/auth/login", validLogin), 200)
	s.Clock.Advance(time.Duration(retryAfterMs) * time.Millisecond)
	requireUser(t, guesser.Post("/api/auth/login", validLogin), 200)
}

func TestGuestsAreLimitedUnlessLimitsAreOff(t *testing.T) {
	for setting, expectedStatus := range map[string]int{"on": 429, "off": 201} {
		c := apitest.Start(t, map[string]string{"RATE_LIMITS": setting}).NewClient()
		for range 600 {
			requireUser(t, c.Post("/api/auth/guest", body{"displayName": "Ann"}), 201)
		}
		assert.Equal(t, expectedStatus, c.Post("/api/auth/guest", body{"displayName": "Ann"}).Status)
	}
}

func TestAdminResetsPasswordAndDisablesAccount(t *testing.T) {
	s := apitest.Start(t, nil)
	logouts, olga := s.Logouts, s.NewAccount("olga")
	reset, newLogin := body{"user": "Olga", "password": "a new password"}, body{"username": "olga", "password": "a new password"}
	olga.Post("/internal/accounts/password", reset).RequireError(t, 401, "admin token")
	s.NewAdminClient().Post("/internal/accounts/disable", body{"user": "nobody"}).RequireError(t, 404, "No account")

	require.Equal(t, 200, s.NewAdminClient().Post("/internal/accounts/password", reset).Status)
	olga.Get("/api/me").RequireError(t, 401, "not signed in")
	olga.Post("/api/auth/login", body{"username": "olga", "password": apitest.Password}).RequireError(t, 401, "Wrong")
	id := requireUser(t, olga.Post("/api/auth/login", newLogin), 200).ID

	require.Equal(t, 200, s.NewAdminClient().Post("/internal/accounts/disable", body{"user": id}).Status)
	olga.Get("/api/me").RequireError(t, 401, "not signed in")
	olga.Post("/api/auth/login", newLogin).RequireError(t, 403, "disabled")
	assert.Len(t, logouts, 2)
	s.NewAdminClient().Post("/internal/accounts/disable", body{"user": id, "disabled": false})
	requireUser(t, olga.Post("/api/auth/login", newLogin), 200)
}

func TestSignInReturns503WhenStorageIsFull(t *testing.T) {
	s := apitest.Start(t, nil)
	if s.DB.ForUpdate != "" {
		t.Skip("only SQLite can be given a size limit")
	}
	limitPages := func(pages string) {
		_, err := s.DB.Writer.ExecContext(t.Context(), "PRAGMA max_page_count = "+pages)
		require.NoError(t, err)
	}
	signIn := func() apitest.Response { return s.NewClient().Post("/api/auth/guest", body{"displayName": "Ann"}) }

	limitPages("1") // SQLite raises this to the current size
	response := signIn()
	for response.Status == http.StatusCreated {
		response = signIn()
	}
	response.RequireError(t, 503, "storage is full")
	limitPages("1000000")
	requireUser(t, signIn(), 201)
}
