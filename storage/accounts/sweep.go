package accounts

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"felt/storage/retention"
)

const (
	sweepInterval = time.Hour
	// sweepBatchSize keeps each transaction short.
	sweepBatchSize = 500
)

// RunSweeper deletes expired sessions and their guests, immediately and then every sweepInterval, until ctx ends.
func (s *Store) RunSweeper(ctx context.Context, getCutoff retention.CutoffFunc, log zerolog.Logger) {
	for {
		cutoff := getCutoff(SessionIdleTimeout)
		deleted, err := s.deleteIdleSessions(ctx, cutoff)
		if deleted.sessionCount > 0 {
			log.Info().Str("event", "retention.deleted").Str("kind", "sessions").Int("count", deleted.sessionCount).
				Int("guestCount", deleted.guestCount).Time("cutoff", cutoff).Msg("deleted expired sessions and their guests")
		}
		if err != nil && ctx.Err() == nil {
			log.Error().Err(err).Msg("could not delete expired sessions")
		}
		select {
		case <-ctx.Done():
			return
		case <-s.clock.After(sweepInterval):
		}
	}
}

func (s *Store) deleteIdleSessions(ctx context.Context, lastUsedBefore time.Time) (total deletionCounts, err error) {
	for {
		// PostgreSQL re-evaluates only the outer condition for a row that was renewed concurrently.
		deleted, err := s.deleteSessions(ctx, `DELETE FROM sessions
			WHERE expires_at <= $1 AND token_hash IN (SELECT token_hash FROM sessions WHERE expires_at <= $1 LIMIT $2) RETURNING user_id`,
			lastUsedBefore.Add(SessionIdleTimeout).UnixMilli(), sweepBatchSize)
		if err != nil {
			return total, err
		}
		total = deletionCounts{total.sessionCount + deleted.sessionCount, total.guestCount + deleted.guestCount}
		if deleted.sessionCount < sweepBatchSize {
			return total, nil
		}
	}
}
