package sandbox

import (
	"context"
	"runtime"
	"time"

	"felt/protocol/arena"
	"felt/protocol/holdem"
)

// builtInBot is a bot written in Go, as a pure function of its seat's view.
type builtInBot struct {
	// load, if not nil, does the work that would otherwise be charged to the first decision.
	load   func()
	decide func(view holdem.View, moves []holdem.Move, seed uint64) holdem.Action
}

func (b *builtInBot) NewPlayer(setup PlayerSetup) Player {
	return &builtInPlayer{bot: b, randomSource: setup.RandomSource}
}

// builtInPlayer runs a builtInBot on the match's goroutine.
type builtInPlayer struct {
	bot          *builtInBot
	randomSource arena.RandomSource
	cpu          time.Duration
}

func (p *builtInPlayer) Load(ctx context.Context) (*arena.ScriptError, error) {
	if p.bot.load != nil {
		p.bot.load()
	}
	return nil, ctx.Err()
}

func (p *builtInPlayer) Decide(ctx context.Context, table *arena.Table, view *arena.View) (arena.Intent, error) {
	game, log := table.GetOpenHand()
	// The thread's CPU clock measures this goroutine only while it cannot migrate.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	start := readThreadCPUTime()
	action := p.bot.decide(game.BuildView(view.Seat), log.Moves, p.randomSource.DeriveDecisionSeed(view.Hand, len(log.Moves)))
	p.cpu += readThreadCPUTime() - start
	return arena.NewIntent(action), ctx.Err()
}

func (p *builtInPlayer) FinishHand(*arena.FinishedHand) {}

func (p *builtInPlayer) GetCPUTime() time.Duration { return p.cpu }

func (p *builtInPlayer) Close() {}
