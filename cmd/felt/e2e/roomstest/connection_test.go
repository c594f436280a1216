package roomstest

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func TestTheUpgradeNeedsASessionAndTheRightOrigin(t *testing.T) {
	s := startServer(t)
	user := s.CreateGuest("Ana")
	require.Equal(t, "AUTH_REQUIRED", s.Call("GET", "/ws/poker", nil).Body["code"])
	for _, c := range []struct {
		cookie, origin string
		status         int
	}{
		{"felt_session=forged", s.URL, http.StatusUnauthorized},
		{user.Cookie, "https://elsewhere.example", http.StatusForbidden},
		{user.Cookie, "null", http.StatusForbidden},
		{user.Cookie, s.URL, http.StatusSwitchingProtocols},
	} {
		_, status := s.Dial("/ws/poker", "Cookie", c.cookie, "Origin", c.origin)
		require.Equal(t, c.status, status, c)
	}
}

func TestSessionReadyPrecedesTheFirstResponse(t *testing.T) {
	s := startServer(t)
	client, _ := s.Dial("/ws/poker", "Cookie", s.CreateGuest("Ana").Cookie)
	client.PostRequest("room.create", nil)
	require.Equal(t, "session.ready", client.AwaitNext().GetKind())
	require.True(t, client.AwaitNext().GetBool("ok"))
}

func TestAMessageOverEightKilobytesClosesTheSocket(t *testing.T) {
	p := startServer(t).CreateGuest("Ana").Connect()
	ping := `{"type":"game.ping","requestId":"big"}`
	p.SendText(ping + strings.Repeat(" ", 8192-len(ping)))
	require.True(t, p.AwaitNext().GetBool("ok"))
	p.SendText(ping + strings.Repeat(" ", 8193-len(ping)))
	require.Equal(t, 1009, p.AwaitClose())
}

func TestReconnectRestoresTheSeatAndCardsInOrder(t *testing.T) {
	for away, status := range map[time.Duration]string{5 * time.Second: "disconnected", 29 * time.Second: "disconnected", 31 * time.Second: "sitout"} {
		t.Run(away.String(), func(t *testing.T) {
			s := startServer(t)
			table := s.StartMatch(3, M{"actionTimeoutMs": 120_000})
			p := table[2]
			before, token := p.Sync(), p.Token
			p.Disconnect()
			table[0].AwaitSeatStatus(2, "disconnected")
			s.AdvanceClock(away)
			table[0].AwaitSeatStatus(2, status)

			ack := p.Reconnect()
			require.Equal(t, p.RoomID, p.SessionReady["roomId"])
			require.Equal(t, []any{before["matchVersion"], before["turnId"], token}, []any{ack["matchVersion"], ack["turnId"], ack["reconnectToken"]})
			require.Equal(t, "game.snapshot.public", p.AwaitNext().GetKind())
			private := p.AwaitNext()
			require.Equal(t, []any{"game.snapshot.private", before["holeCards"], before["seatsPublic"]}, []any{private["type"], private["holeCards"], private["seatsPublic"]})
			table[0].AwaitSeatStatus(2, "occupied")
			requireIdempotent(p, "session.reconnect", M{"matchId": before["matchId"], "seatId": 2, "reconnectToken": token})
		})
	}
}

func TestReconnectErrors(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	p := table[1]
	p.RequireError("SEAT_MISMATCH", "session.reconnect", M{"seatId": 0, "reconnectToken": p.Token})
	require.False(t, p.RequireError("RECONNECT_EXPIRED", "session.reconnect", M{"seatId": 1, "reconnectToken": table[0].Token}).GetBool("retryable"))
	p.RequireError("MATCH_NOT_FOUND", "session.reconnect", M{"matchId": "m_other", "seatId": 1, "reconnectToken": p.Token})
	p.RequireError("RECONNECT_EXPIRED", "session.reconnect", M{"roomId": "r_gone", "seatId": 1, "reconnectToken": p.Token})
	s.CreateGuest("Thief").Connect().RequireError("SEAT_MISMATCH", "session.reconnect", M{"roomId": p.RoomID, "seatId": 1, "reconnectToken": p.Token})
}

func TestTurnClockRunsWhileDisconnectedAndIsCappedOnReconnect(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	actor, turn := table.FindPlayerOnTurn()
	other := table[1-actor.Seat]
	actor.Disconnect()
	other.AwaitSeatStatus(actor.Seat, "disconnected")
	s.AdvanceClock(5 * time.Second)
	require.Equal(t, turn["deadline"], other.Sync()["deadline"])

	actor.Reconnect()
	shortened := s.GetUnixMilli() + 15_000
	require.Equal(t, shortened, other.Await("game.snapshot.public").GetInt("deadline"))
	s.AdvanceClock(10 * time.Second)
	actor.Reconnect()
	require.Equal(t, shortened, actor.Await("game.snapshot.private").GetInt("deadline"), "a second reconnection does not extend the deadline")
	s.AdvanceClock(5 * time.Second)
	require.Equal(t, "timeout", other.Await("autoAction").GetString("payload.reason"))
}

