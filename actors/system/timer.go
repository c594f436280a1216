package system

import (
	"context"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/jonboulle/clockwork"
)

// TimerFired is the message that a Timer sends. It has no payload: the actor computes
// which deadlines have passed from its own state, so a stale TimerFired is harmless.
type TimerFired struct{}

// Timer is an actor's timer. The zero value is ready to use. Only that actor may call its methods.
type Timer struct {
	timer      clockwork.Timer
	deadlineMs int64 // 0 if not scheduled
}

// ScheduleAt sends TimerFired to self no later than deadlineMs (Unix milliseconds). It does
// nothing if an earlier or equal deadline is scheduled.
func (t *Timer) ScheduleAt(s *System, self *actor.PID, deadlineMs int64) {
	if t.deadlineMs != 0 && t.deadlineMs <= deadlineMs {
		return
	}
	t.deadlineMs = deadlineMs
	for {
		now := s.GetUnixMilli()
		delay := time.Duration(max(0, deadlineMs-now)) * time.Millisecond
		if t.timer == nil {
			t.timer = s.Clock.AfterFunc(delay, func() { s.Root.Send(self, TimerFired{}) })
		} else {
			t.timer.Reset(delay)
		}
		// delay is relative: if the clock jumped while the timer was being set, it would fire late.
		if s.GetUnixMilli()-now < 2 {
			return
		}
	}
}

// Stop must be called on each TimerFired, and when the actor stops.
func (t *Timer) Stop() {
	if t.deadlineMs = 0; t.timer != nil {
		t.timer.Stop()
	}
}

// RunPeriodically calls task every interval until ctx is cancelled, and logs each error with failureMessage.
func (s *System) RunPeriodically(ctx context.Context, interval time.Duration, task func(context.Context) error, failureMessage string) {
	ticker := s.Clock.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
			if err := task(ctx); err != nil && ctx.Err() == nil {
				s.Log.Error().Err(err).Msg(failureMessage)
			}
		}
	}
}
