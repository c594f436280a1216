package main

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/arena/benchmark"
	"felt/cmd/felt/e2e/apptest"
	"felt/storage/arenadb"
	"felt/storage/sqldb"
)

// waitForBenchmark returns the benchmark of the player with urlID.
func waitForBenchmark(s *apptest.Server, urlID string) (score any) {
	require.Eventually(s.T, func() bool {
		score = s.Call("GET", "/api/arena/players/"+urlID, nil).Body.Get("player.benchmark")
		return score != nil
	}, 2*time.Minute, 20*time.Millisecond)
	return score
}

func TestRepublishingARandomStrategyKeepsItsBenchmark(t *testing.T) {
	s := apptest.Start(t, "ARENA_BENCHMARK_HANDS=400")
	var players [2]message
	for i := range players {
		players[i] = requireSuccess(t, s.RegisterAccount(fmt.Sprint("owner", i)).Call("POST", "/api/players", message{"name": fmt.Sprint("Player ", i)}))
	}
	for i, player := range players {
		code := fmt.Sprintf("// attempt %d\nconst rate = 0.1 + Math.random() / 10;\nfunction onTurn(me) { Math.random() < rate ? me.allIn() : me.fold(); }", i)
		published := requireSuccess(t, s.Call("POST", "/api/agent/player/code", message{"code": code, "submittedBy": "a test"}, buildBearerHeader(player.GetString("key"))...))
		assert.Nil(t, published.Get("player.benchmark"))
	}
	score := waitForBenchmark(s, players[0].GetString("player.urlId"))
	assert.Equal(t, score, waitForBenchmark(s, players[1].GetString("player.urlId")))
	assertSubset(t, "benchmark", map[string]any{"version": 1.0, "hands": 400.0}, score)
	assert.Contains(t, s.Call("GET", "/api/arena/leaderboard?sort=benchmark&limit=1", nil).Text, `"benchmark":{"version":1,`)
}

func TestEarlierDataDirectoryGainsTheSolverAndQueuesItsLiveVersions(t *testing.T) {
	s := startOnSQLite(t, "DATA_DIR="+extractArchive(t, filepath.Join("testdata", "data-1.zip")))
	solver := requireSuccess(t, s.Call("GET", "/api/arena/players/solver", nil))
	assert.Equal(t, "solver", solver.GetString("player.botId"))
	assert.NotNil(t, solver.Get("standing.rank"))
	s.Stop()

	db, err := sqldb.Open(t.Context(), sqldb.Location{DataDir: s.Config.DataDir}, sqldb.Main)
	require.NoError(t, err)
	defer func() { assert.NoError(t, db.Close()) }()
	store, err := arenadb.Open(t.Context(), db, s.Clock)
	require.NoError(t, err)
	job, err := store.ClaimBenchmarkJob(t.Context(), "node", benchmark.ComputeRevision())
	require.NoError(t, err)
	source, err := store.GetSource(t.Context(), job.PlayerID, job.Version)
	require.NoError(t, err)
	assert.Equal(t, "function onTurn(me) { me.call() }", source)
}
