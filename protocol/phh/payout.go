package phh

import (
	"math"
	"slices"

	"felt/protocol/holdem"
)

// seatChips is a chip count for each seat. Counts have fractions where a pot is
// divided exactly.
type seatChips [holdem.MaxPlayers]float64

func (c *seatChips) computeSum() (sum float64) {
	for _, chips := range c {
		sum += chips
	}
	return sum
}

// payout is the distribution of the pots under the rules, before any rake.
type payout struct {
	stacks      seatChips // before the pots are paid, and after an uncalled bet is returned
	returned    seatChips // the uncalled bet
	shares      seatChips // in whole chips
	exactShares seatChips // with no odd chips

	// awardMasks has a bit for each award that the seat shares. An award is one
	// pot on one board; those past the 64th reuse a bit.
	awardMasks [holdem.MaxPlayers]uint64
	awardCount int
	shareCount int // the number of winners, summed over the awards
}

func (p *payout) addAward(award holdem.Award, exactAmount float64) {
	for seat := range award.Winners.All() {
		p.shares[seat] += float64(award.GetShare(seat))
		p.exactShares[seat] += exactAmount / float64(award.Winners.Len())
		p.awardMasks[seat] |= 1 << (p.awardCount % 64)
		p.shareCount++
	}
	p.awardCount++
}

// computeRake returns the chips in the pots that nobody received.
func (p *payout) computeRake(unit scale, received *seatChips) float64 {
	rake := p.shares.computeSum() - received.computeSum()
	if unit.isEqual(math.Round(rake)/holdem.MaxPlayers, rake/holdem.MaxPlayers) { // each share may be rounded
		rake = math.Round(rake)
	}
	return rake
}

// computeOddChip returns the smallest unit in which the site divided the pots: 5
// cents if every amount in received is a multiple of that, and otherwise 1 chip.
func computeOddChip(unit scale, received *seatChips) float64 {
	const centScale, nickel = 100, 5
	if unit != centScale || slices.ContainsFunc(received[:], func(chips float64) bool { return int64(chips)%nickel != 0 }) {
		return 1
	}
	return nickel
}

// isValidAfterRake reports whether received is the payout less a rake: every
// winner gets a positive amount up to their share, nobody else gets any, and
// the winners of one pot pay its rake equally, apart from odd chips.
func (p *payout) isValidAfterRake(unit scale, received *seatChips) bool {
	tolerance := float64(p.shareCount-p.awardCount)*computeOddChip(unit, received) + 1e-6
	for seat, chips := range received {
		share := p.exactShares[seat]
		if share == 0 && unit.isEqual(chips, 0) {
			continue
		}
		if share == 0 || chips < 0 || chips == 0 && share >= 1 || chips > share+tolerance {
			return false
		}
		for otherSeat, otherChips := range received {
			sharesEveryAward := p.awardMasks[seat]&^p.awardMasks[otherSeat] == 0
			otherRake := p.exactShares[otherSeat] - otherChips
			if sharesEveryAward && (otherChips < chips-tolerance || otherRake < share-chips-tolerance) {
				return false
			}
		}
	}
	return true
}

// computeUnpaid returns the stacks after the last action, as a payout of nothing.
// With returnUncalledBet, a betting round that is over gives back its uncalled bet.
func (r *replay) computeUnpaid(returnUncalledBet bool) (unpaid payout) {
	for seat := range r.playerCount {
		unpaid.stacks[seat] = float64(r.hand.GetPlayer(seat).Stack)
	}
	if seat, chips := r.hand.GetReturnedBet(); chips > 0 {
		unpaid.returned[seat] = float64(chips)
	}
	if returnUncalledBet && r.hand.GetPhase() != holdem.Betting {
		seat, chips := r.hand.FindUncalledBet()
		unpaid.stacks[seat] += float64(chips)
		unpaid.returned[seat] += float64(chips)
	}
	return unpaid
}

// isPayable reports whether all betting and dealing is over.
func (r *replay) isPayable() bool {
	phase := r.hand.GetPhase()
	return (phase == holdem.Paying || phase == holdem.Revealing) && !r.hasIncompleteExtraBoard()
}

// canStopUnpaid reports whether finishing_stacks may exclude the pot: an action
// is still due, or unknown board cards leave the winner open.
func (r *replay) canStopUnpaid() bool {
	if r.hand.GetPhase() != holdem.Paying || r.hasIncompleteExtraBoard() {
		return true
	}
	showdown := newShowdown(r)
	return !showdown.isDetermined()
}
