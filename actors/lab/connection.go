package lab

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/connection"
	"felt/actors/messages"
	"felt/actors/system"
	"felt/protocol/lab"
	"felt/protocol/wire"
)

// Socket is the WebSocket of a bot or a spectator.
type Socket interface {
	connection.Socket
	// WriteDeferred is Write for frames that may be delayed by about 2 ms to share the next Write's system call.
	WriteDeferred(frames []byte)
}

// socketActor is the common part of botActor and spectatorActor: the heartbeat and closing.
type socketActor struct {
	service        *Service
	socket         Socket
	adapter        *connection.SocketAdapter
	heartbeatTimer system.Timer
	isClosed       bool
}

func newSocketActor(service *Service, socket Socket) socketActor {
	return socketActor{service: service, socket: socket, adapter: &connection.SocketAdapter{Socket: socket, Unlimited: service.Unlimited}}
}

func (a *socketActor) openSocket(ctx actor.Context, decode func(text []byte) any) {
	a.adapter.Open(a.service.System, ctx.Self(), decode)
	a.checkHeartbeat(ctx)
}

func (a *socketActor) checkHeartbeat(ctx actor.Context) {
	s := a.service.System
	a.heartbeatTimer.Stop()
	a.heartbeatTimer.ScheduleAt(s, ctx.Self(), a.adapter.CheckHeartbeat(s.GetUnixMilli()))
}

func (a *socketActor) handleLifecycleMessage(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case *closeConnection:
		a.closeSocket(ctx, msg.Code, msg.Reason)
	case *actor.DeadLetterResponse:
		a.closeSocket(ctx, closeUnreachable.Code, closeUnreachable.Reason)
	case system.TimerFired:
		a.checkHeartbeat(ctx)
	case connection.SocketClosed:
		a.closeSocket(ctx, connection.CloseGoingAway, "")
	case *actor.Stopping:
		a.closeSocket(ctx, connection.CloseRestart, "the server is restarting; connect again")
	}
}

func (a *socketActor) writeMessage(message any) { a.socket.Write(wire.EncodeFrame(message)) }

func (a *socketActor) closeSocket(ctx actor.Context, code int, reason string) {
	a.isClosed = true
	a.heartbeatTimer.Stop()
	a.socket.Close(code, reason)
	ctx.Stop(ctx.Self())
}

// spectatorActor is the actor of one socket on /ws/lab/tables/{id}. It rejects every message from the peer.
type spectatorActor struct {
	socketActor
	tableID string
}

var readOnlyError = lab.NewErrorMessage(lab.ReadOnly, "Spectators only watch.")

// GetLabel implements system.Labelled.
func (s *spectatorActor) GetLabel() string { return s.tableID }

// Receive implements actor.Actor.
func (s *spectatorActor) Receive(ctx actor.Context) {
	if s.isClosed {
		return
	}
	switch msg := ctx.Message().(type) {
	case *delivery:
		s.socket.Write(msg.Frames)
	case *lab.ErrorMessage:
		s.writeMessage(msg)
		s.adapter.CompleteRequest()
		s.adapter.CountNonActionMessage()
	case *messages.LinkRestored:
		if msg.Address == s.service.getSupervisor().GetAddress() {
			s.sendWatchRequest(ctx) // the table may have dropped this spectator
		}
	case *actor.Started:
		s.openSocket(ctx, func([]byte) any { return readOnlyError })
		s.sendWatchRequest(ctx)
	default:
		s.handleLifecycleMessage(ctx)
	}
}

func (s *spectatorActor) sendWatchRequest(ctx actor.Context) {
	ctx.Request(s.service.getSupervisor(), &watchTable{TableID: s.tableID, Connection: ctx.Self()})
}
