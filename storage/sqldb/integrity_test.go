package sqldb_test

import (
	"os"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func TestMonitorDetectsDamageWhileRunning(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot delete an open file")
	}
	for name, damage := range map[string]func(path string) error{
		"deleted":     os.Remove,
		"truncated":   func(path string) error { return os.Truncate(path, 0) },
		"overwritten": func(path string) error { return os.WriteFile(path, make([]byte, 1<<20), 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				location := sqldb.Location{DataDir: t.TempDir()}
				sqldbtest.OpenAt(t, location, sqldb.Main)
				_, err := sqldbtest.OpenAt(t, location, sqldb.Rooms).Writer.ExecContext(t.Context(), `PRAGMA wal_checkpoint(TRUNCATE)`)
				require.NoError(t, err)
				monitor, err := sqldb.StartIntegrityMonitor(t.Context(), location.DataDir, zerolog.Nop())
				require.NoError(t, err)
				defer func() { require.NoError(t, monitor.Close()) }()
				synctest.Sleep(time.Minute)
				require.False(t, monitor.IsDamaged())
				require.NoError(t, damage(location.GetPath(sqldb.Rooms)))
				synctest.Sleep(5 * time.Second)
				require.True(t, monitor.IsDamaged())
			})
		})
	}
}
