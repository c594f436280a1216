package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize/english"

	"felt/config"
	"felt/storage/journal"
	"felt/storage/labdb"
	"felt/storage/sqldb"
)

type backupCommand struct {
	OutputDirectory string `arg:"" name:"directory" type:"path" help:"The directory to create. It must not exist yet."`
}

func (*backupCommand) Help() string {
	return "Run it with the server's DATA_DIR. On PostgreSQL, use pg_dump instead. The backup is a data directory: " +
		"to restore it, stop the server and start it with a copy of the backup as DATA_DIR. It holds every card and password hash, so keep it private."
}

func (c *backupCommand) Run() error {
	return runWithConfig(func(ctx context.Context, cfg config.Config) error { return c.createBackup(ctx, cfg, os.Stdout) })
}

func (c *backupCommand) createBackup(ctx context.Context, cfg config.Config, out io.Writer) error {
	if cfg.DatabaseURL != "" {
		return errors.New("with DATABASE_URL the data is in PostgreSQL: use pg_dump (docs/operations.md has the commands)")
	}
	if _, err := os.Lstat(c.OutputDirectory); err == nil {
		return fmt.Errorf("%s already exists: use a new directory for each backup", c.OutputDirectory)
	}
	// The directory is renamed last, so that an interrupted backup cannot be mistaken for a complete one.
	parent := filepath.Dir(c.OutputDirectory)
	err := os.MkdirAll(parent, 0o700)
	var tempDirectory string
	if err == nil {
		tempDirectory, err = os.MkdirTemp(parent, filepath.Base(c.OutputDirectory)+".unfinished-")
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w", parent, findRootCause(err))
	}
	counts, err := copyData(ctx, cfg, tempDirectory)
	if errors.Is(err, os.ErrPermission) {
		err = fmt.Errorf("%w: run this as the server's user", err)
	}
	if err == nil {
		err = sqldb.RenameDurably(tempDirectory, c.OutputDirectory)
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(tempDirectory))
	}
	report := fmt.Sprintf("Backed up both databases to %s\n", c.OutputDirectory)
	if counts.CopiedCount > 0 {
		report += fmt.Sprintf("Included the files of %s not yet imported\n", english.Plural(counts.CopiedCount, "hand", ""))
	}
	if counts.MissingCount > 0 {
		report += fmt.Sprintf("Omitted %s whose files are not in %s\n", english.Plural(counts.MissingCount, "hand", ""), cfg.JournalDir)
	}
	_, err = io.WriteString(out, report)
	return err
}

func copyData(ctx context.Context, cfg config.Config, outputDirectory string) (journal.CopyCounts, error) {
	// Read before the snapshot: a hand is removed from the lab's write-ahead file only after its commit, so it is in one or the other.
	for _, name := range []string{labdb.HandFileName, config.AdminTokenFile} {
		if err := copyIfPresent(filepath.Join(cfg.DataDir, name), filepath.Join(outputDirectory, name)); err != nil {
			return journal.CopyCounts{}, err
		}
	}
	if err := sqldb.WriteSnapshot(ctx, cfg.DataDir, outputDirectory); err != nil {
		return journal.CopyCounts{}, err
	}
	snapshot, err := sqldb.ReadSnapshot(outputDirectory, sqldb.Rooms)
	if err != nil {
		return journal.CopyCounts{}, err
	}
	counts, err := journal.CopyUnimported(ctx, snapshot, cfg.JournalDir, filepath.Join(outputDirectory, config.JournalDirectory))
	return counts, errors.Join(err, snapshot.Close())
}

// copyIfPresent copies and syncs source, unless it is missing or empty.
func copyIfPresent(source, target string) error {
	content, err := os.ReadFile(filepath.Clean(source))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	} else if len(content) == 0 {
		return nil
	}
	file, err := os.OpenFile(filepath.Clean(target), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}
