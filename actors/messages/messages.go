// Package messages defines the messages between connections and rooms.
// They are serializable, so the two actors can be on different nodes.
package messages

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/protocol/rooms"
	"felt/protocol/wire"
)

// Caller identifies the sender of a request.
type Caller struct {
	// Conn is nil for a house bot, which gets no response.
	Conn        *actor.PID `json:"connection"`
	UserID      string     `json:"userId"`
	DisplayName string     `json:"displayName"`
	// Serial distinguishes the response to this request from a late response to an earlier one.
	Serial uint64 `json:"serial"`
}

// Request is a client's request with its caller.
type Request struct {
	Caller        `json:"caller"`
	rooms.Request `json:"request"`
	// Throttled marks an action from a user who exceeded the rate limit; see table.Input.
	Throttled bool `json:"throttled,omitempty"`
	// Resync marks a session.reconnect that a connection generates to attach again. It needs
	// no token, does not shorten the turn, and its response is not forwarded to the client.
	Resync bool `json:"resync,omitempty"`
}

// Delivery holds the frames that one input produces for one socket. The parts are
// written in order, in one write. Sockets share the byte slices, so they are read-only.
type Delivery struct {
	Response []byte `json:"response,omitempty"`
	Shared   []byte `json:"shared,omitempty"`
	Private  []byte `json:"private,omitempty"`
	Closing  []byte `json:"closing,omitempty"`

	// Serial identifies the request that Response responds to. Code is its error code, or marks an idempotent replay.
	Serial uint64     `json:"serial,omitempty"`
	Code   rooms.Code `json:"code,omitempty"`
	// Route attaches the connection to a room if Response is set, and otherwise updates the attached room's PIDs.
	Route *Route `json:"route,omitempty"`
	// HandStarted makes the connection verify its user's identity again.
	HandStarted bool `json:"handStarted,omitempty"`

	// Releaser, if set, owns the delivery and its bytes.
	Releaser Releaser `json:"-"`
}

// Releaser owns pooled memory. Each recipient calls Release once to release its reference.
type Releaser interface{ Release() }

// Release releases d. The recipient must not use d afterwards.
func (d *Delivery) Release() {
	if d.Releaser != nil {
		d.Releaser.Release()
	}
}

// Route holds the PIDs of a room and its match, so that requests can bypass the lobby.
type Route struct {
	RoomID string     `json:"roomId"`
	Epoch  int64      `json:"epoch"`
	Room   *actor.PID `json:"room"`
	Match  *actor.PID `json:"match"`
	// IsSpectator makes the connection attach again with room.watch.
	IsSpectator bool `json:"spectator,omitempty"`
}

// RoomMoved notifies a connection that a room has detached it: the room was reloaded, or its link to the connection's node failed.
type RoomMoved struct {
	RoomID string `json:"roomId"`
}

// Accept returns the delivery that responds to r with ack.
func (r *Request) Accept(ack *rooms.Ack) *Delivery {
	return &Delivery{Serial: r.Serial, Code: ack.Code, Response: wire.EncodeFrame(ack)}
}

// Reject returns the delivery that responds to r with requestErr.
func (r *Request) Reject(requestErr *rooms.RequestError, now int64) *Delivery {
	return r.RespondWithError(new(r.BuildError(requestErr, now)))
}

// RespondWithError is Reject for an error response with additional fields.
func (r *Request) RespondWithError(response *rooms.Error) *Delivery {
	return &Delivery{Serial: r.Serial, Code: response.Code, Response: wire.EncodeFrame(response)}
}

// FindSeat queries the lobby for the room in which UserID is seated. The lobby sends SeatFound to Conn.
type FindSeat struct {
	Conn   *actor.PID
	UserID string
}

// SeatFound identifies the latest room in which the user is seated. It is empty if there is none.
type SeatFound struct {
	RoomID, RoomCode string
}

// ConnectionDetached notifies a room that Conn has detached: it joined another room, or the server is closing it for KickReason.
type ConnectionDetached struct {
	Conn       *actor.PID `json:"connection"`
	UserID     string     `json:"userId"`
	KickReason string     `json:"kickReason"`
}
