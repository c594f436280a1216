package roomstest

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
)

func buildMatchPath(p *apptest.Player) string {
	return filepath.Join(p.Server.Config.JournalDir, p.RoomID, p.AwaitMatchID())
}

func TestAMatchGoesFromGraceToDestroyedAndStaysQueryable(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	p := table[0]
	p.RequireAck("game.endMatch", nil)
	handID := table.FinishHand("call").GetString("handId")
	require.True(t, p.Call("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"), "a hand can be queried as soon as it ends")
	p.AwaitRoomState("postMatchGrace")
	require.EqualValues(t, 1, s.GetMetric(`felt_matches{state="grace"}`))

	s.AdvanceClock(29 * time.Second)
	table[1].Reconnect()
	require.Equal(t, "ended", table[1].Await("game.status")["state"])
	require.NoFileExists(t, filepath.Join(buildMatchPath(p), "finalize.ok"))
	s.AdvanceClock(time.Second)
	p.AwaitMatching("finalizePending", func(m M) bool { return m["roomState"] == "finalizePending" })
	p.AwaitRoomState("archived")
	marker, err := os.ReadFile(filepath.Join(buildMatchPath(p), "finalize.ok"))
	require.NoError(t, err)
	require.Contains(t, string(marker), handID)
	p.RequireError("ROOM_NOT_FOUND", "room.addBot", nil)
	table[1].Reconnect() // a player who reconnects late still receives the standings
	require.Len(t, table[1].Await("game.status").GetObjects("ledger"), 2)

	s.AdvanceClock(5 * time.Minute)
	for _, series := range []string{`felt_actors{kind="room"}`, `felt_actors{kind="match"}`, `felt_actors{kind="seat"}`, `felt_rooms{state="archived"}`, `felt_matches{state="archived"}`} {
		s.AwaitMetric(series, 0)
	}
	p.RequireError("ROOM_NOT_FOUND", "room.leave", nil)
	require.Regexp(t, `(?s)"grace".*"finalize".*"archived".*"destroyed"`, s.Logs.String())

	s.Restart()
	require.Zero(t, s.GetMetric(`felt_actors{kind="room"}`))
	for _, suffix := range []string{"", "/events", "/replay"} {
		require.Equal(t, http.StatusOK, p.Call("GET", "/api/poker/hand/"+handID+suffix, nil).Status)
		require.Equal(t, http.StatusForbidden, s.CreateGuest("Stranger").Call("GET", "/api/poker/hand/"+handID+suffix, nil).Status)
	}
}

func TestFinalizeIsRetriedRaisesTheAlarmAndIsNeverSkipped(t *testing.T) {
	s := startServer(t, "POST_MATCH_GRACE_MS=0", "DESTROY_AFTER_MS=0")
	table := s.StartMatch(2, nil)
	blockingPath := filepath.Join(buildMatchPath(table[0]), "finalize.ok")
	require.NoError(t, os.MkdirAll(filepath.Join(blockingPath, "child"), 0o700))
	table[0].RequireAck("game.endMatch", nil)
	table.Act("fold", 0)

	countFailures := func() int { return strings.Count(s.Logs.String(), "could not finalize") }
	for attempt := 1; attempt <= 4; attempt++ {
		s.WaitUntil("an attempt", func() bool { return countFailures() == attempt })
		require.Equal(t, attempt == 4, strings.Contains(s.Logs.String(), `"alarm":"finalize_failed"`))
		s.AdvanceClock(time.Second)
	}
	require.EqualValues(t, 1, s.GetMetric(`felt_matches{state="finalize"}`))
	require.Positive(t, s.GetMetric("felt_finalize_alarms_total"))

	require.NoError(t, os.RemoveAll(blockingPath))
	s.AdvanceClock(time.Minute)
	table[0].AwaitRoomState("archived")
	require.FileExists(t, blockingPath)
}

func TestStoredEventsMatchTheBroadcastEvents(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(3, nil)
	actor, turn := table.FindPlayerOnTurn()
	actor.RequireError("INVALID_ACTION", "game.action", apptest.BuildAction(turn, "raise", 11))
	table.Act("call", 0)
	table[0].Sync()
	s.AdvanceClock(30 * time.Second)
	table[0].Await("autoAction")
	last := table.FinishHand("allin")

	path := "/api/poker/hand/" + last.GetString("handId")
	events := s.CallAsAdmin("GET", path+"/events", nil).Body
	require.Equal(t, "auto_2", events.Find("events", "eventType", "autoAction")["clientActionId"])
	require.NotNil(t, events.Find("events", "eventType", "actionRejected"))
	for _, broadcast := range filterByType(table[0].GetMessages(), "game.event") {
		require.NotNil(t, func() M {
			for _, line := range events.GetObjects("events") {
				if line["matchVersion"] == broadcast["matchVersion"] && line["eventType"] == broadcast["eventType"] {
					return line
				}
			}
			return nil
		}(), "%v", broadcast)
	}

	hand := s.CallAsAdmin("GET", path, nil).Body
	require.Equal(t, table[0].FindLatest("settlement").Get("payload.finalStacks"), hand.Get("settlement.finalStacks"))
	var seed holdem.Seed
	require.NoError(t, seed.UnmarshalText([]byte(hand.GetString("deckSeed"))))
	require.Equal(t, table[0].FindLatest("handStarted").GetString("payload.deckSeedHash"), seed.ComputeHash())
	deck := fairdeal.NewDeck(seed)
	board := deck.Deal(new(fairdeal.ComputeOrder(deck.ComputeCommitment(), nil))).Board
	for i, card := range last.GetStrings("community") {
		require.Equal(t, board[i].String(), card)
	}
}

func TestHandsSurviveAStartWithTheClockAhead(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	handID := table.FinishHand("call").GetString("handId")
	s.Stop()
	s.AdvanceClock(200 * 24 * time.Hour)
	s.Resume()
	for range 3 {
		s.AdvanceClock(time.Hour)
		require.True(t, s.CallAsAdmin("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"))
	}
	require.NotContains(t, s.Logs.String(), "retention.deleted")

	s.WaitUntil("the hand to expire", func() bool {
		s.AdvanceClock(30 * 24 * time.Hour)
		return strings.Contains(s.Logs.String(), `"event":"retention.deleted","kind":"hands"`)
	})
	require.Equal(t, http.StatusNotFound, s.CallAsAdmin("GET", "/api/poker/hand/"+handID, nil).Status)
}
