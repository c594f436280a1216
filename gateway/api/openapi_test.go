package api_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/gateway/api"
	"felt/gateway/apitest"
	"felt/protocol/holdem"
	"felt/protocol/stats"
)

// WinRate has the name of a type in package stats.
type WinRate struct {
	Verdicts        [2]stats.Significance `json:"verdicts"`
	NullableVerdict *stats.Significance   `json:"nullableVerdict"`
	Streets         []holdem.Street       `json:"streets"`
	Bytes           []byte                `json:"bytes"`
	Nullable        *stats.WinRate        `json:"nullable"`
	Optional        *stats.WinRate        `json:"optional,omitempty"`
}

func TestTheDocumentDescribesANewOperationWithoutAnnotations(t *testing.T) {
	s := apitest.Start(t, map[string]string{"PUBLIC_URL": "https://poker.example"})
	api.Register(s.API, huma.Operation{Method: http.MethodGet, Path: "/api/rate", OperationID: "getRate"},
		func(context.Context, *struct{}) (*api.Response[WinRate], error) { return api.Respond(WinRate{}) })
	var document struct {
		Servers []struct{ URL string }
		Paths   map[string]map[string]struct {
			Security  json.RawMessage
			Responses map[string]any
		}
		Components struct {
			Schemas map[string]struct{ Properties json.RawMessage }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(s.NewClient().Get("/openapi.json").Text), &document))

	assert.Equal(t, "https://poker.example", document.Servers[0].URL)
	assert.JSONEq(t, `[]`, string(document.Paths["/api/rate"]["get"].Security))
	assert.JSONEq(t, `[{"session": []}]`, string(document.Paths["/api/me"]["get"].Security))
	assert.Contains(t, document.Paths["/api/rate"]["get"].Responses, "4XX")
	assert.JSONEq(t, `{
		"verdicts": {"type": "array", "minItems": 2, "maxItems": 2, "items": {"type": "string", "enum": ["better", "inconclusive", "worse"]}},
		"nullableVerdict": {"type": ["string", "null"], "enum": ["better", "inconclusive", "worse", null]},
		"streets": {"type": "array", "items": {"type": "string", "enum": ["preflop", "flop", "turn", "river"]}},
		"bytes": {"type": "string", "contentEncoding": "base64"},
		"nullable": {"anyOf": [{"$ref": "#/components/schemas/StatsWinRate"}, {"type": "null"}]},
		"optional": {"$ref": "#/components/schemas/StatsWinRate"}
	}`, string(document.Components.Schemas["WinRate"].Properties))
}
