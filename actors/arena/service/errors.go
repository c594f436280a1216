package service

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"felt/protocol/names"
	"felt/storage/arenadb"
)

// ErrorKind classifies an Error, so that an interface can map it to its own status codes.
type ErrorKind int

// The kinds of Error.
const (
	InvalidRequest ErrorKind = iota
	Unauthenticated
	NotFound
	RateLimited
	Unavailable
)

// Error is a rejected request. Message is a sentence for the caller. Any other error type is
// an internal failure, whose text must not be sent to the caller.
type Error struct {
	Kind    ErrorKind
	Message string
	// Code is a stable identifier of the cause, or "" if Kind is specific enough.
	Code string
	// Limit is the bound that was exceeded, or 0. Detail is the part of Message that is a JavaScript error, or "".
	Limit  int
	Detail string
	// FieldCause is the error of package names for the request field Field, or nil.
	Field      string
	FieldCause error
	// RetryAfter is the delay before a retry can succeed, or 0 if unknown. It is set if Kind is RateLimited.
	RetryAfter time.Duration
	// Line and Column locate an error in submitted code, from 1. They are 0 if unknown.
	Line, Column int
}

func (e *Error) Error() string { return e.Message }

func (e *Error) withCode(code string) *Error {
	e.Code = code
	return e
}

func (e *Error) withLimit(limit int) *Error {
	e.Limit = limit
	return e
}

func newFieldError(field string, cause error) error {
	return &Error{Kind: InvalidRequest, Message: fmt.Sprintf("%s %v.", field, cause), Field: field, FieldCause: cause}
}

func newInvalidError(format string, args ...any) *Error {
	return &Error{Kind: InvalidRequest, Message: fmt.Sprintf(format, args...)}
}

func newRateLimitError(message string, retryAfter time.Duration) error {
	return &Error{Kind: RateLimited, Message: message, RetryAfter: retryAfter}
}

// mapNotFound converts arenadb.ErrNotFound to a NotFound Error, and returns any other err unchanged.
func mapNotFound(err error, code, format string, args ...any) error {
	if errors.Is(err, arenadb.ErrNotFound) {
		return &Error{Kind: NotFound, Code: code, Message: fmt.Sprintf(format, args...)}
	}
	return err
}

// normalizeName applies names.Normalize to the value of a request field.
func normalizeName(field, value string, maxChars int) (string, error) {
	name, err := names.Normalize(value, maxChars)
	if err != nil {
		return "", newFieldError(field, err)
	}
	return name, nil
}

// checkLength enforces a field's maxLength tag for interfaces that do not validate against the schema.
func checkLength(field, value string, maxChars int) error {
	if charCount := utf8.RuneCountInString(value); charCount > maxChars {
		return newFieldError(field, &names.TooLongError{MaxLength: maxChars, Length: charCount})
	}
	return nil
}

// checkEnum enforces a field's enum tag for interfaces that do not validate against the schema.
func checkEnum[T ~string](field string, value T, allowed ...T) error {
	if !slices.Contains(allowed, value) {
		return newInvalidError("%s must be one of %q.", field, allowed)
	}
	return nil
}