func TestDisconnectedPlayerSitsOutAndKeepsSeatAndStack(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(3, M{"actionTimeoutMs": 120_000})
	absentPlayer, others := table[2], table[:2]
	absentPlayer.Disconnect()
	others[0].AwaitSeatStatus(2, "disconnected")
	s.AdvanceClock(30 * time.Second)
	others[0].AwaitSeatStatus(2, "sitout")

	others.Act("call", 0)
	others.Act("call", 0)
	require.Equal(t, s.GetUnixMilli()+120_000, others[0].Sync().GetInt("deadline"), "a disconnected player has its whole clock")
	for range 2 { // before and on the flop
		s.AdvanceClock(120 * time.Second)
		require.Equal(t, "away", others[0].Await("autoAction").GetString("payload.reason"))
		if actor, _ := others.FindPlayerOnTurn(); actor == table[1] {
			others.Act("raise", 10)
		}
	}
	stack := others.FinishHand("call").GetInt("seatsPublic.2.stack")
	others.StartNextHand()
	require.Equal(t, "out", others[0].Sync().GetString("seatsPublic.2.status"))
	others[0].RequireAck("game.pause", nil)
	s.AdvanceClock(2 * time.Hour)
	others[0].RequireAck("game.resume", nil)

	absentPlayer.Redial()
	require.EqualValues(t, 2, absentPlayer.RequireAck("room.join", M{"roomCode": absentPlayer.SessionReady["roomCode"]}).GetInt("seatId"))
	require.Subset(t, absentPlayer.Await("game.missed"), M{"handCount": 1.0, "checkCount": 1.0, "foldCount": 1.0, "stackChange": -10.0})
	others.FinishHand("fold")
	others.StartNextHand()
	seat := absentPlayer.Sync().GetObjects("seatsPublic")[2]
	require.Equal(t, []any{"active", stack}, []any{seat["status"], seat.GetInt("stack") + seat.GetInt("committed")})
}

func TestMatchWithNoConnectedHumanEndsAfterIdleTimeout(t *testing.T) {
	s := startServer(t, "BOT_DELAY_MS=0")
	table := s.CreateLobby(2, nil)
	table.Start().FinishHand("fold")
	table[0].RequireAck("room.addBot", nil)
	table[0].RequireAck("room.addBot", nil)
	matchID := table[0].AwaitMatchID()
	table[1].Disconnect()
	table[0].Redial() // connected, but not attached to its seat
	awaitState := func(state string) M {
		s.WaitUntil(state, func() bool {
			table[0].RequireAck("sync.request", M{"matchId": matchID, "lastKnownVersion": 0})
			return table[0].Await("game.status")["state"] == state
		})
		return table[0].FindLatest("game.status")
	}
	awaitState("awaitingPlayers")
	s.AdvanceClock(30*time.Minute - time.Second)
	require.EqualValues(t, 1, awaitState("awaitingPlayers").GetInt("handNumber"), "no hand is dealt while no human is connected")
	s.AdvanceClock(time.Second)
	require.Equal(t, "idle", awaitState("ended")["endReason"])
}

func TestIdleSocketIsPingedAndThenClosed(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(2, nil)
	silent := table[1]
	silent.IgnoresPings.Store(true)
	s.AdvanceClock(20 * time.Second)
	silent.AwaitPings(1)
	silent.SendFrame(ws.NewPongFrame(nil)) // a background tab sends nothing else
	silent.IgnoresPings.Store(false)
	s.AdvanceClock(time.Millisecond)
	silent.IgnoresPings.Store(true)

	s.AdvanceClock(44 * time.Second)
	silent.AwaitPings(2)
	require.EqualValues(t, 2, s.GetMetric("felt_sockets"))
	s.AdvanceClock(time.Second)
	require.Equal(t, 1001, silent.AwaitClose())
	table[0].AwaitSeatStatus(1, "disconnected")
}

func TestASecondSocketReplacesTheFirst(t *testing.T) {
	table := startServer(t).StartMatch(2, nil)
	p, turn := table.FindPlayerOnTurn()
	old := p.Client
	p.Reconnect()
	action := apptest.BuildAction(turn, "fold", 0)
	action["roomId"] = p.RoomID
	old.PostRequest("game.action", action)
	require.Subset(t, old.Await("session.kicked"), M{"userId": p.ID, "reason": "duplicate_connection"})
	require.Equal(t, 4002, old.AwaitClose())

	require.Equal(t, turn["turnId"], p.Sync()["turnId"], "the old socket cannot act")
	require.NotContains(t, p.RequireAck("game.action", action), "code")
	require.Nil(t, table[1-p.Seat].FindLatest("session.kicked"))
}

