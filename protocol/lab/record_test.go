package lab_test

import (
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/lab"
)

// playRandomHand also checks that the engine applies every action that ValidateAction accepts.
func playRandomHand(t *testing.T, random *rand.Rand, number int) *lab.Record {
	var game holdem.Game
	record := &lab.Record{Number: number, Button: number % 2}
	require.NoError(t, game.Start(holdem.Setup{
		Stacks: [holdem.MaxPlayers]int64{lab.StartStack, lab.StartStack}, Button: record.Button, SmallBlind: lab.SmallBlind, BigBlind: lab.BigBlind,
	}, holdem.Shuffle(holdem.Seed{byte(number), byte(number >> 8)})))
	kinds := []lab.StepKind{lab.StepFold, lab.StepCheck, lab.StepCheck, lab.StepCall, lab.StepCall, lab.StepCall, lab.StepRaiseTo, lab.StepRaiseTo}
	for !game.IsDone() {
		if game.Advance() != holdem.Waiting {
			continue
		}
		legal := game.GetLegal()
		submission := lab.Submission{Kind: kinds[random.IntN(len(kinds))]}
		if submission.Kind == lab.StepRaiseTo {
			submission.Amount = []int64{legal.MinTo, legal.MaxTo}[random.IntN(2)] + random.Int64N(3) - 1
		}
		if submission.ValidateAction(legal) == "" {
			move, err := game.Act(game.GetActor(), submission.GetAction())
			require.NoError(t, err)
			require.Equal(t, submission.GetAction().Kind, move.Kind)
			record.Moves = append(record.Moves, lab.Move{Move: move, Timeout: random.IntN(9) == 0})
		}
	}
	record.Holes, record.Board = [2][2]holdem.Card{game.GetHoleCards(0), game.GetHoleCards(1)}, game.GetBoard()
	record.Net = game.GetPlayer(0).Stack - lab.StartStack
	_, record.Showdown = game.GetShownCards(0)
	assert.Equal(t, game.GetAwards()[0].Amount, new(lab.Viewer).BuildPlayedHand(record, holdem.NoSeat).Pot)
	return record
}

func TestEncodeAndDecodeRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for number := range 2000 {
		record := playRandomHand(t, random, number)
		data := record.Encode()
		decoded, err := lab.Decode(number, data)
		require.NoError(t, err)
		require.Equal(t, record, decoded)

		data[random.IntN(len(data))] = byte(random.Uint32())
		if corrupted, err := lab.Decode(number, data[:1+random.IntN(len(data))]); err == nil {
			assert.NotPanics(t, func() { new(lab.Viewer).BuildPlayedHand(corrupted, 0) })
		}
	}
}

func TestFormat1IsDecoded(t *testing.T) {
	data, err := hex.DecodeString("0101" + "33320001" + "c701" + "19d804" + "40c801")
	require.NoError(t, err)
	record, err := lab.Decode(2, data)
	require.NoError(t, err)
	hand := new(lab.Viewer).BuildPlayedHand(record, 0)
	assert.Equal(t, [2]int64{-100, 100}, hand.Net)
	assert.Equal(t, [2]string{"As", "Ah"}, hand.Own.Cards)
	assert.Empty(t, hand.Reveals)
	assert.Equal(t, []lab.HandStep{
		{Street: "preflop", Seat: 1, Kind: lab.StepRaiseTo, Amount: 300}, {Street: "preflop", Seat: 0, Kind: lab.StepFold, Timeout: true},
	}, hand.History[2:])
	assert.Equal(t, data, record.Encode())

	data[0] = 2
	_, err = lab.Decode(2, data)
	assert.ErrorIs(t, err, lab.ErrCorruptRecord)
}
