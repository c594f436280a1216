package room

import (
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/storage/roomlog"
)

// FinishedRoomTTL is how long after its archiving the players of a finished room can reconnect and play again.
const FinishedRoomTTL = 24 * time.Hour

// Unloaded asks a room's parent to stop the room's actor. If the actor stopped
// itself, Terminated, a system message, could overtake this one.
type Unloaded struct {
	RoomID string
	// Stored is nil if the room was deleted.
	Stored *StoredRoom
}

// StoredRoom is what the parent keeps in memory of a finished room that has no actor.
type StoredRoom struct {
	FencingToken roomlog.FencingToken
	// UserIDs held seats at the end. Only their requests reload the room.
	UserIDs []string
	// Connections were attached when the room was unloaded.
	Connections []*actor.PID
	// ExpiresAt is when the room is deleted, in Unix milliseconds.
	ExpiresAt int64
}

func (r *Actor) buildStoredRoom() *StoredRoom {
	stored := &StoredRoom{
		FencingToken: r.outbox.fencingToken, UserIDs: r.state.ListSeatedUserIDs(), ExpiresAt: r.state.ArchivedAt + FinishedRoomTTL.Milliseconds(),
	}
	for _, connection := range r.state.ListConnections() {
		stored.Connections = append(stored.Connections, r.getPID(connection))
	}
	return stored
}

// GetStoredRoom returns nil unless the room, which Recover has just returned, was unloaded when it was stored.
func (r *Actor) GetStoredRoom() *StoredRoom {
	if !r.state.Unloaded {
		return nil
	}
	return r.buildStoredRoom()
}

// Delete removes a room that has no actor from storage.
func (s *Service) Delete(roomID string, fencingToken roomlog.FencingToken) {
	b := (&outbox{service: s, roomID: roomID, fencingToken: fencingToken}).newBatch()
	b.write.ShouldDelete = true
	b.submitToOutbox()
}
