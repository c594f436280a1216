package labdb

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

const (
	// HandFileName is the write-ahead file in the data directory. It exists while a server on SQLite runs, and after a crash.
	HandFileName = "lab-hands.log"
	// maxHandFileBytes is the size, about 100,000 hands, above which the file is truncated.
	maxHandFileBytes = 8 << 20
	// handLineFormat is one line of the file: the match ID, the hand number and the encoded lab.Record.
	handLineFormat = "%s %d %x\n"
)

// handFile appends hands to a file without syncing it. The kernel keeps the data if the process is killed.
type handFile struct {
	file   *os.File
	size   int64
	buffer []byte
}

// createHandFile creates or truncates path. Only the owner can read it, because it holds hole cards.
func createHandFile(path string) (*handFile, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600) //nolint:gosec // path is in DATA_DIR
	return &handFile{file: file}, err
}

// appendHands makes one write. After an error, the next call overwrites any partial line.
func (f *handFile) appendHands(hands []matchHand) error {
	f.buffer = f.buffer[:0]
	for _, hand := range hands {
		f.buffer = fmt.Appendf(f.buffer, handLineFormat, hand.matchID, hand.Number, hand.data)
	}
	if _, err := f.file.WriteAt(f.buffer, f.size); err != nil {
		return err
	}
	f.size += int64(len(f.buffer))
	return nil
}

func (f *handFile) truncateFile() error {
	if err := f.file.Truncate(0); err != nil {
		return err
	}
	f.size = 0
	return nil
}

// readHandFile returns the hands in path, without their serials, or none if it does not exist.
// It stops at the first incomplete or invalid line, which a power failure can leave.
func readHandFile(path string) (hands []matchHand, err error) {
	content, err := os.ReadFile(path) //nolint:gosec // path is in DATA_DIR
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for line := range bytes.Lines(content) {
		var hand matchHand
		_, parseErr := fmt.Sscanf(string(line), handLineFormat, &hand.matchID, &hand.Number, &hand.data)
		if parseErr != nil || !bytes.HasSuffix(line, []byte("\n")) {
			break
		}
		hands = append(hands, hand)
	}
	return hands, err
}
