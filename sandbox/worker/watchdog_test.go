package worker

import (
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyASmallHeapIsCollectedBetweenDecisions(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for size, collected := range map[int]bool{gcThresholdBytes / 2: false, gcThresholdBytes + 1<<20: true, 2 * smallHeapBytes: false} {
		var w watchdog
		runtime.GC()
		w.baseline = w.heap.readBytes()
		runtime.KeepAlive(make([]byte, size))
		w.checkMemory()
		assert.Equal(t, collected, w.heap.readBytes()-w.baseline < int64(size/2), size)
	}
}
