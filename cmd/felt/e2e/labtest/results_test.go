package labtest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/protocol/phh"
)

// newRandomStrategy selects random legal actions, including the minimum and the maximum raise.
func newRandomStrategy(seed uint64) func(message) message {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(request message) message {
		switch randomValue, canRaise := random.IntN(20), request.Get("state.legal.raiseTo") != nil; {
		case randomValue < 2:
			return fold
		case randomValue < 7 && canRaise:
			return buildRaise(request.GetInt("state.legal.raiseTo.min"))
		case randomValue < 8 && canRaise:
			return buildRaise(request.GetInt("state.legal.raiseTo.max"))
		default:
			return checkOrCall(request)
		}
	}
}

func (f headsUpFixture) playRandomMatch(hands int) (matchID string, sent []message) {
	matchID = f.ann.owner.startMatch("03", message{"hands": hands})
	var other sync.WaitGroup
	other.Go(func() { f.bob.playUntilFinished(newRandomStrategy(1)) })
	sent = f.ann.playUntilFinished(newRandomStrategy(2))
	other.Wait()
	return matchID, sent
}

func filterMessages(b *bot, kind string) []message {
	return slices.DeleteFunc(b.GetMessages(), func(m message) bool { return m.GetKind() != kind })
}

func TestResultsAreConsistentAndExcludeHiddenCards(t *testing.T) {
	const hands = 120
	f := newHeadsUpFixture(t)
	matchID, _ := f.playRandomMatch(hands)
	assert.Empty(t, filterMessages(f.ann, "action.rejected"))
	results, anonymous := filterMessages(f.ann, "hand.result"), newAnonymousCaller(f.Server)
	require.Len(t, results, hands)
	holeCardsBySeat := [2]map[int64][]string{{}, {}}
	for seat, b := range []*bot{f.ann, f.bob} {
		for _, request := range filterMessages(b, "action.request") {
			holeCardsBySeat[seat][request.GetInt("state.hand")] = request.GetStrings("state.hero.cards")
		}
	}

	firstPage := anonymous.getJSON("/matches/" + matchID + "/hands?limit=100")
	lastPage := anonymous.getJSON("/matches/" + matchID + "/hands?limit=20&cursor=" + firstPage.GetString("nextCursor"))
	assert.Nil(t, lastPage["nextCursor"])
	public, own := append(firstPage.GetObjects("hands"), lastPage.GetObjects("hands")...), f.bob.owner.getJSON("/matches/"+matchID+"/hands?limit=500").GetObjects("hands")
	require.Len(t, public, hands)
	var net int64
	for i, result := range results {
		expectedHand := maps.Clone(result)
		delete(expectedHand, "type")
		delete(expectedHand, "matchId")
		assert.Equal(t, expectedHand, public[i])
		history := result.GetObjects("history")
		assert.Equal(t, history[len(history)-1].GetString("kind") == "fold", len(result.GetObjects("reveals")) == 0)
		if cards := holeCardsBySeat[1][result.GetInt("hand")]; cards != nil {
			assert.Equal(t, cards, own[i].GetStrings("own.cards"))
		}
		net += result.GetInt("net.0")
	}

	report := anonymous.getJSON("/matches/" + matchID)
	assert.Equal(t, []int64{net, -net}, []int64{report.GetInt("net.0"), report.GetInt("net.1")})
	assert.InDelta(t, float64(net)/hands, report.Get("bbPer100.0"), 1e-6)
	assert.Less(t, report.Get("ci95.0"), report.Get("bbPer100.0"))
	assert.Greater(t, report.Get("ci95.1"), report.Get("bbPer100.0"))
	for _, field := range []string{"report", "reportSeat", "inconclusive"} { // A list has only the score.
		delete(report, field)
	}
	assert.Equal(t, []message{report}, anonymous.getJSON("/matches?tableId=03&botId="+f.bob.id).GetObjects("matches"))
	assert.Equal(t, -net, f.bob.owner.getJSON("/bots").GetInt("bots.0.record.net"))

	for ownSeat, reader := range map[int]owner{0: f.ann.owner, 1: f.bob.owner, -1: anonymous} {
		text, readCount := reader.Call("GET", "/api/lab/matches/"+matchID+"/phh", nil).Text, 0
		require.NoError(t, phh.Read([]byte(text), func(history *phh.History) {
			checkResult, result := history.Check(), results[readCount]
			require.NoError(t, checkResult.Err)
			assert.False(t, checkResult.Unfinished)
			assert.Contains(t, checkResult.FinalStacks, float64(10_000+result.GetInt("net.0")))
			for seat := range holeCardsBySeat {
				if cards := holeCardsBySeat[seat][result.GetInt("hand")]; cards != nil {
					isVisible := seat == ownSeat || len(result.GetObjects("reveals")) > 0
					assert.Equal(t, isVisible, strings.Contains(strings.Join(history.Actions, " "), cards[0]+cards[1]))
				}
			}
			readCount++
		}))
		assert.Equal(t, hands, readCount)
	}
}

