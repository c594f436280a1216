package mcptest

import (
	"net/http"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/sandbox"
)

type message = apptest.Message

const callingCode = `function onTurn(me, enemy, game) { if (game.toCall === 0) { me.check(); } else { me.call(); } }`

func TestMain(m *testing.M) {
	sandbox.RunWorkerIfRequested()
	m.Run()
}

// bearerTransport adds a player key to each request.
type bearerTransport string

func (key bearerTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(key))
	return http.DefaultTransport.RoundTrip(r)
}

// agent is a player with an MCP session.
type agent struct {
	*apptest.Server
	session    *sdk.ClientSession
	owner      *apptest.User
	urlID, key string
}

func connectAgent(t *testing.T, settings ...string) agent {
	t.Helper()
	s := apptest.Start(t, settings...)
	owner := s.RegisterAccount("olga")
	created := owner.Call("POST", "/api/players", message{"name": "Ace"}).Body
	key := created.GetString("key")
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(),
		&sdk.StreamableClientTransport{Endpoint: s.URL + "/mcp", HTTPClient: &http.Client{Transport: bearerTransport(key)}}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return agent{s, session, owner, created.GetString("player.urlId"), key}
}

// callTool returns the result's text, both decoded and as sent.
func (a agent) callTool(name string, arguments message, isErrorExpected bool) (result message, text string) {
	a.T.Helper()
	response, err := a.session.CallTool(a.T.Context(), &sdk.CallToolParams{Name: name, Arguments: arguments})
	require.NoError(a.T, err)
	text = response.Content[0].(*sdk.TextContent).Text
	require.Equal(a.T, isErrorExpected, response.IsError, text)
	require.NoError(a.T, json.Unmarshal([]byte(text), &result))
	structured, err := json.Marshal(response.StructuredContent)
	require.NoError(a.T, err)
	require.JSONEq(a.T, text, string(structured))
	return result, text
}

func (a agent) requireResult(name string, arguments message) message {
	a.T.Helper()
	result, _ := a.callTool(name, arguments, false)
	return result
}

func (a agent) requireRejection(name string, arguments message) message {
	a.T.Helper()
	result, _ := a.callTool(name, arguments, true)
	return result
}

func (a agent) callREST(method, path string, body any) apptest.Response {
	return a.Call(method, path, body, "Authorization", "Bearer "+a.key)
}

// postMessage sends body to /mcp as a client of protocol 2025-03-26 would. headers replace the default ones.
func (a agent) postMessage(body any, headers ...string) apptest.Response {
	return a.Call("POST", "/mcp", body, append([]string{
		"Authorization", "Bearer " + a.key, "Content-Type", "application/json", "Accept", "application/json, text/event-stream",
	}, headers...)...)
}

func buildToolCall(name string, arguments any) message {
	return message{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": message{"name": name, "arguments": arguments}}
}
