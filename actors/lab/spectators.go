package lab

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/audience"
	"felt/protocol/lab"
	"felt/protocol/wire"
)

// A table polls its match every SnapshotInterval instead of being notified of each action, so
// the match's work for spectators does not depend on its speed or on their number.

// snapshotRequest requests a matchSnapshot. The match does not respond if its version equals knownVersion.
type snapshotRequest struct{ knownVersion int }

// noVersion is the knownVersion of a snapshotRequest that always gets a response.
const noVersion = -1

// matchSnapshot is the public state of a match. It shares no memory with the match.
type matchSnapshot struct {
	matchID  string
	version  int
	totals   lab.Totals
	hand     *lab.LiveHand
	lastHand *lab.PlayedHand
}

// addSpectator sends spectator a snapshot, also if it is already in the set.
func (t *tableActor) addSpectator(ctx actor.Context, spectator *actor.PID) {
	t.spectators.RemoveSpectator(spectator)
	if !t.spectators.AddSpectator(audience.Member{Connection: spectator}, lab.MaxSpectators) {
		ctx.Send(spectator, &closeTooManySpectators)
		return
	}
	ctx.Watch(spectator)
	if t.spectators.CountSpectators() == 1 {
		t.refreshSpectators(ctx) // t.snapshot is not updated while there is no spectator
	} else {
		ctx.Send(spectator, t.encodeSnapshot())
	}
}

// refreshSpectators sends every spectator a snapshot, even if the match has not changed.
func (t *tableActor) refreshSpectators(ctx actor.Context) {
	if t.match != nil {
		t.requestSnapshot(ctx, noVersion)
	} else if t.spectators.CountSpectators() > 0 {
		t.spectators.Broadcast(ctx, t.encodeSnapshot())
	}
}

func (t *tableActor) requestSnapshot(ctx actor.Context, knownVersion int) {
	if s := t.service.System; t.match != nil && t.spectators.CountSpectators() > 0 {
		t.snapshotTimer.ScheduleAt(s, ctx.Self(), s.GetUnixMilli()+SnapshotInterval.Milliseconds())
		ctx.Send(t.match, &snapshotRequest{knownVersion: knownVersion})
	}
}

func (t *tableActor) encodeSnapshot() *delivery {
	message := &lab.Snapshot{
		Type: lab.TypeSnapshot, ServerTime: t.service.System.GetUnixMilli(), Table: t.status.BuildPublicTable(""), LastHand: t.snapshot.lastHand,
	}
	match := t.status.Match.Match
	if t.status.IsPlaying() {
		match.Totals, message.Hand = t.snapshot.totals, t.snapshot.hand
	}
	if match.ID != "" {
		message.Match = new(match.BuildReport(!t.status.IsReady()))
	}
	return &delivery{Frames: wire.EncodeFrame(message)}
}
