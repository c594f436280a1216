package benchmark_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/arena/benchmark"
	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/sandbox"
	"felt/storage/arenadb"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

const week = 7 * 24 * time.Hour

// fixture runs benchmarks on a real store. Its fake runs are a function of the seed and the index, plus the number that begins the source.
type fixture struct {
	t     *testing.T
	store *arenadb.Store
	clock *clockwork.FakeClock
	log   strings.Builder
	// runs lists "source/index" for each run that was played.
	runs []string
	// beforeRun, if not nil, can fail a run.
	beforeRun func(request sandbox.EvaluationRequest, index int) error
}

func newFixture(t *testing.T) *fixture {
	clock := clockwork.NewFakeClockAt(time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)) // a Monday
	store, err := arenadb.Open(t.Context(), sqldbtest.Open(t, sqldb.Main), clock)
	require.NoError(t, err)
	return &fixture{t: t, store: store, clock: clock}
}

func (f *fixture) startProcess() (benchmark.Process, error) { return f, nil }

func (f *fixture) Close() {}

func (f *fixture) PlayRun(_ context.Context, request sandbox.EvaluationRequest, index int) (sandbox.RunResult, error) {
	if f.beforeRun != nil {
		if err := f.beforeRun(request, index); err != nil {
			return sandbox.RunResult{}, err
		}
	}
	f.runs = append(f.runs, fmt.Sprintf("%s/%d", request.Candidate.Source, index))
	var mean float64
	_, _ = fmt.Sscan(request.Candidate.Source, &mean)
	noise := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, request.Seed, index)))).NormFloat64()
	return sandbox.RunResult{BigBlinds: mean + 10*noise, CPU: time.Millisecond}, nil
}

// newRunner returns a Runner whose benchmarks have a pilot run and two scored runs.
func (f *fixture) newRunner(node, revision string) *benchmark.Runner {
	runner, err := benchmark.NewRunner(f.t.Context(), benchmark.Options{
		Store: f.store, StartProcess: f.startProcess, WaitForSpareCapacity: context.Context.Err, Limits: arena.BenchmarkLimits{Hands: 400, CPU: time.Minute},
		Revision: revision, Node: node, Clock: f.clock, Log: zerolog.New(&f.log), Metrics: prometheus.NewRegistry(),
	})
	require.NoError(f.t, err)
	return runner
}

func (f *fixture) createPlayer(account string, sources ...string) arenadb.Player {
	player, _, err := f.store.CreatePlayer(f.t.Context(), arenadb.NewPlayer{AccountID: account, Name: account, IsPublic: true})
	require.NoError(f.t, err)
	return f.publishVersion(player, sources...)
}

func (f *fixture) publishVersion(player arenadb.Player, sources ...string) arenadb.Player {
	for _, source := range sources {
		f.clock.Advance(time.Millisecond)
		var err error
		player, err = f.store.Publish(f.t.Context(), player.ID, arenadb.Submission{Code: source})
		require.NoError(f.t, err)
	}
	return player
}

// runAll runs every job that can start, and returns their sources in order.
func (f *fixture) runAll(runner *benchmark.Runner) (sources []string) {
	f.runs = nil
	for hadJob := true; hadJob; {
		f.clock.Advance(time.Millisecond)
		var err error
		hadJob, err = runner.RunNextJob(f.t.Context())
		require.NoError(f.t, err)
	}
	for _, run := range f.runs {
		if source, isLastRun := strings.CutSuffix(run, "/2"); isLastRun {
			sources = append(sources, source)
		}
	}
	return sources
}

func (f *fixture) getScore(player arenadb.Player) arena.Benchmark {
	player, err := f.store.FindPlayer(f.t.Context(), player.URLID)
	require.NoError(f.t, err)
	return player.Benchmark
}

func (f *fixture) listRanking() (names []string) {
	players, err := f.store.ListLeaderboard(f.t.Context(), ladder.AllTime, ladder.ByBenchmark, 10)
	require.NoError(f.t, err)
	for _, player := range players {
		names = append(names, player.Name)
	}
	return names
}

