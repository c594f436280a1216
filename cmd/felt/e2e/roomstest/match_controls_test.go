package roomstest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func syncStatus(p *apptest.Player) M {
	p.Server.T.Helper()
	p.Sync()
	latest := p.FindLatest("game.status")
	var net int64
	for _, row := range latest.GetObjects("ledger") {
		net += row.GetInt("stack") - row.GetInt("boughtIn")
	}
	require.Zero(p.Server.T, net, "the ledger must sum to zero")
	return latest
}

func TestPauseStopsTheClockAndSurvivesARestart(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	table[1].RequireError("NOT_OWNER", "game.pause", nil)
	s.AdvanceClock(10 * time.Second)
	requireIdempotent(table[0], "game.pause", nil)
	require.Nil(t, table[1].Await("game.snapshot.public")["deadline"])
	require.Equal(t, "paused", table[1].Await("game.status")["state"])

	s.AdvanceClock(time.Hour)
	actor, turn := table.FindPlayerOnTurn()
	actor.RequireError("MATCH_PAUSED", "game.action", apptest.BuildAction(turn, "call", 0))
	table[1].RequireError("NOT_OWNER", "game.resume", nil)
	requireIdempotent(table[0], "game.resume", nil)
	require.Equal(t, s.GetUnixMilli()+20_000, table[0].Sync().GetInt("deadline"))

	table[0].RequireAck("game.pause", nil)
	s.Restart()
	table[0].Reconnect()
	require.Equal(t, "paused", syncStatus(table[0])["state"])
}

func TestSittingOutSkipsHandsAndKeepsTheStack(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(3, nil)
	p := table[2]
	s.CreateGuest("Stranger").Connect().RequireError("NOT_SEATED", "seat.sitOut", M{"roomId": p.RoomID})
	requireIdempotent(p, "seat.sitOut", nil)
	table[0].AwaitSeatStatus(2, "sitout")
	stack := table.FinishHand("call").GetInt("seatsPublic.2.stack")
	table.StartNextHand()
	require.Equal(t, M{"seatId": 2.0, "stack": float64(stack), "committed": 0.0, "status": "out"}, p.Sync().GetObjects("seatsPublic")[2])

	p.Disconnect()
	p.Reconnect()
	table[1].RequireAck("seat.sitOut", nil)
	table.FinishHand("fold")
	s.AdvanceClock(time.Minute)
	require.Equal(t, "awaitingPlayers", syncStatus(table[0])["state"], "a reconnection does not undo the choice")

	requireIdempotent(p, "seat.sitIn", nil)
	table[0].Await("handStarted")
	require.Len(t, p.Sync().GetStrings("holeCards"), 2)
}

func TestAMatchWaitsForARebuy(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, M{"rebuys": true})
	table[0].RequireError("INVALID_ACTION", "game.rebuy", M{"rebuy": true})
	loser := playUntilBust(table)
	s.AdvanceClock(5 * time.Minute)
	require.Equal(t, "awaitingRebuy", syncStatus(loser)["state"])

	loser.RequireAck("game.rebuy", M{"rebuy": true})
	loser.Await("handStarted")
	loser.RequireError("INVALID_ACTION", "game.rebuy", M{"rebuy": true}) // a repeated rebuy is rejected
	s.Restart()
	for _, p := range table {
		p.Reconnect()
	}
	require.Subset(t, syncStatus(loser).Find("ledger", "userId", loser.ID), M{"boughtIn": 1000.0, "stack": 500.0, "net": -500.0})

	loser = playUntilBust(table)
	loser.RequireAck("game.rebuy", M{"rebuy": false})
	require.Equal(t, "not_enough_players", loser.Await("matchEnded").GetString("payload.reason"))
	require.Equal(t, "ended", syncStatus(loser)["state"])
}

