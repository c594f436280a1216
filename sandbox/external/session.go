package external

import (
	"net"
	"time"

	"felt/protocol/arena"
	"felt/protocol/holdem"
)

// session is the dealer's side of one protocol, for one instance. The append methods add encoded messages to output.
type session interface {
	// buildCommand returns the shell command and the additional environment of a process that must connect to address.
	buildCommand(command string, address *net.TCPAddr) (fullCommand string, environment []string)
	// serveConnections passes the program's connections and messages to emit, until listener is closed.
	// It runs concurrently with the other methods.
	serveConnections(listener net.Listener, emit func(event))
	// closeConnection notifies the program that no match follows.
	closeConnection(connection net.Conn)
	// hasMatchBoundaries reports whether the program is notified of the end of a match, and so may exit there.
	hasMatchBoundaries() bool

	appendMatchStart(output []byte, handCount int) []byte
	// appendRequest opens a request for the action of the seat on turn.
	appendRequest(output []byte, game *holdem.Game, log *arena.HandLog, deadline time.Time) []byte
	appendHandResult(output []byte, hand *arena.FinishedHand) []byte
	appendMatchEnd(output []byte) []byte

	// handleMessage interprets a message that arrives while a request is open. An error aborts the match.
	handleMessage(text []byte, game *holdem.Game) (reply, error)
	// expireRequest closes the open request at its deadline.
	expireRequest()
}

// reply is the effect of one message of a program.
type reply struct {
	// action is set if the message answers the open request.
	action *holdem.Action
	// response is sent back: with the next request if action is set, and otherwise at once.
	response []byte
	// problem describes a message that was invalid, and not merely late.
	problem string
}

type eventKind int

const (
	// eventConnected follows the protocol's handshake.
	eventConnected eventKind = iota
	eventMessage
	eventDisconnected
	// eventFailed is a protocol violation from which the program cannot recover.
	eventFailed
)

// event is an input from one of a program's connections.
type event struct {
	kind       eventKind
	connection net.Conn
	text       []byte
	err        error
}
