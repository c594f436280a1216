package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

func newHouseFixture(t *testing.T, houseRules table.HouseRules, seats ...int) *fixture {
	rules := defaultRules
	rules.HouseRules, rules.VerifiableDeal, rules.Rebuys, rules.MinBuyIn, rules.MaxBuyIn = houseRules, true, true, 100, 1000
	return newFixture(t, rules, seats...)
}

func (f *fixture) tryInput(in table.Input) error {
	in.At = f.now
	var outcome table.Outcome
	f.log, outcome = f.Record(f.log, &in, table.NopObserver{})
	return outcome.Err
}

func TestAntesAreInThePotAndDoNotCountTowardsACall(t *testing.T) {
	for isBigBlindAnte, expected := range map[bool][]rooms.SeatAmount{
		false: {{SeatID: 0, Amount: 3}, {SeatID: 1, Amount: 3}, {SeatID: 2, Amount: 3}},
		true:  {{SeatID: 2, Amount: 3}},
	} {
		f := newHouseFixture(t, table.HouseRules{Ante: 3, BigBlindAnte: isBigBlindAnte}, 0, 1, 2)
		f.dealHand()
		require.Equal(t, rooms.HouseBets{Antes: expected, BigBlindAnte: isBigBlindAnte}, rooms.BuildHouseBets(f.Match))
		require.Equal(t, []int64{int64(15 + 3*len(expected)), 10}, []int64{f.Hand.Game.GetPot(), f.Hand.Game.GetLegal().Call})
	}
}

func TestAShortBigBlindPostsItsBlindBeforeItsAnte(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{Ante: 10, BigBlindAnte: true}, 0, 1, 2)
	f.applyInput(table.Input{Kind: table.AdjustStack, UserID: "u2", Amount: -486})
	f.dealHand()
	require.Equal(t, holdem.Player{Status: holdem.AllInStatus, Bet: 10, Total: 14}, f.Hand.Game.GetPlayer(2))
}

func TestAStraddleActsLastAndDoublesTheMinimumRaise(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{Straddle: true}, 0, 1, 2)
	f.setOccupant(table.Occupant{Seat: 3, Straddles: true})
	f.dealHand()
	require.Equal(t, &rooms.SeatAmount{SeatID: 3, Amount: 20}, rooms.BuildHouseBets(f.Match).Straddle)
	require.Equal(t, []int64{20, 40}, []int64{f.Hand.Game.GetLegal().Call, f.Hand.Game.GetLegal().MinTo})
	for seat := range 4 {
		require.Equal(t, seat, f.GetActor())
		f.applyAction(holdem.Call, 0)
	}
	require.Equal(t, holdem.Flop, f.Hand.Game.GetStreet())
}

func TestABombPotStartsOnTheFlopAndSkipsNobodysBlind(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{BombPotEvery: 2}, 0, 1, 2)
	require.Equal(t, 2, f.playHand().bigBlind)
	f.dealHand()
	game := &f.Hand.Game
	require.Equal(t, []any{holdem.Flop, int64(60), int64(10)}, []any{game.GetStreet(), game.GetPot(), game.GetLegal().MinTo})
	f.applyAction(holdem.Fold, 0)
	f.applyAction(holdem.Fold, 0)
	require.Equal(t, 0, f.playHand().bigBlind)
}

