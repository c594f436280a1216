package labtest

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"felt/cmd/felt/e2e/apptest"
)

func TestBotAuthenticationAndSessionLifecycle(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	ann := newOwner(s, "ann")
	b := ann.createBot("Bot")
	for _, attempt := range [][]string{
		{"/ws/bot"}, {"/ws/bot?token=" + b.token}, {"/ws/bot", "Authorization", "Bearer lab_0"}, {"/ws/bot", "Cookie", ann.Cookie},
		{"/ws/poker", "Authorization", "Bearer " + b.token},
	} {
		_, status := s.Dial(attempt[0], attempt[1:]...)
		assert.Equal(t, http.StatusUnauthorized, status, attempt)
	}

	b.dialSocket()
	for text, reason := range map[string]string{
		`{"type":"hello","protocol":"v1"}`: "unsupported_protocol", `{"type":"hello"}`: "unsupported_protocol",
		`hello`: "malformed_message", `[]`: "malformed_message", `null`: "malformed_message", `{"type":"start"}`: "unknown_type",
		`{"type":"action.submit","requestId":7}`: "malformed_message", `{"type":"action.submit","requestId":"a"}`: "malformed_message",
		`{"type":"action.submit","requestId":"a","action":{"kind":"call"}}`: "hello_required",
	} {
		b.SendText(text)
		assert.Equal(t, reason, b.AwaitNext().GetString("reason"), text)
	}
	assert.False(t, ann.getJSON("/bots").GetBool("bots.0.connected"))
	b.Send(message{"type": "hello", "protocol": "lab-v1", "botId": "house-baseline", "seat": 0})
	assert.Equal(t, message{"type": "session.accepted", "protocol": "lab-v1", "botId": b.id, "tableId": nil, "seat": nil}, b.AwaitNext())
	assert.True(t, ann.getJSON("/bots").GetBool("bots.0.connected"))

	b.takeSeat("02", 1)
	assert.Equal(t, message{"type": "seat.assigned", "protocol": "lab-v1", "botId": b.id, "tableId": "02", "seat": 1.0}, b.AwaitNext())
	ann.requireStatus(http.StatusOK, "PATCH", "/bots/"+b.id, message{"name": " <b>New</b> ", "strategy": "Calls."})
	assert.JSONEq(t, `{"seat":1,"botId":"`+b.id+`","name":"<b>New</b>","strategy":"Calls.","house":false,"connected":true}`,
		encodeJSON(t, newAnonymousCaller(s).getJSON("/tables").Get("tables.1.seats.1")))

	newToken := ann.requireStatus(http.StatusOK, "POST", "/bots/"+b.id+"/token", nil).GetString("token")
	assert.Equal(t, "token_revoked", b.AwaitNext().GetString("reason"))
	assert.Equal(t, 4001, b.AwaitClose())
	assert.Equal(t, http.StatusUnauthorized, b.dialSocket())
	b.token = newToken
	assert.Equal(t, "02", b.connectAndSendHello().GetString("tableId"))

	s.CallAsAdmin("POST", "/internal/accounts/disable", message{"user": "ann"})
	assert.Equal(t, 4001, b.AwaitClose())
	assert.Equal(t, http.StatusUnauthorized, b.dialSocket())
	s.CallAsAdmin("POST", "/internal/accounts/disable", message{"user": "ann", "disabled": false})
	b.connectAndSendHello()
	b.SendText(strings.Repeat(" ", 5000))
	assert.Equal(t, 1009, b.AwaitClose())
	assert.NotContains(t, s.Logs.String(), newToken)
}

func TestOnlyAnAccountsSessionManagesItsBots(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	b, eve, guest := newOwner(s, "ann").createBot("Bot").takeSeat("01", 1), newOwner(s, "eve"), owner{s.CreateGuest("guest")}
	b.connectAndSendHello()
	body := message{"name": "Mine", "botId": b.id, "opponent": "open"}
	for route, otherAccountStatus := range map[string]int{
		"POST /bots": 201, "GET /bots": 200, "POST /tables": 201,
		"PATCH /bots/" + b.id: 404, "DELETE /bots/" + b.id: 404, "POST /bots/" + b.id + "/token": 404, "PUT /tables/02/seats/1": 404,
		"DELETE /tables/01": 403, "DELETE /tables/01/seats/1": 403, "POST /tables/01/start": 403, "POST /tables/01/stop": 403,
	} {
		method, path, _ := strings.Cut(route, " ")
		assert.Equal(t, http.StatusUnauthorized, s.Call(method, "/api/lab"+path, body, "Authorization", "Bearer "+b.token).Status, route)
		guest.requireStatus(http.StatusForbidden, method, path, body)
		assert.NotContains(t, encodeJSON(t, eve.requireStatus(otherAccountStatus, method, path, body)), b.id)
	}
	assert.NotContains(t, encodeJSON(t, b.owner.getJSON("/bots")), b.token)

	b.owner.requireStatus(http.StatusNoContent, "DELETE", "/bots/"+b.id, nil)
	assert.Equal(t, 4001, b.AwaitClose())
	assert.Nil(t, eve.getJSON("/tables/01").Get("table.seats.1.botId"))
}

