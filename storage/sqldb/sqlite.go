package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
)

var sqliteDialect = dialect{
	goose:     goose.DialectSQLite3,
	Blob:      "BLOB",
	SerialKey: "INTEGER PRIMARY KEY AUTOINCREMENT",
	ByteOrder: "COLLATE BINARY",
	Clustered: "WITHOUT ROWID",
}

const (
	busyTimeoutPragma = "busy_timeout(5000)"
	// On macOS, fsync leaves data in the drive's cache, and only F_FULLFSYNC survives a power failure.
	// The pragma also applies to checkpoints, and has no effect on other systems.
	fullFsyncPragma = "fullfsync(1)"
)

// fdatasync is as durable as fsync, and does not also write the file's timestamps. The call fails on macOS and Windows, which keep their own.
func init() { _, _ = sqlite.Fdatasync(true) }

func openSQLite(ctx context.Context, path string, schema Schema) (*DB, error) {
	if err := createPrivateFile(path); err != nil {
		return nil, err
	}
	// Writes touch few pages, so a 500 KB cache performs as well as the default 2 MB.
	writer, err := openPool(path, 1, url.Values{
		"_pragma": {
			busyTimeoutPragma, fullFsyncPragma, "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)", "journal_size_limit(67108864)", "cache_size(-500)",
		},
		"_txlock": {"immediate"},
	})
	if err != nil {
		return nil, err
	}
	reader, err := openPool(path, readConnections, url.Values{"_pragma": {busyTimeoutPragma, "query_only(1)"}})
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	db := newDB(writer, reader)
	if err := applyMigrations(ctx, writer, sqliteDialect, schema); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// createPrivateFile creates path with mode 0600. With SQLite's default mode, every local user could read deck seeds.
// An existing file is not opened: closing it would release this process's POSIX locks on it.
func createPrivateFile(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Clean(path), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func openPool(path string, connections int, options url.Values) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options.Encode()}
	connector, err := sqlite.NewConnector(address.String())
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(cachingConnector{connector})
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool, nil
}
