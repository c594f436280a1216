package roomstest

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func TestARestartLeavesAFullClock(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, M{"actionTimeoutMs": 300_000})
	s.AdvanceClock(200 * time.Second)
	s.Restart()
	for _, p := range table {
		p.Reconnect()
	}
	require.Equal(t, s.GetUnixMilli()+300_000, table[0].Sync().GetInt("deadline"))
	require.Regexp(t, `^rt_[0-9a-f]{64}$`, table[0].Token)
}

func TestGraceDoesNotExpireDuringAPause(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(3, M{"actionTimeoutMs": 300_000})
	table[0].RequireAck("game.pause", nil)
	table[2].Disconnect()
	table[0].AwaitSeatStatus(2, "disconnected")
	s.AdvanceClock(10 * time.Minute)
	version := table[0].AwaitSeatStatus(2, "disconnected").GetInt("stateVersion")
	table[0].RequireAck("game.resume", nil)
	table[0].AwaitRoom("the grace to restart", func(room M) bool { return room.GetInt("stateVersion") > version })
	s.AdvanceClock(29 * time.Second)
	table[0].Sync()
	require.Equal(t, "disconnected", table[0].FindLatest("room.snapshot").GetString("seats.2.status"))
	s.AdvanceClock(time.Second)
	table[0].AwaitSeatStatus(2, "sitout")
}

func TestANewcomerPostsOrWaitsAndTheHandReplays(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(3, nil)
	waiter := s.CreateGuest("Waiter").Connect()
	table = append(table, table.Join("Next big blind"), table.Join("Poster"))
	waiter.RequireAck("room.join", M{"roomCode": table[0].RoomCode, "waitForBigBlind": true})
	table.FinishHand("fold")
	table[2].RequireAck("room.leave", nil)
	table = append(table[:2], table[3:]...)

	started := table.StartNextHand()
	require.Subset(t, started["payload"], M{"smallBlindSeatId": nil, "bigBlindSeatId": 3.0, "posts": []any{map[string]any{"seatId": 4.0, "amount": 10.0}}})
	require.Subset(t, syncStatus(waiter).Find("ledger", "userId", waiter.ID), M{"owesBigBlind": true, "waitingForBigBlind": true})
	require.Empty(t, waiter.Sync().GetStrings("holeCards"))
	path := "/api/poker/hand/" + table.FinishHand("call").GetString("handId")
	require.True(t, table[0].Call("GET", path+"/replay", nil).Body.GetBool("ok"))
	require.Equal(t, http.StatusOK, table[0].Call("GET", path+"/phh", nil).Status)
	require.Regexp(t, `"level":"info","event":"handEnded".*"handId":"`+started.GetString("handId")+`","latencyMs":`, s.Logs.String())
}

func TestRemovedPlayerCannotJoinUntilReadmitted(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(3, nil)
	removed := table[2]
	table[0].RequireAck("room.kick", M{"seatId": 2})
	s.Restart()
	table[0].Reconnect()
	table[1].Reconnect()
	removed.Redial()
	removed.RequireError("FORBIDDEN", "room.join", M{"roomCode": removed.RoomCode})
	removed.RequireError("FORBIDDEN", "room.join", M{"roomCode": removed.RoomCode, "seatIndex": 5})
	require.Equal(t, []M{{"userId": removed.ID, "displayName": "Player 2"}}, table[0].AwaitSeatStatus(1, "occupied").GetObjects("removed"))

	table[1].RequireError("NOT_OWNER", "room.readmit", M{"userId": removed.ID})
	table[0].RequireAck("room.readmit", M{"userId": removed.ID})
	removed.RequireAck("room.join", M{"roomCode": removed.RoomCode})
	require.Empty(t, table[0].AwaitSeatStatus(2, "occupied").GetObjects("removed"))
}

func TestEqualNicknamesAreNumbered(t *testing.T) {
	table := startServer(t).StartMatch(2, nil)
	first := table.Join("Ana")
	table.Join("ana")
	first.RequireAck("room.leave", nil)
	table.FinishHand("fold")
	table[0].AwaitSeatStatus(first.Seat, "")
	table.Join("Ana")
	var names []string
	for _, row := range syncStatus(table[0]).GetObjects("ledger") {
		names = append(names, row.GetString("displayName"))
	}
	require.ElementsMatch(t, []string{"Player 0", "Player 1", "Ana", "ana 2", "Ana 3"}, names)
}

// finishAndUnload ends the match and waits until its room has no actor.
func finishAndUnload(table apptest.Table) {
	s := table[0].Server
	table[0].RequireAck("game.endMatch", nil)
	table.FinishHand("fold")
	table[0].AwaitRoomState("postMatchGrace")
	s.AdvanceClock(time.Minute)
	table[0].AwaitRoomState("archived")
	s.AdvanceClock(time.Hour)
	s.AwaitMetric(`felt_actors{kind="room"}`, 0)
}

func TestPlayAgainReloadsAnUnloadedRoom(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(3, nil)
	owner, connected, locked := table[0], table[1], table[2]
	finishAndUnload(table)
	locked.Disconnect()
	earlier := M{"roomId": owner.RoomID, "roomCode": owner.RoomCode}
	s.CreateGuest("Stranger").Connect().RequireError("ROOM_NOT_FOUND", "room.join", M{"roomCode": owner.RoomCode})

	next := owner.RequireAck("room.playAgain", nil)
	locked.Reconnect()
	for _, p := range []*apptest.Player{connected, locked} {
		p.AwaitRoom("nextRoomCode", func(room M) bool { return room["nextRoomCode"] == next["roomCode"] })
		require.Equal(t, next["roomId"], p.RequireAck("room.playAgain", nil)["roomId"])
	}
	require.Equal(t, []M{earlier}, owner.AwaitSeatStatus(2, "occupied").GetObjects("earlierRooms"))
}

func TestAFinishedRoomSurvivesARestartAndIsDeletedAfterADay(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	finishAndUnload(table)
	s.Restart()
	table[1].Reconnect()
	require.Equal(t, "ended", table[1].Await("game.status")["state"])
	table[1].AwaitRoomState("archived")
	table[1].Disconnect()

	s.WaitUntil("the room's row to be deleted", func() bool {
		s.AdvanceClock(time.Hour)
		var rowCount int
		require.NoError(t, s.App.RoomsDB.Reader.QueryRow(`SELECT COUNT(*) FROM rooms`).Scan(&rowCount))
		return rowCount == 0
	})
	table[0].Redial()
	table[0].RequireError("ROOM_NOT_FOUND", "room.playAgain", nil)
}
