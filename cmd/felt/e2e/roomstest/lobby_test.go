package roomstest

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

type M = apptest.Message

func startServer(t *testing.T, settings ...string) *apptest.Server {
	t.Parallel()
	return apptest.Start(t, settings...)
}

// requireIdempotent sends one request twice with the same requestId, and requires equal acks.
func requireIdempotent(p *apptest.Player, requestType string, fields M) M {
	p.Server.T.Helper()
	request := M{"requestId": "twice " + requestType}
	for name, value := range fields {
		request[name] = value
	}
	first, second := p.RequireAck(requestType, request), p.RequireAck(requestType, request)
	require.Equal(p.Server.T, first, second)
	return first
}

func TestCreateSeatsTheOwnerAndSendsASnapshot(t *testing.T) {
	s := startServer(t)
	p := s.CreateGuest("Ana").Connect()
	require.Equal(t, []any{p.ID, "Ana", 1.0}, []any{p.SessionReady["userId"], p.SessionReady["displayName"], p.SessionReady["protocolVersion"]})
	require.NotContains(t, p.SessionReady, "roomId")

	ack := p.RequireAck("room.create", nil)
	require.Regexp(t, `^[A-HJ-NP-Z2-9]{6}$`, ack.GetString("roomCode"))
	require.EqualValues(t, 0, ack.GetInt("seatId"))
	require.NotEmpty(t, ack.GetString("reconnectToken"))

	room := p.AwaitNext()
	require.Equal(t, []any{"room.snapshot", "seatingOpen", 1.0, p.ID, p.ID},
		[]any{room["type"], room["roomState"], room["stateVersion"], room["ownerId"], room["actingOwnerId"]})
	require.Subset(t, room["settings"], map[string]any{"maxSeats": 9.0, "startStack": 500.0, "smallBlind": 5.0, "bigBlind": 10.0, "actionTimeoutMs": 30000.0, "rebuys": false, "blindLevelMs": 0.0})
	require.Equal(t, []M{{"seatId": 0.0, "status": "occupied", "userId": p.ID, "displayName": "Ana", "isBot": false, "ready": false, "connected": true}}, room.GetObjects("seats"))
	require.EqualValues(t, 1, s.Call("GET", "/healthz", nil).Body.GetInt("activeRooms"))
}

func TestRepeatedCreateReturnsTheSameRoom(t *testing.T) {
	s := startServer(t)
	p := s.CreateGuest("Ana").Connect()
	first := requireIdempotent(p, "room.create", nil)
	require.EqualValues(t, 1, s.Call("GET", "/healthz", nil).Body.GetInt("activeRooms"))

	s.AdvanceClock(time.Minute)
	require.NotEqual(t, first["roomId"], p.RequireAck("room.create", M{"requestId": first["requestId"]})["roomId"], "the idempotency window has expired")
}

func TestCreateErrors(t *testing.T) {
	s := startServer(t, "MAX_ROOMS=1", "MIN_PLAYERS=3")
	p := s.CreateGuest("Ana").Connect()
	for field, settings := range map[string]M{
		"settings.maxSeats":        {"maxSeats": 2},
		"settings.smallBlind":      {"smallBlind": 11},
		"settings.startStack":      {"startStack": 9},
		"settings.bigBlind":        {"bigBlind": 0},
		"settings.actionTimeoutMs": {"actionTimeoutMs": "soon"},
	} {
		require.Contains(t, p.RequireError("BAD_REQUEST", "room.create", M{"settings": settings}).GetString("message"), field)
	}
	p.RequireAck("room.create", nil)
	require.False(t, p.RequireError("ROOM_CREATE_FAILED", "room.create", nil).GetBool("retryable"))
}

