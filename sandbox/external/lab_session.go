package external

import (
	"crypto/rand"
	"net"
	"time"

	"felt/protocol/arena"
	"felt/protocol/holdem"
	"felt/protocol/lab"
	"felt/protocol/wire"
)

const (
	labTableID = "offline"
	labBotID   = "offline-bot"
)

// labSession encodes an instance's matches as lab-v1. The bot has its seat from the start.
type labSession struct {
	seat  int
	token string

	matchID           string
	totals            lab.Totals
	requestID         string
	expiredRequestIDs map[string]bool
	record            lab.Record
	viewer            lab.Viewer
}

func newLabSession(seat int) session {
	return &labSession{seat: seat, token: "lab_" + rand.Text(), expiredRequestIDs: map[string]bool{}}
}

func (s *labSession) buildCommand(command string, address *net.TCPAddr) (string, []string) {
	return command, []string{"FELT_URL=ws://" + address.String() + labSocketPath, "FELT_TOKEN=" + s.token}
}

func (s *labSession) hasMatchBoundaries() bool { return true }

func (s *labSession) appendMatchStart(output []byte, handCount int) []byte {
	s.matchID, s.totals = rand.Text(), lab.Totals{}
	return wire.AppendFrame(output, &lab.MatchStarted{Type: lab.TypeMatchStarted, TableID: labTableID, MatchID: s.matchID, Hands: handCount, Seat: s.seat})
}

func (s *labSession) appendMatchEnd(output []byte) []byte {
	return wire.AppendFrame(output, &lab.MatchFinished{
		Type: lab.TypeMatchFinished, TableID: labTableID, MatchID: s.matchID, Ending: lab.EndedComplete, Score: s.totals.ComputeScore(),
	})
}

func (s *labSession) appendRequest(output []byte, game *holdem.Game, log *arena.HandLog, deadline time.Time) []byte {
	s.requestID = rand.Text()
	return wire.AppendFrame(output, &lab.Request{
		Type: lab.TypeRequest, Protocol: lab.Protocol, TableID: labTableID, MatchID: s.matchID,
		RequestID: s.requestID, ExpiresAt: deadline.UnixMilli(), State: s.viewer.BuildState(game, s.buildRecord(game, log)),
	})
}

func (s *labSession) appendHandResult(output []byte, hand *arena.FinishedHand) []byte {
	record := s.buildRecord(hand.Game, &hand.HandLog)
	record.Showdown, record.Net = len(hand.Public.Reveals) > 0, int64(hand.Public.GetNet(0))
	s.totals.Add(record)
	return wire.AppendFrame(output, &lab.HandResult{Type: lab.TypeHandResult, MatchID: s.matchID, PlayedHand: s.viewer.BuildPlayedHand(record, holdem.NoSeat)})
}

// buildRecord returns a record that is valid until the next call.
func (s *labSession) buildRecord(game *holdem.Game, log *arena.HandLog) *lab.Record {
	s.record = lab.Record{
		Number: log.N, Button: log.Setup.Button, Holes: [2][2]holdem.Card{game.GetHoleCards(0), game.GetHoleCards(1)}, Board: game.GetBoard(),
		Moves: s.record.Moves[:0], Stakes: lab.Stakes{Stack: log.Setup.Stacks[0], SmallBlind: log.Setup.SmallBlind, BigBlind: log.Setup.BigBlind},
	}
	for index, move := range log.Moves {
		s.record.Moves = append(s.record.Moves, lab.Move{Move: move, Timeout: log.AutoReasons[index] == arena.TimedOut})
	}
	return &s.record
}

func (s *labSession) handleMessage(text []byte, game *holdem.Game) (reply, error) {
	isHello, submission, parseError := lab.Parse(text)
	switch {
	case parseError != nil:
		return reply{response: wire.EncodeFrame(parseError), problem: parseError.Message}, nil
	case isHello:
		return reply{response: s.encodeAcceptance()}, nil
	case submission.RequestID != s.requestID:
		return reply{response: wire.EncodeFrame(lab.RejectClosedRequest(submission.RequestID, s.expiredRequestIDs[submission.RequestID]))}, nil
	}
	response := &lab.ActionResponse{Type: lab.TypeReceived, RequestID: s.requestID}
	if reason := submission.ValidateAction(game.GetLegal()); reason != "" {
		response.Type, response.Reason, response.Message = lab.TypeRejected, lab.IllegalAction, reason
		return reply{response: wire.EncodeFrame(response), problem: reason}, nil
	}
	return reply{action: new(submission.GetAction()), response: wire.EncodeFrame(response)}, nil
}

func (s *labSession) expireRequest() { s.expiredRequestIDs[s.requestID] = true }

func (s *labSession) encodeAcceptance() []byte {
	return wire.EncodeFrame(&lab.SeatAssignment{Type: lab.TypeAccepted, Protocol: lab.Protocol, BotID: labBotID, TableID: new(labTableID), Seat: new(s.seat)})
}
