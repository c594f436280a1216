package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

func newClockFixture(t *testing.T, actionTimeoutMs int64) *fixture {
	rules := defaultRules
	rules.ActionTimeoutMs, rules.ReturnTimeoutMs, rules.NextHandDelayMs = actionTimeoutMs, 15_000, 1500
	f := newFixture(t, rules, 0, 1, 2)
	f.dealHand()
	return f
}

func (f *fixture) getRemainingMs() int64 {
	in, _ := f.GetDueInput(nil)
	return in.At - f.now
}

func TestAReconnectionLeavesHalfTheClockOrTheReturnTimeout(t *testing.T) {
	for clockMs, expected := range map[int64]int64{300_000: 150_000, 20_000: 15_000, 10_000: 10_000} {
		f := newClockFixture(t, clockMs)
		f.sendSeating("u1")
		require.Equal(t, clockMs, f.getRemainingMs(), "another player's reconnection changes nothing")
		f.sendSeating("u0")
		require.Equal(t, expected, f.getRemainingMs())
	}
}

func TestARestartGivesAFullClockThatTheFirstReconnectionKeeps(t *testing.T) {
	f := newClockFixture(t, 300_000)
	f.now += 290_000
	f.applyInput(table.Input{Kind: table.ResetClocks})
	f.sendSeating("u0")
	require.EqualValues(t, 300_000, f.getRemainingMs())
	f.sendSeating("u0")
	require.EqualValues(t, 150_000, f.getRemainingMs())
}

func TestDisconnectedPlayerKeepsItsTurnAndReceivesItsAbsence(t *testing.T) {
	f := newClockFixture(t, 300_000)
	f.setOccupant(table.Occupant{Seat: 1, Offline: true, Away: true})
	f.applyAction(holdem.Fold, 0)
	require.EqualValues(t, 300_000, f.getRemainingMs())
	f.applyInput(table.Input{Kind: table.Timeout})
	f.playHand()

	f.occupants[1] = table.Occupant{Seat: 1, UserID: "u1"}
	require.Equal(t, &table.Absence{HandCount: 2, FoldCount: 1, StackChange: -5, WasSatOut: true}, f.sendSeating("u1").Absence)
	require.Nil(t, f.sendSeating("u1").Absence)
	require.Nil(t, f.sendSeating("u0").Absence)
}

func TestNothingExpiresDuringAPause(t *testing.T) {
	f := newClockFixture(t, 300_000)
	pauseForAnHour := func() {
		f.applyInput(table.Input{Kind: table.Pause})
		for seat := range 3 {
			f.setOccupant(table.Occupant{Seat: seat, Offline: true})
		}
		require.EqualValues(t, table.PausedIdleTimeoutMs, f.getRemainingMs())
		require.Empty(t, new(rooms.Viewer).BuildOwnView(f.Match, f.GetActor()).LegalActions)
		f.now += 3_600_000
		f.setOccupant(table.Occupant{Seat: 0})
		f.sendSeating("u0")
		f.applyInput(table.Input{Kind: table.Resume})
	}
	pauseForAnHour()
	require.EqualValues(t, 300_000, f.getRemainingMs())

	f.applyAction(holdem.Fold, 0)
	f.applyAction(holdem.Fold, 0)
	pauseForAnHour()
	require.EqualValues(t, 1500, f.getRemainingMs(), "the delay between hands is paused too")
}

func TestATournamentTableDelaysItsFirstDealByShowdownMs(t *testing.T) {
	for showdownMs, expected := range map[int64]int64{0: 500, 3900: 4400} {
		rules := defaultRules
		rules.TournamentEpoch, rules.HandLimit, rules.ShowdownMs = 1, 1, showdownMs
		require.Equal(t, expected, newFixture(t, rules, 0, 1).getRemainingMs())
	}
}
