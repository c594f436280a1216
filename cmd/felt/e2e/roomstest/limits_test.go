package roomstest

import (
	"fmt"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func requireLimited(p *apptest.Player, requestType string, fields M) (retryAfter int64) {
	p.Server.T.Helper()
	response := p.RequireError("RATE_LIMITED", requestType, fields)
	require.True(p.Server.T, response.GetBool("retryable"))
	require.Positive(p.Server.T, response.GetInt("retryAfter"))
	// A rejection is counted after its response and before the next request, so the clock may advance after this ping.
	p.RequireAck("game.ping", nil)
	return response.GetInt("retryAfter")
}

func TestRoomCreationIsLimitedToFivePerHour(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=on")
	p := s.CreateGuest("Ana").Connect()
	p.RequireError("BAD_REQUEST", "room.create", M{"settings": M{"smallBlind": 99}})
	for n := range 5 {
		for range 2 {
			p.RequireAck("room.create", M{"requestId": fmt.Sprint("double click ", n)})
		}
	}
	s.AdvanceClock(time.Minute)
	requireLimited(p, "room.create", M{"requestId": "double click 4"})
	s.AdvanceClock(time.Duration(requireLimited(p, "room.create", nil)) * time.Second)
	p.RequireAck("room.create", nil)
}

func TestLegalActionsAreNeverLimited(t *testing.T) {
	table := startServer(t, "RATE_LIMITS=on").StartMatch(2, nil)
	for range 10 { // 40 actions each, in 15 seconds
		table.FinishHand("call")
		table.StartNextHand()
	}
	require.Nil(t, table[0].FindLatest("game.error"))
}

func TestRejectedActionsAreLimitedAndThenBanned(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=on")
	table := s.StartMatch(2, M{"actionTimeoutMs": 3_600_000})
	p, turn := table.FindPlayerOnTurn()
	other := table[1-p.Seat]
	exceedLimit := func() {
		for range 30 {
			p.RequireError("INVALID_ACTION", "game.action", apptest.BuildAction(turn, "raise", 1))
		}
		for range 5 { // these count as one violation
			requireLimited(p, "game.action", apptest.BuildAction(turn, "raise", 1))
		}
	}
	exceedLimit()
	p.RequireAck("game.action", apptest.BuildAction(turn, "raise", 20))
	table.Act("raise", 40)
	_, turn = table.FindPlayerOnTurn()
	s.AdvanceClock(time.Minute)
	exceedLimit()
	s.AdvanceClock(time.Minute)
	exceedLimit()

	require.EqualValues(t, 900, requireLimited(p, "game.action", apptest.BuildAction(turn, "call", 0)))
	require.Contains(t, s.Logs.String(), "abuseFlag")
	p.Reconnect()
	requireLimited(p, "game.action", apptest.BuildAction(turn, "call", 0))
	requireLimited(p, "room.join", M{"roomCode": p.RoomCode})
	p.Sync()
	other.RequireError("NOT_YOUR_TURN", "game.action", apptest.BuildAction(turn, "call", 0))

	table[0].RequireAck("game.pause", nil)
	s.AdvanceClock(15 * time.Minute)
	table[0].RequireAck("game.resume", nil)
	p.RequireAck("game.action", apptest.BuildAction(turn, "call", 0))
}

func TestDuplicateActionsAreLimitedButNeverBanned(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=on")
	table := s.StartMatch(2, M{"actionTimeoutMs": 3_600_000})
	p, turn := table.FindPlayerOnTurn()
	call := apptest.BuildAction(turn, "call", 0)
	p.RequireAck("game.action", call)
	for range 4 {
		for range 30 {
			p.RequireAck("game.action", call)
		}
		requireLimited(p, "game.action", call)
		s.AdvanceClock(time.Minute)
	}
	table.FinishHand("call")
}

func TestAUserWhoKeepsGuessingRoomCodesIsBanned(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=on")
	guesser := s.CreateGuest("Guesser").Connect()
	var retryAfter int64
	for range 3 {
		s.AdvanceClock(2 * time.Minute)
		for range 10 {
			guesser.RequireError("ROOM_NOT_FOUND", "room.join", M{"roomCode": "OOOOOO"})
		}
		requireLimited(guesser, "room.join", M{"roomCode": "OOOOOO"})
		retryAfter = requireLimited(guesser, "room.join", M{"roomCode": "OOOOOO"})
	}
	require.EqualValues(t, 900, retryAfter, "the third violation in five minutes causes a ban")
}

func TestReconnectsAndOtherRequestsAreLimited(t *testing.T) {
	p := startServer(t, "RATE_LIMITS=on").CreateLobby(1, nil)[0]
	for range 20 {
		p.Reconnect()
	}
	requireLimited(p, "session.reconnect", M{"seatId": 0, "reconnectToken": p.Token})
	for range 300 {
		p.RequireAck("game.unready", nil)
	}
	requireLimited(p, "game.unready", nil)
	p.RequireAck("game.ping", nil)
}

func TestExcessNonActionMessagesCloseTheSocket(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=on")
	for _, frame := range []ws.Frame{ws.NewTextFrame([]byte("x")), ws.NewPingFrame(nil)} {
		p := s.CreateGuest("Flooder").Connect()
		for range 2001 {
			p.SendFrame(frame)
		}
		require.Equal(t, 1008, p.AwaitClose())
	}
}

func TestPausesAreLimitedAcrossSockets(t *testing.T) {
	owner := startServer(t, "RATE_LIMITS=on").StartMatch(2, nil)[0]
	for range 60 {
		owner.RequireAck("game.pause", nil)
	}
	owner.Reconnect()
	requireLimited(owner, "seat.sitOut", nil)
	owner.RequireAck("game.resume", nil)
}
