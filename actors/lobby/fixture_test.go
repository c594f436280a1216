package lobby_test

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/actors/lobby"
	"felt/actors/messages"
	"felt/actors/room"
	"felt/actors/seat"
	"felt/actors/system"
	"felt/protocol/rooms"
	"felt/protocol/table"
	"felt/protocol/wire"
	"felt/storage/roomlog"
)

const (
	maxRooms                     = 2
	postMatchGrace, destroyAfter = time.Minute, time.Minute
	loadLatency                  = 10 * time.Millisecond
	actionTimeout                = 30 * time.Second
)

// fakeLog is an in-memory room.Log. It commits the writes in order, on one goroutine.
type fakeLog struct {
	queue chan roomlog.Pending

	mu        *sync.Mutex // fixture.mu
	rooms     map[string]roomlog.Room
	loadCount int
	loadErr   error
}

func (l *fakeLog) Append(pending roomlog.Pending) { l.queue <- pending }
func (*fakeLog) CountMatches(int)                 {}
func (*fakeLog) GetLease() *roomlog.Lease         { return nil }

func (l *fakeLog) commitWrites() {
	for pending := range l.queue {
		l.storeWrite(pending.GetWrite())
		pending.OnCommitted()
	}
}

func (l *fakeLog) AppendWrite(write roomlog.Write) { l.storeWrite(&write) }

// storeWrite keeps only the log of the latest hand, as roomlog does once earlier hands are journaled.
func (l *fakeLog) storeWrite(write *roomlog.Write) {
	l.mu.Lock()
	defer l.mu.Unlock()
	stored := l.rooms[write.RoomID]
	if len(write.State) > 0 {
		stored.ID, stored.Code, stored.State = write.RoomID, write.Code, bytes.Clone(write.State)
	}
	for _, entry := range write.Entries {
		if entry.Step == 0 {
			stored.Hands = [][][]byte{nil}
		}
		stored.Hands = [][][]byte{append(slices.Clip(stored.Hands[0]), bytes.Clone(entry.Data))}
	}
	if write.ShouldDelete {
		delete(l.rooms, write.RoomID)
	} else if write.HasChanges() {
		l.rooms[write.RoomID] = stored
	}
}

func (l *fakeLog) loadRoom(_ context.Context, roomID string) (roomlog.Room, error) {
	time.Sleep(loadLatency)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.loadCount++
	return l.rooms[roomID], l.loadErr
}

// fakeJournal is a room.Journal that discards hands.
type fakeJournal struct{}

func (fakeJournal) Prepare(string, table.Log) roomlog.FinishedHand { return nil }
func (fakeJournal) RepairFiles(string)                             {}
func (fakeJournal) Finalize(_ string, onDone func(error))          { onDone(nil) }

// fixture is a lobby with real room, seat and match actors. Its methods return when all actors are idle.
type fixture struct {
	t            *testing.T
	system       *system.System
	log          *fakeLog
	suspension   room.Suspension
	pid          *actor.PID
	clientKind   *system.Kind
	requestCount uint64
	// mu guards log and every client. The test goroutine holds it, except in runUntilIdle.
	mu *sync.Mutex
}

// runWithLobby runs test on fake time.
func runWithLobby(t *testing.T, test func(t *testing.T, f *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		s := system.New(clockwork.NewRealClock(), zerolog.Nop(), prometheus.NewRegistry())
		log := &fakeLog{queue: make(chan roomlog.Pending, 1000), mu: new(sync.Mutex), rooms: map[string]roomlog.Room{}}
		go log.commitWrites()
		f := &fixture{t: t, system: s, log: log, mu: log.mu, pid: lobby.GetPID(s), clientKind: s.RegisterKind("client", system.Inline, system.StopChildren)}
		lobby.Spawn(lobby.Options{
			Rooms: room.NewService(room.Options{
				System: s, Log: log, Journal: fakeJournal{}, Suspension: &f.suspension, RoomRouter: f.pid,
				Seats:         s.RegisterKind("seat", system.Inline, system.RestartChildren),
				Matches:       s.RegisterKind("match", system.Inline, system.RestartChildren),
				SeatTimeouts:  seat.Timeouts{Lock: time.Minute, Grace: time.Minute, SitOut: room.SitOutTimeout},
				NextHandDelay: time.Second, PostMatchGrace: postMatchGrace, DestroyAfter: destroyAfter,
			}),
			Defaults:   rooms.Settings{MaxSeats: rooms.MaxSeats, StartStack: 500, SmallBlind: 5, BigBlind: 10, ActionTimeoutMs: actionTimeout.Milliseconds()},
			MinPlayers: 2, MaxRooms: maxRooms, LoadRoom: log.loadRoom,
		})
		f.mu.Lock()
		defer func() {
			f.runUntilIdle(func() { s.Root.Stop(f.pid) })
			f.advanceClock(2 * time.Second) // lets Proto.Actor's dead-letter throttle exit
			close(log.queue)
		}()
		test(t, f)
	})
}

// runUntilIdle calls trigger with f.mu unlocked, and waits until all actors are idle.
func (f *fixture) runUntilIdle(trigger func()) {
	f.mu.Unlock()
	defer f.mu.Lock()
	trigger()
	synctest.Wait()
}

