package system_test

import (
	"bytes"
	"errors"
	"fmt"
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

	"felt/actors/system"
)

// runWithEachDispatch runs test on fake time, once per dispatch mode.
func runWithEachDispatch(t *testing.T, test func(t *testing.T, s *system.System, kind *system.Kind, logs *bytes.Buffer)) {
	for name, dispatch := range map[string]system.Dispatch{"inline": system.Inline, "detached": system.Detached} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var logs bytes.Buffer
				s := system.New(clockwork.NewRealClock(), zerolog.New(zerolog.SyncWriter(&logs)), prometheus.NewRegistry())
				test(t, s, s.RegisterKind("probe", dispatch, system.RestartChildren), &logs)
				time.Sleep(2 * time.Second) // lets the goroutine of Proto.Actor's dead-letter throttle exit
			})
		})
	}
}

func TestAnActorHandlesEachSendersMessagesInOrderOneAtATime(t *testing.T) {
	runWithEachDispatch(t, func(t *testing.T, s *system.System, kind *system.Kind, _ *bytes.Buffer) {
		const senderCount, messageCount = 8, 2000
		var received [senderCount]int
		total := 0 // unsynchronized, so that the race detector reports concurrent handlers
		pid := kind.Spawn(s.Root, actor.ReceiveFunc(func(ctx actor.Context) {
			if message, ok := ctx.Message().([2]int); ok && received[message[0]] == message[1] {
				received[message[0]]++
				total++
			}
		}))
		var senders sync.WaitGroup
		for sender := range senderCount {
			senders.Go(func() {
				for n := range messageCount {
					s.Root.Send(pid, [2]int{sender, n})
				}
			})
		}
		senders.Wait()
		synctest.Wait()
		require.Equal(t, senderCount*messageCount, total)
		require.Equal(t, []system.KindCount{{Kind: "probe", Live: 1}}, s.CountActors())
	})
}

func TestAPanicLosesOneMessageAndLogsNoneOfIt(t *testing.T) {
	runWithEachDispatch(t, func(t *testing.T, s *system.System, kind *system.Kind, logs *bytes.Buffer) {
		var sequence []string
		release := make(chan struct{})
		child := actor.ReceiveFunc(func(ctx actor.Context) {
			sequence = append(sequence, fmt.Sprintf("%T", ctx.Message()))
			if secret, ok := ctx.Message().(string); ok {
				<-release
				panic(errors.New(secret))
			}
		})
		var pid *actor.PID
		parent := kind.Spawn(s.Root, actor.ReceiveFunc(func(ctx actor.Context) {
			if _, started := ctx.Message().(*actor.Started); started {
				pid = kind.Spawn(ctx, child)
			}
		}))
		synctest.Wait()
		go s.Root.Send(pid, "Ah Kd")
		synctest.Wait()
		s.Root.Send(pid, 1)
		s.Root.Send(pid, 2.0)
		require.Equal(t, 2, s.BuildTree()[0].Children[0].Mailbox)
		close(release)
		synctest.Wait()
		require.Equal(t, []string{"*actor.Started", "string", "*actor.Restarting", "*actor.Started", "int", "float64"}, sequence)

		require.NoError(t, s.Root.StopFuture(parent).Wait())
		s.Root.Send(pid, "Ah Kd")
		synctest.Wait()
		require.Empty(t, s.BuildTree())
		require.Contains(t, logs.String(), "system_test.TestAPanic")
		require.Contains(t, logs.String(), "DeadLetter")
		require.NotContains(t, logs.String(), "Ah Kd")
	})
}

