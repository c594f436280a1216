package table_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// playHeadsUp deals one heads-up hand and applies actions.
func playHeadsUp(t *testing.T, rules table.Rules, actions ...holdem.Kind) (*table.Match, table.Log) {
	t.Helper()
	m := table.New(table.NewCheckpoint("r_test", rules))
	log, _ := m.Record(nil, &table.Input{Kind: table.Seating, At: 1, Occupants: []table.Occupant{{Seat: 0, UserID: "a"}, {Seat: 4, UserID: "b"}}}, table.NopObserver{})
	log, _ = m.Record(log, &table.Input{Kind: table.Deal, At: 2, Seed: &holdem.Seed{7}}, table.NopObserver{})
	for _, action := range actions {
		in := &table.Input{Kind: table.Act, At: 3, UserID: m.GetPlayerAt(m.GetActor()).UserID, HandID: m.Hand.ID, TurnID: m.TurnID, Action: action}
		log, _ = m.Record(log, in, table.NopObserver{})
	}
	return m, log
}

var defaultRules = table.Rules{StartStack: 500, SmallBlind: 5, BigBlind: 10, ActionTimeoutMs: 30_000}

// A release that cannot replay this would void every hand in play at the upgrade.
const storedLog = `[{"checkpoint":{"roomId":"r_test","rules":{"startStack":500,"smallBlind":5,"bigBlind":10,"actionTimeoutMs":30000,"returnTimeoutMs":0,"nextHandDelayMs":0},"players":[{"seat":0,"userId":"a","name":"","stack":500,"boughtIn":500},{"seat":4,"userId":"b","name":"","stack":500,"boughtIn":500}],"version":0,"turnId":0,"seq":0,"handNumber":0,"button":-1,"bigBlindSeat":-1},
"kind":"deal","at":2,"seed":"0700000000000000000000000000000000000000000000000000000000000000","version":1,"digest":2886075691},
{"kind":"act","at":3,"user":"a","hand":"h_test_1","turn":1,"action":"check","version":1,"digest":2750748945},
{"kind":"act","at":3,"user":"a","hand":"h_test_1","turn":1,"action":"fold","version":4,"digest":3644883422,"stacks":[[495,500],[505,500]]}]`

func TestALogStoredByTheFirstReleaseReplays(t *testing.T) {
	var log table.Log
	require.NoError(t, json.Unmarshal([]byte(storedLog), &log))
	m, err := table.Replay(log, table.NopObserver{}, nil)
	require.NoError(t, err)
	require.Equal(t, []int64{505, 495}, []int64{m.Players[1].Stack, m.Players[0].Stack})
}

func TestAVeryLongHandHasNoHistory(t *testing.T) {
	m, log := playHeadsUp(t, defaultRules)
	for len(log) <= 500 {
		require.Len(t, rooms.BuildHistory(m, log, 3).Events, 1)
		log, _ = m.Record(log, &table.Input{Kind: table.ResetClocks, At: 3}, table.NopObserver{})
	}
	require.Empty(t, rooms.BuildHistory(m, log, 3).Events)
}

func TestReplayWithAnotherSeedDiverges(t *testing.T) {
	_, log := playHeadsUp(t, defaultRules, holdem.Call)
	log[0].Seed = &holdem.Seed{8}
	_, err := table.Replay(log, table.NopObserver{}, nil)
	require.ErrorIs(t, err, table.ErrDiverged)
	require.ErrorContains(t, err, "step 0")
}

func TestMatchEndsAtMaxLogEntries(t *testing.T) {
	m, log := playHeadsUp(t, defaultRules)
	for len(log) < table.MaxLogEntries {
		in, _ := m.GetDueInput(log)
		require.NotEqual(t, table.End, in.Kind)
		log, _ = m.Record(log, &table.Input{Kind: table.ResetClocks, At: 3}, table.NopObserver{})
	}
	for _, kind := range []table.InputKind{table.End, table.Timeout} {
		in, _ := m.GetDueInput(log)
		require.Equal(t, kind, in.Kind)
		log, _ = m.Record(log, &in, table.NopObserver{})
	}
	require.True(t, m.Ended)
	require.Equal(t, []int64{495, 505}, []int64{m.Players[0].Stack, m.Players[1].Stack}, "the hand in play is finished first")
}

func TestVoidUndoesOnlyAnOpenHand(t *testing.T) {
	for action, stack := range map[holdem.Kind]int64{holdem.AllIn: 500, holdem.Fold: 495} {
		played, log := playHeadsUp(t, defaultRules, action)
		m, voided := table.VoidMatch(log, 9, table.NopObserver{})
		require.Equal(t, []int64{stack, 1000 - stack}, []int64{m.Players[0].Stack, m.Players[1].Stack})
		require.Greater(t, m.Version, played.Version)

		replayed, err := table.Replay(voided, table.NopObserver{}, nil)
		require.NoError(t, err)
		require.Equal(t, m.Checkpoint, replayed.Checkpoint)
		require.Equal(t, table.EndedError, replayed.Ending)
	}
}

func TestLoggedRejectionsAreLimited(t *testing.T) {
	checks := slices.Repeat([]holdem.Kind{holdem.Check}, 1000)
	m, log := playHeadsUp(t, defaultRules, append(checks, holdem.Call)...)
	require.Len(t, log, 1+200+1)
	require.EqualValues(t, 20, m.Hand.Game.GetPot())
}

func TestRisingBlindsAreCappedAtMaxChips(t *testing.T) {
	rules := defaultRules
	rules.BlindLevelMs = 1000
	m, _ := playHeadsUp(t, rules, holdem.Fold)
	for played, big := range map[int64]int64{0: 10, 1000: 20, 5999: 80, 6000: 100, 13_000: 2000, 1 << 50: holdem.MaxChips} {
		m.PlayedMs = played
		require.Equal(t, big, rooms.BuildStatus(m, 0).BigBlind, played)
	}
}

func TestRaisesAreCappedAfter500Actions(t *testing.T) {
	rules := defaultRules
	rules.StartStack = 1_000_000_000
	m, _ := playHeadsUp(t, rules)
	act := func(kind holdem.Kind) table.Outcome {
		return m.Apply(&table.Input{
			Kind: table.Act, UserID: m.GetPlayerAt(m.GetActor()).UserID, HandID: m.Hand.ID, TurnID: m.TurnID, Action: kind, Amount: m.Hand.Game.GetLegal().MinTo,
		}, table.NopObserver{})
	}
	for range 500 {
		require.Nil(t, act(holdem.Raise).Err)
	}
	own := new(rooms.Viewer).BuildOwnView(m, m.GetActor())
	require.Equal(t, []rooms.ActionName{rooms.ActionFold, rooms.ActionCall, rooms.ActionAllIn}, own.LegalActions)
	require.Nil(t, own.RaiseBounds)
	require.ErrorIs(t, act(holdem.Raise).Err, table.ErrRaiseCapped)
	require.Nil(t, act(holdem.AllIn).Err)
}
