//go:build !race

// These tests start no goroutine, and the race detector slows the interpreter tenfold.

package script

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/sandbox/wire"
)

func TestMain(m *testing.M) {
	time.Local = time.UTC // as in a worker
	m.Run()
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// readSnippets returns the lines of the file at path, without blank lines and comments.
func readSnippets(t *testing.T, path string) (snippets []string) {
	t.Helper()
	for line := range strings.Lines(readFile(t, path)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
			snippets = append(snippets, line)
		}
	}
	require.NotEmpty(t, snippets, path)
	return snippets
}

// buildScript wraps snippet, which is the body of an arrow function. In a snippet
// of the form "STATEMENTS ==> BODY", STATEMENTS run at the top level of the script.
func buildScript(snippet string) string {
	statements, body, hasStatements := strings.Cut(snippet, " ==> ")
	if !hasStatements {
		statements, body = "", snippet
	}
	return statements + "\n;runSnippet(() => " + body + ", report);"
}

// runInSandbox returns the serialized result of snippet, and the error message if it throws or does not compile.
func runInSandbox(t *testing.T, harness *goja.Program, snippet string) (result, message string) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			result, message = "panic", fmt.Sprint(cause)
		}
	}()
	strategy := New(wire.Setup{})
	_, err := strategy.runtime.RunProgram(harness)
	require.NoError(t, err)
	setProperty(strategy.runtime.GlobalObject(), "report", func(serialized, errorMessage string) { result, message = serialized, errorMessage })
	var reply wire.Reply
	strategy.Load(Compile(buildScript(snippet)+"function onTurn() {}"), &reply)
	if reply.Error.Message != "" {
		name, _, _ := strings.Cut(reply.Error.Message, ":")
		return "throws " + name, reply.Error.Message
	}
	return result, message
}

func compileHarness(t *testing.T) *goja.Program {
	t.Helper()
	return goja.MustCompile("harness.js", readFile(t, "testdata/harness.js"), false)
}

// runInNode returns the serialized result of each snippet. Without Node it skips the test, except in CI.
func runInNode(t *testing.T, snippets []string) (results []string) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		require.Empty(t, os.Getenv("CI"), "node is not installed")
		t.Skip("node is not installed")
	}
	scripts := make([]string, len(snippets))
	for i, snippet := range snippets {
		scripts[i] = buildScript(snippet)
	}
	input, err := json.Marshal(scripts)
	require.NoError(t, err)
	command := exec.CommandContext(t.Context(), "node", "testdata/node.cjs")
	command.Env = append(os.Environ(), "TZ=UTC", "LC_ALL=en_US.UTF-8")
	command.Stdin, command.Stderr = bytes.NewReader(input), t.Output()
	output, err := command.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(output, &results))
	require.Len(t, results, len(snippets))
	return results
}

func TestSnippetsMatchNode(t *testing.T) {
	paths, err := filepath.Glob("testdata/snippets/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	harness := compileHarness(t)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			snippets := readSnippets(t, path)
			for i, expected := range runInNode(t, snippets) {
				assert.NotEqual(t, "throws SyntaxError", expected, "Node rejects the snippet %s", snippets[i])
				if actual, message := runInSandbox(t, harness, snippets[i]); actual != expected {
					t.Errorf("%s\n%s%s", snippets[i], formatDifferences(expected, actual), message)
				}
			}
		})
	}
}

// formatDifferences returns the first pairs of lines that differ between expected and actual.
func formatDifferences(expected, actual string) string {
	const maxPairs = 4
	var pairs []string
	expectedLines, actualLines := strings.Split(expected, "\n"), strings.Split(actual, "\n")
	for i := range min(len(expectedLines), len(actualLines)) {
		if expectedLines[i] != actualLines[i] && len(pairs) < maxPairs {
			pairs = append(pairs, "  node: "+expectedLines[i]+"\n  felt: "+actualLines[i]+"\n")
		}
	}
	return strings.Join(pairs, "")
}