func TestIdenticalSourceIsPlayedOnce(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner("a", "1")
	first, second := f.createPlayer("first", "5"), f.createPlayer("second", "5")
	assert.Equal(t, []string{"5"}, f.runAll(runner))
	expected := f.getScore(first)
	assert.Equal(t, 400, expected.Hands)
	assert.Equal(t, expected, f.getScore(second))

	first = f.publishVersion(first, "7")
	require.NoError(t, f.store.DeleteVersion(t.Context(), first, 1))
	assert.Zero(t, f.getScore(first))
	expected.Version = 3
	assert.Equal(t, expected, f.publishVersion(first, "5").Benchmark, "a rollback")
	assert.Equal(t, []string{"7"}, f.runAll(runner))
	assert.Equal(t, expected, f.getScore(first), "an older version's score does not replace it")
	versions, err := f.store.ListPublicVersions(t.Context(), f.publishVersion(first, "9"), 3)
	require.NoError(t, err)
	assert.Zero(t, versions[0].Benchmark.Hands)
	assert.Equal(t, expected, versions[1].Benchmark)
	assert.InDelta(t, expected.BBPer100+1, versions[2].Benchmark.BBPer100, 0.011)
}

func TestEachServerHasItsOwnDeals(t *testing.T) {
	var scores [2]arena.Benchmark
	for i := range scores {
		f := newFixture(t)
		runner, player := f.newRunner("a", "1"), f.createPlayer("account", "5")
		f.runAll(runner)
		scores[i] = f.getScore(player)
	}
	assert.NotEqual(t, scores[0], scores[1])
}

func TestRankingUsesTheLowerEndOfTheInterval(t *testing.T) {
	f := newFixture(t)
	f.newRunner("a", "1")
	for i, score := range []arena.Benchmark{{BBPer100: 50, CI95: [2]float64{-100, 200}}, {BBPer100: -20, CI95: [2]float64{-30, -10}}} {
		f.createPlayer([]string{"wide", "narrow"}[i], fmt.Sprint(i))
		job, err := f.store.ClaimBenchmarkJob(t.Context(), "a", "1")
		require.NoError(t, err)
		score.Hands = 400
		require.NoError(t, f.store.CompleteBenchmarkJob(t.Context(), job, score))
	}
	f.createPlayer("pending", "2")
	f.createPlayer("copy", "1")
	assert.Equal(t, []string{"narrow", "copy", "wide", "pending"}, f.listRanking())
}

func TestInterruptedJobResumesWithTheSameScore(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner("a", "1")
	uninterrupted := f.createPlayer("first", "5")
	f.runAll(runner)

	interrupted := f.createPlayer("second", "5 with a comment")
	ctx, cancel := context.WithCancel(t.Context())
	f.beforeRun = func(_ sandbox.EvaluationRequest, index int) error {
		if index == 2 {
			cancel()
		}
		return ctx.Err()
	}
	_, err := runner.RunNextJob(ctx)
	require.ErrorIs(t, err, context.Canceled)
	f.beforeRun = nil
	f.clock.Advance(week)
	_, err = f.newRunner("b", "1").RunNextJob(t.Context())
	require.NoError(t, err)
	assert.Len(t, f.runs, 6, "no run is repeated")
	assert.Equal(t, f.getScore(uninterrupted), f.getScore(interrupted))
}

func TestLeaseExcludesOtherNodesUntilItExpires(t *testing.T) {
	f := newFixture(t)
	otherRunner := f.newRunner("b", "1")
	f.createPlayer("first", "5")
	f.createPlayer("second", "5")
	_, err := f.store.ClaimBenchmarkJob(t.Context(), "a", "1")
	require.NoError(t, err)
	assert.Empty(t, f.runAll(otherRunner))
	job, err := f.store.ClaimBenchmarkJob(t.Context(), "a", "1")
	require.NoError(t, err, "a restarted node does not wait for its own lease")

	f.clock.Advance(arenadb.BenchmarkLeaseTTL)
	f.beforeRun = func(sandbox.EvaluationRequest, int) error {
		assert.ErrorIs(t, f.store.SaveBenchmarkProgress(t.Context(), job), arenadb.ErrNotFound)
		assert.ErrorIs(t, f.store.CompleteBenchmarkJob(t.Context(), job, arena.Benchmark{Hands: 1}), arenadb.ErrNotFound)
		return nil
	}
	assert.Equal(t, []string{"5"}, f.runAll(otherRunner))
}

func TestJobOrder(t *testing.T) {
	f := newFixture(t)
	_, err := f.store.EnsureBot(t.Context(), arenadb.Bot{ID: "house", Name: "House", Source: "bot"})
	require.NoError(t, err)
	runner := f.newRunner("a", "1")
	assert.Empty(t, f.runAll(runner), "an unused arena")
	f.createPlayer("a", "superseded", "a1")
	f.createPlayer("a", "a2")
	f.createPlayer("b", "b1")
	f.createPlayer("suspended", "never")
	require.NoError(t, f.store.SuspendAccount(t.Context(), "suspended", true))
	assert.Equal(t, []string{"a1", "b1", "a2", "bot", "superseded"}, f.runAll(runner))
}

