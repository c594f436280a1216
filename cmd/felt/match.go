package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/segmentio/encoding/json"

	"felt/protocol/arena"
	"felt/sandbox"
)

// maxMatchHands keeps a replay within a few hundred megabytes.
const maxMatchHands = 100_000

type matchCommand struct {
	A            string `arg:"" help:"The player in seat 0."`
	B            string `arg:"" help:"The player in seat 1."`
	Hands        *int   `placeholder:"N" help:"Hands in a match, in place of the structure's."`
	Seed         string `placeholder:"S" help:"Any text, random by default. The same seed and code play the same match."`
	Matches      int    `default:"1" placeholder:"N" help:"Matches to play, ${default} by default. After the first, their seeds are S-2, S-3 and so on."`
	JSON         bool   `name:"json" help:"Print one line of JSON for each match."`
	Quiet        bool   `help:"Print results only, without the hands."`
	offlineFlags `embed:""`
}

func (*matchCommand) Help() string {
	return playerHelp + "\n\nOne match is mostly luck: felt eval tells which player is better."
}

func (c *matchCommand) Run() error {
	return runUntilInterrupted(func(ctx context.Context) error { return c.playMatch(ctx, os.Stdout) })
}

func (c *matchCommand) playMatch(ctx context.Context, stdout io.Writer) (err error) {
	if c.Hands != nil && (*c.Hands < 1 || *c.Hands > maxMatchHands) {
		return fmt.Errorf("--hands must be from 1 to %d", maxMatchHands)
	}
	if c.Matches < 1 {
		return errors.New("--matches must be at least 1")
	}
	runner, err := c.openRunner(c.A, c.B)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, runner.releaseResources()) }()
	match := sandbox.Match{
		Seats: [2]sandbox.Strategy(runner.strategies), Structure: runner.structure, Seed: c.Seed, NoReplay: c.Quiet, ResetsStacks: len(runner.programs) > 0,
	}
	if c.Hands != nil {
		match.Structure.MaxHands = *c.Hands
	}
	out := bufio.NewWriter(stdout)
	printer := matchPrinter{out: out, names: buildSeatNames(match.Seats), resetsStacks: match.ResetsStacks}
	for n := 1; n <= c.Matches; n++ {
		if n > 1 && c.Seed != "" {
			match.Seed = fmt.Sprintf("%s-%d", c.Seed, n)
		}
		outcome, err := runner.pool.Play(ctx, match)
		if err != nil {
			return err
		}
		if c.JSON {
			err = c.writeJSON(out, outcome)
		} else {
			printer.printMatch(outcome, !c.Quiet)
		}
		if err := errors.Join(err, out.Flush()); err != nil {
			return err
		}
	}
	if !c.JSON && c.Matches > 1 {
		printer.printTotals()
	}
	return out.Flush()
}

func (c *matchCommand) writeJSON(out io.Writer, outcome sandbox.Outcome) error {
	line := struct {
		Result arena.Result  `json:"result"`
		Replay *arena.Replay `json:"replay,omitempty"`
	}{Result: outcome.GetResultFor(0, 1)}
	if !c.Quiet {
		line.Replay = &outcome.Replay
	}
	return json.NewEncoder(out).Encode(line)
}
