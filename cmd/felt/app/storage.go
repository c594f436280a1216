package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"felt/config"
	"felt/storage/ratelimit"
	"felt/storage/retention"
	"felt/storage/sqldb"
)

func (a *App) openStorage(ctx context.Context) (err error) {
	if err := a.lockStorage(ctx); err != nil {
		return err
	}
	if a.Config.JournalFiles {
		if err := requireWritable("JOURNAL_DIR", a.Config.JournalDir); err != nil {
			return err
		}
	}
	if err := a.openDatabases(ctx); err != nil {
		return err
	}
	if a.retention, err = retention.Open(ctx, retention.Options{MainDB: a.mainDB, RoomsDB: a.RoomsDB, SystemClock: a.Clock, Log: a.Log}); err != nil {
		return err
	}
	a.runInBackground(ctx, a.retention.Run)

	if a.Config.RedisURL == "" {
		a.rateLimitStore = ratelimit.NewMemory(a.Clock)
	} else {
		if a.redis, err = ratelimit.ConnectRedis(ctx, a.Config.RedisURL); err != nil {
			return err
		}
		a.registerCloser(a.redis)
		a.rateLimitStore = ratelimit.NewRedis(a.redis)
	}
	return a.Config.EnsureAdminToken(func(proposal []byte) ([]byte, error) { return a.mainDB.LoadOrStoreSecret(ctx, "admin token", proposal) })
}

func (a *App) openDatabases(ctx context.Context) (err error) {
	cfg := &a.Config
	if cfg.DatabaseURL == "" {
		if err := sqldb.PrepareSQLite(cfg.DataDir, filepath.Join(cfg.DataDir, config.AdminTokenFile), filepath.Join(cfg.JournalDir, "r_*")); err != nil {
			return err
		}
	}
	location := sqldb.Location{DataDir: cfg.DataDir, DatabaseURL: cfg.DatabaseURL}
	if a.mainDB, err = sqldb.Open(ctx, location, sqldb.Main); err != nil {
		return err
	}
	a.registerCloser(a.mainDB)
	if a.RoomsDB, err = sqldb.Open(ctx, location, sqldb.Rooms); err != nil {
		return err
	}
	a.registerCloser(a.RoomsDB)
	if cfg.DatabaseURL != "" {
		return a.markSQLiteStale()
	}
	if err := sqldb.WriteStorageState(cfg.DataDir, sqldb.StorageSQLite); err != nil {
		return err
	}
	if a.integrity, err = sqldb.StartIntegrityMonitor(ctx, cfg.DataDir, a.Log); err != nil {
		return err
	}
	a.registerCloser(a.integrity)
	return nil
}

// markSQLiteStale makes a later start without DATABASE_URL fail. A cluster node without SQLite files needs no writable DATA_DIR.
func (a *App) markSQLiteStale() error {
	dataDir := a.Config.DataDir
	hasFiles := sqldb.HasSQLiteFiles(dataDir)
	if !hasFiles && a.Config.IsClustered() {
		return nil
	}
	if state, _ := sqldb.ReadStorageState(dataDir); hasFiles && state != sqldb.StoragePostgres {
		a.Log.Warn().Str("dataDir", dataDir).Msg("DATABASE_URL is set, so the SQLite databases are not used: only felt migrate copies them to PostgreSQL")
	}
	return sqldb.WriteStorageState(dataDir, sqldb.StoragePostgres)
}

// lockStorage excludes any other server that would run the same rooms.
func (a *App) lockStorage(ctx context.Context) error {
	lockMode := sqldb.LockShared
	if !a.Config.IsClustered() {
		lockMode = sqldb.LockExclusive
		if err := requireWritable("DATA_DIR", a.Config.DataDir); err != nil {
			return err
		}
		lock, err := sqldb.LockDirectory(a.Config.DataDir)
		if err != nil {
			return err
		}
		a.registerCloser(lock)
	}
	if a.Config.DatabaseURL == "" {
		return nil
	}
	advisoryLock, err := sqldb.AcquireAdvisoryLock(ctx, a.Config.DatabaseURL, lockMode, a.stopServing)
	if err != nil {
		return err
	}
	a.registerCloser(advisoryLock)
	return nil
}

// requireWritable creates directory and tests a write, so that wrong permissions fail at startup and not at the first hand.
func requireWritable(setting, directory string) error {
	err := os.MkdirAll(directory, 0o700)
	if err == nil {
		var probe string
		if probe, err = os.MkdirTemp(directory, ".probe-"); err == nil {
			return os.Remove(probe)
		}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write to %s (%w): set %s to a writable directory", directory, err, setting)
}
