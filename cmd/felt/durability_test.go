package main

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/app"
	"felt/config"
	"felt/storage/accounts"
	"felt/storage/retention"
	"felt/storage/servicetest"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func startAndStop(t *testing.T, cfg config.Config) error {
	t.Helper()
	server, err := app.New(t.Context(), app.Options{Config: cfg, Clock: clockwork.NewFakeClock()})
	if err == nil {
		require.NoError(t, server.Close(t.Context()))
	}
	return err
}

func tryBackup(t *testing.T, cfg config.Config) error {
	t.Helper()
	return (&backupCommand{OutputDirectory: filepath.Join(t.TempDir(), "backup")}).createBackup(t.Context(), cfg, io.Discard)
}

func TestMissingOrEmptyDatabaseIsRejected(t *testing.T) {
	s := startOnSQLite(t)
	guest := s.CreateGuest("Olga")
	s.Stop()
	for name, c := range map[string]struct {
		deleted             []string
		truncated, expected string
	}{
		"rooms.db missing":       {[]string{"rooms.db"}, "", "rooms.db is missing"},
		"felt.db missing":        {[]string{"felt.db"}, "", "felt.db is missing"},
		"both missing":           {[]string{"rooms.db", "felt.db"}, "", "rooms.db is missing"},
		"rooms.db empty":         {nil, "rooms.db", "rooms.db is empty"},
		"felt.db empty":          {nil, "felt.db", "felt.db is empty"},
		"missing without marker": {[]string{"rooms.db", sqldb.StorageMarkerFile}, "", "rooms.db is missing"},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := s.Config
			cfg.DataDir = t.TempDir()
			require.NoError(t, os.CopyFS(cfg.DataDir, os.DirFS(s.Config.DataDir)))
			for _, file := range c.deleted {
				require.NoError(t, os.Remove(filepath.Join(cfg.DataDir, file)))
			}
			if c.truncated != "" {
				require.NoError(t, os.Truncate(filepath.Join(cfg.DataDir, c.truncated), 0))
			}
			// The second start shows that the first has created nothing.
			for _, err := range []error{startAndStop(t, cfg), startAndStop(t, cfg), tryBackup(t, cfg)} {
				require.ErrorContains(t, err, c.expected)
				require.ErrorContains(t, err, "restore a backup")
			}
		})
	}

	require.NoError(t, os.Remove(filepath.Join(s.Config.DataDir, "rooms.db")))
	require.NoError(t, os.WriteFile(filepath.Join(s.Config.DataDir, sqldb.StorageMarkerFile), []byte("\uFEFFNew\r\n"), 0o600))
	s.Resume()
	assert.Equal(t, http.StatusOK, guest.Call("GET", "/api/me", nil).Status)
}

func TestJournalsWithoutDatabasesAreRejected(t *testing.T) {
	cfg, err := config.Load(map[string]string{"DATA_DIR": t.TempDir(), "JOURNAL_DIR": filepath.Join(t.TempDir(), "[hands]")})
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Join(cfg.JournalDir, "r_6xn2bkagdthe37hb"), 0o700))
	require.ErrorContains(t, startAndStop(t, cfg), "rooms.db is missing")
}

func TestDamagedDatabaseFailsHealthCheckAndBackup(t *testing.T) {
	s := startOnSQLite(t)
	s.CreateGuest("a name to find in the file")
	require.Equal(t, http.StatusOK, s.Call("GET", "/healthz", nil).Status)
	s.Stop()
	// The server does not read the users table at startup.
	const pageSize = 4096
	path := filepath.Join(s.Config.DataDir, "felt.db")
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	pageStart := bytes.Index(content, []byte("a name to find in the file")) / pageSize * pageSize
	require.Positive(t, pageStart)
	clear(content[pageStart : pageStart+pageSize])
	require.NoError(t, os.WriteFile(path, content, 0o600))

	require.ErrorIs(t, tryBackup(t, s.Config), sqldb.ErrDamaged)
	s.Resume()
	s.WaitUntil("/healthz to fail", func() bool { return s.Call("GET", "/healthz", nil).Status == http.StatusServiceUnavailable })
	assert.Contains(t, s.Logs.String(), `"alarm":"database_damaged"`)
	s.Stop()

	clear(content[:pageSize])
	require.NoError(t, os.WriteFile(path, content, 0o600))
	require.ErrorIs(t, startAndStop(t, s.Config), sqldb.ErrDamaged)
}

func TestStartOnPostgresMarksSQLiteFilesStale(t *testing.T) {
	databaseURL := sqldbtest.CreatePostgresSchema(t)
	s := startOnSQLite(t)
	s.Stop()
	postgresConfig := s.Config
	postgresConfig.DatabaseURL = databaseURL
	require.NoError(t, startAndStop(t, postgresConfig))
	require.ErrorContains(t, startAndStop(t, s.Config), "set DATABASE_URL")
	require.NoError(t, os.Remove(filepath.Join(s.Config.DataDir, sqldb.StorageMarkerFile)))
	require.NoError(t, startAndStop(t, s.Config))
}

func TestGuestsSurviveAStartWithTheClockAhead(t *testing.T) {
	s := startOnSQLite(t)
	guest, correctTime := s.CreateGuest("Olga"), s.Clock.Now()
	s.Stop()
	s.Clock.Advance(200 * 24 * time.Hour)
	s.Resume()
	assert.Contains(t, s.Logs.String(), `"event":"retention.clock"`)
	s.CreateGuest("Ivan") // a write, which waits for the first sweep's transaction
	s.Stop()
	s.Clock = clockwork.NewFakeClockAt(correctTime)
	s.Resume()
	require.Equal(t, http.StatusOK, guest.Call("GET", "/api/me", nil).Status)
	require.NotContains(t, s.Logs.String(), "retention.deleted")

	s.Clock.Advance(accounts.SessionIdleTimeout + retention.ConfirmationPeriod)
	s.WaitUntil("the sweep to log the deleted guest", func() bool {
		s.Clock.Advance(time.Hour)
		return strings.Contains(s.Logs.String(), `"event":"retention.deleted","kind":"sessions","count":1,"guestCount":1`)
	})
}

func TestServerRunsThroughPgBouncerOnAReadWriteSession(t *testing.T) {
	sqldbtest.CreatePostgresSchema(t) // skips the test in the SQLite run
	postgres := servicetest.StartPostgres(t)
	s := startOnSQLite(t, publicURL)
	in := populateServer(s)
	s.Stop()
	s.Config.DatabaseURL = servicetest.StartPgBouncer(t, postgres, "transaction").URL
	require.ErrorContains(t, startAndStop(t, s.Config), "set pool_mode to session")

	s.Config.DatabaseURL = servicetest.StartPgBouncer(t, postgres, "session").URL + "&target_session_attrs=read-write"
	defer s.Stop() // before PgBouncer stops
	require.NoError(t, moveToPostgres(t.Context(), s.Config, io.Discard))
	s.Resume()
	secondConfig := s.Config
	secondConfig.DataDir = t.TempDir()
	require.ErrorIs(t, startAndStop(t, secondConfig), sqldb.ErrLocked)
	s.Restart()
	in.verifyAndResume(s)
}