func TestHouseBotsPlayAndMatchesArePaged(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	ann := newOwner(s, "ann")
	var matchIDs []string
	for tableID, name := range map[string]string{"01": "Baseline", "02": "Monte Carlo"} {
		b := ann.createBot("Bot").takeSeat(tableID, 1)
		b.connectAndSendHello()
		matchIDs = append(matchIDs, ann.startMatch(tableID, message{"hands": 60}))
		b.playUntilFinished(newRandomStrategy(3))
		finished := ann.getJSON("/matches/" + b.FindLatest("match.finished").GetString("matchId"))
		assert.JSONEq(t, `["`+name+`",60,[0,0]]`, encodeJSON(t, []any{finished.Get("bots.0.name"), finished["handsPlayed"], finished["timeouts"]}))
		assert.Len(t, filterMessages(b, "action.received"), len(filterMessages(b, "action.request")))
	}
	newest := ann.getJSON("/matches?limit=1")
	oldest := ann.getJSON("/matches?limit=1&cursor=" + newest.GetString("nextCursor"))
	assert.Equal(t, matchIDs, []string{oldest.GetString("matches.0.matchId"), newest.GetString("matches.0.matchId")})
	assert.Nil(t, oldest["nextCursor"])
}

func TestASpectatorSeesPlayButNoHiddenCard(t *testing.T) {
	f := newHeadsUpFixture(t)
	_, status := f.Dial("/ws/lab/tables/04")
	assert.Equal(t, http.StatusNotFound, status)
	f.ann.owner.startMatch("03", nil)
	first := f.ann.playTurn(call)
	second := f.bob.Await("action.request")

	spectator, _ := f.Dial("/ws/lab/tables/03")
	snapshot := spectator.AwaitNext()
	assert.JSONEq(t, `["table.snapshot","running","Bob's",1,200]`, encodeJSON(t,
		[]any{snapshot["type"], snapshot.Get("match.state"), snapshot.Get("table.seats.1.name"), snapshot.Get("hand.actor"), snapshot.Get("hand.pot")}))
	assert.Equal(t, second.GetInt("expiresAt"), snapshot.GetInt("hand.expiresAt"))
	spectator.Send(buildSubmission(second.GetString("requestId"), fold))
	assert.Equal(t, "read_only", spectator.AwaitNext().GetString("reason"))

	assert.Equal(t, actionReceived, f.bob.submitAction(second, fold))
	f.bob.Await("action.request")
	f.AdvanceClock(100 * time.Millisecond)
	snapshot = spectator.AwaitNext()
	assert.Equal(t, []int64{2, 1, 100}, []int64{snapshot.GetInt("hand.hand"), snapshot.GetInt("lastHand.hand"), snapshot.GetInt("match.net.0")})
	seen := encodeJSON(t, spectator.GetMessages())
	for _, card := range append(first.GetStrings("state.hero.cards"), second.GetStrings("state.hero.cards")...) {
		assert.NotContains(t, seen, `"`+card+`"`)
	}
	assert.NotContains(t, seen, f.ann.owner.ID)

	f.ann.owner.requireStatus(http.StatusOK, "POST", "/tables/03/stop", nil)
	assert.Nil(t, spectator.AwaitMatching("the end", func(m message) bool { return m.GetString("match.state") == "stopped" })["hand"])
}

