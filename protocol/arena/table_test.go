package arena

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
)

func playToEnd(t *testing.T, setup TableSetup, decide func(*View) Intent) *Table {
	t.Helper()
	table := NewTable(setup)
	for {
		view, err := table.GetNextView()
		require.NoError(t, err)
		if view == nil {
			return table
		}
		require.NoError(t, table.Act(decide(view)))
	}
}

func newClassicSetup(hands int) TableSetup {
	structure := ListStructures()[0]
	structure.MaxHands = hands
	return TableSetup{Structure: structure, RandomSource: NewRandomSource("test"), Record: true}
}

func newConstantStrategy(verb Verb) func(*View) Intent {
	return func(*View) Intent { return Intent{Verb: verb} }
}

func TestAnyIntentIsPlayedAndNoChipIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for match := range 600 {
		structure := ListStructures()[match%3]
		if match%2 == 0 {
			structure.StartingStack = 20 + random.IntN(600) // short blinds and short all-ins
		}
		total := 2 * structure.StartingStack
		table := playToEnd(t, TableSetup{Structure: structure, RandomSource: NewRandomSource(strconv.Itoa(match)), Record: true}, func(view *View) Intent {
			require.Equal(t, total, view.Me.Stack+view.Enemy.Stack+view.GetPot())
			require.LessOrEqual(t, view.MinRaiseTo, view.GetMaxRaiseTo())
			return Intent{Verb: Verb(random.IntN(int(Raise) + 1 + random.IntN(2))), Amount: random.ExpFloat64()*400 - 20}
		})
		var deal *Deal
		var paid, streetBet [2]int
		for _, event := range table.GetEvents() {
			switch event.Type {
			case DealEvent:
				deal, paid, streetBet = event.Deal, event.Posted, event.Posted
			case BoardEvent:
				streetBet = [2]int{}
			case ActionEvent:
				paid[event.Seat] += event.To - streetBet[event.Seat]
				streetBet[event.Seat] = event.To
				require.Equal(t, paid[event.Seat] == deal.Stacks[event.Seat], event.AllIn)
			case ResultEvent:
				require.Equal(t, 2*min(paid[0], paid[1]), event.Pot)
				require.Equal(t, [2]int{deal.Stacks[0] + event.Net[0], deal.Stacks[1] + event.Net[1]}, event.StacksAfter)
			}
		}
		result := table.GetResult([2]bool{})
		require.Equal(t, total, result.FinalStacks[0]+result.FinalStacks[1])
		require.True(t, result.ResultReason == Bust || result.HandsPlayed == structure.MaxHands)
	}
}

func TestResults(t *testing.T) {
	for name, c := range map[string]struct {
		table   *Table
		crashed [2]bool
		reason  ResultReason
		winner  *int
	}{
		"one fold":     {playToEnd(t, newClassicSetup(1), newConstantStrategy(Fold)), [2]bool{}, ChipLead, new(1)},
		"a fold each":  {playToEnd(t, newClassicSetup(2), newConstantStrategy(Fold)), [2]bool{}, Draw, nil},
		"one crashed":  {NewTable(newClassicSetup(9)), [2]bool{false, true}, Crashed, new(0)},
		"both crashed": {NewTable(newClassicSetup(9)), [2]bool{true, true}, Crashed, nil},
	} {
		result := c.table.GetResult(c.crashed)
		assert.Equal(t, c.reason, result.ResultReason, name)
		assert.Equal(t, c.winner, result.WinnerSeat, name)
	}
	result := playToEnd(t, newClassicSetup(100), newConstantStrategy(AllIn)).GetResult([2]bool{})
	assert.Equal(t, Bust, result.ResultReason)
	assert.Equal(t, 20_000, result.FinalStacks[*result.WinnerSeat])
}

