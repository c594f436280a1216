package tournamenttest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func TestARestartKeepsTheStacksOfTheLastFinishedHandAndRepeatsTheSeat(t *testing.T) {
	f := startFixture(t, 2, M{"blindLevelMs": 600_000}, "NEXT_HAND_DELAY_MS=0")
	table := apptest.Table(f.players)
	f.awaitHand(table)
	table.Act("fold", 0)
	before := f.WaitForView("the hand's result", func(view M) bool { return view.GetInt("entrants.0.stack") > 1000 })
	turn := f.awaitHand(table)

	f.Stop()
	f.Clock.Advance(48 * time.Hour) // longer than every timeout of a room
	f.Resume()
	require.Subset(t, f.GetView(), M{"entrants": before["entrants"], "level": 1.0})
	for _, p := range table {
		token := p.Token
		p.Redial()
		f.advanceUntil("tournament.seated", func() bool { return p.FindLatest("tournament.seated") != nil })
		p.Token = ""
		require.Equal(t, token, p.FollowMove()["reconnectToken"])
	}
	require.Subset(t, table[0].Sync(), M{"handId": turn["handId"], "holeCards": turn["holeCards"]})
}

func TestStalledStorageStopsTheBlindClockAndTheSeatIsRepeatedAfterIt(t *testing.T) {
	f := startFixture(t, 2, M{"blindLevelMs": 300_000, "lateRegistrationLevels": 1}, "DATABASE_URL=")
	table := apptest.Table(f.players)
	f.awaitHand(table)
	late := f.registerPlayer()
	seated := late.Await("tournament.seated")
	actor, turn := table.FindPlayerOnTurn()

	// The transaction occupies SQLite's only writing connection.
	transaction, err := f.App.RoomsDB.Writer.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	waitCount := f.App.RoomsDB.Writer.Stats().WaitCount
	f.AdvanceClock(6 * time.Second)
	f.WaitUntil("the periodic save to start", func() bool { return f.App.RoomsDB.Writer.Stats().WaitCount > waitCount })
	action := apptest.BuildAction(turn, "call", 0)
	action["roomId"] = actor.RoomID
	actor.PostRequest("game.action", action)
	require.True(t, actor.Await("room.notice").GetBool("paused"))
	late.RequireError("STORAGE_UNAVAILABLE", "room.join", M{"roomCode": seated["roomCode"]})
	f.AdvanceClock(5 * time.Minute)
	require.NoError(t, transaction.Rollback())

	late.Drain(0)
	f.advanceUntil("tournament.seated", func() bool { return late.FindLatest("tournament.seated") != nil })
	late.FollowMove()
	require.EqualValues(t, 1, f.GetView().GetInt("level"))
}
