package roomlog

import (
	"context"
	"fmt"

	"felt/storage/sqldb"
)

// Room is one room's stored state and log.
type Room struct {
	ID, Code     string
	FencingToken FencingToken
	State        []byte
	// JournaledHand is the last hand that the journal has stored.
	JournaledHand int
	// Hands holds the logs from that hand on, oldest first; each is its entries in order.
	Hands [][][]byte

	lastHand int
}

func listRoomColumns(r *Room) []any {
	return []any{&r.ID, &r.Code, &r.State, &r.JournaledHand, &r.FencingToken.Epoch}
}

// Load returns every stored room. It is for a single-node server.
func Load(ctx context.Context, db *sqldb.DB) ([]Room, error) {
	rooms, err := sqldb.QueryAll(ctx, db.Reader, listRoomColumns, `SELECT id, code, state, journaled, epoch FROM rooms`)
	if err != nil {
		return nil, fmt.Errorf("load rooms: %w", err)
	}
	return rooms, readLogs(ctx, db, rooms, "")
}

// readLogs sets the Hands of rooms. condition is an optional SQL filter that starts with AND.
func readLogs(ctx context.Context, db *sqldb.DB, rooms []Room, condition string, args ...any) error {
	byID := make(map[string]*Room, len(rooms))
	for i := range rooms {
		byID[rooms[i].ID] = &rooms[i]
	}
	type row struct {
		roomID string
		Entry
	}
	rows, err := sqldb.QueryAll(ctx, db.Reader, func(r *row) []any { return []any{&r.roomID, &r.Hand, &r.Step, &r.Data} }, `
		SELECT room_id, hand, step, entry FROM room_log
		WHERE hand >= (SELECT journaled FROM rooms WHERE rooms.id = room_log.room_id) `+condition+` ORDER BY id`, args...)
	if err != nil {
		return fmt.Errorf("load the room log: %w", err)
	}
	for _, row := range rows {
		if room := byID[row.roomID]; room != nil {
			room.addEntry(row.Entry)
		}
	}
	return nil
}

// addEntry skips duplicates: a commit that returned an error may still have been applied.
func (r *Room) addEntry(entry Entry) {
	if len(r.Hands) == 0 || entry.Hand > r.lastHand {
		r.Hands, r.lastHand = append(r.Hands, nil), entry.Hand
	}
	if entries := &r.Hands[len(r.Hands)-1]; entry.Hand == r.lastHand && entry.Step >= len(*entries) {
		*entries = append(*entries, entry.Data)
	}
}
