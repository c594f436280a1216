package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"felt/protocol/solver/training"
)

const (
	maxTrainingEpochs   = 100_000
	epochsPerCheckpoint = 10
)

type trainCommand struct {
	Output     string `arg:"" help:"The strategy file to write. The server embeds protocol/solver/strategy.bin."`
	Epochs     int    `default:"280" placeholder:"N" help:"Epochs of 200,000 deals: ${default} by default."`
	Seed       uint64 `default:"1" placeholder:"N" help:"${default} by default. The same seed and epochs give the same file."`
	Checkpoint string `default:"solver.checkpoint" placeholder:"FILE" help:"Save the training state here, and resume from it if it exists: ${default} by default."`
}

func (c *trainCommand) Run() error { return c.trainStrategy(os.Stderr) }

func (c *trainCommand) trainStrategy(progress io.Writer) error {
	if c.Epochs < 1 || c.Epochs > maxTrainingEpochs {
		return fmt.Errorf("--epochs must be from 1 to %d", maxTrainingEpochs)
	}
	for _, path := range []string{c.Output, c.Checkpoint} {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("the directory of %s: %w", path, err)
		}
	}
	session, err := c.openSession(progress)
	if err != nil {
		return err
	}
	startTime, firstEpoch := time.Now(), session.GetEpochCount()
	for epoch := firstEpoch + 1; epoch <= c.Epochs; epoch++ {
		session.RunEpoch()
		if epoch%epochsPerCheckpoint != 0 && epoch != c.Epochs {
			continue
		}
		if err := replaceFile(c.Checkpoint, session.WriteCheckpoint); err != nil {
			return err
		}
		elapsed := time.Since(startTime)
		remaining := elapsed / time.Duration(epoch-firstEpoch) * time.Duration(c.Epochs-epoch)
		fmt.Fprintf(progress, "Epoch %d of %d: %s elapsed, about %s left\n", epoch, c.Epochs, elapsed.Round(time.Second), remaining.Round(time.Second))
	}
	if err := replaceFile(c.Output, session.WriteStrategy); err != nil {
		return err
	}
	fmt.Fprintf(progress, "Wrote %s after %d deals\n", c.Output, int64(c.Epochs)*training.DealsPerEpoch)
	return nil
}

// openSession resumes from the checkpoint, or starts a session if there is none.
func (c *trainCommand) openSession(progress io.Writer) (*training.Session, error) {
	file, err := os.Open(c.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintln(progress, "Computing the card buckets")
		session := training.Start(c.Seed)
		return session, replaceFile(c.Checkpoint, session.WriteCheckpoint)
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	session, err := training.Resume(bufio.NewReader(file))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", c.Checkpoint, err)
	case session.GetSeed() != c.Seed:
		return nil, fmt.Errorf("%s has seed %d, not %d: pass that --seed or another --checkpoint", c.Checkpoint, session.GetSeed(), c.Seed)
	case session.GetEpochCount() > c.Epochs:
		return nil, fmt.Errorf("%s already has %d epochs: pass at least that many --epochs, or another --checkpoint", c.Checkpoint, session.GetEpochCount())
	}
	fmt.Fprintf(progress, "Resuming from %s after epoch %d\n", c.Checkpoint, session.GetEpochCount())
	return session, nil
}

// replaceFile renames a complete temporary file to path, so an interruption leaves the previous content.
func replaceFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path + ".tmp")
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}
