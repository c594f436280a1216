package rooms

// RoomState is a room's lifecycle state.
type RoomState string

// The room states, in order.
const (
	RoomCreated         RoomState = "roomCreated"
	RoomSeatingOpen     RoomState = "seatingOpen"
	RoomWaitingReady    RoomState = "waitingReady"
	RoomReadyToStart    RoomState = "readyToStart"
	RoomMatchBooting    RoomState = "matchBooting"
	RoomInMatch         RoomState = "inMatch"
	RoomPostMatchGrace  RoomState = "postMatchGrace"
	RoomFinalizePending RoomState = "finalizePending"
	RoomArchived        RoomState = "archived"
)

// SeatStatus is a seat's lifecycle state.
type SeatStatus string

// The seat statuses.
const (
	SeatEmpty        SeatStatus = "empty"
	SeatReserved     SeatStatus = "reserved"
	SeatOccupied     SeatStatus = "occupied"
	SeatReady        SeatStatus = "ready"
	SeatDisconnected SeatStatus = "disconnected"
	SeatSitOut       SeatStatus = "sitout" // by request, or because its grace period expired
	SeatLeft         SeatStatus = "left"   // until the hand in play ends
)

// RoomSnapshot is the whole room, sent to its members after each change.
type RoomSnapshot struct {
	Envelope
	RoomID       string    `json:"roomId"`
	RoomCode     string    `json:"roomCode"`
	StateVersion int64     `json:"stateVersion"`
	RoomState    RoomState `json:"roomState"`
	OwnerID      string    `json:"ownerId"`
	// ActingOwnerID has the owner's permissions: the owner, or while it is away the connected human in the lowest
	// seat.
	ActingOwnerID string `json:"actingOwnerId"`
	MatchID       string `json:"matchId,omitempty"`
	// NextRoomCode is the room that "play again" opened. Clients join it.
	NextRoomCode string   `json:"nextRoomCode,omitempty"`
	MinPlayers   int      `json:"minPlayers"`
	Settings     Settings `json:"settings"`
	Seats        []Seat   `json:"seats"`
	// Removed lists the users who cannot join until the owner sends room.readmit.
	Removed []User `json:"removed,omitempty"`
	// EarlierRooms lists this room's predecessors by "play again", oldest first.
	EarlierRooms []RoomReference `json:"earlierRooms,omitempty"`
	// Muted lists the users who cannot send chat.
	Muted []User `json:"muted,omitempty"`
	// Admissions wait for the host's room.admit, oldest first.
	Admissions []Admission `json:"admissions,omitempty"`
	// Tournament is set for a tournament's table, which has no owner.
	Tournament *TournamentReference `json:"tournament,omitempty"`
}

// StatusPending is the Ack.Status of a request that waits for the host.
const StatusPending SeatStatus = "pending"

// AdmissionKind is what a user asked the host for.
type AdmissionKind string

// The kinds of admission.
const (
	AdmissionJoin  AdmissionKind = "join"
	AdmissionRebuy AdmissionKind = "rebuy"
	AdmissionTopUp AdmissionKind = "topUp"
)

// Admission is a request that needs the host's approval.
type Admission struct {
	User
	Kind AdmissionKind `json:"kind"`
	// Amount is absent for the default buy-in.
	Amount int64 `json:"amount,omitempty"`
}

// AdmissionDecision notifies a user of the host's decision. After an admitted join, the client sends room.join again.
type AdmissionDecision struct {
	Envelope
	RoomID   string        `json:"roomId"`
	RoomCode string        `json:"roomCode"`
	Kind     AdmissionKind `json:"kind"`
	Admitted bool          `json:"admitted"`
}

// User identifies a user who holds no seat.
type User struct {
	UserID      string `json:"userId"`
	DisplayName string `json:"displayName"`
}

// RoomReference identifies another room.
type RoomReference struct {
	RoomID   string `json:"roomId"`
	RoomCode string `json:"roomCode"`
}

// Seat is a seat that is not empty.
type Seat struct {
	SeatID      int        `json:"seatId"`
	Status      SeatStatus `json:"status"`
	UserID      string     `json:"userId"`
	DisplayName string     `json:"displayName"`
	IsBot       bool       `json:"isBot"`
	Ready       bool       `json:"ready"`
	Connected   bool       `json:"connected"`
	// BuyIn is the stack that the player will start with. It is set before the match, if it differs from startStack.
	BuyIn int64 `json:"buyIn,omitempty"`
	// Straddle and RunItTwice are the player's choices.
	Straddle   bool `json:"straddle,omitempty"`
	RunItTwice bool `json:"runItTwice,omitempty"`
}

// RoomRemoved notifies a user that the owner removed it from the room. Its socket stays open.
type RoomRemoved struct {
	Envelope
	RoomID string `json:"roomId"`
}

// RoomNotice notifies a room's members that the server paused it because storage is unavailable, or resumed it.
type RoomNotice struct {
	Envelope
	RoomID  string `json:"roomId"`
	Paused  bool   `json:"paused"`
	Message string `json:"message"`
}
