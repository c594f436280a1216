package sqldb

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// StorageMarkerFile, in the data directory, contains the StorageState.
const StorageMarkerFile = "felt.storage"

// StorageState records where the data of a data directory is stored. It is empty if there is no marker file.
type StorageState string

const (
	// StorageNew permits the creation of missing SQLite databases, so that an interrupted first start can be repeated.
	StorageNew StorageState = "new"
	// StorageSQLite requires both SQLite databases.
	StorageSQLite StorageState = "sqlite"
	// StoragePostgres forbids the use of the SQLite databases, which are stale.
	StoragePostgres StorageState = "postgresql"
)

// LockDirectory locks dataDir until the result is closed or the process exits.
// Keep the result reachable: the garbage collector would close its file.
func LockDirectory(dataDir string) (io.Closer, error) {
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create DATA_DIR: %w", err)
	}
	lock := flock.New(filepath.Join(dataDir, "felt.lock"))
	isLocked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock DATA_DIR: %w", err)
	}
	if !isLocked {
		return nil, fmt.Errorf("another Felt process is already using DATA_DIR %s: stop it, or set a different DATA_DIR", dataDir)
	}
	return lock, nil
}

// ReadStorageState reads the marker file of dataDir.
func ReadStorageState(dataDir string) (StorageState, error) {
	path := filepath.Join(dataDir, StorageMarkerFile)
	content, err := os.ReadFile(filepath.Clean(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	state := StorageState(strings.ToLower(strings.TrimSpace(strings.TrimPrefix(string(content), "\uFEFF"))))
	if !slices.Contains([]StorageState{"", StorageNew, StorageSQLite, StoragePostgres}, state) {
		return "", fmt.Errorf("%s must contain %s, %s or %s, got %.20q", path, StorageSQLite, StoragePostgres, StorageNew, state)
	}
	return state, nil
}

// WriteStorageState replaces the marker file of dataDir atomically and durably. It writes nothing if state is unchanged.
func WriteStorageState(dataDir string, state StorageState) error {
	if current, err := ReadStorageState(dataDir); err != nil || current == state {
		return err
	}
	file, err := os.CreateTemp(dataDir, StorageMarkerFile+".*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", StorageMarkerFile, err)
	}
	_, err = fmt.Fprintln(file, state)
	// The server's user must be able to read a marker that root wrote with felt migrate.
	if err = cmp.Or(err, file.Chmod(0o644), file.Sync(), file.Close()); err == nil {
		err = RenameDurably(file.Name(), filepath.Join(dataDir, StorageMarkerFile))
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return fmt.Errorf("cannot write %s: %w", StorageMarkerFile, err)
	}
	return nil
}

// RenameDurably renames a file or directory, and syncs the parent directory of newPath.
func RenameDurably(oldPath, newPath string) error {
	if err := os.Rename(oldPath, newPath); err != nil || runtime.GOOS == "windows" { // Windows cannot sync a directory
		return err
	}
	parent, err := os.Open(filepath.Dir(newPath))
	if err != nil {
		return err
	}
	return errors.Join(parent.Sync(), parent.Close())
}

// PrepareSQLite returns an error if dataDir has been used and its databases are missing or stale. Otherwise both may be opened, after
// which the caller writes StorageSQLite. usagePatterns match other files that only a previous run creates.
func PrepareSQLite(dataDir string, usagePatterns ...string) error {
	state, err := ReadStorageState(dataDir)
	if err != nil || state == StorageNew {
		return err
	}
	if state == "" && !HasSQLiteFiles(dataDir) && !slices.ContainsFunc(usagePatterns, hasMatch) {
		return WriteStorageState(dataDir, StorageNew)
	}
	return requireCurrentDatabases(dataDir, state)
}

// hasMatch treats only the last element of pattern as a glob, because a directory's name may contain metacharacters.
func hasMatch(pattern string) bool {
	matches, _ := fs.Glob(os.DirFS(filepath.Dir(pattern)), filepath.Base(pattern))
	return len(matches) > 0
}

// HasSQLiteFiles reports whether dataDir contains a database or a write-ahead log, even an empty one.
func HasSQLiteFiles(dataDir string) bool {
	return slices.ContainsFunc(schemas, func(schema Schema) bool {
		path := Location{DataDir: dataDir}.GetPath(schema)
		return hasMatch(path) || hasMatch(path+"-wal")
	})
}

func requireCurrentDatabases(dataDir string, state StorageState) error {
	if state == StoragePostgres {
		return fmt.Errorf("the data of DATA_DIR %s is in PostgreSQL: set DATABASE_URL (to return to SQLite without that data, delete %s)",
			dataDir, filepath.Join(dataDir, StorageMarkerFile))
	}
	return requireDatabases(dataDir)
}

// requireDatabases must run before SQLite opens a file: it would initialize a zero-length one, and delete its write-ahead log.
func requireDatabases(dataDir string) error {
	for _, schema := range schemas {
		path := Location{DataDir: dataDir}.GetPath(schema)
		info, err := os.Stat(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && info.Size() > 0 {
			continue
		}
		problem := "is missing"
		if err == nil {
			problem = "is empty"
		}
		return fmt.Errorf("%s %s, but Felt has been used here: restore a backup (docs/operations.md), or check DATA_DIR and DATABASE_URL "+
			"(to discard its data and start with an empty database, write %q to %s)", path, problem, StorageNew, filepath.Join(dataDir, StorageMarkerFile))
	}
	return nil
}

// requireInstallation returns an error unless dataDir has both SQLite databases, and they are not stale.
func requireInstallation(dataDir string) error {
	state, err := readInstallationState(dataDir)
	if err != nil {
		return err
	}
	return requireCurrentDatabases(dataDir, state)
}

// readInstallationState is ReadStorageState for a command that needs an existing SQLite installation.
func readInstallationState(dataDir string) (StorageState, error) {
	state, err := ReadStorageState(dataDir)
	if err == nil && state == "" && !HasSQLiteFiles(dataDir) {
		err = fmt.Errorf("there is no database in %s: set DATA_DIR to the server's data directory", dataDir)
	}
	return state, err
}
