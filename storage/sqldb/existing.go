package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"

	"github.com/jackc/pgx/v5/stdlib"
)

// OpenExisting is Open for a command that reads while a server is running. It returns an error instead of creating
// the database or migrating it, which would break a server of an earlier release.
func OpenExisting(ctx context.Context, location Location, schema Schema) (*DB, error) {
	pool, err := openUnmigrated(location, schema)
	if err != nil {
		return nil, err
	}
	var appliedCount int
	err = pool.QueryRowContext(ctx, `SELECT count(*) FROM `+versionTablePrefix+schema.name+` WHERE version_id > 0`).Scan(&appliedCount)
	if err = errors.Join(err, pool.Close()); err != nil {
		if location.DatabaseURL != "" {
			return nil, wrapPostgresError(err)
		}
		return nil, fmt.Errorf("cannot open %s: %w", location.GetPath(schema), err)
	}
	if files, err := migrations.ReadDir("migrations/" + schema.name); err != nil {
		return nil, err
	} else if appliedCount < len(files) {
		return nil, errors.New("the database was written by an earlier release: start this release's server once to upgrade it")
	}
	return Open(ctx, location, schema)
}

func openUnmigrated(location Location, schema Schema) (*sql.DB, error) {
	if location.DatabaseURL != "" {
		config, err := buildConnectionConfig(location.DatabaseURL, nil)
		if err != nil {
			return nil, wrapPostgresError(err)
		}
		return stdlib.OpenDB(*config), nil
	}
	if err := requireInstallation(location.DataDir); err != nil {
		return nil, err
	}
	return openPool(location.GetPath(schema), 1, url.Values{"mode": {"rw"}, "_pragma": {busyTimeoutPragma}})
}
