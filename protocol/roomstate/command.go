package roomstate

import (
	"felt/protocol/holdem"
	"felt/protocol/rooms"
)

// TokenSource generates the random values that a room needs.
type TokenSource interface {
	NewReconnectToken() string
	HashToken(token string) string
	NewBotID() string
}

// Command is a request of a known type with its sender and its time.
type Command struct {
	Request             *rooms.Request
	UserID, DisplayName string
	Connection          ConnectionID
	// IsResync marks a session.reconnect that a connection generated. It needs no token.
	IsResync bool
	// Now is in Unix milliseconds.
	Now int64
}

// Effect is what the caller of Apply must do with an accepted command.
type Effect int

// The effects.
const (
	Commit         Effect = iota // store Result.State, and then send Result.Ack
	CommitChat                   // as Commit, but broadcast Result.Chat instead of a snapshot
	AddSpectator                 // send Result.Ack and the public messages to the connection
	ForwardToMatch               // store Result.State; the match responds
	OpenNextRoom                 // a new room responds; see State.CopyFrom
	JoinNextRoom                 // the room with State.NextCode responds
)

// Result is an accepted command.
type Result struct {
	Effect Effect
	// State is the room after the command, before UpdateDerivedState.
	State State
	Ack   rooms.Ack
	// IsAttached is set if the command attached its connection to a seat or a lock, and IsSeated if to a seat.
	IsAttached, IsSeated bool

	// Forwarded, if set, is what the match gets instead of the request.
	Forwarded *rooms.Request
	Chat      *rooms.ChatMessage
	// Decision, if set, is sent to DecisionRecipient.
	Decision          *rooms.AdmissionDecision
	DecisionRecipient ConnectionID
}

// change is the receiver of the request handlers. Its State is Result.State.
type change struct {
	*State
	*Command
	result *Result
	policy *Policy
	tokens TokenSource
}

// Apply checks command against its policy and runs its handler on a copy of s, which it does not change.
func (s *State) Apply(command *Command, tokens TokenSource) (*Result, *rooms.RequestError) {
	result := &Result{State: *s, Ack: command.Request.BuildAck(command.Now)}
	c := &change{State: &result.State, Command: command, result: result, policy: policies[command.Request.Type], tokens: tokens}
	if command.Request.Type == rooms.RequestPlayAgain && command.Request.RoomID != s.ID {
		c.policy = joinNextRoomPolicy
	}
	for _, check := range c.policy.preconditions {
		if err := check(c); err != nil {
			return nil, err
		}
	}
	if err := c.policy.handle(c); err != nil {
		return nil, err
	}
	return result, nil
}

var (
	errUnknownRoom = rooms.NewRequestError(rooms.CodeRoomNotFound, "There is no such room.")
	errUnknownCode = rooms.NewRequestError(rooms.CodeRoomNotFound, "No open room has that code.")
	errMatchOver   = rooms.NewRequestError(rooms.CodeRoomInMatch, "This room's match is over.")
	errSeatEmpty   = rooms.NewRequestError(rooms.CodeNotSeated, "Nobody sits in that seat.")
)

// precondition returns nil if the command may proceed.
type precondition func(*change) *rooms.RequestError

func rejectUnless(condition bool, code rooms.Code, message string) *rooms.RequestError {
	if condition {
		return nil
	}
	return rooms.NewRequestError(code, message)
}

func requireOpenRoom(c *change) *rooms.RequestError {
	if c.Phase == rooms.RoomArchived {
		return c.policy.GetNotFoundError()
	}
	return nil
}

// requireOpenRoomOrPlayer lets the players of a finished match return for the standings and the next room's code.
func requireOpenRoomOrPlayer(c *change) *rooms.RequestError {
	if c.Started && requireSeat(c) == nil {
		return nil
	}
	return requireOpenRoom(c)
}

func requireNotRemoved(c *change) *rooms.RequestError {
	if findUser(c.RemovedUsers, c.UserID) >= 0 {
		return rooms.NewRequestError(rooms.CodeForbidden, "The host removed you from this room, and has to let you back in.").WithReason("removed")
	}
	return nil
}

func requireSeat(c *change) *rooms.RequestError {
	if c.FindSeat(c.UserID) == holdem.NoSeat {
		return rooms.ErrNotInRoom
	}
	return nil
}

func requireSeatOrLock(c *change) *rooms.RequestError {
	if c.findLock(c.UserID) != holdem.NoSeat {
		return nil
	}
	return requireSeat(c)
}

func requireSeatLockOrAdmission(c *change) *rooms.RequestError {
	if c.findAdmission(c.UserID) != nil {
		return nil
	}
	return requireSeatOrLock(c)
}

func requireConnectedSeat(c *change) *rooms.RequestError {
	return rejectUnless(requireSeat(c) == nil && c.getOwnSeat().IsConnected(),
		rooms.CodeNotSeated, "You are not seated here. Send room.join or session.reconnect first.")
}

func requireActingOwner(c *change) *rooms.RequestError {
	return rejectUnless(requireSeat(c) == nil && (c.UserID == c.OwnerID || c.UserID == c.getActingOwnerID()),
		rooms.CodeNotOwner, "Only the room's owner can do that.")
}

func requireOwner(c *change) *rooms.RequestError {
	return rejectUnless(c.UserID == c.OwnerID, rooms.CodeNotOwner, "Only the owner can hand the room over.")
}

func requireLobby(c *change) *rooms.RequestError {
	return rejectUnless(c.IsInLobby(), rooms.CodeRoomNotWaiting, "The room is no longer waiting for players.")
}

func requireMatch(c *change) *rooms.RequestError {
	return rejectUnless(c.IsInMatch(), rooms.CodeNotInMatch, "No match is in play.")
}

func requireFinishedMatch(c *change) *rooms.RequestError {
	return rejectUnless(c.Started && !c.IsInMatch(), rooms.CodeMatchLocked, "You can play again once the match is over.")
}

// getOwnSeat may be called only if requireSeat passes.
func (c *change) getOwnSeat() *Seat { return &c.Seats[c.FindSeat(c.UserID)] }

func (c *change) forwardToMatch() *rooms.RequestError {
	c.result.Effect = ForwardToMatch
	return nil
}
