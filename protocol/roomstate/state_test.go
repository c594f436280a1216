package roomstate

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
)

type sequentialTokens struct{ count int }

func (s *sequentialTokens) NewReconnectToken() string { return "rt_" + s.NewBotID() }

func (s *sequentialTokens) HashToken(token string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(token)))
}

func (s *sequentialTokens) NewBotID() string {
	s.count++
	return fmt.Sprint("bot_", s.count)
}

// fixture is a room of four seats that "u0" owns.
type fixture struct {
	State
	tokens sequentialTokens
	now    int64
}

func newFixture() *fixture {
	return &fixture{State: New("r", "CODE", "u0", rooms.Settings{MaxSeats: 4, StartStack: 9, SmallBlind: 1, BigBlind: 2}, 2, 0)}
}

// sendRequest applies request from userID, and returns its error code or "".
func (f *fixture) sendRequest(userID string, request rooms.Request) rooms.Code {
	request.RoomID = f.ID
	command := &Command{Request: &request, UserID: userID, DisplayName: "Ana", Connection: ConnectionID{ID: userID}, Now: f.now}
	result, err := f.Apply(command, &f.tokens)
	if err != nil {
		return err.Code
	}
	result.State.UpdateDerivedState(&f.State, f.now)
	f.State = result.State
	return ""
}

func TestOnlyTheListedPhaseTransitionsAreLegal(t *testing.T) {
	expected := strings.Fields(`roomCreated>seatingOpen seatingOpen>waitingReady waitingReady>seatingOpen
		waitingReady>readyToStart readyToStart>waitingReady readyToStart>matchBooting matchBooting>inMatch
		inMatch>postMatchGrace postMatchGrace>finalizePending finalizePending>archived
		seatingOpen>archived waitingReady>archived readyToStart>archived`)
	phases := []rooms.RoomState{
		"roomCreated", "seatingOpen", "waitingReady", "readyToStart", "matchBooting", "inMatch", "postMatchGrace", "finalizePending", "archived",
	}
	var accepted []string
	for _, from := range phases {
		for _, to := range phases {
			state := State{Phase: from}
			if state.TransitionTo(to, 5) {
				accepted = append(accepted, string(from+">"+to))
			} else {
				require.Equal(t, State{Phase: from}, state)
			}
		}
	}
	require.ElementsMatch(t, expected, accepted)
}

func TestPreconditionsRejectByRoleAndPhase(t *testing.T) {
	f := newFixture()
	for _, step := range []struct {
		userID      string
		requestType rooms.RequestType
		expected    rooms.Code
	}{
		{"u0", rooms.RequestCreate, ""},
		{"u1", rooms.RequestReady, rooms.CodeNotSeated},
		{"u1", rooms.RequestLeave, rooms.CodeNotInRoom},
		{"u1", rooms.RequestAction, rooms.CodeNotInRoom},
		{"u1", rooms.RequestJoin, ""},
		{"u1", rooms.RequestStart, rooms.CodeNotOwner},
		{"u0", rooms.RequestStart, rooms.CodeNotAllReady},
		{"u0", rooms.RequestPause, rooms.CodeNotInMatch},
		{"u0", rooms.RequestReady, ""},
		{"u1", rooms.RequestReady, ""},
		{"u0", rooms.RequestStart, ""},
		{"u1", rooms.RequestUnready, rooms.CodeRoomNotWaiting},
		{"u1", rooms.RequestPause, rooms.CodeNotOwner},
		{"u0", rooms.RequestPause, ""},
		{"u0", rooms.RequestClose, rooms.CodeMatchLocked},
		{"u0", rooms.RequestPlayAgain, rooms.CodeMatchLocked},
	} {
		require.Equal(t, step.expected, f.sendRequest(step.userID, rooms.Request{Type: step.requestType, Ready: true}), step)
	}
	f.DetachConnection(ConnectionID{ID: "u0"}, 1)
	require.Empty(t, f.sendRequest("u1", rooms.Request{Type: rooms.RequestPause}), "u1 is the acting owner")
	require.Equal(t, rooms.CodeNotOwner, f.sendRequest("u1", rooms.Request{Type: rooms.RequestTransfer, SeatID: 1}))
}

