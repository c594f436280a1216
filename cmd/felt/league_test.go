package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/protocol/phh"
)

func TestLeaguePrintsTheTableTheRankingAndAPage(t *testing.T) {
	t.Chdir(filepath.Dir(writeStrategyFile(t, "a&b.js", foldingSource)))
	require.NoError(t, os.WriteFile("up.js", []byte(raiserSource), 0o600))
	command := leagueCommand{Players: []string{"a&b.js", "up.js", "a&b.js"}, Hands: 600, Seed: "s", HTML: "league.html"}
	var out bytes.Buffer
	var lastProgress [2]int
	require.NoError(t, command.playLeague(t.Context(), &out, func(done, total int) { lastProgress = [2]int{done, total} }))
	assert.Equal(t, [2]int{1800, 1800}, lastProgress)
	assert.Equal(t, `Win rates of each row against each column, in bb/100 with 95% intervals
               1           2           3
1  up.js       -           +75.0 ±0.0  +75.0 ±0.0
2  a&b.js      -75.0 ±0.0  -           +0.0 ±0.0
3  a&b.js (2)  -75.0 ±0.0  +0.0 ±0.0   -

Ranking by mean win rate
1  up.js       +75.0 ±0.0  separated from all others
2  a&b.js      -37.5 ±0.0  cannot be separated from rank 3
3  a&b.js (2)  -37.5 ±0.0  cannot be separated from rank 2

600 hands of classic for each pairing, stack 10000, seed s
`, out.String())

	page, err := os.ReadFile("league.html")
	require.NoError(t, err)
	assert.Contains(t, string(page), "3. a&amp;b.js (2)")
	assert.Equal(t, 3, strings.Count(string(page), "<polyline"))
	assert.NotRegexp(t, `ZgotmplZ|NaN|src=|href=|url\(`, string(page))
}

func TestALeaguePairingEqualsTheEvaluationAgainstTheSolver(t *testing.T) {
	var leagueOutput, evaluationOutput bytes.Buffer
	require.NoError(t, (&leagueCommand{Players: []string{"solver", "baseline"}, Hands: 1, Seed: "s", JSON: true, Structure: "turbo"}).playLeague(t.Context(), &leagueOutput, nil))
	require.NoError(t, (&evalCommand{A: "baseline", B: "solver", Hands: 1, Seed: "s", JSON: true, Structure: "turbo"}).runEvaluation(t.Context(), &evaluationOutput, nil))
	var league arena.League
	var expected arena.Rate
	require.NoError(t, json.Unmarshal(leagueOutput.Bytes(), &league))
	require.NoError(t, json.Unmarshal(evaluationOutput.Bytes(), &expected))
	actual, _ := league.FindRate("baseline", "solver")
	assert.Equal(t, expected, actual)
	assert.Regexp(t, `^{"players":\["solver","baseline"\],"pairings":\[{"a":"solver","b":"baseline","bbPer100":.*"ci95":.*"ranking":\[{"rank":1,`, leagueOutput.String())
}

func TestPHHFileHasEveryHandWithAllCardsInRunOrder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hands.phhs")
	command := evalCommand{A: "tight-tina", B: "bluffing-bella", Baseline: "baseline", Hands: 400, Seed: "s", Structure: "turbo", Stack: new(1234), PHH: path}
	var files [2][]byte
	for index := range files {
		require.NoError(t, command.runEvaluation(t.Context(), io.Discard, nil))
		var err error
		files[index], err = os.ReadFile(path)
		require.NoError(t, err)
	}
	assert.True(t, bytes.Equal(files[0], files[1]))
	assert.NotContains(t, string(files[0]), "??")
	handCount := 0
	require.NoError(t, phh.Read(files[0], func(history *phh.History) {
		handCount++
		require.NoError(t, history.Check().Err)
		require.Equal(t, []float64{1234, 1234}, history.StartingStacks)
	}))
	assert.Equal(t, 800, handCount)
}

func TestAnACPCPlayerSetsTheDefaultStack(t *testing.T) {
	for expected, flags := range map[int]offlineFlags{20_000: {}, 500: {Stack: new(500)}} {
		structure, err := flags.buildStructure([]string{"solver", "acpc:./bot"})
		require.NoError(t, err)
		assert.Equal(t, expected, structure.StartingStack)
	}
}

func TestLeagueRejectsInvalidArguments(t *testing.T) {
	bots, missingPath := []string{"baseline", "baseline"}, filepath.Join(t.TempDir(), "missing", "file")
	for expected, command := range map[string]leagueCommand{
		"from 2 to 50 players":       {Players: bots[:1]},
		"--stack is in chips":        {Players: bots, Stack: new(100)},
		"--html":                     {Players: bots, HTML: missingPath},
		"--phh":                      {Players: bots, PHH: missingPath},
		"--timeout must be positive": {Players: []string{"exec:bot", "baseline"}},
		`"exec: " has no command`:    {Players: []string{"exec: ", "baseline"}, Timeout: time.Second},
		"rising blinds":              {Players: []string{"acpc:bot", "baseline"}, Structure: "turbo"},
		"broken.js does not load":    {Players: append(bots, writeStrategyFile(t, "broken.js", "("))},
		"exec:exit 7 failed before its first hand: it exited with status 7": {Players: append(bots, "exec:exit 7"), Timeout: time.Second},
	} {
		command.Hands = 1
		assert.ErrorContains(t, command.playLeague(t.Context(), io.Discard, nil), expected)
	}
}
