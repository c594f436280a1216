package tournamenttest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func (f *fixture) awaitMatchState(p *apptest.Player, state string) {
	f.T.Helper()
	f.WaitUntil("the match to be "+state, func() bool { return p.FindLatest("game.status")["state"] == state })
}

func TestAPauseStopsTheBlindClockAndEveryTable(t *testing.T) {
	f := startFixture(t, 4, M{"seatsPerTable": 2, "blindLevelMs": 60_000, "actionTimeoutMs": 60_000})
	table := f.getTable(f.players[0])
	f.awaitHand(table)
	f.requireRejection(table[0].User, "pause", nil, "not_director")
	paused := f.SendCommand("pause", nil)
	for _, p := range f.players {
		f.awaitMatchState(p, "paused")
	}
	actor, turn := table.FindPlayerOnTurn()
	actor.RequireError("MATCH_PAUSED", "game.action", apptest.BuildAction(turn, "call", 0))
	actor.RequireError("NOT_OWNER", "game.resume", nil)

	f.Stop()
	f.Clock.Advance(48 * time.Hour) // longer than a paused room waits
	f.Resume()
	f.GetView()
	f.AdvanceClock(48 * time.Hour)
	actor.Reconnect()
	require.Subset(t, f.SendCommand("resume", M{}), M{"state": "running", "level": 1.0, "remainingMs": paused["remainingMs"]})
	f.awaitMatchState(actor, "playing")
	actor.RequireAck("game.action", apptest.BuildAction(turn, "call", 0))
}

func TestARemovedPlayerFinishesTheHandAndACancellationEndsTheTables(t *testing.T) {
	f := startFixture(t, 3, nil)
	table, removed := apptest.Table(f.players), f.players[2]
	f.awaitHand(table)
	require.True(t, f.SendCommand("remove", M{"userId": removed.ID}).Find("entrants", "userId", removed.ID).GetBool("playing"))
	table.FinishHand("fold")
	removed.AwaitSeatStatus(removed.Seat, "")
	require.Subset(t, f.GetView().Find("entrants", "userId", removed.ID), M{"place": 3.0, "removed": true})
	f.requireRejection(removed.User, "register", nil, "entrant_removed")
	removed.RequireError("FORBIDDEN", "room.join", M{"roomCode": removed.RoomCode})

	require.Len(t, f.awaitHand(table[:2]).GetObjects("seatsPublic"), 2)
	require.Subset(t, f.SendCommand("cancel", nil), M{"state": "cancelled", "tables": []any{}})
	f.WaitUntil("the last hand", func() bool { return table[0].FindLatest("game.status").GetBool("ending") })
	table[:2].FinishHand("fold")
	f.awaitMatchState(table[0], "ended")
	f.requireRejection(f.Director, "resume", nil, "wrong_tournament_state")
	f.AwaitMetric(`felt_tournaments{state="running"}`, 0)
	f.advanceUntil("the room to be archived", func() bool { return table[0].FindLatest("room.snapshot")["roomState"] == "archived" })
	require.Nil(t, f.GetView().Find("entrants", "userId", table[0].ID)["place"])
}

func TestLateRegistrationAndReentrySeatAPlayerWithAStartingStack(t *testing.T) {
	f := startFixture(t, 3, M{"lateRegistrationLevels": 1, "maxReentries": 1, "buyIn": 10})
	eliminated := f.eliminatePlayer(f.players)
	require.Subset(t, f.GetView().Find("entrants", "userId", eliminated.ID), M{"place": nil, "canReenter": true})
	f.SendCommandAs(eliminated.User, "register", nil)
	eliminated.FollowMove()
	late := f.registerPlayer()
	late.FollowMove()
	require.Subset(t, f.GetView(), M{"chipsIssued": 5000.0, "prizePool": 50.0, "playersLeft": 4.0})

	f.awaitHand(f.players)
	apptest.Table(f.players).FinishHand("fold")
	hands := f.ListHands()
	for _, p := range []*apptest.Player{eliminated, late} {
		require.EqualValues(t, 1000, hands[len(hands)-1].Find("participants", "userId", p.ID).GetInt("stack"))
	}
	f.Clock.Advance(time.Hour)
	f.requireRejection(f.CreateGuest("Too late"), "register", nil, "registration_closed")
}

func TestASplitFinishesTheTournamentAfterTheHandInPlay(t *testing.T) {
	f := startFixture(t, 3, M{"buyIn": 100, "payouts": []int{70, 30}})
	table := apptest.Table(f.players)
	f.awaitHand(table)
	f.requireRejection(f.Director, "split", M{"enabled": true}, "not_entrant")
	for _, p := range table {
		offer := f.SendCommandAs(p.User, "split", M{"enabled": true})
		require.Subset(t, offer.Find("split", "userId", p.ID), M{"amount": 100.0, "agreed": true})
	}
	table.FinishHand("fold")
	view := f.WaitForView("the split", apptest.IsFinished)
	require.True(t, view.GetBool("wasSplit"))
	var prizeSum int64
	for _, entrant := range view.GetObjects("entrants") {
		require.InDelta(t, 100, entrant.GetInt("prize"), 1)
		prizeSum += entrant.GetInt("prize")
	}
	require.EqualValues(t, 300, prizeSum)
	f.awaitMatchState(table[0], "ended")
}
