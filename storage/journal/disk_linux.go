package journal

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// writeFiles makes three system calls a file, where os.WriteFile makes eight.
func writeFiles(directory string, files []namedFile) error {
	for _, file := range files {
		path := filepath.Join(directory, file.name)
		if err := writeFile(path, file.content); err != nil {
			return &os.PathError{Op: "write", Path: path, Err: err}
		}
	}
	return nil
}

func writeFile(path string, content []byte) error {
	fd, err := retryOnEINTR(func() (int, error) {
		return unix.Open(path, unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC|unix.O_CLOEXEC, privateFileMode)
	})
	if err != nil {
		return err
	}
	for len(content) > 0 {
		written, err := retryOnEINTR(func() (int, error) { return unix.Write(fd, content) })
		if err != nil {
			return errors.Join(err, unix.Close(fd))
		}
		content = content[written:]
	}
	return unix.Close(fd)
}

// renameDirectory omits the lstat of newPath that os.Rename makes.
func renameDirectory(oldPath, newPath string) error {
	if _, err := retryOnEINTR(func() (int, error) { return 0, unix.Rename(oldPath, newPath) }); err != nil {
		return &os.LinkError{Op: "rename", Old: oldPath, New: newPath, Err: err}
	}
	return nil
}

func retryOnEINTR(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}

// A match of up to maxIndividualSyncs hands uses syncEachFile, because syncfs also waits for the writes of other programs.
const maxIndividualSyncs = 2

// syncMatch is syncEachFile, but uses one syncfs call for a long match, which is much cheaper.
func syncMatch(matchDirectory string, handCount int) error {
	if handCount <= maxIndividualSyncs {
		return syncEachFile(matchDirectory)
	}
	directory, err := os.Open(matchDirectory)
	if err != nil {
		return err
	}
	return errors.Join(os.NewSyscallError("syncfs", unix.Syncfs(int(directory.Fd()))), directory.Close())
}
