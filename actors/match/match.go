// Package match is the actor that serializes the inputs of a table.Match. It applies deals and timeouts when they
// are due, and rebuilds the match from its log after a panic or a restart. An Adapter publishes the results.
package match

import (
	"crypto/rand"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/system"
	"felt/protocol/holdem"
	"felt/protocol/table"
)

// maxPanicsPerHand is the number of panics between two deals at which the match is voided.
const maxPanicsPerHand = 2

// Adapter connects a match to a room or a lab table. Its methods run inside the match actor.
type Adapter interface {
	// Observe receives each event of an input. Publish is called after the input has been applied.
	table.Observer
	Publish(ctx actor.Context, a *Actor, in *table.Input, outcome table.Outcome)
	// Open is called whenever the match has been built or rebuilt, before any input.
	Open(ctx actor.Context, a *Actor)
	// Receive handles every message that Actor does not.
	Receive(ctx actor.Context, a *Actor)
	// PublishVoid replaces Publish when the match is ended by table.VoidMatch. failedLog is the log that diverged or
	// caused repeated panics.
	PublishVoid(ctx actor.Context, a *Actor, failedLog table.Log)
	// IsSuspended reports whether inputs, deals and timeouts are disabled. When the suspension ends, the Adapter must
	// ensure that the actor receives a message.
	IsSuspended() bool
}

// Actor runs one match. It handles *table.Input, whose At it sets, and passes other messages to its Adapter.
type Actor struct {
	// Table and Log are read-only for the Adapter. Log is the latest checkpoint and the inputs since.
	Table *table.Match
	Log   table.Log

	system  *system.System
	adapter Adapter
	initial table.Checkpoint
	timer   system.Timer
	// publishedLog is Log as of the latest MarkPublished. After a panic, Log may have an unpublished entry.
	publishedLog table.Log
	// panicCount counts panics since the latest deal. isHandling stays set if Receive panics.
	panicCount int
	isHandling bool
}

// New returns an actor that resumes from log, or starts from initial if log is empty.
func New(s *system.System, adapter Adapter, initial table.Checkpoint, log table.Log) *Actor {
	return &Actor{system: s, adapter: adapter, initial: initial, publishedLog: log}
}

// GetLabel implements system.Labelled.
func (a *Actor) GetLabel() string { return a.initial.RoomID }

// Receive implements actor.Actor.
func (a *Actor) Receive(ctx actor.Context) {
	switch ctx.Message().(type) {
	case *actor.Restarting, *actor.Stopping:
		a.timer.Stop()
		return
	case *actor.Stopped:
		return
	}
	if a.isHandling {
		a.panicCount++
	}
	a.isHandling = true
	switch msg := ctx.Message().(type) {
	case *actor.Started:
		a.rebuildMatch(ctx)
	case system.TimerFired:
		a.timer.Stop()
	case *table.Input:
		if !a.adapter.IsSuspended() {
			a.ApplyInput(ctx, msg)
		}
	default:
		a.adapter.Receive(ctx, a)
	}
	a.applyDueInputs(ctx)
	a.isHandling = false
}

// ApplyInput applies in at the current time and calls Adapter.Publish.
func (a *Actor) ApplyInput(ctx actor.Context, in *table.Input) table.Outcome {
	in.At = a.system.GetUnixMilli()
	var outcome table.Outcome
	a.Log, outcome = a.Table.Record(a.Log, in, a.adapter)
	a.adapter.Publish(ctx, a, in, outcome)
	a.MarkPublished()
	return outcome
}

// MarkPublished makes Log the state to rebuild from after a panic. ApplyInput calls it; an Adapter must also call
// it as soon as it has submitted the latest entry to storage.
func (a *Actor) MarkPublished() { a.publishedLog = a.Log }

func (a *Actor) applyDueInputs(ctx actor.Context) {
	for hasDealt := false; !a.adapter.IsSuspended(); {
		in, isDue := a.Table.GetDueInput(a.Log)
		if !isDue {
			return
		}
		if in.Kind == table.Deal {
			if hasDealt {
				// Delay by 1 ms: hands that need no action and have no delay would otherwise keep this loop running.
				in.At = max(in.At, a.system.GetUnixMilli()+1)
			}
			hasDealt = true
		}
		if in.At > a.system.GetUnixMilli() {
			a.timer.ScheduleAt(a.system, ctx.Self(), in.At)
			return
		}
		a.applyDueInput(ctx, in)
	}
}

func (a *Actor) applyDueInput(ctx actor.Context, in table.Input) {
	if in.NeedsSeed() {
		in.Seed = new(holdem.Seed)
		_, _ = rand.Read(in.Seed[:]) // never fails
	}
	if !a.ApplyInput(ctx, &in).Changed {
		panic("table.Match rejected its due input " + string(in.Kind)) // otherwise applyDueInputs would loop forever
	}
	if in.Kind == table.Deal {
		a.panicCount = 0
	}
}

// rebuildMatch replays publishedLog and resets the clocks, after a panic or a restart. It voids the match if the replay
// diverges or panicCount has reached maxPanicsPerHand.
func (a *Actor) rebuildMatch(ctx actor.Context) {
	a.Log = a.publishedLog
	if len(a.Log) == 0 {
		a.Table = table.New(a.initial)
		a.adapter.Open(ctx, a)
		return
	}
	var err error
	if a.panicCount < maxPanicsPerHand {
		if a.Table, err = table.Replay(a.Log, table.NopObserver{}, nil); err == nil {
			a.adapter.Open(ctx, a)
			a.ApplyInput(ctx, &table.Input{Kind: table.ResetClocks})
			return
		}
	}
	a.system.Log.Error().Err(err).Str("alarm", "hand_void").Str("roomId", a.initial.RoomID).Int("hand", a.Log.GetHandNumber()).
		Int("panics", a.panicCount).Msg("match recovery failed: match ended, open hand voided and its bets refunded")
	failedLog := a.Log
	a.Table = table.New(*failedLog[0].Checkpoint)
	a.adapter.Open(ctx, a)
	a.Table, a.Log = table.VoidMatch(failedLog, a.system.GetUnixMilli(), a.adapter)
	a.adapter.PublishVoid(ctx, a, failedLog)
	a.MarkPublished()
	a.panicCount = 0
}
