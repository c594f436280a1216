package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"felt/storage/sqldb"
)

// CopyCounts is the result of CopyUnimported.
type CopyCounts struct {
	CopiedCount int
	// MissingCount counts the hands whose files the import had already failed to read, and that have none.
	MissingCount int
}

// unimportedQueries select the hands that are stored only as files, by the table that lists them: that of the current
// schema, or the index of a database that has not been migrated. In the latter, number 0 is a match's finalize.ok.
var unimportedQueries = map[string]string{
	"unimported_hands": `SELECT room_id, number, EXISTS (SELECT 1 FROM hand_records r WHERE r.room_id = u.room_id AND r.number = u.number)
		FROM unimported_hands u ORDER BY room_id`,
	"hands": `SELECT room_id, number, FALSE FROM hands ORDER BY room_id`,
}

// CopyUnimported copies and syncs the files of the hands that snapshot, a SQLite rooms database, lists as not imported.
// It returns an error if a hand that the import has not processed has no files in sourceRoot.
func CopyUnimported(ctx context.Context, snapshot sqldb.Querier, sourceRoot, targetRoot string) (counts CopyCounts, err error) {
	var tableName string
	if err := snapshot.QueryRowContext(ctx, `SELECT name FROM sqlite_schema WHERE name IN ('hands', 'unimported_hands')`).Scan(&tableName); err != nil {
		return counts, fmt.Errorf("find the hand index: %w", err)
	}
	rows, err := snapshot.QueryContext(ctx, unimportedQueries[tableName])
	if err != nil {
		return counts, err
	}
	defer func() { _ = rows.Close() }()
	copiedByRoom := map[string]int{}
	for rows.Next() {
		var entry Entry
		var isProcessed bool
		if err := rows.Scan(&entry.RoomID, &entry.Number, &isProcessed); err != nil {
			return counts, err
		}
		if entry.Number == 0 {
			err := copyPath(filepath.Join(buildMatchPath(sourceRoot, entry.RoomID), markerFileName), filepath.Join(buildMatchPath(targetRoot, entry.RoomID), markerFileName))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return counts, err
			}
			continue
		}
		switch err := copyHand(buildHandPath(sourceRoot, entry), buildHandPath(targetRoot, entry)); {
		case err == nil:
			counts.CopiedCount++
			copiedByRoom[entry.RoomID]++
		case !errors.Is(err, fs.ErrNotExist):
			return counts, err
		case isProcessed:
			counts.MissingCount++
		default:
			return counts, fmt.Errorf("hand %s is not in the database yet, and its files are not in %s: set JOURNAL_DIR to the server's value, "+
				"or let this release's server finish importing first", entry.GetHandID(), sourceRoot)
		}
	}
	for roomID, handCount := range copiedByRoom {
		if err := syncMatch(buildMatchPath(targetRoot, roomID), handCount); err != nil {
			return counts, err
		}
	}
	return counts, rows.Err()
}

// copyHand copies a hand's directory and its zip archive, and returns fs.ErrNotExist if neither exists. An earlier release
// removes a directory only after its archive exists, so in this order a concurrent compression cannot hide both.
func copyHand(source, target string) error {
	directoryErr := copyPath(source, target)
	if directoryErr != nil && !errors.Is(directoryErr, fs.ErrNotExist) {
		return directoryErr
	}
	if err := copyPath(source+archiveSuffix, target+archiveSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return directoryErr
}

// copyPath copies a file or a directory tree. Unlike os.CopyFS, it creates private files.
func copyPath(source, target string) error {
	return filepath.WalkDir(source, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Clean(path))
		if err != nil {
			return err
		}
		targetPath := target + path[len(source):]
		if err := os.MkdirAll(filepath.Dir(targetPath), privateDirectoryMode); err != nil {
			return err
		}
		return os.WriteFile(targetPath, content, privateFileMode)
	})
}
