package connection_test

import (
	"testing"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/stretchr/testify/require"

	"felt/actors/connection"
	"felt/actors/messages"
	"felt/protocol/rooms"
)

func buildTakeover(epoch int64) *messages.RoomsTakenOver {
	return &messages.RoomsTakenOver{Epochs: map[string]int64{roomID: epoch}}
}

func TestTakeoverAttachesAgainBeforeTheRequestIsRetried(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.joinRoom()
		f.sendAction("1")
		lost := f.takeRequest("match0", "1")
		f.publishEvent(&messages.NodeLeft{Address: roomAddress})
		f.publishEvent(&messages.RoomsTakenOver{Epochs: map[string]int64{"another room": 1}})
		require.Empty(f.t, f.sent)
		f.publishEvent(buildTakeover(1))
		f.publishEvent(buildTakeover(1))
		f.acceptRequest(f.takeRequest("router", ""), buildRoute(1))
		retry := f.takeRequest("match1", "1")
		f.acceptRequest(lost, buildRoute(0)) // from the previous owner
		f.acceptRequest(retry, nil)
		f.requireFrames("ack 1")
		f.sendAction("2")
		f.takeRequest("match1", "2")
	})
}

func TestRestoredLinkAttachesOnlyTheConnectionsThatUseIt(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.joinRoom()
		f.restoreLink("another-node:7003")
		require.Empty(f.t, f.sent)
		f.restoreLink(roomAddress)
		resync := f.takeRequest("router", "")
		// The link fails again with the resync on it.
		f.sendToConnection(&messages.RequestForwarded{Serial: resync.Serial, Address: roomAddress})
		f.restoreLink(roomAddress)
		f.acceptRequest(f.takeRequest("router", ""), buildRoute(0))
		f.requireFrames()
	})
}

func TestRequestForwardedToANodeThatLeftIsRetriedWithoutCountingAgain(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.sendJoin("1")
		for range 3 { // more than the join limit
			request := f.takeRequest("router", "1")
			f.publishEvent(&messages.NodeLeft{Address: roomAddress})
			require.Empty(f.t, f.sent, "the router still has the request")
			f.sendToConnection(&messages.RequestForwarded{Serial: request.Serial, Address: roomAddress})
			f.publishEvent(&messages.NodeLeft{Address: roomAddress})
		}
		f.acceptRequest(f.takeRequest("router", "1"), buildRoute(1))
		f.requireFrames("ack 1")
	})
}

func TestDeadLetterReroutesARequestOnce(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.joinRoom()
		f.sendAction("1")
		f.takeRequest("match0", "1")
		f.sendToConnection(&actor.DeadLetterResponse{Target: actor.NewPID("another-node:7003", "match")})
		require.Empty(f.t, f.sent)
		f.sendToConnection(&actor.DeadLetterResponse{Target: buildRoute(0).Match})
		f.takeRequest("router", "1")
		f.sendToConnection(&actor.DeadLetterResponse{Target: f.system.NewLocalPID("room")})
		f.requireFrames("game.error 1 INTERNAL_ERROR")
	})
}

func TestFailedResyncSetsTheCloseCode(t *testing.T) {
	for code, expected := range map[rooms.Code]int{
		rooms.CodeStorageUnavailable: connection.CloseRestart, rooms.CodeSeatMismatch: rooms.CloseReplaced, rooms.CodeReconnectExpired: 0,
	} {
		runWithFixture(t, func(f *fixture) {
			f.joinRoom()
			f.sendToConnection(&messages.RoomMoved{RoomID: roomID})
			f.rejectRequest(f.takeRequest("router", ""), code)
			require.Equal(f.t, expected, f.socket.closeCode, code)
		})
	}
}

func TestJoiningAnotherRoomDetachesAndCancelsTheResync(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.joinRoom()
		f.sendJoin("1")
		join := f.takeRequest("router", "1")
		f.publishEvent(buildTakeover(1))
		f.acceptRequest(join, &messages.Route{RoomID: "second", Room: actor.NewPID(roomAddress, "second")})
		require.Empty(f.t, f.sent)

		f.sendRequest(rooms.RequestLeave, "2", `,"roomId":"r_third"`)
		f.acceptRequest(f.takeRequest("router", "2"), &messages.Route{RoomID: "r_third", Room: f.system.NewLocalPID("third")})
		takeMessage[*messages.ConnectionDetached](f, "second")
		f.restoreLink(roomAddress)
		takeMessage[*messages.ConnectionDetached](f, "second")
	})
}
