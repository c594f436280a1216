package roomstate

import (
	"crypto/subtle"
	"slices"

	"felt/protocol/rooms"
)

// ConnectionID identifies a player's connection on any node. The zero value means no connection.
type ConnectionID struct{ Address, ID string }

// Seat is the state of one seat. The zero Seat is empty.
type Seat struct {
	Status rooms.SeatStatus `json:"status,omitempty"`
	// Since is when Status was set, in Unix milliseconds.
	Since  int64         `json:"since,omitempty"`
	UserID string        `json:"userId,omitempty"`
	Name   string        `json:"name,omitempty"`
	Bot    rooms.BotKind `json:"bot,omitempty"`
	// SitOutRequested is the user's choice to sit out. Unlike rooms.SeatSitOut, a reconnection does not clear it.
	SitOutRequested bool `json:"resting,omitempty"`
	// WaitForBigBlind is the user's choice to wait for the big blind instead of posting one.
	WaitForBigBlind bool   `json:"waitForBigBlind,omitempty"`
	TokenHash       string `json:"tokenHash,omitempty"`
	// AttachedAt is when Connection last changed to a new connection, in Unix milliseconds.
	AttachedAt int64 `json:"cameAt,omitempty"`
	// Straddles and RunsItTwice opt in to those house rules.
	Straddles   bool `json:"straddles,omitempty"`
	RunsItTwice bool `json:"runsItTwice,omitempty"`
	// BuyIn is the first stack, or 0 for the default. Commitment is a deal.commit sent before the match.
	BuyIn      int64  `json:"buyIn,omitempty"`
	Commitment string `json:"commitment,omitempty"`
	// SeatingID identifies a tournament's seat assignment.
	SeatingID int64 `json:"seatingId,omitempty"`

	// Token is the reconnect token. It is not stored: after a restart it is taken from session.reconnect, or replaced.
	Token      string       `json:"-"`
	Connection ConnectionID `json:"-"`
}

var seatTransitions = map[rooms.SeatStatus][]rooms.SeatStatus{
	rooms.SeatEmpty:        {rooms.SeatReserved},
	rooms.SeatReserved:     {rooms.SeatOccupied, rooms.SeatEmpty},
	rooms.SeatOccupied:     {rooms.SeatReady, rooms.SeatDisconnected, rooms.SeatLeft},
	rooms.SeatReady:        {rooms.SeatOccupied, rooms.SeatDisconnected, rooms.SeatLeft},
	rooms.SeatDisconnected: {rooms.SeatOccupied, rooms.SeatSitOut, rooms.SeatLeft},
	rooms.SeatSitOut:       {rooms.SeatOccupied, rooms.SeatLeft},
	rooms.SeatLeft:         {rooms.SeatEmpty},
}

// IsEmpty reports whether the seat can be reserved.
func (s *Seat) IsEmpty() bool { return s.Status == "" }

// IsOccupied reports whether a user or a house bot sits in the seat, connected or not.
func (s *Seat) IsOccupied() bool {
	return !s.IsEmpty() && s.Status != rooms.SeatReserved && s.Status != rooms.SeatLeft
}

// IsConnected reports whether a connection is attached to the seat.
func (s *Seat) IsConnected() bool { return s.Connection != ConnectionID{} }

func (s *Seat) hasHuman() bool          { return s.IsOccupied() && s.Bot == "" }
func (s *Seat) hasHouseBot() bool       { return s.IsOccupied() && s.Bot != "" }
func (s *Seat) hasConnectedHuman() bool { return s.hasHuman() && s.IsConnected() }

// transitionTo sets Status to next. If the transition is illegal, it changes nothing and returns false.
func (s *Seat) transitionTo(next rooms.SeatStatus, now int64) bool {
	current := s.Status
	if s.IsEmpty() {
		current = rooms.SeatEmpty
	}
	if !slices.Contains(seatTransitions[current], next) {
		return false
	}
	s.Status, s.Since = next, now
	switch next {
	case rooms.SeatEmpty:
		*s = Seat{}
	case rooms.SeatLeft:
		s.Connection, s.Token, s.TokenHash = ConnectionID{}, "", ""
	default:
	}
	return true
}

// reserveForUser locks the seat for userID, and returns false if it is not empty.
func (s *Seat) reserveForUser(userID, name string, connection ConnectionID, now int64) bool {
	if !s.transitionTo(rooms.SeatReserved, now) {
		return false
	}
	s.UserID, s.Name, s.Connection = userID, name, connection
	return true
}

// attachConnection makes a reserved or occupied seat occupied and connected.
func (s *Seat) attachConnection(connection ConnectionID, now int64) {
	if s.Status != rooms.SeatReady {
		s.transitionTo(rooms.SeatOccupied, now)
	}
	if s.Connection != connection {
		s.Connection, s.AttachedAt = connection, now
	}
}

// detachConnection starts the grace period of an occupied seat. A reserved seat keeps its expiry time.
func (s *Seat) detachConnection(now int64) {
	s.transitionTo(rooms.SeatDisconnected, now)
	s.Connection = ConnectionID{}
}

// issueToken returns Token, and generates it first if it is empty.
func (s *Seat) issueToken(source TokenSource) string {
	if s.Token == "" {
		s.Token = source.NewReconnectToken()
		s.TokenHash = source.HashToken(s.Token)
	}
	return s.Token
}

// verifyToken reports whether token matches TokenHash, and if so sets Token.
func (s *Seat) verifyToken(source TokenSource, token string) bool {
	if subtle.ConstantTimeCompare([]byte(source.HashToken(token)), []byte(s.TokenHash)) != 1 {
		return false
	}
	s.Token = token
	return true
}

func (s *Seat) buildPublicSeat(seatID int) rooms.Seat {
	public := rooms.Seat{
		SeatID: seatID, Status: s.Status, UserID: s.UserID, DisplayName: s.Name,
		IsBot: s.Bot != "", Ready: s.Status == rooms.SeatReady, Connected: s.IsConnected() || s.Bot != "",
		Straddle: s.Straddles, RunItTwice: s.RunsItTwice,
	}
	if s.SitOutRequested && s.IsOccupied() {
		public.Status = rooms.SeatSitOut
	}
	return public
}
