package match_test

import (
	"bytes"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/actors/match"
	"felt/actors/system"
	"felt/protocol/holdem"
	"felt/protocol/table"
)

const actionTimeout, nextHandDelay = 30 * time.Second, 2 * time.Second

// fakeAdapter records the calls of a match actor.
type fakeAdapter struct {
	table.NopObserver
	publishedKinds []table.InputKind
	voidedLogs     []table.Log
	messages       []any
	openCount      int

	isSuspended bool
	// panicsOn is the kind of input for which Publish panics. With marksBeforePanic, it calls MarkPublished first.
	panicsOn         table.InputKind
	marksBeforePanic bool
}

func (f *fakeAdapter) Open(actor.Context, *match.Actor) { f.openCount++ }
func (f *fakeAdapter) IsSuspended() bool                { return f.isSuspended }

func (f *fakeAdapter) Receive(ctx actor.Context, _ *match.Actor) {
	f.messages = append(f.messages, ctx.Message())
}

func (f *fakeAdapter) Publish(_ actor.Context, a *match.Actor, in *table.Input, _ table.Outcome) {
	if in.Kind == f.panicsOn {
		if f.marksBeforePanic {
			a.MarkPublished()
		}
		panic("injected by fakeAdapter.Publish")
	}
	f.publishedKinds = append(f.publishedKinds, in.Kind)
}

func (f *fakeAdapter) PublishVoid(_ actor.Context, _ *match.Actor, failedLog table.Log) {
	f.voidedLogs = append(f.voidedLogs, failedLog)
}

// fixture is a heads-up match actor under a parent that restarts it. Its methods return when all actors are idle.
type fixture struct {
	*match.Actor
	t       *testing.T
	adapter *fakeAdapter
	system  *system.System
	kind    *system.Kind
	pid     *actor.PID
	logs    bytes.Buffer
	// mu guards Actor and adapter. The test goroutine holds it, except in runUntilIdle.
	mu sync.Mutex
}

// runWithMatch runs test on fake time, after the first deal.
func runWithMatch(t *testing.T, test func(t *testing.T, f *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t}
		f.system = system.New(clockwork.NewRealClock(), zerolog.New(zerolog.SyncWriter(&f.logs)), prometheus.NewRegistry())
		f.kind = f.system.RegisterKind("match", system.Inline, system.RestartChildren)
		f.mu.Lock()
		f.spawnMatch(nil)
		f.sendMessage(&table.Input{Kind: table.Seating, Occupants: []table.Occupant{{Seat: 0, UserID: "a"}, {Seat: 1, UserID: "b"}}})
		f.requirePublished(table.Seating, table.Deal)
		test(t, f)
		f.stopMatch()
		time.Sleep(2 * time.Second) // lets Proto.Actor's dead-letter throttle exit
	})
}

func (f *fixture) spawnMatch(log table.Log) {
	rules := table.Rules{
		StartStack: 500, SmallBlind: 5, BigBlind: 10, ActionTimeoutMs: actionTimeout.Milliseconds(), NextHandDelayMs: nextHandDelay.Milliseconds(),
	}
	f.adapter = &fakeAdapter{}
	f.Actor = match.New(f.system, f.adapter, table.NewCheckpoint("r_test", rules), log)
	child := actor.ReceiveFunc(func(ctx actor.Context) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.Receive(ctx)
	})
	parent := actor.ReceiveFunc(func(ctx actor.Context) {
		if _, isStarted := ctx.Message().(*actor.Started); isStarted {
			f.pid = f.kind.Spawn(ctx, child)
		}
	})
	f.runUntilIdle(func() { f.kind.Spawn(f.system.Root, parent) })
}

func (f *fixture) stopMatch() {
	f.runUntilIdle(func() { f.system.Root.Stop(f.pid) })
}

func (f *fixture) sendMessage(message any) {
	f.runUntilIdle(func() { f.system.Root.Send(f.pid, message) })
}

func (f *fixture) sendAction(kind holdem.Kind) {
	m := f.Table
	f.sendMessage(&table.Input{Kind: table.Act, UserID: m.GetPlayerAt(m.GetActor()).UserID, HandID: m.Hand.ID, TurnID: m.TurnID, Action: kind})
}

// sendActionThatPanics makes Publish panic for this action only.
func (f *fixture) sendActionThatPanics(kind holdem.Kind) {
	f.adapter.panicsOn = table.Act
	f.sendAction(kind)
	f.adapter.panicsOn = ""
}

// requirePublished checks the inputs published since its previous call.
func (f *fixture) requirePublished(expected ...table.InputKind) {
	f.t.Helper()
	require.Equal(f.t, expected, f.adapter.publishedKinds)
	f.adapter.publishedKinds = nil
}

func (f *fixture) requireVoided() {
	f.t.Helper()
	require.Len(f.t, f.adapter.voidedLogs, 1)
	require.True(f.t, f.Table.Ended)
	require.Equal(f.t, table.EndedError, f.Table.Ending)
	require.Equal(f.t, []int64{500, 500}, []int64{f.Table.Players[0].Stack, f.Table.Players[1].Stack})
	require.Contains(f.t, f.logs.String(), `"alarm":"hand_void"`)
}

