// Package connection has the actors that own sockets: the registry, which allows
// one socket per user, and the connection of a player on /ws/poker.
package connection

import (
	"sync/atomic"

	"github.com/asynkron/protoactor-go/actor"
	"golang.org/x/time/rate"

	"felt/actors/system"
)

// Socket is a WebSocket as an actor uses it. No method blocks.
type Socket interface {
	// Listen starts reading. Until then, the peer's data stays in the socket's buffer.
	Listen(Listener)
	// Write sends whole frames in one write, and does not retain them. If the send buffer exceeds its limit, the socket closes.
	Write(frames []byte)
	// WriteJoined is Write for frames in several slices. An array, unlike a variadic list, costs no allocation.
	// Deferrable frames need no response from the peer, so a busy server may coalesce them with the next write.
	WriteJoined(parts [4][]byte, deferrable bool)
	Ping()
	// Close may be called more than once; only the first call has an effect.
	Close(code int, reason string)
}

// Listener receives a Socket's events, on the transport's goroutine. No method may block.
type Listener interface {
	// OnMessage must not retain text.
	OnMessage(text []byte)
	// OnControlFrame reports a ping or a pong.
	OnControlFrame()
	// OnClose is called once, whichever side closed.
	OnClose()
}

// Standard close codes (RFC 6455, 7.4).
const (
	CloseGoingAway = 1001
	ClosePolicy    = 1008
	CloseError     = 1011
	CloseRestart   = 1012
)

const (
	// A socket is pinged after pingAfterMs without a read, and closed after IdleTimeoutMs.
	pingAfterMs   = 20_000
	IdleTimeoutMs = 45_000
	// MaxPendingRequests is the maximum number of a peer's messages that have no response yet.
	MaxPendingRequests = 1024
	// A socket is closed if messages other than valid actions exceed this rate, because responding would slow every table.
	nonActionsPerSecond, nonActionBurst = 100, 2000
)

// SocketClosed notifies an actor that its SocketAdapter's socket has closed.
type SocketClosed struct{}

// SocketAdapter connects a socket to its actor, for any protocol: it sends the actor the
// peer's messages, limits how many are pending, and runs the heartbeat.
type SocketAdapter struct {
	Socket
	// Unlimited, set before Open, disables the limit on non-action messages. It is for load tests.
	Unlimited bool

	system *system.System
	self   *actor.PID
	decode func(text []byte) any

	lastReadAt       atomic.Int64
	pendingCount     atomic.Int32
	pingedAt         int64
	nonActionLimiter *rate.Limiter
}

// Open starts sending the peer's messages to self. decode runs on the transport's goroutine.
func (a *SocketAdapter) Open(s *system.System, self *actor.PID, decode func(text []byte) any) {
	a.system, a.self, a.decode = s, self, decode
	if !a.Unlimited {
		a.nonActionLimiter = rate.NewLimiter(nonActionsPerSecond, nonActionBurst)
	}
	a.lastReadAt.Store(s.GetUnixMilli())
	a.Listen(a)
}

// OnMessage implements Listener.
func (a *SocketAdapter) OnMessage(text []byte) {
	a.lastReadAt.Store(a.system.GetUnixMilli())
	if a.pendingCount.Add(1) > MaxPendingRequests {
		a.Close(ClosePolicy, "too many requests are waiting for an answer")
		return
	}
	defer func() {
		// The transport serves every socket, so a panic in decode must not reach it.
		if reason := recover(); reason != nil {
			system.LogPanic(a.system.Log.Error(), reason).Msg("decoding a message panicked")
			a.Close(CloseError, "internal error")
		}
	}()
	a.system.Root.Send(a.self, a.decode(text))
}

// OnControlFrame implements Listener.
func (a *SocketAdapter) OnControlFrame() {
	a.lastReadAt.Store(a.system.GetUnixMilli())
	a.CountNonActionMessage()
}

// CountNonActionMessage must be called for each message other than an applied action.
func (a *SocketAdapter) CountNonActionMessage() {
	if a.nonActionLimiter != nil && !a.nonActionLimiter.AllowN(a.system.Clock.Now(), 1) {
		a.Close(ClosePolicy, "too many messages")
	}
}

// OnClose implements Listener.
func (a *SocketAdapter) OnClose() { a.system.Root.Send(a.self, SocketClosed{}) }

// CompleteRequest must be called once for each message, when the actor has finished with it.
func (a *SocketAdapter) CompleteRequest() { a.pendingCount.Add(-1) }

// CheckHeartbeat pings or closes an idle socket, and returns the time of the next check.
func (a *SocketAdapter) CheckHeartbeat(now int64) (nextDeadline int64) {
	lastReadAt := a.lastReadAt.Load()
	switch {
	case now >= lastReadAt+IdleTimeoutMs:
		a.Close(CloseGoingAway, "no heartbeat")
		return now + IdleTimeoutMs
	case now < lastReadAt+pingAfterMs:
		return lastReadAt + pingAfterMs
	case now >= a.pingedAt+pingAfterMs:
		a.pingedAt = now
		a.Ping()
	}
	return min(a.pingedAt+pingAfterMs, lastReadAt+IdleTimeoutMs)
}
