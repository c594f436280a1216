package roomstate

import (
	"hash/maphash"
	"slices"

	"felt/protocol/rooms"
)

const (
	// IdempotencyWindowMs is how long a repeated request gets its first ack instead of being applied again.
	IdempotencyWindowMs = 60_000
	maxCacheEntries     = 128
)

// IdempotencyCache holds a room's recently accepted commands. Every room has
// one, so an entry is only a hash and the part of the ack that varies.
type IdempotencyCache []cacheEntry

type cacheEntry struct {
	key        uint64
	acceptedAt int64
	seatID     int8 // -1 if the ack had none
}

var cacheKeySeed = maphash.MakeSeed()

// computeCacheKey hashes the request's fields as well as its requestId, because
// a client that numbers its requests starts from 1 on each socket.
func computeCacheKey(command *Command) uint64 {
	request := command.Request
	key := struct {
		userID, requestID string
		connection        ConnectionID
		requestType       rooms.RequestType
		seat              int
		ready             bool
	}{userID: command.UserID, requestID: request.RequestID, requestType: request.Type, seat: request.SeatID, ready: request.Ready}
	if request.Type == rooms.RequestReady || request.Type == rooms.RequestUnready {
		key.connection = command.Connection // a disconnection clears readiness, so a new connection must set it again
	}
	if request.SeatIndex != nil {
		key.seat = 1 + *request.SeatIndex
	}
	return maphash.Comparable(cacheKeySeed, key)
}

// Add records that command was accepted with ack, if its policy is idempotent.
func (c *IdempotencyCache) Add(command *Command, ack *rooms.Ack) {
	if !GetPolicy(command.Request.Type).isIdempotent || ack.Status == rooms.StatusPending {
		return
	}
	if len(*c) == maxCacheEntries {
		*c = slices.Delete(*c, 0, 1)
	}
	entry := cacheEntry{key: computeCacheKey(command), acceptedAt: command.Now, seatID: -1}
	if ack.SeatID != nil {
		entry.seatID = int8(*ack.SeatID)
	}
	*c = append(*c, entry)
}

// FindAck removes expired entries, and returns the first ack of a repeated command, or nil if command must be applied.
func (c *IdempotencyCache) FindAck(command *Command, state *State) *rooms.Ack {
	*c = slices.DeleteFunc(*c, func(entry cacheEntry) bool { return command.Now-entry.acceptedAt >= IdempotencyWindowMs })
	key := computeCacheKey(command)
	index := slices.IndexFunc(*c, func(entry cacheEntry) bool { return entry.key == key })
	if index < 0 {
		return nil
	}
	ack := command.Request.BuildAck(command.Now)
	if seatID := int((*c)[index].seatID); seatID >= 0 {
		ack.SeatID = &seatID
	}
	switch command.Request.Type {
	case rooms.RequestCreate, rooms.RequestJoin:
		if seat := &state.Seats[*ack.SeatID]; seat.UserID == command.UserID && seat.Status != rooms.SeatLeft {
			return nil // applying it again returns the same seat and token, and attaches a new connection
		}
		ack.RoomID, ack.RoomCode = state.ID, state.Code
	case rooms.RequestReady, rooms.RequestUnready:
		ack.Ready = new(command.Request.Ready)
	case rooms.RequestStart:
		ack.MatchID = state.GetMatchID()
	default:
	}
	return &ack
}
