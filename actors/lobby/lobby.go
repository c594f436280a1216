// Package lobby is the actor that creates and supervises rooms, and routes requests to them by room ID or code. It
// also indexes rooms by seated user.
package lobby

import (
	"container/list"
	"context"
	"maps"
	"slices"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/actors/room"
	"felt/actors/system"
	"felt/protocol/ids"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/storage/roomlog"
	"felt/storage/tokens"
)

// maxCodeAttempts is the number of random room codes tried before room creation fails.
const maxCodeAttempts = 4

// Options configure the lobby.
type Options struct {
	Rooms      *room.Service
	Defaults   rooms.Settings
	MinPlayers int
	MaxRooms   int
	// LoadRoom reads one room from storage.
	LoadRoom func(ctx context.Context, roomID string) (roomlog.Room, error)
}

// RestoreRooms recovers stored rooms. The sender, if any, receives a *RoomCount after they are spawned.
type RestoreRooms struct{ Rooms []roomlog.Room }

// UnloadRooms stops the room RoomID, or every room if RoomID is empty. The stored state is kept for the next
// owner.
type UnloadRooms struct {
	RoomID string
	// Epoch must equal the room's fencing epoch, so that a room that this node has taken over again keeps running.
	Epoch int64
}

// RoomCount is both the request for the number of open rooms and running matches, and the response.
type RoomCount struct{ Rooms, Matches int }

type lobby struct {
	Options
	system   *system.System
	roomKind *system.Kind

	byID, byCode, byActor map[string]*entry
	// byCreationKey indexes rooms by the request that created them, so that a retry creates no second room.
	byCreationKey map[string]*entry
	// byUser lists the rooms in which a user has a seat, most recently attached last.
	byUser map[string][]*entry
	// reservedCodes holds the codes of stored rooms whose recovery failed.
	reservedCodes map[string]bool
	count         RoomCount
	// unloadedRooms holds the *entry of each room that has no actor, in the order of unloading.
	unloadedRooms list.List
	expiryTimer   system.Timer
}

type entry struct {
	pid                   *actor.PID
	id, code, creationKey string
	creatorConn           *actor.PID
	epoch, createdAt      int64
	phase                 rooms.RoomState
	memberIDs             []string
	// unloaded is set, and pid is nil, while the room is in storage only.
	unloaded *unloadedRoom
}

func (e *entry) wasLeftBy(userID string) bool {
	return e.phase != rooms.RoomCreated && !slices.Contains(e.memberIDs, userID)
}

const actorName = "lobby"

// GetPID returns the PID that Spawn will return, so that the lobby's dependencies can be constructed first.
func GetPID(s *system.System) *actor.PID { return s.Root.ActorSystem().NewLocalPID(actorName) }

// Spawn starts the lobby. It handles *messages.Request and *messages.TableDirective for any room, *messages.FindSeat, *RestoreRooms,
// *UnloadRooms, *RoomCount, and room.SuspensionChanged, which it forwards to every room.
func Spawn(options Options) *actor.PID {
	s := options.Rooms.System
	return s.RegisterKind("lobby", system.Detached, system.RestartChildren).SpawnNamed(s.Root, actorName, &lobby{
		Options: options, system: s, roomKind: s.RegisterKind("room", system.Inline, system.RestartChildren),
		byID: map[string]*entry{}, byCode: map[string]*entry{}, byActor: map[string]*entry{},
		byCreationKey: map[string]*entry{}, byUser: map[string][]*entry{}, reservedCodes: map[string]bool{},
	})
}

