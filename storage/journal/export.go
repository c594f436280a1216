package journal

import (
	"context"
	"errors"
	"fmt"
)

// ExportHand writes the files of a hand under root, in the layout of JOURNAL_DIR, and returns their directory.
// It does not overwrite different files.
func (s *Store) ExportHand(ctx context.Context, root string, entry Entry) (directory string, err error) {
	directory = buildHandPath(root, entry)
	files, err := s.readNamedFiles(ctx, entry)
	if err == nil {
		err = writeDirectory(directory, files)
	}
	if err != nil {
		return "", fmt.Errorf("export %s to %s: %w", entry.GetHandID(), directory, err)
	}
	return directory, nil
}

// ExportRoom is ExportHand for every hand of roomID, followed by finalize.ok if the match is finalized and no hand failed.
// It continues after a damaged hand, and returns ErrNoHand if the room has no hands.
func (s *Store) ExportRoom(ctx context.Context, root, roomID string) (directory string, handCount int, err error) {
	var damageErr error
	for entry, err := range s.IterateEntries(ctx, Query{RoomID: roomID}) {
		if err == nil {
			_, err = s.ExportHand(ctx, root, entry)
		}
		switch {
		case err == nil:
			handCount++
		case isDamaged(err):
			damageErr = errors.Join(damageErr, err)
		default:
			return "", handCount, err
		}
	}
	if damageErr != nil {
		return "", handCount, damageErr
	} else if handCount == 0 {
		return "", 0, ErrNoHand
	}
	return buildMatchPath(root, roomID), handCount, s.writeMarker(ctx, root, roomID)
}
