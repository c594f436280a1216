package tables

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	bucketWidth = 13
	slotCount   = 1 << 17
)

// perfectHash maps a holding to its rank in two lookups. Each card rank has a
// random key, and a holding's hash is the sum of its cards' keys, so it can be
// built up card by card. The hash's top bits choose a bucket; its low bits
// plus that bucket's displacement choose a slot.
type perfectHash struct {
	keys          [rankCount]uint32
	displacements [1 << bucketWidth]uint16
	slots         [slotCount]uint16 // 0 is free
}

type entry struct {
	offset int
	rank   uint16
}

// findHash tries keys from a fixed stream until all holdings fit.
func findHash(all []holding, ranks []uint16) *perfectHash {
	random := rand.NewPCG(1, 1)
	for {
		hash := &perfectHash{}
		for i := range hash.keys {
			hash.keys[i] = uint32(random.Uint64())
		}
		if buckets, ok := hash.groupIntoBuckets(all, ranks); ok && hash.assignDisplacements(buckets) {
			return hash
		}
	}
}

// groupIntoBuckets returns false if two holdings with different ranks share a bucket and an offset.
func (p *perfectHash) groupIntoBuckets(all []holding, ranks []uint16) ([][]entry, bool) {
	buckets := make([][]entry, len(p.displacements))
	for i, h := range all {
		var sum uint32
		for rank, count := range h {
			sum += uint32(count) * p.keys[rank]
		}
		bucket, next := &buckets[sum>>(32-bucketWidth)], entry{int(sum % slotCount), ranks[i]}
		if slices.ContainsFunc(*bucket, func(e entry) bool { return e.offset == next.offset && e != next }) {
			return nil, false
		}
		*bucket = append(*bucket, next)
	}
	return buckets, true
}

// assignDisplacements gives each bucket, largest first, the lowest displacement without a collision.
func (p *perfectHash) assignDisplacements(buckets [][]entry) bool {
	order := make([]int, len(buckets))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(buckets[b]) - len(buckets[a]) })
	for _, bucket := range order {
		shift := 0
		for !p.canDisplace(buckets[bucket], shift) {
			if shift++; shift > math.MaxUint16 {
				return false
			}
		}
		p.displacements[bucket] = uint16(shift)
		for _, e := range buckets[bucket] {
			p.slots[(shift+e.offset)%slotCount] = e.rank
		}
	}
	return true
}

func (p *perfectHash) canDisplace(bucket []entry, shift int) bool {
	for _, e := range bucket {
		if taken := p.slots[(shift+e.offset)%slotCount]; taken != 0 && taken != e.rank {
			return false
		}
	}
	return true
}
