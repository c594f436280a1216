package room

import (
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/audience"
	"felt/actors/messages"
	"felt/protocol/rooms"
	"felt/protocol/wire"
)

// MaxSpectators is how many connections may watch one room.
const MaxSpectators = 500

// spectatorFlushDelay keeps the players' writes from queuing behind those of the spectators, and bounds the rate of
// broadcasts. It is real time, not the game clock, because it only schedules I/O.
const spectatorFlushDelay = 100 * time.Millisecond

// watchRequest is an accepted room.watch. It passes from the room through the match, which sets state, to the feed.
type watchRequest struct {
	request *messages.Request
	ack     rooms.Ack
	route   *messages.Route
	feedPID *actor.PID
	state   []byte
}

// The other messages of a spectatorFeed.
type (
	// spectatorAdded asks the room for a spectatorFrames with its snapshot and chat history.
	spectatorAdded  struct{ connection *actor.PID }
	spectatorFrames struct {
		connection *actor.PID
		frames     []byte
	}
	removeSpectator     struct{ connection *actor.PID }
	removeAllSpectators struct{}
	flushFrames         struct{}
)

// spectatorFeed sends a room's public messages to its spectators. It has its own goroutine, so the match sends
// to one recipient. Messages that arrive within spectatorFlushDelay share a broadcast, so its mailbox stays short.
type spectatorFeed struct {
	service       *Service
	roomID        string
	audience      audience.Set
	pendingFrames []byte
	flushTimer    *time.Timer
}

// GetLabel implements system.Labelled.
func (f *spectatorFeed) GetLabel() string { return f.roomID }

func (f *spectatorFeed) Receive(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case *messages.Delivery:
		if self := ctx.Self(); f.flushTimer == nil {
			f.flushTimer = time.AfterFunc(spectatorFlushDelay, func() { f.service.System.Root.Send(self, flushFrames{}) })
		}
		f.pendingFrames = append(append(f.pendingFrames, msg.Shared...), msg.Closing...)
		msg.Release()
	case flushFrames:
		f.flushFrames(ctx)
	case *watchRequest:
		f.flushFrames(ctx)
		f.addSpectator(ctx, msg)
	case spectatorFrames:
		if f.flushFrames(ctx); f.audience.HasConnection(msg.connection) {
			ctx.Send(msg.connection, &messages.Delivery{Shared: msg.frames})
		}
	case removeSpectator:
		f.audience.RemoveSpectator(msg.connection)
		ctx.Unwatch(msg.connection)
	case *actor.Terminated:
		f.audience.RemoveSpectator(msg.GetWho())
	case removeAllSpectators:
		removed := &rooms.RoomRemoved{Envelope: rooms.NewEnvelope(rooms.TypeRoomRemoved, f.service.System.GetUnixMilli()), RoomID: f.roomID}
		f.pendingFrames = wire.AppendFrame(f.pendingFrames, removed)
		f.flushFrames(ctx)
		f.removeAll(ctx)
	case *actor.Stopping:
		// The room may be restarting or moving. Each connection repeats its room.watch.
		f.flushFrames(ctx)
		f.audience.Broadcast(ctx, &messages.RoomMoved{RoomID: f.roomID})
		f.removeAll(ctx)
	}
}

func (f *spectatorFeed) flushFrames(ctx actor.Context) {
	if f.flushTimer != nil {
		f.flushTimer.Stop()
		f.flushTimer = nil
	}
	if len(f.pendingFrames) > 0 {
		f.audience.Broadcast(ctx, &messages.Delivery{Shared: f.pendingFrames})
		f.pendingFrames = nil
	}
}

func (f *spectatorFeed) removeAll(ctx actor.Context) {
	for _, spectator := range f.audience.All() {
		ctx.Unwatch(spectator.Connection)
	}
	f.audience = audience.Set{}
}

func (f *spectatorFeed) addSpectator(ctx actor.Context, watch *watchRequest) {
	request := watch.request
	f.audience.RemoveSpectator(request.Conn)
	if !f.audience.AddSpectator(audience.Member{UserID: request.UserID, Connection: request.Conn}, MaxSpectators) {
		err := rooms.RequestErrorf(rooms.CodeRoomFull, "This room already has %d spectators.", MaxSpectators).WithReason("spectatorsFull")
		ctx.Send(request.Conn, request.Reject(err, f.service.System.GetUnixMilli()))
		return
	}
	ctx.Watch(request.Conn)
	response := request.Accept(&watch.ack)
	response.Shared, response.Route = watch.state, watch.route
	ctx.Send(request.Conn, response)
	ctx.Send(ctx.Parent(), spectatorAdded{request.Conn})
}

// addSpectator spawns the feed at a room's first room.watch.
func (r *Actor) addSpectator(ctx actor.Context, request *messages.Request, ack rooms.Ack) {
	if r.feedPID == nil {
		r.feedPID = r.service.feeds.Spawn(ctx, &spectatorFeed{service: r.service, roomID: r.state.ID})
	}
	route := &messages.Route{RoomID: r.state.ID, Epoch: r.outbox.fencingToken.Epoch, Room: ctx.Self(), IsSpectator: true}
	watch := &watchRequest{request: request, ack: ack, route: route, feedPID: r.feedPID}
	if r.matchPID != nil {
		r.outbox.sendMessage(r.matchPID, watch)
	} else {
		r.outbox.sendMessage(r.feedPID, watch)
	}
}

func (r *Actor) handleSpectatorAdded(connection *actor.PID, now int64) {
	if r.state.Settings.Spectators {
		r.outbox.sendMessage(r.feedPID, spectatorFrames{connection, r.encodeRoomState(now)})
	} else { // spectating was disabled after the request was accepted
		r.outbox.sendMessage(r.feedPID, removeAllSpectators{})
	}
}
