package journal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// replaceFile replaces path atomically. The rename is durable once the parent directory is synced.
func replaceFile(path string, content []byte) error {
	tempPath := buildTempPath(path)
	err := os.WriteFile(tempPath, content, privateFileMode)
	if err == nil {
		err = syncPath(tempPath, false)
	}
	if err == nil {
		err = os.Rename(tempPath, path)
	}
	if err != nil {
		_ = os.Remove(tempPath) // if this fails, retention deletes the file
	}
	return err
}

// syncEachFile syncs a match's directory, everything in it, and its two parent directories.
func syncEachFile(matchDirectory string) error {
	err := filepath.WalkDir(matchDirectory, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return syncPath(path, entry.IsDir())
	})
	roomDirectory := filepath.Dir(matchDirectory)
	return errors.Join(err, syncPath(roomDirectory, true), syncPath(filepath.Dir(roomDirectory), true))
}

func syncPath(path string, isDirectory bool) error {
	mode := os.O_WRONLY
	if isDirectory {
		if runtime.GOOS == "windows" {
			return nil // Windows cannot sync a directory
		}
		mode = os.O_RDONLY
	}
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
