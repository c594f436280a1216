package audit

import (
	"bytes"
	"strconv"

	"felt/protocol/holdem"
)

// Summaries are most of the files' bytes, so they are encoded directly from the game,
// without reflection. They contain only numbers and constants, which need no escaping.

// appendSummary appends the fields of a [HandSummary], without the enclosing braces.
func appendSummary(text []byte, game *holdem.Game) []byte {
	text = appendTable(text, game.GetStreet(), game.GetPot(), game.GetCurrentBet(), game.GetBoard())
	for seat := range game.GetDealtIn().All() {
		text = appendSeat(text, seat, game.GetPlayer(seat))
	}
	return closeArray(text)
}

func appendSummaryBeforeBlinds(text []byte, participants []Participant) []byte {
	text = appendTable(text, holdem.Preflop, 0, 0, nil)
	for _, p := range participants {
		text = appendSeat(text, p.SeatID, holdem.Player{Status: holdem.Active, Stack: p.Stack})
	}
	return closeArray(text)
}

func appendTable(text []byte, street holdem.Street, pot, currentBet int64, board []holdem.Card) []byte {
	text = append(append(text, `"street":"`...), street.String()...)
	text = appendNumber(text, `","pot":`, pot)
	text = appendNumber(text, `,"currentBet":`, currentBet)
	text = append(text, `,"community":[`...)
	for _, card := range board {
		text = append(append(append(text, '"'), card.String()...), `",`...)
	}
	return append(closeArray(text), `,"seats":[`...)
}

func appendSeat(text []byte, seat int, p holdem.Player) []byte {
	text = appendNumber(text, `{"seatId":`, int64(seat))
	text = appendNumber(text, `,"stack":`, p.Stack)
	text = appendNumber(text, `,"committed":`, p.Bet)
	return append(append(append(text, `,"status":"`...), p.Status.String()...), `"},`...)
}

func appendPots(text []byte, pots []holdem.Pot) []byte {
	text = append(text, '[')
	for _, pot := range pots {
		text = append(appendNumber(text, `{"amount":`, pot.Amount), `,"eligibleSeatIds":[`...)
		for seat := range pot.Eligible.All() {
			text = append(strconv.AppendInt(text, int64(seat), 10), ',')
		}
		text = append(closeArray(text), "},"...)
	}
	return closeArray(text)
}

func appendNumber(text []byte, prefix string, n int64) []byte {
	return strconv.AppendInt(append(text, prefix...), n, 10)
}

// closeArray replaces the trailing comma of an array with its closing bracket.
func closeArray(text []byte) []byte { return append(bytes.TrimSuffix(text, []byte{','}), ']') }
