package acpc

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
)

// playHand plays actions with seat 0 on the button. It returns the game, and its states for seat with H for a hole card
// of seat, O for the opponent's, and B for a board card.
func playHand(t *testing.T, seat int, actions ...string) (*holdem.Game, []string) {
	t.Helper()
	game, setup := &holdem.Game{}, holdem.Setup{SmallBlind: 50, BigBlind: 100}
	setup.Stacks[0], setup.Stacks[1] = StartingStack, StartingStack
	require.NoError(t, game.Start(setup, holdem.Shuffle(holdem.Seed{1})))
	var moves []holdem.Move
	for index := 0; ; index++ {
		for step := game.Advance(); step != holdem.Waiting && step != holdem.Over; step = game.Advance() {
		}
		if index == len(actions) {
			break
		}
		action, err := ParseAction(actions[index], game)
		require.NoError(t, err)
		move, err := game.Act(game.GetActor(), action)
		require.NoError(t, err)
		moves = append(moves, move)
	}
	var replacements []string
	own, opposing := game.GetHoleCards(seat), game.GetHoleCards(1-seat)
	for symbol, cards := range map[string][]holdem.Card{"H": own[:], "O": opposing[:], "B": game.GetBoard()} {
		for _, card := range cards {
			replacements = append(replacements, card.String(), symbol)
		}
	}
	var states []string
	for moveCount := range len(moves) + 1 {
		line := string(State{HandNumber: 7, Seat: seat, Game: game, Moves: moves, MoveCount: moveCount}.Append(nil))
		cardsIndex := strings.LastIndexByte(line, ':')
		states = append(states, line[:cardsIndex]+strings.NewReplacer(replacements...).Replace(line[cardsIndex:]))
	}
	return game, states
}

func TestBigBlindHasPositionZeroAndRaisesAreHandTotals(t *testing.T) {
	game, states := playHand(t, 1, "c", "k", "r400", "c", "c", "C", "b1000", "r3000", "f")
	assert.Equal(t, []string{
		"MATCHSTATE:0:7::HH|",
		"MATCHSTATE:0:7:c:HH|",
		"MATCHSTATE:0:7:cc/:HH|/BBB",
		"MATCHSTATE:0:7:cc/r400:HH|/BBB",
		"MATCHSTATE:0:7:cc/r400c/:HH|/BBB/B",
		"MATCHSTATE:0:7:cc/r400c/c:HH|/BBB/B",
		"MATCHSTATE:0:7:cc/r400c/cc/:HH|/BBB/B/B",
		"MATCHSTATE:0:7:cc/r400c/cc/r1000:HH|/BBB/B/B",
		"MATCHSTATE:0:7:cc/r400c/cc/r1000r3000:HH|/BBB/B/B",
		"MATCHSTATE:0:7:cc/r400c/cc/r1000r3000f:HH|/BBB/B/B",
	}, states)
	assert.EqualValues(t, StartingStack-1000, game.GetPlayer(1).Stack)
}

func TestOnlyTheLastStateOfAnAllInHasTheBoardAndBothHands(t *testing.T) {
	_, states := playHand(t, 0, "r20000", "c")
	assert.Equal(t, []string{"MATCHSTATE:1:7::|HH", "MATCHSTATE:1:7:r20000:|HH", "MATCHSTATE:1:7:r20000c///:OO|HH/BBB/B/B"}, states)
}

func TestMalformedInputIsRejected(t *testing.T) {
	game, _ := playHand(t, 0)
	for _, text := range []string{"", "r", "r1.5", "x300", "r99999999999"} {
		_, err := ParseAction(text, game)
		assert.ErrorIs(t, err, errMalformedAction, text)
	}
	assert.NoError(t, CheckVersion("VERSION:2.0.0"))
	assert.ErrorContains(t, CheckVersion("VERSION:1.0.0"), "expected VERSION:2.0.0")
}
