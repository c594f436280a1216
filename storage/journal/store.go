package journal

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"math"

	"github.com/segmentio/encoding/json"

	"felt/protocol/audit"
	"felt/protocol/ids"
	"felt/protocol/table"
	"felt/storage/sqldb"
)

// pageSize is how many rows an iterator holds. No database connection is held between pages.
const pageSize = 128

// ErrNoHand means that a hand has not ended, has expired or does not exist.
var ErrNoHand = errors.New("no such hand")

// Store reads finished hands. A method that decodes a record returns audit.ErrDamaged if the record does not match its content hash.
type Store struct{ db *sqldb.DB }

// NewStore returns a Store on db, which has the schema sqldb.Rooms.
func NewStore(db *sqldb.DB) *Store { return &Store{db} }

const selectEntries = `SELECT room_id, number, ended_at, file_bytes, void, content_hash, players FROM hand_records WHERE `

func listEntryColumns(e *Entry) []any {
	return []any{&e.RoomID, &e.Number, &e.EndedAt, &e.FileBytes, &e.IsVoid, &e.contentHash, &e.playerKeys}
}

// Find returns the entry of handID, or ErrNoHand.
func (s *Store) Find(ctx context.Context, handID string) (entry Entry, err error) {
	roomID, number, isValid := ids.ParseHandID(handID)
	if !isValid {
		return entry, ErrNoHand
	}
	err = scanHandRow(s.db.QueryRowPrepared(ctx, selectEntries+`room_id = $1 AND number = $2`, roomID, number), listEntryColumns(&entry)...)
	return entry, err
}

func scanHandRow(row *sql.Row, columns ...any) error {
	err := row.Scan(columns...)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoHand
	}
	return err
}

// FindRoomIDs returns the sorted ids of the rooms that have finished hands and had code.
// There may be several, because the code of a closed room can be reused.
func (s *Store) FindRoomIDs(ctx context.Context, code string) ([]string, error) {
	return sqldb.QueryAll(ctx, s.db.Reader, sqldb.ScanColumn[string], `
		SELECT room_id FROM hand_rooms r WHERE code = $1 AND EXISTS (SELECT 1 FROM hand_records h WHERE h.room_id = r.room_id) ORDER BY room_id`, code)
}

// Query selects hands of one room.
type Query struct {
	RoomID string
	// UserID, if set, selects the hands that this user was dealt in to.
	UserID string
	// After and Before are exclusive bounds on the hand number. A Before of 0 is no bound.
	After, Before int
	NewestFirst   bool
}

// IterateEntries yields the entries that query selects, in order of hand number. An error ends the iteration.
func (s *Store) IterateEntries(ctx context.Context, query Query) iter.Seq2[Entry, error] {
	statement := selectEntries + `room_id = $1 AND number > $2 AND number < $3
		AND ($4 = '' OR EXISTS (SELECT 1 FROM hand_players WHERE user_id = $4 AND hand_players.room_id = $1)) ORDER BY number`
	if query.NewestFirst {
		statement += ` DESC`
	}
	if query.Before == 0 {
		query.Before = math.MaxInt
	}
	entries := iteratePages(func(last *Entry) ([]Entry, error) {
		after, before := query.After, query.Before
		if last != nil && query.NewestFirst {
			before = last.Number
		} else if last != nil {
			after = last.Number
		}
		return sqldb.QueryAll(ctx, s.db.Reader, listEntryColumns, statement+` LIMIT $5`, query.RoomID, after, before, query.UserID, pageSize)
	})
	return func(yield func(Entry, error) bool) {
		for entry, err := range entries {
			if (err != nil || query.UserID == "" || entry.HasPlayer(query.UserID)) && !yield(entry, err) {
				return
			}
		}
	}
}

// iteratePages yields the rows of successive pages. last is the previous page's last row, or nil for the first page.
func iteratePages[T any](selectPage func(last *T) ([]T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for last := (*T)(nil); ; {
			page, err := selectPage(last)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, row := range page {
				if !yield(row, nil) {
					return
				}
			}
			if len(page) < pageSize {
				return
			}
			last = &page[pageSize-1]
		}
	}
}

