package connection_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/actors/connection"
	"felt/actors/messages"
	"felt/actors/system"
	"felt/protocol/rooms"
	"felt/protocol/wire"
	"felt/storage/ratelimit"
)

const roomID, roomAddress = "r_0123456789", "room-node:7003"

// fakeSocket records each frame as "TYPE REQUEST_ID CODE".
type fakeSocket struct {
	mu        sync.Mutex
	listener  connection.Listener
	frames    []string
	pingCount int
	closeCode int
}

func (s *fakeSocket) withLock(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	work()
}

func (s *fakeSocket) Listen(listener connection.Listener) {
	s.withLock(func() { s.listener = listener })
}
func (s *fakeSocket) Ping() { s.withLock(func() { s.pingCount++ }) }

func (s *fakeSocket) Write(frame []byte) {
	var message struct{ Type, RequestID, Code string }
	if err := json.Unmarshal(wire.GetPayload(frame), &message); err != nil {
		panic(err)
	}
	s.withLock(func() {
		s.frames = append(s.frames, strings.TrimSpace(message.Type+" "+message.RequestID+" "+message.Code))
	})
}

func (s *fakeSocket) WriteJoined(parts [4][]byte, _ bool) {
	for _, frame := range parts {
		if frame != nil {
			s.Write(frame)
		}
	}
}

func (s *fakeSocket) Close(code int, _ string) {
	s.withLock(func() { s.closeCode = cmp.Or(s.closeCode, code) })
}

type fakeVerifier struct{ err atomic.Pointer[error] }

func (*fakeVerifier) IsCached(string) bool { return false }

func (v *fakeVerifier) Verify(context.Context, string) error {
	return *cmp.Or(v.err.Load(), new(error))
}

// sentMessage is a message that the connection sent to the router or to an actor on another node.
type sentMessage struct {
	recipientID string
	message     any
}

// fakeProcess replaces the router and every actor on another node.
type fakeProcess struct {
	actor.Process
	fixture *fixture
}

func (p fakeProcess) SendUserMessage(pid *actor.PID, envelope any) {
	if findSeat, ok := envelope.(*messages.FindSeat); ok {
		p.fixture.connection.Store(findSeat.Conn)
		p.fixture.system.Root.Send(findSeat.Conn, &messages.SeatFound{})
		return
	}
	p.fixture.sent <- sentMessage{pid.GetId(), actor.UnwrapEnvelopeMessage(envelope)}
}

// fixture is one player's connection on fake time.
type fixture struct {
	t          *testing.T
	system     *system.System
	service    *connection.Service
	verifier   fakeVerifier
	socket     *fakeSocket
	connection atomic.Pointer[actor.PID]
	sent       chan sentMessage
}

// runWithFixture sets the join and action limits to 2 per minute.
func runWithFixture(t *testing.T, test func(f *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		clock := clockwork.NewRealClock()
		f := &fixture{t: t, system: system.New(clock, zerolog.Nop(), prometheus.NewRegistry()), sent: make(chan sentMessage, 100)}
		process := fakeProcess{fixture: f}
		f.system.ProcessRegistry.RegisterAddressResolver(func(*actor.PID) (actor.Process, bool) { return process, true })
		router, _ := f.system.ProcessRegistry.Add(process, "router")
		rule := ratelimit.Rule{Count: 2, Per: time.Minute}
		f.service = connection.NewService(connection.Options{
			System: f.system, RoomRouter: router, Verifier: &f.verifier, SessionTTL: time.Hour, RecheckEveryActions: 100,
			Limits: &connection.Limits{Store: ratelimit.NewMemory(clock), Clock: clock, Log: zerolog.Nop(), Create: rule, Join: rule, Action: rule, Reconnect: rule},
		})
		f.openSocket()
		test(f)
		require.Empty(t, f.sent, "unexpected messages")
		require.NoError(t, f.system.Root.StopFuture(f.service.Registry).Wait())
		time.Sleep(2 * time.Second) // lets the goroutine of Proto.Actor's dead-letter throttle exit
	})
}

func (f *fixture) openSocket() {
	f.socket = &fakeSocket{}
	f.service.RegisterConnection(connection.User{ID: "user", Credential: "cookie", Address: "client"}, f.socket)
	f.requireFrames("session.ready")
}

// sendRequest sends a request from the client. fields is JSON members, each preceded by a comma.
func (f *fixture) sendRequest(requestType rooms.RequestType, requestID, fields string) {
	f.socket.listener.OnMessage(fmt.Appendf(nil, `{"type":%q,"requestId":%q%s}`, requestType, requestID, fields))
	synctest.Wait()
}

func (f *fixture) sendJoin(requestID string) {
	f.sendRequest(rooms.RequestJoin, requestID, `,"roomCode":"ABCDEF"`)
}

func (f *fixture) sendAction(requestID string) {
	f.sendRequest(rooms.RequestAction, requestID, `,"roomId":"`+roomID+`","matchId":"m","handId":"h","turnId":1,"clientActionId":"c","action":"fold"`)
}

func (f *fixture) sendToConnection(message any) {
	f.system.Root.Send(f.connection.Load(), message)
	synctest.Wait()
}

func (f *fixture) publishEvent(event messages.RouteEvent) {
	f.system.EventStream.Publish(event)
	synctest.Wait()
}

// restoreLink also consumes the registry's repeated kick.
func (f *fixture) restoreLink(address string) {
	f.publishEvent(&messages.LinkRestored{Address: address})
	require.True(f.t, takeMessage[*connection.Kick](f, "connections").Replaced)
}

func takeMessage[T any](f *fixture, recipientID string) T {
	f.t.Helper()
	synctest.Wait()
	require.NotEmpty(f.t, f.sent, "no message for "+recipientID)
	sent := <-f.sent
	require.Equal(f.t, recipientID, sent.recipientID)
	message, ok := sent.message.(T)
	require.True(f.t, ok, "unexpected %T", sent.message)
	return message
}

// takeRequest requires that exactly one message was sent: the request with requestID, or a resync for "".
func (f *fixture) takeRequest(recipientID, requestID string) *messages.Request {
	f.t.Helper()
	request := takeMessage[*messages.Request](f, recipientID)
	require.Equal(f.t, []any{requestID, requestID == "", 0}, []any{request.RequestID, request.Resync, len(f.sent)})
	return request
}

func (f *fixture) acceptRequest(request *messages.Request, route *messages.Route) {
	delivery := request.Accept(new(request.BuildAck(0)))
	delivery.Route = route
	f.sendToConnection(delivery)
}

func (f *fixture) rejectRequest(request *messages.Request, code rooms.Code) {
	f.sendToConnection(request.Reject(rooms.NewRequestError(code, "rejected"), 0))
}

// buildRoute returns PIDs with the IDs "roomEPOCH" and "matchEPOCH".
func buildRoute(epoch int64) *messages.Route {
	return &messages.Route{
		RoomID: roomID, Epoch: epoch, Room: actor.NewPID(roomAddress, fmt.Sprint("room", epoch)), Match: actor.NewPID(roomAddress, fmt.Sprint("match", epoch)),
	}
}

func (f *fixture) joinRoom() {
	f.sendJoin("join")
	f.acceptRequest(f.takeRequest("router", "join"), buildRoute(0))
	f.requireFrames("ack join")
}

// requireFrames checks the frames written since its last call.
func (f *fixture) requireFrames(expected ...string) {
	f.t.Helper()
	synctest.Wait()
	f.socket.withLock(func() {
		require.Equal(f.t, expected, f.socket.frames)
		f.socket.frames = nil
	})
}
