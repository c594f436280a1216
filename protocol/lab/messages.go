// Package lab defines the protocol lab-v1: the messages between an external bot and
// the server, the responses for owners and spectators, and the stored hand format.
package lab

// Protocol is the value of "protocol" in a bot's hello.
const Protocol = "lab-v1"

// The game is the same at every table. Stacks are reset before each hand.
const (
	StartStack = 10_000
	SmallBlind = 50
	BigBlind   = 100
)

// Limits on the requests of owners and bots.
const (
	MaxMessageBytes     = 4096
	MaxHands            = 100_000
	DefaultHands        = 100
	MaxPaceMs           = 10_000
	MaxBotName          = 40
	MaxStrategy         = 500
	MaxBotsPerAccount   = 20
	MaxTablesPerAccount = 5
	MaxTables           = 2000
	MaxSpectators       = 500
)

// Close codes after which a client must not reconnect with the same parameters.
const (
	CloseRevoked     = 4001
	CloseReplaced    = 4002
	CloseTableClosed = 4004
)

// MessageType is a message's "type".
type MessageType string

// The message types. A bot sends the first two, and only spectators get the last.
const (
	TypeHello         MessageType = "hello"
	TypeSubmit        MessageType = "action.submit"
	TypeAccepted      MessageType = "session.accepted"
	TypeSeatAssigned  MessageType = "seat.assigned"
	TypeSeatReleased  MessageType = "seat.released"
	TypeRequest       MessageType = "action.request"
	TypeReceived      MessageType = "action.received"
	TypeRejected      MessageType = "action.rejected"
	TypeMatchStarted  MessageType = "match.started"
	TypeHandResult    MessageType = "hand.result"
	TypeMatchFinished MessageType = "match.finished"
	TypeError         MessageType = "error"
	TypeSnapshot      MessageType = "table.snapshot"
)

// SeatAssignment is session.accepted, seat.assigned or seat.released. Only the first can be without a seat.
type SeatAssignment struct {
	Type     MessageType `json:"type"`
	Protocol string      `json:"protocol"`
	BotID    string      `json:"botId"`
	TableID  *string     `json:"tableId"`
	Seat     *int        `json:"seat"`
}

// Request is action.request.
type Request struct {
	Type      MessageType `json:"type"`
	Protocol  string      `json:"protocol"`
	TableID   string      `json:"tableId"`
	MatchID   string      `json:"matchId"`
	RequestID string      `json:"requestId"`
	ExpiresAt int64       `json:"expiresAt"`
	State     State       `json:"state"`
}

// OpenHand is the public state of the hand in play, excluding the seats.
type OpenHand struct {
	Hand     int        `json:"hand"`
	Button   int        `json:"button"`
	Actor    int        `json:"actor"`
	Street   string     `json:"street"`
	Board    []string   `json:"board"`
	Pot      int64      `json:"pot"`
	BigBlind int64      `json:"bigBlind"`
	History  []HandStep `json:"history"`
}

// State is the hand as the bot on turn sees it.
type State struct {
	OpenHand
	Hero     Hero  `json:"hero"`
	Opponent Chips `json:"opponent"`
	Legal    Legal `json:"legal"`
}

// Chips are a seat's stack, its bet on this street, and its total bet in the hand.
type Chips struct {
	Seat         int   `json:"seat"`
	Stack        int64 `json:"stack"`
	Contribution int64 `json:"contribution"`
	Total        int64 `json:"total"`
}

// Hero is the seat of the bot on turn.
type Hero struct {
	Chips
	Cards [2]string `json:"cards"`
}

// Legal holds the legal actions. Call is the chips to add.
type Legal struct {
	Fold    bool    `json:"fold"`
	Check   bool    `json:"check"`
	Call    *int64  `json:"call"`
	RaiseTo *Bounds `json:"raiseTo"`
}

// Bounds are the minimum and maximum amount of a raise_to.
type Bounds struct {
	Min int64 `json:"min"`
	Max int64 `json:"max"`
}

