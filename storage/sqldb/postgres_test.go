package sqldb_test

import (
	"database/sql"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/storage/servicetest"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func TestConcurrentStartsMigrateOnceAndShareOneSecret(t *testing.T) {
	location := sqldb.Location{DatabaseURL: sqldbtest.CreatePostgresSchema(t)}
	var nodes sync.WaitGroup
	secrets := make([]string, 4)
	for node := range secrets {
		nodes.Go(func() {
			for _, schema := range []sqldb.Schema{sqldb.Rooms, sqldb.Main} {
				db, err := sqldb.Open(t.Context(), location, schema)
				if !assert.NoError(t, err) {
					return
				}
				if schema == sqldb.Main {
					secret, err := db.LoadOrStoreSecret(t.Context(), "a name", []byte(strconv.Itoa(node)))
					assert.NoError(t, err)
					secrets[node] = string(secret)
				}
				assert.NoError(t, db.Close())
			}
		})
	}
	nodes.Wait()
	assert.Equal(t, strings.Repeat(secrets[0], 4), strings.Join(secrets, ""))
	assert.Len(t, secrets[0], 1)
}

func TestDeadlockIsRetried(t *testing.T) {
	db := sqldbtest.OpenAt(t, sqldb.Location{DatabaseURL: sqldbtest.CreatePostgresSchema(t)}, sqldb.Rooms)
	var writers, firstLocksHeld sync.WaitGroup
	var attempts atomic.Int32
	firstLocksHeld.Add(2)
	for _, keys := range [][2]string{{"a", "b"}, {"b", "a"}} {
		waitForBoth := sync.OnceFunc(func() { firstLocksHeld.Done(); firstLocksHeld.Wait() })
		writers.Go(func() {
			assert.NoError(t, db.Write(t.Context(), func(tx *sql.Tx) error {
				attempts.Add(1)
				err := db.LockKey(t.Context(), tx, keys[0])
				if waitForBoth(); err != nil {
					return err
				}
				return db.LockKey(t.Context(), tx, keys[1])
			}))
		})
	}
	writers.Wait()
	assert.GreaterOrEqual(t, attempts.Load(), int32(3))
}

func TestPausedWriterLosesItsRowLocks(t *testing.T) {
	db := sqldbtest.OpenAt(t, sqldb.Location{DatabaseURL: sqldbtest.CreatePostgresSchema(t)}, sqldb.Rooms)
	_, err := db.Writer.ExecContext(t.Context(), `CREATE TABLE epochs AS SELECT 1 AS epoch`)
	require.NoError(t, err)
	err = db.Write(t.Context(), func(paused *sql.Tx) error {
		require.NoError(t, paused.QueryRowContext(t.Context(), `SELECT epoch FROM epochs`+db.ForShare).Scan(new(int)))
		_, err := db.Writer.ExecContext(t.Context(), `SELECT epoch FROM epochs`+db.ForUpdate+` NOWAIT`)
		require.ErrorContains(t, err, "could not obtain lock")
		_, err = db.Writer.ExecContext(t.Context(), `UPDATE epochs SET epoch = 2`)
		require.NoError(t, err)
		return nil
	})
	require.Error(t, err, "the paused transaction must not commit")
}

func TestUnresponsiveConnectionIsClosed(t *testing.T) {
	location := sqldb.Location{DatabaseURL: sqldbtest.CreatePostgresSchema(t)}
	db := sqldbtest.OpenAt(t, location, sqldb.Rooms.WithStatementTimeout(time.Second))
	err := db.Write(t.Context(), func(tx *sql.Tx) error {
		_, err := tx.ExecContext(t.Context(), `SET statement_timeout = 0`)
		require.NoError(t, err)
		_, err = tx.ExecContext(t.Context(), `SELECT pg_sleep(10)`)
		return err
	})
	require.ErrorIs(t, err, net.ErrClosed)
	require.NoError(t, db.Write(t.Context(), func(*sql.Tx) error { return nil }))
}

func TestExclusiveAndSharedLocksConflict(t *testing.T) {
	for _, c := range []struct {
		first, second sqldb.LockMode
		expectedErr   error
	}{
		{sqldb.LockExclusive, sqldb.LockExclusive, sqldb.ErrLocked}, {sqldb.LockExclusive, sqldb.LockShared, sqldb.ErrLocked},
		{sqldb.LockShared, sqldb.LockExclusive, sqldb.ErrLocked}, {sqldb.LockShared, sqldb.LockShared, nil},
	} {
		t.Run(string(c.first+" then "+c.second), func(t *testing.T) {
			t.Parallel()
			url, onLost := sqldbtest.CreatePostgresSchema(t), func(err error) { t.Error(err) }
			first, err := sqldb.AcquireAdvisoryLock(t.Context(), url, c.first, onLost)
			require.NoError(t, err)
			second, err := sqldb.AcquireAdvisoryLock(t.Context(), url, c.second, onLost)
			require.Equal(t, c.expectedErr, err)
			require.NoError(t, first.Close())
			if err != nil {
				second, err = sqldb.AcquireAdvisoryLock(t.Context(), url, c.second, onLost)
				require.NoError(t, err)
			}
			require.NoError(t, second.Close())
		})
	}
}

