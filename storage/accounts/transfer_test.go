package accounts

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/storage/tokens"
)

func createGuestWithTransfer(t *testing.T, s *Store) (guest Session, token string) {
	t.Helper()
	guest, err := s.CreateGuest(t.Context(), "Ann")
	require.NoError(t, err)
	token, err = s.CreateTransfer(t.Context(), guest.ID)
	require.NoError(t, err)
	return guest, token
}

func TestConcurrentRedemptionsOnSeveralNodesStartOneSession(t *testing.T) {
	s, _ := openStore(t)
	guest, token := createGuestWithTransfer(t, s)
	assert.Equal(t, []string{tokens.Hash(token)}, queryColumn(t, s, `SELECT transfer_hash FROM sessions`))

	var successCount atomic.Int32
	var nodes sync.WaitGroup
	for range 16 {
		nodes.Go(func() {
			session, endedSessionID, err := NewClustered(s.db, s.clock).RedeemTransfer(t.Context(), token)
			if err != nil {
				assert.ErrorIs(t, err, ErrNoTransfer)
				return
			}
			successCount.Add(1)
			assert.Equal(t, guest.User, session.User)
			assert.Equal(t, guest.ID, endedSessionID)
		})
	}
	nodes.Wait()
	assert.EqualValues(t, 1, successCount.Load())
	sessionIDs := queryColumn(t, s, `SELECT token_hash FROM sessions`)
	assert.Len(t, sessionIDs, 1)
	assert.NotContains(t, sessionIDs, guest.ID)
}

func TestATransferTokenIsInvalidated(t *testing.T) {
	s, clock := openStore(t)
	for cause, invalidateToken := range map[string]func(guest Session) error{
		"expiry":      func(Session) error { clock.Advance(TransferLifetime); return nil },
		"logout":      func(guest Session) error { return s.Logout(t.Context(), guest.ID) },
		"newer token": func(guest Session) error { _, err := s.CreateTransfer(t.Context(), guest.ID); return err },
		"disabling":   func(guest Session) error { _, err := s.SetDisabled(t.Context(), guest.User.ID, true); return err },
		"registration": func(guest Session) error {
			_, err := s.RegisterGuest(t.Context(), guest, Registration{"ann", "correct horse", "Ann"})
			return err
		},
	} {
		guest, token := createGuestWithTransfer(t, s)
		_, err := s.FindTransfer(t.Context(), token)
		require.NoError(t, err, cause)
		require.NoError(t, invalidateToken(guest), cause)
		_, _, err = s.RedeemTransfer(t.Context(), token)
		require.ErrorIs(t, err, ErrNoTransfer, cause)
	}
}
