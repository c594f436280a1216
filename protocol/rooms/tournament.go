package rooms

// TournamentSeated tells a player where to sit, at the start of a tournament and at each move. The client then sends
// session.reconnect or room.join. A new socket gets it again if the player has not attached.
type TournamentSeated struct {
	Envelope
	// Code is the tournament's.
	Code           string `json:"code"`
	TableNumber    int    `json:"tableNumber"`
	RoomID         string `json:"roomId"`
	RoomCode       string `json:"roomCode"`
	SeatID         int    `json:"seatId"`
	ReconnectToken string `json:"reconnectToken"`
}

// TournamentReference identifies the tournament that a room is a table of.
type TournamentReference struct {
	Code        string `json:"code"`
	TableNumber int    `json:"tableNumber"`
}
