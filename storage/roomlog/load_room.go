package roomlog

import (
	"context"
	"fmt"

	"felt/storage/sqldb"
)

// LoadRoom returns the stored room with roomID. Its FencingToken has only the epoch.
func LoadRoom(ctx context.Context, db *sqldb.DB, roomID string) (Room, error) {
	rooms := make([]Room, 1)
	row := db.Reader.QueryRowContext(ctx, `SELECT id, code, state, journaled, epoch FROM rooms WHERE id = $1`, roomID)
	if err := row.Scan(listRoomColumns(&rooms[0])...); err != nil {
		return Room{}, fmt.Errorf("load room %s: %w", roomID, err)
	}
	err := readLogs(ctx, db, rooms, "AND room_id = $1", roomID)
	return rooms[0], err
}
