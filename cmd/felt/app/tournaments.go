package app

import (
	"cmp"
	"context"

	"github.com/asynkron/protoactor-go/actor"

	actors "felt/actors/tournament"
	"felt/gateway/tournament"
	"felt/storage/tournamentdb"
)

// openTournaments starts the actors of tournaments and registers their endpoints. Stored rooms must be restored
// first, because the lobby creates a new table's room if it does not have it.
func (a *App) openTournaments(ctx context.Context, roomRouter *actor.PID) error {
	service := actors.Start(actors.Options{
		System: a.System, Store: tournamentdb.Store{DB: a.RoomsDB}, RoomRouter: roomRouter, MaxTables: a.Config.MaxRooms,
		DefaultActionTimeoutMs: a.Config.ActionTimeout.Milliseconds(), Retention: a.Config.JournalRetention, GetCutoff: a.retention.GetCutoff,
	})
	a.registerActorStop(actors.GetDirectoryPID(a.System))
	if a.node != nil {
		a.node.AddSingleton(service)
	} else if err := service.StartLocal(ctx); err != nil {
		return err
	}
	a.runInBackground(ctx, service.RunSweeper)
	tournament.Register(a.api, a.authService, service, cmp.Or(a.Config.PublicURL, a.InviteURL))
	return nil
}
