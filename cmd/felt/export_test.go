package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/config"
)

// readTree returns the content of each file under root, by relative path.
func readTree(t *testing.T, root string) map[string]string {
	contents := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(root, path))
		contents[path] = string(content)
		return err
	}))
	return contents
}

func runExport(t *testing.T, cfg config.Config, id, outputDirectory string) error {
	return (&exportCommand{ID: id, OutputDirectory: outputDirectory}).exportHands(t.Context(), cfg, io.Discard)
}

func TestExportWritesTheSameFilesAsTheServer(t *testing.T) {
	s := apptest.Start(t, "POST_MATCH_GRACE_MS=0")
	table := s.StartMatch(3, nil)
	table.FinishHand("call")
	table.StartNextHand()
	table[0].RequireAck("game.endMatch", nil)
	table.FinishHand("fold")
	table[0].AwaitRoomState("archived")

	outputDirectory := filepath.Join(t.TempDir(), "new", "directory")
	for range 2 {
		require.NoError(t, runExport(t, s.Config, table[0].RoomID, outputDirectory))
	}
	require.Len(t, readTree(t, outputDirectory), 9)
	require.Equal(t, readTree(t, s.Config.JournalDir), readTree(t, outputDirectory))
}

func TestExportWritesAHandThatHasNoFiles(t *testing.T) {
	s := apptest.Start(t, "JOURNAL_FILES=off")
	table := s.StartMatch(2, nil)
	handID, outputDirectory := table.FinishHand("call").GetString("handId"), t.TempDir()
	require.NoError(t, runExport(t, s.Config, strings.ToUpper(handID), outputDirectory))
	require.NoDirExists(t, filepath.Join(s.Config.JournalDir, table[0].RoomID))

	handPath := filepath.Join(outputDirectory, table[0].RoomID, table[0].AwaitMatchID(), handID)
	_, err := runReplay(replayCommand{HandPath: handPath, ContentHash: s.CallAsAdmin("GET", "/api/poker/hand/"+handID, nil).Body.GetString("contentHash")})
	require.NoError(t, err)

	require.NoError(t, os.WriteFile(filepath.Join(handPath, "manifest.json"), []byte("notes"), 0o600))
	require.ErrorContains(t, runExport(t, s.Config, handID, outputDirectory), "holds different files")
	for _, id := range []string{handID + "0", "r_unknown", "../x", ""} {
		require.ErrorContains(t, runExport(t, s.Config, id, outputDirectory), "no finished hand")
	}
}

func TestExportDoesNotCreateOrMigrateADatabase(t *testing.T) {
	emptyDirectory := t.TempDir()
	require.ErrorContains(t, runExport(t, config.Config{DataDir: emptyDirectory}, "r_a", t.TempDir()), "set DATA_DIR")
	require.Empty(t, readTree(t, emptyDirectory))

	dataDir := extractArchive(t, "testdata/data-1.zip")
	before := readTree(t, dataDir)
	require.ErrorContains(t, runExport(t, config.Config{DataDir: dataDir}, "r_a", t.TempDir()), "earlier release")
	require.Equal(t, before, readTree(t, dataDir))
}
