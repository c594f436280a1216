package apptest

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
	"github.com/stretchr/testify/require"
)

// Client is a WebSocket client that reads continuously and retains every message.
type Client struct {
	Server *Server
	// IgnoresPings stops the client's heartbeat: it neither pings nor responds to pings.
	IgnoresPings atomic.Bool

	conn    net.Conn
	writeMu sync.Mutex

	mu        sync.Mutex
	changed   chan struct{}
	messages  []Message
	readIndex int // index in messages of the first unread one
	pongCount int
	pingCount int
	closed    bool
	closeCode int
}

var requestCounter atomic.Int64

// Dial opens a WebSocket. headers alternates names and values. If the upgrade is rejected, it returns nil and the
// HTTP status.
func (s *Server) Dial(path string, headers ...string) (*Client, int) {
	s.T.Helper()
	conn, stream, err := s.DialRaw(path, headers...)
	if status, isRejected := errors.AsType[ws.StatusError](err); isRejected {
		return nil, int(status)
	}
	require.NoError(s.T, err)
	return s.registerClient(conn, stream), http.StatusSwitchingProtocols
}

// TryDial is Dial for a server that may be down. It returns nil if it is.
func (s *Server) TryDial(path string, headers ...string) *Client {
	conn, stream, err := s.DialRaw(path, headers...)
	if err != nil {
		return nil
	}
	return s.registerClient(conn, stream)
}

func (s *Server) registerClient(conn net.Conn, stream io.Reader) *Client {
	c := &Client{Server: s, conn: conn, changed: make(chan struct{})}
	go c.readFrames(stream)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.clients) == cap(s.clients) { // otherwise a long test retains the messages of every closed client
		s.clients = slices.DeleteFunc(s.clients, (*Client).isClosed)
	}
	s.clients = append(s.clients, c)
	return c
}

// DialRaw is Dial for a test that handles the frames itself, reading them from stream.
func (s *Server) DialRaw(path string, headers ...string) (conn net.Conn, stream io.Reader, err error) {
	header := http.Header{}
	for pair := range slices.Chunk(headers, 2) {
		header.Set(pair[0], pair[1])
	}
	dialer := ws.Dialer{Header: ws.HandshakeHeaderHTTP(header), Timeout: Timeout, TLSConfig: s.TLS}
	conn, buffered, _, err := dialer.Dial(context.Background(), "ws"+strings.TrimPrefix(s.URL, "http")+path)
	if err != nil {
		return nil, nil, err
	}
	s.T.Cleanup(func() { _ = conn.Close() })
	if buffered != nil {
		return conn, buffered, nil
	}
	return conn, conn, nil
}

func (c *Client) readFrames(stream io.Reader) {
	defer c.updateState(func() { c.closed = true })
	defer func() { _ = c.conn.Close() }()
	for {
		frame, err := ws.ReadFrame(stream)
		if err != nil {
			return
		}
		switch frame.Header.OpCode {
		case ws.OpClose:
			code, _ := ws.ParseCloseFrameData(frame.Payload)
			c.updateState(func() { c.closeCode = int(code) })
			return
		case ws.OpPing:
			if !c.IgnoresPings.Load() {
				c.SendFrame(ws.NewPongFrame(frame.Payload))
			}
			c.updateState(func() { c.pingCount++ })
		case ws.OpPong:
			c.updateState(func() { c.pongCount++ })
		default:
			var message Message
			if err := json.Unmarshal(frame.Payload, &message); err != nil {
				c.Server.T.Errorf("decode server message %q: %v", frame.Payload, err)
			}
			c.updateState(func() { c.messages = append(c.messages, message) })
		}
	}
}

func (c *Client) updateState(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	close(c.changed)
	c.changed = make(chan struct{})
}

// waitUntil calls condition with c.mu held until it is true or the socket has closed, and returns its last result.
func (c *Client) waitUntil(description string, condition func() bool) bool {
	c.Server.T.Helper()
	timeout := time.After(Timeout)
	for {
		c.mu.Lock()
		isSatisfied, closed, changed, latest := condition(), c.closed, c.changed, c.messages[max(0, len(c.messages)-3):]
		c.mu.Unlock()
		if isSatisfied || closed {
			return isSatisfied
		}
		select {
		case <-changed:
		case <-timeout:
			require.FailNow(c.Server.T, "timed out waiting for "+description, "the latest messages: %v", latest)
		}
	}
}

func (c *Client) isClosed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

func (c *Client) sendHeartbeat() {
	if c.IgnoresPings.Load() {
		return
	}
	c.mu.Lock()
	previousCount := c.pongCount
	c.mu.Unlock()
	c.SendFrame(ws.NewPingFrame(nil))
	c.waitUntil("a pong", func() bool { return c.pongCount > previousCount })
}

