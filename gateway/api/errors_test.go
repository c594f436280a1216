package api

import (
	"net/http"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"

	"felt/protocol/names"
)

func TestValidationErrorsHaveCodeFieldAndLimit(t *testing.T) {
	registry := huma.NewMapRegistry("#/", huma.DefaultSchemaNamer)
	schema := &huma.Schema{Type: "object", Required: []string{"name"}, Properties: map[string]*huma.Schema{
		"name":  {Type: "string", MinLength: new(2), MaxLength: new(4)},
		"count": {Type: "integer", Minimum: new(1.0), Maximum: new(1_000_000.0)},
	}}
	schema.PrecomputeMessages()
	for _, test := range []struct {
		body        map[string]any
		code, field string
		limit       int
	}{
		{map[string]any{}, "field_empty", "name", 0},
		{map[string]any{"name": 5.0}, "field_invalid", "name", 0},
		{map[string]any{"name": "a"}, "field_too_short", "name", 2},
		{map[string]any{"name": "abcde"}, "field_too_long", "name", 4},
		{map[string]any{"name": "ab", "count": 0.0}, "field_too_small", "count", 1},
		{map[string]any{"name": "ab", "count": 2e6}, "field_too_large", "count", 1_000_000},
	} {
		var result huma.ValidateResult
		huma.Validate(registry, schema, huma.NewPathBuffer([]byte("body"), len("body")), huma.ModeWriteToServer, test.body, &result)
		actual := convertHumaError(http.StatusUnprocessableEntity, "", result.Errors...)
		assert.Equal(t, &Error{Status: http.StatusBadRequest, Message: actual.Error(), Code: test.code, Field: test.field, Limit: test.limit}, actual)
	}
}

func TestNameErrorsHaveCodeFieldAndLimit(t *testing.T) {
	_, err := names.Normalize("abc", 2)
	assert.Equal(t, &Error{
		Status: http.StatusBadRequest, Message: "name must be at most 2 characters, not 3.", Code: "field_too_long", Field: "name", Limit: 2,
	}, NewFieldError("name", err))
	assert.Equal(t, "field_empty", NewFieldError("name", names.ErrEmpty).Code)
}

func TestDefaultCodeIsTheStatusText(t *testing.T) {
	assert.Equal(t, "too_many_requests", NewRateLimitError("Too many.", 0).Code)
}
