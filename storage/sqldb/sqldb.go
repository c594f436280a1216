// Package sqldb opens and migrates Felt's databases.
//
// Stores write each query once, in SQL that SQLite and PostgreSQL both run: $1 placeholders,
// times as BIGINT milliseconds, TEXT ids, ON CONFLICT and RETURNING.
//
// SQLite runs one transaction at a time, and PostgreSQL many, at READ COMMITTED. A read-modify-write transaction
// must therefore lock what it reads: with an UPDATE, ForUpdate or, for rows that do not exist yet, LockKey.
package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"modernc.org/sqlite"
	sqlitecode "modernc.org/sqlite/lib"

	"felt/storage/groupcommit"
)

// Schema names a set of tables with migrations of its own.
type Schema struct {
	name, file string
	// These apply to writers on PostgreSQL, so that a paused node loses its locks.
	statementTimeout, idleTransactionTimeout time.Duration
}

var (
	// Main holds accounts, the arena and the lab.
	Main = Schema{"main", "felt.db", time.Minute, 5 * time.Second}
	// Rooms holds the room log and finished hands. It is separate from Main so that other writes do not delay a room's commit.
	Rooms = Schema{"rooms", "rooms.db", 5 * time.Second, 2 * time.Second}
)

// Location selects PostgreSQL if DatabaseURL is set, and otherwise SQLite files in DataDir.
type Location struct {
	DataDir     string
	DatabaseURL string
}

// GetPath returns the path of the SQLite file for schema.
func (l Location) GetPath(schema Schema) string { return filepath.Join(l.DataDir, schema.file) }

// DB is one open database.
type DB struct {
	// Writer has a single connection on SQLite: inside Write, use the transaction, or the call deadlocks.
	Writer *sql.DB
	// Reader is a small read-only pool that never waits for the writer.
	Reader *sql.DB
	// ForShare and ForUpdate end a SELECT, to lock its rows until the transaction ends. Each begins
	// with a space, and is empty on SQLite.
	ForShare, ForUpdate string

	isPostgres bool
	batches    *groupcommit.Committer[*batchedWrite]
	prepared   sync.Map // a reader's *sql.Stmt, by its query
}

const readConnections = 4

func newDB(writer, reader *sql.DB) *DB {
	db := &DB{Writer: writer, Reader: reader}
	db.batches = groupcommit.Start(groupcommit.Options[*batchedWrite]{Commit: db.commitBatch, DiscardOnClose: true})
	return db
}

// Open opens or creates the database, and applies pending migrations.
func Open(ctx context.Context, location Location, schema Schema) (*DB, error) {
	if location.DatabaseURL != "" {
		db, err := openPostgres(ctx, location.DatabaseURL, schema)
		return db, wrapPostgresError(err)
	}
	db, err := openSQLite(ctx, location.GetPath(schema), schema)
	if isCorrupt(err) {
		return nil, newDamagedError(location.GetPath(schema), err)
	} else if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", location.GetPath(schema), err)
	}
	return db, nil
}

// Write runs change in a transaction, and returns nil once it is durable.
// After a PostgreSQL deadlock it retries, so change must be safe to rerun.
func (db *DB) Write(ctx context.Context, change func(*sql.Tx) error) (err error) {
	for range deadlockAttempts {
		if err = db.runTransaction(ctx, change); !hasCode(err, codeDeadlock) {
			break
		}
	}
	return err
}

func (db *DB) runTransaction(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := db.Writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit, and frees the writer after a panic
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// QueryRowPrepared is Reader.QueryRowContext with a cached prepared statement. query must be a constant.
func (db *DB) QueryRowPrepared(ctx context.Context, query string, args ...any) *sql.Row {
	cached, found := db.prepared.Load(query)
	if !found {
		prepared, err := db.Reader.PrepareContext(ctx, query) //nolint:sqlclosecheck // it closes with its pool
		if err != nil {
			return db.Reader.QueryRowContext(ctx, query, args...) // only database/sql can construct a Row that holds the error
		}
		cached, _ = db.prepared.LoadOrStore(query, prepared)
	}
	statement, _ := cached.(*sql.Stmt)
	return statement.QueryRowContext(ctx, args...)
}

// LockKey acquires an advisory lock on key until tx ends. Use it when there
// is no row to lock, such as for a count that limits an insert.
func (db *DB) LockKey(ctx context.Context, tx *sql.Tx, key string) error {
	if !db.isPostgres {
		return nil
	}
	_, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(`+lockKey+`)`, key)
	return err
}

// LoadOrStoreSecret stores proposal under name unless a value exists, and returns the stored value,
// so that all nodes share the first one's secret. db must have the Main schema.
func (db *DB) LoadOrStoreSecret(ctx context.Context, name string, proposal []byte) (storedValue []byte, err error) {
	err = db.Writer.QueryRowContext(ctx, `
		INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = secrets.value RETURNING value`,
		name, proposal).Scan(&storedValue)
	return storedValue, err
}

// Close closes the readers and then the writer, which checkpoints SQLite's write-ahead log.
func (db *DB) Close() error {
	return errors.Join(db.batches.Close(), db.Reader.Close(), db.Writer.Close())
}

// IsUniqueViolation reports whether err comes from a UNIQUE or PRIMARY KEY constraint.
func IsUniqueViolation(err error) bool {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() == sqlitecode.SQLITE_CONSTRAINT_UNIQUE || cause.Code() == sqlitecode.SQLITE_CONSTRAINT_PRIMARYKEY
	}
	return hasCode(err, codeUniqueViolation)
}

// IsFull reports whether err means that the database or the disk is full.
func IsFull(err error) bool {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() == sqlitecode.SQLITE_FULL
	}
	return hasCode(err, codeDiskFull) || errors.Is(err, syscall.ENOSPC)
}
