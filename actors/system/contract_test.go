package system

import (
	"fmt"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"
)

func newTestSystem() *System {
	return New(clockwork.NewRealClock(), zerolog.Nop(), prometheus.NewRegistry())
}

func newUnpatchedSystem() *actor.ActorSystem {
	return actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger { return slog.New(slog.DiscardHandler) }))
}

func TestShrunkRegistryKeepsEveryBuiltInProcess(t *testing.T) {
	patched, processCount := newTestSystem().ProcessRegistry, 0
	for _, bucket := range newUnpatchedSystem().ProcessRegistry.LocalPIDs.LocalPIDs {
		for id, expected := range bucket.Items() {
			process, found := patched.GetLocal(id)
			require.True(t, found, id)
			require.IsType(t, expected, process)
			processCount++
		}
	}
	require.Equal(t, 2, processCount)
	require.Len(t, patched.LocalPIDs.LocalPIDs, 1)
}

// The test covers system-message priority, suspension, restart, stop and watch.
func TestMailboxDeliversTheSameSequenceAsTheDefault(t *testing.T) {
	type spawnFunc func(actor.SpawnerContext, actor.Actor) *actor.PID
	recordSequence := func(root *actor.RootContext, spawn spawnFunc) (sequence []string) {
		var child *actor.PID
		unblock := make(chan struct{})
		parent := spawn(root, actor.ReceiveFunc(func(ctx actor.Context) {
			if _, isStarted := ctx.Message().(*actor.Started); isStarted {
				child = spawn(ctx, actor.ReceiveFunc(func(ctx actor.Context) {
					sequence = append(sequence, fmt.Sprintf("%T", ctx.Message()))
					if ctx.Message() == "block" || ctx.Message() == "panic" {
						if <-unblock; ctx.Message() == "panic" {
							panic("test")
						}
					}
				}))
			}
		}))
		synctest.Wait()
		spawn(root, actor.ReceiveFunc(func(ctx actor.Context) {
			switch ctx.Message().(type) {
			case *actor.Started:
				ctx.Watch(child)
			case *actor.Terminated:
				sequence = append(sequence, "watcher: Terminated")
			}
		}))
		for _, command := range []string{"panic", "block"} {
			go root.Send(child, command)
			synctest.Wait()
			root.Send(child, 1)
			root.Send(child, 2.0)
			if command == "block" {
				root.Stop(child) // overtakes the two queued messages
			}
			unblock <- struct{}{}
			synctest.Wait()
		}
		root.Stop(parent)
		time.Sleep(2 * time.Second) // lets the goroutine of Proto.Actor's dead-letter throttle exit
		return sequence
	}
	synctest.Test(t, func(t *testing.T) {
		expected := recordSequence(newUnpatchedSystem().Root, func(parent actor.SpawnerContext, receiver actor.Actor) *actor.PID {
			return parent.Spawn(actor.PropsFromFunc(receiver.Receive))
		})
		require.Subset(t, expected, []string{"*actor.Restarting", "float64", "watcher: Terminated"})
		for _, dispatch := range []Dispatch{Inline, Detached} {
			s := newTestSystem()
			require.Equal(t, expected, recordSequence(s.Root, s.RegisterKind("test", dispatch, RestartChildren).Spawn))
		}
	})
}
