package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"felt/protocol/arena"
)

func writeStrategyFile(t *testing.T, name, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	return path
}

func runMatchCommand(t *testing.T, command matchCommand) string {
	t.Helper()
	var out bytes.Buffer
	command.Matches = max(1, command.Matches)
	require.NoError(t, command.playMatch(t.Context(), &out))
	return out.String()
}

const (
	raiserSource  = `function onTurn(me) { me.speak("加注\x1b[2J"); print("hello"); me.raise(300) }`
	foldingSource = `function onTurn(me) { me.fold() }`
)

func TestMatchPrintsEveryHand(t *testing.T) {
	command := matchCommand{A: writeStrategyFile(t, "up.js", raiserSource), B: writeStrategyFile(t, "bad.js", "function onTurn() {\n oops }"), Hands: new(1), Seed: "test"}
	assert.Equal(t, `Hand 1, blinds 50/100, up on the button
  up has [Kc 9h] and 10000 chips
  bad has [Ks Jd] and 10000 chips
    up raises to 300: "加注 [2J"
    bad folds (auto: exception)
  up wins the pot of 200

up printed: hello
bad failed in hand 1: ReferenceError: oops is not defined (line 2, column 2)
up wins (chip_lead) after 1 hand. Stacks 10100 and 9900, auto actions 0 and 1, seed test
`, runMatchCommand(t, command))
}

func TestMatchPrintsAJSONLineWhoseSeedReplaysIt(t *testing.T) {
	command := matchCommand{A: "tight-tina", B: "bluffing-bella", Structure: "turbo", Seed: "s", Matches: 2, JSON: true}
	lines := strings.Split(strings.TrimSpace(runMatchCommand(t, command)), "\n")
	require.Len(t, lines, 2)
	var second struct {
		Result arena.Result
		Replay arena.Replay
	}
	require.NoError(t, json.Unmarshal([]byte(lines[1]), &second))
	assert.Len(t, second.Replay.FormatLines(), second.Result.HandsPlayed)

	command.Seed, command.Matches = second.Result.Seed, 1
	assert.JSONEq(t, lines[1], runMatchCommand(t, command))
	command.Quiet = true
	assert.NotContains(t, runMatchCommand(t, command), "replay")
}

func TestStrategyFilesAsEditorsSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(raiserSource)
	require.NoError(t, err)
	for _, saved := range []string{"\ufeff" + raiserSource, utf16} {
		strategy, err := readStrategy(writeStrategyFile(t, "a.js", saved))
		require.NoError(t, err)
		assert.Equal(t, raiserSource, strategy.Source)
	}
}

func TestMatchRejectsInvalidArguments(t *testing.T) {
	huge := writeStrategyFile(t, "huge.js", strings.Repeat(" ", arena.MaxCodeBytes+1))
	for expected, command := range map[string]matchCommand{
		"nobody is neither a file nor a built-in bot (tight-tina": {A: "nobody", Matches: 1},
		"limit of 256 KB":   {A: huge, Matches: 1},
		"unknown structure": {Structure: "hyper", Matches: 1},
		"--hands":           {Hands: new(0), Matches: 1},
		"--matches":         {},
	} {
		assert.ErrorContains(t, command.playMatch(t.Context(), &bytes.Buffer{}), expected)
	}
}

func TestEval(t *testing.T) {
	command := evalCommand{A: writeStrategyFile(t, "up.js", raiserSource), B: writeStrategyFile(t, "out.js", foldingSource), Hands: 500, Seed: "s"}
	command.Baseline = command.B
	var out bytes.Buffer
	require.NoError(t, command.runEvaluation(t.Context(), &out, nil))
	summary, reportText, _ := strings.Cut(out.String(), "\n\n")
	assert.Equal(t, `up against out: +75.0 bb/100 (95% interval +75.0 to +75.0)
out against out: +0.0 bb/100 (95% interval +0.0 to +0.0)
Difference: +75.0 bb/100 (95% interval +75.0 to +75.0)
600 hands in 3 runs of classic, seed s
Verdict: up does better than out.
`, summary+"\n")
	assert.Regexp(t, `opponent folded +600 +\+450.0 +\+75.0 `, reportText)
	assert.Regexp(t, `preflop open +300 +100% +\d+%`, reportText)
	assert.Contains(t, reportText, "Chance of winning a match: 100% (95% interval 61% to 100%, from 6 matches)")

	out.Reset()
	command.Baseline, command.JSON = "", true
	require.NoError(t, command.runEvaluation(t.Context(), &out, nil))
	assert.Contains(t, out.String(), `"bbPer100":75,"ci95":[75,75],"verdict":"better"`)

	out.Reset()
	command.Structure = "Turbo"
	require.NoError(t, command.runEvaluation(t.Context(), &out, nil))
	assert.Contains(t, out.String(), `"structureId":"turbo","hands":560,"runs":7`)
	assert.ErrorContains(t, (&evalCommand{Structure: "hyper", Hands: 1}).runEvaluation(t.Context(), &out, nil), `unknown structure "hyper"`)

	command.B = writeStrategyFile(t, "broken.js", "\n(")
	assert.ErrorContains(t, command.runEvaluation(t.Context(), &out, nil), "broken.js does not load: SyntaxError: Unexpected end of input (line 2")
}
