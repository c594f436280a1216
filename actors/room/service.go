// Package room has the actor of a home game. It drives a roomstate.State, supervises
// the seat and match actors, and sends their messages only after their writes are committed.
package room

import (
	"crypto/rand"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"felt/actors/seat"
	"felt/actors/system"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/protocol/table"
	"felt/storage/roomlog"
	"felt/storage/tokens"
)

const (
	// LobbyIdleTimeout archives a lobby that has not changed for this long.
	LobbyIdleTimeout = 24 * time.Hour
	// SitOutTimeout frees a lobby's seat whose user has not reconnected.
	SitOutTimeout = 30 * time.Minute

	reconnectTokenBytes = 32
)

// ErrSuspended rejects a request while rooms are suspended.
var ErrSuspended = rooms.NewRequestError(rooms.CodeStorageUnavailable, "The server cannot save the game just now, so it is paused. Nothing is lost.")

// Log commits the writes of rooms; see roomlog.Log.
type Log interface {
	Append(roomlog.Pending)
	AppendWrite(roomlog.Write)
	CountMatches(delta int)
	GetLease() *roomlog.Lease
}

// Journal stores finished hands; see journal.Journal.
type Journal interface {
	Prepare(roomCode string, hand table.Log) roomlog.FinishedHand
	RepairFiles(roomID string)
	Finalize(roomID string, onDone func(error))
}

// Options are the dependencies and settings of all rooms.
type Options struct {
	System     *system.System
	Log        Log
	Journal    Journal
	Suspension *Suspension
	// RoomRouter finds a room by its code: the lobby, or in a cluster the router.
	RoomRouter *actor.PID
	// Tournaments receives the reports of tournament tables, and Connections their players' seat notices.
	Tournaments, Connections *actor.PID
	// Seats and Matches spawn a room's children. The lab uses the same kinds.
	Seats, Matches *system.Kind

	SeatTimeouts                    seat.Timeouts
	ReconnectTimeout, NextHandDelay time.Duration
	PostMatchGrace, DestroyAfter    time.Duration
}

// Service creates room actors, and holds their Options and metrics.
type Service struct {
	Options
	roomGauge, matchGauge *prometheus.GaugeVec
	finalizeAlarms        prometheus.Counter
	feeds                 *system.Kind
}

// NewService registers the metrics of rooms.
func NewService(options Options) *Service {
	metrics := promauto.With(options.System.Metrics)
	s := &Service{
		Options:    options,
		feeds:      options.System.RegisterKind("spectator_feed", system.Detached, system.RestartChildren),
		roomGauge:  metrics.NewGaugeVec(prometheus.GaugeOpts{Name: "felt_rooms", Help: "Rooms in memory, by state."}, []string{"state"}),
		matchGauge: metrics.NewGaugeVec(prometheus.GaugeOpts{Name: "felt_matches", Help: "Rooms' matches in memory, by state."}, []string{"state"}),
		finalizeAlarms: metrics.NewCounter(prometheus.CounterOpts{
			Name: "felt_finalize_alarms_total", Help: "Failures to finalize a match, after its quick retries.",
		}),
	}
	for _, nextPhases := range roomstate.PhaseTransitions {
		for _, phase := range nextPhases {
			s.roomGauge.WithLabelValues(string(phase))
		}
	}
	for _, stage := range []matchStage{stageActive, stageGrace, stageDraining, stageFinalize, stageArchived} {
		s.matchGauge.WithLabelValues(string(stage))
	}
	return s
}

// Suspension stops all rooms: they reject requests and their timers do not expire. The zero value is not suspended.
type Suspension struct {
	causeCount     atomic.Int32
	isShuttingDown atomic.Bool
}

// SuspensionChanged must be sent to each room after Suspension.SetSuspended.
type SuspensionChanged struct{}

// SetSuspended adds a cause of suspension, or with false removes one.
func (s *Suspension) SetSuspended(isSuspended bool) {
	if isSuspended {
		s.causeCount.Add(1)
	} else {
		s.causeCount.Add(-1)
	}
}

// BeginShutdown suspends all rooms permanently.
func (s *Suspension) BeginShutdown() { s.isShuttingDown.Store(true) }

// IsSuspended reports whether rooms are stopped.
func (s *Service) IsSuspended() bool {
	return s.Suspension.causeCount.Load() > 0 || s.isReleasingRooms()
}

// isReleasingRooms reports whether the rooms will continue on another node or after a restart.
func (s *Service) isReleasingRooms() bool {
	return s.Suspension.isShuttingDown.Load() || !s.Log.GetLease().IsValid()
}

// TokenSource implements roomstate.TokenSource with random values.
type TokenSource struct{}

func (TokenSource) NewReconnectToken() string     { return tokens.NewOfSize("rt_", reconnectTokenBytes) }
func (TokenSource) HashToken(token string) string { return tokens.Hash(token) }
func (TokenSource) NewBotID() string              { return tokens.NewID("bot_") }

// GenerateCode returns a random code for a room or a tournament.
func GenerateCode() string {
	var code [rooms.CodeLength]byte
	_, _ = rand.Read(code[:]) // never fails
	for i := range code {
		code[i] = rooms.CodeAlphabet[int(code[i])%len(rooms.CodeAlphabet)]
	}
	return string(code[:])
}
