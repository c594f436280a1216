package roomlog

import (
	"slices"
	"time"
)

const (
	// A commit slower than stallTimeout pauses the tables as a failed one does,
	// so that no turn times out before its player has received it.
	stallTimeout  = 3 * time.Second
	retryInterval = 250 * time.Millisecond
)

// plainWrite is a Pending without a callback.
type plainWrite struct{ write Write }

func (p *plainWrite) GetWrite() *Write { return &p.write }
func (*plainWrite) OnCommitted()       {}

func (l *Log) commitBatch(batch []Pending) (err error) {
	if slices.ContainsFunc(batch, func(pending Pending) bool { return pending.GetWrite().HasChanges() }) {
		if batch, err = l.storeBatch(batch); err != nil {
			return err
		}
	}
	l.dispatchCallbacks(batch)
	if hasMore, err := l.store.sweepChunk(); err != nil {
		l.Log.Warn().Err(err).Msg("pruning the room log failed")
	} else if hasMore {
		l.AppendWrite(Write{}) // the sweep continues after the next commit
	}
	return nil
}

// storeBatch returns the writes that were committed, which excludes those with a stale fencing token.
func (l *Log) storeBatch(batch []Pending) ([]Pending, error) {
	start := time.Now()
	l.stallTimer.Reset(stallTimeout)
	committed, rejected, err := l.store.commitBatch(batch)
	l.stallTimer.Stop()
	if err != nil {
		l.failureCount.Inc()
		if !l.isRetrying {
			l.Log.Error().Err(err).Str("alarm", "commit_failed").Msg("room log commit failed: tables are paused until a retry succeeds")
		}
	} else {
		l.commitDuration.Observe(time.Since(start).Seconds())
	}
	l.isRetrying = err != nil
	l.setStalled(l.isRetrying)
	if err != nil {
		return nil, err
	}
	for _, write := range rejected {
		l.OnLost(write.RoomID, write.FencingToken.Epoch)
	}
	return committed, nil
}

func (l *Log) setStalled(isStalled bool) {
	l.stallMu.Lock()
	defer l.stallMu.Unlock()
	if isStalled != l.isStalled {
		l.isStalled = isStalled
		l.OnStall(isStalled)
	}
}
