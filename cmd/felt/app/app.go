// Package app constructs a Felt server. Each subsystem (rooms, arena, lab, cluster) is wired in its own file.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/redis/go-redis/v9"
	"github.com/rs/zerolog"

	"felt/actors/cluster"
	"felt/actors/system"
	"felt/config"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/gateway/socket"
	"felt/gateway/web"
	"felt/storage/accounts"
	"felt/storage/ratelimit"
	"felt/storage/retention"
	"felt/storage/sqldb"
)

// HTTP limits. writeTimeout is long because an evaluation or a profile can take minutes.
const (
	readHeaderTimeout = 10 * time.Second
	readTimeout       = 30 * time.Second
	writeTimeout      = 10 * time.Minute
	idleTimeout       = 2 * time.Minute
	maxHeaderBytes    = 32 << 10
)

// Options are the external dependencies of a server.
type Options struct {
	Config config.Config
	Clock  clockwork.Clock
	Log    zerolog.Logger
	// InviteURL is the base URL of invitations when PUBLIC_URL is not set. It may be empty.
	InviteURL string
}

// App is a server. Its exported fields are for tests.
type App struct {
	Options
	System  *system.System
	Metrics *prometheus.Registry
	RoomsDB *sqldb.DB

	mainDB         *sqldb.DB
	integrity      *sqldb.IntegrityMonitor // nil on PostgreSQL
	retention      *retention.Clock
	rateLimitStore ratelimit.Store
	redis          *redis.Client // nil without REDIS_URL
	api            *api.API
	authService    *auth.Service
	hub            *socket.Hub
	seatKind       *system.Kind
	matchKind      *system.Kind
	server         *http.Server
	node           *cluster.Listener // nil on a single-node server
	joinedNode     *cluster.Node     // nil until joinCluster

	// accountHooks collects the hooks of each subsystem for registerAccountEndpoints.
	accountHooks auth.Hooks

	// serveResult receives the first fatal error, or nil after Close. Serve returns it.
	serveResult chan error

	// Once HTTP has stopped, drains run in order, and then closers in reverse.
	drains, closers []func(context.Context) error
}

// New constructs a server and recovers its open rooms. It accepts no requests until Serve.
func New(ctx context.Context, options Options) (*App, error) {
	a := &App{Options: options, Metrics: prometheus.NewRegistry(), serveResult: make(chan error, 1)}
	for _, step := range []func(context.Context) error{
		a.openStorage,
		a.openCoreServices,
		a.openNode,
		a.openRooms,
		a.openArena,
		a.openLab,
		a.registerAccountEndpoints,
		a.joinCluster,
	} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, a.Close(ctx))
		}
	}
	return a, nil
}

func (a *App) registerCloseFunc(closer func(context.Context) error) {
	a.closers = append(a.closers, closer)
}

func (a *App) registerCloser(closer io.Closer) {
	a.registerCloseFunc(func(context.Context) error { return closer.Close() })
}

// registerActorStop registers a closer that stops the top-level actor pid and its descendants.
func (a *App) registerActorStop(pid *actor.PID) {
	a.registerCloseFunc(func(context.Context) error { return a.System.Root.StopFuture(pid).Wait() })
}

// runInBackground runs work until the server closes.
func (a *App) runInBackground(ctx context.Context, work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	a.registerCloseFunc(func(context.Context) error {
		cancel()
		<-done
		return nil
	})
}

// openCoreServices constructs the shared components: the actor system, HTTP server, authentication, socket hub and web pages.
func (a *App) openCoreServices(ctx context.Context) (err error) {
	a.Metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	a.System = system.New(a.Clock, a.Log, a.Metrics)
	a.seatKind = a.System.RegisterKind("seat", system.Inline, system.RestartChildren)
	a.matchKind = a.System.RegisterKind("match", system.Inline, system.RestartChildren)

	mux := http.NewServeMux()
	a.api = api.New(mux, a.Config, a.rateLimitStore, a.Log)
	newAccountStore := accounts.New
	if a.Config.IsClustered() {
		newAccountStore = accounts.NewClustered
	}
	accountStore := newAccountStore(a.mainDB, a.Clock)
	a.runInBackground(ctx, func(ctx context.Context) { accountStore.RunSweeper(ctx, a.retention.GetCutoff, a.Log) })
	a.authService = auth.New(a.api, a.Config, accountStore, a.Log)
	web.Register(mux)
	a.server = &http.Server{
		Handler:           a.api.Recover(mux),
		ReadHeaderTimeout: readHeaderTimeout, ReadTimeout: readTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		WriteTimeout: writeTimeout, ConnState: a.api.LimitConnections(),
		ErrorLog: slog.NewLogLogger(zerolog.NewSlogHandler(a.Log), slog.LevelWarn),
	}

	if a.hub, err = socket.NewHub(a.Metrics, a.Config.RateLimits); err != nil {
		return err
	}
	a.registerCloseFunc(func(context.Context) error {
		a.hub.Close()
		return nil
	})
	return nil
}

func (a *App) registerAccountEndpoints(context.Context) error {
	a.authService.RegisterEndpoints(a.accountHooks)
	return nil
}

// Serve accepts requests until Close. If it returns an error, the caller must still call Close.
func (a *App) Serve(listener net.Listener) error {
	go func() {
		err := a.server.Serve(listener)
		if errors.Is(err, http.ErrServerClosed) {
			a.stopServing(nil)
		} else {
			a.stopServing(fmt.Errorf("serve HTTP: %w", err))
		}
	}()
	return <-a.serveResult
}

func (a *App) stopServing(reason error) {
	select {
	case a.serveResult <- reason:
	default:
	}
}

// httpDrainTimeout is how long Close waits for requests in progress.
const httpDrainTimeout = 1500 * time.Millisecond

// Close completes accepted requests and stops the server. Open rooms stay in storage, and
// the next start recovers them. ctx limits the wait.
func (a *App) Close(ctx context.Context) (err error) {
	if a.server != nil {
		shutdownCtx, cancel := context.WithTimeout(ctx, httpDrainTimeout)
		defer cancel()
		if a.server.Shutdown(shutdownCtx) != nil {
			err = errors.Join(err, a.server.Close())
		}
	}
	for _, drain := range a.drains {
		err = errors.Join(err, drain(ctx))
	}
	for _, closer := range slices.Backward(a.closers) {
		err = errors.Join(err, closer(ctx))
	}
	a.drains, a.closers = nil, nil
	return err
}
