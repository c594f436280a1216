package sqldb_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func TestCachedStatementsSurviveErrorsEvictionAndSchemaChanges(t *testing.T) {
	db := sqldbtest.Open(t, sqldb.Main)
	execute := func(query string, args ...any) error {
		_, err := db.Writer.ExecContext(t.Context(), query, args...)
		return err
	}
	const insert, distinctStatementCount = `INSERT INTO numbers (value) VALUES ($1)`, 200
	require.Error(t, execute(insert, 1))
	require.NoError(t, execute(`CREATE TABLE numbers (value BIGINT PRIMARY KEY)`))
	require.NoError(t, execute(insert, 1))
	require.True(t, sqldb.IsUniqueViolation(execute(insert, 1)))
	require.NoError(t, execute(`ALTER TABLE numbers ADD COLUMN label TEXT`))
	require.NoError(t, execute(insert, 2))
	for index := range distinctStatementCount {
		require.NoError(t, execute(fmt.Sprintf(`DELETE FROM numbers WHERE value = $1 - %d`, index), 0))
	}
	require.NoError(t, execute(insert, 3))
	values, err := sqldb.QueryAll(t.Context(), db.Reader, sqldb.ScanColumn[int], `SELECT value FROM numbers ORDER BY value`)
	require.NoError(t, err)
	require.Equal(t, []int{1, 2, 3}, values)
}
