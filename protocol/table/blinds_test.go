package table_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// fixture drives one match. The user in seat N is "uN".
type fixture struct {
	*table.Match
	t         *testing.T
	log       table.Log
	now       int64
	occupants map[int]table.Occupant
}

func newFixture(t *testing.T, rules table.Rules, seats ...int) *fixture {
	f := &fixture{Match: table.New(table.NewCheckpoint("r_test", rules)), t: t, now: 1, occupants: map[int]table.Occupant{}}
	for _, seat := range seats {
		f.occupants[seat] = table.Occupant{Seat: seat, UserID: fmt.Sprint("u", seat)}
	}
	f.sendSeating("")
	return f
}

func (f *fixture) applyInput(in table.Input) (outcome table.Outcome) {
	f.t.Helper()
	in.At = f.now
	f.log, outcome = f.Record(f.log, &in, table.NopObserver{})
	require.Nil(f.t, outcome.Err)
	return outcome
}

func (f *fixture) sendSeating(reconnectedUserID string) table.Outcome {
	return f.applyInput(table.Input{Kind: table.Seating, UserID: reconnectedUserID, Occupants: slices.Collect(maps.Values(f.occupants))})
}

func (f *fixture) setOccupant(occupant table.Occupant) {
	occupant.UserID = fmt.Sprint("u", occupant.Seat)
	f.occupants[occupant.Seat] = occupant
	f.sendSeating("")
}

func (f *fixture) removeOccupant(seat int) {
	delete(f.occupants, seat)
	f.sendSeating("")
}

func (f *fixture) dealHand() {
	f.applyInput(table.Input{Kind: table.Deal, Seed: &holdem.Seed{byte(f.HandNumber)}})
}

func (f *fixture) applyAction(action holdem.Kind, amount int64) {
	f.applyInput(table.Input{Kind: table.Act, UserID: f.GetPlayerAt(f.GetActor()).UserID, HandID: f.Hand.ID, TurnID: f.TurnID, Action: action, Amount: amount})
}

// dealResult is the positions of one hand, and each seat's forced bet.
type dealResult struct {
	button, smallBlind, bigBlind int
	bets                         map[int]int64
}

// playHand deals a hand in which everyone folds.
func (f *fixture) playHand() dealResult {
	f.dealHand()
	game := &f.Hand.Game
	dealt := dealResult{f.Button, game.GetSmallBlindSeat(), game.GetBigBlindSeat(), map[int]int64{}}
	for seat := range game.GetDealtIn().All() {
		dealt.bets[seat] = game.GetPlayer(seat).Bet
	}
	for f.Hand.Open {
		f.applyAction(holdem.Fold, 0)
	}
	return dealt
}

func TestTheSmallBlindAndThenTheButtonAreDeadAfterTheBigBlindLeaves(t *testing.T) {
	f := newFixture(t, defaultRules, 0, 1, 2, 3)
	require.Equal(t, dealResult{0, 1, 2, map[int]int64{0: 0, 1: 5, 2: 10, 3: 0}}, f.playHand())
	f.removeOccupant(2)
	require.Equal(t, dealResult{1, holdem.NoSeat, 3, map[int]int64{0: 0, 1: 0, 3: 10}}, f.playHand())
	require.Equal(t, dealResult{2, 3, 0, map[int]int64{0: 10, 1: 0, 3: 5}}, f.playHand())
	require.Equal(t, dealResult{3, 0, 1, map[int]int64{0: 5, 1: 10, 3: 0}}, f.playHand())
}

func TestNewcomersBehindTheButtonPostAndTheButtonMovesForward(t *testing.T) {
	f := newFixture(t, defaultRules, 0, 3, 6)
	f.playHand()
	f.setOccupant(table.Occupant{Seat: 1})
	f.setOccupant(table.Occupant{Seat: 2})
	require.Equal(t, dealResult{3, 6, 0, map[int]int64{0: 10, 1: 10, 2: 10, 3: 0, 6: 5}}, f.playHand())
	require.Equal(t, dealResult{6, 0, 1, map[int]int64{0: 5, 1: 10, 2: 0, 3: 0, 6: 0}}, f.playHand())
}

func TestRejoiningInTheSmallBlindPostsAWholeBigBlind(t *testing.T) {
	f := newFixture(t, defaultRules, 0, 1, 2)
	f.playHand()
	f.removeOccupant(2)
	f.setOccupant(table.Occupant{Seat: 2})
	f.dealHand()
	require.Equal(t, []int64{2, 10}, []int64{int64(f.Hand.Game.GetSmallBlindSeat()), f.Hand.Game.GetPlayer(2).Bet})
	_, posts := rooms.GetForcedBets(f.Match)
	require.Equal(t, []rooms.SeatAmount{{SeatID: 2, Amount: 5}}, posts)
}

func TestAWaitingPlayerIsDealtInAtTheBigBlind(t *testing.T) {
	f := newFixture(t, defaultRules, 0, 2, 4)
	f.playHand()
	f.setOccupant(table.Occupant{Seat: 1, WaitForBigBlind: true})
	require.NotContains(t, f.playHand().bets, 1)
	require.Equal(t, dealResult{4, 0, 1, map[int]int64{0: 5, 1: 10, 2: 0, 4: 0}}, f.playHand())
}

