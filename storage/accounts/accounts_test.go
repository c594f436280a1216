package accounts

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func openStore(t testing.TB) (*Store, *clockwork.FakeClock) {
	t.Helper()
	clock := clockwork.NewFakeClock()
	return New(sqldbtest.Open(t, sqldb.Main), clock), clock
}

func queryColumn(t *testing.T, s *Store, query string) []string {
	t.Helper()
	values, err := sqldb.QueryAll(t.Context(), s.db.Reader, sqldb.ScanColumn[string], query)
	require.NoError(t, err)
	return values
}

func TestSecretsAreStoredOnlyAsHashes(t *testing.T) {
	s, _ := openStore(t)
	session, err := s.Register(t.Context(), Registration{"Olga", "caf\u00e9 au lait", "Olga"})
	require.NoError(t, err)
	stored := fmt.Sprint(queryColumn(t, s, `SELECT password_hash FROM users UNION ALL SELECT token_hash FROM sessions`))
	assert.Contains(t, stored, "argon2id m=19456 t=2 ")
	assert.NotContains(t, stored, "au lait")
	assert.NotContains(t, stored, session.Token)

	secondSession, err := New(s.db, s.clock).Login(t.Context(), "OLGA", "cafe\u0301 au lait")
	require.NoError(t, err)
	assert.Equal(t, session.User, secondSession.User)
}

func TestIdleSessionsAndTheirGuestsAreDeleted(t *testing.T) {
	s, clock := openStore(t)
	_, err := s.Register(t.Context(), Registration{"olga", "a password", "Account"})
	require.NoError(t, err)
	active, err := s.CreateGuest(t.Context(), "Active")
	require.NoError(t, err)
	idle, err := s.CreateGuest(t.Context(), "Idle")
	require.NoError(t, err)

	for range 2 {
		clock.Advance(SessionIdleTimeout - time.Hour)
		_, err = s.FindSession(t.Context(), active.ID)
		require.NoError(t, err)
	}
	_, err = s.FindSession(t.Context(), idle.ID)
	require.ErrorIs(t, err, ErrNoSession)
	deleted, err := s.deleteIdleSessions(t.Context(), clock.Now().Add(-SessionIdleTimeout))
	require.NoError(t, err)
	assert.Equal(t, deletionCounts{sessionCount: 2, guestCount: 1}, deleted)
	assert.Equal(t, []string{active.ID}, queryColumn(t, s, `SELECT token_hash FROM sessions`))
	assert.Equal(t, []string{"Account", "Active"}, queryColumn(t, s, `SELECT display_name FROM users ORDER BY 1`))
}

func TestReadConcurrentWithLogoutIsNotCached(t *testing.T) {
	cache, now := newSessionCache(), time.Now()
	generation := cache.getGeneration()
	cache.invalidateSessions("id")
	cache.storeSession("id", User{ID: "u"}, now, generation)
	_, found := cache.findSession("id", now)
	assert.False(t, found)
}

func TestHashQueueIsBounded(t *testing.T) {
	h := newPasswordHasher()
	for range cap(h.running) {
		h.running <- struct{}{}
	}
	canceledCtx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := h.hashPassword(canceledCtx, "password")
	require.ErrorIs(t, err, context.Canceled)
	require.Empty(t, h.admitted)

	for range cap(h.admitted) {
		h.admitted <- struct{}{}
	}
	_, err = h.hashPassword(t.Context(), "password")
	require.ErrorIs(t, err, ErrBusy)
}

func BenchmarkCreateGuest(b *testing.B) {
	s, _ := openStore(b)
	b.SetParallelism(32)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if _, err := s.CreateGuest(b.Context(), "Guest"); err != nil {
				b.Error(err)
			}
		}
	})
}
