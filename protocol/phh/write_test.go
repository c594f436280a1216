package phh_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/phh"
)

// recordHand plays a hand, and calls makeMove for each turn.
func recordHand(t *testing.T, setup holdem.Setup, seed holdem.Seed, makeMove func(*holdem.Game) (holdem.Move, bool)) *phh.Record {
	var game holdem.Game
	require.NoError(t, game.Start(setup, holdem.Shuffle(seed)))
	hand := &phh.Record{Setup: setup}
	for !game.IsDone() {
		if game.Advance() != holdem.Waiting {
			continue
		}
		if move, ok := makeMove(&game); ok {
			hand.Moves = append(hand.Moves, move)
		}
	}
	hand.Board = game.GetBoard()
	for seat := range game.GetDealtIn().All() {
		hand.Holes[seat], hand.FinalStacks[seat] = game.GetHoleCards(seat), game.GetPlayer(seat).Stack
		if _, shown := game.GetShownCards(seat); shown {
			hand.Shown = hand.Shown.With(seat)
		}
	}
	return hand
}

// addMissedBlinds may give setup a dead button, a dead small blind and live posts.
func addMissedBlinds(setup *holdem.Setup, random *rand.Rand) {
	if setup.GetDealtIn().Len() > 2 {
		setup.Button, setup.DeadSmallBlind = random.IntN(holdem.MaxSeats), random.IntN(3) == 0
	}
	var hand holdem.Hand
	_ = hand.Start(*setup) // recordHand reports an invalid setup
	for seat := range setup.GetDealtIn().Without(hand.GetBigBlindSeat()).All() {
		if random.IntN(5) == 0 {
			setup.Posts[seat] = setup.BigBlind
			if seat == hand.GetSmallBlindSeat() {
				setup.Posts[seat] -= setup.SmallBlind
			}
		}
	}
}

func TestAppendWritesMissedBlinds(t *testing.T) {
	type chips = [holdem.MaxPlayers]int64
	for expected, setup := range map[string]holdem.Setup{
		"[5, 10, 0]":    {Stacks: chips{0, 100, 100, 100}},
		"[10, 0, 0]":    {Stacks: chips{100, 100, 100}, DeadSmallBlind: true},
		"[10, -10, 0]":  {Stacks: chips{100, 100, 100}, DeadSmallBlind: true, Posts: chips{2: 10}},
		"[10, 10, -10]": {Stacks: chips{100, 100, 100}, Posts: chips{10, 5}},
		"[-10, 10]":     {Stacks: chips{100, 100}, Posts: chips{5}},
	} {
		setup.SmallBlind, setup.BigBlind = 5, 10
		text, err := phh.Append(nil, 0, recordHand(t, setup, holdem.Seed{}, func(game *holdem.Game) (holdem.Move, bool) {
			return game.Forfeit(game.GetActor())
		}))
		require.NoError(t, err)
		assert.Contains(t, string(text), "blinds_or_straddles = "+expected)
		assert.NoError(t, checkHand(t, string(text)).Err)
	}
}

func TestAppendShowsTheRiverAggressorFirst(t *testing.T) {
	setup := holdem.Setup{Stacks: [holdem.MaxPlayers]int64{100, 100, 100}, Button: 2, SmallBlind: 5, BigBlind: 10}
	for bettor, expected := range map[int]string{holdem.NoSeat: "p1 sm.*p2 sm.*p3 sm", 1: "p2 sm.*p3 sm.*p1 sm"} {
		text, err := phh.Append(nil, 0, recordHand(t, setup, holdem.Seed{}, func(game *holdem.Game) (holdem.Move, bool) {
			action := holdem.Action{Kind: holdem.Call}
			if game.GetStreet() == holdem.River && game.GetActor() == bettor {
				action = holdem.Action{Kind: holdem.Raise, To: 10}
			}
			move, err := game.Act(game.GetActor(), action)
			return move, err == nil
		}))
		require.NoError(t, err)
		assert.Regexp(t, expected, string(text))
	}
}

func TestRandomHandsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var postponed, isTruncated int
	for number := range 2000 {
		setup := holdem.Setup{SmallBlind: 2, BigBlind: 5, TrimAntes: number%2 == 0}
		for _, seat := range random.Perm(holdem.MaxSeats)[:2+random.IntN(8)] {
			setup.Stacks[seat], setup.Button = 1+random.Int64N(10<<random.IntN(6)), seat
			setup.Antes[seat] = random.Int64N(int64(1 + number%3))
		}
		addMissedBlinds(&setup, random)
		hasLeavers := number%4 == 0
		hand := recordHand(t, setup, holdem.Seed{byte(number), byte(number >> 8)}, func(game *holdem.Game) (holdem.Move, bool) {
			if hasLeavers && random.IntN(5) == 0 {
				return game.Forfeit(random.IntN(holdem.MaxSeats))
			}
			kind := []holdem.Kind{holdem.Fold, holdem.Call, holdem.Call, holdem.Call, holdem.Raise}[random.IntN(5)]
			move, err := game.Act(game.GetActor(), holdem.Action{Kind: kind, To: game.GetLegal().MinTo})
			return move, err == nil
		})
		hand.Visible = hand.Visible.With(setup.Button)
		written, err := phh.Append(nil, number%5, hand)
		require.NoError(t, err)
		text := string(written)

		result := checkHand(t, text)
		require.NoError(t, result.Err, text)
		for seat := range (setup.GetDealtIn() &^ hand.Visible &^ hand.Shown).All() {
			require.NotContains(t, text, hand.Holes[seat][0].String())
			require.NotContains(t, text, hand.Holes[seat][1].String())
		}
		postponed += strings.Count(text, "left the table earlier")
		if strings.Contains(text, "_finishing_stacks") {
			require.True(t, hasLeavers && result.Unfinished, text)
			isTruncated++
			continue
		}
		seat := setup.Button
		for _, stack := range result.FinalStacks {
			seat = setup.GetDealtIn().FindNext(seat)
			require.Equal(t, hand.FinalStacks[seat], int64(stack), text)
		}
	}
	assert.Positive(t, isTruncated)
	assert.Greater(t, postponed, isTruncated)
}

func recordFoldedHand(t *testing.T) *phh.Record {
	setup := holdem.Setup{Stacks: [holdem.MaxPlayers]int64{2: 100, 6: 200}, Button: 2, SmallBlind: 5, BigBlind: 10}
	return recordHand(t, setup, holdem.Seed{}, func(game *holdem.Game) (holdem.Move, bool) { return game.Forfeit(game.GetActor()) })
}

func TestNamesAreEscaped(t *testing.T) {
	for _, name := range []string{"O'Hara", "a\"\n[2]\nmin_bet = 1 #", "'''\\", "\x00\x7f\r", "Маша 小明 🂡", "bad\xff"} {
		hand := recordFoldedHand(t)
		hand.Names[2], hand.Names[6], hand.Event = name, "Ann", name
		text, err := phh.Append(nil, 0, hand)
		require.NoError(t, err)
		require.NoError(t, checkHand(t, string(text)).Err)
		var actual struct{ Players []string }
		require.NoError(t, toml.Unmarshal(text, &actual))
		assert.Equal(t, []string{"Ann", strings.ToValidUTF8(name, "\uFFFD")}, actual.Players)
	}
}

func TestAppend(t *testing.T) {
	hand := recordFoldedHand(t)
	text, err := phh.Append([]byte("# before\n"), 3, hand)
	require.NoError(t, err)
	assert.Equal(t, `# before
[3]
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
starting_stacks = [200, 100]
actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']
seats = [7, 3]
finishing_stacks = [205, 95]

`, string(text))

	hand.FinalStacks[2]++
	_, err = phh.Append(nil, 0, hand)
	assert.ErrorContains(t, err, "final stacks differ")
}