// runUntilIdle calls trigger with f.mu unlocked, and waits until all actors are idle.
func (f *fixture) runUntilIdle(trigger func()) {
	f.mu.Unlock()
	defer f.mu.Lock()
	trigger()
	synctest.Wait()
}

func (f *fixture) advanceClock(duration time.Duration) {
	f.runUntilIdle(func() { time.Sleep(duration) })
}

func TestTimeoutAndDealAreAppliedAtTheirDeadlines(t *testing.T) {
	runWithMatch(t, func(t *testing.T, f *fixture) {
		firstSeedHash := f.Table.Hand.SeedHash
		f.advanceClock(actionTimeout - time.Millisecond)
		f.requirePublished()
		f.advanceClock(time.Millisecond)
		f.requirePublished(table.Timeout)

		f.advanceClock(nextHandDelay - time.Millisecond)
		f.requirePublished()
		f.advanceClock(time.Millisecond)
		f.requirePublished(table.Deal)
		require.NotEqual(t, firstSeedHash, f.Table.Hand.SeedHash)
	})
}

func TestActionIsTimestampedAndRestartsTheTurnClock(t *testing.T) {
	runWithMatch(t, func(t *testing.T, f *fixture) {
		f.advanceClock(10 * time.Second)
		f.sendAction(holdem.Call)
		require.Equal(t, time.Now().UnixMilli(), f.Log[len(f.Log)-1].At)
		f.advanceClock(actionTimeout - time.Millisecond)
		f.requirePublished(table.Act)
		f.advanceClock(time.Millisecond)
		f.requirePublished(table.Timeout)
	})
}

func TestPanicRebuildsTheMatchFromThePublishedLog(t *testing.T) {
	for name, isMarkedPublished := range map[string]bool{"unpublished action is discarded": false, "published action is kept": true} {
		t.Run(name, func(t *testing.T) {
			runWithMatch(t, func(t *testing.T, f *fixture) {
				f.sendAction(holdem.Call)
				expectedGame := f.Table.Hand.Game
				if isMarkedPublished {
					_, err := expectedGame.Act(expectedGame.GetActor(), holdem.Action{Kind: holdem.AllIn})
					require.NoError(t, err)
				}
				f.advanceClock(10 * time.Second)

				f.adapter.marksBeforePanic = isMarkedPublished
				f.sendActionThatPanics(holdem.AllIn)
				f.requirePublished(table.Act, table.ResetClocks)
				require.Equal(t, 2, f.adapter.openCount)
				require.Equal(t, expectedGame, f.Table.Hand.Game)

				f.advanceClock(actionTimeout - time.Millisecond)
				f.requirePublished()
				f.advanceClock(time.Millisecond)
				f.requirePublished(table.Timeout)
			})
		})
	}
}

func TestSecondPanicInOneHandVoidsTheMatch(t *testing.T) {
	runWithMatch(t, func(t *testing.T, f *fixture) {
		f.sendAction(holdem.AllIn)
		f.sendActionThatPanics(holdem.Call)
		require.Empty(t, f.adapter.voidedLogs)
		publishedLog := slices.Clone(f.Log)

		f.sendActionThatPanics(holdem.Call)
		f.requireVoided()
		require.Equal(t, publishedLog, f.adapter.voidedLogs[0])
		f.advanceClock(time.Hour)
		f.requirePublished(table.Act, table.ResetClocks)
	})
}

func TestDealResetsThePanicCount(t *testing.T) {
	runWithMatch(t, func(t *testing.T, f *fixture) {
		for range 3 {
			f.sendActionThatPanics(holdem.Fold)
			f.sendAction(holdem.Fold)
			f.advanceClock(nextHandDelay)
			f.requirePublished(table.ResetClocks, table.Act, table.Deal)
		}
		require.Empty(t, f.adapter.voidedLogs)
	})
}

func TestNewActorResumesFromALog(t *testing.T) {
	runWithMatch(t, func(t *testing.T, f *fixture) {
		f.sendAction(holdem.AllIn)
		expectedGame := f.Table.Hand.Game
		f.stopMatch()
		f.advanceClock(time.Hour)

		f.spawnMatch(f.Log)
		f.requirePublished(table.ResetClocks)
		require.Equal(t, expectedGame, f.Table.Hand.Game)
	})
}

func TestDivergentLogVoidsTheMatch(t *testing.T) {
	runWithMatch(t, func(_ *testing.T, f *fixture) {
		f.sendAction(holdem.AllIn)
		f.stopMatch()
		f.Log[1].Digest++

		f.spawnMatch(f.Log)
		f.requireVoided()
		f.requirePublished()
	})
}

func TestSuspensionDiscardsInputsAndDefersDeadlines(t *testing.T) {
	runWithMatch(t, func(t *testing.T, f *fixture) {
		f.adapter.isSuspended = true
		f.sendAction(holdem.Call)
		f.advanceClock(time.Hour)
		f.sendMessage("during suspension")
		f.requirePublished()

		f.adapter.isSuspended = false
		f.sendMessage("after suspension")
		f.requirePublished(table.Timeout)
		require.Equal(t, []any{"during suspension", "after suspension"}, f.adapter.messages)
	})
}
