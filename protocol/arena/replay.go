package arena

import (
	"github.com/segmentio/encoding/json"

	"felt/protocol/holdem"
)

// ReplayFormat is the version of Replay's JSON, raised when a stored replay
// would be misread.
const ReplayFormat = 1

// Replay is the public record of a finished match. It shows both hands, and
// never holds source or the text of an exception.
type Replay struct {
	Format int     `json:"format"`
	Events []Event `json:"events"`
	// Logs holds what each seat printed. A private player's lines go to its owner only.
	Logs [2][]string `json:"logs"`
}

// EventType determines which embedded struct of an Event is set.
type EventType string

// A hand is one deal, then actions and boards, then one result.
const (
	DealEvent   EventType = "deal"
	ActionEvent EventType = "action"
	BoardEvent  EventType = "board"
	ResultEvent EventType = "result"
)

// Event is one step of a hand. Its JSON is flat, and has only the fields of its type.
type Event struct {
	Type   EventType `json:"type"`
	Hand   int       `json:"hand"`
	Street string    `json:"street,omitempty" enum:"preflop,flop,turn,river"`
	// Board is every shared card so far, in board and result events.
	Board []string `json:"board,omitempty"`
	*Deal
	*Act
	*Payout
}

// MarshalJSON embeds e's payload by value. Through an embedded pointer, segmentio/encoding
// evaluates omitempty at the wrong address, and so drops fields such as Speech.
func (e Event) MarshalJSON() ([]byte, error) {
	type header struct {
		Type   EventType `json:"type"`
		Hand   int       `json:"hand"`
		Street string    `json:"street,omitempty"`
		Board  []string  `json:"board,omitempty"`
	}
	common := header{e.Type, e.Hand, e.Street, e.Board}
	var flat any = common
	switch {
	case e.Deal != nil:
		flat = struct {
			header
			Deal
		}{common, *e.Deal}
	case e.Act != nil:
		flat = struct {
			header
			Act
		}{common, *e.Act}
	case e.Payout != nil:
		flat = struct {
			header
			Payout
		}{common, *e.Payout}
	}
	return json.Append(nil, flat, 0) // the calling encoder decides whether to escape HTML
}

// Deal starts a hand. Arrays are indexed by seat.
type Deal struct {
	Button     int `json:"button"`
	SmallBlind int `json:"smallBlind"`
	BigBlind   int `json:"bigBlind"`
	// Stacks are from before the blinds; Posted is what each could pay of its blind.
	Stacks [2]int       `json:"stacks"`
	Posted [2]int       `json:"posted"`
	Cards  [2][2]string `json:"cards"`
}

// Act is a decision as it was played.
type Act struct {
	Seat   int    `json:"seat"`
	Action string `json:"action" enum:"fold,check,call,bet,raise,allIn"`
	// To is the seat's total on this street afterwards.
	To         int        `json:"to"`
	AllIn      bool       `json:"allIn"`
	Auto       bool       `json:"auto"`
	AutoReason AutoReason `json:"autoReason,omitempty"`
	// Speech is the argument of me.speak on this turn.
	Speech string `json:"speech,omitempty"`
}

// Payout ends a hand. Arrays are indexed by seat.
type Payout struct {
	// Winner is nil for a split pot.
	Winner *int `json:"winner"`
	// Pot excludes uncalled bets.
	Pot         int    `json:"pot"`
	Net         [2]int `json:"net"`
	StacksAfter [2]int `json:"stacksAfter"`
	// EndedBy is "fold" or "showdown".
	EndedBy string `json:"endedBy" enum:"fold,showdown"`
	// Showing describes both hands at a showdown.
	Showing []string `json:"showing,omitempty"`
	// BestFive holds the five cards that play in each of them.
	BestFive [][]string `json:"bestFive,omitempty"`
}

// appendShowdownHand appends the next seat's hand to Showing and BestFive.
func (p *Payout) appendShowdownHand(hole [2]holdem.Card, board []holdem.Card) {
	p.Showing = append(p.Showing, holdem.DescribeHolding(hole, board))
	p.BestFive = append(p.BestFive, holdem.AppendBestFive(nil, hole, board))
}

// The ways a hand ends.
const (
	EndedByFold     = "fold"
	EndedByShowdown = "showdown"
)
