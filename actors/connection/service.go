package connection

import (
	"context"
	"errors"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"felt/actors/system"
	"felt/protocol/rooms"
)

// ErrSignedOut is the error of a Verifier for a session that has ended.
var ErrSignedOut = errors.New("the session has ended")

// Verifier verifies a user's session after the socket has opened.
type Verifier interface {
	// IsCached reports, without blocking, whether the session is cached as valid.
	IsCached(credential string) bool
	// Verify may block. Any error other than ErrSignedOut means that the result is unknown.
	Verify(ctx context.Context, credential string) error
}

// Options are the dependencies and settings of all player connections.
type Options struct {
	System *system.System
	// RoomRouter finds rooms and seats: the lobby, or in a cluster the router.
	RoomRouter *actor.PID
	Verifier   Verifier
	// Limits is nil when rate limits are off.
	Limits *Limits

	SessionTTL          time.Duration
	RecheckEveryActions int
	PublicURL           string
	Defaults            rooms.Settings
	MinPlayers          int
}

// Service starts and kicks the connections of /ws/poker.
type Service struct {
	Options
	// Registry supervises the connections. Stopping it closes them all.
	Registry *actor.PID

	actionLatency  prometheus.Histogram
	rejectionCount *prometheus.CounterVec
}

const registryName = "connections"

// GetRegistryPID returns the PID that Service.Registry will have, so that its senders can be constructed first.
func GetRegistryPID(s *system.System) *actor.PID {
	return s.Root.ActorSystem().NewLocalPID(registryName)
}

// NewService starts the registry.
func NewService(options Options) *Service {
	metrics := promauto.With(options.System.Metrics)
	return &Service{
		Options: options, Registry: SpawnRegistry(options.System, registryName, "connection"),
		actionLatency: metrics.NewHistogram(prometheus.HistogramOpts{
			Name: "felt_action_seconds", Help: "Time from the start of a player's action until its response is written, commit included.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 2, 14),
		}),
		rejectionCount: metrics.NewCounterVec(prometheus.CounterOpts{Name: "felt_refusals_total", Help: "Requests rejected, by error code."}, []string{"code"}),
	}
}

// User identifies the user, the session and the client address of a socket.
type User struct {
	ID, DisplayName string
	Credential      string
	Address         string
}

// RegisterConnection spawns the actor for a signed-in user's socket.
func (s *Service) RegisterConnection(user User, socket Socket) {
	s.System.Root.Send(s.Registry, &RegisterConnection{Key: user.ID, Actor: &player{service: s, user: user, socket: SocketAdapter{Socket: socket, Unlimited: s.Limits == nil}}})
}

// KickSession closes the socket of a session that has just ended.
func (s *Service) KickSession(userID, credential string) {
	s.System.Root.Send(s.Registry, &Kick{Key: userID, Credential: credential, Reason: rooms.KickedLogout})
}
