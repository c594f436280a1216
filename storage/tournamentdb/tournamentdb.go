// Package tournamentdb stores each tournament as one row, fenced by an epoch.
package tournamentdb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/segmentio/encoding/json"

	"felt/protocol/tournament"
	"felt/storage/sqldb"
)

// The limits on tournaments that are not over.
const MaxActive, MaxActivePerDirector = 2000, 20

// The errors of Store.
var (
	ErrNotFound     = errors.New("no tournament has that code")
	ErrCodeTaken    = errors.New("a room or a tournament has that code")
	ErrLimitReached = errors.New("the server or the director has the maximum number of active tournaments")
	ErrFenced       = errors.New("the tournament has been loaded again under a later epoch")
)

// Store uses a database with the Rooms schema.
type Store struct{ DB *sqldb.DB }

// Row is an encoded record. It shares no memory with the record.
type Row struct {
	code      string
	isActive  bool
	updatedAt int64
	record    []byte
}

// EncodeRow panics on an error, because every record can be encoded.
func EncodeRow(record *tournament.Record, now int64) Row {
	encoded, err := json.Marshal(record)
	if err != nil {
		panic(err)
	}
	return Row{code: record.Code, isActive: record.IsActive(), updatedAt: now, record: encoded}
}

// Insert stores a new tournament.
func (s Store) Insert(ctx context.Context, record *tournament.Record) error {
	row := EncodeRow(record, record.Since)
	return s.DB.Write(ctx, func(tx *sql.Tx) error {
		if err := s.DB.LockKey(ctx, tx, "tournaments"); err != nil {
			return err
		}
		var activeCount, directorCount int
		var isCodeTaken bool
		err := tx.QueryRowContext(ctx, `
			SELECT COUNT(*), COUNT(*) FILTER (WHERE director_id = $1),
				EXISTS (SELECT 1 FROM rooms WHERE code = $2) OR EXISTS (SELECT 1 FROM tournaments WHERE code = $2)
			FROM tournaments WHERE active = TRUE`, record.Director.UserID, row.code).Scan(&activeCount, &directorCount, &isCodeTaken)
		switch {
		case err != nil:
			return err
		case activeCount >= MaxActive || directorCount >= MaxActivePerDirector:
			return ErrLimitReached
		case isCodeTaken:
			return ErrCodeTaken
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO tournaments (code, director_id, active, updated_at, record) VALUES ($1, $2, $3, $4, $5)`,
			row.code, record.Director.UserID, row.isActive, row.updatedAt, row.record)
		return err
	})
}

// Load returns the tournament with code under a new epoch, after which a Save under an earlier epoch fails.
func (s Store) Load(ctx context.Context, code string) (record tournament.Record, epoch int64, err error) {
	// An unknown code must not occupy the connection that commits the rooms' writes.
	if err = s.DB.Reader.QueryRowContext(ctx, `SELECT epoch FROM tournaments WHERE code = $1`, code).Scan(&epoch); err == nil {
		var encoded []byte
		err = s.DB.Write(ctx, func(tx *sql.Tx) error {
			return tx.QueryRowContext(ctx, `UPDATE tournaments SET epoch = epoch + 1 WHERE code = $1 RETURNING epoch, record`, code).Scan(&epoch, &encoded)
		})
		if err == nil && json.Unmarshal(encoded, &record) != nil {
			err = fmt.Errorf("the record of tournament %s cannot be decoded", code) // the decoder's error could quote TokenSecret
		}
	}
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return record, epoch, err
}

// Save replaces the stored tournament with row, and returns once that is durable.
func (s Store) Save(ctx context.Context, row Row, epoch int64) error {
	return s.DB.Write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `UPDATE tournaments SET active = $1, updated_at = $2, record = $3 WHERE code = $4 AND epoch = $5 RETURNING epoch`,
			row.isActive, row.updatedAt, row.record, row.code, epoch).Scan(new(int64))
		if errors.Is(err, sql.ErrNoRows) {
			return ErrFenced
		}
		return err
	})
}

// ListActiveCodes returns the codes of the tournaments that have anything left to do.
func (s Store) ListActiveCodes(ctx context.Context) ([]string, error) {
	return sqldb.QueryAll(ctx, s.DB.Reader, sqldb.ScanColumn[string], `SELECT code FROM tournaments WHERE active = TRUE`)
}

// DeleteEndedBefore deletes the tournaments that have been over since before cutoff.
func (s Store) DeleteEndedBefore(ctx context.Context, cutoff time.Time) error {
	_, err := s.DB.Writer.ExecContext(ctx, `DELETE FROM tournaments WHERE active = FALSE AND updated_at < $1`, cutoff.UnixMilli())
	return err
}
