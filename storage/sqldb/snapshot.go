package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
)

// schemas lists Rooms first, so that every user in its snapshot is in the later snapshot of the accounts.
var schemas = []Schema{Rooms, Main}

// WriteSnapshot writes a consistent copy of each SQLite database in dataDir to outputDirectory. A server may
// be writing concurrently. Nothing is migrated, so the release that wrote them can open the copies.
func WriteSnapshot(ctx context.Context, dataDir, outputDirectory string) error {
	if err := requireInstallation(dataDir); err != nil {
		return err
	}
	for _, schema := range schemas {
		source, target := Location{DataDir: dataDir}.GetPath(schema), Location{DataDir: outputDirectory}.GetPath(schema)
		// VACUUM INTO succeeds on many kinds of damage, and may omit the affected rows.
		if err := checkIntegrity(ctx, source, fullCheck); err != nil {
			return err
		}
		if err := copyDatabase(ctx, source, target); err != nil {
			return fmt.Errorf("cannot copy %s: %w", source, err)
		}
	}
	return nil
}

func copyDatabase(ctx context.Context, source, target string) error {
	if err := createPrivateFile(target); err != nil {
		return err
	}
	pool, err := openPool(source, 1, url.Values{"mode": {"rw"}, "_pragma": {busyTimeoutPragma, fullFsyncPragma, "synchronous(FULL)"}})
	if err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, `VACUUM INTO $1`, target)
	return errors.Join(err, pool.Close())
}

// ReadSnapshot opens a copy made by WriteSnapshot, read-only.
func ReadSnapshot(directory string, schema Schema) (*sql.DB, error) {
	return openPool(Location{DataDir: directory}.GetPath(schema), 1, url.Values{"immutable": {"1"}})
}
