package socket

import (
	"bytes"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"

	"felt/actors/connection"
)

// Socket is one WebSocket. It implements connection.Socket.
type Socket struct {
	hub             *Hub
	link            link
	address         string
	maxMessageBytes int
	listener        atomic.Pointer[connection.Listener]
	writeState      writeState

	// isClosing is set once the last frame has been queued. Input after that is discarded.
	isClosing       atomic.Bool
	isReleased      atomic.Bool
	isCloseNotified atomic.Bool

	// Only the goroutine that calls parseInput uses these fields.
	reader       bytes.Reader
	header       [ws.MaxHeaderSize]byte
	partialFrame []byte
	fragments    []byte // the payload so far of a fragmented message
	isFragmented bool
}

// Listen starts reading, and passes the input to listener.
func (s *Socket) Listen(listener connection.Listener) {
	s.listener.Store(&listener)
	if s.isClosing.Load() {
		s.notifyClosed()
		return
	}
	if len(s.partialFrame) > 0 {
		s.parseInput(nil)
	}
	s.link.startReading()
}

// Ping sends a ping frame.
func (s *Socket) Ping() { s.Write(ws.CompiledPing) }

// Close sends a close frame. The TCP connection stays open for up to closeTimeout,
// because closing it with unread input would reset it and discard that frame.
func (s *Socket) Close(code int, reason string) {
	s.sendCloseFrame(ws.NewCloseFrameBody(ws.StatusCode(code), reason))
}

func (s *Socket) sendCloseFrame(body []byte) {
	if s.isClosing.Swap(true) {
		return
	}
	s.writeParts(&[4][]byte{ws.MustCompileFrame(ws.NewCloseFrame(body))}, writeImmediate)
	s.link.closeWrite()
	s.link.startReading()
	time.AfterFunc(closeTimeout, s.abortConnection)
	s.notifyClosed()
}

func (s *Socket) abortConnection() {
	s.isClosing.Store(true)
	if !s.isReleased.Swap(true) {
		s.link.close()
		s.hub.releaseSlot(s.address)
	}
	s.notifyClosed()
}

func (s *Socket) notifyClosed() {
	if listener := s.listener.Load(); listener != nil && !s.isCloseNotified.Swap(true) {
		(*listener).OnClose()
	}
}
