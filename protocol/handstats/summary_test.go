package handstats

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/protocol/holdem"
	"felt/protocol/pasthand"
	"felt/protocol/table"
)

// playScript plays one hand with blinds of 5 and 10 and the button in seat 0. script has the actions in order:
// "f" folds, "c" checks or calls, and a number raises to that amount.
func playScript(t *testing.T, houseRules table.HouseRules, stacks []int64, script string) table.Log {
	match := table.New(table.NewCheckpoint("r_a", table.Rules{StartStack: 500, SmallBlind: 5, BigBlind: 10, MinBuyIn: 1, HouseRules: houseRules}))
	seating := table.Input{Kind: table.Seating}
	for seat, stack := range stacks {
		seating.Occupants = append(seating.Occupants, table.Occupant{Seat: seat, UserID: strconv.Itoa(seat), FirstBuyIn: stack, Straddles: true})
	}
	match.Apply(&seating, table.NopObserver{})
	log, _ := match.Record(nil, &table.Input{Kind: table.Deal, Seed: new(holdem.Seed)}, table.NopObserver{})
	for word := range strings.FieldsSeq(script) {
		input := table.Input{Kind: table.Act, UserID: strconv.Itoa(match.GetActor()), HandID: match.Hand.ID, TurnID: match.TurnID, Action: holdem.Raise}
		if kind, isNamed := map[string]holdem.Kind{"f": holdem.Fold, "c": holdem.Call}[word]; isNamed {
			input.Action = kind
		}
		input.Amount, _ = strconv.ParseInt(word, 10, 64)
		var outcome table.Outcome
		log, outcome = match.Record(log, &input, table.NopObserver{})
		require.NoError(t, outcome.Err)
	}
	return log
}

func TestActionsAreCountedByTheDefinitions(t *testing.T) {
	deepStacks := []int64{500, 500, 500}
	for name, test := range map[string]struct {
		houseRules table.HouseRules
		stacks     []int64
		script     string
		// expected has, for each seat, VPIP, PFR and three-bet as count/opportunities, then bets and raises:calls, then showdowns seen.
		expected []string
	}{
		"the big blind has no opportunity in a walk": {
			stacks: deepStacks, script: "f f", expected: []string{"0/1 0/1 0/0 0:0 0", "0/1 0/1 0/0 0:0 0", "0/0 0/0 0/0 0:0 0"},
		},
		"checking the big blind is not voluntary": {
			stacks: deepStacks, script: "c c c  20 60 c c  c c c  c 10 c f",
			expected: []string{"1/1 0/1 0/0 0:2 1", "1/1 0/1 0/0 1:1 0", "0/1 0/1 0/0 2:0 1"},
		},
		"only the second raise is a three-bet": {
			stacks: deepStacks, script: "30 90 f 200 f", expected: []string{"1/1 1/1 0/0 0:0 0", "1/1 1/1 1/1 0:0 0", "0/1 0/1 0/0 0:0 0"},
		},
		"a limp and a raise count once": {
			stacks: deepStacks, script: "c 30 f 90 f", expected: []string{"1/1 1/1 1/1 0:0 0", "1/1 1/1 0/0 0:0 0", "0/1 0/1 0/1 0:0 0"},
		},
		"a player who cannot raise has no three-bet opportunity": {
			stacks: []int64{500, 20, 500}, script: "30 c f", expected: []string{"1/1 1/1 0/0 0:0 1", "1/1 0/1 0/0 0:0 1", "0/1 0/1 0/1 0:0 0"},
		},
		"a straddle is a blind": {
			houseRules: table.HouseRules{Straddle: true}, stacks: deepStacks, script: "40 f f",
			expected: []string{"0/1 0/1 0/1 0:0 0", "1/1 1/1 0/0 0:0 0", "0/1 0/1 0/1 0:0 0"},
		},
		"a bomb pot has no preflop opportunity": {
			houseRules: table.HouseRules{BombPotEvery: 1}, stacks: deepStacks, script: "10 f f",
			expected: []string{"0/0 0/0 0/0 0:0 0", "0/0 0/0 0/0 1:0 0", "0/0 0/0 0/0 0:0 0"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			summary, err := Summarize(playScript(t, test.houseRules, test.stacks, test.script))
			require.NoError(t, err)
			var actual []string
			for _, player := range summary.players {
				s := player.statistics
				actual = append(actual, fmt.Sprintf("%d/%d %d/%d %d/%d %d:%d %d", s.VPIP.Count, s.VPIP.Opportunities, s.PFR.Count, s.PFR.Opportunities,
					s.ThreeBet.Count, s.ThreeBet.Opportunities, s.Aggression.BetsAndRaises, s.Aggression.Calls, s.ShowdownsSeen))
			}
			assert.Equal(t, test.expected, actual)
		})
	}
}

// iterateRandomHands yields logs of home games, each with its replay for an admin.
func iterateRandomHands(t *testing.T) iter.Seq2[table.Log, *pasthand.Hand] {
	return func(yield func(table.Log, *pasthand.Hand) bool) {
		for seed := range uint64(64) {
			match := audittest.NewRandomHomeGame("r_a", seed)
			for handIndex := range 6 {
				match.IsPassive = handIndex == 5
				log := match.PlayHand()
				hand, err := pasthand.Replay(log, audit.Reader{Admin: true})
				require.NoError(t, err)
				if !yield(log, hand) {
					return
				}
			}
		}
	}
}

