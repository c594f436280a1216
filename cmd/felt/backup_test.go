package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/config"
	"felt/protocol/audit"
	"felt/storage/journal"
	"felt/storage/labdb"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func createBackup(t *testing.T, cfg config.Config) (directory, report string) {
	t.Helper()
	command, out := backupCommand{OutputDirectory: filepath.Join(t.TempDir(), "new", "backup")}, new(strings.Builder)
	require.NoError(t, command.createBackup(t.Context(), cfg, out))
	return command.OutputDirectory, out.String()
}

func TestBackupOfRunningServerIsADataDirectory(t *testing.T) {
	s := startOnSQLite(t, publicURL)
	in := populateServer(s)
	directory, report := createBackup(t, s.Config)
	assert.Equal(t, "Backed up both databases to "+directory+"\n", report)
	in.verifyAndResume(startOnSQLite(t, publicURL, "DATA_DIR="+directory))
}

func TestBackupUnderLoadHasEveryFinishedHand(t *testing.T) {
	s := startOnSQLite(t, "NEXT_HAND_DELAY_MS=0")
	idleMatch := s.StartMatch(2, nil)
	idleMatch.Act("fold", 0)
	generator := apptest.NewLoadGenerator(s, 3, 3, func() *apptest.Server { return s })
	generator.AwaitProgress(40)
	generator.AwaitProgress(40)
	directory, _ := createBackup(t, s.Config)
	generator.Stop()

	restored := startOnSQLite(t, "NEXT_HAND_DELAY_MS=0", "DATA_DIR="+directory)
	require.EqualValues(t, 4, restored.Call("GET", "/healthz", nil).Body.GetInt("activeMatches"))
	var rooms []os.DirEntry
	restored.WaitUntil("the directory of every room", func() bool {
		rooms, _ = os.ReadDir(restored.Config.JournalDir)
		return len(rooms) == 4
	})
	for _, room := range rooms {
		newest := restored.CallAsAdmin("GET", "/api/poker/room/"+room.Name()+"/hands?limit=1", nil).Body.GetObjects("hands")[0]
		restored.CallAsAdmin("GET", "/api/poker/hand/"+newest.GetString("handId")+"/replay", nil) // waits for the files
		hands, _ := filepath.Glob(filepath.Join(restored.Config.JournalDir, room.Name(), "*", "*"))
		require.Len(t, hands, int(newest.GetInt("handNumber")))
		for _, hand := range hands {
			files, err := journal.ReadDirectory(hand)
			require.NoError(t, err)
			require.Equal(t, audit.VerificationResult{OK: true}, audit.Verify(files, ""), hand)
		}
	}
}

func TestFailedBackupLeavesNoFiles(t *testing.T) {
	s, parent := startOnSQLite(t), t.TempDir()
	command := backupCommand{OutputDirectory: filepath.Join(parent, "backup")}
	for expected, cfg := range map[string]config.Config{
		"set DATA_DIR": {DataDir: t.TempDir()},
		"pg_dump":      {DataDir: s.Config.DataDir, DatabaseURL: "postgres://"},
	} {
		require.ErrorContains(t, command.createBackup(t.Context(), cfg, io.Discard), expected)
	}
	entries, err := os.ReadDir(parent)
	require.NoError(t, err)
	assert.Empty(t, entries)
	require.ErrorContains(t, (&backupCommand{OutputDirectory: parent}).createBackup(t.Context(), s.Config, io.Discard), "already exists")
}

func TestBackupIncludesTheFilesOfUnimportedHands(t *testing.T) {
	for name, isMigrated := range map[string]bool{"schema of the earlier release": false, "import interrupted": true} {
		t.Run(name, func(t *testing.T) {
			cfg, err := config.Load(map[string]string{"DATA_DIR": extractArchive(t, "testdata/data-1.zip")})
			require.NoError(t, err)
			if isMigrated {
				sqldbtest.OpenAt(t, sqldb.Location{DataDir: cfg.DataDir}, sqldb.Rooms)
			}
			wrongConfig := cfg
			wrongConfig.JournalDir = t.TempDir()
			require.ErrorContains(t, tryBackup(t, wrongConfig), "set JOURNAL_DIR")

			directory, report := createBackup(t, cfg)
			assert.Contains(t, report, "Included the files of 1 hand")
			if !isMigrated {
				assert.Equal(t, readTree(t, cfg.JournalDir), readTree(t, filepath.Join(directory, config.JournalDirectory)))
			}
			loadInstallation(t, cfg.DataDir).verifyAndResume(startOnSQLite(t, publicURL, "DATA_DIR="+directory))
		})
	}
}

func TestBackupReportsHandsWhoseFilesWereLostBeforeTheImport(t *testing.T) {
	s := startOnSQLite(t, "DATA_DIR="+extractArchive(t, "testdata/data-1.zip"), "JOURNAL_DIR="+t.TempDir())
	_, report := createBackup(t, s.Config)
	assert.Contains(t, report, "Omitted 1 hand")
}

func TestBackupAfterACrashIncludesTheLabWriteAheadFile(t *testing.T) {
	s := startOnSQLite(t)
	s.Stop()
	files := map[string]string{labdb.HandFileName: "lm_1 1 00\n", config.AdminTokenFile: "token\n"}
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(s.Config.DataDir, name), []byte(content), 0o600))
	}
	directory, _ := createBackup(t, s.Config)
	for name, expected := range files {
		content, err := os.ReadFile(filepath.Join(directory, name))
		require.NoError(t, err)
		assert.Equal(t, expected, string(content))
	}
}
