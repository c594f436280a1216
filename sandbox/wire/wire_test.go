package wire

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/protocol/holdem"
)

func listExampleMessages() []Message {
	moves := []arena.Move{{Seat: 1, Street: holdem.River, Verb: arena.Raise, AllIn: true, To: 9000}}
	return []Message{
		&Request{Kind: Load, Source: "function onTurn() {}", Setup: Setup{"Tina", 100, [2]uint64{1 << 63, 7}, 400}},
		&Request{Kind: Load, SameSource: true},
		&Request{Kind: Release},
		&Request{
			Kind:     Decide,
			Finished: []arena.PastHand{{N: 4, Winner: arena.Split, Pot: 200, Board: []holdem.Card{1, 2, 3}, Moves: moves, Reveals: [][2]holdem.Card{{4, 5}, {6, 7}}}},
			View: arena.View{
				Seat: 1, Hand: 5, Cards: [2]holdem.Card{50, 51}, Board: []holdem.Card{8, 9, 10, 11}, Moves: moves,
				Me: arena.Chips{Stack: 1, StreetBet: 2, Committed: 3}, Enemy: arena.Chips{Stack: 4, StreetBet: 5, Committed: 6},
				CurrentBet: 7, MinRaiseTo: 8, SmallBlind: 9, BigBlind: 10,
			},
		},
		&Reply{CPU: time.Millisecond, Intent: arena.Intent{Verb: arena.Bet, Amount: -2.5, Speech: "加注"}, Logs: []string{"a", ""}},
		&Reply{Status: Threw, Error: arena.ScriptError{Message: "TypeError", Line: 3, Column: 9}},
	}
}

func encodeMessage(t testing.TB, message Message) []byte {
	var out bytes.Buffer
	require.NoError(t, NewPipe(nil, &out).Send(message))
	return out.Bytes()
}

func decodeMessage(data []byte, message Message) error {
	return NewPipe(bytes.NewReader(data), nil).Receive(message)
}

func TestMessagesRoundTrip(t *testing.T) {
	// Both messages are reused, as in production, to detect stale fields.
	request, reply := &Request{}, &Reply{}
	for _, sent := range listExampleMessages() {
		var received Message = request
		if _, isReply := sent.(*Reply); isReply {
			received = reply
		}
		require.NoError(t, decodeMessage(encodeMessage(t, sent), received))
		assert.Equal(t, sent, received)
	}
}

func TestRepliesAboveALimitAreRejected(t *testing.T) {
	for name, data := range map[string][]byte{
		"a huge frame":   {0xff, 0xff, 0xff, 0x7f},
		"an empty frame": {0, 0, 0, 0},
		"negative time":  encodeMessage(t, &Reply{CPU: -time.Second}),
		"no such verb":   encodeMessage(t, &Reply{Intent: arena.Intent{Verb: 9}}),
		"a long line":    encodeMessage(t, &Reply{Logs: []string{strings.Repeat("x", 801)}}),
		"too many lines": encodeMessage(t, &Reply{Logs: make([]string, 401)}),
	} {
		assert.ErrorIs(t, decodeMessage(data, &Reply{}), ErrMalformed, name)
	}
}

// FuzzReceive checks that every accepted message re-encodes to the same bytes after a round trip.
func FuzzReceive(f *testing.F) {
	for _, message := range listExampleMessages() {
		f.Add(encodeMessage(f, message)[headerBytes:])
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		framed := append(binary.LittleEndian.AppendUint32(nil, uint32(len(payload))), payload...)
		for _, data := range [][]byte{framed, payload} {
			for _, message := range []Message{&Request{}, &Reply{}} {
				if decodeMessage(data, message) != nil {
					continue
				}
				again := encodeMessage(t, message)
				require.NoError(t, decodeMessage(again, message))
				require.Equal(t, again, encodeMessage(t, message))
			}
		}
	})
}
