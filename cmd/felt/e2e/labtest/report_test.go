package labtest

import (
	"net/http"
	"testing"

	"felt/protocol/holdem"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheReportUsesOnlyTheReadersCards(t *testing.T) {
	f := newHeadsUpFixture(t)
	path := "/matches/" + f.ann.owner.startMatch("03", message{"hands": 2})
	f.ann.playTurn(buildRaise(300))
	f.bob.playTurn(buildRaise(900))
	cards := f.ann.playTurn(fold).GetStrings("state.hero.cards")
	f.ann.Await("hand.result")
	assert.EqualValues(t, 1, f.ann.owner.getJSON(path).GetInt("report.total.hands"))
	f.bob.playTurn(fold)
	f.ann.Await("match.finished")

	own := f.ann.owner.getJSON(path)
	assert.EqualValues(t, 0, own.GetInt("reportSeat"))
	assert.EqualValues(t, 2, own.GetInt("report.total.hands"))
	assert.EqualValues(t, -125, own.GetInt("report.total.bbPer100"))
	assert.Equal(t, cards, own.GetObjects("report.worstHands")[0].GetStrings("cards"))
	assert.NotNil(t, own.GetObjects("report.frequencies")[0]["solver"])
	assert.EqualValues(t, 30, own.GetInt("inconclusive.handsNeeded"))
	assert.EqualValues(t, 125, f.bob.owner.getJSON(path).GetInt("report.total.bbPer100"))

	for _, reader := range []owner{f.bob.owner, newAnonymousCaller(f.Server)} {
		public := reader.getJSON(path + "?seat=0")
		assert.Equal(t, own.Get("report.byStreet"), public.Get("report.byStreet"))
		worstHand := public.GetObjects("report.worstHands")[0]
		assert.Empty(t, worstHand["cards"])
		assert.Empty(t, worstHand["opponentCards"])
		for _, row := range public.GetObjects("report.frequencies") {
			assert.Nil(t, row["solver"])
		}
	}
	f.ann.owner.requireStatus(http.StatusBadRequest, "GET", path+"?seat=2", nil)
}

func TestACalledAllInIsScoredByEquity(t *testing.T) {
	f := newHeadsUpFixture(t)
	path := "/matches/" + f.ann.owner.startMatch("03", message{"hands": 1})
	var holes [2][2]holdem.Card
	for seat, request := range []message{f.ann.playTurn(buildRaise(10_000)), f.bob.playTurn(message{"kind": "call"})} {
		for index, name := range request.GetStrings("state.hero.cards") {
			require.NoError(t, holes[seat][index].UnmarshalText([]byte(name)))
		}
	}
	expected := 10_000 * (2*holdem.ComputeHeadsUpEquity(holes[0], holes[1], nil) - 1)
	finished := f.ann.Await("match.finished")
	result := f.ann.owner.getJSON(path)
	assert.InDeltaSlice(t, []float64{expected, -expected}, result.Get("allInAdjusted.bbPer100"), 1e-6)
	assert.Equal(t, result["allInAdjusted"], finished["allInAdjusted"])
	assert.InDelta(t, expected, result.Get("report.total.bbPer100"), 0.06)
}

func TestTheReportOfALongMatchCountsEveryHand(t *testing.T) {
	f := newHeadsUpFixture(t)
	matchID, _ := f.playRandomMatch(260) // The hands are read in pages of 250.
	result := newAnonymousCaller(f.Server).getJSON("/matches/" + matchID)
	assert.EqualValues(t, 260, result.GetInt("report.total.hands"))
	assert.InDelta(t, result.Get("allInAdjusted.bbPer100.1"), result.Get("report.total.bbPer100"), 0.06)
}

func TestSeedAndDuplicateAreRefused(t *testing.T) {
	f := newHeadsUpFixture(t)
	for _, body := range []message{{"seed": "a"}, {"seed": 0}, {"hands": 10, "duplicate": true}} {
		refusal := f.ann.owner.requireStatus(http.StatusBadRequest, "POST", "/tables/03/start", body)
		assert.Equal(t, "offline_only", refusal.GetString("code"))
		assert.Contains(t, refusal.GetString("error"), "felt eval exec:COMMAND")
	}
	f.waitForTableState("idle")
}
