// Package operator serves the public health check and, for requests with the
// admin token, metrics, the supervision tree, profiles and the kick endpoint.
package operator

import (
	"cmp"
	"context"
	"net/http"
	"net/http/pprof"
	"slices"
	"strings"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"felt/actors/connection"
	"felt/actors/lobby"
	"felt/actors/system"
	"felt/gateway/api"
	"felt/gateway/auth"
)

// lobbyTimeout is how long /healthz waits for the lobby before it returns 503.
const lobbyTimeout = 2 * time.Second

// Options are the dependencies of the endpoints.
type Options struct {
	System      *system.System
	Users       *auth.Service
	Metrics     prometheus.Gatherer
	Lobby       *actor.PID
	Connections *connection.Service
	// IsSuspended reports whether tables are paused, because storage is failing or the server is stopping.
	IsSuspended func() bool
	// IsDamaged reports whether a database is damaged.
	IsDamaged func() bool
}

type endpoints struct {
	Options
	startedAt time.Time
}

var tags = []string{"Operations"}

// Register adds /healthz, /metrics and the operator's part of /internal and /api/operator.
func Register(a *api.API, options Options) {
	e := &endpoints{Options: options, startedAt: options.System.Clock.Now()}
	api.Register(a, huma.Operation{
		Method: http.MethodGet, Path: "/healthz", OperationID: "health", Tags: tags,
		Summary: "Whether tables can be played; 503 while they cannot",
	}, e.getHealth)
	api.RegisterAdmin(a, huma.Operation{
		Method: http.MethodGet, Path: "/internal/actors", OperationID: "actors", Tags: tags, Summary: "The supervision tree",
	}, e.getActorTree)
	api.RegisterAdmin(a, huma.Operation{
		Method: http.MethodPost, Path: "/internal/kick", OperationID: "kick", Tags: tags, Summary: "Close a user's socket with 4001",
	}, e.kickUser)
	api.Register(a, api.NewGuard(huma.Operation{
		Method: http.MethodGet, Path: api.OperatorPrefix + "/metrics", OperationID: "feltMetrics", Tags: tags,
		Summary: "The felt_ series of /metrics, without those of Go and the process",
	}, a.AuthenticateAdmin, "adminToken"), e.getFeltMetrics)

	a.Mux.Handle("GET /metrics", a.RestrictToAdmin(promhttp.HandlerFor(options.Metrics, promhttp.HandlerOpts{})))
	profiles := http.NewServeMux()
	profiles.HandleFunc("/debug/pprof/", pprof.Index)
	profiles.HandleFunc("/debug/pprof/profile", pprof.Profile)
	profiles.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	profiles.HandleFunc("/debug/pprof/trace", pprof.Trace)
	internal := http.NewServeMux()
	internal.Handle("/internal/debug/pprof/", http.StripPrefix("/internal", profiles))
	internal.HandleFunc("/", a.RejectUnknownRoute)
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		a.Mux.Handle(method+" /debug/pprof/", a.RestrictToAdmin(profiles))
		// Unknown paths also require the admin token, so that a 404 reveals nothing.
		a.Mux.Handle(method+" /internal/", a.RestrictToAdmin(internal))
	}
}

// filterByPrefix wraps gather so that it returns only the metric families whose names begin with prefix.
func filterByPrefix[Family interface{ GetName() string }](prefix string, gather func() ([]Family, error)) func() ([]Family, error) {
	return func() ([]Family, error) {
		families, err := gather()
		return slices.DeleteFunc(families, func(family Family) bool { return !strings.HasPrefix(family.GetName(), prefix) }), err
	}
}

func (e *endpoints) getFeltMetrics(context.Context, *struct{}) (*huma.StreamResponse, error) {
	gatherer := prometheus.GathererFunc(filterByPrefix("felt_", e.Metrics.Gather))
	return &huma.StreamResponse{Body: func(out huma.Context) {
		r, w := humago.Unwrap(out)
		promhttp.HandlerFor(gatherer, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	}}, nil
}

// Health is the response body of /healthz.
type Health struct {
	OK            bool    `json:"ok"`
	ActiveRooms   int     `json:"activeRooms"`
	ActiveMatches int     `json:"activeMatches"`
	Uptime        float64 `json:"uptime" doc:"In seconds."`
}

type healthResponse struct {
	Status int
	Body   Health
}

func (e *endpoints) getHealth(context.Context, *struct{}) (*healthResponse, error) {
	response := &healthResponse{Status: http.StatusServiceUnavailable, Body: Health{Uptime: e.System.Clock.Since(e.startedAt).Seconds()}}
	result, _ := e.System.Root.RequestFuture(e.Lobby, &lobby.RoomCount{}, lobbyTimeout).Result()
	if count, ok := result.(*lobby.RoomCount); ok {
		response.Body.ActiveRooms, response.Body.ActiveMatches = count.Rooms, count.Matches
		if !e.IsSuspended() && !e.IsDamaged() {
			response.Status, response.Body.OK = http.StatusOK, true
		}
	}
	return response, nil
}

// ActorTree is the response body of /internal/actors.
type ActorTree struct {
	Kinds  []system.KindCount  `json:"kinds"`
	Actors []*system.ActorNode `json:"actors"`
}

func (e *endpoints) getActorTree(context.Context, *struct{}) (*api.Response[ActorTree], error) {
	return api.Respond(ActorTree{Kinds: e.System.CountActors(), Actors: e.System.BuildTree()})
}

// KickRequest is the body of /internal/kick.
type KickRequest struct {
	UserID string `json:"userId" minLength:"1" maxLength:"200" doc:"A user id or a username."`
	RoomID string `json:"roomId,omitempty" maxLength:"64" doc:"Kick only if the socket attends this room."`
	Reason string `json:"reason,omitempty" maxLength:"200" default:"kicked" doc:"Shown to the user and its table, and logged."`
}

// KickResult is the response body of /internal/kick.
type KickResult struct {
	OK     bool   `json:"ok"`
	Kicked bool   `json:"kicked" doc:"Whether there was a socket to close."`
	UserID string `json:"userId,omitempty" doc:"Absent if no such user is known."`
}

func (e *endpoints) kickUser(ctx context.Context, in *struct{ Body KickRequest }) (*api.Response[KickResult], error) {
	// A kick by id needs no database, so lookupErr matters only if no socket is found.
	userID, lookupErr := e.Users.FindUserID(ctx, in.Body.UserID)
	kick := connection.Kick{Key: cmp.Or(userID, in.Body.UserID), RoomID: in.Body.RoomID, Reason: in.Body.Reason}
	kicked, err := connection.KickEverywhere(e.System, e.Connections.Registry, kick)
	switch {
	case err != nil:
		return nil, err
	case kicked:
		userID = kick.Key
	case lookupErr != nil:
		return nil, lookupErr
	}
	return api.Respond(KickResult{OK: true, Kicked: kicked, UserID: userID})
}
