// Package roomlog makes rooms durable. It keeps each open room's latest state
// and its match's inputs, and commits the writes of many rooms together.
package roomlog

import (
	"context"
	"database/sql"
	"hash/maphash"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/rs/zerolog"

	"felt/storage/groupcommit"
	"felt/storage/sqldb"
)

// Entry is one input of a match. Step 0 begins the log of a hand.
type Entry struct {
	Hand, Step int
	Data       []byte
}

// Write is what one actor changed while it handled one message. An empty Write
// only orders its callback after the room's earlier writes.
type Write struct {
	RoomID       string
	FencingToken FencingToken
	// If State is set, these update the room's row, or insert it if IsNew is set.
	Code, Members string
	State         []byte
	IsNew         bool
	// ShouldDelete deletes the room and its log.
	ShouldDelete bool
	Entries      []Entry
	// Hand, if set, is stored in the same transaction as Entries, after which the logs of earlier hands can be pruned.
	Hand FinishedHand
	// UpdateHand, if set, changes a stored hand in the same transaction as Entries. Like FinishedHand.Insert, it must be idempotent.
	UpdateHand func(ctx context.Context, tx *sql.Tx) error
}

// FinishedHand is a hand that the journal has prepared for storage.
type FinishedHand interface {
	GetNumber() int
	// Insert must be idempotent, because a commit that returned an error may still have been applied.
	Insert(ctx context.Context, tx *sql.Tx) error
	// OnCommitted is called before that of the Pending. It must not block.
	OnCommitted()
}

// HasChanges reports whether w has anything to store.
func (w *Write) HasChanges() bool { return len(w.Entries) > 0 || w.changesOtherTables() }

// changesOtherTables reports whether w changes a table other than room_log.
func (w *Write) changesOtherTables() bool {
	return w.State != nil || w.ShouldDelete || w.Hand != nil || w.UpdateHand != nil
}

// Pending is a Write with its commit callback.
type Pending interface {
	GetWrite() *Write
	// OnCommitted is called once, in the order of the room's Appends, unless the
	// room has passed to another owner. It must not block.
	OnCommitted()
}

// Options configure a Log.
type Options struct {
	DB      *sqldb.DB
	Log     zerolog.Logger
	Metrics prometheus.Registerer
	// OnStall is called with true when commits fail or exceed stallTimeout, and with false when one succeeds.
	OnStall func(stalled bool)
	// OnLost is set only in a cluster, where each commit checks fencing tokens. It is called for each write with a stale token.
	OnLost func(roomID string, epoch int64)
}

// Log is safe for concurrent use. Its queue needs no bound of its own: each
// socket has one request in flight, and timers stop while the log is stalled.
type Log struct {
	Options
	store     *store
	committer *groupcommit.Committer[Pending]

	matchCount atomic.Int64
	lease      atomic.Pointer[Lease]

	shards       []chan []Pending
	shardSeed    maphash.Seed
	shardWorkers sync.WaitGroup

	isRetrying bool // used only by the committer's goroutine
	stallTimer *time.Timer
	stallMu    sync.Mutex
	isStalled  bool

	commitDuration prometheus.Histogram
	failureCount   prometheus.Counter
}

// Open starts a Log.
func Open(options Options) *Log {
	metrics := promauto.With(options.Metrics)
	l := &Log{
		Options: options, store: newStore(options.DB, options.OnLost != nil), shardSeed: maphash.MakeSeed(),
		commitDuration: metrics.NewHistogram(prometheus.HistogramOpts{
			Name: "felt_commit_seconds", Help: "Time to commit one group of room writes.",
			Buckets: prometheus.ExponentialBuckets(0.0001, 2, 16),
		}),
		failureCount: metrics.NewCounter(prometheus.CounterOpts{
			Name: "felt_commit_failures_total", Help: "Commits of the room log that failed and were tried again.",
		}),
	}
	l.stallTimer = time.AfterFunc(stallTimeout, func() { l.setStalled(true) })
	l.stallTimer.Stop()
	l.startShards()
	l.committer = groupcommit.Start(groupcommit.Options[Pending]{
		Commit: l.commitBatch, RetryInterval: retryInterval, DiscardOnClose: true,
		GetWindow: l.getWindow,
	})
	return l
}

// Append queues a write. It never blocks, and a write is retried until it succeeds.
func (l *Log) Append(pending Pending) { l.committer.Add(pending) }

// GetLease returns the lease under which new rooms are created.
func (l *Log) GetLease() *Lease { return l.lease.Load() }

// SetLease is called whenever a cluster node acquires a lease.
func (l *Log) SetLease(lease *Lease) { l.lease.Store(lease) }

// CountMatches adds delta to the number of active matches, which sets the commit window.
func (l *Log) CountMatches(delta int) { l.matchCount.Add(int64(delta)) }

// AppendWrite is Append for a write that needs no callback.
func (l *Log) AppendWrite(write Write) { l.Append(&plainWrite{write}) }

// Close stops the Log. Writes that were not flushed were never acknowledged, and are dropped.
func (l *Log) Close() error {
	err := l.committer.Close()
	for _, shard := range l.shards {
		close(shard)
	}
	l.shardWorkers.Wait()
	return err
}