func TestSeatingRules(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	ann, bob := newOwner(s, "ann"), newOwner(s, "bob")
	first, second, other := ann.createBot("First").takeSeat("03", 0).takeSeat("03", 0), ann.createBot("Second"), bob.createBot("Other")
	for _, c := range []struct {
		bot                *bot
		path, expectedText string
		status             int
	}{
		{other, buildSeatPath("03", 0), "taken", 409}, {other, buildSeatPath("01", 0), "taken", 409},
		{first, buildSeatPath("01", 1), "already has a seat", 409}, {first, buildSeatPath("03", 1), "already has a seat", 409},
		{second, buildSeatPath("03", 1), "Another bot of your account", 409},
		{other, buildSeatPath("04", 1), "no such table", 404}, {other, buildSeatPath("03", 2), "seat", 400},
	} {
		assert.Contains(t, c.bot.owner.requireStatus(c.status, "PUT", c.path, message{"botId": c.bot.id}).GetString("error"), c.expectedText)
	}
	ann.requireStatus(http.StatusForbidden, "DELETE", buildSeatPath("01", 0), nil)
	first.connectAndSendHello()
	assert.Contains(t, ann.requireStatus(http.StatusConflict, "POST", "/tables/03/start", nil).GetString("error"), "free")
	for _, body := range []message{{"hands": 0}, {"hands": 100_001}, {"paceMs": -1}} {
		ann.requireStatus(http.StatusBadRequest, "POST", "/tables/03/start", body)
	}
	ann.requireStatus(http.StatusBadRequest, "POST", "/bots", message{"name": " "})

	var tableID string
	for range 5 {
		tableID = ann.requireStatus(http.StatusCreated, "POST", "/tables", message{"opponent": "montecarlo"}).GetString("table.id")
	}
	ann.requireStatus(http.StatusConflict, "POST", "/tables", message{"opponent": "open"})
	assert.True(t, ann.getJSON("/tables/"+tableID).GetBool("table.mine"))
	assert.False(t, bob.getJSON("/tables/"+tableID).GetBool("table.mine"))
	second.takeSeat(tableID, 1).connectAndSendHello()
	spectator, _ := s.Dial("/ws/lab/tables/" + tableID)
	spectator.AwaitNext()
	ann.requireStatus(http.StatusNoContent, "DELETE", "/tables/"+tableID, nil)
	assert.Equal(t, tableID, second.Await("seat.released").GetString("tableId"))
	assert.Equal(t, 4004, spectator.AwaitClose())
	ann.requireStatus(http.StatusCreated, "POST", "/tables", message{"opponent": "open"})
	s.AwaitMetric(`felt_actors{kind="lab_table"}`, 8)
}

func TestConcurrentRequestsSeatAndStartOnce(t *testing.T) {
	f := newHeadsUpFixture(t)
	countConcurrentSuccesses := func(calls int, call func(i int) apptest.Response) (succeeded int32) {
		var count atomic.Int32
		var all sync.WaitGroup
		for i := range calls {
			all.Go(func() {
				if response := call(i); response.Status == http.StatusOK {
					count.Add(1)
				} else {
					assert.Equal(t, http.StatusConflict, response.Status, response.Text)
				}
			})
		}
		all.Wait()
		return count.Load()
	}
	ann := f.ann.owner
	seat := func(b *bot, tableID string, seat int) apptest.Response {
		return ann.Call("PUT", "/api/lab"+buildSeatPath(tableID, seat), message{"botId": b.id})
	}
	var tables []string
	var bots []*bot
	for i := range 5 {
		tables = append(tables, ann.requireStatus(http.StatusCreated, "POST", "/tables", message{"opponent": "open"}).GetString("table.id"))
		bots = append(bots, ann.createBot(fmt.Sprint("Bot ", i)))
	}
	assert.EqualValues(t, 1, countConcurrentSuccesses(8, func(i int) apptest.Response { return seat(bots[0], tables[1+i/2], i%2) }), "one bot, many seats")
	assert.EqualValues(t, 1, countConcurrentSuccesses(4, func(i int) apptest.Response { return seat(bots[1+i], tables[0], i%2) }), "one account, one table")
	assert.EqualValues(t, 1, countConcurrentSuccesses(8, func(int) apptest.Response { return ann.Call("POST", "/api/lab/tables/03/start", nil) }))
	assert.EqualValues(t, 8, countConcurrentSuccesses(8, func(int) apptest.Response { return ann.Call("POST", "/api/lab/tables/03/stop", nil) }))
}

func TestAFixedTableReleasesTheSeatOfABotInactiveForAWeek(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	ann := newOwner(s, "ann")
	own := ann.requireStatus(http.StatusCreated, "POST", "/tables", message{"opponent": "open"}).GetString("table.id")
	ann.createBot("Gone").takeSeat("01", 1)
	ann.createBot("At its own table").takeSeat(own, 0)
	s.AdvanceClock(24 * time.Hour)
	ann.createBot("A day later").takeSeat("02", 1)
	s.AdvanceClock(6*24*time.Hour + time.Hour)
	s.WaitUntil("the seat is freed", func() bool { return ann.getJSON("/tables/01").Get("table.seats.1.botId") == nil })
	assert.NotNil(t, ann.getJSON("/tables/02").Get("table.seats.1.botId"))
	assert.NotNil(t, ann.getJSON("/tables/"+own).Get("table.seats.0.botId"))
}
