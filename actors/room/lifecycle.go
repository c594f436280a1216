package room

import (
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/rs/zerolog"

	"felt/protocol/rooms"
	"felt/protocol/roomstate"
)

const (
	// After quickRetryCount failures to finalize, a room raises an alarm and retries at slowRetryDelay without limit.
	quickRetryCount                 = 3
	quickRetryDelay, slowRetryDelay = time.Second, time.Minute
)

// matchStage is a match's lifecycle state in logs and metrics.
type matchStage string

const (
	stageNone     matchStage = ""
	stageActive   matchStage = "active"
	stageGrace    matchStage = "grace"
	stageDraining matchStage = "draining" // the grace period of a match that failed
	stageFinalize matchStage = "finalize"
	stageArchived matchStage = "archived"
)

// teardown is a room's progress after its match has ended.
type teardown struct {
	hasMatchFailed, isFinalizing, isDestroyed bool
	finalizeFailureCount                      int
	retryAt                                   int64
}

// finalizeResult is the result of Journal.Finalize.
type finalizeResult struct{ err error }

// processDeadlines makes each phase transition whose deadline has passed, and schedules the timer for the next.
func (r *Actor) processDeadlines(ctx actor.Context, now int64) {
	for {
		deadline, hasDeadline := r.getNextDeadline()
		if !hasDeadline || r.service.IsSuspended() {
			return
		}
		if deadline > now {
			r.timer.ScheduleAt(r.service.System, ctx.Self(), deadline)
			return
		}
		next := r.state
		switch next.Phase {
		case rooms.RoomArchived:
			r.destroyRoom(ctx, now)
			return
		case rooms.RoomFinalizePending:
			r.finalizeJournal(ctx)
			return
		case rooms.RoomPostMatchGrace:
			next.TransitionTo(rooms.RoomFinalizePending, now)
		default:
			next.TransitionTo(rooms.RoomArchived, now)
		}
		r.commitState(ctx, &next, nil, now)
	}
}

func (r *Actor) getNextDeadline() (deadline int64, hasDeadline bool) {
	switch r.state.Phase {
	case rooms.RoomCreated, rooms.RoomMatchBooting, rooms.RoomInMatch:
		return 0, false
	case rooms.RoomPostMatchGrace:
		// A tournament's table keeps its stacks until the tournament has them and closes it.
		return r.state.Since + r.service.PostMatchGrace.Milliseconds(), r.state.Tournament == nil || r.state.Tournament.IsClosed
	case rooms.RoomFinalizePending:
		return r.teardown.retryAt, !r.teardown.isFinalizing
	case rooms.RoomArchived:
		return r.state.Since + r.service.DestroyAfter.Milliseconds(), !r.teardown.isDestroyed
	default:
		return r.state.Since + LobbyIdleTimeout.Milliseconds(), true
	}
}

// finalizeJournal calls Journal.Finalize through the outbox, so that the match's last hand is stored first.
func (r *Actor) finalizeJournal(ctx actor.Context) {
	r.teardown.isFinalizing = true
	service, self, roomID := r.service, ctx.Self(), r.state.ID
	b := r.outbox.newBatch()
	b.onCommit = func() {
		service.Journal.Finalize(roomID, func(err error) { service.System.Root.Send(self, finalizeResult{err}) })
	}
	b.submitToOutbox()
}

func (r *Actor) handleFinalizeResult(next *roomstate.State, err error, now int64) {
	r.teardown.isFinalizing = false
	if err == nil {
		next.TransitionTo(rooms.RoomArchived, now)
		return
	}
	r.teardown.finalizeFailureCount++
	log, level, delay := r.service.System.Log, zerolog.WarnLevel, quickRetryDelay
	if r.teardown.finalizeFailureCount > quickRetryCount {
		log, level, delay = log.With().Str("alarm", "finalize_failed").Logger(), zerolog.ErrorLevel, slowRetryDelay
		r.service.finalizeAlarms.Inc()
	}
	r.teardown.retryAt = now + delay.Milliseconds()
	log.WithLevel(level).Err(err).Str("roomId", next.ID).Str("matchId", next.GetMatchID()).
		Int("failures", r.teardown.finalizeFailureCount).Msg("could not finalize a match")
}

// destroyRoom has the parent stop the actor. A finished room that a player can return to stays in storage; any other is deleted.
func (r *Actor) destroyRoom(ctx actor.Context, now int64) {
	state := r.state
	r.service.System.Log.Info().Str("event", "destroyed").Str("roomId", state.ID).Str("matchId", state.GetMatchID()).Send()
	r.teardown.isDestroyed = true
	b, unloaded := r.outbox.newBatch(), &Unloaded{RoomID: state.ID}
	if stored := r.buildStoredRoom(); state.Started && len(stored.UserIDs) > 0 && now < stored.ExpiresAt {
		state.Unloaded, unloaded.Stored = true, stored
		b.encodeRow(&state)
	} else {
		b.write.ShouldDelete = true
	}
	b.addMessage(ctx.Parent(), unloaded)
	b.submitToOutbox()
}

func (r *Actor) computeStage() matchStage {
	switch {
	case !r.state.Started:
		return stageNone
	case r.state.IsInMatch():
		return stageActive
	case r.state.Phase == rooms.RoomFinalizePending:
		return stageFinalize
	case r.state.Phase == rooms.RoomArchived:
		return stageArchived
	case r.teardown.hasMatchFailed:
		return stageDraining
	default:
		return stageGrace
	}
}

// updateGauges counts the room under its current state if delta is 1, and removes that count if delta is -1.
func (r *Actor) updateGauges(delta int) {
	if delta > 0 {
		r.countedStage = r.computeStage()
	}
	r.service.roomGauge.WithLabelValues(string(r.state.Phase)).Add(float64(delta))
	if r.countedStage != stageNone {
		r.service.matchGauge.WithLabelValues(string(r.countedStage)).Add(float64(delta))
	}
	if r.countedStage == stageActive {
		r.service.Log.CountMatches(delta)
	}
}

func (r *Actor) logPhaseChange(previousPhase rooms.RoomState) {
	if state := &r.state; state.Phase != previousPhase && (previousPhase == rooms.RoomCreated || !state.IsInLobby()) {
		r.service.System.Log.Info().Str("event", "roomState").Str("roomId", state.ID).Str("matchId", state.GetMatchID()).
			Str("roomState", string(state.Phase)).Str("matchState", string(r.countedStage)).Send()
	}
}
