package external

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"felt/protocol/acpc"
	"felt/protocol/arena"
	"felt/protocol/holdem"
)

// acpcSession presents all matches of an instance as one ACPC match.
type acpcSession struct {
	seat       int
	handNumber int
	// sentStateCount is the number of states of the open hand that have been appended.
	sentStateCount int
	// requestPrefix is the state of the open request and a colon.
	requestPrefix   string
	expiredPrefixes map[string]bool
}

func newACPCSession(seat int) session {
	return &acpcSession{seat: seat, expiredPrefixes: map[string]bool{}}
}

func (s *acpcSession) buildCommand(command string, address *net.TCPAddr) (string, []string) {
	return fmt.Sprintf("%s %s %d", command, address.IP, address.Port), nil
}

// serveConnections serves one connection, because the protocol has no reconnection. A line may end with CRLF or LF.
func (s *acpcSession) serveConnections(listener net.Listener, emit func(event)) {
	connection, err := listener.Accept()
	if err != nil {
		return
	}
	defer func() { _ = connection.Close() }()
	lines := bufio.NewScanner(connection)
	for hasVersion := false; lines.Scan(); {
		switch {
		case acpc.IsComment(lines.Text()):
		case hasVersion:
			emit(event{kind: eventMessage, text: bytes.Clone(lines.Bytes())})
		default:
			if err := acpc.CheckVersion(lines.Text()); err != nil {
				emit(event{kind: eventFailed, err: err})
				return
			}
			hasVersion = true
			emit(event{kind: eventConnected, connection: connection})
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		emit(event{kind: eventFailed, err: fmt.Errorf("it sent a line of over %d bytes", bufio.MaxScanTokenSize)})
	}
	emit(event{kind: eventDisconnected, connection: connection})
}

func (s *acpcSession) closeConnection(connection net.Conn) {
	_ = connection.(*net.TCPConn).CloseWrite() // The program may have exited already.
}

func (s *acpcSession) hasMatchBoundaries() bool { return false }

func (s *acpcSession) appendMatchStart(output []byte, _ int) []byte { return output }

func (s *acpcSession) appendMatchEnd(output []byte) []byte { return output }

func (s *acpcSession) appendRequest(output []byte, game *holdem.Game, log *arena.HandLog, _ time.Time) []byte {
	output, lastState := s.appendNewStates(output, game, log.Moves)
	s.requestPrefix = string(lastState) + ":"
	return output
}

func (s *acpcSession) appendHandResult(output []byte, hand *arena.FinishedHand) []byte {
	output, _ = s.appendNewStates(output, hand.Game, hand.Moves)
	s.handNumber, s.sentStateCount = s.handNumber+1, 0
	return output
}

// appendNewStates appends the state after the deal and after each move, except those that it has appended before.
func (s *acpcSession) appendNewStates(output []byte, game *holdem.Game, moves []holdem.Move) (extended, lastState []byte) {
	for ; s.sentStateCount <= len(moves); s.sentStateCount++ {
		lastState = acpc.State{HandNumber: s.handNumber, Seat: s.seat, Game: game, Moves: moves, MoveCount: s.sentStateCount}.Append(lastState[:0])
		output = append(append(output, lastState...), "\r\n"...)
	}
	return output, lastState
}

func (s *acpcSession) handleMessage(text []byte, game *holdem.Game) (reply, error) {
	line := string(text)
	actionText, isAnswer := strings.CutPrefix(line, s.requestPrefix)
	if !isAnswer {
		if s.expiredPrefixes[line[:strings.LastIndexByte(line, ':')+1]] {
			return reply{}, nil
		}
		return reply{problem: fmt.Sprintf("%.200q does not start with the current state, %s", line, s.requestPrefix)}, nil
	}
	action, err := acpc.ParseAction(actionText, game)
	if err != nil {
		return reply{}, fmt.Errorf("it sent the action %.40q, but %w", actionText, err)
	}
	return reply{action: &action}, nil
}

func (s *acpcSession) expireRequest() { s.expiredPrefixes[s.requestPrefix] = true }
