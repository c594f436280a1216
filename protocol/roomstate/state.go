// Package roomstate is the state machine of a room: its phase, its owner and its
// seats, and the policy and handler of each request. It has no I/O, clock or
// goroutine; times and random tokens are arguments.
package roomstate

import (
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
	"felt/protocol/tournament"
)

// Past these lengths the oldest item of State.RemovedUsers and State.EarlierRooms is dropped.
const maxRemovedUsers, maxEarlierRooms = 100, 50

// State is a room. It is a stored format, so fields are only added, with omitempty.
// It is a comparable value: callers change a copy, and compare it with the original.
type State struct {
	ID      string          `json:"id"`
	Code    string          `json:"code"`
	Version int64           `json:"version"`
	Phase   rooms.RoomState `json:"phase"`
	// Since is when Phase was set, or in the lobby the time of the latest change, in Unix milliseconds.
	Since      int64                `json:"since"`
	OwnerID    string               `json:"ownerId"`
	MinPlayers int                  `json:"minPlayers"`
	Settings   rooms.Settings       `json:"settings"`
	Seats      [rooms.MaxSeats]Seat `json:"seats"`
	// Started is set from the start of the room's only match.
	Started bool `json:"started,omitempty"`
	// LateJoinCount is the number of seats taken since then. Its limit bounds the ledger.
	LateJoinCount int    `json:"arrivals,omitempty"`
	NextCode      string `json:"nextCode,omitempty"`

	// RemovedUsers cannot join until the owner readmits them.
	RemovedUsers *immutableList[rooms.User] `json:"removedUsers,omitempty"`
	// FormerPlayers have left the match. Their names stay in its ledger, so no other user gets them.
	FormerPlayers *immutableList[rooms.User]          `json:"formerPlayers,omitempty"`
	EarlierRooms  *immutableList[rooms.RoomReference] `json:"earlierRooms,omitempty"`
	MutedUsers    *immutableList[rooms.User]          `json:"mutedUsers,omitempty"`
	Chat          *immutableList[rooms.ChatEntry]     `json:"chat,omitempty"`
	Admissions    *immutableList[admission]           `json:"admissions,omitempty"`
	// ArchivedAt is when the room was archived, in Unix milliseconds. Unlike Since, a restart keeps it.
	ArchivedAt int64 `json:"archivedAt,omitempty"`
	// Unloaded is set while a finished room is in storage only.
	Unloaded bool `json:"unloaded,omitempty"`
	// Tournament is set for a tournament's table. It is replaced, never modified.
	Tournament *tournament.TableControl `json:"tournament,omitempty"`
}

// New returns a room with no seat taken. Its first command must seat ownerID.
func New(id, code, ownerID string, settings rooms.Settings, minPlayers int, now int64) State {
	return State{ID: id, Code: code, Phase: rooms.RoomCreated, Since: now, OwnerID: ownerID, Settings: settings, MinPlayers: minPlayers}
}

// CopyFrom copies into a new room the settings, house bots, and removed, muted and admitted users of previous, the room that room.playAgain was sent to.
func (s *State) CopyFrom(previous *State, source TokenSource, now int64) {
	s.Settings, s.RemovedUsers, s.MutedUsers = previous.Settings, previous.RemovedUsers, previous.MutedUsers
	for _, userID := range previous.ListSeatedUserIDs() {
		if s.Settings.JoinApproval {
			join := rooms.Admission{User: rooms.User{UserID: userID}, Kind: rooms.AdmissionJoin}
			s.Admissions = s.Admissions.append(admission{Admission: join, RequestedAt: now, IsApproved: true}, maxAdmissions)
		}
	}
	s.EarlierRooms = previous.EarlierRooms.append(rooms.RoomReference{RoomID: previous.ID, RoomCode: previous.Code}, maxEarlierRooms)
	// The bots take the highest seats, so that the lowest is free for the owner.
	seatID := s.Settings.MaxSeats - previous.countSeats((*Seat).hasHouseBot)
	for i := range previous.Seats {
		if seat := &previous.Seats[i]; seat.hasHouseBot() {
			s.seatBot(seatID, seat.Bot, source, now)
			seatID++
		}
	}
}

// PhaseTransitions maps each phase to the phases that may follow it.
var PhaseTransitions = map[rooms.RoomState][]rooms.RoomState{
	rooms.RoomCreated:         {rooms.RoomSeatingOpen},
	rooms.RoomSeatingOpen:     {rooms.RoomWaitingReady, rooms.RoomArchived},
	rooms.RoomWaitingReady:    {rooms.RoomSeatingOpen, rooms.RoomReadyToStart, rooms.RoomArchived},
	rooms.RoomReadyToStart:    {rooms.RoomWaitingReady, rooms.RoomMatchBooting, rooms.RoomArchived},
	rooms.RoomMatchBooting:    {rooms.RoomInMatch},
	rooms.RoomInMatch:         {rooms.RoomPostMatchGrace},
	rooms.RoomPostMatchGrace:  {rooms.RoomFinalizePending},
	rooms.RoomFinalizePending: {rooms.RoomArchived},
}

