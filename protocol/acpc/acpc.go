// Package acpc encodes version 2.0.0 of the dealer protocol of the Annual Computer Poker Competition, for heads-up
// no-limit hold'em. Lines exclude their terminator.
package acpc

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"felt/protocol/holdem"
)

// StartingStack is the stack of the competition's game, whose blinds are 50 and 100. The protocol cannot transmit either.
const StartingStack = 20_000

// State is a hand after some of its moves, as one seat sees it.
type State struct {
	// HandNumber must be unique within a connection.
	HandNumber int
	Seat       int
	// Game is the hand after all Moves, on a seat's turn or settled. Its seats are 0 and 1.
	Game  *holdem.Game
	Moves []holdem.Move
	// MoveCount is the number of Moves that precede this state.
	MoveCount int
}

// Append appends the state's MATCHSTATE line to line.
func (s State) Append(line []byte) []byte {
	// Position 0 is the big blind, and position 1 is the button.
	seats := [2]int{1 - s.Game.GetButton(), s.Game.GetButton()}
	street, isShowdown := s.Game.GetStreet(), s.Game.IsDone() && s.Game.GetLiveSeats().Len() == 2
	if s.MoveCount < len(s.Moves) {
		street, isShowdown = s.Moves[s.MoveCount].Street, false
	}
	line = fmt.Appendf(line, "MATCHSTATE:%d:%d:", s.Seat^seats[0], s.HandNumber)
	line = append(appendBetting(line, s.Moves[:s.MoveCount], street), ':')
	for position, seat := range seats {
		if position > 0 {
			line = append(line, '|')
		}
		if hole := s.Game.GetHoleCards(seat); seat == s.Seat || isShowdown {
			line = append(append(line, hole[0].String()...), hole[1].String()...)
		}
	}
	for index, card := range s.Game.GetBoard()[:street.GetBoardSize()] {
		if index == 0 || index >= holdem.Flop.GetBoardSize() {
			line = append(line, '/')
		}
		line = append(line, card.String()...)
	}
	return line
}

// appendBetting appends moves, with a separator for each street up to lastStreet.
func appendBetting(line []byte, moves []holdem.Move, lastStreet holdem.Street) []byte {
	var earlierStreetsTotal int64
	for street := holdem.Preflop; street <= lastStreet; street++ {
		if street > holdem.Preflop {
			line = append(line, '/')
		}
		var streetTotal int64
		for ; len(moves) > 0 && moves[0].Street == street; moves = moves[1:] {
			switch streetTotal = moves[0].To; moves[0].Kind {
			case holdem.Fold:
				line = append(line, 'f')
			case holdem.Raise:
				line = strconv.AppendInt(append(line, 'r'), earlierStreetsTotal+streetTotal, 10)
			default:
				line = append(line, 'c')
			}
		}
		earlierStreetsTotal += streetTotal
	}
	return line
}

// IsComment reports whether the receiver of line must ignore it.
func IsComment(line string) bool { return line == "" || line[0] == '#' || line[0] == ';' }

// CheckVersion returns an error unless line is the version line of a compatible client.
func CheckVersion(line string) error {
	if !strings.HasPrefix(line, "VERSION:2.0.") {
		return fmt.Errorf("its first line is %.80q, expected VERSION:2.0.0", line)
	}
	return nil
}

var errMalformedAction = errors.New("an action is f, c, or r with the total for the hand, such as r300")

// ParseAction converts the action that ends a response, for the seat on turn in game. A raise may be outside the
// legal bounds. Like the competition's dealer, it accepts upper case, k for c, and b for r.
func ParseAction(text string, game *holdem.Game) (holdem.Action, error) {
	switch text = strings.ToLower(strings.TrimSpace(text)); {
	case text == "":
		return holdem.Action{}, errMalformedAction
	case text[0] == 'f':
		return holdem.Action{Kind: holdem.Fold}, nil
	case (text[0] == 'c' || text[0] == 'k') && game.GetLegal().Call == 0:
		return holdem.Action{Kind: holdem.Check}, nil
	case text[0] == 'c' || text[0] == 'k':
		return holdem.Action{Kind: holdem.Call}, nil
	}
	handTotal, err := strconv.ParseInt(text[1:], 10, 32)
	if err != nil || (text[0] != 'r' && text[0] != 'b') {
		return holdem.Action{}, errMalformedAction
	}
	player := game.GetPlayer(game.GetActor())
	return holdem.Action{Kind: holdem.Raise, To: max(1, handTotal-(player.Total-player.Bet))}, nil
}
