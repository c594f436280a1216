package rooms

// GameIDs identifies the room, match, hand and version of a message. StateVersion equals MatchVersion.
type GameIDs struct {
	RoomID       string `json:"roomId"`
	MatchID      string `json:"matchId"`
	HandID       string `json:"handId"`
	StateVersion int64  `json:"stateVersion"`
	MatchVersion int64  `json:"matchVersion"`
}

// PublicSnapshot is the table as everyone sees it.
type PublicSnapshot struct {
	Envelope
	GameIDs
	// Street is preflop, flop, turn or river.
	Street string `json:"street"`
	// Pot holds every chip put in during the hand, this street's too, and is 0 once paid.
	Pot          int64    `json:"pot"`
	CurrentBet   int64    `json:"currentBet"`
	Community    []string `json:"community"`
	ButtonSeatID int      `json:"buttonSeatId"`
	TurnID       int64    `json:"turnId"`
	ActorSeatID  *int     `json:"actorSeatId"`
	// Deadline is null while no clock runs.
	Deadline *int64    `json:"deadline"`
	SidePots []SidePot `json:"sidePots"`
	// SeatsPublic lists the seats that were taken when the hand began.
	SeatsPublic []PublicSeat `json:"seatsPublic"`
	// UsingTimeBank is set once Deadline is the end of the actor's time bank.
	UsingTimeBank bool `json:"usingTimeBank,omitempty"`
}

// SidePot is the main pot or a side pot.
type SidePot struct {
	Amount          int64 `json:"amount"`
	EligibleSeatIDs []int `json:"eligibleSeatIds"`
}

// PublicSeat is one seat's chips.
type PublicSeat struct {
	SeatID int   `json:"seatId"`
	Stack  int64 `json:"stack"`
	// Committed counts this street only.
	Committed int64 `json:"committed"`
	// Status is active, folded, allin or out.
	Status string `json:"status" enum:"active,folded,allin,out"`
}

// PrivateSnapshot is the table as one player sees it.
type PrivateSnapshot struct {
	PublicSnapshot
	OwnView
}

// OwnView is what a private snapshot adds to the public one.
type OwnView struct {
	HoleCards []string `json:"holeCards"`
	// HandName describes the player's best hand with the current board; it is empty without hole cards.
	HandName     string       `json:"handName"`
	LegalActions []ActionName `json:"legalActions"`
	CallAmount   int64        `json:"callAmount"`
	RaiseBounds  *RaiseBounds `json:"raiseBounds"`
}

// RaiseBounds are the minimum and maximum street total of a raise.
type RaiseBounds struct {
	Min int64 `json:"min"`
	Max int64 `json:"max"`
}

// Status is the match state that is not part of a hand. It is sent on joining, on a sync and whenever it changes,
// after any snapshots, and does not increment the version.
type Status struct {
	Envelope
	RoomID  string     `json:"roomId"`
	MatchID string     `json:"matchId"`
	State   MatchState `json:"state"`
	// Ending is set once the hand in play is known to be the last.
	Ending bool `json:"ending"`
	// EndReason is that of the matchEnded event.
	EndReason  EndReason `json:"endReason,omitempty"`
	HandNumber int       `json:"handNumber"`
	// SmallBlind and BigBlind are those of the hand in play, or between hands of the next.
	SmallBlind int64 `json:"smallBlind"`
	BigBlind   int64 `json:"bigBlind"`
	// NextBlinds is absent if the blinds never rise.
	NextBlinds *NextBlinds `json:"nextBlinds,omitempty"`
	// Ledger has a row for every player who has been seated in the match, ordered by Place. The Net values sum to
	// zero.
	Ledger []LedgerRow `json:"ledger"`
	// Transfers are payments that would settle the ledger.
	Transfers []Transfer `json:"transfers"`
	// Changes are the latest top-ups and changes by the host, oldest first.
	Changes []LedgerChange `json:"changes,omitempty"`
}

// NextBlinds is the next level of rising blinds.
type NextBlinds struct {
	SmallBlind int64 `json:"smallBlind"`
	BigBlind   int64 `json:"bigBlind"`
	// InMs is the playing time left; the level begins with the first hand after it.
	InMs int64 `json:"inMs"`
}

// LedgerRow is one player's account. During a hand, Stack is what it had when the hand began.
type LedgerRow struct {
	UserID      string `json:"userId"`
	DisplayName string `json:"displayName"`
	IsBot       bool   `json:"isBot"`
	// SeatID is null for a player who has left.
	SeatID   *int  `json:"seatId"`
	BoughtIn int64 `json:"boughtIn"`
	Stack    int64 `json:"stack"`
	Net      int64 `json:"net"`
	// Place is the 1-based rank by Net. With equal Net, the player who busted later ranks higher.
	Place    int  `json:"place"`
	CanRebuy bool `json:"canRebuy"`
	// Deciding is set until a player who can rebuy has accepted or declined.
	Deciding bool `json:"deciding"`
	// OwesBigBlind is set until the player has posted a big blind, and WaitingForBigBlind if it chose to wait for its turn to.
	OwesBigBlind       bool `json:"owesBigBlind,omitempty"`
	WaitingForBigBlind bool `json:"waitingForBigBlind,omitempty"`
	// Adjustment is the part of BoughtIn that the host added or removed.
	Adjustment int64 `json:"adjustment,omitempty"`
	TimeBankMs int64 `json:"timeBankMs,omitempty"`
}

// Missed reports to a reconnected player what happened during its absence.
type Missed struct {
	Envelope
	RoomID string `json:"roomId"`
	// HandCount is the number of hands that ended.
	HandCount int `json:"handCount"`
	// FoldCount and CheckCount are the automatic actions made for the player.
	FoldCount   int   `json:"foldCount"`
	CheckCount  int   `json:"checkCount"`
	StackChange int64 `json:"stackChange"`
	// WasSatOut is set if a hand was dealt without the player because its grace had expired.
	WasSatOut bool `json:"wasSatOut"`
}
