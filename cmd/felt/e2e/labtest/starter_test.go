package labtest

import (
	"archive/zip"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/gateway/apitest"
)

// requireOrSkip skips a test whose tool is missing, except in CI, which must run them all.
func requireOrSkip(t *testing.T, requirement string, err error) {
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI needs %s: %v", requirement, err)
	} else if err != nil {
		t.Skipf("needs %s: %v", requirement, err)
	}
}

func TestTheNodeStarterPlays(t *testing.T) {
	runStarterTest(t, "node", func(dir string) []string {
		install := exec.CommandContext(t.Context(), "npm", "install", "--no-audit", "--no-fund", "--prefer-offline")
		if os.Getenv("CI") == "" {
			install.Args = append(install.Args, "--fetch-retries=0", "--fetch-timeout=20000") // without a network, skip soon
		}
		install.Dir = dir
		requireOrSkip(t, "npm and its registry", install.Run())
		return []string{"node", "bot.mjs"}
	})
}

func TestThePythonStarterPlays(t *testing.T) {
	runStarterTest(t, "python", func(string) []string {
		// Debian's package serves Debian's Python, which need not be first on the PATH.
		for _, python := range []string{"python3", "/usr/bin/python3"} {
			if exec.CommandContext(t.Context(), python, "-c", "import websockets").Run() == nil {
				return []string{python, "bot.py"}
			}
		}
		requireOrSkip(t, "Python with websockets", errors.New("not found"))
		return nil
	})
}

func runStarterTest(t *testing.T, directoryName string, prepare func(dir string) (command []string)) {
	t.Parallel()
	s := apptest.Start(t)
	download := s.Call("GET", "/bot-starter.zip", nil).Text
	archive, err := zip.NewReader(strings.NewReader(download), int64(len(download)))
	require.NoError(t, err)
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, archive))
	require.FileExists(t, filepath.Join(root, "README.md"))
	dir := filepath.Join(root, directoryName)
	command := prepare(dir)

	ann := newOwner(s, "ann")
	b := ann.createBot("Starter").takeSeat("01", 1)
	var output apitest.Buffer
	starter := func() *exec.Cmd {
		process := exec.CommandContext(t.Context(), command[0], command[1:]...)
		process.Dir, process.Stdout, process.Stderr = dir, &output, &output
		process.Env = append(os.Environ(), "FELT_URL="+ann.getJSON("/bots").GetString("wsUrl"), "FELT_TOKEN="+b.token)
		return process
	}
	waitForOutput := func(expectedText string, expectedCount int) {
		s.WaitUntil(expectedText, func() bool { return strings.Count(output.String(), expectedText) == expectedCount })
	}
	running := starter()
	require.NoError(t, running.Start())
	waitForOutput("Connected as "+b.id, 1)

	// The idle timeout closes the socket, which simulates a network failure.
	s.Clock.Advance(time.Minute)
	waitForOutput("Connected as "+b.id, 2)
	matchID := ann.startMatch("01", message{"hands": 200})
	waitForOutput("Match over after 200 hands", 1)
	assert.Equal(t, "finished", ann.getJSON("/matches/"+matchID).GetString("state"))
	assert.NotContains(t, output.String(), "illegal_action")

	ann.requireStatus(http.StatusOK, "POST", "/bots/"+b.id+"/token", nil)
	assert.Error(t, running.Wait())
	assert.Error(t, starter().Run())
	assert.Contains(t, output.String(), "token_revoked")
	assert.Contains(t, output.String(), "The server refused the token")
}
