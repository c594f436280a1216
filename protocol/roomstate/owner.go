package roomstate

import (
	"felt/protocol/rooms"
)

// This file has the handlers of the owner's requests.

func (c *change) startMatch() *rooms.RequestError {
	switch {
	case c.IsInMatch():
	case c.Started:
		return rooms.NewRequestError(rooms.CodeAlreadyStarted, "This room's match is over. Send room.playAgain for another.")
	case !c.TransitionTo(rooms.RoomMatchBooting, c.Now):
		return c.checkCanStart()
	default:
		// The match starts in the same commit, so no snapshot shows matchBooting.
		c.Started = c.TransitionTo(rooms.RoomInMatch, c.Now)
		for _, userID := range c.ListSeatedUserIDs() {
			c.releaseLock(userID) // seats cannot be changed during a match
		}
	}
	c.result.Ack.MatchID = c.GetMatchID()
	return nil
}

func (c *change) closeRoom() *rooms.RequestError {
	return rejectUnless(c.IsInLobby() && c.TransitionTo(rooms.RoomArchived, c.Now),
		rooms.CodeMatchLocked, "A room with a match closes by itself. Send game.endMatch instead.")
}

func (c *change) changeSettings() *rooms.RequestError {
	settings, err := c.Settings.ApplyChange(c.Request.Settings, c.MinPlayers)
	if err != nil || settings == c.Settings {
		return err
	}
	for i := range c.Seats {
		seat := &c.Seats[i]
		if i >= settings.MaxSeats && !seat.IsEmpty() {
			return rooms.RequestErrorf(rooms.CodeSeatTaken, "settings.maxSeats would remove seat %d, which is taken.", i)
		}
		// The other humans must send game.ready again for the new settings.
		if c.IsInLobby() && seat.Status == rooms.SeatReady && seat.Bot == "" && seat.UserID != c.UserID {
			seat.transitionTo(rooms.SeatOccupied, c.Now)
		}
	}
	c.Settings = settings
	return nil
}

func (c *change) addBot() *rooms.RequestError {
	seatID, err := c.findFreeSeat()
	if err != nil {
		return err
	}
	kind := c.Request.Bot
	if kind == "" { // the default alternates between Baseline and Monte Carlo
		kind = []rooms.BotKind{rooms.BotBaseline, rooms.BotMonteCarlo}[c.countSeats(func(seat *Seat) bool { return seat.Bot != "" })%2]
	}
	c.seatBot(seatID, kind, c.tokens, c.Now)
	c.result.Ack.SeatID = &seatID
	return c.countLateJoin()
}

func (s *State) seatBot(seatID int, kind rooms.BotKind, source TokenSource, now int64) {
	botID := source.NewBotID()
	s.Seats[seatID] = Seat{Status: rooms.SeatReady, Since: now, UserID: botID, Name: s.makeUniqueName(botID, kind.GetName()), Bot: kind}
}

func (c *change) removeOccupant() *rooms.RequestError {
	seat := c.Seats[c.Request.SeatID]
	switch {
	case seat.IsEmpty() || seat.Status == rooms.SeatLeft:
		return errSeatEmpty
	case c.Request.Type == rooms.RequestRemoveBot && seat.Bot == "":
		return rooms.NewRequestError(rooms.CodeForbidden, "That is not a bot. Send room.kick to remove a player.")
	case seat.UserID == c.UserID:
		return rooms.NewRequestError(rooms.CodeForbidden, "Send room.leave to give up your own seat.")
	case seat.UserID == c.OwnerID && seat.Status != rooms.SeatSitOut:
		return rooms.NewRequestError(rooms.CodeForbidden, "The owner may be back in a moment, and cannot be removed yet.").WithReason("ownerProtected")
	case seat.Bot == "":
		c.RemovedUsers = c.RemovedUsers.append(rooms.User{UserID: seat.UserID, DisplayName: seat.Name}, maxRemovedUsers)
	}
	c.vacateSeat(seat.UserID)
	c.releaseLock(seat.UserID)
	c.result.Ack.SeatID = new(c.Request.SeatID)
	return nil
}

func (c *change) readmitUser() *rooms.RequestError {
	c.RemovedUsers = removeUser(c.RemovedUsers, c.Request.TargetUserID)
	return nil
}

func (c *change) transferOwnership() *rooms.RequestError {
	seat := &c.Seats[c.Request.SeatID]
	if !seat.IsOccupied() {
		return errSeatEmpty
	}
	c.OwnerID, c.result.Ack.SeatID = seat.UserID, new(c.Request.SeatID)
	return rejectUnless(seat.Bot == "", rooms.CodeForbidden, "A bot cannot own a room.")
}
