package room

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/match"
	"felt/actors/messages"
	"felt/protocol/rooms"
	"felt/protocol/table"
	"felt/protocol/tournament"
	"felt/protocol/wire"
)

// This file connects a room and its match to the tournament that they are a table of.

// applyDirective stores directive, has the match report, and tells each unattached player its seat.
// While rooms are suspended it does nothing, and the tournament repeats the directive.
func (r *Actor) applyDirective(ctx actor.Context, directive *tournament.Directive, now int64) {
	if r.service.IsSuspended() {
		return
	}
	next := r.state
	next.ApplyDirective(directive, TokenSource{}, now)
	// A coordinator that has just been loaded also needs the stacks of a table that is not idle.
	needsReport := next.Tournament == r.state.Tournament || r.state.Tournament != nil && next.Tournament.Epoch != r.state.Tournament.Epoch
	r.commitState(ctx, &next, nil, now)

	b := r.outbox.newBatch()
	if r.matchPID == nil {
		b.addMessage(r.service.Tournaments, &messages.TableReport{Report: *directive.BuildEndedReport()})
	} else if needsReport {
		b.addMessage(r.matchPID, reportRequest{})
	}
	notices := &messages.SeatNotices{}
	for _, seatID := range r.state.ListUnattachedSeats() {
		notices.Notices = append(notices.Notices, messages.SeatNotice{
			UserID: r.state.Seats[seatID].UserID, TournamentCode: directive.Code, SeatingID: r.state.Seats[seatID].SeatingID,
			Room: rooms.RoomReference{RoomID: r.state.ID, RoomCode: r.state.Code}, Frame: wire.EncodeFrame(r.state.BuildSeated(seatID, now)),
		})
	}
	if len(notices.Notices) > 0 {
		b.addMessage(r.service.Connections, notices)
	}
	b.submitToOutbox()
}

// reportRequest asks a match for its report, whether or not it is idle.
type reportRequest struct{}

// followControl pauses, resumes or ends the match as its tournament requires.
func (a *matchAdapter) followControl(ctx actor.Context, m *match.Actor) {
	if a.control == nil {
		return
	}
	if input := a.control.FindInput(m.Table); input != nil {
		m.ApplyInput(ctx, input)
	}
}

// addReport adds the report of m to the batch, if m is a table of a tournament.
func (a *matchAdapter) addReport(m *table.Match) {
	if a.control != nil {
		report := tournament.BuildReport(a.control.Code, a.roomCode, m)
		a.getBuilder().addMessage(a.outbox.service.Tournaments, &messages.TableReport{Report: *report})
	}
}
