package holdem

import "math"

// Pot is the main pot or a side pot.
type Pot struct {
	Amount   int64
	Eligible SeatSet
}

// Award is a pot as it was paid, or with two boards one half of it.
type Award struct {
	Amount  int64
	Winners SeatSet
	oddChip SeatSet // the winners who get one more than the others
	// PotIndex is 0 for the main pot, and BoardIndex 0 for the first board.
	PotIndex, BoardIndex uint8
}

// GetShare returns what one of the Winners gets.
func (a Award) GetShare(seat int) int64 {
	share := a.Amount / int64(a.Winners.Len())
	if a.oddChip.Has(seat) {
		share++
	}
	return share
}

// AppendPots appends the pots to dst, the main pot first. Only an all-in starts
// a new pot, and the amounts add up to GetPot, in the middle of a street too.
func (t *table) AppendPots(dst []Pot) []Pot {
	first := len(dst)
	eligible := t.live
	for counted := int64(0); counted < t.pot; {
		level := int64(math.MaxInt64)
		for seat := range (eligible &^ t.withChips).All() {
			level = min(level, t.getStake(seat))
		}
		var upToLevel int64
		for seat := range t.dealtIn.All() {
			upToLevel += t.dead[seat] + min(t.getStake(seat), level)
		}
		if eligible == 0 {
			// Those who bet above every remaining player have all left.
			dst[len(dst)-1].Amount += upToLevel - counted
		} else if upToLevel > counted || len(dst) == first {
			dst = append(dst, Pot{Amount: upToLevel - counted, Eligible: eligible})
		}
		counted = upToLevel
		for seat := range eligible.All() {
			if t.getStake(seat)+t.players[seat].Stack <= level {
				eligible = eligible.Without(seat)
			}
		}
	}
	return dst
}

// getStake returns the maximum that seat can win from each opponent.
func (t *table) getStake(seat int) int64 { return t.players[seat].Total - t.dead[seat] }

// GetAwards returns the pots as they were paid, the main pot first. An uncalled
// bet is not among them, so if all fold to a big blind without a small blind,
// the only award has Amount 0. The slice aliases the hand's state.
func (t *table) GetAwards() []Award { return t.awards[:t.awardCount:t.awardCount] }

// Strengths ranks each seat at a showdown. Values are 0 or more, and the highest wins.
type Strengths [MaxPlayers]int

func (t *table) settlePots() { t.payPots(t.evaluateShownHands(&t.board)) }

func (t *table) evaluateShownHands(board *[5]Card) (strengths Strengths) {
	if t.getClaimants().Len() > 1 {
		var cards [7]Card
		copy(cards[2:], board[:])
		for seat := range t.shown.All() {
			cards[0], cards[1] = t.holes[seat][0], t.holes[seat][1]
			strengths[seat] = int(Evaluate(cards[:]))
		}
	}
	return strengths
}

// payPots divides each pot equally between the boards, which have one Strengths each. The first board gets an odd chip.
func (t *table) payPots(boards ...Strengths) {
	t.endRound()
	var buffer [MaxPlayers]Pot
	for potIndex, pot := range t.AppendPots(buffer[:0]) {
		for boardIndex := range boards {
			remainingBoards := int64(len(boards) - boardIndex)
			amount := (pot.Amount + remainingBoards - 1) / remainingBoards
			pot.Amount -= amount
			t.payPot(amount, t.findWinners(pot.Eligible, &boards[boardIndex]), potIndex, boardIndex)
		}
	}
	if t.pot == 0 { // all folded to the only blind, which was returned uncalled
		t.payPot(0, t.getClaimants(), 0, 0)
	}
	t.pot, t.unpaid = 0, false
}

func (t *table) findWinners(eligible SeatSet, strengths *Strengths) (winners SeatSet) {
	best := -1
	for seat := range eligible.All() {
		strength := MaxPlayers + strengths[seat]
		if t.mucked.Has(seat) {
			// If all of a side pot's players muck, the last had already won it.
			strength = int(t.muckOrder[seat])
		}
		if strength > best {
			best, winners = strength, 0
		}
		if strength == best {
			winners = winners.With(seat)
		}
	}
	return winners
}

// SplitPot divides amount between winners without paying it. Odd chips go one at
// a time clockwise from the button.
func (t *table) SplitPot(amount int64, winners SeatSet) Award {
	award := Award{Amount: amount, Winners: winners}
	seat := t.button
	for range amount % int64(winners.Len()) {
		seat = winners.FindNext(seat)
		award.oddChip = award.oddChip.With(seat)
	}
	return award
}

func (t *table) payPot(amount int64, winners SeatSet, potIndex, boardIndex int) {
	award := t.SplitPot(amount, winners)
	award.PotIndex, award.BoardIndex = uint8(potIndex), uint8(boardIndex)
	for seat := range winners.All() {
		t.players[seat].Stack += award.GetShare(seat)
	}
	t.awards[t.awardCount] = award
	t.awardCount++
}
