package lab

import (
	"context"
	"errors"
	"fmt"
	"time"

	"felt/protocol/lab"
	"felt/storage/labdb"
)

// RunSweeper releases the seats of inactive and suspended bots and deletes expired hands, every SweepInterval until ctx ends.
func (s *Service) RunSweeper(ctx context.Context) {
	s.System.RunPeriodically(ctx, SweepInterval, s.runSweep, "the lab's sweep failed")
}

func (s *Service) runSweep(ctx context.Context) error {
	if !s.isLocal.Load() {
		return nil
	}
	connectedBotIDs, err := s.ListConnectedBots()
	if err != nil {
		return err
	}
	if err := s.Store.UpdateLastSeen(ctx, connectedBotIDs...); err != nil {
		return err
	}
	return errors.Join(s.reconcileTables(ctx), s.releaseAbandonedSeats(ctx), s.evictSuspendedBots(ctx), s.deleteExpiredHands(ctx))
}

func (s *Service) releaseAbandonedSeats(ctx context.Context) error {
	// seen_at is updated once per sweep, so a bot may have been connected for up to SweepInterval after it.
	cutoff := s.GetCutoff(labdb.AbandonedSeatTimeout + SweepInterval)
	tables, err := s.Store.FreeAbandonedSeats(ctx, cutoff)
	s.NotifyTablesChanged(tables...)
	for _, table := range tables {
		if !table.IsPlaying() {
			s.System.Log.Info().Str("event", "retention.deleted").Str("kind", "lab_seats").Str("tableId", table.ID).Time("cutoff", cutoff).
				Msg("released the seats of inactive lab bots")
		}
	}
	return err
}

func (s *Service) deleteExpiredHands(ctx context.Context) error {
	var cutoff time.Time
	if s.HandRetention > 0 {
		cutoff = s.GetCutoff(s.HandRetention)
	}
	deletedCount, err := s.Store.DeleteHands(ctx, cutoff, labdb.HandsKeptPerAccount)
	if deletedCount > 0 {
		s.System.Log.Info().Str("event", "retention.deleted").Str("kind", "lab_hands").Int("count", deletedCount).Time("cutoff", cutoff).
			Msg("deleted lab hands that expired or exceeded an account's quota")
	}
	return err
}

// maxEvictionAttempts bounds the retries for a match that starts while its bot is being suspended.
const maxEvictionAttempts = 4

// SetAccountDisabled suspends an account's bots, or makes their tokens valid again.
// A suspended bot loses its socket and its seat, and its match is stopped.
func (s *Service) SetAccountDisabled(ctx context.Context, accountID string, disabled bool) error {
	botIDs, err := s.Store.Suspend(ctx, accountID, disabled)
	if err != nil || !disabled || len(botIDs) == 0 {
		return err
	}
	for _, botID := range botIDs {
		err = errors.Join(err, s.RevokeToken(botID, ""))
	}
	return errors.Join(err, s.evictSuspendedBots(ctx))
}

// evictSuspendedBots stops the match of every suspended bot and releases its seat. It is idempotent.
func (s *Service) evictSuspendedBots(ctx context.Context) error {
	for range maxEvictionAttempts {
		tables, err := s.Store.ReleaseSuspendedSeats(ctx)
		stoppedCount := 0
		for _, table := range tables {
			s.NotifyTablesChanged(table)
			if table.IsPlaying() {
				stoppedCount++
				_, stopErr := sendRequest[matchStopped](s, &stopMatch{TableID: table.ID, MatchID: table.Match.ID, Ending: lab.EndedAway})
				err = errors.Join(err, stopErr)
			}
		}
		if err != nil || stoppedCount == 0 {
			return err
		}
	}
	return fmt.Errorf("a suspended bot is still in a match after %d attempts to stop it", maxEvictionAttempts)
}
