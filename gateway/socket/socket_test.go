package socket

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/config"
	"felt/gateway/api"
	"felt/storage/ratelimit"
)

const testMaxMessageBytes = 300

// echoListener echoes each message, and reports the close.
type echoListener struct {
	socket *Socket
	closed chan struct{}
}

func (e *echoListener) OnMessage(text []byte) {
	e.socket.Write(ws.MustCompileFrame(ws.NewTextFrame(text)))
}
func (e *echoListener) OnControlFrame() {}
func (e *echoListener) OnClose()        { close(e.closed) }

type fixture struct {
	t        *testing.T
	hub      *Hub
	url      string
	accepted chan *echoListener
}

// runOnEachTransport runs test on this system's transport and on the portable one.
func runOnEachTransport(t *testing.T, test func(*testing.T, *fixture)) {
	native, err := newTransport(noPacer{})
	require.NoError(t, err)
	for name, transport := range map[string]transport{"native": native, "goroutines": goroutineTransport{}} {
		t.Run(name, func(t *testing.T) { test(t, newFixture(t, transport)) })
	}
}

func newFixture(t *testing.T, transport transport) *fixture {
	f := &fixture{t: t, hub: newHub(transport, prometheus.NewRegistry(), true), accepted: make(chan *echoListener, MaxSocketsPerAddress+1)}
	a := api.New(http.NewServeMux(), config.Config{}, ratelimit.NewMemory(clockwork.NewRealClock()), zerolog.Nop())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if socket := f.hub.Accept(a, w, request, testMaxMessageBytes); socket != nil {
			listener := &echoListener{socket: socket, closed: make(chan struct{})}
			socket.Listen(listener)
			f.accepted <- listener
		}
	}))
	t.Cleanup(f.hub.Close)
	t.Cleanup(server.Close)
	f.url = server.URL
	return f
}

func (f *fixture) dialServer() (net.Conn, *echoListener) {
	conn, _, _, err := ws.Dial(f.t.Context(), "ws"+strings.TrimPrefix(f.url, "http"))
	require.NoError(f.t, err)
	require.NoError(f.t, conn.SetDeadline(time.Now().Add(time.Minute)))
	f.t.Cleanup(func() { _ = conn.Close() })
	return conn, <-f.accepted
}

func buildMaskedFrame(op ws.OpCode, final bool, payload string) []byte {
	return ws.MustCompileFrame(ws.MaskFrame(ws.NewFrame(op, final, []byte(payload))))
}

func requireFrame(t *testing.T, stream io.Reader, op ws.OpCode, payload string) {
	t.Helper()
	frame, err := ws.ReadFrame(stream)
	require.NoError(t, err)
	require.Equal(t, []any{op, payload}, []any{frame.Header.OpCode, string(frame.Payload)})
}

func TestMessagesAreReassembledFromChunksOfAnySize(t *testing.T) {
	longText := strings.Repeat("x", testMaxMessageBytes)
	stream := slices.Concat(
		buildMaskedFrame(ws.OpText, false, "caf\xc3"), buildMaskedFrame(ws.OpPing, true, "between"), buildMaskedFrame(ws.OpContinuation, false, ""),
		buildMaskedFrame(ws.OpContinuation, true, "\xa9"), buildMaskedFrame(ws.OpText, true, longText), buildMaskedFrame(ws.OpText, true, ""),
	)
	runOnEachTransport(t, func(t *testing.T, f *fixture) {
		conn, _ := f.dialServer()
		for _, size := range []int{1, 3, 100, len(stream)} {
			for chunk := range slices.Chunk(stream, size) {
				_, err := conn.Write(chunk)
				require.NoError(t, err)
			}
			requireFrame(t, conn, ws.OpPong, "between")
			for _, message := range []string{"café", longText, ""} {
				requireFrame(t, conn, ws.OpText, message)
			}
		}
	})
}

