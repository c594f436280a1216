package housebot_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/housebot"
)

type bot func(holdem.View, uint64) holdem.Action

func decideBaseline(view holdem.View, _ uint64) holdem.Action { return housebot.DecideBaseline(view) }

func buildDeck(number int) holdem.Deck {
	return holdem.Shuffle(holdem.Seed{byte(number), byte(number >> 8), byte(number >> 16)})
}

// playHand plays one hand. Seat i is played by bots[i%len(bots)].
func playHand(t *testing.T, setup holdem.Setup, deck holdem.Deck, random *rand.Rand, bots ...bot) (game holdem.Game, moves []holdem.Move) {
	require.NoError(t, game.Start(setup, deck))
	for !game.IsDone() {
		if game.Advance() != holdem.Waiting {
			continue
		}
		view := game.BuildView(game.GetActor())
		action := bots[view.Seat%len(bots)](view, random.Uint64())
		require.False(t, action.Kind == holdem.Fold && view.Legal.Call == 0, "folded with a free check")
		move, err := game.Act(view.Seat, action)
		require.NoError(t, err)
		moves = append(moves, move)
	}
	return game, moves
}

func TestBotsPlayLegallyAtAnyTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for hand := range 800 {
		bigBlind := []int64{1, 3, 100, holdem.MaxChips / 200}[hand%4]
		setup := holdem.Setup{SmallBlind: bigBlind / 2, BigBlind: bigBlind}
		for _, seat := range random.Perm(holdem.MaxSeats)[:2+random.IntN(8)] {
			setup.Stacks[seat], setup.Button = 1+random.Int64N(bigBlind<<random.IntN(8)), seat
		}
		playHand(t, setup, buildDeck(hand), random, decideBaseline, housebot.DecideMonteCarlo)
	}
}

func TestMonteCarloBeatsBaseline(t *testing.T) {
	const deals, stack, bigBlind = 5000, 10_000, 100
	random := rand.New(rand.NewPCG(2, 2))
	var sum, squares float64
	for deal := range deals {
		var won float64 // big blinds per 100 hands, over both sides of the deal
		for button := range 2 {
			setup := holdem.Setup{Stacks: [holdem.MaxPlayers]int64{stack, stack}, Button: button, SmallBlind: 50, BigBlind: bigBlind}
			game, _ := playHand(t, setup, buildDeck(deal), random, housebot.DecideMonteCarlo, decideBaseline)
			won += 50 * float64(game.GetPlayer(0).Stack-stack) / bigBlind
		}
		sum, squares = sum+won, squares+won*won
	}
	mean := sum / deals
	margin := 1.96 * math.Sqrt((squares/deals-mean*mean)/deals)
	t.Logf("MonteCarlo wins %.1f ± %.1f big blinds per 100 hands", mean, margin)
	assert.Positive(t, mean-margin)
}

func TestBotsSeeFlopsRaiseAndRarelyGoAllIn(t *testing.T) {
	const hands = 500
	for name, player := range map[string]bot{"Baseline": decideBaseline, "MonteCarlo": housebot.DecideMonteCarlo} {
		random := rand.New(rand.NewPCG(3, 3))
		setup := holdem.Setup{Stacks: [holdem.MaxPlayers]int64{1000, 1000, 1000, 1000, 1000, 1000}, SmallBlind: 5, BigBlind: 10}
		var flops, raises, allIns int
		for hand := range hands {
			game, moves := playHand(t, setup, buildDeck(hand), random, player)
			if game.GetStreet() > holdem.Preflop {
				flops++
			}
			for _, move := range moves {
				if move.Kind == holdem.Raise {
					raises++
				}
				if move.Kind == holdem.Raise && move.AllIn {
					allIns++
				}
			}
		}
		t.Logf("%s, six-handed: %d flops, %d bets and raises, %d of them all-in", name, flops, raises, allIns)
		assert.Greater(t, flops, hands/2, name)
		assert.Greater(t, raises, hands, name)
		assert.Less(t, allIns, hands/15, name)
	}
}

func BenchmarkMonteCarlo(b *testing.B) {
	for name, players := range map[string]int{"heads-up": 2, "nine": 9} {
		setup := holdem.Setup{SmallBlind: 5, BigBlind: 10}
		for seat := range players {
			setup.Stacks[seat] = 1000
		}
		views := make([]holdem.View, 64)
		for i := range views {
			var game holdem.Game
			require.NoError(b, game.Start(setup, buildDeck(i)))
			views[i] = game.BuildView(game.GetActor())
		}
		b.Run(name, func(b *testing.B) {
			for turn := 0; b.Loop(); turn++ {
				housebot.DecideMonteCarlo(views[turn%len(views)], uint64(turn))
			}
		})
	}
}
