package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// RowCounts maps each table to the number of rows that MoveToPostgres copied.
type RowCounts map[string]int64

// MoveToPostgres copies the SQLite databases in location.DataDir into the empty PostgreSQL database at
// location.DatabaseURL, in one transaction. It fails while a server uses either. The files are kept, and marked as stale.
// It accepts files that are already marked, so that it can be repeated after a crash before its commit.
func MoveToPostgres(ctx context.Context, location Location) (RowCounts, error) {
	if _, err := readInstallationState(location.DataDir); err != nil {
		return nil, err
	}
	if err := requireDatabases(location.DataDir); err != nil {
		return nil, err
	}
	lock, err := LockDirectory(location.DataDir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = lock.Close() }()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	databaseLock, err := AcquireAdvisoryLock(ctx, location.DatabaseURL, LockExclusive, cancel)
	if err != nil {
		return nil, err
	}
	defer func() { _ = databaseLock.Close() }()

	config, err := buildConnectionConfig(location.DatabaseURL, nil)
	if err != nil {
		return nil, wrapPostgresError(err)
	}
	target, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, wrapPostgresError(err)
	}
	defer func() { _ = target.Close(ctx) }()
	rowCounts := RowCounts{}
	return rowCounts, pgx.BeginFunc(ctx, target, func(tx pgx.Tx) error {
		for _, schema := range schemas {
			if err := moveSchema(ctx, location, schema, tx, rowCounts); err != nil {
				return err
			}
		}
		// The marker precedes the commit, so that the two copies can never both be served.
		return WriteStorageState(location.DataDir, StoragePostgres)
	})
}

func moveSchema(ctx context.Context, location Location, schema Schema, target pgx.Tx, rowCounts RowCounts) error {
	if err := checkIntegrity(ctx, location.GetPath(schema), fullCheck); err != nil {
		return err
	}
	source, err := Open(ctx, Location{DataDir: location.DataDir}, schema)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	if err := migratePostgres(ctx, location.DatabaseURL, schema); err != nil {
		return wrapPostgresError(err)
	}
	tables, err := listTablesParentsFirst(ctx, source.Reader)
	if err != nil {
		return err
	}
	if err := deleteSeedRows(ctx, schema, target, tables); err != nil {
		return err
	}
	for _, table := range tables {
		if rowCounts[table], err = copyTable(ctx, source.Reader, target, table); err == nil {
			err = continueSequence(ctx, source.Reader, target, table)
		}
		if err != nil {
			return fmt.Errorf("cannot copy the table %s: %w", table, err)
		}
	}
	return nil
}

// listTablesParentsFirst lists a SQLite database's tables, each after those that it refers to.
func listTablesParentsFirst(ctx context.Context, db *sql.DB) ([]string, error) {
	return QueryAll(ctx, db, ScanColumn[string], `
		WITH RECURSIVE descent (name, depth) AS (
			SELECT name, 0 FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB $1
			UNION
			SELECT child.name, depth + 1 FROM descent, sqlite_schema child, pragma_foreign_key_list(child.name) link
			WHERE link."table" = descent.name AND child.name <> descent.name AND depth < (SELECT count(*) FROM sqlite_schema)
		)
		SELECT name FROM descent GROUP BY name ORDER BY max(depth), name`, versionTablePrefix+"*")
}

func quoteIdentifier(name string) string { return pgx.Identifier{name}.Sanitize() }

// deleteSeedRows deletes the rows that migrations insert, and returns an error if a table has more.
func deleteSeedRows(ctx context.Context, schema Schema, target pgx.Tx, tables []string) error {
	emptyDB, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return err
	}
	defer func() { _ = emptyDB.Close() }()
	emptyDB.SetMaxOpenConns(1) // each connection would have a database of its own
	if err := applyMigrations(ctx, emptyDB, sqliteDialect, schema); err != nil {
		return err
	}
	for _, table := range slices.Backward(tables) {
		var seedRowCount, rowCount int64
		countQuery := `SELECT count(*) FROM ` + quoteIdentifier(table)
		if err := errors.Join(emptyDB.QueryRowContext(ctx, countQuery).Scan(&seedRowCount), target.QueryRow(ctx, countQuery).Scan(&rowCount)); err != nil {
			return err
		}
		if rowCount > seedRowCount {
			return fmt.Errorf("the database in DATABASE_URL has been used (%s has rows): set DATABASE_URL to an empty database", table)
		}
		if _, err := target.Exec(ctx, `DELETE FROM `+quoteIdentifier(table)); err != nil {
			return err
		}
	}
	return nil
}

func copyTable(ctx context.Context, source *sql.DB, target pgx.Tx, table string) (int64, error) {
	rows, err := source.QueryContext(ctx, `SELECT * FROM `+quoteIdentifier(table))
	if err != nil {
		return 0, err
	}
	defer func() { _ = rows.Close() }()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return 0, err
	}
	names, values, destinations := make([]string, len(columns)), make([]any, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		names[i], destinations[i] = column.Name(), &values[i]
	}
	return target.CopyFrom(ctx, pgx.Identifier{table}, names, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		err := rows.Scan(destinations...)
		for i, value := range values {
			values[i] = convertForPostgres(value, columns[i].DatabaseTypeName())
		}
		return values, err
	}))
}

func convertForPostgres(value any, declaredType string) any {
	switch value := value.(type) {
	case int64:
		if strings.EqualFold(declaredType, "BOOLEAN") {
			return value != 0
		}
	case string:
		return sanitizeText(value)
	case []byte:
		if value == nil {
			return []byte{} // the driver reads an empty blob as nil, which would become NULL
		}
	}
	return value
}

// continueSequence restarts table's identity sequence after its highest key, or after the highest in sqlite_sequence.
func continueSequence(ctx context.Context, source *sql.DB, target pgx.Tx, table string) error {
	var key string
	err := target.QueryRow(ctx, `SELECT attname FROM pg_attribute WHERE attrelid = $1::text::regclass AND attidentity <> ''`, quoteIdentifier(table)).Scan(&key)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	var lastAssignedKey int64
	if err := source.QueryRowContext(ctx, `SELECT COALESCE(max(seq), 0) FROM sqlite_sequence WHERE name = $1`, table).Scan(&lastAssignedKey); err != nil {
		return err
	}
	_, err = target.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, $2), GREATEST(max(`+quoteIdentifier(key)+`), $3::bigint) + 1, false) FROM `+quoteIdentifier(table),
		quoteIdentifier(table), key, lastAssignedKey)
	return err
}