func TestJoin(t *testing.T) {
	s := startServer(t)
	owner := s.CreateLobby(1, M{"maxSeats": 2})[0]
	p := s.CreateGuest("Bo").Connect()
	p.RequireError("ROOM_NOT_FOUND", "room.join", M{"roomCode": "OOOOOO"})

	enteredCode := " " + strings.ToLower(owner.RoomCode[:3]) + "\u00a0" + owner.RoomCode[3:] + "\n"
	ack := requireIdempotent(p, "room.join", M{"roomCode": enteredCode})
	require.EqualValues(t, 1, ack.GetInt("seatId"))
	repeated := p.RequireAck("room.join", M{"roomCode": owner.RoomCode})
	require.Equal(t, []any{ack["seatId"], ack["reconnectToken"]}, []any{repeated["seatId"], repeated["reconnectToken"]})
	require.EqualValues(t, 2, owner.AwaitRoomState("waitingReady").GetInt("stateVersion"), "joining again changes nothing")

	s.CreateGuest("Cy").Connect().RequireError("ROOM_FULL", "room.join", M{"roomCode": owner.RoomCode})
}

func TestAJoinReplayedAfterLeavingDoesNotSeatAgain(t *testing.T) {
	s := startServer(t)
	owner, p := s.CreateLobby(1, nil)[0], s.CreateGuest("Bo").Connect()
	join := M{"requestId": "j", "roomCode": owner.RoomCode}
	p.RequireAck("room.join", join)
	requireIdempotent(p, "room.leave", nil)
	p.RequireAck("room.join", join)
	p.RequireError("NOT_IN_ROOM", "room.leave", nil)
	owner.RequireAck("game.ping", nil) // the seat was empty in the owner's first snapshot too
	require.EqualValues(t, 3, owner.AwaitSeatStatus(1, "").GetInt("stateVersion"))
}

func TestTwoPlayersRaceForOneSeat(t *testing.T) {
	s := startServer(t)
	owner := s.CreateLobby(1, nil)[0]
	contenders := []*apptest.Player{s.CreateGuest("A").Connect(), s.CreateGuest("B").Connect()}
	for _, p := range contenders {
		p.PostRequest("room.join", M{"roomCode": owner.RoomCode, "seatIndex": 3})
	}
	responses := []M{contenders[0].AwaitNext(), contenders[1].AwaitNext()}
	if !responses[0].GetBool("ok") {
		responses[0], responses[1], contenders[0], contenders[1] = responses[1], responses[0], contenders[1], contenders[0]
	}
	require.Equal(t, "reserved", responses[0].GetString("status"))
	require.NotContains(t, responses[0], "reconnectToken")
	require.Equal(t, []any{"SEAT_TAKEN", true}, []any{responses[1]["code"], responses[1]["retryable"]})
	owner.AwaitSeatStatus(3, "reserved")

	contenders[1].RequireError("NOT_SEATED", "seat.confirm", M{"roomId": owner.RoomID})
	require.EqualValues(t, 3, requireIdempotent(contenders[0], "seat.confirm", M{"roomId": owner.RoomID}).GetInt("seatId"))
	owner.AwaitSeatStatus(3, "occupied")
}

func TestSeatLockExpires(t *testing.T) {
	s := startServer(t)
	owner, p := s.CreateLobby(1, M{"maxSeats": 6})[0], s.CreateGuest("Bo").Connect()
	require.Contains(t, p.RequireError("BAD_REQUEST", "room.join", M{"roomCode": owner.RoomCode, "seatIndex": 6}).GetString("message"), "seatIndex")
	p.RequireAck("room.join", M{"roomCode": owner.RoomCode, "seatIndex": 4})
	p.RequireError("NOT_SEATED", "game.ready", M{"ready": true})

	s.AdvanceClock(9 * time.Second)
	requireIdempotent(p, "seat.lock", M{"seatIndex": 4}) // does not extend the lock
	s.AdvanceClock(time.Second)
	p.AwaitSeatStatus(4, "")
	owner.AwaitSeatStatus(4, "")
	p.RequireError("NOT_SEATED", "seat.confirm", nil)
}

