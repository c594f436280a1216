package room

import (
	"sync/atomic"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/audience"
	"felt/actors/messages"
	"felt/protocol/rooms"
	"felt/storage/roomlog"
)

// outbox delays the messages of a room and its match until the writes before
// them are committed. The two actors share it, so messages leave in the order of submission.
type outbox struct {
	service      *Service
	roomID       string
	fencingToken roomlog.FencingToken
	// uncommittedCount is the number of batches in the log's queue. While it is positive, a batch with no write is queued too.
	uncommittedCount atomic.Int32
}

// submitToOutbox sends the messages of b once b and all earlier batches are committed. The caller must not use b afterwards.
func (b *batch) submitToOutbox() {
	if !b.write.HasChanges() && b.outbox.uncommittedCount.Load() == 0 {
		b.dispatchMessages()
		b.Release()
		return
	}
	b.outbox.uncommittedCount.Add(1)
	b.outbox.service.Log.Append(b)
}

// GetWrite implements roomlog.Pending.
func (b *batch) GetWrite() *roomlog.Write { return &b.write }

// OnCommitted implements roomlog.Pending. It decrements uncommittedCount after the
// dispatch, so that a batch caused by one of these messages is sent after all of them.
func (b *batch) OnCommitted() {
	b.dispatchMessages()
	b.outbox.uncommittedCount.Add(-1)
	b.Release()
}

func (b *batch) dispatchMessages() {
	if !b.outbox.fencingToken.IsValid() {
		return // another node may already own the room
	}
	if b.onCommit != nil {
		b.onCommit()
	}
	root := b.outbox.service.System.Root
	var multicaster audience.Multicaster
	for _, outgoing := range b.messages {
		multicaster.Send(root, outgoing.recipient, outgoing.message)
	}
	multicaster.Flush(root)
}

// sendMessage submits a batch with one message and no write.
func (o *outbox) sendMessage(recipient *actor.PID, message any) {
	b := o.newBatch()
	b.addMessage(recipient, message)
	b.submitToOutbox()
}

func (o *outbox) rejectRequest(request *messages.Request, err *rooms.RequestError) {
	o.sendMessage(request.Conn, request.Reject(err, o.service.System.GetUnixMilli()))
}

// rejectSuspended responds directly, because the outbox is blocked. While this node releases
// its rooms, an attached connection gets no response: it sends the request again to the next owner.
func (o *outbox) rejectSuspended(request *messages.Request, isAttached bool) {
	if s := o.service.System; !isAttached || !o.service.isReleasingRooms() {
		s.Root.Send(request.Conn, request.Reject(ErrSuspended, s.GetUnixMilli()))
	}
}
