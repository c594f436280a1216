package roomstate

import (
	"slices"
	"strconv"
	"strings"

	"felt/protocol/holdem"
	"felt/protocol/ids"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// IsInLobby reports whether the room is open and its match has not started.
func (s *State) IsInLobby() bool { return !s.Started && s.Phase != rooms.RoomArchived }

// IsInMatch reports whether the match has started and not ended.
func (s *State) IsInMatch() bool { return s.Phase == rooms.RoomInMatch }

// findFirstSeat returns the lowest seat that satisfies predicate, or holdem.NoSeat.
func (s *State) findFirstSeat(predicate func(*Seat) bool) int {
	for i := range s.Settings.MaxSeats {
		if predicate(&s.Seats[i]) {
			return i
		}
	}
	return holdem.NoSeat
}

func (s *State) countSeats(predicate func(*Seat) bool) (count int) {
	for i := range s.Seats {
		if predicate(&s.Seats[i]) {
			count++
		}
	}
	return count
}

// FindSeat returns the seat that userID occupies, or holdem.NoSeat.
func (s *State) FindSeat(userID string) int {
	return s.findFirstSeat(func(seat *Seat) bool { return seat.IsOccupied() && seat.UserID == userID })
}

// findLock returns the seat that is reserved for userID, or holdem.NoSeat.
func (s *State) findLock(userID string) int {
	return s.findFirstSeat(func(seat *Seat) bool { return seat.Status == rooms.SeatReserved && seat.UserID == userID })
}

// getActingOwnerID returns OwnerID if the owner is connected or nobody is, and otherwise the connected human in the lowest seat.
func (s *State) getActingOwnerID() string {
	if ownerSeat := s.FindSeat(s.OwnerID); s.Tournament != nil || ownerSeat != holdem.NoSeat && s.Seats[ownerSeat].IsConnected() {
		return s.OwnerID
	}
	if actingOwnerSeat := s.findFirstSeat((*Seat).hasConnectedHuman); actingOwnerSeat != holdem.NoSeat {
		return s.Seats[actingOwnerSeat].UserID
	}
	return s.OwnerID
}

func (s *State) checkCanStart() *rooms.RequestError {
	isPlaying := func(seat *Seat) bool {
		return seat.IsOccupied() && !seat.SitOutRequested && seat.Status != rooms.SeatSitOut
	}
	if playerCount := s.countSeats(isPlaying); playerCount < s.MinPlayers {
		return rooms.RequestErrorf(rooms.CodeNotAllReady, "A match needs %d players, and has %d.", s.MinPlayers, playerCount)
	}
	if s.countSeats(func(seat *Seat) bool { return isPlaying(seat) && seat.Status != rooms.SeatReady }) > 0 {
		return rooms.NewRequestError(rooms.CodeNotAllReady, "Not everyone is ready.")
	}
	return nil
}

// makeUniqueName returns name, with a number appended if a user other than userID has it in this room.
func (s *State) makeUniqueName(userID, name string) string {
	isTaken := func(candidate string) bool {
		return s.countSeats(func(seat *Seat) bool { return seat.UserID != userID && strings.EqualFold(seat.Name, candidate) }) > 0 ||
			slices.ContainsFunc(s.FormerPlayers.getItems(), func(former rooms.User) bool {
				return former.UserID != userID && strings.EqualFold(former.DisplayName, candidate)
			})
	}
	unique := name
	for number := 2; isTaken(unique); number++ {
		unique = name + " " + strconv.Itoa(number)
	}
	return unique
}

// ListSeatedUserIDs returns the humans who occupy a seat.
func (s *State) ListSeatedUserIDs() []string {
	userIDs := make([]string, 0, s.countSeats((*Seat).hasHuman))
	for i := range s.Seats {
		if s.Seats[i].hasHuman() {
			userIDs = append(userIDs, s.Seats[i].UserID)
		}
	}
	return userIDs
}

// ListMemberIDs is ListSeatedUserIDs, except that an archived room has no members.
func (s *State) ListMemberIDs() []string {
	if s.Phase == rooms.RoomArchived {
		return nil
	}
	return s.ListSeatedUserIDs()
}

// ListConnections returns each attached connection once.
func (s *State) ListConnections() []ConnectionID {
	connections := make([]ConnectionID, 0, len(s.Seats))
	for i := range s.Seats {
		if seat := &s.Seats[i]; seat.IsConnected() && !slices.Contains(connections, seat.Connection) {
			connections = append(connections, seat.Connection)
		}
	}
	return connections
}

// HasConnection reports whether connection is attached to a seat or a lock.
func (s *State) HasConnection(connection ConnectionID) bool {
	return s.findFirstSeat(func(seat *Seat) bool { return seat.Connection == connection }) != holdem.NoSeat
}

// GetMatchID returns "" before the match has started.
func (s *State) GetMatchID() string {
	if !s.Started {
		return ""
	}
	return ids.FormatMatchID(s.ID)
}

// BuildSnapshot returns the room.snapshot of s.
func (s *State) BuildSnapshot(now int64) *rooms.RoomSnapshot {
	snapshot := &rooms.RoomSnapshot{
		Envelope: rooms.NewEnvelope(rooms.TypeRoomSnapshot, now), RoomID: s.ID, RoomCode: s.Code, StateVersion: s.Version,
		RoomState: s.Phase, OwnerID: s.OwnerID, ActingOwnerID: s.getActingOwnerID(), MatchID: s.GetMatchID(),
		NextRoomCode: s.NextCode, MinPlayers: s.MinPlayers, Settings: s.Settings.ResolveBuyIns(), Seats: make([]rooms.Seat, 0, len(s.Seats)-s.countSeats((*Seat).IsEmpty)),
		Removed: s.RemovedUsers.getItems(), EarlierRooms: s.EarlierRooms.getItems(), Muted: s.MutedUsers.getItems(), Admissions: s.listPendingAdmissions(),
	}
	if s.Tournament != nil {
		snapshot.Tournament = &rooms.TournamentReference{Code: s.Tournament.Code, TableNumber: s.Tournament.TableNumber}
	}
	for i := range s.Seats {
		if !s.Seats[i].IsEmpty() {
			seat := s.Seats[i].buildPublicSeat(i)
			seat.BuyIn = s.getLobbyBuyIn(&s.Seats[i])
			snapshot.Seats = append(snapshot.Seats, seat)
		}
	}
	return snapshot
}

// ListOccupants returns the occupied seats for a table.Seating input.
func (s *State) ListOccupants() (occupants []table.Occupant) {
	for i := range s.Seats {
		if seat := &s.Seats[i]; seat.IsOccupied() {
			occupants = append(occupants, table.Occupant{
				Seat: i, UserID: seat.UserID, Name: seat.Name, Bot: seat.Bot != "", Offline: seat.Bot == "" && !seat.IsConnected(),
				Away: seat.Status == rooms.SeatSitOut, SitOutRequested: seat.SitOutRequested, WaitForBigBlind: seat.WaitForBigBlind,
				Straddles: seat.Straddles, RunsItTwice: seat.RunsItTwice, FirstBuyIn: seat.BuyIn, FirstCommitment: seat.Commitment, SeatingID: seat.SeatingID,
			})
		}
	}
	return occupants
}
