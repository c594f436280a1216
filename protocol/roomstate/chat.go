package roomstate

import (
	"strings"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// This file has the handlers for chat and spectators.

// maxChatEntries is the length of State.Chat, which is rewritten with each message.
const maxChatEntries = 30

func (c *change) sendChat() *rooms.RequestError {
	switch {
	case strings.TrimSpace(c.Request.Text) == "":
		return rooms.NewRequestError(rooms.CodeBadRequest, "text must not be blank.")
	case !c.Settings.Chat:
		return rooms.NewRequestError(rooms.CodeForbidden, "Chat is turned off in this room.").WithReason("chatOff")
	case findUser(c.MutedUsers, c.UserID) >= 0:
		return rooms.NewRequestError(rooms.CodeForbidden, "The host has muted you.").WithReason("muted")
	}
	entry := rooms.ChatEntry{ID: 1, UserID: c.UserID, DisplayName: c.getOwnSeat().Name, Text: c.Request.Text, SentAt: c.Now}
	if entries := c.Chat.getItems(); len(entries) > 0 {
		entry.ID += entries[len(entries)-1].ID
	}
	c.Chat, c.result.Effect = c.Chat.append(entry, maxChatEntries), CommitChat
	c.result.Chat = &rooms.ChatMessage{Envelope: rooms.NewEnvelope(rooms.TypeChatMessage, c.Now), RoomID: c.ID, ChatEntry: entry}
	return nil
}

func (c *change) setMuted() *rooms.RequestError {
	userID := c.Request.TargetUserID
	if c.MutedUsers = removeUser(c.MutedUsers, userID); !c.Request.Enabled {
		return nil
	}
	seatID := c.FindSeat(userID)
	if seatID == holdem.NoSeat {
		return rooms.NewRequestError(rooms.CodeNotSeated, "That user has no seat here.")
	}
	c.MutedUsers = c.MutedUsers.append(rooms.User{UserID: userID, DisplayName: c.Seats[seatID].Name}, table.MaxPlayers)
	return nil
}

// BuildChatHistory returns nil if there is nothing to send.
func (s *State) BuildChatHistory(now int64) *rooms.ChatHistory {
	if !s.Settings.Chat || s.Chat == nil {
		return nil
	}
	return &rooms.ChatHistory{Envelope: rooms.NewEnvelope(rooms.TypeChatHistory, now), RoomID: s.ID, Messages: *s.Chat}
}

func (c *change) watchRoom() *rooms.RequestError {
	switch {
	case !c.Settings.Spectators:
		return rooms.NewRequestError(rooms.CodeForbidden, "This room admits no spectators.").WithReason("spectatorsOff")
	case c.HasConnection(c.Connection):
		return rooms.NewRequestError(rooms.CodeForbidden, "You have a seat here. Send room.leave first.").WithReason("seated")
	}
	ack := &c.result.Ack
	c.result.Effect, ack.RoomID, ack.RoomCode, ack.MatchID = AddSpectator, c.ID, c.Code, c.GetMatchID()
	return nil
}
