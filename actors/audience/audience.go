// Package audience holds the connections that receive a table's messages: its
// players, by seat, and its spectators. Rooms and the lab both use it.
package audience

import (
	"iter"

	"github.com/asynkron/protoactor-go/actor"

	"felt/protocol/holdem"
)

// Member is a player or a spectator.
type Member struct {
	// UserID is empty for an anonymous spectator.
	UserID string
	// Connection is nil for a house bot and for a disconnected player.
	Connection *actor.PID
}

// Set is a table's audience. It belongs to one actor, and its zero value is empty.
type Set struct {
	Players    [holdem.MaxSeats]Member
	spectators map[connectionKey]Member
}

type connectionKey struct{ address, id string }

func getKey(connection *actor.PID) connectionKey {
	return connectionKey{connection.GetAddress(), connection.GetId()}
}

// AddSpectator adds spectator and returns true, unless the set already has maxCount spectators.
func (s *Set) AddSpectator(spectator Member, maxCount int) bool {
	if len(s.spectators) >= maxCount {
		return false
	}
	if s.spectators == nil {
		s.spectators = map[connectionKey]Member{}
	}
	s.spectators[getKey(spectator.Connection)] = spectator
	return true
}

// RemoveSpectator removes the spectator with connection, if there is one.
func (s *Set) RemoveSpectator(connection *actor.PID) { delete(s.spectators, getKey(connection)) }

// CountSpectators returns the number of spectators.
func (s *Set) CountSpectators() int { return len(s.spectators) }

// HasPlayer reports whether userID has a seat, connected or not.
func (s *Set) HasPlayer(userID string) bool {
	for seat := range s.Players {
		if s.Players[seat].UserID == userID {
			return true
		}
	}
	return false
}

// HasConnection reports whether connection belongs to a player or a spectator.
func (s *Set) HasConnection(connection *actor.PID) bool {
	for _, member := range s.All() {
		if member.Connection.Equal(connection) {
			return true
		}
	}
	return false
}

// All yields each connected player with its seat, and then each spectator with
// holdem.NoSeat. Only a member with a seat may be sent that seat's cards.
func (s *Set) All() iter.Seq2[int, Member] {
	return func(yield func(int, Member) bool) {
		for seat := range s.Players {
			if s.Players[seat].Connection != nil && !yield(seat, s.Players[seat]) {
				return
			}
		}
		for _, spectator := range s.spectators {
			if !yield(holdem.NoSeat, spectator) {
				return
			}
		}
	}
}

// Broadcast sends message, which must be public, to every connected member, in one message per node.
func (s *Set) Broadcast(sender actor.SenderContext, message any) {
	var multicaster Multicaster
	for _, member := range s.All() {
		multicaster.Send(sender, member.Connection, message)
	}
	multicaster.Flush(sender)
}
