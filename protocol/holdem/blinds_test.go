package holdem

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startGame starts setup with blinds of 5 and 10 and a deck that begins with topCards.
func startGame(t *testing.T, setup Setup, topCards string) *Game {
	t.Helper()
	setup.SmallBlind, setup.BigBlind = 5, 10
	deck := buildDeck(0)
	for index, card := range parseCards(topCards) {
		cardIndex := slices.Index(deck[:], card)
		deck[index], deck[cardIndex] = card, deck[index]
	}
	game := &Game{}
	require.NoError(t, game.Start(setup, deck))
	playActions(t, game)
	return game
}

func TestDeadSmallBlind(t *testing.T) {
	game := startGame(t, Setup{Stacks: [MaxPlayers]int64{100, 0, 100, 100}, DeadSmallBlind: true}, "")
	assert.Equal(t, []int{NoSeat, 2, 3}, []int{game.GetSmallBlindSeat(), game.GetBigBlindSeat(), game.GetActor()})
	assert.EqualValues(t, 10, game.GetPot())
	playActions(t, game, fold, fold)
	assert.Equal(t, []int64{100, 100, 100}, getStacks(game))
	assert.Equal(t, []Award{{Winners: 0b100}}, game.GetAwards())
}

func TestDeadButtonOrdersCardsTurnsAndOddChips(t *testing.T) {
	game := startGame(t, Setup{Stacks: [MaxPlayers]int64{100, 100, 0, 100}, Button: 2}, "2c 3c 4c 2d 3d 4d  As Ks Qs Js Ts")
	assert.Equal(t, []int{3, 0, 1}, []int{game.GetSmallBlindSeat(), game.GetBigBlindSeat(), game.GetActor()})
	assert.Equal(t, [2]Card(parseCards("2c 2d")), game.GetHoleCards(3))
	playActions(t, game, newRaise(21), call, call)
	assert.Equal(t, 3, game.GetActor())
	playActions(t, game, newRaise(10), fold, call, check, check, check, check)
	assert.Equal(t, []int64{79, 110, 111}, getStacks(game))
}

func TestPostsAreLive(t *testing.T) {
	game := startGame(t, Setup{
		Stacks: [MaxPlayers]int64{100, 100, 100, 4, 100}, Posts: [MaxPlayers]int64{5, 0, 0, 10, 10}, Button: 4,
	}, "")
	assert.Equal(t, Player{Status: AllInStatus, Bet: 4, Total: 4}, game.GetPlayer(3))
	assert.Equal(t, 2, game.GetActor())
	playActions(t, game, call)
	for _, seat := range []int{4, 0, 1} {
		assert.Equal(t, seat, game.GetActor())
		assert.Equal(t, Legal{CanRaise: true, MinTo: 20, MaxTo: 100, CanAllIn: true}, game.GetLegal())
		playActions(t, game, check)
	}
	assert.Equal(t, []Pot{{20, 0b11111}, {24, 0b10111}}, game.AppendPots(nil))
}

func TestShowOrder(t *testing.T) {
	for name, test := range map[string]struct {
		actions  []Action
		expected []int
	}{
		"river checked":    {[]Action{check, check, newRaise(10), call, call, check, check, check}, []int{0, 1, 2}},
		"river bet":        {[]Action{check, check, check, check, newRaise(10), call, call}, []int{1, 2, 0}},
		"river raise":      {[]Action{check, check, check, check, newRaise(10), newRaise(20), fold, call}, []int{2, 1}},
		"all-in on a turn": {[]Action{check, allIn, call, call}, []int{0, 1, 2}},
	} {
		game := dealGame(t, "", 100, 100, 100)
		playActions(t, game, call, call, check, check, check, check)
		playActions(t, game, test.actions...)
		require.True(t, game.IsDone(), name)
		assert.Equal(t, test.expected, slices.Collect(game.GetShowOrder()), name)
	}
}
