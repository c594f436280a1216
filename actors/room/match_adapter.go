package room

import (
	"cmp"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/audience"
	"felt/actors/match"
	"felt/actors/messages"
	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/protocol/table"
	"felt/protocol/tournament"
	"felt/storage/journal"
)

// maxLogEntriesForCommit keeps repeated commitments from growing a log to table.MaxLogEntries, which ends the match.
const maxLogEntriesForCommit = table.MaxLogEntries / 5

// roster is a room's complete seating, sent to its match after each change.
type roster struct {
	occupants []table.Occupant
	rules     table.Rules
	players   [holdem.MaxSeats]audience.Member
	botPIDs   [holdem.MaxSeats]*actor.PID
	route     *messages.Route
	// feedPID is set if the room has had a spectator, who may have arrived before the match existed.
	feedPID *actor.PID
	// awaitsHandEnd requests a handEnded, after which the room clears the seats of those who left.
	awaitsHandEnd bool
	pendingJoin   *pendingJoin
	// control is set for a tournament's table.
	control *tournament.TableControl
}

// pendingJoin is a request that attached a connection to a seat. The match sends its ack with the full state.
type pendingJoin struct {
	request *messages.Request
	ack     rooms.Ack
}

// A match sends these messages to its room.
type (
	handEnded    struct{}
	pauseChanged struct{ isPaused bool }
	matchEnded   struct{ reason table.EndReason }
	// joinCompleted requests a room.snapshot for connection. One sent through the match could arrive after a newer one.
	joinCompleted struct{ connection *actor.PID }
)

// matchAdapter connects a match actor to its room. It runs in the match actor, and shares only the outbox with the room actor.
type matchAdapter struct {
	outbox   *outbox
	roomCode string

	audience      audience.Set
	botPIDs       [holdem.MaxSeats]*actor.PID
	feedPID       *actor.PID               // nil until the first spectator
	route         *messages.Route          // nil until the first roster
	control       *tournament.TableControl // nil unless the room is a tournament's table
	awaitsHandEnd bool
	wasSuspended  bool // the clocks must be reset before the next input
	lastBroadcast unversionedState

	// These are set only while an input is applied.
	currentRequest *messages.Request
	pendingJoin    *pendingJoin
	builder        *batchBuilder
}

// IsSuspended implements match.Adapter.
func (a *matchAdapter) IsSuspended() bool {
	if a.outbox.service.IsSuspended() {
		a.wasSuspended = true
	}
	return a.wasSuspended || a.route == nil
}

// Open implements match.Adapter.
func (a *matchAdapter) Open(ctx actor.Context, m *match.Actor) {
	if a.route != nil && !a.route.Match.Equal(ctx.Self()) {
		a.route, a.feedPID = nil, nil // the room has restarted, and will send its roster again
	}
	if a.currentRequest != nil {
		a.outbox.rejectRequest(a.currentRequest, rooms.NewRequestError(rooms.CodeInternalError, "The table failed and has been restored. Send the request again."))
	}
	a.currentRequest, a.pendingJoin, a.builder, a.wasSuspended, a.lastBroadcast = nil, nil, nil, false, unversionedState{}
	if m.Table.Ended {
		a.outbox.sendMessage(ctx.Parent(), matchEnded{m.Table.Ending})
	}
}

// Receive implements match.Adapter.
func (a *matchAdapter) Receive(ctx actor.Context, m *match.Actor) {
	if a.wasSuspended && !a.outbox.service.IsSuspended() {
		a.wasSuspended = false
		m.ApplyInput(ctx, &table.Input{Kind: table.ResetClocks})
	}
	switch msg := ctx.Message().(type) {
	case *messages.Request:
		a.currentRequest = msg
		a.handleRequest(ctx, m, msg)
		a.currentRequest = nil
	case *watchRequest:
		a.feedPID = msg.feedPID
		a.addSpectatorState(m.Table, m.Log, msg)
		a.submitBatch()
	case *roster:
		a.applyRoster(ctx, m, msg)
		a.followControl(ctx, m)
	case reportRequest:
		if a.addReport(m.Table); a.builder != nil {
			a.submitBatch()
		}
	}
}