func TestOthersWaitOneTurnForARebuy(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(3, M{"rebuys": true})
	for table.Act("fold", 0); ; table.Act("fold", 0) {
		table.FinishHand("allin")
		// Both players may still have chips: the stacks can differ, or the pot can be split.
		if syncStatus(table[0])["state"] == "awaitingRebuy" {
			break
		}
		table.StartNextHand()
	}
	hands := syncStatus(table[0]).GetInt("handNumber")
	s.AdvanceClock(31 * time.Second)
	require.Equal(t, hands, syncStatus(table[0]).GetInt("handNumber"))
	s.AdvanceClock(500 * time.Millisecond)
	table[0].Await("handStarted")
	require.True(t, syncStatus(table[0]).GetBool("ledger.2.canRebuy"))
}

func TestBlindsRiseWithPlayingTimeOnly(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, M{"blindLevelMs": 20_000})
	require.Equal(t, map[string]any{"smallBlind": 10.0, "bigBlind": 20.0, "inMs": 20_000.0}, syncStatus(table[0])["nextBlinds"])
	table[0].RequireAck("game.pause", nil)
	s.AdvanceClock(10 * time.Minute)
	table[0].RequireAck("game.resume", nil)
	s.AdvanceClock(10 * time.Second)
	table.FinishHand("fold")
	require.EqualValues(t, 10, table.StartNextHand().GetInt("payload.bigBlind"))

	s.AdvanceClock(10 * time.Second)
	table.FinishHand("fold")
	require.Subset(t, table.StartNextHand()["payload"], map[string]any{"smallBlind": 10.0, "bigBlind": 20.0})
}

func TestShowdownMsDelaysTheNextDeal(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, M{"showdownMs": 3000})
	table.FinishHand("call")
	s.AdvanceClock(4499 * time.Millisecond)
	require.EqualValues(t, 1, syncStatus(table[0]).GetInt("handNumber"))
	s.AdvanceClock(time.Millisecond)
	table[0].Await("handStarted")
}

func TestPlayAgainMovesAllPlayersToOneNewRoom(t *testing.T) {
	s := startServer(t, "BOT_DELAY_MS=0")
	table := s.CreateLobby(2, M{"startStack": 777, "maxSeats": 4})
	owner, guest := table[0], table[1]
	table.Start()
	owner.RequireError("MATCH_LOCKED", "room.playAgain", nil)
	owner.RequireAck("room.addBot", M{"bot": "montecarlo"})
	owner.RequireAck("game.endMatch", nil)
	table.FinishHand("fold")
	guest.AwaitRoomState("postMatchGrace")
	s.AdvanceClock(time.Minute)
	guest.AwaitRoomState("archived")
	guest.RequireError("NOT_OWNER", "room.playAgain", nil)

	old := owner.RoomID
	next := requireIdempotent(owner, "room.playAgain", M{"roomId": old})
	require.NotEqual(t, old, next["roomId"])
	guest.AwaitRoom("the next room's code", func(room M) bool { return room["nextRoomCode"] == next["roomCode"] })
	require.Equal(t, next["roomId"], guest.RequireAck("room.playAgain", nil)["roomId"])

	room := owner.AwaitSeatStatus(1, "occupied")
	require.Equal(t, []any{owner.ID, 777.0, "Monte Carlo"}, []any{room["ownerId"], room.Get("settings.startStack"), room.Get("seats.2.displayName")})
	require.Len(t, room.GetObjects("seats"), 3)
}

func TestPausedLastHandEndsAfterAllPlayersDisconnect(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	table[0].RequireAck("game.endMatch", nil)
	table[0].RequireAck("game.pause", nil)
	for _, p := range table {
		p.Disconnect()
	}
	s.WaitUntil("the match to end", func() bool {
		s.AdvanceClock(10 * time.Minute)
		return s.GetMetric(`felt_matches{state="active"}`) == 0
	})
	require.Zero(t, s.GetMetric(`felt_actor_panics_total{kind="match"}`))
}
