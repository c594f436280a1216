package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"
	"github.com/rs/zerolog"

	"felt/protocol/names"
	"felt/storage/sqldb"
)

// Error is the body of every error response.
type Error struct {
	Status       int    `json:"-"`
	Message      string `json:"error" doc:"One sentence that says what is wrong, naming the field if one is at fault."`
	Code         string `json:"code" doc:"A stable identifier of the cause. By default the status text in snake case, such as not_found."`
	Field        string `json:"field,omitempty" doc:"The request field that was rejected."`
	Limit        int    `json:"limit,omitempty" doc:"The bound that was exceeded."`
	Detail       string `json:"detail,omitempty" doc:"The part of the sentence that is data, such as the JavaScript error of script_error."`
	RetryAfterMs int64  `json:"retryAfterMs,omitempty" doc:"With 429: how long to wait. Retry-After gives the same in seconds."`
	Line         int    `json:"line,omitempty" doc:"Where submitted code is wrong, from 1."`
	Column       int    `json:"column,omitempty" doc:"Where submitted code is wrong, from 1."`
}

// Errorf returns an error response. The message must be a complete sentence, and contain no secret.
func Errorf(status int, format string, args ...any) *Error {
	code := strings.ReplaceAll(strings.ToLower(http.StatusText(status)), " ", "_")
	return &Error{Status: status, Message: fmt.Sprintf(format, args...), Code: code}
}

// WithCode returns a copy of e with a specific code. The pages have a message for each code that they can receive.
func (e Error) WithCode(code string) *Error {
	e.Code = code
	return &e
}

// WithLimit returns a copy of e with Limit set.
func (e Error) WithLimit(limit int) *Error {
	e.Limit = limit
	return &e
}

// WithDetail returns a copy of e with Detail set.
func (e Error) WithDetail(detail string) *Error {
	e.Detail = detail
	return &e
}

// WithRetryAfter returns a copy of e with RetryAfterMs set.
func (e Error) WithRetryAfter(delay time.Duration) *Error {
	e.RetryAfterMs = CeilMilliseconds(delay)
	return &e
}

// NewFieldError returns a 400 for field. cause completes the sentence, as the errors of names.Normalize do.
func NewFieldError(field string, cause error) *Error {
	apiErr := Errorf(http.StatusBadRequest, "%s %v.", field, cause)
	apiErr.Field = field
	if tooLong, ok := errors.AsType[*names.TooLongError](cause); ok {
		return apiErr.WithCode("field_too_long").WithLimit(tooLong.MaxLength)
	}
	if errors.Is(cause, names.ErrEmpty) {
		return apiErr.WithCode("field_empty")
	}
	return apiErr.WithCode("field_invalid")
}

// NewRateLimitError returns a 429 with the delay before a retry.
func NewRateLimitError(message string, retryAfter time.Duration) *Error {
	return Errorf(http.StatusTooManyRequests, "%s", message).WithRetryAfter(max(retryAfter, time.Millisecond))
}

// CeilMilliseconds rounds delay up, so that a retry after the result is not early.
func CeilMilliseconds(delay time.Duration) int64 {
	return (delay + time.Millisecond - 1).Milliseconds()
}

func newInternalError() *Error {
	return Errorf(http.StatusInternalServerError, "Something went wrong on the server. Try again.")
}

func (e *Error) Error() string { return e.Message }

// GetStatus implements huma.StatusError.
func (e *Error) GetStatus() int { return e.Status }

// GetHeaders implements huma.HeadersError.
func (e *Error) GetHeaders() http.Header {
	headers := http.Header{}
	if e.RetryAfterMs > 0 {
		headers.Set("Retry-After", strconv.FormatInt((e.RetryAfterMs+999)/1000, 10))
	}
	return headers
}

// WriteError writes err from a plain handler in the format of an operation's errors.
func (a *API) WriteError(w http.ResponseWriter, err error) { writeError(&a.log, w, err) }

func writeError(log *zerolog.Logger, w http.ResponseWriter, err error) {
	apiErr, ok := errors.AsType[*Error](err)
	if !ok {
		apiErr = sanitizeError(log, err)
	}
	for name, values := range apiErr.GetHeaders() {
		w.Header()[name] = values
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(apiErr.Status)
	_ = writeJSON(w, apiErr)
}

// sanitizeError logs an unexpected error, and returns a 503 if storage is full and otherwise a generic 500.
func sanitizeError(log *zerolog.Logger, err error) *Error {
	if !errors.Is(err, context.Canceled) {
		log.Error().Err(err).Msg("request failed")
	}
	if sqldb.IsFull(err) {
		return Errorf(http.StatusServiceUnavailable, "The server's storage is full. Try again once its operator has freed some space.").WithCode("storage_full")
	}
	return newInternalError()
}

// huma reads its error constructors and the nullability of arrays from package variables.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = convertHumaError
	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, causes ...error) huma.StatusError {
		if status == http.StatusInternalServerError {
			return sanitizeError(zerolog.Ctx(ctx.Context()), fmt.Errorf("%s: %w", ctx.Operation().OperationID, errors.Join(causes...)))
		}
		return convertHumaError(status, message, causes...)
	}
}

// convertHumaError formats huma's validation errors. It omits the rejected value, which may be a password.
func convertHumaError(status int, message string, causes ...error) huma.StatusError {
	if status == http.StatusUnprocessableEntity {
		status = http.StatusBadRequest
	}
	if detail, ok := errors.AsType[*huma.ErrorDetail](errors.Join(causes...)); ok {
		return convertErrorDetail(status, detail)
	}
	if message != "" {
		message = strings.ToUpper(message[:1]) + strings.TrimSuffix(message[1:], ".") + "."
	}
	return Errorf(status, "%s", message)
}

const invalidFieldSeparator = " is not valid: "

// boundCodes maps the formats of huma's messages about a bound to error codes.
var boundCodes = map[string]string{
	validation.MsgExpectedMinLength:     "field_too_short",
	validation.MsgExpectedMaxLength:     "field_too_long",
	validation.MsgExpectedMinimumNumber: "field_too_small",
	validation.MsgExpectedMaximumNumber: "field_too_large",
}

func convertErrorDetail(status int, detail *huma.ErrorDetail) *Error {
	_, field, _ := strings.Cut(detail.Location, ".")
	if rest, ok := strings.CutPrefix(detail.Message, "expected required property "); ok {
		field = strings.TrimPrefix(field+"."+strings.TrimSuffix(rest, " to be present"), ".")
		apiErr := Errorf(status, "%s is required.", field)
		apiErr.Code, apiErr.Field = "field_empty", field
		return apiErr
	}
	cause := detail.Message
	if field == "" {
		var isFieldError bool // from readJSON
		if field, cause, isFieldError = strings.Cut(cause, invalidFieldSeparator); !isFieldError {
			return Errorf(status, "The request body must be a JSON object: %s.", detail.Message)
		}
	}
	apiErr := Errorf(status, "%s%s%s.", field, invalidFieldSeparator, cause)
	apiErr.Code, apiErr.Field = "field_invalid", field
	for format, code := range boundCodes {
		var limit float64 // huma formats a million as 1e+06
		if _, err := fmt.Sscanf(cause, strings.Replace(format, "%d", "%v", 1), &limit); err == nil {
			return apiErr.WithCode(code).WithLimit(int(limit))
		}
	}
	return apiErr
}
