package connection_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"felt/actors/connection"
	"felt/actors/messages"
	"felt/protocol/rooms"
)

func TestResponsesKeepTheOrderOfRequests(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.joinRoom()
		f.sendAction("1")
		f.sendRequest(rooms.RequestPing, "2", "")
		f.sendRequest("unknown", "3", "")
		f.sendRequest(rooms.RequestLeave, "4", `,"roomId":"`+roomID+`"`)
		f.requireFrames()
		f.acceptRequest(f.takeRequest("match0", "1"), nil)
		f.acceptRequest(f.takeRequest("room0", "4"), nil)
		f.requireFrames("ack 1", "ack 2", "game.error 3 BAD_REQUEST", "ack 4")
	})
}

func TestRequestTimesOutAndItsLateResponseIsDropped(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.joinRoom()
		f.sendAction("1")
		f.sendAction("2")
		first := f.takeRequest("match0", "1")
		time.Sleep(9 * time.Second)
		f.requireFrames()
		time.Sleep(time.Second)
		synctest.Wait()
		f.acceptRequest(first, nil)
		f.acceptRequest(f.takeRequest("match0", "2"), nil)
		f.requireFrames("game.error 1 INTERNAL_ERROR", "ack 2")
	})
}

func TestTooManyPendingRequestsCloseTheSocket(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		for range connection.MaxPendingRequests {
			f.sendAction("1")
		}
		require.Zero(f.t, f.socket.closeCode)
		f.sendAction("1")
		require.Equal(f.t, connection.ClosePolicy, f.socket.closeCode)
		f.takeRequest("router", "1")
	})
}

func TestIdleSocketIsPingedAndThenClosed(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		time.Sleep(44 * time.Second)
		f.socket.withLock(func() { require.Equal(f.t, []int{2, 0}, []int{f.socket.pingCount, f.socket.closeCode}) })
		time.Sleep(time.Second)
		synctest.Wait()
		require.Equal(f.t, connection.CloseGoingAway, f.socket.closeCode)
	})
}

func TestNewerSocketReplacesTheOlder(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		older := f.socket
		f.openSocket()
		require.Equal(f.t, []int{rooms.CloseReplaced, 0}, []int{older.closeCode, f.socket.closeCode})
	})
}

func TestLogoutClosesOnlyTheSocketOfThatSession(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.joinRoom()
		f.service.KickSession("user", "another cookie")
		f.requireFrames()
		f.service.KickSession("user", "cookie")
		f.requireFrames("session.kicked")
		require.Equal(f.t, rooms.KickedLogout, takeMessage[*messages.ConnectionDetached](f, "room0").KickReason)
	})
}

func TestOnlyErrSignedOutEndsTheSession(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.verifier.err.Store(new(errors.New("the identity service is down")))
		f.sendToConnection(&messages.Delivery{HandStarted: true})
		f.requireFrames()
		f.verifier.err.Store(&connection.ErrSignedOut)
		f.sendJoin("1")
		f.requireFrames("game.error 1 SESSION_EXPIRED", "session.kicked")
		require.Equal(f.t, rooms.CloseKicked, f.socket.closeCode)
	})
}

func TestOnlyRejectedActionsCountAgainstTheLimit(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.joinRoom()
		for _, code := range []rooms.Code{"", "", rooms.CodeStorageUnavailable, rooms.CodeStaleTurn, rooms.CodeStaleTurn} {
			f.sendAction("1")
			request := f.takeRequest("match0", "1")
			require.False(f.t, request.Throttled)
			f.sendToConnection(&messages.Delivery{Serial: request.Serial, Code: code})
		}
		f.sendAction("invalid")
		f.rejectRequest(f.takeRequest("match0", "invalid"), rooms.CodeStaleTurn)
		f.sendAction("valid")
		f.acceptRequest(f.takeRequest("match0", "valid"), nil)
		f.requireFrames("game.error invalid RATE_LIMITED", "ack valid")
	})
}
