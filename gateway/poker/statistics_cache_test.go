package poker

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func getCachedTotals(t *testing.T, cache *statisticsCache, roomID string) *runningTotals {
	totals, release, err := cache.lockTotals(t.Context(), statisticsKey{roomID: roomID})
	require.NoError(t, err)
	release()
	return totals
}

func TestStatisticsCacheEvictsByBudgetAndByAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budgetBytes := 2 * newRunningTotals("").estimateBytes()
		cache := newStatisticsCache(budgetBytes)
		first, second := getCachedTotals(t, cache, "r_a"), getCachedTotals(t, cache, "r_b")
		assert.Same(t, first, getCachedTotals(t, cache, "r_a"))
		getCachedTotals(t, cache, "r_c")
		assert.Same(t, first, getCachedTotals(t, cache, "r_a"))
		assert.NotSame(t, second, getCachedTotals(t, cache, "r_b"), "the least recently used entry is evicted")

		time.Sleep(statisticsMaxAge + time.Second)
		assert.NotSame(t, first, getCachedTotals(t, cache, "r_a"))
		assert.Equal(t, budgetBytes, cache.byteCount)
	})
}
