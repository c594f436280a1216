package roomstest

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestOperatorsEndpointsNeedTheToken(t *testing.T) {
	s := startServer(t)
	user := s.CreateGuest("Ana")
	for _, path := range []string{"/metrics", "/internal/actors", "/debug/pprof/", "/debug/pprof/goroutine", "/internal/debug/pprof/heap"} {
		require.Equal(t, http.StatusUnauthorized, user.Call("GET", path, nil).Status, path)
		require.Equal(t, http.StatusUnauthorized, s.Call("GET", path, nil, "Authorization", "Bearer wrong").Status, path)
		require.Equal(t, http.StatusOK, s.CallAsAdmin("GET", path, nil).Status, path)
	}
	require.Equal(t, http.StatusUnauthorized, s.Call("GET", "/internal/nothing", nil).Status)
	s.AdvanceClock(time.Minute)
	require.Equal(t, M{"ok": true, "activeRooms": 0.0, "activeMatches": 0.0, "uptime": 60.0}, s.Call("GET", "/healthz", nil).Body)
}

func TestActionsBypassTheRoomActor(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(3, nil)
	countRoomMessages := func() int64 {
		return s.CallAsAdmin("GET", "/internal/actors", nil).Body.Find("actors", "kind", "lobby").GetObjects("children")[0].GetInt("messages")
	}
	before := countRoomMessages()
	for range 6 {
		players.Act("call", 0)
	}
	require.Equal(t, before, countRoomMessages())
}

func TestMetricsAndTheTreeShowTheActors(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(3, nil)
	players.Act("call", 0)
	players[0].RequireError("BAD_REQUEST", "a type of the client's own making", nil)
	players[0].RequireAck("game.ping", nil)

	for series, value := range map[string]float64{
		`felt_actors{kind="connection"}`: 3, `felt_actors{kind="room"}`: 1, `felt_actors{kind="seat"}`: 3, `felt_actors{kind="match"}`: 1,
		`felt_actor_mailbox_depth{kind="match"}`: 0, `felt_actor_restarts_total{kind="match"}`: 0, `felt_actor_dead_letters_total{kind="room"}`: 0,
		`felt_sockets`: 3, `felt_rooms{state="inMatch"}`: 1, `felt_rooms{state="waitingReady"}`: 0, `felt_matches{state="active"}`: 1,
		`felt_action_seconds_count`: 1, `felt_refusals_total{code="BAD_REQUEST"}`: 1, `felt_journal_backlog`: 0,
	} {
		s.AwaitMetric(series, value)
	}
	for _, series := range []string{`felt_actor_mailbox_wait_seconds_count{kind="match"}`, `felt_actor_handling_seconds_count{kind="room"}`, `felt_commit_seconds_count`} {
		require.Positive(t, s.GetMetric(series), series)
	}

	room := s.CallAsAdmin("GET", "/internal/actors", nil).Body.Find("actors", "kind", "lobby").GetObjects("children")[0]
	require.Contains(t, room["label"], players[0].RoomID)
	require.Len(t, room.GetObjects("children"), 4)
	require.Positive(t, room.Find("children", "kind", "match").GetInt("messages"))

	countSeries := func() int { return strings.Count(s.CallAsAdmin("GET", "/metrics", nil).Text, "\nfelt_") }
	before := countSeries()
	s.StartMatch(4, nil).FinishHand("call")
	require.Equal(t, before, countSeries(), "more rooms and users add no series")
}

func TestKickAcceptsAUsername(t *testing.T) {
	s := startServer(t)
	user := s.RegisterAccount("Olga")
	kick := func(name string) M { return s.CallAsAdmin("POST", "/internal/kick", M{"userId": name}).Body }
	require.Equal(t, M{"ok": true, "kicked": false}, kick("nobody"))
	require.Equal(t, M{"ok": true, "kicked": false, "userId": user.ID}, kick("olga"))
	player := user.Connect()
	require.Equal(t, M{"ok": true, "kicked": true, "userId": user.ID}, kick(" OLGA "))
	require.Equal(t, 4001, player.AwaitClose())
}

func TestAnAdminFindsHandsByRoomCode(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(2, nil)
	handID := players.FinishHand("call").GetString("handId")
	code := s.CallAsAdmin("GET", "/api/poker/hand/"+handID, nil).Body.GetString("roomCode")
	path := "/api/poker/room/" + strings.ToLower(code[:3]+"-"+code[3:])
	requireFound := func() {
		t.Helper()
		hands := s.CallAsAdmin("GET", path+"/hands", nil).Body.GetObjects("hands")
		require.Len(t, hands, 1)
		require.Equal(t, handID, hands[0].GetString("handId"))
		require.Equal(t, http.StatusOK, s.CallAsAdmin("GET", path+"/phh", nil).Status)
	}
	requireFound()
	s.Restart()
	requireFound()
	require.Empty(t, s.CreateGuest("Eve").Call("GET", path+"/hands", nil).Body.GetObjects("hands"))

	for _, statement := range []string{
		`INSERT INTO hand_rooms (room_id, code) SELECT 'r_reused', code FROM hand_rooms`,
		`INSERT INTO hand_records (room_id, number, ended_at, file_bytes, void, content_hash, players, record)
			SELECT 'r_reused', 1, ended_at, 0, TRUE, content_hash, players, record FROM hand_records`,
	} {
		_, err := s.App.RoomsDB.Writer.ExecContext(t.Context(), statement)
		require.NoError(t, err)
	}
	ambiguous := s.CallAsAdmin("GET", path+"/hands", nil)
	require.Equal(t, http.StatusConflict, ambiguous.Status)
	require.Contains(t, ambiguous.Text, "r_reused")
	require.Contains(t, ambiguous.Text, players[0].RoomID)
}

func TestWrongAdminTokensAreLimitedOnProxiedRoutes(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=on")
	paths := []string{"/api/operator/metrics", "/api/operator/actors", "/api/poker/room/r_a/hands"}
	for attempt := range 20 {
		require.Equal(t, http.StatusUnauthorized, s.Call("GET", paths[attempt%len(paths)], nil, "Authorization", "Bearer wrong").Status)
	}
	for _, path := range paths {
		require.Equal(t, http.StatusTooManyRequests, s.CallAsAdmin("GET", path, nil).Status, path)
	}
	require.Equal(t, http.StatusOK, s.CallAsAdmin("GET", "/internal/actors", nil).Status)
	require.Equal(t, http.StatusOK, s.CreateGuest("Ana").Call("GET", paths[2], nil).Status)
	s.AdvanceClock(time.Minute)
	for _, path := range paths {
		require.Equal(t, http.StatusOK, s.CallAsAdmin("GET", path, nil).Status, path)
	}
}
