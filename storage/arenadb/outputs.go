package arenadb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

const (
	// MaxInlineOutputBytes is the largest compressed size at which a seat's print output, or its speech, is stored permanently.
	MaxInlineOutputBytes = 512
	// OutputQuotaBytes bounds the compressed size of a player's larger outputs. The oldest are evicted first.
	OutputQuotaBytes = 16 << 20
)

// evictedLogsNotice replaces print output that has been evicted.
var evictedLogsNotice = fmt.Sprintf("[This print output was deleted: a player keeps its newest %d MB.]", OutputQuotaBytes>>20)

// The values of arena_outputs.kind.
const (
	logsKind   = "logs"
	speechKind = "speech"
)

// output is the print output or the speech of one seat in one match.
type output struct {
	Seat int    `json:"seat"`
	Kind string `json:"kind"`
	body []byte
}

func (r *replayRecord) selectLines(o output) *[]string {
	if o.Kind == logsKind {
		return &r.Replay.Logs[o.Seat]
	}
	return &r.Speech[o.Seat]
}

// detachLargeOutputs moves each output above MaxInlineOutputBytes to r.DetachedOutputs.
func (r *replayRecord) detachLargeOutputs() (err error) {
	for _, o := range []output{{Seat: 0, Kind: logsKind}, {Seat: 1, Kind: logsKind}, {Seat: 0, Kind: speechKind}, {Seat: 1, Kind: speechKind}} {
		lines := r.selectLines(o)
		if o.body, err = compressJSON(*lines); err != nil {
			return err
		}
		if len(o.body) > MaxInlineOutputBytes {
			r.DetachedOutputs, *lines = append(r.DetachedOutputs, o), nil
		}
	}
	return nil
}

// attachOutputs loads record.DetachedOutputs. Evicted logs become evictedLogsNotice, and evicted speech is omitted.
func (s *Store) attachOutputs(ctx context.Context, match Match, record *replayRecord) error {
	for _, o := range record.DetachedOutputs {
		err := s.db.Reader.QueryRowContext(ctx, `SELECT body FROM arena_outputs WHERE player_id = $1 AND match_id = $2 AND kind = $3`,
			match.Seats[o.Seat].PlayerID, match.ID, o.Kind).Scan(&o.body)
		if err == nil {
			err = decompressJSON(o.body, record.selectLines(o))
		} else if errors.Is(err, sql.ErrNoRows) && o.Kind == logsKind {
			record.Replay.Logs[o.Seat] = []string{evictedLogsNotice}
		}
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
	}
	return nil
}

// insertRow stores o, and evicts its player's oldest outputs down to OutputQuotaBytes. tx must have locked that player.
func (o output) insertRow(ctx context.Context, tx *sql.Tx, match Match) error {
	playerID := match.Seats[o.Seat].PlayerID
	_, err := tx.ExecContext(ctx, `INSERT INTO arena_outputs (player_id, match_id, kind, body) VALUES ($1, $2, $3, $4)`, playerID, match.ID, o.Kind, o.body)
	for deltaBytes := int64(len(o.body)); err == nil; {
		var usedBytes int64
		err = tx.QueryRowContext(ctx, `UPDATE arena_players SET output_bytes = output_bytes + $2 WHERE id = $1 RETURNING output_bytes`, playerID, deltaBytes).Scan(&usedBytes)
		if err != nil || usedBytes <= OutputQuotaBytes {
			break
		}
		err = tx.QueryRowContext(ctx, `DELETE FROM arena_outputs WHERE (player_id, match_id, kind) =
			(SELECT player_id, match_id, kind FROM arena_outputs WHERE player_id = $1 ORDER BY match_id, kind LIMIT 1) RETURNING -length(body)`, playerID).Scan(&deltaBytes)
	}
	return err
}
