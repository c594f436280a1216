package tournament

import "fmt"

// ErrorCode identifies why a request was rejected. The values are sent to clients.
type ErrorCode string

// The error codes.
const (
	CodeInvalidField       ErrorCode = "bad_request"
	CodeNotFound           ErrorCode = "tournament_not_found"
	CodeNotDirector        ErrorCode = "not_director"
	CodeNotEntrant         ErrorCode = "not_entrant"
	CodeEntrantRemoved     ErrorCode = "entrant_removed"
	CodeRegistrationClosed ErrorCode = "registration_closed"
	CodeFull               ErrorCode = "tournament_full"
	CodeNoReentry          ErrorCode = "no_reentry"
	CodeTooFewEntrants     ErrorCode = "too_few_entrants"
	CodeWrongState         ErrorCode = "wrong_tournament_state"
	CodeNoSplit            ErrorCode = "no_split"
	CodeTooManyTournaments ErrorCode = "too_many_tournaments"
	CodeTooManyTables      ErrorCode = "too_many_tables"
	CodeUnavailable        ErrorCode = "service_unavailable"
)

// Error is a rejected request. Message is a sentence for the user.
type Error struct {
	Code    ErrorCode `json:"code"`
	Message string    `json:"message"`
	Field   string    `json:"field,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// ErrNotFound rejects a request with an unknown code.
var ErrNotFound = Errorf(CodeNotFound, "No tournament has that code.")

// Errorf returns an Error with code.
func Errorf(code ErrorCode, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func newFieldError(field, format string, args ...any) *Error {
	return &Error{Code: CodeInvalidField, Field: field, Message: field + " " + fmt.Sprintf(format, args...) + "."}
}
