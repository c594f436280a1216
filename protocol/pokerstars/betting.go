package pokerstars

import (
	"fmt"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/pasthand"
	"felt/protocol/table"
)

// bettingWriter writes the forced bets and the betting rounds.
type bettingWriter struct {
	*writer
	stacks, bets [holdem.MaxSeats]int64
	street       holdem.Street
	currentBet   int64
	previousSeat int
	actedSeats   holdem.SeatSet // on this street
	// The format has no fold out of turn, so the folds of leftSeats are postponed until their turns.
	leftSeats holdem.SeatSet
}

func (w *writer) writeBetting() {
	hand, b := w.hand, bettingWriter{writer: w}
	b.writeForcedBets()
	w.writeLine("*** HOLE CARDS ***")
	for seat := range hand.DealtIn.All() {
		if hand.Seats[seat].IsReader {
			w.writeLine("Dealt to %s %s", w.names[seat], formatCards(hand.Seats[seat].HoleCards))
		}
	}
	for actions := hand.Actions; ; {
		for ; len(actions) > 0 && actions[0].Street == b.street; actions = actions[1:] {
			b.writeAction(actions[0])
		}
		if b.endStreet(); b.street == hand.LastBettingStreet {
			return
		}
		b.street++
		b.currentBet, b.previousSeat, b.actedSeats, b.bets = 0, w.buttonSeat, 0, [holdem.MaxSeats]int64{}
		w.writeStreet("", hand.Boards[0], b.street)
	}
}

func (b *bettingWriter) writeForcedBets() {
	hand := b.hand
	for seat := range hand.DealtIn.All() {
		if b.stacks[seat] = hand.Seats[seat].StartStack; hand.Seats[seat].Ante > 0 {
			b.writePayment(seat, hand.Seats[seat].Ante, fmt.Sprintf("posts the ante $%d", hand.Seats[seat].Ante))
		}
	}
	if hand.BigBlindSeat == holdem.NoSeat {
		return
	}
	b.currentBet, b.previousSeat = hand.BigBlind, hand.BigBlindSeat
	b.writeBlind(hand.SmallBlindSeat, "small blind")
	for seat := range hand.DealtIn.IterateClockwiseAfter(hand.BigBlindSeat - 1) {
		if seat != hand.SmallBlindSeat && seat != hand.StraddleSeat {
			b.writeBlind(seat, "big blind")
		}
	}
	if hand.StraddleSeat != holdem.NoSeat {
		b.writeBlind(hand.StraddleSeat, "straddle")
		b.previousSeat = hand.StraddleSeat
	}
}

func (b *bettingWriter) writeBlind(seat int, blindName string) {
	if seat != holdem.NoSeat && b.hand.Seats[seat].Blind > 0 {
		b.writeBet(seat, b.hand.Seats[seat].Blind, fmt.Sprintf("posts %s $%d", blindName, b.hand.Seats[seat].Blind))
	}
}

// writePayment takes amount from the stack of seat, and writes description as its action.
func (b *bettingWriter) writePayment(seat int, amount int64, description string) {
	if b.stacks[seat] -= amount; b.stacks[seat] == 0 {
		description += " and is all-in"
	}
	b.writeLine("%s: %s", b.names[seat], description)
}

// writeBet is writePayment for live chips, which bring the bet of seat to streetTotal.
func (b *bettingWriter) writeBet(seat int, streetTotal int64, description string) {
	b.writePayment(seat, streetTotal-b.bets[seat], description)
	b.bets[seat], b.currentBet, b.bettorSeats = streetTotal, max(b.currentBet, streetTotal), b.bettorSeats.With(seat)
}

func (b *bettingWriter) writeAction(action pasthand.Action) {
	seat := action.Seat
	if action.AutoReason == table.AutoLeft {
		b.leftSeats = b.leftSeats.With(seat)
		return
	}
	for skippedSeat := range b.leftSeats.With(seat).IterateClockwiseAfter(b.previousSeat) {
		if skippedSeat == seat {
			break
		}
		b.writeFold(skippedSeat)
	}
	b.previousSeat, b.actedSeats = seat, b.actedSeats.With(seat)
	switch {
	case action.Kind == holdem.Fold:
		b.writeFold(seat)
	case action.Kind == holdem.Check:
		b.writeLine("%s: checks", b.names[seat])
	case action.Kind == holdem.Call:
		b.writeBet(seat, action.To, fmt.Sprintf("calls $%d", action.To-b.bets[seat]))
	case b.currentBet == 0:
		b.writeBet(seat, action.To, fmt.Sprintf("bets $%d", action.To))
	default:
		b.writeBet(seat, action.To, fmt.Sprintf("raises $%d to $%d", action.To-b.currentBet, action.To))
	}
}

func (b *bettingWriter) writeFold(seat int) {
	b.writeLine("%s: folds", b.names[seat])
	b.foldStreets[seat], b.leftSeats = b.street, b.leftSeats.Without(seat)
}

// endStreet writes the postponed folds that cannot wait for the next street, and the uncalled bet.
func (b *bettingWriter) endStreet() {
	for seat := range b.leftSeats.IterateClockwiseAfter(b.previousSeat) {
		if b.street == b.hand.LastBettingStreet || !b.actedSeats.Has(seat) || b.bets[seat] < b.currentBet {
			b.writeFold(seat)
		}
	}
	sortedBets := b.bets
	slices.Sort(sortedBets[:])
	if highest, second := sortedBets[holdem.MaxSeats-1], sortedBets[holdem.MaxSeats-2]; highest > second {
		seat := slices.Index(b.bets[:], highest)
		b.stacks[seat] += highest - second
		b.writeLine("Uncalled bet ($%d) returned to %s", highest-second, b.names[seat])
	}
}
