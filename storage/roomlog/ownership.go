package roomlog

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"felt/storage/sqldb"
)

// This file is used only in a cluster, so its SQL is PostgreSQL-specific.

type ownership struct {
	id, owner string
	epoch     int64
}

func scanOwnership(row *ownership) []any { return []any{&row.id, &row.owner, &row.epoch} }

// checkFencingTokens locks the rooms that batch writes to, and splits the writes by whether their token is
// current. A takeover waits for these locks, so the new owner reads everything committed under them.
func checkFencingTokens(ctx context.Context, tx *sql.Tx, batch []Pending) (accepted []Pending, rejected []*Write, err error) {
	var ids []string
	for _, pending := range batch {
		w := pending.GetWrite()
		if w.IsNew {
			// If two nodes generate the same code, the second room gets no row, so its writes are rejected.
			if _, err := tx.ExecContext(ctx, insertRoom+` ON CONFLICT DO NOTHING`, w.RoomID, w.Code, w.State, w.Members, w.FencingToken.GetOwner()); err != nil {
				return nil, nil, err
			}
		}
		ids = append(ids, w.RoomID)
	}
	rows, err := sqldb.QueryAll(ctx, tx, scanOwnership, `SELECT id, owner, epoch FROM rooms WHERE id = ANY($1) FOR SHARE`, ids)
	if err != nil {
		return nil, nil, err
	}
	current := make(map[string]ownership, len(rows))
	for _, r := range rows {
		current[r.id] = r
	}
	for _, pending := range batch {
		w := pending.GetWrite()
		r, stored := current[w.RoomID]
		// A deleted room still responds to requests briefly, but stores nothing.
		if r.owner == w.FencingToken.GetOwner() && r.epoch == w.FencingToken.Epoch || !stored && (w.ShouldDelete || !w.HasChanges()) {
			accepted = append(accepted, pending)
		} else {
			rejected = append(rejected, w)
		}
	}
	// A room's other writes under a rejected token depend on state that was never stored.
	return slices.DeleteFunc(accepted, func(p Pending) bool {
		return slices.ContainsFunc(rejected, func(w *Write) bool {
			return w.RoomID == p.GetWrite().RoomID && w.FencingToken == p.GetWrite().FencingToken
		})
	}), rejected, nil
}

// Registry queries and changes room ownership.
type Registry struct{ DB *sqldb.DB }

// ErrNoRoom means that no such room is open.
var ErrNoRoom = errors.New("no such room")

// FindOwner returns the owner of the room with roomID or code; "" if the room is unowned.
func (r Registry) FindOwner(ctx context.Context, roomID, code string) (owner string, err error) {
	err = r.DB.Reader.QueryRowContext(ctx, `SELECT owner FROM rooms WHERE id = $1 OR code = $2`, roomID, code).Scan(&owner)
	if errors.Is(err, sql.ErrNoRows) {
		return "", ErrNoRoom
	}
	return owner, err
}

// FindSeat returns the most recently joined room in which userID is seated.
func (r Registry) FindSeat(ctx context.Context, userID string) (roomID, code string, err error) {
	err = r.DB.Reader.QueryRowContext(ctx, `
		SELECT id, code FROM rooms WHERE members::jsonb ? $1 ORDER BY members::jsonb -> $1 DESC LIMIT 1`, userID).Scan(&roomID, &code)
	if errors.Is(err, sql.ErrNoRows) {
		return "", "", ErrNoRoom
	}
	return roomID, code, err
}

// ListOwners returns the distinct owners, including "" if a room is unowned.
// It is a loose index scan, so its cost does not depend on the number of rooms.
func (r Registry) ListOwners(ctx context.Context) ([]string, error) {
	return sqldb.QueryAll(ctx, r.DB.Reader, sqldb.ScanColumn[string], `
		WITH RECURSIVE owners (owner) AS (
			SELECT MIN(owner) FROM rooms
			UNION ALL SELECT (SELECT MIN(owner) FROM rooms WHERE owner > owners.owner) FROM owners WHERE owner IS NOT NULL
		) SELECT owner FROM owners WHERE owner IS NOT NULL`)
}

// ListRooms returns the IDs of the rooms that belong to owners.
func (r Registry) ListRooms(ctx context.Context, owners []string) ([]string, error) {
	return sqldb.QueryAll(ctx, r.DB.Reader, sqldb.ScanColumn[string], `SELECT id FROM rooms WHERE owner = ANY($1)`, owners)
}

// LoadEpochs returns the epoch of each room that has been taken over, by room ID.
func (r Registry) LoadEpochs(ctx context.Context) (map[string]int64, error) {
	rows, err := sqldb.QueryAll(ctx, r.DB.Reader, scanOwnership, `SELECT id, owner, epoch FROM rooms WHERE epoch > 0`)
	epochs := make(map[string]int64, len(rows))
	for _, row := range rows {
		epochs[row.id] = row.epoch
	}
	return epochs, err
}

// TakeOver increments the epoch of those roomIDs that previousOwners still own, and then reads them, so
// no entry can be appended after the read. It skips a room that is locked by a commit in progress.
func (r Registry) TakeOver(ctx context.Context, lease *Lease, roomIDs, previousOwners []string) ([]Room, error) {
	rooms, err := sqldb.QueryAll(ctx, r.DB.Writer, listRoomColumns, `
		UPDATE rooms SET owner = $1, epoch = epoch + 1
		WHERE id IN (SELECT id FROM rooms WHERE id = ANY($2) AND owner = ANY($3) FOR UPDATE SKIP LOCKED)
		RETURNING id, code, state, journaled, epoch`, lease.GetOwner(), roomIDs, previousOwners)
	if err != nil {
		return nil, err
	}
	for i := range rooms {
		rooms[i].FencingToken.Lease = lease
	}
	return rooms, readLogs(ctx, r.DB, rooms, `AND room_id = ANY($1)`, roomIDs)
}

// Release marks owner's rooms unowned, so that other nodes need not wait for its lease to expire.
func (r Registry) Release(ctx context.Context, owner string) error {
	_, err := r.DB.Writer.ExecContext(ctx, `UPDATE rooms SET owner = '' WHERE owner = $1`, owner)
	return err
}
