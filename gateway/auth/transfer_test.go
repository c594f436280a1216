package auth_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/gateway/apitest"
)

func TestATransferMovesAGuestOnceAndEndsTheOldSession(t *testing.T) {
	s := apitest.Start(t, nil)
	phone, tablet := s.NewClient(), s.NewClient()
	phone.Post("/api/auth/transfer", nil).RequireError(t, 401, "not signed in")
	s.NewAccount("olga").Post("/api/auth/transfer", nil).RequireError(t, 403, "Only a guest")
	guest := requireUser(t, phone.Post("/api/auth/guest", body{"displayName": "Ann"}), 201)
	var transfer struct{ Token string }
	require.NoError(t, json.Unmarshal([]byte(phone.Post("/api/auth/transfer", nil).Text), &transfer))
	request := body{"token": transfer.Token}

	assert.Equal(t, guest, requireUser(t, tablet.Post("/api/auth/transfer/preview", request), 200))
	tablet.Get("/api/me").RequireError(t, 401, "not signed in")
	requireUser(t, phone.Get("/api/me"), 200)

	assert.Equal(t, guest, requireUser(t, tablet.Post("/api/auth/transfer/redeem", request), 200))
	assert.Equal(t, guest, requireUser(t, tablet.Get("/api/me"), 200))
	phone.Get("/api/me").RequireError(t, 401, "not signed in")
	assert.Len(t, s.Logouts, 1)
	phone.Post("/api/auth/transfer/redeem", request).RequireError(t, 410, "already used")
	phone.Post("/api/auth/transfer/preview", body{"token": ""}).RequireError(t, 410, "expired")
	assert.NotContains(t, s.GetLogs(), transfer.Token)
}

func TestTransfersAreRateLimited(t *testing.T) {
	client := apitest.Start(t, nil).NewClient()
	requireUser(t, client.Post("/api/auth/guest", body{"displayName": "Ann"}), 201)
	for range 10 {
		require.Equal(t, 200, client.Post("/api/auth/transfer", nil).Status)
	}
	client.Post("/api/auth/transfer", nil).RequireError(t, 429, "links were requested")
	for range 600 {
		require.Equal(t, 410, client.Post("/api/auth/transfer/preview", body{"token": "unknown"}).Status)
	}
	client.Post("/api/auth/transfer/redeem", body{"token": "unknown"}).RequireError(t, 429, "from this address")
}
