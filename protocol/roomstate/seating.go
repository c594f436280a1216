package roomstate

import (
	"cmp"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// This file has the handlers of the requests that any user may send.

func (c *change) joinRoom() *rooms.RequestError {
	ownSeat, requestedSeat := c.FindSeat(c.UserID), c.Request.SeatIndex
	buyIn, isApproved := c.getApprovedBuyIn()
	if ownSeat != holdem.NoSeat {
		if isApproved && buyIn != 0 && c.IsInLobby() {
			c.Seats[ownSeat].BuyIn = buyIn
		}
		if requestedSeat == nil || *requestedSeat == ownSeat || !c.IsInLobby() {
			c.attachToSeat(ownSeat)
			return nil
		}
		c.Seats[ownSeat].attachConnection(c.Connection, c.Now)
		return c.lockSeat(*requestedSeat)
	}
	if err := requireOrdinaryRoom(c); err != nil {
		return err
	}
	seatID := c.findLock(c.UserID)
	if seatID == holdem.NoSeat && (requestedSeat == nil || !isApproved) {
		var err *rooms.RequestError
		if seatID, err = c.findFreeSeat(); err != nil {
			return err
		}
		if c.offerBuyInRange() {
			return nil
		}
		if !isApproved {
			return c.requestApproval(rooms.AdmissionJoin, cmp.Or(c.Request.BuyIn, c.getRequestedBuyIn()))
		}
		c.reserveSeat(seatID)
	}
	if requestedSeat != nil {
		seatID = *requestedSeat
		if err := c.lockSeat(seatID); err != nil {
			return err
		}
	}
	if c.Seats[seatID].BuyIn = cmp.Or(buyIn, c.Seats[seatID].BuyIn); requestedSeat != nil {
		return nil
	}
	return c.occupySeat(seatID)
}

// findFreeSeat returns the lowest empty seat. It first empties a seat that the sender left during this hand.
func (c *change) findFreeSeat() (int, *rooms.RequestError) {
	if !c.IsInLobby() && !c.IsInMatch() {
		return 0, errMatchOver
	}
	if leftSeat := c.findFirstSeat(func(seat *Seat) bool { return seat.Status == rooms.SeatLeft && seat.UserID == c.UserID }); leftSeat != holdem.NoSeat {
		c.Seats[leftSeat].transitionTo(rooms.SeatEmpty, c.Now)
	}
	seatID := c.findFirstSeat((*Seat).IsEmpty)
	return seatID, rejectUnless(seatID != holdem.NoSeat, rooms.CodeRoomFull, "Every seat is taken.")
}

func (c *change) reserveSeat(seatID int) bool {
	return c.Seats[seatID].reserveForUser(c.UserID, c.makeUniqueName(c.UserID, c.DisplayName), c.Connection, c.Now)
}

func (c *change) releaseLock(userID string) {
	if seatID := c.findLock(userID); seatID != holdem.NoSeat {
		c.Seats[seatID].transitionTo(rooms.SeatEmpty, c.Now)
	}
}

// vacateSeat gives up the seat of userID, and reports whether it had one.
func (c *change) vacateSeat(userID string) bool {
	seatID := c.FindSeat(userID)
	return seatID != holdem.NoSeat && c.Seats[seatID].transitionTo(rooms.SeatLeft, c.Now)
}

func (c *change) countLateJoin() *rooms.RequestError {
	if c.Started {
		c.LateJoinCount++
	}
	return rejectUnless(c.LateJoinCount <= table.MaxPlayers-rooms.MaxSeats, rooms.CodeRoomFull, "Too many players have come and gone in this match.")
}

func (c *change) occupySeat(reservedSeat int) *rooms.RequestError {
	if !c.IsInLobby() && !c.IsInMatch() {
		return errMatchOver
	}
	c.attachToSeat(reservedSeat)
	return c.countLateJoin()
}

func (c *change) attachToSeat(seatID int) {
	seat := &c.Seats[seatID]
	seat.attachConnection(c.Connection, c.Now)
	if c.Tournament == nil { // a tournament's names are unique across its tables
		seat.Name = c.makeUniqueName(c.UserID, c.DisplayName)
	}
	c.acknowledgeSeat(seatID)
	if c.result.IsSeated = true; !c.IsResync {
		c.result.Ack.ReconnectToken = seat.issueToken(c.tokens)
	}
}

func (c *change) acknowledgeSeat(seatID int) {
	if wait := c.Request.WaitForBigBlind; wait != nil {
		c.Seats[seatID].WaitForBigBlind = *wait
	}
	c.result.IsAttached = true
	ack := &c.result.Ack
	ack.RoomID, ack.RoomCode, ack.MatchID, ack.SeatID = c.ID, c.Code, c.GetMatchID(), &seatID
}

// lockSeat replaces the sender's lock. Requesting the same seat again does not extend it.
func (c *change) lockSeat(seatID int) *rooms.RequestError {
	if seatID >= c.Settings.MaxSeats {
		return rooms.RequestErrorf(rooms.CodeBadRequest, "seatIndex must be below %d, the number of seats in this room.", c.Settings.MaxSeats)
	}
	if c.findLock(c.UserID) != seatID {
		c.releaseLock(c.UserID)
		if _, err := c.findFreeSeat(); err != nil && c.Seats[seatID].Status != rooms.SeatReserved && c.FindSeat(c.UserID) == holdem.NoSeat {
			return err
		}
		if !c.reserveSeat(seatID) {
			return rooms.NewRequestError(rooms.CodeSeatTaken, "That seat is taken.")
		}
	}
	c.Seats[seatID].Connection = c.Connection
	c.acknowledgeSeat(seatID)
	c.result.Ack.Status = rooms.SeatReserved
	return nil
}

func (c *change) changeSeats() *rooms.RequestError {
	if c.FindSeat(c.UserID) != holdem.NoSeat && !c.IsInLobby() {
		return rooms.NewRequestError(rooms.CodeRoomInMatch, "Seats cannot be changed once the match has started.")
	}
	return c.lockSeat(*c.Request.SeatIndex)
}

func (c *change) confirmLock() *rooms.RequestError {
	ownSeat, lockedSeat := c.FindSeat(c.UserID), c.findLock(c.UserID)
	switch {
	case lockedSeat != holdem.NoSeat:
		if ownSeat != holdem.NoSeat {
			old, locked := &c.Seats[ownSeat], &c.Seats[lockedSeat]
			locked.BuyIn, locked.Commitment, locked.Straddles, locked.RunsItTwice = old.BuyIn, old.Commitment, old.Straddles, old.RunsItTwice
		}
		c.vacateSeat(c.UserID)
		return c.occupySeat(lockedSeat)
	case ownSeat != holdem.NoSeat: // a repeated request
		c.attachToSeat(ownSeat)
		return nil
	default:
		return rooms.NewRequestError(rooms.CodeNotSeated, "You hold no lock on a seat. It may have run out.")
	}
}

func (c *change) reconnectToSeat() *rooms.RequestError {
	ownSeat, request := c.FindSeat(c.UserID), c.Request
	switch {
	case ownSeat != holdem.NoSeat && c.IsResync:
		if seat := &c.Seats[ownSeat]; seat.IsConnected() && seat.Connection != c.Connection {
			return rooms.NewRequestError(rooms.CodeSeatMismatch, "A newer connection has the seat.")
		}
	case ownSeat == holdem.NoSeat && !c.Seats[request.SeatID].verifyToken(c.tokens, request.ReconnectToken):
		return rooms.NewRequestError(rooms.CodeReconnectExpired, "You no longer hold a seat in this room.")
	case ownSeat != request.SeatID:
		return rooms.NewRequestError(rooms.CodeSeatMismatch, "That is not your seat.")
	case !c.Seats[ownSeat].verifyToken(c.tokens, request.ReconnectToken):
		return rooms.NewRequestError(rooms.CodeReconnectExpired, "That reconnect token is not valid. Send room.join instead.")
	case request.MatchID != "" && request.MatchID != c.GetMatchID():
		return rooms.NewRequestError(rooms.CodeMatchNotFound, "There is no such match in this room.")
	}
	c.attachToSeat(ownSeat)
	c.result.Ack.MatchVersion, c.result.Ack.TurnID = new(int64), new(int64) // a running match overwrites both
	return nil
}

func (c *change) leaveRoom() *rooms.RequestError {
	c.removeAdmission(c.UserID)
	c.releaseLock(c.UserID)
	if c.vacateSeat(c.UserID) && c.IsInLobby() && c.countSeats((*Seat).hasHuman) == 0 {
		c.TransitionTo(rooms.RoomArchived, c.Now)
	}
	return nil
}

func (c *change) setReady() *rooms.RequestError {
	if seat := c.getOwnSeat(); c.Request.Ready {
		seat.SitOutRequested = false
		seat.transitionTo(rooms.SeatReady, c.Now)
	} else {
		seat.transitionTo(rooms.SeatOccupied, c.Now)
	}
	c.result.Ack.Ready = new(c.Request.Ready)
	return nil
}

func (c *change) setSitOut() *rooms.RequestError {
	seat, wait := c.getOwnSeat(), c.Request.WaitForBigBlind
	seat.SitOutRequested, seat.WaitForBigBlind = c.Request.Type == rooms.RequestSitOut, wait != nil && *wait
	return nil
}

func (c *change) setStraddle() *rooms.RequestError {
	c.getOwnSeat().Straddles = c.Request.Enabled
	return rejectUnless(c.Settings.Straddle || !c.Request.Enabled, rooms.CodeForbidden, "This room has no straddles.")
}

func (c *change) setRunItTwice() *rooms.RequestError {
	c.getOwnSeat().RunsItTwice = c.Request.Enabled
	return rejectUnless(c.Settings.RunItTwice || !c.Request.Enabled, rooms.CodeForbidden, "This room does not run it twice.")
}

// commitToDeal keeps a commitment for the first hand until there is a match to take it.
func (c *change) commitToDeal() *rooms.RequestError {
	if c.Started {
		return c.forwardToMatch()
	}
	c.getOwnSeat().Commitment = c.Request.Commitment
	return nil
}

func (c *change) playAgain() *rooms.RequestError {
	if c.NextCode != "" {
		c.result.Effect = JoinNextRoom
		return nil
	}
	// A room that was just loaded from storage has no connection attached, and so no acting owner.
	if c.result.Effect = OpenNextRoom; c.countSeats((*Seat).hasConnectedHuman) == 0 {
		return nil
	}
	return requireActingOwner(c)
}
