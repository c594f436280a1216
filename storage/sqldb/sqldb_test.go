package sqldb_test

import (
	"database/sql"
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func openNumbersTable(t *testing.T) (db *sqldb.DB, insert func(int) func(*sql.Tx) error, listStored func() []int) {
	t.Helper()
	db = sqldbtest.Open(t, sqldb.Rooms)
	_, err := db.Writer.ExecContext(t.Context(), `CREATE TABLE numbers (n BIGINT PRIMARY KEY CHECK (n >= 0))`)
	require.NoError(t, err)
	insert = func(n int) func(*sql.Tx) error {
		return func(tx *sql.Tx) error {
			_, err := tx.ExecContext(t.Context(), `INSERT INTO numbers VALUES ($1)`, n)
			return err
		}
	}
	return db, insert, func() []int {
		numbers, err := sqldb.QueryAll(t.Context(), db.Reader, sqldb.ScanColumn[int], `SELECT n FROM numbers ORDER BY n`)
		require.NoError(t, err)
		return numbers
	}
}

func TestWriteIsAllOrNothing(t *testing.T) {
	db, insert, listStored := openNumbersTable(t)
	require.NoError(t, db.Write(t.Context(), insert(1)))
	err := db.Write(t.Context(), func(tx *sql.Tx) error { return errors.Join(insert(2)(tx), insert(1)(tx)) })
	assert.True(t, sqldb.IsUniqueViolation(err))
	assert.False(t, sqldb.IsUniqueViolation(db.Write(t.Context(), insert(-1))))
	assert.Panics(t, func() {
		_ = db.Write(t.Context(), func(tx *sql.Tx) error { panic(insert(3)(tx)) })
	})
	require.NoError(t, db.Write(t.Context(), insert(4)))
	assert.Equal(t, []int{1, 4}, listStored())
}

func TestBatchReturnsAnErrorOnlyToTheFailingCaller(t *testing.T) {
	db, insert, listStored := openNumbersTable(t)
	var writers sync.WaitGroup
	var duplicates atomic.Int32
	for i := range 60 {
		writers.Go(func() {
			if err := db.WriteBatched(t.Context(), insert(i%50)); err != nil && assert.True(t, sqldb.IsUniqueViolation(err)) {
				duplicates.Add(1)
			}
		})
	}
	writers.Wait()
	assert.EqualValues(t, 10, duplicates.Load())
	assert.Len(t, listStored(), 50)
}

func TestBatchPanicsOnTheCallersGoroutineAndFailsAfterClose(t *testing.T) {
	db, insert, listStored := openNumbersTable(t)
	assert.PanicsWithValue(t, "bug", func() {
		_ = db.WriteBatched(t.Context(), func(tx *sql.Tx) error { _ = insert(1)(tx); panic("bug") })
	})
	require.NoError(t, db.WriteBatched(t.Context(), insert(2)))
	assert.Equal(t, []int{2}, listStored())
	require.NoError(t, db.Close())
	require.Error(t, db.WriteBatched(t.Context(), insert(3)))
}

func TestPlaceholdersBindByNumberAndTheReaderIsReadOnly(t *testing.T) {
	db := sqldbtest.Open(t, sqldb.Main)
	var text string
	require.NoError(t, db.Reader.QueryRowContext(t.Context(), `SELECT CAST($2 AS TEXT) || $1 || $2`, "a", "b").Scan(&text))
	assert.Equal(t, "bab", text)
	_, err := db.Reader.ExecContext(t.Context(), `DELETE FROM users`)
	require.Error(t, err)
}

func TestDatabaseIsDurableAndRejectsANewerSchema(t *testing.T) {
	location := sqldb.Location{DataDir: filepath.Join(t.TempDir(), "my data #1 100% 德州")}
	for _, statement := range []string{`SELECT 1`, `INSERT INTO migrations_main (version_id, is_applied) VALUES (9999, 1)`} {
		db, err := sqldb.Open(t.Context(), location, sqldb.Main)
		require.NoError(t, err)
		var settings string
		require.NoError(t, db.Writer.QueryRowContext(t.Context(),
			`SELECT journal_mode || synchronous || foreign_keys || fullfsync
			FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys, pragma_fullfsync`).Scan(&settings))
		assert.Equal(t, "wal211", settings)
		assert.FileExists(t, location.GetPath(sqldb.Main)+"-wal")
		_, err = db.Writer.ExecContext(t.Context(), statement)
		require.NoError(t, errors.Join(err, db.Close()))
	}
	_, err := sqldb.Open(t.Context(), location, sqldb.Main)
	require.ErrorContains(t, err, "a newer Felt wrote it")
}

func TestLockIsExclusive(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	first, err := sqldb.LockDirectory(dir)
	require.NoError(t, err)
	_, err = sqldb.LockDirectory(dir)
	require.ErrorContains(t, err, "another Felt process is already using DATA_DIR")
	require.NoError(t, first.Close())
	second, err := sqldb.LockDirectory(dir)
	require.NoError(t, err)
	require.NoError(t, second.Close())
}

func TestAnyTextOrNumberCanBeLookedUp(t *testing.T) {
	db := sqldbtest.Open(t, sqldb.Main)
	found, err := sqldb.QueryAll(t.Context(), db.Reader, sqldb.ScanColumn[string],
		`SELECT id FROM lab_tables WHERE id = $1 OR id = $2 OR slot = $3`, "01\x00", new("01\xff"), int64(1)<<40)
	require.NoError(t, err)
	assert.Empty(t, found)
}
