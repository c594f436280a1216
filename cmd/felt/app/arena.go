package app

import (
	"cmp"
	"context"
	"runtime"

	jobs "felt/actors/arena"
	"felt/actors/arena/benchmark"
	"felt/actors/arena/service"
	"felt/gateway/arena"
	"felt/gateway/mcp"
	arenaprotocol "felt/protocol/arena"
	"felt/sandbox"
	"felt/storage/arenadb"
)

// openArena creates the arena's worker pool, job queue, store, service and benchmark runner, and registers its routes.
func (a *App) openArena(ctx context.Context) error {
	store, err := arenadb.Open(ctx, a.mainDB, a.Clock)
	if err != nil {
		return err
	}
	pool := sandbox.NewPool(sandbox.Options{
		Parallel: max(runtime.GOMAXPROCS(0)/4, 1), // several evaluations may run at once
		Warn:     func(message string) { a.Log.Warn().Msg(message) },
	})
	a.registerCloseFunc(func(context.Context) error {
		pool.Close()
		return nil
	})
	queue := jobs.Start(a.System, jobs.GetDefaultLimits())
	// A job can outlast the shutdown timeout, so it is cancelled and its caller gets 503.
	a.drains = append(a.drains, func(context.Context) error {
		queue.Close()
		return nil
	})
	benchmarkLimits := arenaprotocol.BenchmarkLimits{Hands: a.Config.ArenaBenchmarkHands, CPU: a.Config.ArenaBenchmarkCPU}
	arenaService, err := service.New(ctx, service.Options{
		Store: store, Queue: queue, Pool: pool, Clock: a.Clock, Benchmark: benchmarkLimits,
		Cooldown: a.Config.ArenaCooldown, Claims: a.rateLimitStore, ConsumeLimit: arena.NewLimitConsumer(a.api),
	})
	if err != nil {
		return err
	}
	runner, err := benchmark.NewRunner(ctx, benchmark.Options{
		Store: store, StartProcess: benchmark.StartSandboxProcess, WaitForSpareCapacity: queue.WaitForSpareCapacity, Limits: benchmarkLimits,
		Revision: benchmark.ComputeRevision(), Node: cmp.Or(a.Config.ClusterAddr, "single node"), Clock: a.Clock, Log: a.Log, Metrics: a.Metrics,
	})
	if err != nil {
		return err
	}
	a.runInBackground(ctx, runner.Run)
	a.accountHooks.OnDisable = append(a.accountHooks.OnDisable, arenaService.SetAccountSuspended)
	arena.Register(a.api, a.authService, arenaService)
	mcp.Register(a.api, arenaService, a.Log)
	return nil
}
