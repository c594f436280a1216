package sqldb

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
	"modernc.org/sqlite"
	sqlitecode "modernc.org/sqlite/lib"
)

// ErrDamaged means that a SQLite file is corrupt, or was deleted or replaced while it was open.
var ErrDamaged = errors.New("is damaged: stop the server and restore a backup (docs/operations.md)")

const (
	// fullCheck also compares each index with its table, which quickCheck omits to run in linear time.
	fullCheck  = "integrity_check"
	quickCheck = "quick_check"

	// The interval after a check is checkIntervalFactor times its duration, so a check uses at most 0.2% of a core.
	checkIntervalFactor = 500
	minCheckInterval    = 5 * time.Second
	// firstCheckTimeout is how long the start waits for the first result.
	firstCheckTimeout = time.Second
)

func newDamagedError(path string, cause any) error {
	return fmt.Errorf("%s %w: %s", path, ErrDamaged, strings.ReplaceAll(fmt.Sprint(cause), "\n", " "))
}

func isCorrupt(err error) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && (cause.Code()&0xff == sqlitecode.SQLITE_CORRUPT || cause.Code() == sqlitecode.SQLITE_NOTADB)
}

// checkIntegrity opens a new connection, because the page cache of a pooled one would hide damage on disk.
func checkIntegrity(ctx context.Context, path, pragma string) error {
	pool, err := openPool(path, 1, url.Values{"mode": {"rw"}, "_pragma": {busyTimeoutPragma, fullFsyncPragma, "query_only(1)"}})
	if err != nil {
		return err
	}
	defer func() { _ = pool.Close() }()
	var result string
	switch err := pool.QueryRowContext(ctx, `PRAGMA `+pragma+`(1)`).Scan(&result); {
	case isCorrupt(err):
		return newDamagedError(path, err)
	case err != nil:
		return fmt.Errorf("cannot check %s: %w", path, err)
	case result != "ok":
		return newDamagedError(path, result)
	}
	return nil
}

// IntegrityMonitor checks a server's SQLite files periodically. A nil IntegrityMonitor reports no damage.
type IntegrityMonitor struct {
	files     map[string]fs.FileInfo // by path, as they were when the server opened them
	log       zerolog.Logger
	isDamaged atomic.Bool
	stop      context.CancelFunc
	stopped   chan struct{}
}

// StartIntegrityMonitor checks the open databases in dataDir until Close or the first damage.
func StartIntegrityMonitor(ctx context.Context, dataDir string, log zerolog.Logger) (*IntegrityMonitor, error) {
	files := map[string]fs.FileInfo{}
	for _, schema := range schemas {
		path := Location{DataDir: dataDir}.GetPath(schema)
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		files[path] = info
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	m := &IntegrityMonitor{files: files, log: log, stop: stop, stopped: make(chan struct{})}
	firstCheck, endFirstCheck := context.WithTimeout(ctx, firstCheckTimeout)
	defer endFirstCheck()
	go m.runChecks(ctx, endFirstCheck)
	<-firstCheck.Done()
	return m, nil
}

// IsDamaged reports whether any check has found damage.
func (m *IntegrityMonitor) IsDamaged() bool { return m != nil && m.isDamaged.Load() }

// Close interrupts the current check.
func (m *IntegrityMonitor) Close() error {
	m.stop()
	<-m.stopped
	return nil
}

func (m *IntegrityMonitor) runChecks(ctx context.Context, onChecked func()) {
	defer close(m.stopped)
	for !m.IsDamaged() && ctx.Err() == nil {
		startedAt := time.Now()
		for path, opened := range m.files {
			if err := checkOpenFile(ctx, path, opened); errors.Is(err, ErrDamaged) {
				m.log.Error().Str("alarm", "database_damaged").Err(err).Send()
				m.isDamaged.Store(true)
			} else if err != nil && ctx.Err() == nil {
				m.log.Warn().Err(err).Msg("database integrity check did not run")
			}
		}
		onChecked()
		select {
		case <-ctx.Done():
		case <-time.After(max(minCheckInterval, checkIntervalFactor*time.Since(startedAt))):
		}
	}
}

func checkOpenFile(ctx context.Context, path string, opened fs.FileInfo) error {
	current, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err != nil || current.Size() == 0 || !os.SameFile(opened, current) {
		return newDamagedError(path, "the file was deleted, truncated or replaced while the server was running")
	}
	return checkIntegrity(ctx, path, quickCheck)
}
