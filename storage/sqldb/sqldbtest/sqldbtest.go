// Package sqldbtest creates an isolated database for each test: a SQLite file, or a
// schema in the PostgreSQL database in FELT_TEST_DATABASE_URL.
package sqldbtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"felt/storage/servicetest"
	"felt/storage/sqldb"
)

// Open returns an empty, migrated database that is closed when the test ends.
func Open(t testing.TB, schema sqldb.Schema) *sqldb.DB {
	t.Helper()
	return OpenAt(t, sqldb.Location{DataDir: t.TempDir(), DatabaseURL: CreateDatabaseURL(t)}, schema)
}

// OpenAt opens a database, and closes it when the test ends.
func OpenAt(t testing.TB, location sqldb.Location, schema sqldb.Schema) *sqldb.DB {
	t.Helper()
	db, err := sqldb.Open(t.Context(), location, schema)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

// CreateDatabaseURL creates an empty schema and returns its DATABASE_URL, or returns "" if the tests run on SQLite.
func CreateDatabaseURL(t testing.TB) string {
	t.Helper()
	database := os.Getenv(servicetest.DatabaseURLVariable)
	if database == "" {
		return ""
	}
	schema := "test_" + strings.ToLower(rand.Text())
	execute := func(statement string) {
		session, err := pgx.Connect(context.Background(), database)
		require.NoError(t, err)
		defer func() { _ = session.Close(context.Background()) }()
		_, err = session.Exec(context.Background(), statement)
		require.NoError(t, err)
	}
	execute(`CREATE SCHEMA ` + schema)
	t.Cleanup(func() {
		// A statement can run briefly after its client disconnects, and could deadlock with the DROP.
		execute(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = '` + schema + `';
			DROP SCHEMA ` + schema + ` CASCADE`)
	})

	address, err := url.Parse(database)
	require.NoError(t, err)
	options := address.Query()
	options.Set("search_path", schema)
	options.Set("application_name", schema)
	address.RawQuery = options.Encode()
	return address.String()
}

// CreatePostgresSchema is CreateDatabaseURL for a test that requires PostgreSQL. It skips the test on SQLite.
func CreatePostgresSchema(t testing.TB) string {
	t.Helper()
	address := CreateDatabaseURL(t)
	if address == "" {
		t.Skip("needs PostgreSQL: run .ci/run services")
	}
	return address
}
