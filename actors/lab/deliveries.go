package lab

import (
	"slices"

	"github.com/asynkron/protoactor-go/actor"

	"felt/protocol/holdem"
	"felt/protocol/lab"
	"felt/protocol/wire"
)

// pendingDelivery accumulates one bot's messages until the match next waits for an external input.
type pendingDelivery struct {
	delivery
	isDirty bool
}

func (p *pendingDelivery) addMessage(message any) {
	p.Frames, p.isDirty = wire.AppendFrame(p.Frames, message), true
}

// addResponse adds the response to the submitAction in flight of the bot on turn.
func (m *matchAdapter) addResponse(response *lab.ActionResponse) {
	pending := &m.deliveries[m.request.seat]
	pending.addMessage(response)
	pending.HasResponse = true
}

// addHandResult encodes the result of m.hand once, and adds it for each connected bot.
func (m *matchAdapter) addHandResult() {
	result := &lab.HandResult{Type: lab.TypeHandResult, MatchID: m.match.ID, PlayedHand: m.viewer.BuildPlayedHand(&m.hand, holdem.NoSeat)}
	m.resultFrame = wire.AppendFrame(m.resultFrame[:0], result)
	for seat := range m.audience.All() {
		pending := &m.deliveries[seat]
		pending.Frames, pending.isDirty = append(pending.Frames, m.resultFrame...), true
	}
}

// sendDeliveries sends both bots' messages. The bot on turn is first, because the match is waiting for it.
func (m *matchAdapter) sendDeliveries(ctx actor.Context) {
	for _, seat := range [2]int{m.request.seat, 1 - m.request.seat} {
		pending := &m.deliveries[seat]
		if recipient := m.getConnection(seat); pending.isDirty && recipient != nil {
			d := pending.delivery
			d.Frames, d.Match = slices.Clone(pending.Frames), ctx.Self()
			if m.request.recipient == recipient {
				d.OpenRequestID = m.request.id
			}
			ctx.Send(recipient, &d)
		}
		*pending = pendingDelivery{Frames: pending.Frames[:0]}
	}
}
