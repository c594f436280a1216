package holdem

import (
	"iter"
	"math/bits"
)

const (
	// MaxSeats is the size of Felt's own tables, and of a [Game]. Seats are
	// numbered clockwise from 0, and any of them may be empty.
	MaxSeats = 9
	// MaxPlayers is the seat count of a [Hand], which also replays histories
	// from ten-seat tables.
	MaxPlayers = 10
	// NoSeat is the seat number that means no seat.
	NoSeat = -1
)

// SeatSet is a set of seats, one bit each.
type SeatSet uint16

// Has reports whether seat is in the set.
func (s SeatSet) Has(seat int) bool { return s>>uint(seat)&1 != 0 }

// Len returns the number of seats in the set.
func (s SeatSet) Len() int { return bits.OnesCount16(uint16(s)) }

// With returns the set with seat added.
func (s SeatSet) With(seat int) SeatSet { return s | 1<<uint(seat) }

// Without returns the set with seat removed.
func (s SeatSet) Without(seat int) SeatSet { return s &^ (1 << uint(seat)) }

// All yields the seats in ascending order.
func (s SeatSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros16(uint16(rest))) {
				return
			}
		}
	}
}

// FindNext returns the first member clockwise from seat, which is seat itself
// only if there is no other, or NoSeat if the set is empty.
func (s SeatSet) FindNext(seat int) int {
	if s == 0 {
		return NoSeat
	}
	if later := s &^ (1<<uint(seat+1) - 1); later != 0 {
		s = later
	}
	return bits.TrailingZeros16(uint16(s))
}

// IterateClockwiseAfter yields every member once, starting with FindNext(seat).
func (s SeatSet) IterateClockwiseAfter(seat int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for remaining, next := s, seat; remaining != 0; remaining = remaining.Without(next) {
			if next = remaining.FindNext(next); !yield(next) {
				return
			}
		}
	}
}

// findBlindSeats returns who posts the blinds. Heads-up, the button posts the small one.
func findBlindSeats(dealtIn SeatSet, button int) (small, big int) {
	small = button
	if dealtIn.Len() > 2 {
		small = dealtIn.FindNext(button)
	}
	return small, dealtIn.FindNext(small)
}

// FindNextButton returns the button of the next hand: the next player dealt in, or
// the one after if that would make someone post the big blind twice consecutively.
// For a first hand pass NoSeat twice, which gives the lowest seat dealt in.
func FindNextButton(dealtIn [MaxSeats]bool, lastButton, lastBigBlind int) int {
	var seats SeatSet
	for seat, in := range dealtIn {
		if in {
			seats = seats.With(seat)
		}
	}
	button := seats.FindNext(lastButton)
	if _, big := findBlindSeats(seats, button); big == lastBigBlind {
		return seats.FindNext(button)
	}
	return button
}