func (f *fixture) advanceClock(duration time.Duration) {
	f.runUntilIdle(func() { time.Sleep(duration) })
}

func (f *fixture) sendRequest(message any) {
	f.runUntilIdle(func() { f.system.Root.Send(f.pid, message) })
}

func (f *fixture) countRooms() lobby.RoomCount {
	f.t.Helper()
	result, err := f.system.Root.RequestFuture(f.pid, &lobby.RoomCount{}, time.Second).Result()
	require.NoError(f.t, err)
	count, _ := result.(*lobby.RoomCount)
	return *count
}

// client replaces a connection actor, and records what it receives.
type client struct {
	fixture *fixture
	userID  string
	pid     *actor.PID
	// responses is indexed by Caller.Serial. An error response decodes to an Ack with Code set and OK false.
	responses    map[uint64]rooms.Ack
	roomPIDs     map[string]*actor.PID
	seatFound    messages.SeatFound
	movedRoomIDs []string
}

func (f *fixture) connectUser(userID string) *client {
	c := &client{fixture: f, userID: userID, responses: map[uint64]rooms.Ack{}, roomPIDs: map[string]*actor.PID{}}
	f.runUntilIdle(func() { c.pid = f.clientKind.Spawn(f.system.Root, c) })
	return c
}

func (c *client) Receive(ctx actor.Context) {
	c.fixture.mu.Lock()
	defer c.fixture.mu.Unlock()
	switch msg := ctx.Message().(type) {
	case *messages.Delivery:
		if msg.Route != nil {
			c.roomPIDs[msg.Route.RoomID] = msg.Route.Room
		}
		if len(msg.Response) > 0 {
			var response rooms.Ack
			if err := json.NewDecoder(bytes.NewReader(wire.GetPayload(msg.Response))).Decode(&response); err != nil {
				c.fixture.t.Errorf("decode response %d: %v", msg.Serial, err)
			}
			c.responses[msg.Serial] = response
		}
		msg.Release()
	case *messages.SeatFound:
		c.seatFound = *msg
	case *messages.RoomMoved:
		c.movedRoomIDs = append(c.movedRoomIDs, msg.RoomID)
	}
}

// postRequest sends request without advancing the clock, and returns its key in c.responses.
func (c *client) postRequest(request rooms.Request) (serial uint64) {
	c.fixture.requestCount++
	serial = c.fixture.requestCount
	if request.RequestID == "" {
		request.RequestID = strconv.FormatUint(serial, 10)
	}
	c.fixture.sendRequest(&messages.Request{Conn: c.pid, UserID: c.userID, DisplayName: c.userID, Serial: serial, Request: request})
	return serial
}

// requireResponse sends request and requires a response with expectedCode, which is empty for an ack.
func (c *client) requireResponse(expectedCode rooms.Code, request rooms.Request) rooms.Ack {
	c.fixture.t.Helper()
	serial := c.postRequest(request)
	if _, hasResponse := c.responses[serial]; !hasResponse {
		c.fixture.advanceClock(loadLatency)
	}
	require.Contains(c.fixture.t, c.responses, serial, "no response to %s", request.Type)
	require.Equal(c.fixture.t, expectedCode, c.responses[serial].Code, request.Type)
	return c.responses[serial]
}

func (c *client) requireAck(request rooms.Request) rooms.Ack {
	c.fixture.t.Helper()
	return c.requireResponse("", request)
}

func (c *client) createRoom() rooms.Ack {
	c.fixture.t.Helper()
	return c.requireAck(rooms.Request{Type: rooms.RequestCreate})
}

func (c *client) findSeat() messages.SeatFound {
	c.fixture.sendRequest(&messages.FindSeat{Conn: c.pid, UserID: c.userID})
	return c.seatFound
}

// hasRoomActor reports whether the actor in the latest Route that c received for roomID is running.
func (c *client) hasRoomActor(roomID string) bool {
	require.Contains(c.fixture.t, c.roomPIDs, roomID)
	_, isRegistered := c.fixture.system.ProcessRegistry.Get(c.roomPIDs[roomID])
	return isRegistered
}

func buildJoin(created rooms.Ack) rooms.Request {
	return rooms.Request{Type: rooms.RequestJoin, RoomCode: created.RoomCode}
}

// startMatch returns the ack of owner's room.create.
func startMatch(owner, guest *client) rooms.Ack {
	created := owner.createRoom()
	guest.requireAck(buildJoin(created))
	for _, c := range []*client{owner, guest} {
		c.requireAck(rooms.Request{Type: rooms.RequestReady, RoomID: created.RoomID, Ready: true})
	}
	owner.requireAck(rooms.Request{Type: rooms.RequestStart, RoomID: created.RoomID})
	return created
}

// createUnloadedRoom plays a one-hand match, and returns at the time at which its room is unloaded.
func createUnloadedRoom(owner, guest *client) rooms.Ack {
	created := startMatch(owner, guest)
	owner.requireAck(rooms.Request{Type: rooms.RequestEndMatch, RoomID: created.RoomID})
	owner.fixture.advanceClock(actionTimeout + postMatchGrace + destroyAfter) // the small blind folds by timeout
	return created
}
