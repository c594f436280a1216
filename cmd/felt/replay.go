package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/segmentio/encoding/json"

	"felt/protocol/audit"
	"felt/storage/journal"
)

var errReplayMismatch = errors.New("the hand's journal does not agree with its replay")

type replayCommand struct {
	HandPath    string `arg:"" name:"hand-directory" help:"A hand's directory, from JOURNAL_DIR or felt export, or a .zip file of it."`
	ContentHash string `placeholder:"HASH" help:"The contentHash that the server returns for the hand. It detects a hand whose files were all rewritten."`
	JSON        bool   `name:"json" help:"Print the result as JSON."`
}

func (c *replayCommand) Run() error { return c.replayHand(os.Stdout) }

func (c *replayCommand) replayHand(out io.Writer) error {
	files, err := journal.ReadDirectory(c.HandPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !slices.ContainsFunc(files[:], func(content []byte) bool { return content != nil }) {
		return fmt.Errorf("%s holds no recorded hand: expected a directory like JOURNAL_DIR/ROOM/MATCH/HAND with a manifest.json, which felt export can write", c.HandPath)
	}
	result := audit.Verify(files, c.ContentHash)
	switch {
	case c.JSON:
		err = json.NewEncoder(out).Encode(result)
	case result.OK:
		_, err = fmt.Fprintln(out, "ok: every event, checkpoint and hash agrees with the replay")
	default:
		_, err = fmt.Fprintf(out, "%s, seq %d: %s %s\n", result.File, *result.Seq, result.Field, result.Problem)
	}
	if err == nil && !result.OK {
		return errReplayMismatch
	}
	return err
}
