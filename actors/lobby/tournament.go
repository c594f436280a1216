package lobby

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
)

// routeDirective forwards msg to its room, which it first creates for a new table. MaxRooms does not apply,
// because a running tournament must be able to open its final table.
func (l *lobby) routeDirective(ctx actor.Context, msg *messages.TableDirective) {
	directive := &msg.Directive
	switch e := l.byID[directive.Room.RoomID]; {
	case e != nil && e.pid != nil:
		ctx.Send(e.pid, msg)
	case l.Rooms.IsSuspended(): // the room may be unloaded but still stored
	case e == nil && directive.CanOpenRoom():
		code := directive.Room.RoomCode
		if code == "" || l.isCodeTaken(code) {
			code = l.generateUnusedCode()
		}
		if code != "" {
			newRoom := l.Rooms.NewActor(roomstate.New(directive.Room.RoomID, code, "", directive.Settings, rooms.MinSeats, l.system.GetUnixMilli()), nil)
			e = l.addEntry(newRoom)
			l.spawnRoom(ctx, e, newRoom)
			ctx.Send(e.pid, msg)
		}
	case directive.IsClosed:
		ctx.Send(l.Rooms.Tournaments, &messages.TableReport{Report: *directive.BuildEndedReport()})
	}
}