// TransitionTo sets Phase to next. If the transition is illegal, it changes nothing and returns false.
func (s *State) TransitionTo(next rooms.RoomState, now int64) bool {
	if !slices.Contains(PhaseTransitions[s.Phase], next) {
		return false
	}
	if s.Phase, s.Since = next, now; next == rooms.RoomArchived {
		s.ArchivedAt = now
	}
	return true
}

// UpdateDerivedState must follow each change to previous. It clears the seats of those who left
// outside a match, transfers ownership, and sets a lobby's phase and its time of last change.
func (s *State) UpdateDerivedState(previous *State, now int64) {
	if !s.IsInMatch() {
		s.ClearLeftSeats(now)
	}
	if s.Tournament == nil {
		s.transferOwnershipIfVacant()
	}
	s.removeStaleAdmissions(now)
	if !s.IsInLobby() {
		return
	}
	// Every lobby phase can reach waitingReady, and waitingReady every other.
	s.TransitionTo(rooms.RoomSeatingOpen, now)
	s.TransitionTo(rooms.RoomWaitingReady, now)
	if s.countSeats((*Seat).IsOccupied) < 2 {
		s.TransitionTo(rooms.RoomSeatingOpen, now)
	} else if s.checkCanStart() == nil {
		s.TransitionTo(rooms.RoomReadyToStart, now)
	}
	if s.Since = previous.Since; *s != *previous {
		s.Since = now
	}
}

// ClearLeftSeats empties each seat whose player has left. During a match, call it only between hands.
func (s *State) ClearLeftSeats(now int64) {
	for i := range s.Seats {
		if seat := &s.Seats[i]; seat.Status == rooms.SeatLeft {
			if s.Started {
				former := rooms.User{UserID: seat.UserID, DisplayName: seat.Name}
				s.FormerPlayers = removeUser(s.FormerPlayers, seat.UserID).append(former, table.MaxPlayers)
			}
			seat.transitionTo(rooms.SeatEmpty, now)
		}
	}
}

// transferOwnershipIfVacant makes the human in the lowest seat the owner, preferring a connected
// one, once the owner's seat has been cleared. During a hand that is at the end of the hand.
func (s *State) transferOwnershipIfVacant() {
	if s.findFirstSeat(func(seat *Seat) bool { return seat.UserID == s.OwnerID && seat.Status != rooms.SeatReserved }) != holdem.NoSeat {
		return
	}
	nextOwnerSeat := s.findFirstSeat((*Seat).hasConnectedHuman)
	if nextOwnerSeat == holdem.NoSeat {
		nextOwnerSeat = s.findFirstSeat((*Seat).hasHuman)
	}
	if nextOwnerSeat != holdem.NoSeat {
		s.OwnerID = s.Seats[nextOwnerSeat].UserID
	}
}

// ExpireSeat ends the status that seatID has had from the time since. It does nothing if the seat's status has been set again.
func (s *State) ExpireSeat(seatID int, status rooms.SeatStatus, since, now int64) {
	switch seat := &s.Seats[seatID]; {
	case seat.Status != status || seat.Since != since:
	case status == rooms.SeatReserved:
		seat.transitionTo(rooms.SeatEmpty, now)
	case status == rooms.SeatDisconnected:
		seat.transitionTo(rooms.SeatSitOut, now)
	case s.IsInLobby(): // during a match, a seat that sits out never expires
		seat.transitionTo(rooms.SeatLeft, now)
	}
}

// RestartExpiryTimers restarts the grace period of each disconnected seat and the lifetime of each lock.
func (s *State) RestartExpiryTimers(now int64) {
	for i := range s.Seats {
		if seat := &s.Seats[i]; !seat.IsEmpty() && seat.Bot == "" && (!seat.IsConnected() || seat.Status == rooms.SeatReserved) {
			seat.Since = max(now, seat.Since+1)
		}
	}
}

// DetachConnection detaches connection from its seat and its lock, and reports whether it had either.
func (s *State) DetachConnection(connection ConnectionID, now int64) (wasAttached bool) {
	for i := range s.Seats {
		if seat := &s.Seats[i]; seat.Connection == connection {
			seat.detachConnection(now)
			wasAttached = true
		}
	}
	return wasAttached
}

// DetachAllConnections prepares a room that was read from storage: every human is disconnected, and the timeouts count from now.
func (s *State) DetachAllConnections(now int64) {
	for i := range s.Seats {
		if seat := &s.Seats[i]; !seat.IsEmpty() && seat.Bot == "" {
			seat.detachConnection(now)
			seat.Since = now
		}
	}
	if s.Started {
		s.Since = now
	}
}
