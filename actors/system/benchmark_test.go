//go:build unix

package system

import (
	"runtime"
	"syscall"
	"testing"

	"github.com/asynkron/protoactor-go/actor"
)

const actorCount = 10_000

var noOpActor = actor.ReceiveFunc(func(actor.Context) {})

// runWithEachMailbox compares an Inline RegisterKind with what Proto.Actor's supported options offer.
func runWithEachMailbox(b *testing.B, benchmark func(b *testing.B, root *actor.RootContext, spawn func(actor.Actor) *actor.PID)) {
	b.Run("patched", func(b *testing.B) {
		s := newTestSystem()
		kind := s.RegisterKind("test", Inline, StopChildren)
		benchmark(b, s.Root, func(receiver actor.Actor) *actor.PID { return kind.Spawn(s.Root, receiver) })
	})
	b.Run("unpatched", func(b *testing.B) {
		root := newTestSystem().Root
		var next actor.Actor // so that all actors share one Props, as those of a RegisterKind do
		props := actor.PropsFromProducer(func() actor.Actor { return next }, actor.WithDispatcher(actor.NewSynchronizedDispatcher(messagesPerYield)))
		benchmark(b, root, func(receiver actor.Actor) *actor.PID {
			next = receiver
			return root.Spawn(props)
		})
	})
}

func measureHeapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func measureCPUNanoseconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}

func spawnActors(spawn func(actor.Actor) *actor.PID) (pids []*actor.PID) {
	for range actorCount {
		pids = append(pids, spawn(noOpActor))
	}
	return pids
}

// BenchmarkMailbox sends one message to each of actorCount idle actors in turn, as broadcasts do.
func BenchmarkMailbox(b *testing.B) {
	runWithEachMailbox(b, func(b *testing.B, root *actor.RootContext, spawn func(actor.Actor) *actor.PID) {
		heapBefore := measureHeapBytes()
		pids := spawnActors(spawn)
		heapBytes, cpuBefore := measureHeapBytes()-heapBefore, measureCPUNanoseconds()
		b.ReportAllocs()
		for index := 0; b.Loop(); index++ {
			root.Send(pids[index*7919%actorCount], "message")
		}
		b.ReportMetric((measureCPUNanoseconds()-cpuBefore)/float64(b.N), "cpu-ns/op")
		b.ReportMetric(heapBytes/actorCount, "B/actor")
	})
}

// BenchmarkWatch measures the heap that an actor's only watcher retains.
func BenchmarkWatch(b *testing.B) {
	runWithEachMailbox(b, func(b *testing.B, _ *actor.RootContext, spawn func(actor.Actor) *actor.PID) {
		for b.Loop() {
			pids := spawnActors(spawn)
			heapBefore := measureHeapBytes()
			spawn(actor.ReceiveFunc(func(ctx actor.Context) {
				for _, pid := range pids {
					ctx.Watch(pid)
				}
			}))
			b.ReportMetric((measureHeapBytes()-heapBefore)/actorCount, "B/watch")
		}
	})
}

// BenchmarkRegistry measures the heap that an empty registry retains after 200,000 actors have stopped.
func BenchmarkRegistry(b *testing.B) {
	for name, patch := range map[string]func(*actor.ActorSystem){"patched": shrinkRegistry, "unpatched": func(*actor.ActorSystem) {}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				heapBefore, s := measureHeapBytes(), newUnpatchedSystem()
				patch(s)
				for range 200_000 {
					pid, _ := s.ProcessRegistry.Add(s.DeadLetter, s.ProcessRegistry.NextID())
					s.ProcessRegistry.Remove(pid)
				}
				b.ReportMetric((measureHeapBytes()-heapBefore)/1e6, "MB")
				runtime.KeepAlive(s)
			}
		})
	}
}
