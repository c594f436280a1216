package labtest

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func encodeJSON(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

func TestHandMessagesMatchTheProtocol(t *testing.T) {
	f := newHeadsUpFixture(t)
	matchID := f.bob.owner.startMatch("03", nil)
	assert.EqualValues(t, 100, f.ann.Await("match.started").GetInt("hands"))

	first := f.ann.playTurn(buildRaise(300))
	assert.JSONEq(t, `{"type":"action.request","protocol":"lab-v1","tableId":"03","matchId":"`+matchID+`",
		"requestId":"`+first.GetString("requestId")+`","expiresAt":`+encodeJSON(t, f.GetUnixMilli()+10_000)+`,"state":{
		"hand":1,"button":0,"actor":0,"street":"preflop","board":[],"pot":150,"bigBlind":100,
		"hero":{"seat":0,"stack":9950,"contribution":50,"total":50,"cards":`+encodeJSON(t, first.Get("state.hero.cards"))+`},
		"opponent":{"seat":1,"stack":9900,"contribution":100,"total":100},
		"legal":{"fold":true,"check":false,"call":50,"raiseTo":{"min":200,"max":10000}},
		"history":[{"street":"preflop","seat":0,"kind":"small_blind","amount":50},{"street":"preflop","seat":1,"kind":"big_blind","amount":100}]}}`,
		encodeJSON(t, first))
	f.bob.playTurn(call)

	flop := f.bob.playTurn(buildRaise(400))
	assert.Len(t, flop.GetStrings("state.board"), 3)
	assert.JSONEq(t, `{"fold":true,"check":true,"call":null,"raiseTo":{"min":100,"max":9700}}`, encodeJSON(t, flop.Get("state.legal")))
	assert.JSONEq(t, `{"street":"preflop","seat":1,"kind":"call","amount":200}`, encodeJSON(t, flop.Get("state.history.3")))
	requestAfterBet := f.ann.playTurn(fold)
	assert.EqualValues(t, 1000, requestAfterBet.GetInt("state.pot"))
	assert.JSONEq(t, `{"seat":1,"stack":9300,"contribution":400,"total":700}`, encodeJSON(t, requestAfterBet.Get("state.opponent")))

	result := f.bob.Await("hand.result")
	assert.Equal(t, result, f.ann.Await("hand.result"))
	assert.JSONEq(t, `[[-300,300],600,[]]`, encodeJSON(t, []any{result["net"], result["pot"], result["reveals"]}))

	second := f.bob.playTurn(buildRaise(10_000))
	assert.EqualValues(t, 1, second.GetInt("state.button"), "positions alternate")
	assert.EqualValues(t, 9950, second.GetInt("state.hero.stack"), "stacks are reset")
	assert.Nil(t, f.ann.playTurn(call).Get("state.legal.raiseTo"))
	allIn := f.ann.Await("hand.result")
	assert.Len(t, allIn.GetStrings("board"), 5)
	assert.Equal(t, second.GetStrings("state.hero.cards"), allIn.GetStrings("reveals.1.cards"))
	assert.EqualValues(t, 9950, f.ann.Await("action.request").GetInt("state.hero.stack"), "even after losing everything")
}

func TestRejectedActionsDoNotChangeTheDeadline(t *testing.T) {
	f := newHeadsUpFixture(t)
	matchID := f.ann.owner.startMatch("03", message{"hands": 2})
	request := f.ann.Await("action.request")
	f.AdvanceClock(9 * time.Second)
	for _, action := range []message{
		check, buildRaise(199), buildRaise(10_001), buildRaise(-200), buildRaise(250.5), buildRaise("300"), buildRaise(1e30), buildRaise(nil),
		{"kind": "call", "amount": 50}, {"kind": "allin"}, {"kind": "small_blind"}, {},
	} {
		assert.Equal(t, "illegal_action", f.ann.submitAction(request, action), action)
	}
	assert.Equal(t, "request_closed", f.bob.submitAction(request, call), "another bot's request")
	assert.Equal(t, "request_closed", f.ann.submitAction(message{"requestId": "made up"}, call))

	f.AdvanceClock(time.Second)
	assert.JSONEq(t, `{"street":"preflop","seat":0,"kind":"fold","amount":0,"timeout":true}`, encodeJSON(t, f.ann.Await("hand.result").Get("history.2")))
	assert.Equal(t, "deadline_exceeded", f.ann.submitAction(request, call))

	completedRequest := f.bob.playTurn(call)
	assert.Equal(t, "request_closed", f.bob.submitAction(completedRequest, fold), "a repeat changes nothing")
	assert.Equal(t, "illegal_action", f.ann.submitAction(f.ann.Await("action.request"), call), "the amount to call is 0")
	f.AdvanceClock(10 * time.Second)
	flop := f.ann.Await("action.request")
	assert.Equal(t, "check", flop.GetString("state.history.3.kind"), "a timeout checks when it can")
	assert.Equal(t, actionReceived, f.ann.submitAction(flop, buildRaise(json.Number("100.0"))))
	last := f.bob.Await("action.request")
	f.AdvanceClock(10 * time.Second)
	f.bob.Await("match.finished")
	assert.Equal(t, "deadline_exceeded", f.bob.submitAction(last, call), "also once the match is over")

	report := newAnonymousCaller(f.Server).getJSON("/matches/" + matchID)
	assert.JSONEq(t, `["finished",2,[50,-50],[25,-25],[2,1]]`,
		encodeJSON(t, []any{report["state"], report["handsPlayed"], report["net"], report["bbPer100"], report["timeouts"]}))
	f.bob.owner.requireStatus(http.StatusNoContent, "DELETE", buildSeatPath("03", 1), nil)
	f.bob.Await("seat.released")
	assert.Equal(t, "bot_not_seated", f.bob.submitAction(last, call))
}

func TestTheClockPausesWhileABotIsDisconnected(t *testing.T) {
	f := newHeadsUpFixture(t)
	matchID := f.ann.owner.startMatch("03", nil)
	request := f.ann.Await("action.request")
	for _, step := range []struct{ elapsed, remaining time.Duration }{{3 * time.Second, 7 * time.Second}, {6500 * time.Millisecond, 2 * time.Second}} {
		f.AdvanceClock(step.elapsed)
		f.ann.Disconnect()
		f.waitForTableState("waiting")
		assert.Equal(t, "waiting", f.bob.owner.getJSON("/matches/"+matchID).GetString("state"))
		f.AdvanceClock(4 * time.Minute)
		assert.EqualValues(t, 0, f.ann.connectAndSendHello().GetInt("seat"))
		repeatedRequest := f.ann.Await("action.request")
		assert.Equal(t, request["requestId"], repeatedRequest["requestId"])
		assert.Equal(t, request["state"], repeatedRequest["state"])
		assert.Equal(t, f.GetUnixMilli()+step.remaining.Milliseconds(), repeatedRequest.GetInt("expiresAt"))
	}
	assert.Equal(t, actionReceived, f.ann.submitAction(request, call))

	f.ann.Disconnect()
	f.waitForTableState("waiting")
	f.bob.playTurn(buildRaise(500)) // the connected bot still plays its turn
	f.AdvanceClock(2*time.Minute - time.Second)
	f.waitForTableState("waiting")
	f.AdvanceClock(time.Second)
	finished := f.bob.Await("match.finished")
	assert.JSONEq(t, `["bot_away",0]`, encodeJSON(t, []any{finished["ending"], finished["handsPlayed"]}))
}

func TestASecondSessionTakesOverTheTurn(t *testing.T) {
	f := newHeadsUpFixture(t)
	f.ann.owner.startMatch("03", nil)
	request, old := f.ann.Await("action.request"), f.ann.Client
	f.ann.connectAndSendHello()
	assert.Equal(t, "session_replaced", old.Await("error").GetString("reason"))
	assert.Equal(t, 4002, old.AwaitClose())
	assert.Equal(t, request, f.ann.playTurn(call))
	f.bob.Await("action.request")
}

func TestPaceDelayDoesNotReduceDecisionTime(t *testing.T) {
	f := newHeadsUpFixture(t)
	spectator, _ := f.Dial("/ws/lab/tables/03")
	f.ann.owner.startMatch("03", message{"paceMs": 3000})
	spectator.AwaitMatching("the deal", func(m message) bool { return m.GetInt("hand.hand") == 1 })
	for _, b := range []*bot{f.ann, f.bob} {
		f.AdvanceClock(2999 * time.Millisecond)
		assert.Equal(t, "request_closed", b.submitAction(message{"requestId": "early"}, call))
		assert.Nil(t, b.FindLatest("action.request"))
		f.AdvanceClock(time.Millisecond)
		request := b.Await("action.request")
		assert.Equal(t, f.GetUnixMilli()+10_000, request.GetInt("expiresAt"))
		assert.Equal(t, actionReceived, b.submitAction(request, checkOrCall(request)))
	}
}

func TestStoppingVoidsOnlyTheOpenHand(t *testing.T) {
	f := newHeadsUpFixture(t)
	f.ann.owner.requireStatus(http.StatusConflict, "POST", "/tables/03/stop", nil)
	f.ann.owner.startMatch("03", nil)
	f.ann.playTurn(fold)
	f.bob.playTurn(buildRaise(5000))
	open := f.ann.Await("action.request")

	f.bob.owner.requireStatus(http.StatusConflict, "POST", "/tables/03/start", nil)
	f.bob.owner.requireStatus(http.StatusConflict, "DELETE", buildSeatPath("03", 1), nil)
	f.bob.owner.requireStatus(http.StatusConflict, "DELETE", "/bots/"+f.bob.id, nil)
	newOwner(f.Server, "eve").requireStatus(http.StatusForbidden, "POST", "/tables/03/stop", nil)

	report := f.bob.owner.requireStatus(http.StatusOK, "POST", "/tables/03/stop", nil)
	assert.JSONEq(t, `["stopped",1,[-50,50],null]`, encodeJSON(t, []any{report["state"], report["handsPlayed"], report["net"], report["ci95"]}))
	assert.Equal(t, report["net"], f.ann.Await("match.finished")["net"])
	assert.Equal(t, "request_closed", f.ann.submitAction(open, call))
	f.AwaitMetric(`felt_actors{kind="match"}`, 0)
	f.AwaitMetric(`felt_actors{kind="seat"}`, 0)
	f.AwaitMetric("felt_lab_matches", 0)

	next := f.ann.owner.startMatch("03", nil)
	assert.Equal(t, next, f.ann.playTurn(call).GetString("matchId"))
}

func TestARestartKeepsSeatsAndFinishedHands(t *testing.T) {
	f := newHeadsUpFixture(t)
	matchID := f.ann.owner.startMatch("03", nil)
	f.ann.playTurn(fold)
	f.bob.playTurn(fold)
	f.ann.playTurn(fold)
	f.bob.playTurn(call)
	f.Restart()

	report := newAnonymousCaller(f.Server).getJSON("/matches/" + matchID)
	assert.JSONEq(t, `["stopped","server_restarted",3,[-50,50]]`, encodeJSON(t, []any{report["state"], report["ending"], report["handsPlayed"], report["net"]}))
	assert.Len(t, newAnonymousCaller(f.Server).getJSON("/matches/"+matchID+"/hands").GetObjects("hands"), 3)
	assert.Equal(t, "03", f.ann.connectAndSendHello().GetString("tableId"))
	f.ann.owner.requireStatus(http.StatusConflict, "POST", "/tables/03/start", nil)
	f.bob.connectAndSendHello()
	f.ann.owner.startMatch("03", nil)
	f.ann.playTurn(call)
}

// The client waits for each action.received before it acts for the other bot, so no write can be coalesced.
func TestDeferredAcksReachAClientThatWaitsForThem(t *testing.T) {
	const hands = 600 // exceeds the number of writes before a socket starts to defer
	f := newHeadsUpFixture(t)
	f.ann.owner.startMatch("03", message{"hands": hands})
	for range hands / 2 {
		f.ann.playTurn(fold)
		f.bob.playTurn(fold)
	}
	assert.EqualValues(t, hands, f.ann.Await("match.finished").GetInt("handsPlayed"))
}
