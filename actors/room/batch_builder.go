package room

import (
	"slices"
	"sync"

	"felt/actors/messages"
	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
	"felt/protocol/wire"
)

// batchBuilder encodes the messages of one match input into a batch. Its fields
// are scratch memory, pooled so that an action does not allocate them.
type batchBuilder struct {
	*batch
	viewer     rooms.Viewer
	input      table.Input
	ack        rooms.Ack
	ackVersion int64 // the target of ack.MatchVersion
	now        int64
	seen       seenEvents
}

// seenEvents records which events an input caused.
type seenEvents struct{ any, handStarted, handEnded, matchEnded bool }

var builderPool = sync.Pool{New: func() any { return new(batchBuilder) }}

func (o *outbox) newBatchBuilder() *batchBuilder {
	b, _ := builderPool.Get().(*batchBuilder)
	b.batch, b.now, b.seen = o.newBatch(), o.service.System.GetUnixMilli(), seenEvents{}
	return b
}

func (b *batchBuilder) encodeEvent(m *table.Match, event table.Event) {
	if event.Type == table.EventHandStarted {
		b.buffer, b.deliveries = slices.Grow(b.buffer, dealBufferBytes), slices.Grow(b.deliveries, holdem.MaxSeats+1)
	}
	b.encodeFrame(b.viewer.BuildEvent(m, event, b.now))
	b.seen.any = true
	b.seen.handStarted = b.seen.handStarted || event.Type == table.EventHandStarted
	b.seen.handEnded = b.seen.handEnded || event.Type == table.EventHandEnded
	b.seen.matchEnded = b.seen.matchEnded || event.Type == table.EventMatchEnded
}

// encodePublicSnapshot appends the frame, and returns its JSON for encodePrivateSnapshot.
func (b *batchBuilder) encodePublicSnapshot(m *table.Match) (publicJSON []byte) {
	start := len(b.buffer)
	b.encodeFrame(b.viewer.BuildPublicSnapshot(m, b.now))
	return wire.GetPayload(b.buffer[start:])
}

const publicPrefix, privatePrefix = `{"type":"` + rooms.TypePublicSnapshot, `{"type":"` + rooms.TypePrivateSnapshot

// encodePrivateSnapshot appends the frame for seatID. It copies the public fields from publicJSON instead of encoding them again.
func (b *batchBuilder) encodePrivateSnapshot(m *table.Match, publicJSON []byte, seatID int) {
	b.buffer = wire.AppendExtendedFrame(b.buffer, privatePrefix, publicJSON[len(publicPrefix):], b.viewer.BuildOwnView(m, seatID))
}

// encodeFullState returns the frames of both snapshots, the status and a prepared deal, as userID may see them.
func (b *batchBuilder) encodeFullState(m *table.Match, userID string) []byte {
	if m.Hand.ID != "" {
		b.encodePrivateSnapshot(m, b.encodePublicSnapshot(m), m.FindSeatInHand(userID))
	}
	b.encodeFrame(rooms.BuildStatus(m, b.now))
	if m.HasCommittedToPreparedDeal(userID) {
		b.encodeFrame(rooms.BuildDealPrepared(m, b.now))
	}
	return b.takeEncodedBytes()
}

// encodeMessage appends message and returns takeEncodedBytes.
func (b *batchBuilder) encodeMessage(message any) []byte {
	b.encodeFrame(message)
	return b.takeEncodedBytes()
}

// encodeResponse returns a copy of delivery that also has the response to request.
func (b *batchBuilder) encodeResponse(m *table.Match, delivery messages.Delivery, request *messages.Request, outcome table.Outcome) *messages.Delivery {
	delivery.Serial = request.Serial
	if outcome.Err != nil {
		response := request.BuildError(rooms.ConvertMatchError(outcome.Err), b.now)
		response.Seq, delivery.Code = outcome.Seq, response.Code
		delivery.Response = b.encodeMessage(&response)
		return b.allocateDelivery(delivery)
	}
	b.ack, b.ackVersion = request.BuildAck(b.now), outcome.Version
	if request.Type == rooms.RequestAction {
		b.ack.Seq, b.ack.MatchVersion = outcome.Seq, &b.ackVersion
	}
	if game := &m.Hand.Game; request.Type == rooms.RequestRabbitHunt {
		b.ack.HandID, b.ack.Community = m.Hand.ID, holdem.AppendNames(nil, game.GetFullBoard())
		b.ack.Cards = b.ack.Community[len(game.GetBoard()):]
	}
	if outcome.IsDuplicate {
		b.ack.Code, delivery.Code = rooms.CodeIdempotentReplay, rooms.CodeIdempotentReplay
	}
	delivery.Response = b.encodeMessage(&b.ack)
	return b.allocateDelivery(delivery)
}
