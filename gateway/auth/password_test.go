package auth_test

import (
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/gateway/apitest"
	"felt/gateway/auth"
)

func TestChangingThePasswordEndsOnlyTheOtherSessions(t *testing.T) {
	s := apitest.Start(t, nil)
	logouts, laptop, phone, guest := s.Logouts, s.NewAccount("olga"), s.NewClient(), s.NewClient()
	oldLogin, change := body{"username": "olga", "password": apitest.Password}, body{"currentPassword": apitest.Password, "newPassword": "a new password"}
	phone.Post("/api/auth/password", change).RequireError(t, 401, "not signed in")
	requireUser(t, guest.Post("/api/auth/guest", body{"displayName": "Ann"}), 201)
	guest.Post("/api/auth/password", change).RequireError(t, 403, "Guests")

	userID := requireUser(t, phone.Post("/api/auth/login", oldLogin), 200).ID
	laptop.Post("/api/auth/password", body{"currentPassword": "wrong", "newPassword": "a new password"}).RequireError(t, 403, "current password")
	laptop.Post("/api/auth/password", body{"currentPassword": apitest.Password, "newPassword": "short"}).RequireError(t, 400, "newPassword")
	requireUser(t, phone.Get("/api/me"), 200)

	assert.JSONEq(t, `{"userId": "`+userID+`", "sessionsEnded": 1}`, laptop.Post("/api/auth/password", change).Text)
	assert.Len(t, logouts, 1)
	requireUser(t, laptop.Get("/api/me"), 200)
	phone.Get("/api/me").RequireError(t, 401, "not signed in")
	phone.Post("/api/auth/login", oldLogin).RequireError(t, 401, "Wrong")
	requireUser(t, phone.Post("/api/auth/login", body{"username": "olga", "password": "a new password"}), 200)
	assert.NotContains(t, s.GetLogs(), "a new password")
}

func TestGuessingTheCurrentPasswordIsLimited(t *testing.T) {
	s := apitest.Start(t, nil)
	client := s.NewAccount("olga")
	for range 10 {
		client.Post("/api/auth/password", body{"currentPassword": "guess", "newPassword": "a new password"}).RequireError(t, 403, "wrong")
	}
	client.Post("/api/auth/password", body{"currentPassword": apitest.Password, "newPassword": "a new password"}).RequireError(t, 429, "Too many attempts")
	requireUser(t, s.NewClient().Post("/api/auth/login", body{"username": "olga", "password": apitest.Password}), 200)
}

func consumeWrongPasswordLimit(t *testing.T, s *apitest.Server, count int) {
	t.Helper()
	for range count {
		require.NoError(t, s.API.ConsumeLimit(t.Context(), auth.AddressWrongPasswordLimit, "127.0.0.1"))
	}
}

func TestAClassroomSignsInConcurrentlyFromOneAddress(t *testing.T) {
	const studentCount = 200
	s := apitest.Start(t, nil)
	consumeWrongPasswordLimit(t, s, 2*studentCount)
	var students sync.WaitGroup
	for index := range studentCount {
		students.Go(func() {
			client, credentials := s.NewClient(), body{"username": "student" + strconv.Itoa(index), "password": apitest.Password}
			assert.Equal(t, 201, client.Post("/api/auth/guest", body{"displayName": "Student"}).Status)
			assert.Equal(t, 201, client.Post("/api/auth/register", credentials).Status)
			assert.Equal(t, 200, s.NewClient().Post("/api/auth/login", credentials).Status)
		})
	}
	students.Wait()
}

func TestGuessingAcrossUsernamesIsLimitedByAddress(t *testing.T) {
	s := apitest.Start(t, map[string]string{"TRUSTED_PROXIES": "127.0.0.1"})
	client, credentials := s.NewAccount("olga"), body{"username": "olga", "password": apitest.Password}
	consumeWrongPasswordLimit(t, s, 598)
	for _, username := range []string{"ann", "bob"} {
		client.Post("/api/auth/login", body{"username": username, "password": "guess"}).RequireError(t, 401, "Wrong")
	}
	apiErr := client.Post("/api/auth/login", credentials).RequireError(t, 429, "wrong passwords from this address")
	requireUser(t, client.WithHeader("X-Forwarded-For", "192.0.2.1").Post("/api/auth/login", credentials), 200)
	s.Clock.Advance(time.Duration(apiErr.RetryAfterMs) * time.Millisecond)
	requireUser(t, client.Post("/api/auth/login", credentials), 200)
}
