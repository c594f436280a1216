package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// By default the heap doubles between collections. Nearly all of a server's heap is
// long-lived, so a large heap would waste half its memory, and a small one would be collected too often.
const (
	minHeadroom        = 10 << 20
	minHeadroomPercent = 20
	maxHeadroomPercent = 200
)

// adjustGCPercent sets the heap growth between collections to minHeadroom, clamped
// to between 20% and 200% of the live heap. It does nothing if GOGC is set.
func adjustGCPercent() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * minHeadroom / max(1, live[0].Value.Uint64())
	debug.SetGCPercent(int(min(max(percent, minHeadroomPercent), maxHeadroomPercent)))
	// The object is unreachable, so its cleanup calls this function again after the next collection.
	runtime.AddCleanup(new([64]byte), func(struct{}) { adjustGCPercent() }, struct{}{})
}
