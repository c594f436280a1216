package tournamenttest

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func TestAbsentPlayersAndBotsPlayToTheEnd(t *testing.T) {
	server := apptest.Start(t, "BOT_DELAY_MS=0", "NEXT_HAND_DELAY_MS=0")
	director, player := server.CreateGuest("Director"), server.CreateGuest("Player").Connect()
	created := director.Call("POST", "/api/tournaments", M{"name": "Cup", "settings": M{"startStack": 200, "seatsPerTable": 3, "blindLevelMs": 1000, "buyIn": 10}})
	require.Equal(t, http.StatusCreated, created.Status, created.Text)
	path := "/api/tournaments/" + created.Body.GetString("tournament.code")
	require.Equal(t, player.ID, player.Call("POST", path+"/register", nil).Body.GetString("me.userId"))
	require.Equal(t, http.StatusOK, director.Call("POST", path+"/bots", M{"count": 7}).Status)
	require.Equal(t, http.StatusForbidden, player.Call("POST", path+"/start", nil).Status)
	require.Len(t, director.Call("POST", path+"/start", nil).Body.GetObjects("tournament.tables"), 3)

	seated := player.Await("tournament.seated")
	player.RoomID = seated.GetString("roomId")
	player.RequireAck("session.reconnect", M{"seatId": seated["seatId"], "reconnectToken": seated["reconnectToken"]})
	require.Equal(t, seated["code"], player.AwaitRoomState("inMatch").Get("tournament.code"))
	require.Equal(t, "tournament", player.RequireError("FORBIDDEN", "room.leave", nil).GetString("reason"))
	player.Disconnect()

	var view M
	server.WaitUntil("the tournament to finish", func() bool {
		server.AdvanceClock(time.Second)
		view = server.Call("GET", path, nil).Body
		var chipCount int64
		for _, entrant := range view.GetObjects("tournament.entrants") {
			chipCount += entrant.GetInt("stack")
		}
		require.Equal(t, int64(1600), chipCount)
		return view.GetString("tournament.state") == "finished"
	})
	for index, entrant := range view.GetObjects("tournament.entrants") {
		require.Equal(t, int64(index+1), entrant.GetInt("place"))
	}
	server.Restart()
	require.Equal(t, view.Get("tournament.entrants"), server.Call("GET", path, nil).Body.Get("tournament.entrants"))
}

func TestBotsAloneFinishAtHeadsUpTablesWithTheShortestLevels(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "BOT_DELAY_MS=0")
	tournament := s.CreateTournament(M{"seatsPerTable": 2, "blindLevelMs": 100, "bigBlindAnte": true})
	tournament.SendCommand("bots", M{"count": 11})
	require.Len(t, tournament.SendCommand("start", M{}).GetObjects("tables"), 6)
	view := tournament.WaitForView("the end", func(view M) bool {
		s.AdvanceClock(time.Second)
		return apptest.IsFinished(view)
	})
	require.EqualValues(t, 110_000, view.GetInt("entrants.0.stack"))
}

func TestAClassBehindOneAddressFollowsItsMovesWithinTheRateLimits(t *testing.T) {
	t.Parallel()
	// Each player's own limits allow no second request, so any move that counted against them would fail the test.
	s := apptest.Start(t, "RATE_LIMITS=on", "RATE_ROOM_JOIN=1/1h", "RATE_RECONNECT=1/1h", "NEXT_HAND_DELAY_MS=0")
	load := apptest.NewTournamentLoad(s.CreateTournament(M{"startStack": 100, "actionTimeoutMs": 3_600_000}), apptest.TournamentLoadOptions{
		PlayerCount: 200, AllInPercent: 90, PickServer: func() *apptest.Server { return s },
	})
	load.SendCommand("start", nil)
	for deadline := time.Now().Add(4 * apptest.Timeout); s.Call("GET", load.Path+"?limit=1", nil).Body.GetString("tournament.state") != "finished"; {
		require.True(t, time.Now().Before(deadline) && !t.Failed(), "the tournament did not finish")
		s.Clock.Advance(100 * time.Millisecond)
		time.Sleep(10 * time.Millisecond)
	}
	require.Greater(t, s.GetMetric("felt_tournament_moves_total"), 10.0)
	require.EqualValues(t, 20_000, load.GetView().GetInt("entrants.0.stack"))
}
