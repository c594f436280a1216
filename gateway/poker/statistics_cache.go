package poker

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/semaphore"

	"felt/protocol/handstats"
)

const (
	statisticsCacheBytes = 32 << 20
	// statisticsMaxAge bounds how long cached totals include hands that retention has deleted.
	statisticsMaxAge = 6 * time.Hour
	// recentHandCount is how many of the latest hands a request can exclude without a full replay.
	// A page excludes those that its table is still animating.
	recentHandCount = 8
)

// runningTotals are the statistics of the hands read so far. Stored hands never change, so a request only adds the new ones.
type runningTotals struct {
	// accumulator has every hand except recentHands. accumulatedNumber is the number of its last hand.
	accumulator       handstats.Accumulator
	accumulatedNumber int
	recentHands       []*handstats.HandSummary
	lastNumberByRoom  map[string]int
}

func newRunningTotals(userID string) *runningTotals {
	return &runningTotals{accumulator: handstats.Accumulator{UserID: userID}, lastNumberByRoom: map[string]int{}}
}

func (t *runningTotals) addHand(hand *handstats.HandSummary) {
	if len(t.recentHands) == recentHandCount {
		t.accumulator.AddHand(t.recentHands[0])
		t.accumulatedNumber, t.recentHands = t.recentHands[0].HandNumber, slices.Delete(t.recentHands, 0, 1)
	}
	t.recentHands, t.lastNumberByRoom[hand.RoomID] = append(t.recentHands, hand), hand.HandNumber
}

// canStopBefore reports whether buildStatistics can exclude the hands numbered from before. 0 excludes none.
func (t *runningTotals) canStopBefore(before int) bool {
	return before == 0 || before > t.accumulatedNumber
}

func (t *runningTotals) buildStatistics(before int) handstats.Statistics {
	accumulator := t.accumulator.Clone()
	for _, hand := range t.recentHands {
		if before == 0 || hand.HandNumber < before {
			accumulator.AddHand(hand)
		}
	}
	return accumulator.BuildStatistics()
}

// estimateBytes returns an upper estimate of the memory that t retains.
func (t *runningTotals) estimateBytes() int {
	const fixedBytes, bytesPerPlayer, bytesPerRoom = 48 << 10, 32 * handstats.MaxChartPoints, 96
	return fixedBytes + bytesPerPlayer*t.accumulator.CountPlayers() + bytesPerRoom*len(t.lastNumberByRoom)
}

// statisticsKey has one of its fields set.
type statisticsKey struct{ roomID, userID string }

type statisticsEntry struct {
	createdAt time.Time
	byteCount int // guarded by statisticsCache.mutex
	// lock guards totals. It is a semaphore so that a canceled request stops waiting.
	lock   *semaphore.Weighted
	totals *runningTotals
}

// statisticsCache is an LRU cache of runningTotals with a budget in bytes.
type statisticsCache struct {
	budgetBytes int

	mutex     sync.Mutex
	entries   *simplelru.LRU[statisticsKey, *statisticsEntry]
	byteCount int
}

func newStatisticsCache(budgetBytes int) *statisticsCache {
	c := &statisticsCache{budgetBytes: budgetBytes}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ statisticsKey, entry *statisticsEntry) { // fails only for a size below 1
		c.byteCount -= entry.byteCount
	})
	return c
}

// lockTotals returns the totals of key for the caller's exclusive use, until it calls release.
func (c *statisticsCache) lockTotals(ctx context.Context, key statisticsKey) (totals *runningTotals, release func(), err error) {
	entry := c.getOrCreateEntry(key)
	if err := entry.lock.Acquire(ctx, 1); err != nil {
		return nil, nil, err
	}
	return entry.totals, func() {
		c.updateSize(key, entry)
		entry.lock.Release(1)
	}, nil
}

func (c *statisticsCache) getOrCreateEntry(key statisticsKey) *statisticsEntry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	entry, isCached := c.entries.Get(key)
	if !isCached || time.Since(entry.createdAt) > statisticsMaxAge {
		entry = &statisticsEntry{createdAt: time.Now(), lock: semaphore.NewWeighted(1), totals: newRunningTotals(key.userID)}
		c.entries.Remove(key)
		c.entries.Add(key, entry)
	}
	return entry
}

// updateSize records the size of entry, unless it has been evicted, and evicts entries until the budget is met.
func (c *statisticsCache) updateSize(key statisticsKey, entry *statisticsEntry) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if cachedEntry, _ := c.entries.Get(key); cachedEntry == entry {
		byteCount := entry.totals.estimateBytes()
		c.byteCount, entry.byteCount = c.byteCount+byteCount-entry.byteCount, byteCount
	}
	for c.byteCount > c.budgetBytes {
		c.entries.RemoveOldest()
	}
}
