package main

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func copyGoldenHand(t *testing.T) string {
	directory := filepath.Join(t.TempDir(), "a hand")
	require.NoError(t, os.CopyFS(directory, os.DirFS("../../protocol/audit/testdata/format1")))
	return directory
}

func runReplay(command replayCommand) (string, error) {
	var out strings.Builder
	err := command.replayHand(&out)
	return out.String(), err
}

func TestReplayReadsADirectoryOrAnArchiveOfIt(t *testing.T) {
	directory := copyGoldenHand(t)
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	require.NoError(t, archive.AddFS(os.DirFS(filepath.Dir(directory))))
	require.NoError(t, archive.Close())
	zipped := filepath.Join(t.TempDir(), "hand.ZIP")
	require.NoError(t, os.WriteFile(zipped, content.Bytes(), 0o600))

	for _, path := range []string{directory, directory + string(filepath.Separator), filepath.Join(directory, "events.ndjson"), zipped} {
		out, err := runReplay(replayCommand{HandPath: path, JSON: true})
		require.NoError(t, err, path)
		assert.JSONEq(t, `{"ok":true}`, out)
	}
}

func TestReplayReportsTheFirstMismatchAndFails(t *testing.T) {
	directory := copyGoldenHand(t)
	out, err := runReplay(replayCommand{HandPath: directory, ContentHash: "sha256:00"})
	require.ErrorIs(t, err, errReplayMismatch)
	assert.Contains(t, out, "contentHash")

	events := filepath.Join(directory, "events.ndjson")
	text, err := os.ReadFile(events)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(events, bytes.Replace(text, []byte(`"pot":15`), []byte(`"pot":16`), 1), 0o600))
	out, err = runReplay(replayCommand{HandPath: directory})
	require.ErrorIs(t, err, errReplayMismatch)
	assert.Equal(t, "events.ndjson, seq 1: after.pot differs from the replay\n", out)
}

func TestReplayRejectsADirectoryWithoutAHand(t *testing.T) {
	_, err := runReplay(replayCommand{HandPath: t.TempDir()})
	assert.ErrorContains(t, err, "holds no recorded hand")
}