// SendFrame masks and sends frame. It ignores write errors; readFrames detects a closed socket.
func (c *Client) SendFrame(frame ws.Frame) {
	c.writeMu.Lock()
	defer c.writeMu.Unlock()
	_, _ = c.conn.Write(ws.MustCompileFrame(ws.MaskFrame(frame)))
}

// SendText sends text unmodified in one text frame.
func (c *Client) SendText(text string) { c.SendFrame(ws.NewTextFrame([]byte(text))) }

// Send sends a message as JSON.
func (c *Client) Send(message Message) {
	text, err := json.Marshal(message)
	require.NoError(c.Server.T, err)
	c.SendText(string(text))
}

// TryAwait returns the next unread message that satisfies predicate, or nil if the socket closes first.
func (c *Client) TryAwait(description string, predicate func(Message) bool) (found Message) {
	c.Server.T.Helper()
	c.waitUntil(description, func() bool {
		for ; found == nil && c.readIndex < len(c.messages); c.readIndex++ {
			if predicate(c.messages[c.readIndex]) {
				found = c.messages[c.readIndex]
			}
		}
		return found != nil
	})
	return found
}

// AwaitMatching is TryAwait, but fails the test if the socket closes first.
func (c *Client) AwaitMatching(description string, predicate func(Message) bool) Message {
	c.Server.T.Helper()
	found := c.TryAwait(description, predicate)
	require.NotNil(c.Server.T, found, "the socket closed while waiting for "+description)
	return found
}

// Await returns the next unread message whose GetKind equals kind.
func (c *Client) Await(kind string) Message {
	c.Server.T.Helper()
	return c.AwaitMatching(kind, func(m Message) bool { return m.GetKind() == kind })
}

// AwaitNext returns the next unread message.
func (c *Client) AwaitNext() Message {
	c.Server.T.Helper()
	return c.AwaitMatching("any message", func(Message) bool { return true })
}

// PostRequest sends a /ws/poker request without waiting, and returns its requestId, which it generates if fields
// has none.
func (c *Client) PostRequest(requestType string, fields Message) (requestID string) {
	request := Message{"type": requestType, "requestId": "q" + strconv.FormatInt(requestCounter.Add(1), 10)}
	maps.Copy(request, fields)
	c.Send(request)
	return request.GetString("requestId")
}

// SendRequest calls PostRequest and returns the response. Earlier messages are marked as read.
func (c *Client) SendRequest(requestType string, fields Message) Message {
	c.Server.T.Helper()
	requestID := c.PostRequest(requestType, fields)
	return c.AwaitMatching("the response to "+requestType, func(m Message) bool { return m.GetString("requestId") == requestID })
}

// GetMessages returns everything received so far, read or not.
func (c *Client) GetMessages() []Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.messages)
}

// FindLatest returns the last received message whose GetKind equals kind, read or not, or nil.
func (c *Client) FindLatest(kind string) Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, message := range slices.Backward(c.messages) {
		if message.GetKind() == kind {
			return message
		}
	}
	return nil
}

// AwaitPings waits until the client has received at least count pings in total.
func (c *Client) AwaitPings(count int) {
	c.Server.T.Helper()
	require.True(c.Server.T, c.waitUntil("a ping", func() bool { return c.pingCount >= count }))
}

// AwaitClose waits for the socket to close, and returns the server's close code, or 0 if it sent none.
func (c *Client) AwaitClose() (code int) {
	c.Server.T.Helper()
	c.waitUntil("the socket to close", func() bool {
		code = c.closeCode
		return c.closed
	})
	return code
}

// Disconnect closes the TCP connection without a close frame, to simulate a network failure.
func (c *Client) Disconnect() {
	_ = c.conn.Close()
	c.AwaitClose()
}

// PrependMessages inserts earlier before the client's messages, marked as read.
func (c *Client) PrependMessages(earlier []Message) {
	c.updateState(func() { c.messages, c.readIndex = slices.Concat(earlier, c.messages), c.readIndex+len(earlier) })
}

// Drain removes and returns all received messages. If there are none, it waits up to timeout. isOpen is false once
// the socket has closed.
func (c *Client) Drain(timeout time.Duration) (messages []Message, isOpen bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if changed := c.changed; len(c.messages) == 0 && !c.closed {
		c.mu.Unlock()
		select {
		case <-changed:
		case <-time.After(timeout):
		}
		c.mu.Lock()
	}
	messages, c.messages, c.readIndex = c.messages, nil, 0
	return messages, !c.closed
}
