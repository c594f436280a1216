//go:build !linux

package journal

import (
	"os"
	"path/filepath"
)

func writeFiles(directory string, files []namedFile) error {
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(directory, file.name), file.content, privateFileMode); err != nil {
			return err
		}
	}
	return nil
}

func renameDirectory(oldPath, newPath string) error { return os.Rename(oldPath, newPath) }

func syncMatch(matchDirectory string, _ int) error { return syncEachFile(matchDirectory) }