func (a *matchAdapter) applyRoster(ctx actor.Context, m *match.Actor, r *roster) {
	if a.route == nil {
		a.lastBroadcast = unversionedState{} // so that a house bot on turn is sent its turn
	}
	a.audience.Players, a.botPIDs, a.route, a.awaitsHandEnd, a.pendingJoin = r.players, r.botPIDs, r.route, r.awaitsHandEnd, r.pendingJoin
	a.feedPID, a.control = r.feedPID, r.control
	input := &table.Input{Kind: table.Seating, Occupants: r.occupants}
	for i := range input.Occupants {
		occupant := &input.Occupants[i]
		if p := m.Table.FindPlayer(occupant.UserID); p != nil && p.SeatingID == occupant.SeatingID {
			occupant.FirstBuyIn, occupant.FirstCommitment = 0, "" // these fields would only lengthen the log
		}
	}
	if r.rules != m.Table.GetNextRules() {
		input.Rules = new(r.rules)
	}
	if r.pendingJoin != nil && !r.pendingJoin.request.Resync {
		input.UserID = r.pendingJoin.request.UserID
	}
	m.ApplyInput(ctx, input)
	a.pendingJoin = nil
}

func (a *matchAdapter) handleRequest(ctx actor.Context, m *match.Actor, request *messages.Request) {
	switch buildInput := roomstate.GetPolicy(request.Type).BuildInput; {
	case a.IsSuspended():
		a.outbox.rejectSuspended(request, a.audience.HasConnection(request.Conn))
	case !a.audience.HasPlayer(request.UserID):
		a.outbox.rejectRequest(request, rooms.ErrNotInRoom)
	case request.MatchID != "" && request.MatchID != m.Table.MatchID:
		a.outbox.rejectRequest(request, rooms.ErrNoMatch)
	case request.Commitment != "" && len(m.Log) > maxLogEntriesForCommit:
		a.outbox.rejectRequest(request, rooms.NewRequestError(rooms.CodeRateLimited, "Too much has happened in this hand. Commit after the next deal."))
	case buildInput != nil:
		input := &a.getBuilder().input
		*input = buildInput(&request.Request)
		input.UserID, input.Throttled = cmp.Or(input.UserID, request.UserID), request.Throttled
		m.ApplyInput(ctx, input)
	case request.LastKnownVersion > m.Table.Version:
		a.outbox.rejectRequest(request, rooms.RequestErrorf(rooms.CodeStaleVersion, "lastKnownVersion is ahead of the match, which is at %d.", m.Table.Version))
	default:
		a.addSyncResponse(m.Table, m.Log)
		a.submitBatch()
	}
}

// Observe implements table.Observer.
func (a *matchAdapter) Observe(m *table.Match, event table.Event) {
	if event.Type != table.EventActionRejected {
		a.getBuilder().encodeEvent(m, event)
	}
}

// Publish implements match.Adapter. It submits a batch that logs input and then sends its results.
func (a *matchAdapter) Publish(ctx actor.Context, m *match.Actor, input *table.Input, outcome table.Outcome) {
	b := a.getBuilder()
	a.addSeatMessages(ctx, m.Table, input, outcome)
	if outcome.Changed {
		b.appendLogEntry(m.Log, m.Log.GetHandNumber())
	}
	if b.seen.handEnded {
		b.addFinishedHand(a.roomCode, m.Table, m.Log.GetFinishedHand())
	}
	if outcome.Changed && input.Kind.IsDisclosure() {
		b.write.UpdateHand = journal.PrepareDisclosures(m.Table.RoomID, m.Table.HandNumber, m.Table.Hand.ListDisclosures())
	}
	a.finishInput(ctx, m)
}

// PublishVoid implements match.Adapter.
func (a *matchAdapter) PublishVoid(ctx actor.Context, m *match.Actor, invalidLog table.Log) {
	b := a.getBuilder()
	a.addSeatMessages(ctx, m.Table, &m.Log[0].Input, table.Outcome{Changed: true})
	// The entry is stored under the next hand number, so that it begins a new log.
	b.appendLogEntry(m.Log, invalidLog.GetHandNumber()+1)
	if isUnfinishedHand(invalidLog) {
		b.write.Hand = a.outbox.service.Journal.Prepare(a.roomCode, invalidLog)
	}
	a.finishInput(ctx, m)
}

func (a *matchAdapter) finishInput(ctx actor.Context, m *match.Actor) {
	if a.awaitsHandEnd && !m.Table.Hand.Open {
		a.awaitsHandEnd = false
		a.builder.addMessage(ctx.Parent(), handEnded{})
	}
	if a.builder.seen.matchEnded {
		a.builder.addMessage(ctx.Parent(), matchEnded{m.Table.Ending})
	}
	if m.Table.IsAwaitingDirective() {
		a.addReport(m.Table)
	}
	m.MarkPublished()
	a.submitBatch()
}

func (a *matchAdapter) getBuilder() *batchBuilder {
	if a.builder == nil {
		a.builder = a.outbox.newBatchBuilder()
	}
	return a.builder
}

func (a *matchAdapter) submitBatch() {
	b := a.builder.batch
	builderPool.Put(a.builder)
	a.builder, a.currentRequest = nil, nil
	b.submitToOutbox()
}