func TestTwoBoardsEachDecideHalfOfEveryPotIfAllOptIn(t *testing.T) {
	for _, lastOptsIn := range []bool{false, true} {
		f := newHouseFixture(t, table.HouseRules{RunItTwice: true}, 0, 1, 2)
		for seat := range 3 {
			f.setOccupant(table.Occupant{Seat: seat, RunsItTwice: seat < 2 || lastOptsIn})
		}
		f.applyInput(table.Input{Kind: table.AdjustStack, UserID: "u0", Amount: -399})
		for f.dealHand(); f.Hand.Open; {
			if f.Hand.Game.GetStreet() == holdem.Preflop {
				f.applyAction(holdem.Call, 0)
			} else {
				f.applyAction(holdem.AllIn, 0)
			}
		}
		settlement := rooms.BuildSettlement(f.Match)
		if !lastOptsIn {
			require.Nil(t, settlement.Boards)
			continue
		}
		require.Equal(t, settlement.Boards[0][:3], settlement.Boards[1][:3])
		require.NotContains(t, settlement.Boards[0], settlement.Boards[1][3])
		var amounts []int64
		for _, award := range settlement.PotsDistributed {
			amounts = append(amounts, award.Amount)
		}
		require.Equal(t, []int64{152, 151, 399, 399}, amounts)

		showdown, _ := new(rooms.Viewer).BuildEvent(f.Match, table.Event{Type: table.EventShowdown}, 0).Payload.(*rooms.Showdown)
		require.Len(t, showdown.Equities, 6, "flop, turn and river of each board")
		for board := range 2 {
			for _, winner := range settlement.PotsDistributed[board].Winners {
				require.InDelta(t, 1/float64(len(settlement.PotsDistributed[board].Winners)), showdown.Equities[3*board+2].Seats[winner.SeatID].Equity, 1e-9)
			}
		}
	}
}

func TestTheTimeBankExtendsATurnAndRefillsSlowly(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{TimeBankMs: 60_000}, 0, 1)
	applyDueInput := func(expectedKind table.InputKind, expectedDelayMs int64) {
		in, _ := f.GetDueInput(nil)
		require.Equal(t, []any{expectedKind, expectedDelayMs}, []any{in.Kind, in.At - f.now})
		f.now = in.At
		f.applyInput(in)
	}
	f.dealHand()
	applyDueInput(table.UseTimeBank, 30_000)
	f.now += 20_000
	f.applyAction(holdem.Call, 0)
	f.applyAction(holdem.Check, 0)
	f.applyAction(holdem.Check, 0)
	applyDueInput(table.UseTimeBank, 30_000)
	applyDueInput(table.Timeout, 40_000)
	f.applyAction(holdem.Check, 0)
	applyDueInput(table.Timeout, 30_000)
	f.applyAction(holdem.Fold, 0)
	f.dealHand()
	require.EqualValues(t, 3000, f.GetTimeBankMs(f.FindPlayer("u0")))
}

func TestChangesWaitForTheEndOfTheHand(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{}, 0, 1)
	f.dealHand()
	topUp := table.Input{Kind: table.TopUp, UserID: "u1", Amount: 510, ClientActionID: "a"}
	f.applyInput(topUp)
	require.False(t, f.applyInput(topUp).Changed, "a repeat buys nothing")
	require.ErrorIs(t, f.tryInput(table.Input{Kind: table.TopUp, UserID: "u1", Amount: 1}), table.ErrAboveMaxBuyIn)
	require.ErrorIs(t, f.tryInput(table.Input{Kind: table.AdjustStack, UserID: "u0", Amount: -501}), table.ErrAdjustmentOutOfRange)
	f.applyInput(table.Input{Kind: table.AdjustStack, UserID: "u0", Amount: -100})
	rules := f.Rules
	rules.BigBlind = 50
	f.applyInput(table.Input{Kind: table.Seating, Occupants: []table.Occupant{f.occupants[0], f.occupants[1]}, Rules: &rules})
	require.Equal(t, []int64{500, 500, 10}, []int64{f.FindPlayer("u0").Stack, f.FindPlayer("u1").Stack, f.Rules.BigBlind})

	f.applyAction(holdem.Fold, 0)
	require.Equal(t, []int64{395, 1000, 50}, []int64{f.FindPlayer("u0").Stack, f.FindPlayer("u1").Stack, f.Rules.BigBlind})
	require.Equal(t, []table.LedgerChange{
		{Kind: table.ChangeTopUp, At: 1, HandNumber: 2, UserID: "u1", Amount: 495},
		{Kind: table.ChangeAdjustment, At: 1, HandNumber: 2, UserID: "u0", Amount: -100},
		{Kind: table.ChangeBlinds, At: 1, HandNumber: 2, SmallBlind: 5, BigBlind: 50},
	}, rooms.BuildStatus(f.Match, 0).Changes)
	require.Equal(t, []table.Transfer{{FromUserID: "u0", ToUserID: "u1", Amount: 5}}, rooms.BuildStatus(f.Match, 0).Transfers)
}
