package rooms

// The server's message types.
const (
	TypeAck              = "ack"
	TypeError            = "game.error"
	TypeSessionReady     = "session.ready"
	TypeSessionKicked    = "session.kicked"
	TypeRoomSnapshot     = "room.snapshot"
	TypeRoomRemoved      = "room.removed"
	TypeRoomNotice       = "room.notice"
	TypeEvent            = "game.event"
	TypePublicSnapshot   = "game.snapshot.public"
	TypePrivateSnapshot  = "game.snapshot.private"
	TypeStatus           = "game.status"
	TypeHistory          = "game.history"
	TypeMissed           = "game.missed"
	TypeTournamentSeated = "tournament.seated"
	TypeAdmission        = "room.admission"
	TypeChatMessage      = "chat.message"
	TypeChatHistory      = "chat.history"
	TypeDealPrepared     = "deal.prepared"
)

// Envelope holds the fields common to every server message.
type Envelope struct {
	Type            string `json:"type"`
	ProtocolVersion int    `json:"protocolVersion"`
	// ServerTime is in Unix milliseconds, like every other time.
	ServerTime int64 `json:"serverTime"`
}

// NewEnvelope returns the envelope of a message sent at now.
func NewEnvelope(messageType string, now int64) Envelope {
	return Envelope{Type: messageType, ProtocolVersion: ProtocolVersion, ServerTime: now}
}

// Ack is the response to a request that succeeded. Which optional fields it has depends on the request.
type Ack struct {
	Envelope
	RequestID      string      `json:"requestId"`
	Request        RequestType `json:"request"`
	OK             bool        `json:"ok"`
	Code           Code        `json:"code,omitempty"`
	RoomID         string      `json:"roomId,omitempty"`
	RoomCode       string      `json:"roomCode,omitempty"`
	MatchID        string      `json:"matchId,omitempty"`
	SeatID         *int        `json:"seatId,omitempty"`
	Status         SeatStatus  `json:"status,omitempty"`
	ReconnectToken string      `json:"reconnectToken,omitempty"`
	Ready          *bool       `json:"ready,omitempty"`
	Seq            int64       `json:"seq,omitempty"`
	MatchVersion   *int64      `json:"matchVersion,omitempty"`
	TurnID         *int64      `json:"turnId,omitempty"`
	// BuyInRange responds to a room.join with chooseBuyIn, which has then taken no seat.
	BuyInRange *BuyInRange `json:"buyInRange,omitempty"`
	// HandID, Community and Cards respond to game.rabbitHunt. Cards are the part of Community that was not dealt.
	HandID    string   `json:"handId,omitempty"`
	Community []string `json:"community,omitempty"`
	Cards     []string `json:"cards,omitempty"`
}

// BuildAck returns the plain acknowledgement of the request.
func (r *Request) BuildAck(now int64) Ack {
	return Ack{Envelope: NewEnvelope(TypeAck, now), RequestID: r.RequestID, Request: r.Type, OK: true}
}

// Error is the response to a rejected request. One without a requestId applies to the session.
type Error struct {
	Envelope
	RequestID string `json:"requestId,omitempty"`
	RequestError
	Reason string `json:"reason,omitempty"`
	// RetryAfter is in seconds.
	RetryAfter int `json:"retryAfter,omitempty"`
	// Seq is the sequence number of a rejected action.
	Seq   int64        `json:"seq,omitempty"`
	Error RequestError `json:"error"`
}

// BuildError returns the response that rejects r with requestErr.
func (r *Request) BuildError(requestErr *RequestError, now int64) Error {
	return Error{Envelope: NewEnvelope(TypeError, now), RequestID: r.RequestID, RequestError: *requestErr, Reason: requestErr.Reason, Error: *requestErr}
}

// SessionReady is the first message on a socket.
type SessionReady struct {
	Envelope
	UserID      string `json:"userId"`
	DisplayName string `json:"displayName"`
	// RoomID and RoomCode identify the latest room in which the user still has a seat.
	RoomID   string `json:"roomId,omitempty"`
	RoomCode string `json:"roomCode,omitempty"`
	// PublicURL is the base URL for invitations. If it is absent, clients use the page's origin.
	PublicURL string `json:"publicUrl,omitempty"`
	// Defaults are the settings of a room whose host chooses none.
	Defaults Settings `json:"defaults"`
}

// SessionKicked notifies a user and its room that the server is closing that user's socket.
type SessionKicked struct {
	Envelope
	UserID string `json:"userId"`
	Reason string `json:"reason"`
}
