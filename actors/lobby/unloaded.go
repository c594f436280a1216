package lobby

import (
	"container/list"
	"context"
	"slices"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/actors/room"
	"felt/protocol/roomstate"
	"felt/storage/roomlog"
)

const loadTimeout = 5 * time.Second

// unloadedRoom is a finished room that is reloaded from storage when one of its players returns.
type unloadedRoom struct {
	*room.StoredRoom
	element *list.Element // in lobby.unloadedRooms
	// pendingRequests wait for the load that the first of them started.
	pendingRequests []*messages.Request
}

// roomLoaded is the result of Options.LoadRoom.
type roomLoaded struct {
	entry  *entry
	stored roomlog.Room
	err    error
}

func (u *unloadedRoom) canReloadFor(request *messages.Request) bool {
	return roomstate.GetPolicy(request.Type).ReloadsRoom && slices.Contains(u.UserIDs, request.UserID)
}

func (l *lobby) handleUnloaded(ctx actor.Context, msg *room.Unloaded) {
	e := l.byID[msg.RoomID]
	if e == nil || e.pid == nil {
		return
	}
	ctx.Poison(e.pid)
	if msg.Stored == nil {
		l.removeEntry(e)
		return
	}
	delete(l.byActor, e.pid.GetId())
	e.pid = nil
	l.markUnloaded(ctx, e, msg.Stored)
}

func (l *lobby) markUnloaded(ctx actor.Context, e *entry, stored *room.StoredRoom) {
	e.unloaded = &unloadedRoom{StoredRoom: stored, element: l.unloadedRooms.PushBack(e)}
	l.deleteExpiredRooms(ctx)
}

// deleteExpiredRooms deletes unloaded rooms, oldest first, while the oldest has expired or their count exceeds
// MaxRooms.
func (l *lobby) deleteExpiredRooms(ctx actor.Context) {
	for l.unloadedRooms.Len() > 0 {
		e, _ := l.unloadedRooms.Front().Value.(*entry)
		if l.system.GetUnixMilli() < e.unloaded.ExpiresAt && l.unloadedRooms.Len() <= l.MaxRooms {
			l.expiryTimer.ScheduleAt(l.system, ctx.Self(), e.unloaded.ExpiresAt)
			return
		}
		l.Rooms.Delete(e.id, e.unloaded.FencingToken)
		l.removeEntry(e)
	}
}

func (l *lobby) reloadRoom(ctx actor.Context, e *entry, request *messages.Request) {
	unloaded, self := e.unloaded, ctx.Self()
	if unloaded.pendingRequests = append(unloaded.pendingRequests, request); len(unloaded.pendingRequests) > 1 {
		return
	}
	go func() {
		loadContext, cancel := context.WithTimeout(context.Background(), loadTimeout)
		defer cancel()
		stored, err := l.LoadRoom(loadContext, e.id)
		l.system.Root.Send(self, &roomLoaded{entry: e, stored: stored, err: err})
	}()
}

func (l *lobby) handleRoomLoaded(ctx actor.Context, msg *roomLoaded) {
	e, unloaded, err := msg.entry, msg.entry.unloaded, msg.err
	requests := unloaded.pendingRequests
	unloaded.pendingRequests = nil
	if l.byID[e.id] == e { // otherwise it expired or was removed by UnloadRooms during the load
		var recovered *room.Actor
		if err == nil {
			msg.stored.FencingToken = unloaded.FencingToken
			recovered, err = l.Rooms.Recover(&msg.stored)
		}
		if err != nil {
			l.system.Log.Error().Err(err).Str("roomId", e.id).Msg("loading a finished room failed")
			for _, request := range requests {
				l.rejectRequest(ctx, request, room.ErrSuspended)
			}
			return
		}
		l.unloadedRooms.Remove(unloaded.element)
		e.unloaded = nil
		l.spawnRoom(ctx, e, recovered)
	}
	for _, request := range requests {
		l.routeRequest(ctx, request)
	}
	// Connections that stayed open attach again by themselves, and so receive nextRoomCode.
	for _, conn := range unloaded.Connections {
		if !slices.ContainsFunc(requests, func(request *messages.Request) bool { return request.Conn.Equal(conn) }) {
			ctx.Send(conn, &messages.RoomMoved{RoomID: e.id})
		}
	}
}