func TestSnapshotCountDoesNotDependOnMatchSpeed(t *testing.T) {
	f := newHeadsUpFixture(t)
	spectator, _ := f.Dial("/ws/lab/tables/03")
	spectator.AwaitNext()
	f.playRandomMatch(100)
	last := spectator.AwaitMatching("the end", func(m message) bool { return m.GetString("match.state") == "finished" })
	assert.EqualValues(t, 100, last.GetInt("lastHand.hand"))
	assert.LessOrEqual(t, len(spectator.GetMessages()), 4, "the fake clock has not advanced")
}

func TestTrafficConformsToTheJSONSchema(t *testing.T) {
	f := newHeadsUpFixture(t)
	document := f.Call("GET", "/bot-contract.json", nil).Body
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("urn:contract", map[string]any(document)))
	buildValidator := func(part string) func(message) error {
		schema := compiler.MustCompile("urn:contract" + part)
		return func(m message) error {
			value, err := jsonschema.UnmarshalJSON(strings.NewReader(encodeJSON(t, m)))
			require.NoError(t, err)
			return schema.Validate(value)
		}
	}
	validateAny, validateFromBot, validateFromServer := buildValidator(""), buildValidator("#/$defs/fromBot"), buildValidator("#/$defs/fromServer")

	_, sent := f.playRandomMatch(15)
	f.ann.owner.startMatch("03", nil)
	request := f.ann.Await("action.request")
	f.ann.submitAction(request, check)
	f.AdvanceClock(10 * time.Second)
	f.ann.Await("hand.result")
	f.ann.submitAction(request, call)
	f.ann.owner.requireStatus(http.StatusOK, "POST", "/tables/03/stop", nil)
	f.ann.owner.requireStatus(http.StatusNoContent, "DELETE", buildSeatPath("03", 0), nil)
	f.ann.Await("seat.released")
	f.ann.Send(helloMessage)
	f.ann.Await("session.accepted")
	f.ann.takeSeat("01", 1).owner.requireStatus(http.StatusOK, "POST", "/bots/"+f.ann.id+"/token", nil)
	f.ann.Await("error")

	kinds, fieldTypes := map[string]bool{}, map[string]any{}
	for _, m := range append(sent, helloMessage) {
		assert.NoError(t, validateAny(m))
		assert.NoError(t, validateFromBot(m))
	}
	for _, m := range f.ann.GetMessages() {
		kinds[m.GetKind()] = true
		for field, value := range m {
			if value != nil && fieldTypes[field] != nil {
				assert.IsType(t, fieldTypes[field], value, "a bot may decode every message into one type, and so %q", field)
			} else if value != nil {
				fieldTypes[field] = value
			}
		}
		assert.NoError(t, validateAny(m))
		assert.NoError(t, validateFromServer(m))
	}
	assert.Len(t, kinds, len(document.GetObjects("$defs.fromServer.oneOf")), "every kind of message was seen")

	opponentState := request.Get("state.opponent").(map[string]any)
	opponentState["cards"] = []string{"As", "Ks"}
	for _, invalidMessage := range []message{
		request, {"type": "hello", "protocol": "v1"}, {"type": "action.rejected", "requestId": "a", "reason": "because"},
		buildSubmission("a", message{"kind": "raise_to"}), buildSubmission("a", message{"kind": "call", "amount": 5}), buildSubmission("a", buildRaise(2.5)), {},
	} {
		assert.Error(t, validateAny(invalidMessage), fmt.Sprint(invalidMessage))
	}
}
