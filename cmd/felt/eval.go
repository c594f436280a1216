package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/segmentio/encoding/json"

	"felt/protocol/arena"
	"felt/protocol/stats"
	"felt/sandbox"
)

const maxEvalHands = 100_000_000

type evalCommand struct {
	A            string `arg:"" help:"The player to judge."`
	B            string `arg:"" help:"Its opponent."`
	Baseline     string `placeholder:"PLAYER" help:"Also play this against B on the same deals, and report how much better A does."`
	Hands        int    `default:"10000" placeholder:"N" help:"Hands to play, counting each deal twice: ${default} by default. Rounded up to whole runs (a match and its mirror), and to at least two."`
	Seed         string `placeholder:"S" help:"Any text, random by default. The same seed and code give the same answer."`
	JSON         bool   `name:"json" help:"Print the answer as JSON."`
	offlineFlags `embed:""`
}

func (*evalCommand) Help() string { return playerHelp }

func (c *evalCommand) Run() error {
	return runUntilInterrupted(func(ctx context.Context) error { return c.runEvaluation(ctx, os.Stdout, newProgressBar()) })
}

func (c *evalCommand) runEvaluation(ctx context.Context, out io.Writer, progress func(done, total int)) (err error) {
	if c.Hands < 1 || c.Hands > maxEvalHands {
		return fmt.Errorf("--hands must be from 1 to %d", maxEvalHands)
	}
	arguments := []string{c.A, c.B}
	if c.Baseline != "" {
		arguments = append(arguments, c.Baseline)
	}
	runner, err := c.openRunner(arguments...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, runner.releaseResources()) }()
	request := sandbox.EvaluationRequest{
		Candidate: runner.strategies[0], Opponent: runner.strategies[1], Structure: runner.structure,
		Hands: c.Hands, Seed: cmp.Or(c.Seed, rand.Text()), Progress: progress,
	}
	if c.Baseline != "" {
		request.Baseline = &runner.strategies[2]
	}
	runner.phhWriter.expectRuns(request)
	evaluation, err := runner.pool.Evaluate(ctx, request)
	if failure, ok := errors.AsType[*sandbox.LoadError](err); ok {
		return newLoadError(map[sandbox.Role]string{sandbox.Candidate: c.A, sandbox.Opponent: c.B, sandbox.Baseline: c.Baseline}[failure.Role], &failure.Cause)
	}
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(out).Encode(evaluation)
	}
	_, err = io.WriteString(out, formatEvaluation(request, evaluation))
	return err
}

func formatEvaluation(request sandbox.EvaluationRequest, evaluation arena.Evaluation) string {
	var lines []string
	addLine := func(format string, values ...any) {
		lines = append(lines, replaceControlChars(fmt.Sprintf(format, values...)))
	}
	addRate := func(subject string, rate arena.Rate) {
		addLine("%s: %+.1f bb/100 (95%% interval %+.1f to %+.1f)", subject, rate.BBPer100, rate.CI95[0], rate.CI95[1])
	}
	candidate, opponent := request.Candidate.Name, request.Opponent.Name
	subject := candidate + " against " + opponent
	if request.Baseline != nil {
		addRate(subject, *evaluation.Candidate)
		addRate(request.Baseline.Name+" against "+opponent, *evaluation.Baseline)
		subject, opponent = "Difference", request.Baseline.Name
	}
	addRate(subject, arena.Rate{BBPer100: evaluation.BBPer100, CI95: evaluation.CI95})
	addLine("%d hands in %d runs of %s, seed %s", evaluation.Hands, evaluation.Runs, evaluation.StructureID, evaluation.Seed)
	if evaluation.AutoActions+evaluation.OpponentAutoActions > 0 {
		addLine("The engine changed %d of %s's %d actions, and %d of %s's",
			evaluation.AutoActions, candidate, evaluation.Decisions, evaluation.OpponentAutoActions, request.Opponent.Name)
	}
	for _, failure := range evaluation.Errors {
		addLine("%s failed %s", candidate, formatFailure(failure))
	}
	if evaluation.Verdict == stats.Inconclusive {
		addLine("Verdict: inconclusive. %s", evaluation.Inconclusive.Reason)
	} else {
		addLine("Verdict: %s does %s than %s.", candidate, evaluation.Verdict, opponent)
	}
	return strings.Join(lines, "\n") + "\n" + formatReport(evaluation.Report)
}
