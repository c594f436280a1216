package roomstate

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/rooms"
)

func TestOnlyTheListedSeatTransitionsAreLegal(t *testing.T) {
	expected := strings.Fields(`empty>reserved reserved>occupied reserved>empty occupied>ready ready>occupied
		occupied>disconnected ready>disconnected disconnected>occupied disconnected>sitout sitout>occupied
		occupied>left ready>left disconnected>left sitout>left left>empty`)
	statuses := []rooms.SeatStatus{"empty", "reserved", "occupied", "ready", "disconnected", "sitout", "left"}
	var accepted []string
	for _, from := range statuses {
		for _, to := range statuses {
			seat := Seat{Status: from, UserID: "u"}
			if from == rooms.SeatEmpty {
				seat = Seat{}
			}
			if before := seat; seat.transitionTo(to, 5) {
				accepted = append(accepted, string(from+">"+to))
				require.Equal(t, to == rooms.SeatEmpty, seat == Seat{})
			} else {
				require.Equal(t, before, seat)
			}
		}
	}
	require.ElementsMatch(t, expected, accepted)
}

func TestOnlyTheTokenHashIsStored(t *testing.T) {
	var seat, restored Seat
	tokens := new(sequentialTokens)
	seat.issueToken(tokens)
	stored, err := json.Marshal(seat)
	require.NoError(t, err)
	require.NotContains(t, string(stored), seat.Token)

	require.NoError(t, json.Unmarshal(stored, &restored))
	require.False(t, restored.verifyToken(tokens, seat.TokenHash))
	require.True(t, restored.verifyToken(tokens, seat.Token))
	require.False(t, new(Seat).verifyToken(tokens, ""))
}
