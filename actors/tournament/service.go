// Package tournament has the actors of tournaments: one coordinator for each, which drives its state machine, and
// the directory that finds it. In a cluster the coordinators run on the leader, and their tables on any node.
package tournament

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/room"
	"felt/actors/system"
	"felt/protocol/ids"
	"felt/protocol/rooms"
	"felt/protocol/tournament"
	"felt/storage/tokens"
	"felt/storage/tournamentdb"
)

const (
	directoryName = "tournaments"
	// requestTimeout covers the election of a new leader.
	requestTimeout, attemptTimeout, retryInterval = 10 * time.Second, 5 * time.Second, 100 * time.Millisecond
	// sweepInterval is how often the leader restarts failed coordinators and deletes expired tournaments.
	sweepInterval = 10 * time.Second
)

var errUnavailable = tournament.Errorf(tournament.CodeUnavailable, "The tournament cannot be reached just now. Try again.")

// Options are the dependencies and settings of all tournaments.
type Options struct {
	System *system.System
	Store  tournamentdb.Store
	// RoomRouter finds a directive's room: the lobby, or in a cluster the router.
	RoomRouter *actor.PID
	// MaxTables bounds the tables of all tournaments when one starts or gains bots.
	MaxTables              int
	DefaultActionTimeoutMs int64
	// Retention is how long results are kept, or 0 to keep them forever.
	Retention time.Duration
	GetCutoff func(age time.Duration) time.Time
}

// Service is the interface of the gateway and of the cluster to tournaments.
type Service struct {
	Options
	coordinatorKind *system.Kind
	metrics         *metrics
	isLocal         atomic.Bool
}

// GetDirectoryPID returns the PID of the directory that Start spawns. It handles *messages.TableReport.
func GetDirectoryPID(s *system.System) *actor.PID {
	return s.Root.ActorSystem().NewLocalPID(directoryName)
}

// Start spawns the directory. It runs no tournament until StartLocal.
func Start(options Options) *Service {
	s := &Service{
		Options: options, metrics: newMetrics(options.System.Metrics),
		coordinatorKind: options.System.RegisterKind("tournament", system.Detached, system.StopChildren),
	}
	s.System.RegisterKind(directoryName, system.Detached, system.StopChildren).
		SpawnNamed(s.System.Root, directoryName, &directory{service: s, byCode: map[string]*actor.PID{}})
	return s
}

// StartLocal implements cluster.Singleton.
func (s *Service) StartLocal(ctx context.Context) error {
	s.isLocal.Store(true)
	s.System.Root.Send(GetDirectoryPID(s.System), &leaderChanged{isLocal: true})
	return s.loadActiveTournaments(ctx)
}

// UseRemote implements cluster.Singleton.
func (s *Service) UseRemote(address string) {
	s.isLocal.Store(false)
	s.System.Root.Send(GetDirectoryPID(s.System), &leaderChanged{address: address})
}

func (s *Service) loadActiveTournaments(ctx context.Context) error {
	codes, err := s.Store.ListActiveCodes(ctx)
	s.System.Root.Send(GetDirectoryPID(s.System), &activeCodes{codes})
	return err
}

// RunSweeper sweeps every sweepInterval until ctx is cancelled.
func (s *Service) RunSweeper(ctx context.Context) {
	s.System.RunPeriodically(ctx, sweepInterval, s.runSweep, "the sweep of tournaments failed")
}

func (s *Service) runSweep(ctx context.Context) error {
	if !s.isLocal.Load() {
		return nil
	}
	if err := s.loadActiveTournaments(ctx); err != nil || s.Retention == 0 {
		return err
	}
	return s.Store.DeleteEndedBefore(ctx, s.GetCutoff(s.Retention))
}

// Create stores a new tournament and returns its code. A rejection is a *tournament.Error.
func (s *Service) Create(ctx context.Context, director rooms.User, name string, requested tournament.Settings) (code string, err error) {
	settings, rejection := requested.Resolve(s.DefaultActionTimeoutMs)
	if rejection != nil {
		return "", rejection
	}
	for err = tournamentdb.ErrCodeTaken; errors.Is(err, tournamentdb.ErrCodeTaken); {
		code = room.GenerateCode()
		err = s.Store.Insert(ctx, new(tournament.NewRecord(code, name, director, settings, tokens.New(""), s.System.GetUnixMilli())))
	}
	if errors.Is(err, tournamentdb.ErrLimitReached) {
		return "", tournament.Errorf(tournament.CodeTooManyTournaments,
			"A director may have %d unfinished tournaments, and the server %d. Finish or cancel one first.", tournamentdb.MaxActivePerDirector, tournamentdb.MaxActive)
	}
	return code, err
}

// Send returns the response to request once what it shows is stored. It blocks, so an actor must not call it.
func (s *Service) Send(ctx context.Context, request *Request) *Response {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	for {
		result, _ := s.System.Root.RequestFuture(GetDirectoryPID(s.System), request, attemptTimeout).Result()
		switch response, hasResponse := result.(*Response); {
		case hasResponse && (response.Error == nil || response.Error.Code != tournament.CodeUnavailable):
			return response
		case !hasResponse && request.Command != nil: // it may have been applied, so it is not repeated
			return &Response{Error: errUnavailable}
		}
		select {
		case <-ctx.Done():
			return &Response{Error: errUnavailable}
		case <-time.After(retryInterval):
		}
	}
}

// randomSource implements tournament.RandomSource. The generator of math/rand/v2 is ChaCha8, seeded by the operating system.
type randomSource struct{ room.TokenSource }

func (randomSource) IntN(n int) int { return rand.IntN(n) }

func (randomSource) NewRoom() rooms.RoomReference {
	return rooms.RoomReference{RoomID: ids.FormatRoomID(tokens.NewID("")), RoomCode: room.GenerateCode()}
}
