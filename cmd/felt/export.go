package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"

	"felt/config"
	"felt/protocol/ids"
	"felt/storage/journal"
	"felt/storage/sqldb"
)

type exportCommand struct {
	ID              string `arg:"" name:"room-or-hand-id" help:"A room's id (r_...) or a hand's (h_...)."`
	OutputDirectory string `arg:"" name:"directory" type:"path" help:"The directory to write in. It is created if necessary."`
}

func (*exportCommand) Help() string {
	return "Run it with the server's DATA_DIR or DATABASE_URL; the server may be running. The files have the layout of JOURNAL_DIR, " +
		"and existing files with other content are not overwritten. They hold every card, so keep them private."
}

func (c *exportCommand) Run() error {
	return runWithConfig(func(ctx context.Context, cfg config.Config) error { return c.exportHands(ctx, cfg, os.Stdout) })
}

func (c *exportCommand) exportHands(ctx context.Context, cfg config.Config, out io.Writer) error {
	db, err := sqldb.OpenExisting(ctx, sqldb.Location{DataDir: cfg.DataDir, DatabaseURL: cfg.DatabaseURL}, sqldb.Rooms)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }() // nothing was written to it
	directory, handCount, err := c.writeFiles(ctx, journal.NewStore(db))
	if errors.Is(err, journal.ErrNoHand) {
		return fmt.Errorf("no finished hand is stored for %q: expected the id of a room (r_...) or a hand (h_...) that has not expired", c.ID)
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Exported %s to %s\n", english.Plural(handCount, "hand", ""), directory)
	return err
}

func (c *exportCommand) writeFiles(ctx context.Context, store *journal.Store) (directory string, handCount int, err error) {
	id := strings.ToLower(strings.TrimSpace(c.ID))
	if _, _, isHandID := ids.ParseHandID(id); !isHandID {
		return store.ExportRoom(ctx, c.OutputDirectory, id)
	}
	entry, err := store.Find(ctx, id)
	if err == nil {
		directory, err = store.ExportHand(ctx, c.OutputDirectory, entry)
	}
	return directory, 1, err
}
