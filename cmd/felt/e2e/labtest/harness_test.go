package labtest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

type message = apptest.Message

var helloMessage = message{"type": "hello", "protocol": "lab-v1"}

type owner struct{ *apptest.User }

func newOwner(s *apptest.Server, name string) owner { return owner{s.RegisterAccount(name)} }

// requireStatus sends a request below /api/lab, requires status, and returns the response body.
func (o owner) requireStatus(status int, method, path string, body any) message {
	o.Server.T.Helper()
	response := o.Call(method, "/api/lab"+path, body)
	require.Equal(o.Server.T, status, response.Status, "%s %s: %s", method, path, response.Text)
	return response.Body
}

func newAnonymousCaller(s *apptest.Server) owner { return owner{&apptest.User{Server: s}} }

func (o owner) getJSON(path string) message {
	o.Server.T.Helper()
	return o.requireStatus(http.StatusOK, "GET", path, nil)
}

func (o owner) startMatch(tableID string, body any) (matchID string) {
	o.Server.T.Helper()
	return o.requireStatus(http.StatusOK, "POST", "/tables/"+tableID+"/start", body).GetString("matchId")
}

// bot is a registered bot with its latest socket.
type bot struct {
	*apptest.Client
	owner     owner
	id, token string
}

func (o owner) createBot(name string) *bot {
	created := o.requireStatus(http.StatusCreated, "POST", "/bots", message{"name": name})
	return &bot{owner: o, id: created.GetString("bot.id"), token: created.GetString("token")}
}

func buildSeatPath(tableID string, seat int) string {
	return fmt.Sprintf("/tables/%s/seats/%d", tableID, seat)
}

func (b *bot) takeSeat(tableID string, seat int) *bot {
	b.owner.requireStatus(http.StatusOK, "PUT", buildSeatPath(tableID, seat), message{"botId": b.id})
	return b
}

func (b *bot) dialSocket() (status int) {
	client, status := b.owner.Server.Dial("/ws/bot", "Authorization", "Bearer "+b.token)
	if client != nil {
		b.Client = client
	}
	return status
}

func (b *bot) connectAndSendHello() (accepted message) {
	require.Equal(b.owner.Server.T, http.StatusSwitchingProtocols, b.dialSocket())
	b.Send(helloMessage)
	return b.Await("session.accepted")
}

func buildSubmission(requestID string, action message) message {
	return message{"type": "action.submit", "requestId": requestID, "action": action}
}

// submitAction submits action for request, and returns actionReceived or the reason of the rejection.
func (b *bot) submitAction(request, action message) string {
	b.Server.T.Helper()
	b.Send(buildSubmission(request.GetString("requestId"), action))
	response := b.AwaitMatching("the response", func(m message) bool { return m.GetKind() == "action.received" || m.GetKind() == "action.rejected" })
	require.Equal(b.Server.T, request.GetString("requestId"), response.GetString("requestId"))
	return strings.TrimPrefix(response.GetKind(), "action.rejected") + response.GetString("reason")
}

// playTurn waits for the bot's turn and plays a legal action.
func (b *bot) playTurn(action message) (request message) {
	b.Server.T.Helper()
	request = b.Await("action.request")
	require.Equal(b.Server.T, actionReceived, b.submitAction(request, action))
	return request
}

const actionReceived = "action.received"

var fold, check, call = message{"kind": "fold"}, message{"kind": "check"}, message{"kind": "call"}

func buildRaise(amount any) message { return message{"kind": "raise_to", "amount": amount} }

func checkOrCall(request message) message {
	if request.GetBool("state.legal.check") {
		return check
	}
	return call
}

// playUntilFinished responds to every request until match.finished, and returns the messages that it sent.
func (b *bot) playUntilFinished(decide func(request message) message) (sent []message) {
	for m := b.AwaitNext(); m.GetKind() != "match.finished"; m = b.AwaitNext() {
		if m.GetKind() == "action.request" {
			sent = append(sent, buildSubmission(m.GetString("requestId"), decide(m)))
			b.Send(sent[len(sent)-1])
		}
	}
	return sent
}

// headsUpFixture has two accounts' bots, connected at table 03.
type headsUpFixture struct {
	*apptest.Server
	ann, bob *bot
}

func newHeadsUpFixture(t *testing.T, settings ...string) headsUpFixture {
	t.Parallel()
	s := apptest.Start(t, settings...)
	f := headsUpFixture{s, newOwner(s, "ann").createBot("Ann's").takeSeat("03", 0), newOwner(s, "bob").createBot("Bob's").takeSeat("03", 1)}
	f.ann.connectAndSendHello()
	f.bob.connectAndSendHello()
	return f
}

// waitForTableState waits until both the supervisor and the table's actor report state.
func (f headsUpFixture) waitForTableState(state string) {
	f.T.Helper()
	f.WaitUntil(state, func() bool {
		return newAnonymousCaller(f.Server).getJSON("/tables/03").GetString("table.state") == state
	})
	spectator, _ := f.Dial("/ws/lab/tables/03")
	spectator.AwaitMatching(state, func(m message) bool { return m.GetString("table.state") == state })
	spectator.Disconnect()
	f.AwaitMetric(`felt_actors{kind="lab_spectator"}`, 0)
}
