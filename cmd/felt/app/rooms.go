package app

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/cluster"
	"felt/actors/connection"
	"felt/actors/lobby"
	"felt/actors/room"
	"felt/actors/seat"
	"felt/actors/tournament"
	"felt/gateway/operator"
	"felt/gateway/poker"
	"felt/protocol/rooms"
	"felt/storage/journal"
	"felt/storage/ratelimit"
	"felt/storage/roomlog"
)

// restoreTimeout is far above the time to restore the maximum number of rooms.
const restoreTimeout = 5 * time.Minute

const recoveryFlushTimeout = 3 * time.Second

// openRooms starts the storage, actors and endpoints of rooms.
func (a *App) openRooms(ctx context.Context) error {
	cfg := &a.Config
	lobbyPID, suspension := lobby.GetPID(a.System), new(room.Suspension)
	roomRouter := lobbyPID
	if a.node != nil {
		roomRouter = a.node.Router
	}
	log, handJournal, err := a.openRoomStorage(ctx, suspension, lobbyPID)
	if err != nil {
		return err
	}
	sockets, err := a.hub.NewPacedAcceptor(log)
	if err != nil {
		return err
	}
	service := room.NewService(room.Options{
		System: a.System, Log: log, Journal: handJournal, Suspension: suspension, RoomRouter: roomRouter, Seats: a.seatKind, Matches: a.matchKind,
		Tournaments: tournament.GetDirectoryPID(a.System), Connections: connection.GetRegistryPID(a.System),
		SeatTimeouts:     seat.Timeouts{Lock: cfg.SeatLockTTL, Grace: cfg.DisconnectGrace, SitOut: room.SitOutTimeout, BotDelay: cfg.BotDelay},
		ReconnectTimeout: cfg.ReconnectActionTimeout, NextHandDelay: cfg.NextHandDelay,
		PostMatchGrace: cfg.PostMatchGrace, DestroyAfter: cfg.DestroyAfter,
	})
	defaults := rooms.NewSettings()
	defaults.StartStack, defaults.SmallBlind, defaults.BigBlind = cfg.StartStack, cfg.SmallBlind, cfg.BigBlind
	defaults.ActionTimeoutMs = cfg.ActionTimeout.Milliseconds()
	lobby.Spawn(lobby.Options{
		Rooms: service, Defaults: defaults, MinPlayers: cfg.MinPlayers, MaxRooms: cfg.MaxRooms,
		LoadRoom: func(ctx context.Context, roomID string) (roomlog.Room, error) {
			return roomlog.LoadRoom(ctx, a.RoomsDB, roomID)
		},
	})
	connections := connection.NewService(connection.Options{
		System: a.System, RoomRouter: roomRouter, Verifier: poker.NewVerifier(a.authService), Limits: a.buildRoomLimits(),
		SessionTTL: cfg.SessionCacheTTL, RecheckEveryActions: cfg.SessionRecheckEveryActions,
		PublicURL: cmp.Or(cfg.PublicURL, a.InviteURL), Defaults: defaults, MinPlayers: cfg.MinPlayers,
	})
	a.accountHooks.OnLogout = connections.KickSession

	// Rooms stop before their sockets close, so that they do not record every player as disconnected.
	a.registerActorStop(connections.Registry)
	a.registerActorStop(lobbyPID)
	if a.node != nil {
		a.node.HostRooms(cluster.Rooms{Log: log, Lobby: lobbyPID})
	} else if err := a.restoreRooms(ctx, lobbyPID, log); err != nil {
		return fmt.Errorf("restore the open rooms: %w", err)
	}

	poker.Register(a.api, poker.Options{Users: a.authService, Sockets: sockets, Connections: connections, Journal: handJournal, Metrics: a.Metrics})
	operator.Register(a.api, operator.Options{System: a.System, Users: a.authService, Metrics: a.Metrics, Lobby: lobbyPID, Connections: connections, IsSuspended: service.IsSuspended, IsDamaged: a.integrity.IsDamaged})
	return a.openTournaments(ctx, roomRouter)
}

func (a *App) restoreRooms(ctx context.Context, lobbyPID *actor.PID, log *roomlog.Log) error {
	stored, err := roomlog.Load(ctx, a.RoomsDB)
	if err != nil {
		return err
	}
	if err := a.System.Root.RequestFuture(lobbyPID, &lobby.RestoreRooms{Rooms: stored}, restoreTimeout).Wait(); err != nil {
		return err
	}
	// The hands that recovery stores become readable before the first request. A stalled log must not prevent the start.
	ctx, cancel := context.WithTimeout(ctx, recoveryFlushTimeout)
	defer cancel()
	_ = log.Flush(ctx)
	return nil
}

// openRoomStorage opens the journal and the room log. Rooms are suspended while the log is stalled.
func (a *App) openRoomStorage(ctx context.Context, suspension *room.Suspension, lobbyPID *actor.PID) (*roomlog.Log, *journal.Journal, error) {
	cfg := &a.Config
	handJournal, err := journal.Open(ctx, journal.Options{
		DB: a.RoomsDB, Dir: cfg.JournalDir, WritesFiles: cfg.JournalFiles, Clock: a.Clock, Log: a.Log, Metrics: a.Metrics,
		FileRetention: cfg.JournalFileRetention, Retention: cfg.JournalRetention, GetCutoff: a.retention.GetCutoff,
	})
	if err != nil {
		return nil, nil, err
	}
	a.registerCloser(handJournal) // after the log, whose commits use it
	options := roomlog.Options{DB: a.RoomsDB, Log: a.Log, Metrics: a.Metrics, OnStall: func(isStalled bool) {
		suspension.SetSuspended(isStalled)
		a.System.Root.Send(lobbyPID, room.SuspensionChanged{})
	}}
	if a.node != nil {
		options.OnLost = func(roomID string, epoch int64) {
			a.System.Root.Send(lobbyPID, &lobby.UnloadRooms{RoomID: roomID, Epoch: epoch})
		}
	}
	log := roomlog.Open(options)
	a.registerCloser(log)
	a.registerCloseFunc(log.Flush)
	a.drains = append(a.drains, func(ctx context.Context) error {
		suspension.BeginShutdown()
		return log.Flush(ctx)
	})
	return log, handJournal, nil
}

func (a *App) buildRoomLimits() *connection.Limits {
	cfg := &a.Config
	if !cfg.RateLimits {
		return nil
	}
	return &connection.Limits{
		Store: a.rateLimitStore, Clock: a.Clock, Log: a.Log,
		Create: ratelimit.Rule(cfg.RateRoomCreate), Join: ratelimit.Rule(cfg.RateRoomJoin),
		Action: ratelimit.Rule(cfg.RateGameAction), Reconnect: ratelimit.Rule(cfg.RateReconnect),
	}
}