var randomRequestTypes = []rooms.RequestType{
	rooms.RequestJoin, rooms.RequestJoin, rooms.RequestJoin, rooms.RequestLock, rooms.RequestConfirm, rooms.RequestConfirm, rooms.RequestLeave,
	rooms.RequestReady, rooms.RequestReady, rooms.RequestReady, rooms.RequestUnready, rooms.RequestSitOut, rooms.RequestSitIn, rooms.RequestStart,
	rooms.RequestAddBot, rooms.RequestRemoveBot, rooms.RequestKick, rooms.RequestReadmit, rooms.RequestAdmit, rooms.RequestTransfer, rooms.RequestConfigure,
}

func (f *fixture) applyRandomChange(random *rand.Rand) {
	previous, seatID := f.State, random.IntN(rooms.MaxSeats)
	switch seat := &f.Seats[seatID]; random.IntN(10) {
	case 0:
		if seat.IsConnected() {
			f.DetachConnection(seat.Connection, f.now)
		}
	case 1:
		if !seat.IsConnected() && seat.hasHuman() || seat.Status == rooms.SeatReserved {
			f.ExpireSeat(seatID, seat.Status, seat.Since, f.now)
		}
	case 2:
		f.ClearLeftSeats(f.now)
	default:
		request := rooms.Request{
			Type: randomRequestTypes[random.IntN(len(randomRequestTypes))], SeatID: seatID, TargetUserID: fmt.Sprint("u", random.IntN(5)),
			Settings: rooms.SettingsChange{"maxSeats": 2 + random.Int64N(8), "joinApproval": random.Int64N(2)}, Enabled: random.IntN(4) > 0,
		}
		if request.Ready = request.Type == rooms.RequestReady; request.Type == rooms.RequestLock || random.IntN(3) == 0 {
			request.SeatIndex = &seatID
		}
		f.sendRequest(fmt.Sprint("u", random.IntN(5)), request)
	}
	f.UpdateDerivedState(&previous, f.now)
}

func TestRandomRequestsKeepTheInvariants(t *testing.T) {
	startedCount := 0
	for seed := range uint64(200) {
		random, f := rand.New(rand.NewPCG(seed, 0)), newFixture()
		for f.now = 1; f.now < 300 && f.Phase != rooms.RoomArchived; f.now++ {
			f.applyRandomChange(random)
			if violation := findViolation(&f.State); violation != "" {
				t.Fatalf("seed %d, step %d: %s: %+v", seed, f.now, violation, f.State)
			}
		}
		if f.Started {
			startedCount++
		}
	}
	require.Positive(t, startedCount)
}

func findViolation(s *State) string {
	for i := range s.Seats {
		switch seat := &s.Seats[i]; {
		case seat.IsEmpty():
		case i >= s.Settings.MaxSeats:
			return "a seat at or above maxSeats is taken"
		case seat.IsOccupied() && s.FindSeat(seat.UserID) != i, seat.Status == rooms.SeatReserved && s.findLock(seat.UserID) != i:
			return "a user has two seats or two locks"
		case seat.Bot != "" && seat.UserID == s.OwnerID:
			return "a bot owns the room"
		case seat.hasHuman() && seat.IsConnected() != (seat.Status == rooms.SeatOccupied || seat.Status == rooms.SeatReady):
			return "a seat's status does not match its connection"
		case seat.Status != rooms.SeatLeft && findUser(s.RemovedUsers, seat.UserID) >= 0:
			return "a removed user has a seat or a lock"
		case s.countSeats(func(other *Seat) bool { return other.Name == seat.Name && other.UserID != seat.UserID }) > 0:
			return "two users have the same name"
		}
	}
	actingOwnerSeat := s.FindSeat(s.getActingOwnerID())
	switch {
	case s.countSeats((*Seat).hasConnectedHuman) > 0 && (actingOwnerSeat == holdem.NoSeat || !s.Seats[actingOwnerSeat].IsConnected()):
		return "the acting owner is not connected"
	case s.IsInLobby() && (s.Phase == rooms.RoomReadyToStart) != (s.checkCanStart() == nil):
		return "the phase does not match the seats' readiness"
	case s.IsInLobby() && (s.Phase == rooms.RoomSeatingOpen) != (s.countSeats((*Seat).IsOccupied) < 2):
		return "the phase does not match the number of occupied seats"
	}
	return ""
}
