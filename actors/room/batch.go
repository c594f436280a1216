package room

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/protocol/wire"
	"felt/storage/roomlog"
)

// batch holds the log write for one input and the messages to send after that
// write commits. It returns to batchPool when referenceCount reaches 0. If a
// recipient stops without releasing its delivery, the batch is garbage-collected.
type batch struct {
	outbox *outbox
	write  roomlog.Write
	// onCommit, if set, runs before the messages are sent.
	onCommit func()
	messages []outgoingMessage

	// buffer holds everything encoded so far. takeEncodedBytes has returned the first takenLength bytes.
	buffer         []byte
	takenLength    int
	deliveries     []messages.Delivery
	referenceCount atomic.Int32
}

type outgoingMessage struct {
	recipient *actor.PID
	message   any
}

const (
	initialBufferBytes, initialDeliveryCount = 4 << 10, 4
	maxPooledBufferBytes, maxPooledBatches   = 32 << 10, 128
	// dealBufferBytes holds a deal's checkpoint and six private snapshots.
	dealBufferBytes = 12 << 10
)

// batchPool is a bounded stack. A sync.Pool would retain every batch that a burst allocated.
var batchPool struct {
	sync.Mutex
	batches []*batch
}

func acquireBatch() *batch {
	batchPool.Lock()
	defer batchPool.Unlock()
	last := len(batchPool.batches) - 1
	if last < 0 {
		return &batch{}
	}
	b := batchPool.batches[last]
	batchPool.batches = slices.Delete(batchPool.batches, last, last+1)
	return b
}

func (o *outbox) newBatch() *batch {
	b := acquireBatch()
	b.outbox, b.write.RoomID, b.write.FencingToken = o, o.roomID, o.fencingToken
	b.referenceCount.Store(1) // released after the messages are sent
	return b
}

// Release implements messages.Releaser.
func (b *batch) Release() {
	if b.referenceCount.Add(-1) > 0 || cap(b.buffer) > maxPooledBufferBytes {
		return
	}
	// Stale deliveries and entries would retain the smaller arrays that buffer has outgrown.
	clear(b.messages)
	clear(b.deliveries)
	clear(b.write.Entries)
	b.outbox, b.onCommit, b.write = nil, nil, roomlog.Write{Entries: b.write.Entries[:0]}
	b.messages, b.buffer, b.takenLength, b.deliveries = b.messages[:0], b.buffer[:0], 0, b.deliveries[:0]
	batchPool.Lock()
	defer batchPool.Unlock()
	if len(batchPool.batches) < maxPooledBatches {
		batchPool.batches = append(batchPool.batches, b)
	}
}

// encodeFrame appends message to buffer as a WebSocket frame.
func (b *batch) encodeFrame(message any) {
	if b.buffer == nil {
		b.buffer, b.deliveries = make([]byte, 0, initialBufferBytes), slices.Grow(b.deliveries, initialDeliveryCount)
	}
	b.buffer = wire.AppendFrame(b.buffer, message)
}

// takeEncodedBytes returns the bytes appended to buffer since its last call, or nil. Only the write and deliveries of b may refer to them.
func (b *batch) takeEncodedBytes() []byte {
	start := b.takenLength
	if b.takenLength = len(b.buffer); start == b.takenLength {
		return nil
	}
	return slices.Clip(b.buffer[start:])
}

// allocateDelivery returns a copy of delivery that b owns, for addDelivery.
func (b *batch) allocateDelivery(delivery messages.Delivery) *messages.Delivery {
	delivery.Releaser = b
	b.deliveries = append(b.deliveries, delivery)
	return &b.deliveries[len(b.deliveries)-1]
}

// addDelivery adds a message that b owns, with a reference for recipient to release.
func (b *batch) addDelivery(recipient *actor.PID, delivery *messages.Delivery) {
	b.referenceCount.Add(1)
	b.addMessage(recipient, delivery)
}

// addMessage adds a message that does not refer to the memory of b. It does nothing if recipient is nil.
func (b *batch) addMessage(recipient *actor.PID, message any) {
	if recipient != nil {
		b.messages = append(b.messages, outgoingMessage{recipient, message})
	}
}
