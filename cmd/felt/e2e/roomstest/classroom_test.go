package roomstest

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/gateway/api"
)

// codesPerAddress is the documented burst of distinct room codes.
const codesPerAddress = 900

// buildUnusedCode returns a join whose code no room has, since 0 is not in the alphabet.
func buildUnusedCode(index int) M { return M{"roomCode": fmt.Sprintf("0%05d", index)} }

func TestManyUsersBehindOneAddressAreSeated(t *testing.T) {
	const tableSize = 8
	s := startServer(t, "RATE_LIMITS=on")
	students := make([]*apptest.Player, api.UsersPerAddress)
	for index := range students {
		students[index] = s.CreateGuest(fmt.Sprint("Student ", index)).Connect()
		if index%tableSize == 0 {
			students[index].RequireAck("room.create", nil)
		}
	}
	for index, student := range students {
		for attempt := range 3 {
			student.RequireError("ROOM_NOT_FOUND", "room.join", M{"roomCode": "OOOOOO"})
			student.RequireError("ROOM_NOT_FOUND", "room.join", buildUnusedCode(3*index+attempt))
		}
	}
	for index, student := range students {
		student.RequireAck("room.join", M{"roomCode": students[index-index%tableSize].RoomCode})
	}
}

func TestCodeGuessingIsLimitedAndSeatedPlayersAreExempt(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=on")
	table := s.CreateLobby(2, nil) // the join costs one code
	validCode := M{"roomCode": table[0].RoomCode}
	var guessers []*apptest.Player
	for index := range codesPerAddress - 1 {
		if index%9 == 0 {
			guessers = append(guessers, s.CreateGuest("Guesser").Connect())
		}
		guessers[index/9].RequireError("ROOM_NOT_FOUND", "room.join", buildUnusedCode(index))
	}

	newcomer := s.CreateGuest("Newcomer").Connect()
	require.EqualValues(t, 12, requireLimited(newcomer, "room.join", buildUnusedCode(codesPerAddress)))
	require.EqualValues(t, 12, requireLimited(newcomer, "room.join", validCode), "the rejection must not identify a valid code")
	for _, seated := range table {
		seated.RequireAck("room.join", validCode)
		seated.Redial()
		seated.RequireAck("room.join", validCode)
		requireLimited(seated, "room.join", buildUnusedCode(codesPerAddress))
	}

	s.AdvanceClock(13 * time.Second)
	newcomer.RequireAck("room.join", validCode)
	requestIDs := make([]string, len(guessers))
	for index, guesser := range guessers {
		requestIDs[index] = guesser.PostRequest("room.join", buildUnusedCode(codesPerAddress+index))
	}
	counts := map[string]int{}
	for index, guesser := range guessers {
		response := guesser.AwaitMatching("the response to the guess", func(m M) bool { return m.GetString("requestId") == requestIDs[index] })
		counts[response.GetString("code")]++
	}
	require.Equal(t, map[string]int{"ROOM_NOT_FOUND": 1, "RATE_LIMITED": len(guessers) - 1}, counts, "concurrent guesses get one token")
}
