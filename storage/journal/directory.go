package journal

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"felt/protocol/audit"
	"felt/protocol/ids"
)

const (
	// Deck seeds reveal every card, so only the owner may read the files.
	privateDirectoryMode = 0o700
	privateFileMode      = 0o600

	// voidFileName is the only file in a void hand's directory.
	voidFileName  = "void.json"
	archiveSuffix = ".zip"
	// tempPrefix marks a file or directory that is being written or deleted.
	tempPrefix = ".draft-"
	// maxFileBytes limits each file that is read. A typical hand's largest has 40 KB.
	maxFileBytes = 32 << 20
)

var errDifferentFiles = errors.New("the directory holds different files")

type namedFile struct {
	name    string
	content []byte
}

func nameFiles(files audit.Files) []namedFile {
	named := make([]namedFile, len(files))
	for file, content := range files {
		named[file] = namedFile{audit.File(file).GetName(), content}
	}
	return named
}

func sumFileBytes(files []namedFile) (total int64) {
	for _, file := range files {
		total += int64(len(file.content))
	}
	return total
}

func buildMatchPath(root, roomID string) string {
	return filepath.Join(root, roomID, ids.FormatMatchID(roomID))
}

func buildHandPath(root string, entry Entry) string {
	return filepath.Join(buildMatchPath(root, entry.RoomID), entry.GetHandID())
}

func buildTempPath(path string) string {
	return filepath.Join(filepath.Dir(path), tempPrefix+filepath.Base(path))
}

// writeDirectory creates a hand's directory with a rename, so that no reader sees it half written. In an existing
// directory it rewrites only incomplete files; if any file has other content, it changes nothing and returns errDifferentFiles.
func writeDirectory(directory string, files []namedFile) error {
	if _, err := os.Lstat(directory); err == nil {
		incomplete, err := listIncompleteFiles(os.DirFS(directory), files)
		if err != nil {
			return err
		}
		return writeFiles(directory, incomplete)
	}
	tempDirectory := buildTempPath(directory)
	err := os.Mkdir(tempDirectory, privateDirectoryMode)
	if err != nil {
		err = os.MkdirAll(tempDirectory, privateDirectoryMode)
	}
	if err == nil {
		err = writeFiles(tempDirectory, files)
	}
	if err == nil {
		err = renameDirectory(tempDirectory, directory)
	}
	if err != nil {
		_ = os.RemoveAll(tempDirectory) // if this fails, the retry reuses the directory
	}
	return err
}

// listIncompleteFiles returns the files that a crash may have left missing, truncated or with zeroed blocks.
// Any other difference is errDifferentFiles.
func listIncompleteFiles(directory fs.FS, files []namedFile) (incomplete []namedFile, err error) {
	for _, file := range files {
		actual, err := readFile(directory, file.name)
		if err != nil {
			return nil, err
		}
		if string(actual) == string(file.content) {
			continue
		}
		for i, value := range actual {
			if value != 0 && (i >= len(file.content) || value != file.content[i]) {
				return nil, errDifferentFiles
			}
		}
		incomplete = append(incomplete, file)
	}
	return incomplete, nil
}

// removeDirectory renames directory first, so that no reader sees it half deleted.
func removeDirectory(directory string) error {
	tempDirectory := buildTempPath(directory)
	if err := os.RemoveAll(tempDirectory); err != nil {
		return err
	}
	if err := os.Rename(directory, tempDirectory); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(tempDirectory)
}

// ReadDirectory returns the files of the hand at path, which is its directory, a file in that directory
// or a zip archive of it. A missing file is nil. The error is fs.ErrNotExist if path does not exist.
func ReadDirectory(path string) (files audit.Files, err error) {
	err = openHandCopy(path, func(directory fs.FS) (err error) {
		files, err = readAuditFiles(directory)
		return err
	})
	if err == nil {
		_, err = os.Stat(path) // retention may have deleted the directory during the read
	}
	return files, err
}

// openHandCopy calls read with the directory that path identifies, as in ReadDirectory.
func openHandCopy(path string, read func(fs.FS) error) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, syscall.ENOTDIR):
		return fs.ErrNotExist
	case err != nil:
		return err
	case info.IsDir():
		return read(os.DirFS(path))
	case !strings.EqualFold(filepath.Ext(path), archiveSuffix):
		return read(os.DirFS(filepath.Dir(path)))
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer func() { _ = archive.Close() }()
	// An archive that a user made usually contains the directory itself.
	if nested, _ := fs.Glob(archive, "*/"+audit.ManifestFile.GetName()); len(nested) == 1 {
		if directory, err := fs.Sub(archive, filepath.Dir(nested[0])); err == nil {
			return read(directory)
		}
	}
	return read(archive)
}

func readAuditFiles(directory fs.FS) (files audit.Files, err error) {
	for _, file := range audit.AllFiles {
		if files[file], err = readFile(directory, file.GetName()); err != nil {
			return audit.Files{}, err
		}
	}
	return files, nil
}

// readFile returns nil for a file that does not exist.
func readFile(directory fs.FS, name string) ([]byte, error) {
	file, err := directory.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	} else if info.Size() < 0 || info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s: the file is larger than %d MB", name, maxFileBytes>>20)
	}
	content := make([]byte, info.Size())
	if _, err = io.ReadFull(file, content); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}
