package lobby_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/actors/lobby"
	"felt/actors/messages"
	"felt/actors/room"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/storage/roomlog"
)

func TestCreateStoresAndCountsTheRoom(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		created := f.connectUser("ana").createRoom()
		require.Regexp(t, "^["+rooms.CodeAlphabet+"]{6}$", created.RoomCode)
		require.Equal(t, created.RoomCode, f.log.rooms[created.RoomID].Code)
		require.Equal(t, lobby.RoomCount{Rooms: 1}, f.countRooms())

		startMatch(f.connectUser("bo"), f.connectUser("cy"))
		require.Equal(t, lobby.RoomCount{Rooms: 2, Matches: 1}, f.countRooms())
	})
}

func TestRepeatedCreateReturnsTheSameRoomWithinTheIdempotencyWindow(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		owner, create := f.connectUser("ana"), rooms.Request{Type: rooms.RequestCreate, RequestID: "create"}
		roomID := owner.requireAck(create).RoomID
		f.advanceClock((roomstate.IdempotencyWindowMs - 1) * time.Millisecond)
		require.Equal(t, roomID, owner.requireAck(create).RoomID)
		require.Equal(t, roomID, f.connectUser("ana").requireAck(create).RoomID, "on a new connection")
		require.Equal(t, 1, f.countRooms().Rooms)

		f.advanceClock(time.Millisecond)
		require.NotEqual(t, roomID, owner.requireAck(create).RoomID)
	})
}

func TestRequestIDsOfDifferentUsersDoNotCollide(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		create := rooms.Request{Type: rooms.RequestCreate, RequestID: "create"}
		require.NotEqual(t, f.connectUser("ana").requireAck(create).RoomID, f.connectUser("bo").requireAck(create).RoomID)
	})
}

func TestRequestsAreRoutedByCodeAndByID(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		first, second, guest := f.connectUser("ana").createRoom(), f.connectUser("bo").createRoom(), f.connectUser("cy")
		require.Equal(t, second.RoomID, guest.requireAck(buildJoin(second)).RoomID)
		guest.requireResponse(rooms.CodeNotInRoom, rooms.Request{Type: rooms.RequestLeave, RoomID: first.RoomID})
		guest.requireAck(rooms.Request{Type: rooms.RequestLeave, RoomID: second.RoomID})

		guest.requireResponse(rooms.CodeRoomNotFound, rooms.Request{Type: rooms.RequestJoin, RoomCode: "000000"})
		guest.requireResponse(rooms.CodeReconnectExpired, rooms.Request{Type: rooms.RequestReconnect, RoomID: "r_unknown"})
	})
}

func TestFindSeatReturnsTheMostRecentlyAttachedRoom(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		first, second, guest := f.connectUser("ana").createRoom(), f.connectUser("bo").createRoom(), f.connectUser("cy")
		for _, created := range []rooms.Ack{first, second, first} {
			guest.requireAck(buildJoin(created))
			require.Equal(t, messages.SeatFound{RoomID: created.RoomID, RoomCode: created.RoomCode}, guest.findSeat())
		}
		guest.requireAck(rooms.Request{Type: rooms.RequestLeave, RoomID: first.RoomID})
		require.Equal(t, second.RoomID, guest.findSeat().RoomID)
		guest.requireAck(rooms.Request{Type: rooms.RequestLeave, RoomID: second.RoomID})
		require.Zero(t, guest.findSeat())
	})
}

func TestCreateFailsAtMaxRoomsUntilARoomCloses(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		owner := f.connectUser("ana")
		var created rooms.Ack
		for range maxRooms {
			created = owner.createRoom()
		}
		f.connectUser("bo").requireResponse(rooms.CodeRoomCreateFailed, rooms.Request{Type: rooms.RequestCreate})
		require.Len(t, f.log.rooms, maxRooms)

		owner.requireAck(rooms.Request{Type: rooms.RequestClose, RoomID: created.RoomID})
		f.connectUser("bo").createRoom()
	})
}

func TestSuspensionRejectsCreateAndUnknownRoomsAsRetryable(t *testing.T) {
	runWithLobby(t, func(_ *testing.T, f *fixture) {
		user := f.connectUser("ana")
		f.suspension.SetSuspended(true)
		user.requireResponse(rooms.CodeStorageUnavailable, rooms.Request{Type: rooms.RequestCreate})
		user.requireResponse(rooms.CodeStorageUnavailable, rooms.Request{Type: rooms.RequestJoin, RoomCode: "000000"})
		f.suspension.SetSuspended(false)
		user.createRoom()
	})
}

