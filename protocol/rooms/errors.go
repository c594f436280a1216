package rooms

import (
	"errors"
	"fmt"
	"strings"

	"felt/protocol/holdem"
	"felt/protocol/table"
)

// Code identifies why a request was rejected.
type Code string

// The error codes.
const (
	CodeAuthRequired       Code = "AUTH_REQUIRED"
	CodeSessionExpired     Code = "SESSION_EXPIRED"
	CodeForbidden          Code = "FORBIDDEN"
	CodeBadRequest         Code = "BAD_REQUEST"
	CodeRateLimited        Code = "RATE_LIMITED"
	CodeInternalError      Code = "INTERNAL_ERROR"
	CodeStorageUnavailable Code = "STORAGE_UNAVAILABLE"
	CodeRoomCreateFailed   Code = "ROOM_CREATE_FAILED"
	CodeRoomNotFound       Code = "ROOM_NOT_FOUND"
	CodeRoomFull           Code = "ROOM_FULL"
	CodeRoomInMatch        Code = "ROOM_IN_MATCH"
	CodeRoomNotWaiting     Code = "ROOM_NOT_WAITING"
	CodeNotInRoom          Code = "NOT_IN_ROOM"
	CodeNotOwner           Code = "NOT_OWNER"
	CodeSeatTaken          Code = "SEAT_TAKEN"
	CodeSeatMismatch       Code = "SEAT_MISMATCH"
	CodeNotSeated          Code = "NOT_SEATED"
	CodeNotAllReady        Code = "NOT_ALL_READY"
	CodeAlreadyStarted     Code = "ALREADY_STARTED"
	CodeNotInMatch         Code = "NOT_IN_MATCH"
	CodeMatchNotFound      Code = "MATCH_NOT_FOUND"
	CodeMatchLocked        Code = "MATCH_LOCKED"
	CodeMatchPaused        Code = "MATCH_PAUSED"
	CodeNotYourTurn        Code = "NOT_YOUR_TURN"
	CodeInvalidAction      Code = "INVALID_ACTION"
	CodeInsufficientStack  Code = "INSUFFICIENT_STACK"
	CodeStaleTurn          Code = "STALE_TURN"
	CodeStaleVersion       Code = "STALE_VERSION"
	CodeReconnectExpired   Code = "RECONNECT_EXPIRED"
	// CodeIdempotentReplay is not an error: it marks the ack of an action that had already been applied.
	CodeIdempotentReplay Code = "IDEMPOTENT_REPLAY_OK"
)

// IsRetryable reports whether the request may succeed later, after a sync, or with another seat.
func (c Code) IsRetryable() bool {
	switch c {
	case CodeRateLimited, CodeInternalError, CodeStorageUnavailable, CodeSeatTaken,
		CodeNotAllReady, CodeMatchPaused, CodeStaleTurn, CodeStaleVersion:
		return true
	default:
		return false
	}
}

// RequestError is the reason for a game.error. Message never contains a card.
type RequestError struct {
	Code      Code   `json:"code"`
	Message   string `json:"message"`
	Retryable bool   `json:"retryable"`
	// Reason, if set, distinguishes causes that share a Code, so that a client need not read Message. It is sent as Error.Reason.
	Reason string `json:"-"`
}

// WithReason sets e.Reason and returns e.
func (e *RequestError) WithReason(reason string) *RequestError {
	e.Reason = reason
	return e
}

// NewRequestError returns a RequestError with a human-readable message.
func NewRequestError(code Code, message string) *RequestError {
	return &RequestError{Code: code, Message: message, Retryable: code.IsRetryable()}
}

// RequestErrorf is NewRequestError with a format.
func RequestErrorf(code Code, format string, args ...any) *RequestError {
	return NewRequestError(code, fmt.Sprintf(format, args...))
}

// Errors that both a room and its match return.
var (
	ErrNotInRoom = NewRequestError(CodeNotInRoom, "You have no seat in this room.")
	ErrNoMatch   = NewRequestError(CodeMatchNotFound, "There is no such match.")
)

var matchErrors = map[error]*RequestError{
	table.ErrMatchEnded:      NewRequestError(CodeMatchNotFound, "The match has ended."),
	table.ErrMatchPaused:     NewRequestError(CodeMatchPaused, "The match is paused."),
	table.ErrStaleTurn:       NewRequestError(CodeStaleTurn, "That is not the current turn."),
	table.ErrNotYourTurn:     NewRequestError(CodeNotYourTurn, "It is another player's turn."),
	table.ErrRaiseCapped:     NewRequestError(CodeInvalidAction, "This hand has had too many raises. Call, fold or go all-in."),
	table.ErrRebuysDisabled:  NewRequestError(CodeForbidden, "This room has no rebuys."),
	table.ErrRebuyNotAllowed: NewRequestError(CodeInvalidAction, "Only a player with no chips can rebuy, before the last hand."),
	table.ErrInvalidInput:    NewRequestError(CodeInternalError, "The match cannot apply this input."),

	table.ErrUnknownPlayer:        NewRequestError(CodeBadRequest, "userId is not in this match's ledger."),
	table.ErrAboveMaxBuyIn:        NewRequestError(CodeInvalidAction, "That would take your stack above maxBuyIn.").WithReason("aboveMaxBuyIn"),
	table.ErrBelowMinBuyIn:        NewRequestError(CodeInvalidAction, "A player with no chips must buy at least minBuyIn.").WithReason("belowMinBuyIn"),
	table.ErrAdjustmentOutOfRange: NewRequestError(CodeInvalidAction, "amount would make the stack negative, or the table's chips exceed 10^12.").WithReason("adjustmentRange"),
	table.ErrTooManyChanges:       NewRequestError(CodeRateLimited, "Too many changes are waiting for the next hand."),
	table.ErrHandNotOver:          NewRequestError(CodeInvalidAction, "That is possible only from the end of a hand until the next deal.").WithReason("handNotOver"),
	table.ErrNotOwnCard:           NewRequestError(CodeInvalidAction, "cards must be your own hole cards."),
	table.ErrRabbitHuntDisabled:   NewRequestError(CodeForbidden, "This room has no rabbit hunt."),
	table.ErrNoCommitment:         NewRequestError(CodeBadRequest, "handNumber is not a prepared hand that has your commitment."),
	table.ErrSecretMismatch:       NewRequestError(CodeBadRequest, "secret does not match your commitment."),
}

// ConvertMatchError returns the protocol's error for a table.Outcome.Err.
func ConvertMatchError(err error) *RequestError {
	if converted := matchErrors[err]; converted != nil {
		return converted
	}
	code, text := CodeInvalidAction, err.Error()
	if errors.Is(err, holdem.ErrInsufficientStack) {
		code = CodeInsufficientStack
	}
	return NewRequestError(code, strings.ToUpper(text[:1])+text[1:]+".")
}

// Application-defined WebSocket close codes.
const (
	CloseKicked   = 4001 // by an operator, a logout or an expired session; do not reconnect
	CloseReplaced = 4002 // the user opened another socket; do not reconnect
)

// Server-generated reasons in session.kicked. An operator's kick carries the operator's text.
const (
	KickedDuplicate = "duplicate_connection"
	KickedLogout    = "logout"
	KickedExpired   = "session_expired"
)