func TestLoggingOutKicksThatSessionOnly(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(1, nil)
	p := s.RegisterAccount("ana").Connect()
	p.RequireAck("room.join", M{"roomCode": table[0].RoomCode})
	login := s.Call("POST", "/api/auth/login", M{"username": "ana", "password": "a long enough password"})
	otherCookie, _, _ := strings.Cut(login.Header.Get("Set-Cookie"), ";")
	require.Equal(t, http.StatusNoContent, s.Call("POST", "/api/auth/logout", nil, "Cookie", otherCookie).Status)
	p.RequireAck("game.ping", nil)

	require.Equal(t, http.StatusNoContent, p.Call("POST", "/api/auth/logout", nil).Status)
	require.Equal(t, "logout", p.Await("session.kicked")["reason"])
	require.Equal(t, 4001, p.AwaitClose())
	require.Equal(t, p.ID, table[0].Await("session.kicked")["userId"])
	table[0].AwaitSeatStatus(1, "disconnected")
}

func TestOperatorKickClosesTheSocket(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	p, kickRequest := table[1], M{"userId": table[1].ID, "reason": "rude <b>words</b>\n"}
	require.Equal(t, http.StatusUnauthorized, p.Call("POST", "/internal/kick", kickRequest).Status)
	require.Contains(t, s.CallAsAdmin("POST", "/internal/kick", M{}).Body["error"], "userId")
	require.False(t, s.CallAsAdmin("POST", "/internal/kick", M{"userId": p.ID, "roomId": "r_other"}).Body.GetBool("kicked"))

	require.True(t, s.CallAsAdmin("POST", "/internal/kick", kickRequest).Body.GetBool("kicked"))
	require.Subset(t, p.Await("session.kicked"), kickRequest)
	require.Equal(t, 4001, p.AwaitClose())
	require.Subset(t, table[0].Await("session.kicked"), kickRequest)
	require.Contains(t, s.Logs.String(), `"kickReason":"rude <b>words</b>\n"`)

	repeated := s.CallAsAdmin("POST", "/internal/kick", kickRequest)
	require.Equal(t, []any{http.StatusOK, false}, []any{repeated.Status, repeated.Body["kicked"]})
}

func TestSlowReaderIsDroppedWithoutBlockingOthers(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(2, nil)
	stalled, _, err := s.DialRaw("/ws/poker", "Cookie", s.CreateGuest("Stalled").Cookie)
	require.NoError(t, err)
	send := func(text string) error {
		_, err := stalled.Write(ws.MustCompileFrame(ws.MaskFrame(ws.NewTextFrame([]byte(text)))))
		return err
	}
	require.NoError(t, send(`{"type":"room.join","requestId":"j","roomCode":"`+table[0].RoomCode+`"}`))
	require.NoError(t, send(`{"type":"seat.sitOut","requestId":"o","roomId":"`+table[0].RoomID+`"}`))
	table[0].AwaitSeatStatus(2, "sitout")
	sync := `{"type":"sync.request","requestId":"s","lastKnownVersion":0,"roomId":"` + table[0].RoomID + `","matchId":"` + table.Start()[0].AwaitMatchID() + `"}`

	s.WaitUntil("the reader to be dropped", func() bool {
		for range 200 {
			_ = send(sync) // fails once the socket has been dropped
		}
		table[0].Sync()
		// Too many requests waiting at once would close the socket for another reason.
		s.AwaitMetric(`felt_actor_mailbox_depth{kind="connection"}`, 0)
		return s.GetMetric("felt_slow_sockets_dropped_total") > 0
	})
	table[0].AwaitRoom("the reader to be gone", func(room M) bool { return !room.GetBool("seats.2.connected") })
	table.FinishHand("call")
}

// With this many sockets, the server coalesces the frames of players who are not on turn into fewer writes.
func TestBusyServerDeliversEveryEventInOrder(t *testing.T) {
	s := startServer(t)
	tables := make([]apptest.Table, 30)
	runConcurrently(len(tables), func(i int) { tables[i] = s.StartMatch(6, nil) })
	runConcurrently(len(tables), func(i int) { tables[i].FinishHand("call") })
	for _, table := range tables {
		last := table[0].Sync().GetInt("matchVersion")
		for _, p := range table {
			p.Sync()
			events := filterByType(p.GetMessages(), "game.event")
			require.Len(t, events, int(last))
			for i, event := range events {
				require.EqualValues(t, i+1, event.GetInt("matchVersion"))
			}
		}
	}
}

func TestStateVersionIsMonotonicDuringConcurrentReconnects(t *testing.T) {
	table := startServer(t).StartMatch(9, nil)
	for range 3 {
		for _, p := range table {
			p.Redial()
		}
		for _, p := range table {
			p.PostRequest("session.reconnect", M{"roomId": p.RoomID, "seatId": p.Seat, "reconnectToken": p.Token})
		}
		for _, p := range table {
			p.Await("ack")
			p.Await("room.snapshot")
		}
		for _, p := range table {
			p.Sync()
			var versions []int64
			for _, room := range filterByType(p.GetMessages(), "room.snapshot") {
				versions = append(versions, room.GetInt("stateVersion"))
			}
			require.IsNonDecreasing(t, versions)
		}
	}
}
