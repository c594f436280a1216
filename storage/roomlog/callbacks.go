package roomlog

import (
	"context"
	"hash/maphash"
	"runtime"
)

// startShards starts the goroutines that call OnCommitted. Callbacks write to sockets, so they run concurrently with the next commit.
func (l *Log) startShards() {
	for range max(1, runtime.GOMAXPROCS(0)/2) {
		shard := make(chan []Pending, 16)
		l.shards = append(l.shards, shard)
		l.shardWorkers.Go(func() { runCallbacks(shard) })
	}
}

// dispatchCallbacks shards batch by room, which keeps each room's callbacks in order.
func (l *Log) dispatchCallbacks(batch []Pending) {
	partitions := [][]Pending{batch}
	if len(l.shards) > 1 {
		partitions = make([][]Pending, len(l.shards))
		for _, pending := range batch {
			roomShard := int(maphash.String(l.shardSeed, pending.GetWrite().RoomID) % uint64(len(partitions)))
			_, isFlush := pending.(*flushMarker)
			for index := range partitions {
				if isFlush || index == roomShard {
					partitions[index] = append(partitions[index], pending)
				}
			}
		}
	}
	for index, partition := range partitions {
		if len(partition) > 0 {
			l.shards[index] <- partition
		}
	}
}

func runCallbacks(shard <-chan []Pending) {
	for batch := range shard {
		for _, pending := range batch {
			if hand := pending.GetWrite().Hand; hand != nil {
				hand.OnCommitted()
			}
			pending.OnCommitted()
		}
	}
}

// Flush waits until every write appended so far is committed and its callback has run.
func (l *Log) Flush(ctx context.Context) error {
	marker := &flushMarker{done: make(chan struct{}, len(l.shards))}
	l.Append(marker)
	for range l.shards {
		select {
		case <-marker.done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// flushMarker is sent to every shard.
type flushMarker struct{ done chan struct{} }

func (*flushMarker) GetWrite() *Write { return &Write{} }
func (m *flushMarker) OnCommitted()   { m.done <- struct{}{} }
