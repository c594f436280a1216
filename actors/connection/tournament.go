package connection

import (
	"slices"

	"felt/actors/messages"
	"felt/protocol/rooms"
)

// maxPendingNotices bounds the moves by which a client can lag and still be exempt from the rate limits.
const maxPendingNotices = 8

// seatNoticeState records the tournament.seated messages that a socket has written.
type seatNoticeState struct {
	// seatingIDs holds, by tournament code, the latest SeatingID.
	seatingIDs map[string]int64
	// pending holds the notices that no request has followed yet, oldest first.
	pending []*messages.SeatNotice
}

// writeSeatNotice drops a notice before session.ready. The room repeats it until the player attaches.
func (p *player) writeSeatNotice(notice *messages.SeatNotice) {
	state := &p.seatNotices
	if !p.isReady || notice.SeatingID <= state.seatingIDs[notice.TournamentCode] {
		return
	}
	if state.seatingIDs == nil {
		state.seatingIDs = map[string]int64{}
	}
	state.seatingIDs[notice.TournamentCode] = notice.SeatingID
	state.pending = append(state.pending[max(0, len(state.pending)+1-maxPendingNotices):], notice)
	p.socket.Write(notice.Frame)
}

// takePendingNotice removes and returns a pending notice for the room that request attaches to, or returns nil.
func (s *seatNoticeState) takePendingNotice(request *rooms.Request) *messages.SeatNotice {
	for index, notice := range s.pending {
		if request.Type == rooms.RequestReconnect && request.RoomID == notice.Room.RoomID ||
			request.Type == rooms.RequestJoin && request.RoomCode == notice.Room.RoomCode {
			s.pending = slices.Delete(s.pending, index, index+1)
			return notice
		}
	}
	return nil
}

// allowRepeat lets the room's next repetition of notice be written, unless a later notice has been.
func (s *seatNoticeState) allowRepeat(notice *messages.SeatNotice) {
	if s.seatingIDs[notice.TournamentCode] == notice.SeatingID {
		s.seatingIDs[notice.TournamentCode]--
	}
}