func (l *lobby) Receive(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case *messages.Request:
		l.routeRequest(ctx, msg)
	case *messages.TableDirective:
		l.routeDirective(ctx, msg)
	case *room.PlayAgain:
		// Without a RoomID, the new room handles the request as a join and does not create a third room.
		request := *msg.Request
		request.RoomID = ""
		l.createRoom(ctx, &request, msg.Request.RoomID, msg)
	case *room.Listing:
		if e := l.byID[msg.RoomID]; e != nil {
			l.updateListing(e, msg)
		}
	case *room.Unloaded:
		l.handleUnloaded(ctx, msg)
	case *roomLoaded:
		l.handleRoomLoaded(ctx, msg)
	case system.TimerFired:
		l.expiryTimer.Stop()
		l.deleteExpiredRooms(ctx)
	case *actor.Stopping:
		l.expiryTimer.Stop()
	case *messages.FindSeat:
		found := &messages.SeatFound{}
		if entries := l.byUser[msg.UserID]; len(entries) > 0 {
			found.RoomID, found.RoomCode = entries[len(entries)-1].id, entries[len(entries)-1].code
		}
		ctx.Send(msg.Conn, found)
	case *RestoreRooms:
		l.restoreRooms(ctx, msg.Rooms)
		ctx.Respond(new(l.count))
	case *UnloadRooms:
		l.handleUnloadRooms(ctx, msg)
	case *RoomCount:
		ctx.Respond(new(l.count))
	case room.SuspensionChanged:
		for _, e := range l.byActor {
			ctx.Send(e.pid, msg)
		}
	case *actor.Terminated:
		l.removeEntry(l.byActor[msg.GetWho().GetId()])
	}
}

func (l *lobby) routeRequest(ctx actor.Context, request *messages.Request) {
	if request.Type == rooms.RequestCreate {
		l.createRoom(ctx, request, request.UserID+" "+request.RequestID, nil)
		return
	}
	e := l.byID[request.RoomID]
	if request.RoomID == "" {
		e = l.byCode[request.RoomCode]
	}
	switch {
	case e != nil && e.unloaded != nil && e.unloaded.canReloadFor(request):
		l.reloadRoom(ctx, e, request)
	case e != nil && e.pid != nil:
		ctx.RequestWithCustomSender(e.pid, request, request.Conn)
	case l.Rooms.IsSuspended():
		l.rejectRequest(ctx, request, room.ErrSuspended) // the room may be unloaded but still stored
	default:
		l.rejectRequest(ctx, request, roomstate.GetPolicy(request.Type).GetNotFoundError())
	}
}

func (l *lobby) rejectRequest(ctx actor.Context, request *messages.Request, requestErr *rooms.RequestError) {
	ctx.Send(request.Conn, request.Reject(requestErr, l.system.GetUnixMilli()))
}

// createRoom forwards request to a new room, or to the room created with creationKey within IdempotencyWindowMs.
func (l *lobby) createRoom(ctx actor.Context, request *messages.Request, creationKey string, playAgain *room.PlayAgain) {
	now := l.system.GetUnixMilli()
	// A client may reuse a requestId on a new connection. That is a new request if the user has left the earlier room.
	e := l.byCreationKey[creationKey]
	if e != nil && e.pid != nil && now-e.createdAt < roomstate.IdempotencyWindowMs &&
		(playAgain != nil || e.creatorConn.Equal(request.Conn) || !e.wasLeftBy(request.UserID)) {
		ctx.RequestWithCustomSender(e.pid, request, request.Conn)
		return
	}
	settings, requestErr := l.Defaults.ApplyChange(request.Settings, l.MinPlayers)
	if requestErr == nil {
		requestErr = settings.CheckBuyIn(request.BuyIn)
	}
	code := l.generateUnusedCode()
	switch {
	case l.Rooms.IsSuspended():
		requestErr = room.ErrSuspended
	case l.count.Rooms >= l.MaxRooms:
		requestErr = rooms.RequestErrorf(rooms.CodeRoomCreateFailed, "The server already has its %d rooms.", l.MaxRooms)
	case code == "":
		requestErr = rooms.NewRequestError(rooms.CodeRoomCreateFailed, "No free room code was found.")
	}
	if requestErr != nil {
		l.rejectRequest(ctx, request, requestErr)
		return
	}
	state := roomstate.New(ids.FormatRoomID(tokens.NewID("")), code, request.UserID, settings, l.MinPlayers, now)
	var predecessor *actor.PID
	if playAgain != nil {
		predecessor = playAgain.PreviousPID
		state.CopyFrom(&playAgain.Previous, room.TokenSource{}, now)
	}
	newRoom := l.Rooms.NewActor(state, predecessor)
	e = l.addEntry(newRoom)
	l.spawnRoom(ctx, e, newRoom)
	e.creationKey, e.createdAt, e.creatorConn, l.byCreationKey[creationKey] = creationKey, now, request.Conn, e
	ctx.Send(e.pid, request)
}

