package messages

import (
	"felt/protocol/rooms"
	"felt/protocol/tournament"
)

// TableDirective carries a directive to its room, through the router and the lobby.
type TableDirective struct {
	Directive tournament.Directive `json:"directive"`
	// IsRouted is set once a router has sent it to another node, which does not forward it again.
	IsRouted bool `json:"routed,omitempty"`
}

// TableReport carries a room's report to its tournament, through the directory of tournaments.
type TableReport struct {
	Report tournament.Report `json:"report"`
	// IsForwarded is set once a directory has sent it to another node, which does not forward it again.
	IsForwarded bool `json:"forwarded,omitempty"`
}

// SeatNotices asks the registry of connections to send each notice to its user's socket.
type SeatNotices struct {
	Notices []SeatNotice `json:"notices"`
	// IsLocal prevents forwarding to other nodes.
	IsLocal bool `json:"local,omitempty"`
}

// SeatNotice is an encoded tournament.seated. A socket writes it unless it has written one of the same tournament
// with this or a later SeatingID.
type SeatNotice struct {
	UserID         string              `json:"userId"`
	TournamentCode string              `json:"tournamentCode"`
	SeatingID      int64               `json:"seatingId"`
	Room           rooms.RoomReference `json:"room"`
	Frame          []byte              `json:"frame"`
}
