package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"felt/config"
	"felt/storage/sqldb"
)

type migrateCommand struct{}

func (*migrateCommand) Help() string {
	return "Stop the server, then run this with its DATA_DIR and with DATABASE_URL naming an empty database. Everything is copied or nothing is, " +
		"open tables included. The SQLite files are kept, but Felt no longer starts on them. Upgrades need no command: the server migrates its schema when it starts."
}

func (*migrateCommand) Run() error {
	return runWithConfig(func(ctx context.Context, cfg config.Config) error { return moveToPostgres(ctx, cfg, os.Stdout) })
}

func moveToPostgres(ctx context.Context, cfg config.Config, out io.Writer) error {
	if cfg.DatabaseURL == "" {
		return errors.New("set DATABASE_URL to the empty PostgreSQL database to copy the data to")
	}
	rowCounts, err := sqldb.MoveToPostgres(ctx, sqldb.Location{DataDir: cfg.DataDir, DatabaseURL: cfg.DatabaseURL})
	if err != nil {
		return err
	}
	var totalRowCount int64
	for _, count := range rowCounts {
		totalRowCount += count
	}
	_, err = fmt.Fprintf(out, "Copied %d rows in %d tables to PostgreSQL. Start Felt with this DATABASE_URL from now on, the first time with the same DATA_DIR and JOURNAL_DIR.\n",
		totalRowCount, len(rowCounts))
	return err
}
