package socket

import (
	"net"
	"sync"
	"time"
)

// goroutineTransport is the transport for systems without epoll: one goroutine
// reads each socket, and another writes while its backlog is not empty.
type goroutineTransport struct{}

func (goroutineTransport) createLink(conn net.Conn, socket *Socket) (link, error) {
	return &goroutineLink{conn: conn, socket: socket}, conn.SetDeadline(time.Time{})
}

func (goroutineTransport) stop() {}

type goroutineLink struct {
	conn     net.Conn
	socket   *Socket
	readOnce sync.Once

	mu                                 sync.Mutex
	backlog                            []byte
	isWriting, isWriteClosed, isClosed bool
}

func (l *goroutineLink) startReading() {
	l.readOnce.Do(func() { go l.runReader() })
}

func (l *goroutineLink) runReader() {
	defer l.socket.abortConnection()
	// An idle socket retains this buffer, so it has the size of a typical message.
	buffer := make([]byte, 512)
	for {
		n, err := l.conn.Read(buffer)
		if n > 0 {
			l.socket.parseInput(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

func (l *goroutineLink) write(data []byte) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.isClosed || !l.socket.hub.isBacklogAllowed(len(l.backlog)+len(data)) {
		return l.isClosed
	}
	l.socket.hub.setBacklog(&l.backlog, append(l.backlog, data...))
	l.startWriter()
	return true
}

func (l *goroutineLink) closeWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isWriteClosed = true
	l.startWriter()
}

func (l *goroutineLink) startWriter() {
	if !l.isWriting {
		l.isWriting = true
		go l.runWriter()
	}
}

func (l *goroutineLink) runWriter() {
	for {
		l.mu.Lock()
		data, isWriteClosed := l.backlog, l.isWriteClosed
		l.socket.hub.setBacklog(&l.backlog, nil)
		l.isWriting = len(data) > 0
		l.mu.Unlock()
		if len(data) == 0 {
			if tcp, ok := l.conn.(*net.TCPConn); ok && isWriteClosed {
				_ = tcp.CloseWrite() // if this fails, closeTimeout closes the socket
			}
			return
		}
		if _, err := l.conn.Write(data); err != nil {
			l.socket.abortConnection()
			return
		}
	}
}

func (l *goroutineLink) close() {
	_ = l.conn.Close()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isClosed = true
	l.socket.hub.setBacklog(&l.backlog, nil)
}