func TestQueriesAndAdvisoryLockSurviveARestart(t *testing.T) {
	sqldbtest.CreatePostgresSchema(t) // skips the test in the SQLite run
	server := servicetest.StartPostgres(t)
	db := sqldbtest.OpenAt(t, sqldb.Location{DatabaseURL: server.URL}, sqldb.Main)
	onLost := make(chan error, 2)
	advisoryLock, err := sqldb.AcquireAdvisoryLock(t.Context(), server.URL, sqldb.LockExclusive, func(err error) { onLost <- err })
	require.NoError(t, err)
	defer func() { require.NoError(t, advisoryLock.Close()) }()

	for round := range 3 {
		require.NoError(t, db.Write(t.Context(), func(tx *sql.Tx) error {
			_, err := tx.ExecContext(t.Context(), `INSERT INTO secrets VALUES ($1, '')`, strconv.Itoa(round))
			return err
		}))
		names, err := sqldb.QueryAll(t.Context(), db.Reader, sqldb.ScanColumn[string], `SELECT name FROM secrets`)
		require.NoError(t, err)
		require.Len(t, names, round+1)
		if round < 2 {
			require.NoError(t, server.Restart())
		}
	}

	// A competing server may acquire the lock before it is reacquired. One of the two must get ErrLocked.
	competingLock, err := sqldb.AcquireAdvisoryLock(t.Context(), server.URL, sqldb.LockExclusive, func(err error) { onLost <- err })
	if err == nil {
		defer func() { require.NoError(t, competingLock.Close()) }()
		err = <-onLost
	}
	require.ErrorIs(t, err, sqldb.ErrLocked)
}

func TestConnectionErrorIsOneLineWithoutPassword(t *testing.T) {
	port, err := servicetest.FindFreePort()
	require.NoError(t, err)
	for options, cause := range map[string]string{"": "refused", "?sslmode=perhaps": "sslmode", "?password=hunter2&connect_timeout=soon": "soon"} {
		_, err := sqldb.Open(t.Context(), sqldb.Location{DatabaseURL: "postgres://felt:hunter2@127.0.0.1:" + port + options}, sqldb.Main)
		require.ErrorContains(t, err, cause)
		assert.Regexp(t, "^[^\n]*DATABASE_URL[^\n]*$", err.Error())
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestSessionSettingsApplyWithTargetSessionAttrs(t *testing.T) {
	db := sqldbtest.OpenAt(t, sqldb.Location{DatabaseURL: sqldbtest.CreatePostgresSchema(t) + "&target_session_attrs=read-write"}, sqldb.Rooms)
	for expected, pool := range map[string]*sql.DB{"off 5s 2s": db.Writer, "on 1min 0": db.Reader} {
		var settings string
		require.NoError(t, pool.QueryRowContext(t.Context(), `SELECT concat_ws(' ', current_setting('transaction_read_only'),
			current_setting('statement_timeout'), current_setting('idle_in_transaction_session_timeout'))`).Scan(&settings))
		assert.Equal(t, expected, settings)
	}
}

// The test enumerates PostgreSQL's tables, so it also covers those of later migrations.
func TestMoveCopiesEveryTable(t *testing.T) {
	location := sqldb.Location{DataDir: t.TempDir(), DatabaseURL: sqldbtest.CreatePostgresSchema(t)}
	var sourceColumns []string
	for _, schema := range []sqldb.Schema{sqldb.Main, sqldb.Rooms} {
		columns, err := sqldb.QueryAll(t.Context(), sqldbtest.OpenAt(t, sqldb.Location{DataDir: location.DataDir}, schema).Reader, sqldb.ScanColumn[string],
			`SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*'`)
		require.NoError(t, err)
		sourceColumns = append(sourceColumns, columns...)
	}
	rowCounts, err := sqldb.MoveToPostgres(t.Context(), location)
	require.NoError(t, err)
	targetColumns, err := sqldb.QueryAll(t.Context(), sqldbtest.OpenAt(t, location, sqldb.Main).Reader, sqldb.ScanColumn[string],
		`SELECT table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = current_schema()`)
	require.NoError(t, err)
	assert.ElementsMatch(t, sourceColumns, targetColumns)
	for _, column := range targetColumns {
		if table, _, _ := strings.Cut(column, "."); !strings.HasPrefix(table, "migrations_") {
			assert.Contains(t, rowCounts, table)
		}
	}
}
