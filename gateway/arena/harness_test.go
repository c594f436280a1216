package arena_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	jobs "felt/actors/arena"
	"felt/actors/arena/service"
	"felt/actors/system"
	"felt/gateway/apitest"
	"felt/gateway/arena"
	arenaprotocol "felt/protocol/arena"
	"felt/sandbox"
	"felt/storage/arenadb"
)

const (
	callingCode = `function onTurn(me, enemy, game) { if (game.toCall === 0) { me.check(); } else { me.call(); } }`
	// raisingCode wins every blind from foldingCode, regardless of the cards.
	foldingCode = `function onTurn(me) { me.fold(); }`
	raisingCode = `function onTurn(me, enemy, game) { me.raise(game.minRaiseTo); }`
)

var noCooldown = map[string]string{"ARENA_COOLDOWN_MS": "0"}

func TestMain(m *testing.M) {
	sandbox.RunWorkerIfRequested()
	m.Run()
}

type server struct {
	*apitest.Server
	t     testing.TB
	queue *jobs.Queue
}

func startServer(t testing.TB, environ map[string]string) *server {
	t.Helper()
	return startServerWithLimits(t, environ, jobs.GetDefaultLimits())
}

func startServerWithLimits(t testing.TB, environ map[string]string, limits jobs.Limits) *server {
	t.Helper()
	var arenaService *service.Service
	s := &server{t: t, Server: apitest.Start(t, environ, func(ctx context.Context, userID string, disabled bool) error {
		return arenaService.SetAccountSuspended(ctx, userID, disabled)
	})}
	pool := sandbox.NewPool(sandbox.Options{})
	s.queue = jobs.Start(system.New(s.Clock, zerolog.Nop(), prometheus.NewRegistry()), limits)
	t.Cleanup(pool.Close)
	t.Cleanup(s.queue.Close)
	store, err := arenadb.Open(t.Context(), s.DB, s.Clock)
	require.NoError(t, err)
	arenaService, err = service.New(t.Context(), service.Options{
		Store: store, Queue: s.queue, Pool: pool, Clock: s.Clock,
		Benchmark: arenaprotocol.BenchmarkLimits{Hands: s.Config.ArenaBenchmarkHands, CPU: s.Config.ArenaBenchmarkCPU},
		Cooldown:  s.Config.ArenaCooldown, Claims: s.RateLimits, ConsumeLimit: arena.NewLimitConsumer(s.API),
	})
	require.NoError(t, err)
	arena.Register(s.API, s.Auth, arenaService)
	return s
}

type body = map[string]any

// agent is a player's key, and the session of its owner.
type agent struct {
	*apitest.Client
	owner *apitest.Client
	urlID string
	key   string
}

func (s *server) newAgent(owner *apitest.Client, name, code string) agent {
	s.t.Helper()
	created := decodeBody[service.CreatedPlayer](s.t, owner.Post("/api/players", body{"name": name}), http.StatusCreated)
	a := agent{s.NewClient().WithHeader("Authorization", "Bearer "+created.Key), owner, created.Player.URLID, created.Key}
	if code != "" {
		decodeBody[service.Published](s.t, a.Post("/api/agent/player/code", body{"code": code, "submittedBy": "a test"}), http.StatusOK)
	}
	return a
}

func (s *server) newOwnerAndAgent(name, code string) agent {
	s.t.Helper()
	return s.newAgent(s.NewAccount("owner of "+name), name, code)
}

func (a agent) getContext(t testing.TB) service.AgentContext {
	t.Helper()
	return decodeBody[service.AgentContext](t, a.Get("/api/agent/player"), http.StatusOK)
}

func (a agent) sendChallenge(t testing.TB, opponentID string) service.Challenge {
	t.Helper()
	return decodeBody[service.Challenge](t, a.Post("/api/agent/player/challenge", body{"opponentPlayerId": opponentID, "structureId": "turbo"}), http.StatusOK)
}

func (a agent) patchPlayer(t testing.TB, changes body) service.Player {
	t.Helper()
	return decodeBody[service.UpdatedPlayer](t, a.owner.Do(http.MethodPatch, "/api/players/"+a.urlID, changes), http.StatusOK).Player
}

func decodeBody[T any](t testing.TB, response apitest.Response, status int) T {
	t.Helper()
	require.Equal(t, status, response.Status, response.Text)
	var value T
	require.NoError(t, json.Unmarshal([]byte(response.Text), &value), response.Text)
	return value
}

func formatField[T any](list []T, field func(T) any) string {
	values := make([]any, len(list))
	for i, each := range list {
		values[i] = field(each)
	}
	return fmt.Sprint(values)
}
