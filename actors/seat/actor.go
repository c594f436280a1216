// Package seat has the actor of one seat. It expires the seat's status, watches its connection, and acts for a
// house bot.
package seat

import (
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/system"
	"felt/protocol/rooms"
)

// Timeouts holds the maximum duration of the statuses reserved (Lock), disconnected (Grace) and sitout (SitOut),
// and the delay before a house bot acts.
type Timeouts struct {
	Lock, Grace, SitOut time.Duration
	BotDelay            time.Duration
}

// Assignment is the part of a seat's state that its actor needs.
type Assignment struct {
	Status rooms.SeatStatus
	Since  int64
	UserID string
	Bot    rooms.BotKind
	Conn   *actor.PID
}

// Expired notifies the room that Status, which began at Since, has timed out.
type Expired struct {
	SeatID int
	Status rooms.SeatStatus
	Since  int64
}

// ConnectionLost notifies the room that the connection actor Conn has terminated.
type ConnectionLost struct {
	SeatID int
	Conn   *actor.PID
	// NodeUnreachable is set if Conn's node became unreachable, so Conn may still be running.
	NodeUnreachable bool
}

// Actor manages one seat for its parent, the room. It responds to a Turn by sending a *table.Input to Turn.Match.
type Actor struct {
	system    *system.System
	timeouts  *Timeouts
	id        int
	seat      Assignment
	isExpired bool
	turn      *Turn
	timer     system.Timer
}

// NewActor returns the actor of an empty seat.
func NewActor(s *system.System, timeouts *Timeouts, seatID int) *Actor {
	return &Actor{system: s, timeouts: timeouts, id: seatID}
}

// Receive implements actor.Actor.
func (a *Actor) Receive(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case *Assignment:
		a.applyAssignment(ctx, msg)
	case *Turn:
		a.turn = msg
	case system.TimerFired:
		a.timer.Stop()
	case *actor.Terminated:
		ctx.Send(ctx.Parent(), &ConnectionLost{SeatID: a.id, Conn: msg.GetWho(), NodeUnreachable: msg.GetWhy() == actor.TerminatedReason_AddressTerminated})
		return
	case *actor.Stopping:
		a.applyAssignment(ctx, &Assignment{})
		a.timer.Stop()
		return
	case *actor.Started:
	default:
		return
	}
	a.processDeadlines(ctx)
}

func (a *Actor) applyAssignment(ctx actor.Context, next *Assignment) {
	if previousConn := a.seat.Conn; previousConn == nil || !previousConn.Equal(next.Conn) {
		if previousConn != nil {
			ctx.Unwatch(previousConn)
		}
		if next.Conn != nil {
			ctx.Watch(next.Conn)
		}
	}
	if next.Bot == "" {
		a.turn = nil
	}
	a.seat, a.isExpired = *next, false
}

func (a *Actor) processDeadlines(ctx actor.Context) {
	now := a.system.GetUnixMilli()
	if timeout, hasTimeout := a.getStatusTimeout(); hasTimeout && !a.isExpired && a.checkDeadline(ctx, now, a.seat.Since+timeout.Milliseconds()) {
		a.isExpired = true
		ctx.Send(ctx.Parent(), &Expired{SeatID: a.id, Status: a.seat.Status, Since: a.seat.Since})
	}
	if turn := a.turn; turn != nil && a.checkDeadline(ctx, now, turn.At+a.timeouts.BotDelay.Milliseconds()) {
		a.turn = nil
		a.playTurn(ctx, turn)
	}
}

// checkDeadline reports whether deadline has been reached, and otherwise schedules the timer for it.
func (a *Actor) checkDeadline(ctx actor.Context, now, deadline int64) bool {
	if now < deadline {
		a.timer.ScheduleAt(a.system, ctx.Self(), deadline)
	}
	return now >= deadline
}

func (a *Actor) getStatusTimeout() (timeout time.Duration, hasTimeout bool) {
	switch a.seat.Status {
	case rooms.SeatReserved:
		return a.timeouts.Lock, true
	case rooms.SeatDisconnected:
		return a.timeouts.Grace, true
	case rooms.SeatSitOut:
		return a.timeouts.SitOut, true
	default:
		return 0, false
	}
}
