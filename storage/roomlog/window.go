package roomlog

import (
	"time"

	"felt/storage/groupcommit"
)

const (
	// The commit window is the maximum time that a write waits for others to share its sync. It grows with the
	// number of active matches, because a commit's fixed cost is most of an action's when it is shared by only a few.
	minWindow, maxWindow = 2 * time.Millisecond, 16 * time.Millisecond
	windowPerMatch       = maxWindow / 1000
	// A commit starts early once 1 in matchesPerWrite active matches has a queued write,
	// so a single table never waits and busy tables wait only briefly.
	matchesPerWrite = 3
	// Below minReadInterval, a window has too few requests for batched reads to save CPU time.
	minReadInterval = 4 * time.Millisecond
)

func (l *Log) getWindow() groupcommit.Window {
	matchCount := l.matchCount.Load()
	return groupcommit.Window{
		Duration:  min(max(time.Duration(matchCount)*windowPerMatch, minWindow), maxWindow),
		Threshold: int(matchCount / matchesPerWrite),
	}
}

// GetReadInterval implements socket.Pacer. A request can wait for the commit window in its socket instead of in the queue.
// That is disabled in a cluster, where a request for another node's room would wait for two windows.
func (l *Log) GetReadInterval() time.Duration {
	if window := l.getWindow().Duration; window >= minReadInterval && !l.store.isFenced {
		return window
	}
	return 0
}

// OnBatchRead implements socket.Pacer. It ends the commit window, since the requests have already waited for it.
func (l *Log) OnBatchRead() { l.committer.Trigger() }
