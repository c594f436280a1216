package phh

import (
	"fmt"
	"math"

	"felt/protocol/holdem"
)

// maxUnrecordedRake is the largest fraction of the pot accepted as rake when
// winnings is all zeros. See [claim.isUnrecordedRake].
const maxUnrecordedRake = 0.1

// claim is the payout that a history states in finishing_stacks and winnings.
type claim struct {
	history     *History
	unit        scale
	stacks      seatChips
	stackSeats  holdem.SeatSet // seats whose starting and finishing stacks are both known
	winnings    seatChips
	hasWinnings bool // false if winnings is absent or all zeros
}

func newClaim(history *History, unit scale) claim {
	c := claim{history: history, unit: unit}
	for seat, stack := range history.FinishingStacks {
		if !math.IsInf(stack, 1) && !math.IsInf(history.StartingStacks[seat], 1) {
			c.stacks[seat], c.stackSeats = unit.toChips(stack), c.stackSeats.With(seat)
		}
	}
	for seat, amount := range history.Winnings {
		c.winnings[seat], c.hasWinnings = unit.toChips(amount), c.hasWinnings || amount > 0
	}
	return c
}

// matchesStacks reports whether paying received leads to finishing_stacks.
func (c *claim) matchesStacks(expected *payout, received *seatChips) bool {
	for seat := range c.stackSeats.All() {
		if !c.unit.isEqual(expected.stacks[seat]+received[seat], c.stacks[seat]) {
			return false
		}
	}
	return true
}

// findPaidSeats returns the seats that may have collected from a pot, according to the claim.
func (c *claim) findPaidSeats(expected *payout) (seats holdem.SeatSet) {
	for seat := range c.history.StartingStacks {
		isPaid := !c.hasWinnings || c.winnings[seat] > 0 && c.winnings[seat] != expected.returned[seat]
		if c.stackSeats.Has(seat) {
			isPaid = c.stacks[seat] > expected.stacks[seat]
		}
		if isPaid {
			seats = seats.With(seat)
		}
	}
	return seats
}

// findPaidLosers returns the seats that win no pot, yet have winnings above their uncalled bet.
func (c *claim) findPaidLosers(expected *payout) (seats holdem.SeatSet) {
	for seat := range c.history.Winnings {
		if expected.awardMasks[seat] == 0 && c.winnings[seat] > expected.returned[seat] {
			seats = seats.With(seat)
		}
	}
	return seats
}

func (c *claim) checkRecipients(expected *payout) error {
	if seats := c.findPaidLosers(expected); seats != 0 {
		return fmt.Errorf("winnings is %s, but p%d wins no pot", formatStacks(c.history.Winnings), seats.FindNext(holdem.NoSeat)+1)
	}
	return nil
}

// reconcileStacks returns what each seat received, or false if the claim contradicts expected.
func (c *claim) reconcileStacks(expected *payout) (received seatChips, ok bool) {
	for _, shares := range [...]*seatChips{&expected.shares, &expected.exactShares} {
		if c.matchesStacks(expected, shares) {
			return *shares, true
		}
	}
	received = c.computeReceived(expected)
	rake := expected.computeRake(c.unit, &received)
	return received, rake > 0 && expected.isValidAfterRake(c.unit, &received) &&
		(c.matchesWinnings(expected, &received) || c.isUnrecordedRake(expected, rake))
}

// computeReceived returns what the claim pays each seat from the pots: by
// finishing_stacks where it is known, and otherwise by winnings.
func (c *claim) computeReceived(expected *payout) (received seatChips) {
	for seat, winnings := range c.winnings {
		switch {
		case c.stackSeats.Has(seat):
			received[seat] = c.stacks[seat] - expected.stacks[seat]
		case winnings > math.Ceil(expected.exactShares[seat]):
			received[seat] = winnings - expected.returned[seat]
		default:
			received[seat] = winnings
		}
	}
	return received
}

// matchesWinnings reports whether winnings equals received. Some sites count a
// returned uncalled bet as winnings, and some do not.
func (c *claim) matchesWinnings(expected *payout, received *seatChips) bool {
	for seat, winnings := range c.winnings {
		stack := expected.stacks[seat] // included so that the tolerance covers the subtraction's rounding
		if !c.unit.isEqual(stack+received[seat], stack+winnings) &&
			!c.unit.isEqual(stack+received[seat]+expected.returned[seat], stack+winnings) {
			return false
		}
	}
	return c.hasWinnings
}

// isUnrecordedRake reports a raked hand with split or side pots whose winnings
// is all zeros, as in the Ongame hands of the PHH dataset.
func (c *claim) isUnrecordedRake(expected *payout, rake float64) bool {
	return c.history.Winnings != nil && !c.hasWinnings && expected.shareCount > 1 &&
		rake <= maxUnrecordedRake*expected.shares.computeSum()
}

func (c *claim) describeMismatch(finalStacks []float64) error {
	history := c.history
	err := fmt.Errorf("finishing_stacks is %s, but the hand ends on %s", formatStacks(history.FinishingStacks), formatStacks(finalStacks))
	if history.Winnings != nil {
		return fmt.Errorf("%w, and the difference is not a rake that agrees with winnings %s", err, formatStacks(history.Winnings))
	}
	return err
}