func TestAccountQuotaAndQueueLimit(t *testing.T) {
	f := newFixture(t)
	runner, player := f.newRunner("a", "1"), f.createPlayer("account")
	for i := range arenadb.MaxQueuedVersions + 5 {
		f.publishVersion(player, fmt.Sprint(i))
	}
	startedCount := len(f.runAll(runner))
	assert.Equal(t, arenadb.MaxQueuedVersions, startedCount)
	f.publishVersion(player, "100", "101", "102", "103", "104")
	assert.Equal(t, []string{"104", "103"}, f.runAll(runner), "superseded versions stop at half of the quota")
	for startedCount += 2; startedCount < arenadb.BenchmarkBurst; startedCount++ {
		f.publishVersion(player, fmt.Sprint(200+startedCount))
		require.Len(t, f.runAll(runner), 1)
	}
	f.publishVersion(player, "300")
	f.createPlayer("account", "301")
	f.createPlayer("another account", "302")
	assert.Equal(t, []string{"302"}, f.runAll(runner))
	f.clock.Advance(arenadb.BenchmarkRefillInterval)
	assert.Equal(t, []string{"300"}, f.runAll(runner))
}

func TestTopScoresAreReplacedOnTheNextWeeksDeals(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner("a", "1")
	f.createPlayer("weak", "-900")
	strong := f.createPlayer("strong", "900")
	f.runAll(runner)
	previousScore := f.getScore(strong)
	f.clock.Advance(week - 13*time.Hour)
	assert.Empty(t, f.runAll(runner))

	f.clock.Advance(time.Hour)
	assert.Equal(t, []string{"900", "-900"}, f.runAll(runner))
	assert.NotEqual(t, previousScore, f.getScore(strong))
	republished := f.createPlayer("republished", "900 with a comment")
	f.runAll(runner)
	assert.Equal(t, f.getScore(strong), f.getScore(republished))
}

func TestNewRevisionDeletesScoresAndStopsOlderNodes(t *testing.T) {
	f := newFixture(t)
	oldRunner := f.newRunner("a", "1")
	f.createPlayer("weak", "-900")
	strong := f.createPlayer("strong", "1", "900")
	f.runAll(oldRunner)
	assert.Empty(t, f.runAll(f.newRunner("a", "1")), "a restart keeps the scores")
	assert.Equal(t, []string{"strong", "weak"}, f.listRanking())

	newRunner := f.newRunner("b", "2")
	assert.Zero(t, f.getScore(strong))
	assert.Equal(t, []string{"weak", "strong"}, f.listRanking())
	assert.Empty(t, f.runAll(oldRunner))
	assert.ElementsMatch(t, []string{"-900", "900"}, f.runAll(newRunner))
	assert.Equal(t, 2, f.getScore(strong).Version)
}

func TestFailedJobIsRetriedLaterAndDisclosesNothing(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner("a", "1")
	f.createPlayer("first", "1")
	f.createPlayer("second", "2")
	f.beforeRun = func(sandbox.EvaluationRequest, int) error { panic("the seat holds As Kd") }
	_, err := runner.RunNextJob(t.Context())
	require.Error(t, err)
	assert.Contains(t, f.log.String(), "benchmark panicked")
	assert.NotContains(t, f.log.String()+err.Error(), "As Kd")
	f.beforeRun = nil
	assert.Equal(t, []string{"2"}, f.runAll(runner))
	f.clock.Advance(time.Hour)
	assert.Equal(t, []string{"1"}, f.runAll(runner))
}

func TestRunThatFailsToLoadCountsAsFolding(t *testing.T) {
	f := newFixture(t)
	runner, player := f.newRunner("a", "1"), f.createPlayer("account", "1")
	f.beforeRun = func(sandbox.EvaluationRequest, int) error { return &sandbox.LoadError{Role: sandbox.Candidate} }
	f.runAll(runner)
	assert.InDelta(t, -75, f.getScore(player).BBPer100, 0)
}

func TestConcurrentNodesClaimEachJobOnce(t *testing.T) {
	f := newFixture(t)
	f.newRunner("a", "1")
	var expectedIDs, claimedIDs [6]int64
	for i := range expectedIDs {
		expectedIDs[i] = f.createPlayer(fmt.Sprint("account", i), fmt.Sprint(i)).ID
	}
	var group sync.WaitGroup
	for i := range claimedIDs {
		group.Go(func() {
			job, err := f.store.ClaimBenchmarkJob(t.Context(), fmt.Sprint("node", i), "1")
			assert.NoError(t, err)
			claimedIDs[i] = job.PlayerID
		})
	}
	group.Wait()
	assert.ElementsMatch(t, expectedIDs, claimedIDs)
}
