package rooms

import (
	"felt/protocol/fairdeal"
	"felt/protocol/table"
)

// The protocol sends the match's and the deal's own types.
type (
	EventType      = table.EventType
	AutoReason     = table.AutoReason
	EndReason      = table.EndReason
	MatchState     = table.MatchState
	LedgerChange   = table.LedgerChange
	Transfer       = table.Transfer
	SeatSecret     = fairdeal.SeatSecret
	SeatCommitment = fairdeal.SeatCommitment
)

// Event is one step of a match. Each takes the next matchVersion.
type Event struct {
	Envelope
	GameIDs
	EventType EventType `json:"eventType"`
	Payload   any       `json:"payload"`
}

// History is the last message of the response to a sync.request with history set.
type History struct {
	Envelope
	GameIDs
	// Events are those of the hand in play, from its handStarted. It is empty between hands, and for a hand of more
	// than 500 inputs.
	Events []Event `json:"events"`
}

// HandStarted is the first event of a hand, after its blinds are posted.
type HandStarted struct {
	HandNumber   int   `json:"handNumber"`
	ButtonSeatID int   `json:"buttonSeatId"`
	SmallBlind   int64 `json:"smallBlind"`
	BigBlind     int64 `json:"bigBlind"`
	// SmallBlindSeatID is null if the small blind is dead.
	SmallBlindSeatID *int   `json:"smallBlindSeatId"`
	BigBlindSeatID   int    `json:"bigBlindSeatId"`
	DeckSeedHash     string `json:"deckSeedHash"`
	// Posts are live chips beyond the regular blinds, from players who owed a big blind.
	Posts []SeatAmount `json:"posts,omitempty"`
	HouseBets
	// DeckCommitment and Secrets determine the order of the cards; see docs/fair-deal.md.
	DeckCommitment string       `json:"deckCommitment,omitempty"`
	Secrets        []SeatSecret `json:"secrets"`
}

// HouseBets are the forced bets that house rules add to a hand.
type HouseBets struct {
	// Antes are in the pot, and do not count towards a call. BigBlindAnte is set if the big blind paid for the table.
	Antes        []SeatAmount `json:"antes,omitempty"`
	BigBlindAnte bool         `json:"bigBlindAnte,omitempty"`
	Straddle     *SeatAmount  `json:"straddle,omitempty"`
	// BombPot means that nobody posted a blind, and that the flop follows directly.
	BombPot bool `json:"bombPot,omitempty"`
}

// DealPrepared fixes the deck, the seats and the commitments of the next hand. It goes to each seat in Commitments.
type DealPrepared struct {
	Envelope
	RoomID         string           `json:"roomId"`
	MatchID        string           `json:"matchId"`
	HandNumber     int              `json:"handNumber"`
	DeckCommitment string           `json:"deckCommitment"`
	SeatIDs        []int            `json:"seatIds"`
	Commitments    []SeatCommitment `json:"commitments"`
}

// CardsShown holds hole cards that a player chose to show after the hand.
type CardsShown struct {
	SeatID int      `json:"seatId"`
	UserID string   `json:"userId"`
	Cards  []string `json:"cards"`
}

// ActionApplied is the result of an action.
type ActionApplied struct {
	SeatID int        `json:"seatId"`
	Action ActionName `json:"action"`
	// Amount is the seat's street total after the action.
	Amount int64      `json:"amount"`
	AllIn  bool       `json:"allIn"`
	Reason AutoReason `json:"reason,omitempty"`
}

// StreetAdvanced holds the whole board so far.
type StreetAdvanced struct {
	Street    string   `json:"street"`
	Community []string `json:"community"`
}

// Showdown holds the cards of everyone still in the hand, in showing order.
type Showdown struct {
	Reveals []Reveal `json:"reveals"`
	// Equities are set after an all-in that was called before the river, in the order in which the streets are dealt.
	Equities []StreetEquities `json:"equities,omitempty"`
}

// StreetEquities holds each shown hand's exact share of one pot when a board had reached Street.
type StreetEquities struct {
	// Board is 0, or 1 for the second board.
	Board  int          `json:"board"`
	Street string       `json:"street"`
	Seats  []SeatEquity `json:"seats"`
}

// SeatEquity is a share from 0 to 1.
type SeatEquity struct {
	SeatID int     `json:"seatId"`
	Equity float64 `json:"equity"`
}

// Reveal is one shown hand.
type Reveal struct {
	SeatID   int      `json:"seatId"`
	Cards    []string `json:"cards"`
	HandName string   `json:"handName"`
	// BestFive are the five cards that play.
	BestFive []string `json:"bestFive"`
	// SecondHandName and SecondBestFive are those on the second board.
	SecondHandName string   `json:"secondHandName,omitempty"`
	SecondBestFive []string `json:"secondBestFive,omitempty"`
}

// Settlement lists the awarded pots, the main pot first.
type Settlement struct {
	PotsDistributed []PotAward  `json:"potsDistributed"`
	FinalStacks     []SeatStack `json:"finalStacks"`
	// Returned is a bet that nobody called.
	Returned *SeatAmount `json:"returned,omitempty"`
	// Boards holds the five cards of each board if the hand was run twice.
	Boards [][]string `json:"boards,omitempty"`
}

// PotAward is one pot and its winners.
type PotAward struct {
	Amount  int64        `json:"amount"`
	Winners []SeatAmount `json:"winners"`
	// With two boards, this is the half of pot number Pot that Board decided. Both count from 0.
	Pot   *int `json:"pot,omitempty"`
	Board *int `json:"board,omitempty"`
}

// SeatAmount is an amount of chips for one seat.
type SeatAmount struct {
	SeatID int   `json:"seatId"`
	Amount int64 `json:"amount"`
}

// SeatStack is a seat's chips after a hand.
type SeatStack struct {
	SeatID int   `json:"seatId"`
	Stack  int64 `json:"stack"`
}

// HandEnded is the last event of a hand.
type HandEnded struct {
	// Void is set if the hand could not be completed and its bets were refunded.
	Void bool `json:"void,omitempty"`
}

// MatchEnding is the last event of a match.
type MatchEnding struct {
	Reason EndReason `json:"reason"`
}