// listUnseenCards returns the cards that are neither in board nor shown at the showdown.
func listUnseenCards(hand *pasthand.Hand, board []holdem.Card) (unseenCards []holdem.Card) {
	seenCards := slices.Clone(board)
	for _, seat := range hand.ShowOrder {
		seenCards = append(seenCards, hand.Seats[seat].HoleCards...)
	}
	for card := range holdem.UnknownCard {
		if !slices.Contains(seenCards, card) {
			unseenCards = append(unseenCards, card)
		}
	}
	return unseenCards
}

// enumerateWinnings returns each seat's mean winnings over every completion of board, one card at a time.
func enumerateWinnings(hand *pasthand.Hand, board []holdem.Card) (winnings [holdem.MaxSeats]float64) {
	if len(board) < 5 {
		unseenCards := listUnseenCards(hand, board)
		for _, card := range unseenCards {
			for seat, amount := range enumerateWinnings(hand, append(slices.Clip(board), card)) {
				winnings[seat] += amount / float64(len(unseenCards))
			}
		}
		return winnings
	}
	for _, pot := range hand.Pots {
		var bestRank holdem.Rank
		var winners holdem.SeatSet
		for seat := range pot.Eligible.All() {
			if rank := holdem.Evaluate(slices.Concat(hand.Seats[seat].HoleCards, board)); rank > bestRank {
				bestRank, winners = rank, holdem.SeatSet(0).With(seat)
			} else if rank == bestRank {
				winners = winners.With(seat)
			}
		}
		for seat := range winners.All() {
			winnings[seat] += float64(pot.Amount) / float64(winners.Len())
		}
	}
	return winnings
}

func TestAllInEquityNetIsTheMeanOverEveryRunOut(t *testing.T) {
	sidePotCount, secondBoardCount := 0, 0
	for log, hand := range iterateRandomHands(t) {
		summary, err := Summarize(log)
		require.NoError(t, err)
		board := hand.Boards[0][:hand.LastBettingStreet.GetBoardSize()]
		isEnumerated := len(board) >= 3 && len(board) < len(hand.Boards[0])
		var expectedWinnings [holdem.MaxSeats]float64
		if isEnumerated {
			expectedWinnings = enumerateWinnings(hand, board)
			sidePotCount, secondBoardCount = sidePotCount+len(hand.Pots)-1, secondBoardCount+len(hand.Boards)-1
		}
		netSum, equityNetSum := int64(0), 0.0
		for i, seat := range slices.Collect(hand.DealtIn.All()) {
			s := summary.players[i].statistics
			netSum, equityNetSum = netSum+s.Net, equityNetSum+s.AllInEquityNet
			require.Equal(t, log[len(log)-1].Stacks[seat][0]-hand.Ledger[seat].Stack, s.Net)
			require.LessOrEqual(t, s.ShowdownsWon, s.ShowdownsSeen)
			if s.ShowdownsSeen == 1 && s.Net > 0 && len(hand.Pots) == 1 {
				require.Equal(t, 1, s.ShowdownsWon)
			} else if hand.ComputeWinnings(seat) == 0 {
				require.Zero(t, s.ShowdownsWon)
			}
			if isEnumerated {
				require.InDelta(t, float64(s.Net-hand.ComputeWinnings(seat))+expectedWinnings[seat], s.AllInEquityNet, 1e-6)
			} else if len(board) == len(hand.Boards[0]) {
				require.Equal(t, float64(s.Net), s.AllInEquityNet)
			}
		}
		require.Zero(t, netSum)
		require.InDelta(t, 0, equityNetSum, 1e-6)
	}
	assert.Greater(t, sidePotCount, 50)
	assert.Greater(t, secondBoardCount, 10)
}

func TestChangingUnshownCardsChangesNothing(t *testing.T) {
	reshuffledCount, allInCount := 0, 0
	for log, hand := range iterateRandomHands(t) {
		expected, err := Summarize(log)
		require.NoError(t, err)

		unseenCards := listUnseenCards(hand, slices.Concat(hand.Boards...))
		for seat := range (hand.DealtIn &^ hand.Live).All() {
			hand.Seats[seat].HoleCards = unseenCards[2*seat : 2*seat+2]
			if hand.LastBettingStreet < holdem.River && hand.ShowOrder != nil {
				allInCount++
			}
		}
		require.Equal(t, expected, summarizeHand(hand))

		if hand.ShowOrder == nil { // no card is shown, so the same actions can be played with another deck
			checkpoint, inputs := table.New(*log[0].Checkpoint).Checkpoint, make([]table.Input, len(log))
			for i := range log {
				inputs[i] = log[i].Input
			}
			inputs[0].Seed, checkpoint.Prepared.Seed = &holdem.Seed{1}, holdem.Seed{1}
			actual, err := Summarize(table.RebuildLog(checkpoint, inputs))
			require.NoError(t, err)
			require.Equal(t, expected, actual)
			reshuffledCount++
		}
	}
	assert.Greater(t, reshuffledCount, 20)
	assert.Greater(t, allInCount, 20)
}
