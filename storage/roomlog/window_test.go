package roomlog

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"felt/storage/groupcommit"
)

func TestWindowGrowsWithTheNumberOfMatches(t *testing.T) {
	for matchCount, expected := range map[int]struct {
		window       groupcommit.Window
		readInterval time.Duration
	}{
		1:      {groupcommit.Window{Duration: minWindow, Threshold: 0}, 0},
		100:    {groupcommit.Window{Duration: minWindow, Threshold: 33}, 0},
		500:    {groupcommit.Window{Duration: 8 * time.Millisecond, Threshold: 166}, 8 * time.Millisecond},
		30_000: {groupcommit.Window{Duration: maxWindow, Threshold: 10_000}, maxWindow},
	} {
		log := &Log{store: &store{}}
		log.CountMatches(matchCount)
		assert.Equal(t, expected.window, log.getWindow(), matchCount)
		assert.Equal(t, expected.readInterval, log.GetReadInterval(), matchCount)
		log.store.isFenced = true
		assert.Zero(t, log.GetReadInterval(), "a cluster node must not pace its reads")
	}
}
