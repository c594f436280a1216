package connection

import (
	"context"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/actors/system"
	"felt/protocol/rooms"
	"felt/protocol/wire"
)

// responseTimeout fails a request that has no response. Only a panic, a blocked disk or an unreachable node takes that long.
const responseTimeout = 10 * time.Second

// player is the actor of one socket on /ws/poker.
type player struct {
	service  *Service
	user     User
	socket   SocketAdapter
	timer    system.Timer
	isReady  bool // session.ready has been sent
	isClosed bool

	route    routeState
	requests RequestQueue[clientRequest]
	// serial and startedAt belong to the request that started last.
	serial    uint64
	startedAt time.Time

	session     sessionState
	limits      rateLimitState
	seatNotices seatNoticeState
}

// continuation is the part of an asynchronous operation that runs in the actor.
type continuation func(ctx actor.Context)

// runAsync calls work, which may block, on its own goroutine, and then its result in the actor.
func (p *player) runAsync(ctx actor.Context, work func(context.Context) continuation) {
	s, self := p.service.System, ctx.Self()
	go func() {
		workContext, cancel := context.WithTimeout(context.Background(), responseTimeout/2)
		defer cancel()
		s.Root.Send(self, work(workContext))
	}()
}

func (p *player) GetLabel() string { return p.user.ID }

func (p *player) Receive(ctx actor.Context) {
	if p.isClosed {
		if _, isKick := ctx.Message().(*Kick); isKick {
			RespondToKick(ctx, false)
		}
		return
	}
	switch msg := ctx.Message().(type) {
	case *messages.Delivery:
		p.handleDelivery(ctx, msg)
		msg.Release()
	case *clientRequest:
		p.requests.Push(msg)
	case continuation:
		msg(ctx)
	case system.TimerFired:
		p.processDeadlines(ctx)
	case *actor.Started:
		p.startSession(ctx)
	case *messages.SeatFound:
		p.sendSessionReady(ctx, msg)
	case *messages.SeatNotice:
		p.writeSeatNotice(msg)
	case *Kick:
		p.handleKick(ctx, msg)
	case SocketClosed:
		p.stopSession(ctx, CloseGoingAway, "")
	case *actor.Stopping:
		p.stopSession(ctx, CloseRestart, "the server is restarting; connect again")
	default:
		p.handleRouteMessage(ctx)
	}
	p.processRequests(ctx)
}

func (p *player) startSession(ctx actor.Context) {
	now := p.service.System.GetUnixMilli()
	p.session.markVerified(now)
	p.scheduleTimer(ctx, now+responseTimeout.Milliseconds())
	p.loadPenalties(ctx, func(ctx actor.Context) {
		ctx.Send(p.service.RoomRouter, &messages.FindSeat{Conn: ctx.Self(), UserID: p.user.ID})
	})
}

// sendSessionReady also starts reading the socket. Calls after the first do nothing.
func (p *player) sendSessionReady(ctx actor.Context, seat *messages.SeatFound) {
	if p.isReady {
		return
	}
	p.isReady = true
	s := p.service.System
	p.socket.Write(wire.EncodeFrame(&rooms.SessionReady{
		Envelope: rooms.NewEnvelope(rooms.TypeSessionReady, s.GetUnixMilli()), UserID: p.user.ID, DisplayName: p.user.DisplayName,
		RoomID: seat.RoomID, RoomCode: seat.RoomCode, PublicURL: p.service.PublicURL, Defaults: p.service.Defaults.ResolveBuyIns(),
	}))
	p.socket.Open(s, ctx.Self(), decodeRequest)
}

func (p *player) processDeadlines(ctx actor.Context) {
	p.timer.Stop()
	p.sendSessionReady(ctx, &messages.SeatFound{}) // FindSeat may have timed out
	now := p.service.System.GetUnixMilli()
	nextDeadline := min(p.socket.CheckHeartbeat(now), p.verifySessionIfStale(ctx, now))
	if p.requests.GetCurrent() != nil {
		if deadline := p.getResponseDeadline(); now < deadline {
			nextDeadline = min(nextDeadline, deadline)
		} else {
			p.rejectRequest(ctx, errResponseTimeout)
		}
	}
	p.scheduleTimer(ctx, nextDeadline)
}

// scheduleTimer rounds deadlineMs up to a multiple of 100 ms, so that the timers of thousands of sockets fire in ten groups per second.
func (p *player) scheduleTimer(ctx actor.Context, deadlineMs int64) {
	const resolutionMs = 100
	p.timer.ScheduleAt(p.service.System, ctx.Self(), (deadlineMs+resolutionMs-1)/resolutionMs*resolutionMs)
}

func (p *player) handleDelivery(ctx actor.Context, delivery *messages.Delivery) {
	if delivery.Route != nil && (delivery.Serial != 0 || delivery.Route.RoomID == p.route.RoomID) {
		p.attachToRoom(ctx, delivery.Route)
	}
	if p.requests.GetCurrent() != nil && delivery.Serial == p.serial {
		p.sendResponse(ctx, delivery)
	} else {
		// A request that timed out already has its response, so a late one is dropped.
		p.writeDelivery(delivery, nil)
	}
	if delivery.HandStarted {
		p.verifySession(ctx)
	}
}

func (p *player) writeDelivery(delivery *messages.Delivery, response []byte) {
	p.socket.WriteJoined([4][]byte{response, delivery.Shared, delivery.Private, delivery.Closing}, response == nil && delivery.Private == nil)
}

func (p *player) handleKick(ctx actor.Context, kick *Kick) {
	matches := (kick.Credential == "" || kick.Credential == p.user.Credential) && (kick.RoomID == "" || kick.RoomID == p.route.RoomID)
	if matches {
		p.kickUser(ctx, kick.Reason, kick.Replaced)
	}
	RespondToKick(ctx, matches)
}

func (p *player) kickUser(ctx actor.Context, reason string, isReplaced bool) {
	s := p.service.System
	s.Log.Info().Str("event", "kicked").Str("userId", p.user.ID).Str("roomId", p.route.RoomID).Str("kickReason", reason).Send()
	p.socket.Write(wire.EncodeFrame(&rooms.SessionKicked{Envelope: rooms.NewEnvelope(rooms.TypeSessionKicked, s.GetUnixMilli()), UserID: p.user.ID, Reason: reason}))
	if isReplaced {
		p.stopSession(ctx, rooms.CloseReplaced, "replaced by a newer connection")
		return
	}
	p.sendDetached(ctx, p.route.Room, reason)
	p.stopSession(ctx, rooms.CloseKicked, "kicked")
}

// stopSession closes the socket and stops the actor. The seat actor watches this one, and so detects the disconnection.
func (p *player) stopSession(ctx actor.Context, code int, reason string) {
	p.isClosed = true
	p.timer.Stop()
	p.socket.Close(code, reason)
	ctx.Stop(ctx.Self())
}