func TestTurboBlindsRiseEveryEightHands(t *testing.T) {
	turbo, err := FindStructure("turbo")
	require.NoError(t, err)
	for hand, bigBlind := range map[int]int{1: 100, 8: 100, 9: 200, 17: 400, 25: 600, 32: 600, 33: 1000, 99: 1000} {
		assert.Equal(t, bigBlind, turbo.FindLevel(hand).BigBlind, "hand %d", hand)
	}
	_, err = FindStructure("hyper")
	assert.ErrorContains(t, err, "classic, turbo, deep")
}

func TestOnlyRecentHandsAreKept(t *testing.T) {
	table := playToEnd(t, newClassicSetup(45), newConstantStrategy(Fold))
	all := table.ListPastHandsAfter(0)
	require.Len(t, all, MaxPastHands)
	assert.Equal(t, 16, all[0].N)
	assert.Empty(t, all[0].Reveals, "a fold shows nothing")
	assert.Equal(t, all[28:], table.ListPastHandsAfter(43))
	assert.Empty(t, table.ListPastHandsAfter(45))
}

func TestAnEvaluationScoresAllInsByEquityAndResetsStacks(t *testing.T) {
	setup := newClassicSetup(5)
	setup.Equities = Equities{}
	table := playToEnd(t, setup, newConstantStrategy(AllIn))
	expected := 0.0
	require.Len(t, table.ListPastHandsAfter(0), 5)
	for _, hand := range table.ListPastHandsAfter(0) {
		expected += 200*holdem.ComputeHeadsUpEquity(hand.Reveals[0], hand.Reveals[1], nil) - 100
	}
	assert.InDelta(t, expected, table.GetWinnings().Expected, 1e-9)

	checkedDown := playToEnd(t, setup, newConstantStrategy(Call)).GetWinnings()
	assert.Equal(t, checkedDown.Actual, checkedDown.Expected)
}

func TestLinesAndJSON(t *testing.T) {
	intents := []Intent{{Verb: Raise, Amount: 300}, {Verb: Call}, {Verb: Call}, {Verb: AllIn}, {Verb: Fold}}
	table := playToEnd(t, newClassicSetup(1), func(*View) Intent {
		intent := intents[0]
		intents = intents[1:]
		return intent
	})
	replay := Replay{Format: ReplayFormat, Events: table.GetEvents()}
	// The cards also pin the derivation of decks from a seed.
	assert.Equal(t, []HandLines{{N: 1, Lines: []string{
		"deal button=s0 blinds=50/100 stacks=10000/10000 s0=[Kc 9h] s1=[Ks Jd]",
		"preflop s0:raise(to 300) s1:call(to 300)",
		"flop [2d 6c 4h] s1:check* s0:bet(to 9700)! s1:fold",
		"result s0 wins 600 by fold net=+300/-300",
	}}}, replay.FormatLines())

	encoded, err := json.Marshal(replay)
	require.NoError(t, err)
	assert.Contains(t, string(encoded),
		`{"type":"action","hand":1,"street":"flop","seat":1,"action":"check","to":0,"allIn":false,"auto":true,"autoReason":"nothing_to_call"}`)
	var decoded Replay
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	assert.Equal(t, replay, decoded)
}

func TestExcitement(t *testing.T) {
	score := func(allIn bool, stacksOfSeat0 ...int) int {
		events := []Event{{Type: DealEvent, Deal: &Deal{Stacks: [2]int{1000, 1000}}}}
		for _, stack := range stacksOfSeat0 {
			events = append(events, Event{Type: ActionEvent, Act: &Act{AllIn: allIn}},
				Event{Type: ResultEvent, Payout: &Payout{EndedBy: EndedByShowdown, StacksAfter: [2]int{stack, 2000 - stack}}})
		}
		return Replay{Events: events}.ComputeExcitement()
	}
	assert.Zero(t, Replay{}.ComputeExcitement())
	assert.Zero(t, score(false, 1010, 990, 1010, 1000), "trading blinds")
	assert.Equal(t, CalledAllInPoints, score(true, 2000))
	assert.Equal(t, LeadChangePoints+MaxComebackPoints/2, score(false, 500, 1200))
	assert.Equal(t, 100, score(true, 1, 1500, 500, 1500, 500, 2000))
}
