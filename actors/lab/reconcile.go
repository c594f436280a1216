package lab

import (
	"context"
	"errors"
	"time"

	"felt/actors/messages"
	"felt/storage/labdb"
	"felt/storage/notify"
)

const reconcileRetryInterval = time.Second

// RunReconciler applies the table changes whose tableChanged was lost with a link or a node, until ctx ends.
func (s *Service) RunReconciler(ctx context.Context) {
	signal := notify.New()
	subscription := s.System.EventStream.Subscribe(func(event any) {
		switch event.(type) {
		case *messages.LinkRestored, *messages.NodeLeft:
			signal.Notify()
		}
	})
	defer s.System.EventStream.Unsubscribe(subscription)
	for {
		select {
		case <-ctx.Done():
			return
		case <-signal:
		}
		if err := s.reconcileTables(ctx); err != nil && ctx.Err() == nil {
			s.System.Log.Warn().Err(err).Msg("reconciling the lab's tables with the database failed; retrying")
			time.AfterFunc(reconcileRetryInterval, signal.Notify)
		}
	}
}

// reconcileTables sends the local supervisor every table whose stored version it does not have.
func (s *Service) reconcileTables(ctx context.Context) error {
	if !s.isLocal.Load() {
		return nil
	}
	statuses, err := s.ListTables()
	if err != nil {
		return err
	}
	knownVersions := map[string]int64{}
	for i := range statuses {
		knownVersions[statuses[i].ID] = statuses[i].Version
	}
	changedTables, err := s.Store.ListChangedTables(ctx, knownVersions)
	s.NotifyTablesChanged(changedTables...)
	return err
}

// RecheckToken closes botID's socket if the token with tokenHash is no longer valid.
func (s *Service) RecheckToken(ctx context.Context, botID, tokenHash string) error {
	_, err := s.Store.FindBotByToken(ctx, tokenHash)
	if errors.Is(err, labdb.ErrNoBot) {
		return s.RevokeToken(botID, tokenHash)
	}
	return err
}