func TestCloseFramesAndInvalidFramesCloseTheSocket(t *testing.T) {
	halfText := strings.Repeat("x", testMaxMessageBytes/2+1)
	cases := map[string]struct {
		stream []byte
		code   ws.StatusCode
	}{
		"a normal close":             {buildMaskedFrame(ws.OpClose, true, "\x03\xe8"), 1000},
		"a reserved code":            {buildMaskedFrame(ws.OpClose, true, "\x03\xed"), 1002},
		"no mask":                    {ws.MustCompileFrame(ws.NewTextFrame([]byte("hi"))), 1002},
		"an unexpected continuation": {buildMaskedFrame(ws.OpContinuation, true, "hi"), 1002},
		"a long ping":                {buildMaskedFrame(ws.OpPing, true, halfText), 1002},
		"not UTF-8":                  {buildMaskedFrame(ws.OpText, true, "\xff"), 1007},
		"a megabyte":                 {buildMaskedFrame(ws.OpText, true, strings.Repeat("x", 1<<20)), 1009},
		"too many fragments":         {slices.Concat(buildMaskedFrame(ws.OpText, false, halfText), buildMaskedFrame(ws.OpContinuation, false, halfText)), 1009},
	}
	runOnEachTransport(t, func(t *testing.T, f *fixture) {
		for name, c := range cases {
			conn, listener := f.dialServer()
			_, err := conn.Write(c.stream)
			require.NoError(t, err, name)
			frame, err := ws.ReadFrame(conn)
			require.NoError(t, err, name)
			code, _ := ws.ParseCloseFrameData(frame.Payload)
			require.Equal(t, c.code, code, name)
			_, err = ws.ReadFrame(conn)
			require.ErrorIs(t, err, io.EOF, name)
			<-listener.closed
		}
	})
}

func TestSlowReaderLosesNoFramesBelowMaxBacklog(t *testing.T) {
	runOnEachTransport(t, func(t *testing.T, f *fixture) {
		conn, listener := f.dialServer()
		require.NoError(t, conn.(*net.TCPConn).SetReadBuffer(64<<10))
		payload := strings.Repeat("x", 50_000)
		frame := ws.MustCompileFrame(ws.NewTextFrame([]byte(payload)))
		// Each round stays within the limit; together they overflow the kernel's first buffers.
		for range 8 {
			for range MaxBacklog / len(frame) {
				listener.socket.WriteJoined([4][]byte{frame[:10], nil, frame[10:]}, false)
			}
			for range MaxBacklog / len(frame) {
				requireFrame(t, conn, ws.OpText, payload)
			}
		}
		for sent := 0; f.hub.CountOpenSockets() > 0; sent += len(frame) {
			require.Less(t, sent, 64<<20)
			listener.socket.Write(frame)
		}
		<-listener.closed
		require.Zero(t, f.hub.totalBacklog.Load())

		f.hub.totalBacklog.Add(maxTotalBacklog) // simulates the backlogs of many other sockets
		require.False(t, f.hub.isBacklogAllowed(len(frame)))
		require.True(t, f.hub.isBacklogAllowed(reducedMaxBacklog))
	})
}

func TestSocketsPerAddressAreLimited(t *testing.T) {
	runOnEachTransport(t, func(t *testing.T, f *fixture) {
		for range MaxSocketsPerAddress - 1 {
			require.True(t, f.hub.acquireSlot("127.0.0.1"))
			defer f.hub.releaseSlot("127.0.0.1")
		}
		conn, listener := f.dialServer()
		_, _, _, err := ws.Dial(t.Context(), "ws"+strings.TrimPrefix(f.url, "http"))
		require.Equal(t, ws.StatusError(http.StatusTooManyRequests), err)
		require.NoError(t, conn.Close())
		<-listener.closed
		f.dialServer()
	})
}

// recordingLink is a link and a listener that records every write and callback.
type recordingLink struct{ bytes.Buffer }

func (r *recordingLink) startReading()          {}
func (r *recordingLink) closeWrite()            {}
func (r *recordingLink) close()                 {}
func (r *recordingLink) write(data []byte) bool { r.Write(data); return true }
func (r *recordingLink) OnMessage(text []byte)  { r.WriteString("message " + string(text)) }
func (r *recordingLink) OnControlFrame()        { r.WriteString("control frame") }
func (r *recordingLink) OnClose()               { r.WriteString("closed") }

func FuzzParseInput(f *testing.F) {
	f.Add(slices.Concat(buildMaskedFrame(ws.OpText, false, "a"), buildMaskedFrame(ws.OpPing, true, "b"), buildMaskedFrame(ws.OpContinuation, true, "c")), uint8(2))
	f.Add([]byte("\x81\xff\x7f\xff\xff\xff\xff\xff\xff\xffmask"), uint8(0))
	f.Fuzz(func(t *testing.T, stream []byte, size uint8) {
		parseInChunks := func(size int) string {
			recording := &recordingLink{}
			socket := &Socket{hub: &Hub{coalescer: newWriteCoalescer()}, link: recording, maxMessageBytes: testMaxMessageBytes}
			socket.isReleased.Store(true)
			socket.Listen(recording)
			for chunk := range slices.Chunk(slices.Clone(stream), size) {
				socket.parseInput(chunk)
				require.LessOrEqual(t, len(socket.partialFrame)+len(socket.fragments), testMaxMessageBytes+ws.MaxHeaderSize+ws.MaxControlFramePayloadSize+size)
			}
			return recording.String()
		}
		require.Equal(t, parseInChunks(len(stream)+1), parseInChunks(int(size)+1))
	})
}
