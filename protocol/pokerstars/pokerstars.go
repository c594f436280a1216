// Package pokerstars writes hands in the text format of PokerStars cash games, which trackers import. One chip is $1.
package pokerstars

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // a container image may have no zone files

	"felt/protocol/holdem"
	"felt/protocol/pasthand"
)

const timeLayout = "2006/01/02 15:04:05"

// easternTime is the zone of the timestamp that trackers read. Loading cannot fail, because the zone data is embedded.
var easternTime, _ = time.LoadLocation("America/New_York")

// ComputeHandID returns the numeric id of a hand: nine digits derived from roomID, followed by six for handNumber.
// Trackers recognize imported hands by it, so it must never change. It is exact as a float64, and longer than PokerStars' own ids.
func ComputeHandID(roomID string, handNumber int) uint64 {
	digest := sha256.Sum256([]byte(roomID))
	return (100_000_000+binary.BigEndian.Uint64(digest[:])%900_000_000)*1_000_000 + uint64(handNumber)
}

// Append appends hand to dst, followed by the blank lines that separate hands.
func Append(dst []byte, hand *pasthand.Hand) []byte {
	w := writer{text: dst, hand: hand, names: buildNames(hand)}
	// The format has no dead button. The last seat dealt in up to the button gives the same order of action.
	for seat := range hand.DealtIn.IterateClockwiseAfter(hand.ButtonSeat) {
		w.buttonSeat = seat
	}
	w.writeHeader()
	w.writeBetting()
	w.writeRunOut()
	w.writePayout()
	w.writeSummary()
	return append(w.text, "\n\n\n"...)
}

type writer struct {
	text       []byte
	hand       *pasthand.Hand
	names      [holdem.MaxSeats]string
	buttonSeat int

	// foldStreets has the street on which each fold was written.
	foldStreets [holdem.MaxSeats]holdem.Street
	// bettorSeats have put live chips in the pot.
	bettorSeats holdem.SeatSet
}

func (w *writer) writeLine(format string, arguments ...any) {
	w.text = append(fmt.Appendf(w.text, format, arguments...), '\n')
}

func (w *writer) writeHeader() {
	hand, startedAt := w.hand, time.UnixMilli(w.hand.StartedAt)
	w.writeLine("PokerStars Hand #%d:  Hold'em No Limit ($%d/$%d USD) - %s UTC [%s ET]", ComputeHandID(hand.RoomID, hand.Number),
		hand.SmallBlind, hand.BigBlind, startedAt.UTC().Format(timeLayout), startedAt.In(easternTime).Format(timeLayout))
	w.writeLine("Table 'Felt %s' %d-max Seat #%d is the button", hand.RoomID, holdem.MaxSeats, w.buttonSeat+1)
	for seat := range hand.DealtIn.All() {
		w.writeLine("Seat %d: %s ($%d in chips)", seat+1, w.names[seat], hand.Seats[seat].StartStack)
	}
}

// getBoardPrefix returns the word that distinguishes the lines of two boards, or "" if the hand has one.
func (w *writer) getBoardPrefix(boardIndex int) string {
	if len(w.hand.Boards) == 1 {
		return ""
	}
	return [...]string{"FIRST ", "SECOND "}[boardIndex]
}

func (w *writer) writeStreet(prefix string, board []holdem.Card, street holdem.Street) {
	previousSize := (street - 1).GetBoardSize()
	cards := formatCards(board[previousSize:street.GetBoardSize()])
	if street > holdem.Flop {
		cards = formatCards(board[:previousSize]) + " " + cards
	}
	w.writeLine("*** %s%s *** %s", prefix, strings.ToUpper(street.String()), cards)
}

func (w *writer) writeRunOut() {
	for boardIndex, board := range w.hand.Boards {
		for street := w.hand.LastBettingStreet + 1; street.GetBoardSize() <= len(board); street++ {
			w.writeStreet(w.getBoardPrefix(boardIndex), board, street)
		}
	}
}

func formatCards(cards []holdem.Card) string {
	return "[" + strings.Join(holdem.AppendNames(nil, cards), " ") + "]"
}
