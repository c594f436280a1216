package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/table"
)

func TestTwoReconnectionsAfterARestartReplayToTheSameDeadline(t *testing.T) {
	m := table.New(table.NewCheckpoint("r_test", table.Rules{StartStack: 100, SmallBlind: 1, BigBlind: 2, ActionTimeoutMs: 30_000, ReturnTimeoutMs: 15_000}))
	occupants := []table.Occupant{{Seat: 0, UserID: "a"}, {Seat: 1, UserID: "b"}}
	var log table.Log
	for _, in := range []table.Input{
		{Kind: table.Seating, Occupants: occupants}, {Kind: table.Deal, Seed: new(holdem.Seed)}, {Kind: table.ResetClocks},
		{Kind: table.Seating, Occupants: occupants, UserID: "a"}, {Kind: table.Seating, Occupants: occupants, UserID: "a"},
	} {
		in.At = 1000
		log, _ = m.Record(log, &in, table.NopObserver{})
	}
	replayed, err := table.Replay(log, table.NopObserver{}, nil)
	require.NoError(t, err)
	liveDeadline, _ := m.GetDeadline()
	replayedDeadline, _ := replayed.GetDeadline()
	require.Equal(t, []int64{16_000, 16_000}, []int64{liveDeadline, replayedDeadline})
}
