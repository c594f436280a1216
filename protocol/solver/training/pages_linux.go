package training

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// requestHugePages reduces the TLB misses of random access to values, which must not have been written yet.
func requestHugePages(values []float32) {
	// A refusal costs only speed.
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 4*len(values)), unix.MADV_HUGEPAGE)
}
