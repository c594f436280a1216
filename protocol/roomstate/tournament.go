package roomstate

import (
	"felt/protocol/rooms"
	"felt/protocol/table"
	"felt/protocol/tournament"
)

// This file has what differs in a room that is a table of a tournament. Such a room has no owner and no lobby.

var errTournamentTable = rooms.NewRequestError(rooms.CodeForbidden, "The tournament assigns the seats of this table.").WithReason("tournament")

func requireOrdinaryRoom(c *change) *rooms.RequestError {
	if c.Tournament != nil {
		return errTournamentTable
	}
	return nil
}

// ApplyDirective makes the settings and the seats those of directive, unless a later one has been applied. The first starts the match.
func (s *State) ApplyDirective(directive *tournament.Directive, source TokenSource, now int64) {
	if s.Phase == rooms.RoomCreated {
		s.Phase, s.Started, s.Since = rooms.RoomInMatch, true, now
	}
	if s.Tournament == nil || directive.IsAfter(s.Tournament) {
		s.Tournament, s.Settings, s.MutedUsers = new(directive.TableControl), directive.Settings, nil
		previousSeats := s.Seats
		clear(s.Seats[:])
		for _, assignment := range directive.Seats {
			if s.Seats[assignment.Seat] = previousSeats[assignment.Seat]; s.Seats[assignment.Seat].SeatingID != assignment.SeatingID {
				s.Seats[assignment.Seat] = newAssignedSeat(&assignment, source, now)
			}
			if assignment.IsMuted {
				s.MutedUsers = s.MutedUsers.append(rooms.User{UserID: assignment.UserID, DisplayName: assignment.Name}, rooms.MaxSeats)
			}
		}
	}
	for _, assignment := range directive.Seats {
		// Token is empty after a restart. The directive restores it, unless a room.join has replaced it.
		if seat := &s.Seats[assignment.Seat]; seat.SeatingID == assignment.SeatingID && seat.Bot == "" && seat.Token == "" &&
			!seat.verifyToken(source, assignment.ReconnectToken) {
			seat.issueToken(source)
		}
	}
}

func newAssignedSeat(assignment *tournament.SeatAssignment, source TokenSource, now int64) Seat {
	seat := Seat{
		Status: rooms.SeatReady, Since: now, AttachedAt: now, UserID: assignment.UserID, Name: assignment.Name, Bot: assignment.Bot,
		SeatingID: assignment.SeatingID, BuyIn: assignment.Stack, SitOutRequested: assignment.IsSittingOut,
	}
	if seat.Bot == "" {
		seat.Status, seat.TokenHash = rooms.SeatDisconnected, source.HashToken(assignment.ReconnectToken)
	}
	if assignment.IsAway {
		seat.transitionTo(rooms.SeatSitOut, now)
	}
	return seat
}

// ListUnattachedSeats returns the seats of the humans who have no connection attached, and so need a tournament.seated.
func (s *State) ListUnattachedSeats() (seatIDs []int) {
	for seatID := range s.Seats {
		if seat := &s.Seats[seatID]; seat.hasHuman() && !seat.IsConnected() && seat.Token != "" && !s.Tournament.IsClosed {
			seatIDs = append(seatIDs, seatID)
		}
	}
	return seatIDs
}

// BuildSeated returns the tournament.seated of seatID.
func (s *State) BuildSeated(seatID int, now int64) *rooms.TournamentSeated {
	return &rooms.TournamentSeated{
		Envelope: rooms.NewEnvelope(rooms.TypeTournamentSeated, now), Code: s.Tournament.Code, TableNumber: s.Tournament.TableNumber,
		RoomID: s.ID, RoomCode: s.Code, SeatID: seatID, ReconnectToken: s.Seats[seatID].Token,
	}
}

// BuildRules returns the rules of the room's match. The durations are the server's.
func (s *State) BuildRules(reconnectTimeoutMs, nextHandDelayMs int64) table.Rules {
	rules := s.Settings.BuildRules(reconnectTimeoutMs, nextHandDelayMs)
	if s.Tournament != nil {
		rules.TournamentEpoch, rules.HandLimit = s.Tournament.Epoch, s.Tournament.HandLimit
	}
	return rules
}
