package audit

import (
	"encoding"

	"felt/protocol/holdem"
	"felt/protocol/phh"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// AppendPHH appends the hand, with the report's cards and no others, as [phh.Append] does.
func (report *HandReport) AppendPHH(dst []byte, files Files, tableNumber int) ([]byte, error) {
	record := phh.Record{
		Setup: holdem.Setup{Button: report.ButtonSeatID, SmallBlind: report.SmallBlind, BigBlind: report.BigBlind, DeadSmallBlind: report.DeadSmallBlind},
		Event: "Felt room " + report.RoomCode, Hand: int64(report.HandNumber),
	}
	var c converter
	for _, p := range report.Participants {
		seat := c.checkSeat(p.SeatID)
		record.Setup.Stacks[seat], record.Names[seat] = p.Stack, p.DisplayName
		if len(p.HoleCards) == len(record.Holes[seat]) {
			c.parseText(&record.Holes[seat][0], p.HoleCards[0])
			c.parseText(&record.Holes[seat][1], p.HoleCards[1])
			record.Visible = record.Visible.With(seat)
		}
	}
	for _, post := range report.Posts {
		record.Setup.Posts[c.checkSeat(post.SeatID)] = post.Amount
	}
	c.addHouseBets(&record.Setup, &report.HouseBets)
	for _, shown := range report.Settlement.Reveals {
		record.Shown = record.Shown.With(c.checkSeat(shown.SeatID))
	}
	for _, final := range report.Settlement.FinalStacks {
		record.FinalStacks[c.checkSeat(final.SeatID)] = final.Stack
	}
	record.Board = c.parseBoard(report.Settlement.Community)
	if boards := report.Settlement.Boards; len(boards) > 1 {
		record.SecondBoard = c.parseBoard(boards[1])
	}
	record.Moves = c.parseMoves(files[EventsFile])
	if c.isDamaged {
		return dst, ErrDamaged
	}
	text, err := phh.Append(dst, tableNumber, &record)
	if err != nil {
		return dst, ErrDamaged
	}
	return text, nil
}

// converter parses the files' values into holdem types, and records whether any was invalid.
type converter struct{ isDamaged bool }

func (c *converter) checkSeat(seatID int) int {
	if seatID < 0 || seatID >= holdem.MaxSeats {
		c.isDamaged = true
		return 0
	}
	return seatID
}

func (c *converter) parseText(target encoding.TextUnmarshaler, text string) {
	c.isDamaged = target.UnmarshalText([]byte(text)) != nil || c.isDamaged
}

func (c *converter) parseBoard(names []string) []holdem.Card {
	board := make([]holdem.Card, len(names))
	for i, name := range names {
		c.parseText(&board[i], name)
	}
	return board
}

func (c *converter) addHouseBets(setup *holdem.Setup, bets *rooms.HouseBets) {
	setup.BombPot, setup.TrimAntes = bets.BombPot, len(bets.Antes) > 0 && !bets.BigBlindAnte
	// bets.Antes has the amounts that were paid. A setup has the full ante for a short stack too.
	var fullAnte int64
	for _, ante := range bets.Antes {
		fullAnte = max(fullAnte, ante.Amount)
	}
	for _, ante := range bets.Antes {
		setup.Antes[c.checkSeat(ante.SeatID)] = fullAnte
	}
	if straddle := bets.Straddle; straddle != nil {
		setup.Straddles[c.checkSeat(straddle.SeatID)], setup.StraddleSetsMinRaise = straddle.Amount, true
	}
}

func (c *converter) parseMoves(events []byte) (moves []holdem.Move) {
	street := holdem.Preflop
	for _, line := range splitLines(trimBOM(events)) {
		var step Step
		c.isDamaged = decodeJSON(line, &step) != nil || c.isDamaged
		isAction := step.EventType == table.EventActionApplied || step.EventType == table.EventAutoAction
		if step.EventType == table.EventStreetAdvanced {
			street++
		} else if isAction && step.SeatID != nil && step.Amount != nil {
			move := holdem.Move{Seat: c.checkSeat(*step.SeatID), Street: street, To: *step.Amount, AllIn: step.AllIn}
			c.parseText(&move.Kind, string(step.Action))
			moves = append(moves, move)
		}
	}
	return moves
}
