package tournamenttest

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/protocol/phh"
)

func TestATableWorksAsARoomBeforeAndAfterAMove(t *testing.T) {
	f := startFixture(t, 4, M{"seatsPerTable": 3, "payouts": []int{100}})
	first := f.getTable(f.players[0])
	second := f.getTable(f.players[slices.IndexFunc(f.players, func(p *apptest.Player) bool { return !slices.Contains(first, p) })])
	mover, muted := second[0], second[1]
	f.SendCommand("mute", M{"userId": muted.ID, "enabled": true})
	muted.AwaitRoom("the mute", func(room M) bool { return room.Find("muted", "userId", muted.ID) != nil })
	f.awaitHand(second)
	eliminated := f.eliminatePlayer(first)
	firstRoomID := mover.RoomID
	actor, turn := second.FindPlayerOnTurn()
	actor.RequireAck("game.action", apptest.BuildAction(turn, "fold", 0))

	final, secrets := apptest.Table{mover, muted, first[1-slices.Index(first, eliminated)]}, apptest.SecretStore{}
	for _, p := range final {
		require.EqualValues(t, 3, p.FollowMove().GetInt("tableNumber"))
		p.RequireAck("deal.commit", M{"commitment": secrets.CreateCommitment()})
	}
	require.EqualValues(t, 4, f.GetView().Find("entrants", "userId", eliminated.ID).GetInt("place"))
	eliminated.RequireAck("room.watch", M{"roomCode": mover.RoomCode})
	f.advanceUntil("the spectator's snapshot", func() bool { return eliminated.FindLatest("room.snapshot")["roomCode"] == mover.RoomCode })
	f.advanceUntil("deal.prepared", func() bool { return mover.FindLatest("deal.prepared") != nil })
	for _, p := range final {
		p.RequireAck("deal.reveal", secrets.BuildReveal(mover.FindLatest("deal.prepared"), p.Seat))
	}
	hand := f.awaitHand(final)
	final.FinishHand("call")

	require.Equal(t, "muted", muted.RequireError("FORBIDDEN", "chat.send", M{"text": "hello"})["reason"])
	mover.RequireAck("chat.send", M{"text": "good luck"})
	f.advanceUntil("the chat message", func() bool { return eliminated.FindLatest("chat.message")["text"] == "good luck" })
	require.Equal(t, hand["handId"], eliminated.FindLatest("showdown")["handId"])

	proof := mover.FetchProof(hand.GetString("handId"))
	opened, mismatch := proof.Verify(nil)
	require.Nil(t, mismatch)
	require.Equal(t, hand.GetStrings("holeCards"), opened.GetHoleCards(mover.Seat))
	require.Len(t, proof.Secrets, 3)

	var net int64
	for _, roomID := range []string{firstRoomID, mover.RoomID} {
		download := func(format string) apptest.Response {
			response := mover.Call("GET", "/api/poker/room/"+roomID+"/"+format, nil)
			require.Equal(t, http.StatusOK, response.Status, response.Text)
			return response
		}
		require.Equal(t, 1, strings.Count(download("pokerstars").Text, "Dealt to Player"))
		var results []phh.CheckResult
		require.NoError(t, phh.Read([]byte(download("phh").Text), func(history *phh.History) { results = append(results, history.Check()) }))
		require.Len(t, results, 1)
		require.NoError(t, results[0].Err)
		net += download("stats").Body.Find("players", "userId", mover.ID).GetInt("net")
	}
	f.WaitForView("the stack to match the statistics", func(view M) bool { return view.Find("entrants", "userId", mover.ID).GetInt("stack") == 1000+net })
	total := mover.Call("GET", "/api/poker/stats", nil).Body
	require.Equal(t, []int64{2, net}, []int64{total.GetInt("handCount"), total.GetInt("players.0.net")})
}
