package sandbox

import (
	"context"
	"crypto/rand"
	"runtime"

	"felt/protocol/arena"
	"felt/protocol/phh"
)

// yieldInterval is the number of decisions between calls of runtime.Gosched. The goroutine never parks
// otherwise, and asynchronous preemption delays other goroutines and causes many thread switches.
const yieldInterval = 64

// Match configures one match.
type Match struct {
	Seats     [2]Strategy
	Structure arena.Structure
	// Seed determines the cards and Math.random. If it is empty, a random seed is generated.
	Seed string
	// NoReplay disables the recording of events, which saves some CPU time.
	NoReplay bool
	// ResetsStacks sets arena.TableSetup.ResetsStacks. Outside programs require it.
	ResetsStacks bool
}

// Outcome is a finished match. Result and Replay.Events contain no private data.
type Outcome struct {
	// Result.Errors is empty.
	Result arena.Result
	Replay arena.Replay
	// Errors is indexed by seat. Only a seat's owner may read its errors.
	Errors [2][]arena.ScriptError
}

// GetResultFor returns Result with the errors of seats.
func (o Outcome) GetResultFor(seats ...int) arena.Result {
	result := o.Result
	result.Errors = []arena.ScriptError{}
	for _, seat := range seats {
		result.Errors = append(result.Errors, o.Errors[seat]...)
	}
	return result
}

// Check loads strategy as a match would. If the strategy fails to load, the error is an *arena.ScriptError.
func (p *Pool) Check(ctx context.Context, strategy Strategy) error {
	seat := p.newSeat(strategy, PlayerSetup{})
	defer seat.player.Close()
	failure, err := seat.player.Load(ctx)
	if failure != nil {
		return failure
	}
	return err
}

// Play runs match to completion. Strategy failures are part of the Outcome; an error means cancellation or a host failure.
func (p *Pool) Play(ctx context.Context, match Match) (Outcome, error) {
	seed := resolveSeed(match.Seed)
	game := p.newGame(match.Seats, arena.TableSetup{
		Structure: match.Structure, RandomSource: arena.NewRandomSource(seed), ResetsStacks: match.ResetsStacks, Record: !match.NoReplay,
	})
	if err := game.playMatch(ctx); err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Result: game.table.GetResult(game.crashed), Replay: arena.Replay{Format: arena.ReplayFormat, Events: game.table.GetEvents()}}
	outcome.Result.Seed = seed
	for i, seat := range game.seats {
		outcome.Replay.Logs[i], outcome.Errors[i] = seat.logs, seat.errors
	}
	return outcome, nil
}

func resolveSeed(seed string) string {
	if seed == "" {
		return rand.Text()
	}
	return seed
}

// game connects a table to two seats.
type game struct {
	table   *arena.Table
	seats   [2]*seat
	crashed [2]bool

	// records is empty unless recordMatch, which is Options.RecordMatch, is set.
	records      []phh.Record
	recordMatch  func(arena.RandomSource, []phh.Record) error
	randomSource arena.RandomSource
}

func (p *Pool) newGame(strategies [2]Strategy, setup arena.TableSetup) *game {
	g := &game{recordMatch: p.options.RecordMatch, randomSource: setup.RandomSource}
	for i, strategy := range strategies {
		g.seats[i] = p.newSeat(strategy, PlayerSetup{Seat: i, OpponentName: strategies[1-i].Name, Structure: setup.Structure, RandomSource: setup.RandomSource})
	}
	observeHand := setup.ObserveHand
	setup.ObserveHand = func(hand *arena.FinishedHand) {
		for _, seat := range g.seats {
			seat.player.FinishHand(hand)
		}
		if g.recordMatch != nil {
			g.records = append(g.records, hand.BuildPHHRecord([2]string{strategies[0].Name, strategies[1].Name}))
		}
		if observeHand != nil {
			observeHand(hand)
		}
	}
	g.table = arena.NewTable(setup)
	return g
}

// playMatch loads both seats and, unless one crashed, plays the match.
func (g *game) playMatch(ctx context.Context) (err error) {
	defer func() {
		for _, seat := range g.seats {
			seat.player.Close()
			seat.cpu = seat.player.GetCPUTime()
		}
		if err == nil && g.recordMatch != nil {
			err = g.recordMatch(g.randomSource, g.records)
		}
	}()
	for i, seat := range g.seats {
		failure, err := seat.player.Load(ctx)
		if err != nil {
			return err
		}
		if failure != nil {
			g.crashed[i] = true
			seat.recordError(0, *failure)
		}
	}
	if g.crashed[0] || g.crashed[1] {
		return nil
	}
	for turn := 1; ; turn++ {
		if turn%yieldInterval == 0 {
			runtime.Gosched()
		}
		view, err := g.table.GetNextView()
		if view == nil {
			return err
		}
		intent, err := g.seats[view.Seat].decideAction(ctx, g.table, view)
		if err != nil {
			return err
		}
		if err := g.table.Act(intent); err != nil {
			return err
		}
	}
}