func TestUnloadRoomsKeepsStoredStateForRestoreRooms(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		owner := f.connectUser("ana")
		created := startMatch(owner, f.connectUser("bo"))
		f.sendRequest(&lobby.UnloadRooms{RoomID: created.RoomID, Epoch: 1})
		require.True(t, owner.hasRoomActor(created.RoomID), "the room's epoch is 0")

		f.sendRequest(&lobby.UnloadRooms{RoomID: created.RoomID})
		require.False(t, owner.hasRoomActor(created.RoomID))
		require.Zero(t, f.countRooms())
		owner.requireResponse(rooms.CodeRoomNotFound, buildJoin(created))

		f.sendRequest(&lobby.RestoreRooms{Rooms: []roomlog.Room{{ID: "r_corrupt", State: []byte("{")}, f.log.rooms[created.RoomID]}})
		require.Equal(t, lobby.RoomCount{Rooms: 1, Matches: 1}, f.countRooms())
		require.Equal(t, created.SeatID, owner.requireAck(buildJoin(created)).SeatID)
	})
}

func TestFinishedRoomIsUnloadedAndReloadedOnlyForItsPlayers(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		owner, guest := f.connectUser("ana"), f.connectUser("bo")
		created := createUnloadedRoom(owner, guest)
		require.False(t, owner.hasRoomActor(created.RoomID))
		require.Zero(t, f.countRooms())

		f.connectUser("cy").requireResponse(rooms.CodeRoomNotFound, buildJoin(created))
		owner.requireResponse(rooms.CodeRoomNotFound, rooms.Request{Type: rooms.RequestStart, RoomID: created.RoomID})
		require.Zero(t, f.log.loadCount)

		owner.requireAck(buildJoin(created))
		require.True(t, owner.hasRoomActor(created.RoomID))
		require.Empty(t, owner.movedRoomIDs)
		require.Equal(t, []string{created.RoomID}, guest.movedRoomIDs, "the other open connection must reattach")
	})
}

func TestConcurrentRequestsShareOneReload(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		owner, guest := f.connectUser("ana"), f.connectUser("bo")
		join := buildJoin(createUnloadedRoom(owner, guest))
		ownerSerial, guestSerial := owner.postRequest(join), guest.postRequest(join)
		f.advanceClock(loadLatency)
		require.True(t, owner.responses[ownerSerial].OK)
		require.True(t, guest.responses[guestSerial].OK)
		require.Equal(t, 1, f.log.loadCount)
	})
}

func TestFailedReloadCanBeRetried(t *testing.T) {
	runWithLobby(t, func(_ *testing.T, f *fixture) {
		owner := f.connectUser("ana")
		join := buildJoin(createUnloadedRoom(owner, f.connectUser("bo")))
		f.log.loadErr = errors.New("injected load error")
		owner.requireResponse(rooms.CodeStorageUnavailable, join)
		f.log.loadErr = nil
		owner.requireAck(join)
	})
}

func TestUnloadedRoomIsDeletedAfterFinishedRoomTTL(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		owner := f.connectUser("ana")
		created := createUnloadedRoom(owner, f.connectUser("bo"))
		f.advanceClock(room.FinishedRoomTTL - destroyAfter - time.Millisecond)
		require.Contains(t, f.log.rooms, created.RoomID)
		f.advanceClock(time.Millisecond)
		require.Empty(t, f.log.rooms)
		owner.requireResponse(rooms.CodeRoomNotFound, buildJoin(created))
	})
}

func TestOldestUnloadedRoomIsDeletedAboveMaxRooms(t *testing.T) {
	runWithLobby(t, func(t *testing.T, f *fixture) {
		oldest := createUnloadedRoom(f.connectUser("ana"), f.connectUser("bo"))
		for range maxRooms {
			require.Contains(t, f.log.rooms, oldest.RoomID)
			createUnloadedRoom(f.connectUser("ana"), f.connectUser("bo"))
		}
		require.NotContains(t, f.log.rooms, oldest.RoomID)
		require.Len(t, f.log.rooms, maxRooms)
	})
}