// StepKind is a blind or an action.
type StepKind string

// The steps. A bot may submit all but the blinds.
const (
	StepSmallBlind StepKind = "small_blind"
	StepBigBlind   StepKind = "big_blind"
	StepFold       StepKind = "fold"
	StepCheck      StepKind = "check"
	StepCall       StepKind = "call"
	StepRaiseTo    StepKind = "raise_to"
)

// HandStep is one entry of a hand's history.
type HandStep struct {
	Street  string   `json:"street" enum:"preflop,flop,turn,river"`
	Seat    int      `json:"seat"`
	Kind    StepKind `json:"kind"`
	Amount  int64    `json:"amount" doc:"The chips posted or called, the street total that a raise came to, or 0."`
	Timeout bool     `json:"timeout,omitempty" doc:"The server acted, because the bot's time ran out."`
}

// Rejection is the reason of an action.rejected.
type Rejection string

// The rejections.
const (
	IllegalAction    Rejection = "illegal_action"
	RequestClosed    Rejection = "request_closed"
	DeadlineExceeded Rejection = "deadline_exceeded"
	BotNotSeated     Rejection = "bot_not_seated"
)

// ActionResponse is action.received, or action.rejected with its reason.
type ActionResponse struct {
	Type      MessageType `json:"type"`
	RequestID string      `json:"requestId"`
	Reason    Rejection   `json:"reason,omitempty"`
	Message   string      `json:"message,omitempty"`
}

// MatchStarted comes before a match's first request.
type MatchStarted struct {
	Type    MessageType `json:"type"`
	TableID string      `json:"tableId"`
	MatchID string      `json:"matchId"`
	Hands   int         `json:"hands"`
	Seat    int         `json:"seat"`
}

// HandResult is hand.result, which both bots receive.
type HandResult struct {
	Type    MessageType `json:"type"`
	MatchID string      `json:"matchId"`
	PlayedHand
}

// MatchFinished is sent once the match's result is stored. Unlike a MatchReport it has
// no "state": a bot that decodes every message into one type expects an object there.
type MatchFinished struct {
	Type    MessageType `json:"type"`
	TableID string      `json:"tableId"`
	MatchID string      `json:"matchId"`
	Ending  Ending      `json:"ending"`
	Score
}

// ErrorCode is the reason of an ErrorMessage.
type ErrorCode string

// The error codes. The socket closes after the last two.
const (
	MalformedMessage    ErrorCode = "malformed_message"
	UnknownType         ErrorCode = "unknown_type"
	UnsupportedProtocol ErrorCode = "unsupported_protocol"
	HelloRequired       ErrorCode = "hello_required"
	ReadOnly            ErrorCode = "read_only"
	SessionReplaced     ErrorCode = "session_replaced"
	TokenRevoked        ErrorCode = "token_revoked"
)

// ErrorMessage is the message "error".
type ErrorMessage struct {
	Type    MessageType `json:"type"`
	Reason  ErrorCode   `json:"reason"`
	Message string      `json:"message"`
}

// NewErrorMessage returns an error message.
func NewErrorMessage(reason ErrorCode, message string) *ErrorMessage {
	return &ErrorMessage{Type: TypeError, Reason: reason, Message: message}
}

// NewHelloRequiredError returns the response to an action that precedes the hello.
func NewHelloRequiredError() *ErrorMessage {
	return NewErrorMessage(HelloRequired, `The first message must be {"type":"hello","protocol":"`+Protocol+`"}.`)
}

// RejectClosedRequest returns the response to an action whose request is not open. hasExpired is true if it timed out.
func RejectClosedRequest(requestID string, hasExpired bool) *ActionResponse {
	if hasExpired {
		return &ActionResponse{Type: TypeRejected, RequestID: requestID, Reason: DeadlineExceeded, Message: "The time ran out, and the server checked or folded."}
	}
	return &ActionResponse{Type: TypeRejected, RequestID: requestID, Reason: RequestClosed, Message: "That request is not open."}
}