func TestAWaitingPlayerIsDealtInIfThereIsNoOtherOpponent(t *testing.T) {
	f := newFixture(t, defaultRules, 0, 2)
	f.playHand()
	f.setOccupant(table.Occupant{Seat: 1, WaitForBigBlind: true})
	f.removeOccupant(2)
	require.Equal(t, dealResult{1, 1, 0, map[int]int64{0: 10, 1: 5}}, f.playHand())
}

// The big blind's position is tracked in seats travelled, so an orbit is MaxSeats of them.
func TestNobodyAvoidsOrRepeatsABigBlindUnderRandomSeating(t *testing.T) {
	rules := defaultRules
	rules.StartStack = 1_000_000
	deadBlindCount, postCount := 0, 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := newFixture(t, rules, random.Perm(holdem.MaxSeats)[:2+random.IntN(8)]...)
		position, previous := 0, f.playHand()
		// paidAt is the position at each seat's latest big blind, or at the first deal. bigBlindAt omits posts.
		var paidAt [holdem.MaxSeats]int
		bigBlindAt := map[int]int{previous.bigBlind: 0}
		for range 60 {
			for range random.IntN(3) {
				if seat := random.IntN(holdem.MaxSeats); random.IntN(3) == 0 && len(f.occupants) > 2 {
					f.removeOccupant(seat)
				} else {
					f.setOccupant(table.Occupant{Seat: seat, SitOutRequested: random.IntN(3) == 0, WaitForBigBlind: random.IntN(3) == 0})
				}
			}
			if in, _ := f.GetDueInput(nil); in.Kind != table.Deal {
				continue
			}
			current := f.playHand()
			require.NotEqual(t, previous.bigBlind, current.bigBlind)
			position += (current.bigBlind - previous.bigBlind + holdem.MaxSeats) % holdem.MaxSeats
			if last, found := bigBlindAt[current.bigBlind]; found {
				require.GreaterOrEqual(t, position-last, holdem.MaxSeats, "seed %d: two big blinds in one orbit", seed)
			}
			bigBlindAt[current.bigBlind] = position

			isNewGame := f.countNotWaiting(current) <= 1
			for seat, bet := range current.bets {
				if bet == rules.BigBlind || isNewGame && f.occupants[seat].WaitForBigBlind {
					paidAt[seat] = position
				}
				require.Less(t, position-paidAt[seat], holdem.MaxSeats, "seed %d: seat %d played an orbit without a big blind", seed, seat)
				if _, stayedIn := previous.bets[seat]; bet == rules.BigBlind && seat != current.bigBlind && !stayedIn {
					postCount++
				}
			}
			if current.smallBlind == holdem.NoSeat {
				deadBlindCount++
			}
			previous = current
		}
	}
	require.Greater(t, min(deadBlindCount, postCount), 100)
}

func (f *fixture) countNotWaiting(dealt dealResult) (count int) {
	for seat := range dealt.bets {
		if !f.occupants[seat].WaitForBigBlind {
			count++
		}
	}
	return count
}

func TestATournamentBlindsOffAnAbsentLeader(t *testing.T) {
	rules := defaultRules
	rules.BlindLevelMs = 60_000
	for _, absent := range []table.Occupant{{Seat: 1, Offline: true, Away: true}, {Seat: 1, SitOutRequested: true}} {
		f := newFixture(t, rules, 0, 1)
		f.setOccupant(absent)
		for !f.Ended {
			if in, _ := f.GetDueInput(nil); in.Kind == table.Deal {
				f.dealHand()
			} else if f.GetActor() == 0 {
				f.applyAction(holdem.AllIn, 0)
			} else {
				require.Equal(t, table.Input{Kind: table.Timeout, At: f.now}, in, "the absent player's turn times out immediately")
				f.applyInput(in)
			}
			require.Less(t, f.HandNumber, 1000)
		}
		require.Equal(t, []int64{1000, 0}, []int64{f.FindPlayer("u0").Stack, f.FindPlayer("u1").Stack})
	}
}

func TestTheLastRiverAggressorShowsFirst(t *testing.T) {
	for aggressor, expected := range map[int][]int{holdem.NoSeat: {1, 2, 0}, 2: {2, 0, 1}, 0: {0, 1, 2}} {
		f := newFixture(t, defaultRules, 0, 1, 2)
		for f.dealHand(); f.Hand.Open; {
			if f.Hand.Game.GetStreet() == holdem.River && f.GetActor() == aggressor {
				f.applyAction(holdem.Raise, 10)
			} else {
				f.applyAction(holdem.Call, 0)
			}
		}
		var order []int
		showdown, _ := new(rooms.Viewer).BuildEvent(f.Match, table.Event{Type: table.EventShowdown}, 0).Payload.(*rooms.Showdown)
		for _, reveal := range showdown.Reveals {
			order = append(order, reveal.SeatID)
		}
		require.Equal(t, expected, order)
	}
}