func TestChangingSeats(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(2, nil)
	owner, p := table[0], table[1]
	p.RequireError("SEAT_TAKEN", "seat.lock", M{"seatIndex": 0})
	s.CreateGuest("Cy").Connect().RequireError("NOT_IN_ROOM", "seat.lock", M{"roomId": owner.RoomID, "seatIndex": 5})

	owner.RequireAck("seat.lock", M{"seatIndex": 5})
	owner.RequireAck("seat.lock", M{"seatIndex": 7})
	require.Nil(t, p.AwaitSeatStatus(7, "reserved").Find("seats", "seatId", 5), "a user has one lock")
	owner.RequireAck("seat.confirm", nil)
	room := p.AwaitSeatStatus(7, "occupied")
	require.Len(t, room.GetObjects("seats"), 2)
	require.Equal(t, owner.ID, room["ownerId"], "ownership follows the user to the new seat")

	table.Start()
	p.RequireError("ROOM_IN_MATCH", "seat.lock", M{"seatIndex": 2})
}

func TestRoomStateFollowsReadiness(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(3, nil)
	owner := table[0]
	require.True(t, requireIdempotent(owner, "game.ready", M{"ready": true}).GetBool("ready"))
	table[1].RequireAck("game.ready", M{"ready": true})
	require.True(t, owner.RequireError("NOT_ALL_READY", "game.start", nil).GetBool("retryable"), "two of three is not everyone")

	table[2].RequireAck("game.ready", M{"ready": true})
	owner.AwaitRoomState("readyToStart")
	table[1].RequireError("NOT_OWNER", "game.start", nil)
	require.Equal(t, false, requireIdempotent(table[2], "game.unready", nil)["ready"])
	owner.AwaitRoomState("waitingReady")
	table[2].RequireAck("room.leave", nil)
	owner.AwaitRoomState("readyToStart")
	table[1].RequireAck("room.leave", nil)
	owner.AwaitRoomState("seatingOpen")
	owner.RequireError("NOT_ALL_READY", "game.start", nil)
	table[1].RequireError("NOT_SEATED", "game.unready", nil)
}

func TestARepeatedReadyDoesNotUndoALaterUnready(t *testing.T) {
	p := startServer(t).CreateLobby(1, nil)[0]
	p.RequireAck("game.ready", M{"requestId": "r", "ready": true})
	p.RequireAck("game.ready", M{"ready": false})
	require.True(t, p.RequireAck("game.ready", M{"requestId": "r", "ready": true}).GetBool("ready"))
	p.RequireAck("game.ping", nil)
	require.False(t, p.FindLatest("room.snapshot").GetBool("seats.0.ready"))
}

func TestStart(t *testing.T) {
	s := startServer(t, "MIN_PLAYERS=3")
	table := s.CreateLobby(2, nil)
	owner := table[0]
	for _, p := range table {
		p.RequireAck("game.ready", M{"ready": true})
	}
	require.Contains(t, owner.RequireError("NOT_ALL_READY", "game.start", nil).GetString("message"), "3 players")
	owner.RequireAck("room.addBot", nil)

	ack := owner.RequireAck("game.start", nil)
	for _, kind := range []string{"room.snapshot", "handStarted", "game.snapshot.public", "game.snapshot.private"} {
		require.Equal(t, kind, owner.AwaitNext().GetKind())
	}
	require.Equal(t, ack["matchId"], requireIdempotent(owner, "game.start", nil)["matchId"], "a repeated start returns the same matchId")
	owner.RequireError("ROOM_NOT_WAITING", "game.ready", M{"ready": false})
	owner.RequireError("MATCH_LOCKED", "room.close", nil)
	require.EqualValues(t, 1, s.Call("GET", "/healthz", nil).Body.GetInt("activeMatches"))
}