func TestEachWatcherReceivesTerminatedUnlessItUnwatched(t *testing.T) {
	runWithEachDispatch(t, func(t *testing.T, s *system.System, kind *system.Kind, _ *bytes.Buffer) {
		for _, watchers := range [][]string{{"first"}, {"unwatches"}, {"first", "second"}, {"unwatches", "second"}} {
			watched := kind.Spawn(s.Root, actor.ReceiveFunc(func(actor.Context) {}))
			received := make(chan string, len(watchers)+1)
			spawnWatcher := func(name string) {
				kind.Spawn(s.Root, actor.ReceiveFunc(func(ctx actor.Context) {
					switch ctx.Message().(type) {
					case *actor.Started:
						if ctx.Watch(watched); name == "unwatches" {
							ctx.Unwatch(watched)
						}
					case *actor.Terminated:
						received <- name
					}
				}))
				synctest.Wait()
			}
			for _, name := range watchers {
				spawnWatcher(name)
			}
			require.Empty(t, received)
			s.Root.Poison(watched)
			synctest.Wait()
			spawnWatcher("late")
			close(received)
			var names []string
			for name := range received {
				names = append(names, name)
			}
			require.ElementsMatch(t, append(slices.DeleteFunc(watchers, func(name string) bool { return name == "unwatches" }), "late"), names)
		}
	})
}

func TestTimerFiresAtTheEarliestDeadline(t *testing.T) {
	runWithEachDispatch(t, func(t *testing.T, s *system.System, kind *system.Kind, _ *bytes.Buffer) {
		var timer system.Timer
		var firedAtMs []int64
		start := s.GetUnixMilli()
		kind.Spawn(s.Root, actor.ReceiveFunc(func(ctx actor.Context) {
			if _, isFired := ctx.Message().(system.TimerFired); isFired {
				timer.Stop()
				firedAtMs = append(firedAtMs, s.GetUnixMilli()-start)
				return
			}
			for _, after := range []int64{5000, 2000, 9000} {
				timer.ScheduleAt(s, ctx.Self(), start+after)
			}
		}))
		time.Sleep(time.Minute)
		synctest.Wait()
		require.Equal(t, []int64{2000}, firedAtMs)
	})
}

func TestRequestQueuedBehindAStopReturnsADeadLetter(t *testing.T) {
	runWithEachDispatch(t, func(t *testing.T, s *system.System, kind *system.Kind, _ *bytes.Buffer) {
		release := make(chan struct{})
		pid := kind.Spawn(s.Root, actor.ReceiveFunc(func(ctx actor.Context) {
			if ctx.Message() == "stop" {
				<-release
				ctx.Stop(ctx.Self())
			}
		}))
		go s.Root.Send(pid, "stop")
		synctest.Wait()
		future := s.Root.RequestFuture(pid, "anyone there?", time.Minute)
		close(release)
		require.ErrorIs(t, future.Wait(), actor.ErrDeadLetter)
	})
}

func TestStoppingActorReceivesNoUserMessages(t *testing.T) {
	runWithEachDispatch(t, func(t *testing.T, s *system.System, kind *system.Kind, _ *bytes.Buffer) {
		child := actor.ReceiveFunc(func(ctx actor.Context) {
			if _, isStopping := ctx.Message().(*actor.Stopping); isStopping {
				ctx.Send(ctx.Parent(), "replace me")
			}
		})
		parent := kind.Spawn(s.Root, actor.ReceiveFunc(func(ctx actor.Context) {
			switch ctx.Message().(type) {
			case *actor.Started, *actor.Terminated, string:
				kind.Spawn(ctx, child)
			}
		}))
		require.NoError(t, s.Root.StopFuture(parent).Wait())
		require.Empty(t, s.BuildTree())
	})
}

func TestInternPIDReturnsTheExistingPIDOnlyForARunningLocalActor(t *testing.T) {
	runWithEachDispatch(t, func(t *testing.T, s *system.System, kind *system.Kind, _ *bytes.Buffer) {
		pid := kind.Spawn(s.Root, actor.ReceiveFunc(func(actor.Context) {}))
		require.Same(t, pid, s.InternPID(pid.GetAddress(), pid.GetId()))
		require.Equal(t, "other", s.InternPID("other", pid.GetId()).GetAddress())
		require.NoError(t, s.Root.StopFuture(pid).Wait())
		synctest.Wait()
		require.NotSame(t, pid, s.InternPID(pid.GetAddress(), pid.GetId()))
		require.True(t, pid.Equal(s.InternPID(pid.GetAddress(), pid.GetId())))
	})
}