// IterateLogs yields the logs of the hands that query selects, for [table.Replay], holding one in memory at a time.
// It skips hands that are void or damaged. An error ends the iteration.
func (s *Store) IterateLogs(ctx context.Context, query Query) iter.Seq2[table.Log, error] {
	return func(yield func(table.Log, error) bool) {
		for entry, err := range s.IterateEntries(ctx, query) {
			var log table.Log
			if err == nil && !entry.IsVoid {
				log, err = s.ReadLog(ctx, entry)
			}
			if entry.IsVoid || isDamaged(err) || errors.Is(err, ErrNoHand) {
				continue
			}
			if !yield(log, err) || err != nil {
				return
			}
		}
	}
}

// IterateUserLogs is IterateLogs for the hands of userID in all rooms. Rooms are in the order of the user's first hand in each.
// afterByRoom has the Query.After of each room id, and may be nil.
func (s *Store) IterateUserLogs(ctx context.Context, userID string, afterByRoom map[string]int) iter.Seq2[table.Log, error] {
	type userRoom struct {
		firstEndedAt int64
		roomID       string
	}
	userRooms := iteratePages(func(last *userRoom) ([]userRoom, error) {
		if last == nil {
			last = &userRoom{firstEndedAt: math.MinInt64}
		}
		return sqldb.QueryAll(ctx, s.db.Reader, func(r *userRoom) []any { return []any{&r.firstEndedAt, &r.roomID} }, `
			SELECT first_ended_at, room_id FROM hand_players WHERE user_id = $1 AND (first_ended_at, room_id) > ($2, $3)
			ORDER BY first_ended_at, room_id LIMIT $4`, userID, last.firstEndedAt, last.roomID, pageSize)
	})
	return func(yield func(table.Log, error) bool) {
		for room, err := range userRooms {
			if err != nil {
				yield(nil, err)
				return
			}
			for log, err := range s.IterateLogs(ctx, Query{RoomID: room.roomID, UserID: userID, After: afterByRoom[room.roomID]}) {
				if !yield(log, err) || err != nil {
					return
				}
			}
		}
	}
}

// ReadFiles renders the files of a hand that is not void.
func (s *Store) ReadFiles(ctx context.Context, entry Entry) (audit.Files, error) {
	_, files, err := s.readSource(ctx, entry)
	return files, err
}

// ReadLog returns the log of a hand, which includes its deck seed. That of a void hand cannot be replayed.
func (s *Store) ReadLog(ctx context.Context, entry Entry) (table.Log, error) {
	if entry.IsVoid {
		var void voidHand
		content, err := s.readVoidFile(ctx, entry)
		if err == nil && json.Unmarshal(content, &void) != nil {
			return nil, audit.ErrDamaged
		}
		return void.Log, err
	}
	source, _, err := s.readSource(ctx, entry)
	if err != nil {
		return nil, err
	}
	return table.RebuildLog(*source.Table, source.Inputs), nil
}

// readNamedFiles renders the content of a hand's directory.
func (s *Store) readNamedFiles(ctx context.Context, entry Entry) ([]namedFile, error) {
	if entry.IsVoid {
		content, err := s.readVoidFile(ctx, entry)
		return []namedFile{{voidFileName, content}}, err
	}
	files, err := s.ReadFiles(ctx, entry)
	return nameFiles(files), err
}

func (s *Store) readSource(ctx context.Context, entry Entry) (source audit.Source, files audit.Files, err error) {
	record, err := s.readRecord(ctx, entry)
	if err == nil {
		source, err = decodeSource(record)
	}
	if err == nil {
		files, err = entry.renderSource(source)
	}
	return source, files, err
}

func (s *Store) readVoidFile(ctx context.Context, entry Entry) ([]byte, error) {
	record, err := s.readRecord(ctx, entry)
	if err != nil {
		return nil, err
	}
	return entry.decodeVoid(record)
}

func (s *Store) readRecord(ctx context.Context, entry Entry) (record []byte, err error) {
	err = scanHandRow(s.db.QueryRowPrepared(ctx, `SELECT record FROM hand_records WHERE room_id = $1 AND number = $2`, entry.RoomID, entry.Number), &record)
	return record, err
}