func TestBots(t *testing.T) {
	table := startServer(t).CreateLobby(2, M{"maxSeats": 4})
	owner := table[0]
	table[1].RequireError("NOT_OWNER", "room.addBot", nil)
	require.EqualValues(t, 2, requireIdempotent(owner, "room.addBot", nil).GetInt("seatId"))
	owner.RequireAck("room.addBot", M{"bot": "baseline"})
	owner.RequireError("ROOM_FULL", "room.addBot", nil)
	room := owner.AwaitSeatStatus(3, "ready")
	require.Equal(t, []any{true, true, "Baseline", "Baseline 2"},
		[]any{room.Get("seats.2.isBot"), room.Get("seats.2.ready"), room.Get("seats.2.displayName"), room.Get("seats.3.displayName")})

	table[1].RequireError("NOT_OWNER", "room.removeBot", M{"seatId": 2})
	owner.RequireError("FORBIDDEN", "room.removeBot", M{"seatId": 1})
	requireIdempotent(owner, "room.removeBot", M{"seatId": 2})
	owner.RequireError("NOT_SEATED", "room.removeBot", M{"seatId": 2})
	table[1].AwaitSeatStatus(2, "")
}

func TestKickFreesTheSeatAndKeepsTheSocket(t *testing.T) {
	table := startServer(t).CreateLobby(2, nil)
	owner, p := table[0], table[1]
	p.RequireError("NOT_OWNER", "room.kick", M{"seatId": 0})
	owner.RequireError("FORBIDDEN", "room.kick", M{"seatId": 0})
	requireIdempotent(owner, "room.kick", M{"seatId": 1})
	require.Equal(t, owner.RoomID, p.Await("room.removed")["roomId"])
	p.AwaitSeatStatus(1, "")
	p.RequireError("RECONNECT_EXPIRED", "session.reconnect", M{"seatId": 1, "reconnectToken": p.Token})
}

func TestOwnershipPassesToTheHumanInTheLowestSeat(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(1, nil)
	table[0].RequireAck("room.addBot", nil)
	second, third := table.Join("Bo"), table.Join("Cy")
	table[0].RequireAck("room.leave", nil)
	require.Equal(t, second.ID, third.AwaitSeatStatus(0, "")["ownerId"])

	second.RequireAck("room.leave", nil)
	third.RequireAck("room.leave", nil)
	third.RequireError("ROOM_NOT_FOUND", "room.join", M{"roomCode": third.RoomCode})
	require.EqualValues(t, 0, s.Call("GET", "/healthz", nil).Body.GetInt("activeRooms"), "a bot cannot keep a room open")
}

func TestActingOwnerReplacesADisconnectedOwner(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(3, nil)
	owner, actingOwner := table[0], table[1]
	owner.Disconnect()
	room := actingOwner.AwaitSeatStatus(0, "disconnected")
	require.Equal(t, []any{owner.ID, actingOwner.ID}, []any{room["ownerId"], room["actingOwnerId"]})
	table[2].RequireError("NOT_OWNER", "room.addBot", nil)
	actingOwner.RequireError("FORBIDDEN", "room.kick", M{"seatId": 0})
	actingOwner.RequireError("NOT_OWNER", "room.transfer", M{"seatId": 1})

	actingOwner.RequireAck("game.ready", M{"ready": true})
	table[2].RequireAck("game.ready", M{"ready": true})
	actingOwner.RequireError("NOT_ALL_READY", "game.start", nil)
	s.AdvanceClock(30 * time.Second)
	actingOwner.AwaitSeatStatus(0, "sitout")
	actingOwner.RequireAck("game.start", nil)
	require.Equal(t, "out", actingOwner.Await("game.snapshot.public").GetString("seatsPublic.0.status"))

	owner.Reconnect()
	require.Equal(t, owner.ID, actingOwner.AwaitSeatStatus(0, "occupied")["actingOwnerId"])
}

func TestTransferOwnership(t *testing.T) {
	table := startServer(t).CreateLobby(2, nil)
	owner, newOwner := table[0], table[1]
	owner.RequireAck("room.addBot", nil)
	owner.RequireError("FORBIDDEN", "room.transfer", M{"seatId": 2})
	owner.RequireError("NOT_SEATED", "room.transfer", M{"seatId": 5})
	requireIdempotent(owner, "room.transfer", M{"seatId": 1})
	owner.RequireError("NOT_OWNER", "room.addBot", nil)
	newOwner.RequireAck("room.addBot", nil)
}