func (l *lobby) generateUnusedCode() string {
	for range maxCodeAttempts {
		if code := room.GenerateCode(); !l.isCodeTaken(code) {
			return code
		}
	}
	return ""
}

func (l *lobby) isCodeTaken(code string) bool { return l.byCode[code] != nil || l.reservedCodes[code] }

func (l *lobby) restoreRooms(ctx actor.Context, stored []roomlog.Room) {
	for i := range stored {
		recovered, err := l.Rooms.Recover(&stored[i])
		if err != nil {
			l.system.Log.Error().Err(err).Str("alarm", "room_unreadable").Str("roomId", stored[i].ID).
				Msg("room recovery failed: room not loaded, stored state unchanged, room code stays reserved")
			l.reservedCodes[stored[i].Code] = true
			continue
		}
		e := l.addEntry(recovered)
		if e.epoch = stored[i].FencingToken.Epoch; recovered.GetStoredRoom() == nil {
			l.spawnRoom(ctx, e, recovered)
		} else {
			l.markUnloaded(ctx, e, recovered.GetStoredRoom())
		}
	}
}

func (l *lobby) handleUnloadRooms(ctx actor.Context, msg *UnloadRooms) {
	var entries []*entry
	if msg.RoomID == "" {
		entries = slices.Collect(maps.Values(l.byID))
	} else if e := l.byID[msg.RoomID]; e != nil && e.epoch == msg.Epoch {
		entries = []*entry{e}
	}
	for _, e := range entries {
		if e.pid != nil {
			ctx.Stop(e.pid)
		}
		l.removeEntry(e)
	}
}

func (l *lobby) addEntry(r *room.Actor) *entry {
	code, listing := r.GetListing()
	e := &entry{id: listing.RoomID, code: code, phase: rooms.RoomArchived}
	l.updateListing(e, listing)
	l.byID[e.id], l.byCode[e.code] = e, e
	return e
}

func (l *lobby) spawnRoom(ctx actor.Context, e *entry, r *room.Actor) {
	e.pid = l.roomKind.Spawn(ctx, r)
	l.byActor[e.pid.GetId()] = e
}

func (l *lobby) removeEntry(e *entry) {
	if e == nil {
		return
	}
	l.updateListing(e, &room.Listing{Phase: rooms.RoomArchived})
	if e.unloaded != nil {
		l.unloadedRooms.Remove(e.unloaded.element)
	}
	delete(l.byID, e.id)
	delete(l.byCode, e.code)
	delete(l.byActor, e.pid.GetId())
	if l.byCreationKey[e.creationKey] == e {
		delete(l.byCreationKey, e.creationKey)
	}
}

func (l *lobby) updateListing(e *entry, listing *room.Listing) {
	l.updateCounts(e, -1)
	e.phase = listing.Phase
	l.updateCounts(e, 1)
	for _, userID := range e.memberIDs {
		if userID == listing.AttachedUserID || !slices.Contains(listing.MemberIDs, userID) {
			if l.byUser[userID] = slices.DeleteFunc(l.byUser[userID], func(other *entry) bool { return other == e }); len(l.byUser[userID]) == 0 {
				delete(l.byUser, userID)
			}
		}
	}
	for _, userID := range listing.MemberIDs {
		if !slices.Contains(l.byUser[userID], e) {
			l.byUser[userID] = append(l.byUser[userID], e)
		}
	}
	e.memberIDs = listing.MemberIDs
}

func (l *lobby) updateCounts(e *entry, delta int) {
	if e.phase != rooms.RoomArchived {
		l.count.Rooms += delta
	}
	if e.phase == rooms.RoomInMatch {
		l.count.Matches += delta
	}
}
