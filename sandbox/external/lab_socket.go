package external

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"felt/protocol/lab"
	"felt/protocol/wire"
)

const (
	labSocketPath = "/ws/bot"
	// pingInterval is the hosted lab's. A bot may treat a longer silence as a network failure.
	pingInterval = 20 * time.Second
)

func (s *labSession) serveConnections(listener net.Listener, emit func(event)) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+labSocketPath, func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(strings.TrimSpace(token)), []byte(s.token)) != 1 {
			http.Error(w, "Send FELT_TOKEN in the header Authorization: Bearer <token>.", http.StatusUnauthorized)
			return
		}
		connection, buffers, _, err := ws.UpgradeHTTP(r, w)
		if connection != nil {
			defer func() { _ = connection.Close() }()
		}
		if err == nil {
			s.serveSocket(connection, buffers.Reader, emit)
		}
	})
	_ = http.Serve(listener, routes) // Serve returns when process.stop closes the listener.
}

// serveSocket answers the first hello, and emits every later message.
func (s *labSession) serveSocket(connection net.Conn, source io.Reader, emit func(event)) {
	closed := make(chan struct{})
	defer close(closed)
	go sendPings(connection, closed)
	handleControl := wsutil.ControlFrameHandler(connection, ws.StateServerSide)
	reader := &wsutil.Reader{Source: source, State: ws.StateServerSide, MaxMessageSize: lab.MaxMessageBytes, OnIntermediate: handleControl}
	for isAccepted := false; ; {
		text, err := readMessage(reader, handleControl)
		switch {
		case errors.Is(err, wsutil.ErrMessageTooLarge):
			emit(event{kind: eventFailed, err: fmt.Errorf("it sent a message of over %d bytes", lab.MaxMessageBytes)})
			return
		case err != nil:
			emit(event{kind: eventDisconnected, connection: connection})
			return
		case isAccepted:
			emit(event{kind: eventMessage, text: text})
			continue
		}
		// The next read reports a connection on which a write has failed.
		isHello, _, parseError := lab.Parse(text)
		if isAccepted = isHello; isAccepted {
			_, _ = connection.Write(s.encodeAcceptance())
			emit(event{kind: eventConnected, connection: connection})
		} else {
			_, _ = connection.Write(wire.EncodeFrame(cmp.Or(parseError, lab.NewHelloRequiredError())))
		}
	}
}

// readMessage returns the next data message, and passes control frames to handleControl.
func readMessage(reader *wsutil.Reader, handleControl wsutil.FrameHandlerFunc) ([]byte, error) {
	for {
		header, err := reader.NextFrame()
		if err != nil {
			return nil, err
		}
		if !header.OpCode.IsControl() {
			return io.ReadAll(reader)
		}
		if err := handleControl(header, reader); err != nil {
			return nil, err
		}
	}
}

func sendPings(connection net.Conn, closed <-chan struct{}) {
	for ticks := time.Tick(pingInterval); ; {
		select {
		case <-ticks:
			_, _ = connection.Write(ws.CompiledPing) // The reader reports a broken connection.
		case <-closed:
			return
		}
	}
}

func (s *labSession) closeConnection(connection net.Conn) {
	frame := ws.NewCloseFrame(ws.NewCloseFrameBody(lab.CloseRevoked, "no match follows"))
	_, _ = connection.Write(ws.MustCompileFrame(frame)) // The program may have exited already.
}
