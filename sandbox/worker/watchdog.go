package worker

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"felt/protocol/arena"
	"felt/sandbox/script"
	"felt/sandbox/wire"
)

const (
	// checkInterval is a lower bound: the watchdog shares one processor with the
	// strategy, and runs when Go preempts the strategy, every 10 to 20 ms.
	checkInterval = 5 * time.Millisecond
	// peakMemoryBytes is a strategy's transient heap limit, garbage included.
	peakMemoryBytes = arena.MaxMemoryBytes * 3 / 2
	// maxRetainedBytes is the maximum garbage that is retained between matches.
	maxRetainedBytes = 32 << 20
	// gcThresholdBytes is the garbage at which a small heap is collected between decisions, before Go's
	// concurrent collection starts. On one processor, that would slow many consecutive decisions.
	gcThresholdBytes = 10 << 20
	// smallHeapBytes is a heap size that can be marked in a fraction of the pool's CPU limit for a call.
	smallHeapBytes = 16 << 20
)

// watchdog interrupts a strategy that exceeds its CPU budget, and exits the process if the interrupt has no effect
// or the memory limit is exceeded. It uses the real clock, because it measures the process.
type watchdog struct {
	ticker *time.Ticker
	// baseline is the heap size after package initialization, before any strategy is loaded.
	baseline int64
	heap     heapGauge
	// liveBytes is the strategy's minimum heap size since the last collection by checkMemory.
	liveBytes int64

	mutex     sync.Mutex
	strategy  *script.Strategy
	budget    time.Duration // 0 while no load or decision is running
	stopwatch stopwatch
}

func newWatchdog() *watchdog {
	w := &watchdog{ticker: time.NewTicker(checkInterval), stopwatch: newStopwatch()}
	w.ticker.Stop()
	w.baseline = w.heap.readBytes()
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(w.baseline + (arena.MaxMemoryBytes+peakMemoryBytes)/2)
	go func() {
		var heap heapGauge
		for range w.ticker.C {
			if heap.readBytes()-w.baseline > peakMemoryBytes {
				os.Exit(wire.ExitOverMemory)
			}
			w.checkBudget()
		}
	}()
	return w
}

func (w *watchdog) checkBudget() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.budget == 0 {
		return
	}
	switch used := w.stopwatch.readElapsed(); {
	case used > arena.HardStopFactor*w.budget:
		os.Exit(wire.ExitOverTime)
	case used > w.budget:
		w.strategy.Interrupt()
	}
}

func (w *watchdog) startMonitoring(strategy *script.Strategy) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.strategy = strategy
	w.ticker.Reset(checkInterval)
}

// stopMonitoring stops the ticker, and releases a large heap to the operating system.
func (w *watchdog) stopMonitoring() {
	w.startMonitoring(nil)
	w.ticker.Stop()
	if w.heap.readBytes()-w.baseline > maxRetainedBytes {
		debug.FreeOSMemory()
	}
}

func (w *watchdog) start(budget time.Duration) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.budget = budget
	w.stopwatch.start()
}

func (w *watchdog) stop() time.Duration {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.budget = 0
	w.strategy.ClearInterrupt()
	return w.stopwatch.readElapsed()
}

// checkMemory runs a collection if one is due, and exits the process if the live heap
// exceeds arena.MaxMemoryBytes. It returns the CPU time that it used.
func (w *watchdog) checkMemory() time.Duration {
	heapBytes := w.heap.readBytes() - w.baseline
	w.liveBytes = min(w.liveBytes, heapBytes)
	isCollectionDue := heapBytes > gcThresholdBytes+3*max(0, w.liveBytes) && heapBytes < smallHeapBytes // the cost of a collection grows with liveBytes
	if heapBytes <= arena.MaxMemoryBytes && !isCollectionDue {
		return 0
	}
	before := readCPUTime()
	runtime.GC()
	if w.liveBytes = w.heap.readBytes() - w.baseline; heapBytes > peakMemoryBytes || w.liveBytes > arena.MaxMemoryBytes {
		os.Exit(wire.ExitOverMemory)
	}
	return readCPUTime() - before
}

// heapGauge reads the bytes in heap objects, live or not yet collected.
type heapGauge [1]metrics.Sample

func (g *heapGauge) readBytes() int64 {
	g[0].Name = "/memory/classes/heap/objects:bytes"
	metrics.Read(g[:])
	return int64(g[0].Value.Uint64())
}
