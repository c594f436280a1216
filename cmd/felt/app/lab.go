package app

import (
	"context"

	labactors "felt/actors/lab"
	"felt/gateway/lab"
	"felt/storage/labdb"
	"felt/storage/sqldb"
)

// openLab starts the lab's store and actors, and registers its endpoints.
func (a *App) openLab(ctx context.Context) error {
	service, err := labactors.Start(ctx, labactors.Options{
		System: a.System, Store: labdb.New(a.mainDB, a.Clock), SeatKind: a.seatKind, MatchKind: a.matchKind,
		DecisionTimeout: a.Config.LabDecisionTimeout, HandRetention: a.Config.JournalRetention, Unlimited: !a.Config.RateLimits,
		Location: sqldb.Location{DataDir: a.Config.DataDir, DatabaseURL: a.Config.DatabaseURL}, GetCutoff: a.retention.GetCutoff,
	})
	if err != nil {
		return err
	}
	a.registerCloser(service)
	if a.node != nil {
		a.node.AddSingleton(service)
	} else if err := service.StartLocal(ctx); err != nil {
		return err
	}
	a.runInBackground(ctx, service.RunSweeper)
	a.runInBackground(ctx, service.RunReconciler)
	a.accountHooks.OnDisable = append(a.accountHooks.OnDisable, service.SetAccountDisabled)
	return lab.Register(a.api, a.authService, a.hub, service)
}
