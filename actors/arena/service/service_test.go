package service_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	jobs "felt/actors/arena"
	"felt/actors/arena/service"
	"felt/actors/system"
	"felt/sandbox"
	"felt/storage/arenadb"
	"felt/storage/ratelimit"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func TestMain(m *testing.M) {
	sandbox.RunWorkerIfRequested()
	m.Run()
}

// startService returns a service with a one-minute cooldown, and an agent that has published one version.
func startService(t *testing.T) (*service.Service, service.Agent) {
	t.Helper()
	ctx, clock, pool := t.Context(), clockwork.NewFakeClock(), sandbox.NewPool(sandbox.Options{})
	queue, limits := jobs.Start(system.New(clock, zerolog.Nop(), prometheus.NewRegistry()), jobs.GetDefaultLimits()), ratelimit.NewMemory(clock)
	t.Cleanup(pool.Close)
	t.Cleanup(queue.Close)
	store, err := arenadb.Open(ctx, sqldbtest.Open(t, sqldb.Main), clock)
	require.NoError(t, err)
	s, err := service.New(ctx, service.Options{
		Store: store, Queue: queue, Pool: pool, Clock: clock, Cooldown: time.Minute, Claims: limits,
		ConsumeLimit: func(ctx context.Context, name string, rule ratelimit.Rule, key string) (time.Duration, error) {
			return limits.Consume(ctx, name+key, rule)
		},
	})
	require.NoError(t, err)
	created, err := s.CreatePlayer(ctx, service.Caller{AccountID: "account", DisplayName: "Owner"}, service.CreatePlayerRequest{Name: "Ace"})
	require.NoError(t, err)
	agent, err := s.AuthenticateKey(ctx, "", created.Key)
	require.NoError(t, err)
	_, err = s.Publish(ctx, agent, service.PublishRequest{Code: "function onTurn(me) { me.fold(); }", SubmittedBy: "a test"})
	require.NoError(t, err)
	agent, err = s.AuthenticateKey(ctx, "", created.Key)
	require.NoError(t, err)
	return s, agent
}

// getRejection returns the *service.Error of a call, or the zero value if it returned none.
func getRejection[T any](_ T, err error) service.Error {
	if rejection, ok := errors.AsType[*service.Error](err); ok {
		return *rejection
	}
	return service.Error{}
}

func TestRequestsAreValidatedWithoutASchema(t *testing.T) {
	s, agent := startService(t)
	ctx, longText := t.Context(), strings.Repeat("x", 4001)
	for field, rejection := range map[string]service.Error{
		"notes":   getRejection(s.Publish(ctx, agent, service.PublishRequest{SubmittedBy: "x", Notes: longText})),
		"seed":    getRejection(s.Simulate(ctx, agent, service.SimulateRequest{Seed: longText}, false)),
		"replay":  getRejection(s.Simulate(ctx, agent, service.SimulateRequest{Replay: "all"}, false)),
		"hands":   getRejection(s.Evaluate(ctx, agent, service.EvaluateRequest{OpponentVersion: 1, Hands: -1}, false)),
		"offset":  getRejection(s.ListOwnMatches(ctx, agent, service.Page{Offset: -1})),
		"limit":   getRejection(s.ListVersions(ctx, agent, service.Page{Limit: -1})),
		"period":  getRejection(s.GetLeaderboard(ctx, agent.Caller, "year", "", 0)),
		"sort":    getRejection(s.GetLeaderboard(ctx, agent.Caller, "", "name", 0)),
		"q must":  getRejection(s.FindOpponents(ctx, agent, longText, 0)),
		"session": getRejection(s.CreatePlayer(ctx, agent.Caller, service.CreatePlayerRequest{Name: "By key"})),
	} {
		assert.Contains(t, rejection.Message, field)
	}
}

func TestFailedReservationRejectsTheRequestAndStartsNoCooldown(t *testing.T) {
	s, agent := startService(t)
	exhaustedCtx := service.WithMemoryReserver(t.Context(), func(context.Context, int64) error { return errors.New("budget exhausted") })
	assert.Equal(t, service.Unavailable, getRejection(s.Simulate(exhaustedCtx, agent, service.SimulateRequest{}, false)).Kind)

	challenge, err := s.Challenge(t.Context(), agent, service.ChallengeRequest{RandomOpponent: true}, false)
	require.NoError(t, err)
	assert.Equal(t, time.Minute, getRejection(s.Simulate(t.Context(), agent, service.SimulateRequest{}, false)).RetryAfter)
	assert.Equal(t, service.Unavailable, getRejection(s.GetMatch(exhaustedCtx, agent.Caller, challenge.Match.URLID, false)).Kind)
	assert.Equal(t, service.Unavailable, getRejection(s.ListVersions(exhaustedCtx, agent, service.Page{})).Kind)
	assert.Equal(t, service.Unavailable, getRejection(s.GetPlayer(exhaustedCtx, agent)).Kind)
}
