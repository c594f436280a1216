package arena_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/arena/service"
	"felt/protocol/testcorpus"
)

func findCodeBlocks(guide, language string) []string {
	var blocks []string
	for _, found := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(guide, -1) {
		blocks = append(blocks, found[1])
	}
	return blocks
}

// runShell runs commands in a directory that contains strategy.js, and requires JSON responses without an error.
func runShell(t *testing.T, s *server, a agent, strategy string, commands []string) {
	t.Helper()
	for _, tool := range []string{"sh", "curl", "jq"} {
		if _, err := exec.LookPath(tool); err != nil {
			require.Empty(t, os.Getenv("CI"), "%s is not installed", tool)
			t.Skipf("%s is not installed", tool)
		}
	}
	directory := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(directory, "strategy.js"), []byte(strategy), 0o600))
	require.NotEmpty(t, commands)
	for _, command := range commands {
		shell := exec.CommandContext(t.Context(), "sh", "-ec", command)
		shell.Dir, shell.Env = directory, append(os.Environ(), "HOST="+s.URL, "KEY="+a.key, "no_proxy=*")
		output, err := shell.Output()
		require.NoError(t, err, command)
		require.NotEmpty(t, output, command)
		for line := range strings.Lines(string(output)) {
			require.True(t, json.Valid([]byte(line)) && !strings.HasPrefix(line, `{"error"`), "%s\n%s", command, line)
		}
	}
}

func TestGuideIsServedInThreeFormats(t *testing.T) {
	s := startServer(t, map[string]string{"ARENA_COOLDOWN_MS": "2500", "PUBLIC_URL": "https://poker.example"})
	guide, page := s.NewClient().Get("/agent-guide.md"), s.NewClient().Get("/agent-guide")
	require.Equal(t, 200, guide.Status, s.GetLogs())
	assert.Equal(t, guide.Text, s.NewClient().Get("/llms.txt").Text)
	for _, fact := range []string{"HOST=https://poker.example", "2500 ms", "256 KB", "| `turbo` | 5,000 | 40 |", "`placementRemaining`", "s0:fold*"} {
		assert.Contains(t, guide.Text, fact)
	}
	for path := range s.API.OpenAPI().Paths {
		if strings.HasPrefix(path, "/api/agent/") {
			assert.Contains(t, guide.Text, path)
		}
	}

	assert.Contains(t, page.Text, "<table>")
	assert.Contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'none'")
	assert.NotRegexp(t, `<script|<style|\sstyle=`, page.Text)
	assert.Equal(t, "text/css; charset=utf-8", s.NewClient().Get("/agent-guide.css").Header.Get("Content-Type"))
}

func TestTheGuidesExamplesReachARankedMatch(t *testing.T) {
	s := startServer(t, noCooldown)
	ace := s.newOwnerAndAgent("Ace", "")
	guide := ace.Get("/agent-guide.md").Text
	sample := findCodeBlocks(guide, "js")[0]
	for _, bot := range ace.getContext(t).TrainingBots {
		result := decodeBody[service.Simulation](t, ace.Post(simulatePath, body{"code": sample, "opponentId": bot.ID, "seed": "guide", "replay": "none"}), 200).Result
		assert.Empty(t, result.Errors)
		assert.Zero(t, result.AutoActions[0])
	}
	runShell(t, s, ace, sample, findCodeBlocks(guide, "sh"))
	assert.Equal(t, 1, ace.getContext(t).Player.MatchesPlayed)
}

func TestGuideListsEveryOnTurnField(t *testing.T) {
	s := startServer(t, nil)
	ace := s.newOwnerAndAgent("Ace", `function onTurn(me, enemy, game) {
		for (const [name, object] of Object.entries({me, enemy, game, poker})) for (const key of Object.keys(object)) print(name + "." + key);
	}`)
	guide, given := ace.Get("/agent-guide.md").Text, decodeBody[service.Simulation](t, ace.Post(simulatePath, nil), 200).MyLogs
	require.Contains(t, given, "game.pastHands")
	for _, field := range given {
		require.True(t, strings.Contains(guide, "`"+field), field)
	}
}

// Agents written for the protocol's first description must work unchanged.
func TestTheOriginalCurlLinesAndSample(t *testing.T) {
	original, err := os.ReadFile(testcorpus.FindPath(t, "seeds/arena.zh.txt"))
	require.NoError(t, err)
	s := startServer(t, noCooldown)
	ace := s.newOwnerAndAgent("Ace", "")
	sample := regexp.MustCompile(`(?s)var lastSeenHand.*\n}\n`).FindString(string(original))
	result := decodeBody[service.Simulation](t, ace.Post(simulatePath, body{"code": sample, "seed": "sample"}), 200).Result
	assert.Empty(t, result.Errors)
	assert.Positive(t, result.Decisions[0])

	runShell(t, s, ace, sample, regexp.MustCompile(`(?m)^curl (.*\\\n)*.*`).FindAllString(string(original), -1))
	assert.Equal(t, 1, ace.getContext(t).Player.CodeVersion)
}