func TestConfigureResetsReadiness(t *testing.T) {
	table := startServer(t).CreateLobby(3, nil)
	owner := table[0]
	table[1].RequireAck("game.ready", M{"ready": true})
	table[1].RequireError("NOT_OWNER", "room.configure", M{"settings": M{"bigBlind": 20}})
	owner.RequireError("SEAT_TAKEN", "room.configure", M{"settings": M{"maxSeats": 2}})
	requireIdempotent(owner, "room.configure", M{"settings": M{"smallBlind": 25, "bigBlind": 50}})
	require.EqualValues(t, 50, table[1].AwaitSeatStatus(1, "occupied").GetInt("settings.bigBlind"))

	require.EqualValues(t, 75, table.Start()[0].Sync().GetInt("pot"))
	owner.RequireError("ROOM_NOT_WAITING", "room.configure", M{"settings": M{"bigBlind": 60}})
}

func TestCloseIsFinal(t *testing.T) {
	table := startServer(t).CreateLobby(2, nil)
	table[1].RequireError("NOT_OWNER", "room.close", nil)
	requireIdempotent(table[0], "room.close", nil)
	table[1].AwaitRoomState("archived")
	table[1].RequireError("ROOM_NOT_FOUND", "game.ready", M{"ready": true})
	table[0].RequireError("ROOM_NOT_FOUND", "game.start", nil)
	table[1].Redial()
	require.NotContains(t, table[1].SessionReady, "roomId")
}

func TestAnAbandonedLobbyFreesItsSeatsAndExpires(t *testing.T) {
	s := startServer(t)
	host := s.CreateLobby(1, nil)[0]
	host.Disconnect()
	s.AwaitMetric(`felt_actors{kind="connection"}`, 0)
	s.WaitUntil("the seat to be freed", func() bool {
		s.AdvanceClock(10 * time.Minute)
		host.Redial()
		// The response follows the room's commits, so the fake clock cannot run ahead of a slow disk.
		host.RequireError("NOT_SEATED", "game.unready", nil)
		return host.SessionReady["roomId"] == nil
	})
	host.RequireError("RECONNECT_EXPIRED", "session.reconnect", M{"seatId": 0, "reconnectToken": host.Token})
	host.Disconnect()

	s.AdvanceClock(23 * time.Hour)
	guest := s.CreateGuest("Bo").Connect()
	guest.RequireAck("room.join", M{"roomCode": host.RoomCode, "seatIndex": 1})
	guest.RequireAck("seat.confirm", nil)
	require.Equal(t, guest.ID, guest.AwaitSeatStatus(1, "occupied")["ownerId"], "the link still works, and the room needs an owner")

	s.AdvanceClock(24*time.Hour - time.Second)
	require.Equal(t, "seatingOpen", guest.FindLatest("room.snapshot")["roomState"])
	s.AdvanceClock(time.Second)
	guest.AwaitRoomState("archived")
}

func TestSocketIsAttachedToOneRoomAtATime(t *testing.T) {
	s := startServer(t)
	first, second := s.CreateLobby(2, nil), s.CreateLobby(1, nil)
	p := first[1]
	p.RequireAck("room.join", M{"roomCode": second[0].RoomCode})
	first[0].AwaitSeatStatus(1, "disconnected")
	p.Redial()
	require.Equal(t, second[0].RoomID, p.SessionReady["roomId"])
	p.RequireAck("room.leave", nil)
	p.Redial()
	require.Equal(t, first[0].RoomID, p.SessionReady["roomId"])
}

func TestAClientMayNumberItsRequestsFromOneOnEachSocket(t *testing.T) {
	p := startServer(t).CreateGuest("Ana").Connect()
	first := p.RequireAck("room.create", M{"requestId": "1"})
	for range 2 {
		p.RequireAck("game.ready", M{"requestId": "2", "ready": true})
		p.AwaitSeatStatus(0, "ready")
		p.Redial()
		require.Equal(t, first["roomId"], p.RequireAck("room.create", M{"requestId": "1"})["roomId"])
	}
	p.RequireAck("room.leave", nil)
	p.Redial()
	require.NotEqual(t, first["roomId"], p.RequireAck("room.create", M{"requestId": "1"})["roomId"])
}
