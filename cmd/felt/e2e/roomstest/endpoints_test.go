package roomstest

import (
	"encoding/json"
	"io"
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Required   []string
	Properties map[string]schema
}

type operation struct {
	Parameters  []struct{ Name, In string }
	RequestBody *struct {
		Content map[string]struct{ Schema schema }
	}
}

type openAPI struct {
	Paths      map[string]map[string]operation
	Components struct{ Schemas map[string]schema }
}

// authorizedCaller has every credential, so that its requests pass authorization and reach the decoder.
type authorizedCaller struct {
	*apptest.User
	player string
}

func (c authorizedCaller) sendRequest(method, target, body string) (status int, errorMessage string) {
	t := c.Server.T
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), strings.ToUpper(method), c.Server.URL+target, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Cookie", c.Cookie)
	if strings.HasPrefix(target, "/internal/") || strings.HasPrefix(target, "/api/operator/") {
		request.Header.Set("Authorization", "Bearer "+apptest.AdminToken)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err, "%s %.80s", method, target)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	var errorBody struct{ Error string }
	if response.StatusCode >= http.StatusBadRequest {
		assert.Less(t, response.StatusCode, http.StatusInternalServerError, "%s %.80s %.80s", method, target, body)
		assert.NoError(t, json.Unmarshal(text, &errorBody), "%s %.80s", method, target)
		assert.NotEmpty(t, errorBody.Error, "%s %.80s", method, target)
	}
	return response.StatusCode, errorBody.Error
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// fillParameters replaces the path parameters of route with values of the right type.
func (c authorizedCaller) fillParameters(route string) string {
	return pathParameter.ReplaceAllString(strings.Replace(route, "{seat}", "1", 1), c.player)
}

func TestEveryEndpointRejectsInvalidInputAndNamesTheField(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=off")
	var api openAPI
	require.NoError(t, json.Unmarshal([]byte(s.Call(http.MethodGet, "/openapi.json", nil).Text), &api))
	user := s.RegisterAccount("ann")
	created := user.Call(http.MethodPost, "/api/players", M{"name": "Ann"})
	caller := authorizedCaller{user, created.Body.GetString("player.urlId")}
	require.NotEmpty(t, caller.player, created.Text)

	bodyCount := 0
	for route, operations := range api.Paths {
		for method, op := range operations {
			if route == "/api/auth/logout" {
				continue // this route takes no input, and would sign the caller out
			}
			caller.tryParameters(method, route, op)
			if op.RequestBody != nil {
				bodyCount++
				body := api.Components.Schemas[path.Base(op.RequestBody.Content["application/json"].Schema.Ref)]
				require.NotEmpty(t, body.Properties, route)
				caller.tryBodies(method, caller.fillParameters(route)+"?player="+caller.player, body)
			}
		}
	}
	require.Greater(t, bodyCount, 10)
}

func (c authorizedCaller) tryParameters(method, route string, op operation) {
	for _, invalidValue := range []string{"-1", "99999999999999999999", "%00", "%ff", "%22%27*%25", "..%2f..", strings.Repeat("x", 10_000)} {
		for _, parameter := range op.Parameters {
			target := route + "?" + parameter.Name + "=" + invalidValue + "&player=" + c.player
			if parameter.In == "path" {
				target = strings.Replace(route, "{"+parameter.Name+"}", invalidValue, 1)
			}
			c.sendRequest(method, c.fillParameters(target), "")
		}
	}
}

func (c authorizedCaller) tryBodies(method, target string, body schema) {
	t := c.Server.T
	assertRejected := func(text string, expectedStatus int, expectedText string) {
		t.Helper()
		status, errorMessage := c.sendRequest(method, target, text)
		assert.Equal(t, expectedStatus, status, "%s %s %.80s: %s", method, target, text, errorMessage)
		assert.Contains(t, errorMessage, expectedText, "%s %s %.80s", method, target, text)
	}
	for _, text := range []string{`[]`, `"text"`, `{`, `{} {}`, "\xff\xfe{\x00}\x00", strings.Repeat("[", 15_000)} {
		assertRejected(text, http.StatusBadRequest, "JSON object")
	}
	// The server closes the connection if a body far exceeds its limit, so the 2 MiB body goes only to endpoints that
	// accept 20 KiB.
	if status, _ := c.sendRequest(method, target, strings.Repeat("x", 20<<10)); status != http.StatusRequestEntityTooLarge {
		assertRejected(strings.Repeat("x", 2<<20+1), http.StatusRequestEntityTooLarge, "too large")
	}

	deep := strings.Repeat("[", 5000) + `{}` + strings.Repeat("]", 5000)
	samples := map[any]string{"string": `"some plain words"`, "integer": `1`, "number": `1`, "boolean": `true`, "array": `[]`}
	for name, field := range body.Properties {
		mistyped := samples["string"]
		if field.Type == "string" {
			mistyped = samples["boolean"]
		}
		for _, wrong := range []string{deep, mistyped} {
			fields := map[string]json.RawMessage{}
			for _, required := range body.Required {
				fields[required] = json.RawMessage(samples[body.Properties[required].Type])
			}
			fields[name] = json.RawMessage(wrong)
			text, err := json.Marshal(fields)
			require.NoError(t, err)
			assertRejected(string(text), http.StatusBadRequest, name)
		}
	}
}

func TestUnknownAPIPathsGetJSONErrors(t *testing.T) {
	s := startServer(t)
	for request, expectedStatus := range map[string]int{
		"GET /api/nothing": 404, "DELETE /api/nothing": 404, "GET /ws/nothing": 404, "GET /internal/nothing": 404, "POST /nothing": 404,
		"GET /api/auth/login": 405, "POST /healthz": 405, "GET /internal/kick": 405,
	} {
		method, target, _ := strings.Cut(request, " ")
		response := s.CallAsAdmin(method, target, nil)
		assert.Equal(t, expectedStatus, response.Status, request)
		assert.NotEmpty(t, response.Body.GetString("error"), request)
	}
}
