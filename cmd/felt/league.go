package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/segmentio/encoding/json"

	"felt/protocol/arena"
	"felt/sandbox"
)

// These limits keep the winnings of every run of every pairing within about 600 MB.
const (
	maxLeaguePlayers = 50
	maxLeagueHands   = 5_000_000
)

type leagueCommand struct {
	Players      []string `arg:"" name:"player" help:"Two or more players."`
	Hands        int      `default:"10000" placeholder:"N" help:"Hands for each pairing, counting each deal twice: ${default} by default. Rounded up as in felt eval."`
	Seed         string   `placeholder:"S" help:"Any text, random by default. The same seed and code give the same answer."`
	JSON         bool     `name:"json" help:"Print the answer as JSON."`
	HTML         string   `name:"html" placeholder:"FILE" help:"Also write a self-contained page with charts to this file."`
	offlineFlags `embed:""`
}

func (*leagueCommand) Help() string { return playerHelp }

func (c *leagueCommand) Run() error {
	return runUntilInterrupted(func(ctx context.Context) error { return c.playLeague(ctx, os.Stdout, newProgressBar()) })
}

func (c *leagueCommand) playLeague(ctx context.Context, out io.Writer, progress func(done, total int)) (err error) {
	if len(c.Players) < 2 || len(c.Players) > maxLeaguePlayers {
		return fmt.Errorf("a league needs from 2 to %d players, not %d", maxLeaguePlayers, len(c.Players))
	}
	if c.Hands < 1 || c.Hands > maxLeagueHands {
		return fmt.Errorf("--hands must be from 1 to %d", maxLeagueHands)
	}
	runner, err := c.openRunner(c.Players...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, runner.releaseResources()) }()
	// Opening the page now reports a wrong path before the league is played. An existing page stays until it is replaced.
	if c.HTML != "" {
		page, err := os.OpenFile(c.HTML, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return fmt.Errorf("--html: %w", err)
		}
		_ = page.Close() // Nothing was written.
	}
	if err := c.checkPlayers(ctx, runner); err != nil {
		return err
	}
	league, err := c.playPairings(ctx, runner, progress)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(out).Encode(league)
	} else {
		err = printLeague(out, &league)
	}
	if c.HTML != "" {
		err = errors.Join(err, writeLeaguePage(c.HTML, &league))
	}
	return err
}

// checkPlayers loads every player, so that a broken one is reported before the first pairing.
func (c *leagueCommand) checkPlayers(ctx context.Context, runner *offlineRunner) error {
	defer runner.stopPrograms()
	for index, strategy := range runner.strategies {
		err := runner.pool.Check(ctx, strategy)
		if failure, ok := errors.AsType[*arena.ScriptError](err); ok {
			return newLoadError(c.Players[index], failure)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (c *leagueCommand) playPairings(ctx context.Context, runner *offlineRunner, progress func(done, total int)) (arena.League, error) {
	names, seed := buildPlayerNames(c.Players), cmp.Or(c.Seed, rand.Text())
	pairingCount := len(names) * (len(names) - 1) / 2
	var results []arena.PairingRuns
	for a := range names {
		for b := a + 1; b < len(names); b++ {
			request := sandbox.EvaluationRequest{
				Candidate: runner.strategies[a], Opponent: runner.strategies[b], Structure: runner.structure, Hands: c.Hands, Seed: seed,
			}
			if progress != nil {
				request.Progress = func(done, total int) { progress(len(results)*total+done, pairingCount*total) }
			}
			runner.phhWriter.expectRuns(request)
			result, err := runner.pool.PlayPairing(ctx, request)
			if failure, ok := errors.AsType[*sandbox.LoadError](err); ok {
				return arena.League{}, newLoadError(names[a]+" or "+names[b], &failure.Cause)
			} else if err != nil {
				return arena.League{}, err
			}
			result.A, result.B = a, b
			results = append(results, result)
			// The next pairing has the same deals, so it cannot reuse these processes.
			runner.stopPrograms()
		}
	}
	return arena.BuildLeague(names, results, runner.structure, seed), nil
}

// buildPlayerNames returns arguments, with a number appended to each repeated one.
func buildPlayerNames(arguments []string) (names []string) {
	for _, argument := range arguments {
		name := argument
		for number := 2; slices.Contains(names, name); number++ {
			name = fmt.Sprintf("%s (%d)", argument, number)
		}
		names = append(names, name)
	}
	return names
}
