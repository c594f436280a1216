package holdem

import (
	"errors"
	"fmt"
)

// Every rule error matches exactly one of these with errors.Is. Its text states the reason, contains no card, and
// may be shown to the player.
var (
	ErrNotYourTurn       = errors.New("not your turn")
	ErrInsufficientStack = errors.New("more than the stack")
	ErrIllegal           = errors.New("illegal")
)

type ruleError struct {
	class  error
	reason string
}

func newRuleError(class error, format string, args ...any) error {
	return ruleError{class, fmt.Sprintf(format, args...)}
}

func (r ruleError) Error() string { return r.reason }
func (r ruleError) Unwrap() error { return r.class }
