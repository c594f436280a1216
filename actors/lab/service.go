// Package lab runs the tables at which external bots play. One supervisor tracks every table
// and every bot's connection. A table uses the same seat and match actors as a room, with
// a match.Adapter that implements lab-v1 and stores only finished hands.
//
// The database is the source of truth for seats and matches. The caller of each transaction
// passes the changed table to NotifyTablesChanged, and the actors apply it.
package lab

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"felt/actors/connection"
	"felt/actors/system"
	"felt/protocol/lab"
	"felt/storage/labdb"
	"felt/storage/retention"
	"felt/storage/sqldb"
	"felt/storage/tokens"
)

const (
	// DisconnectTimeout is the maximum total time that a bot may be disconnected during one match.
	DisconnectTimeout = 10 * time.Minute
	// MinReconnectTime is the minimum time that a bot has to act after it reconnects.
	MinReconnectTime = 2 * time.Second
	// SnapshotInterval is the interval at which a table polls its match for spectators.
	SnapshotInterval = 100 * time.Millisecond
	// SweepInterval is the interval at which abandoned seats and expired hands are deleted.
	SweepInterval = 10 * time.Minute

	requestTimeout, flushTimeout = 10 * time.Second, 5 * time.Second
)

// Options configure a Service.
type Options struct {
	System *system.System
	Store  *labdb.Store
	// Location is that of Store's database.
	Location  sqldb.Location
	GetCutoff retention.CutoffFunc
	// SeatKind and MatchKind are shared with rooms.
	SeatKind, MatchKind *system.Kind
	// DecisionTimeout is a bot's time to act, and HandRetention the maximum age of stored hands, or 0 for no limit.
	DecisionTimeout, HandRetention time.Duration
	// Unlimited disables the sockets' limit on non-action messages. It is for load tests.
	Unlimited bool
}

// Service is the gateway's interface to the lab's actors.
type Service struct {
	Options
	recorder *labdb.Recorder

	supervisor                     atomic.Pointer[actor.PID]
	isLocal                        atomic.Bool
	botRegistry, spectatorRegistry *actor.PID
	supervisorKind, tableKind      *system.Kind
	handCount, timeoutCount        prometheus.Counter
	matchCount                     prometheus.Gauge
}

// Start returns a Service that accepts sockets. The tables run on the node that calls StartLocal.
func Start(ctx context.Context, options Options) (_ *Service, err error) {
	sys, metrics := options.System, promauto.With(options.System.Metrics)
	s := &Service{
		Options:        options,
		supervisorKind: sys.RegisterKind("lab", system.Detached, system.RestartChildren),
		// A table's broadcast to its spectators must not run on a socket poller's goroutine.
		tableKind:         sys.RegisterKind("lab_table", system.Detached, system.RestartChildren),
		botRegistry:       connection.SpawnRegistry(sys, "lab_bots", "lab_bot"),
		spectatorRegistry: connection.SpawnRegistry(sys, "lab_spectators", "lab_spectator"),
		handCount:         metrics.NewCounter(prometheus.CounterOpts{Name: "felt_lab_hands_total", Help: "Hands finished at lab tables."}),
		timeoutCount:      metrics.NewCounter(prometheus.CounterOpts{Name: "felt_lab_timeouts_total", Help: "Turns that a lab bot let run out."}),
		matchCount:        metrics.NewGauge(prometheus.GaugeOpts{Name: "felt_lab_matches", Help: "Lab matches in play."}),
	}
	s.recorder, err = labdb.OpenRecorder(ctx, labdb.RecorderOptions{
		Store: options.Store, Location: options.Location, Log: sys.Log, OnMatchesEnded: s.NotifyTablesChanged,
	})
	if err != nil {
		return nil, err
	}
	s.UseRemote("")
	return s, nil
}

// Close stops the tables, closes the sockets, and stores every finished hand.
func (s *Service) Close() (err error) {
	for _, pid := range []*actor.PID{s.botRegistry, s.spectatorRegistry} {
		err = errors.Join(err, s.System.Root.StopFuture(pid).Wait())
	}
	s.UseRemote("")
	return errors.Join(err, s.recorder.Close())
}

func sendRequest[T any](s *Service, request any) (*T, error) {
	return sendRequestWithTimeout[T](s, requestTimeout, request)
}

func sendRequestWithTimeout[T any](s *Service, timeout time.Duration, request any) (*T, error) {
	response, err := s.System.Root.RequestFuture(s.getSupervisor(), request, timeout).Result()
	if err != nil {
		return nil, fmt.Errorf("%w (%T): %w", ErrUnavailable, request, err)
	}
	if _, isNotFound := response.(*tableNotFound); isNotFound {
		return nil, labdb.ErrNoTable
	}
	return response.(*T), nil
}

// NotifyTablesChanged must be called with each table that a transaction has changed. It ignores nil.
func (s *Service) NotifyTablesChanged(changedTables ...*labdb.Table) {
	for _, table := range changedTables {
		if table != nil {
			s.System.Root.Send(s.getSupervisor(), &tableChanged{Table: *table})
		}
	}
}

// Flush waits until the database has every hand whose result has been sent.
func (s *Service) Flush() error {
	_, err := sendRequestWithTimeout[flushHands](s, flushTimeout, &flushHands{})
	return err
}

// FindTable returns a table's current status, or labdb.ErrNoTable.
func (s *Service) FindTable(tableID string) (*Status, error) {
	return sendRequest[Status](s, &findTable{TableID: tableID})
}

// ListTables returns every table, the oldest first.
func (s *Service) ListTables() ([]Status, error) {
	response, err := sendRequest[tableList](s, &listTables{})
	if err != nil {
		return nil, err
	}
	return response.Tables, nil
}

// ListConnectedBots returns the ids of the bots that are connected and have sent hello.
func (s *Service) ListConnectedBots() ([]string, error) {
	response, err := sendRequest[botList](s, &listBots{})
	if err != nil {
		return nil, err
	}
	return response.BotIDs, nil
}

// StopMatch ends a match immediately, and returns once the ending is stored.
func (s *Service) StopMatch(tableID, matchID string) error {
	_, err := sendRequest[matchStopped](s, &stopMatch{TableID: tableID, MatchID: matchID, Ending: lab.EndedByOwner})
	return err
}

// RegisterBot spawns the actor of a bot's socket, and closes any earlier socket of botID.
func (s *Service) RegisterBot(botID, tokenHash string, socket Socket) {
	s.System.Root.Send(s.botRegistry, &connection.RegisterConnection{Key: botID, Actor: &botActor{socketActor: newSocketActor(s, socket), botID: botID, tokenHash: tokenHash}})
}

// RevokeToken closes botID's socket if its token has tokenHash, or if tokenHash is empty.
func (s *Service) RevokeToken(botID, tokenHash string) error {
	_, err := connection.KickEverywhere(s.System, s.botRegistry, connection.Kick{Key: botID, Credential: tokenHash})
	return err
}

// RegisterSpectator spawns the actor of a spectator's socket.
func (s *Service) RegisterSpectator(tableID string, socket Socket) {
	s.System.Root.Send(s.spectatorRegistry, &connection.RegisterConnection{Key: tokens.NewID(""), Actor: &spectatorActor{socketActor: newSocketActor(s, socket), tableID: tableID}})
}
