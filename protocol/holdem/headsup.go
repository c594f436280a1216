package holdem

import "math/bits"

// ComputeHeadsUpEquity returns the exact share of the pot that a wins against b over
// every way to complete the board. All cards must differ.
func ComputeHeadsUpEquity(a, b [2]Card, board []Card) float64 {
	if len(board) == 0 {
		return float64(lookUpPreflopHalfPots(a, b)) / (2 * preflopBoards)
	}
	boards := 1
	for i := range 5 - len(board) {
		boards = boards * (deckSize - 4 - len(board) - i) / (i + 1)
	}
	return float64(countHalfPots(a, b, board)) / float64(2*boards)
}

// countHalfPots returns the half pots that a wins against b over all boards.
//
// Suits matter only to a flush, so it does not visit each board. It scores each
// combination of ranks once, as if there were no flushes, and then corrects for
// the boards that make one.
func countHalfPots(a, b [2]Card, board []Card) int {
	m := matchup{a: newPartialHand(a[:], board), b: newPartialHand(b[:], board)}
	var unseen partialHand
	m.copies, unseen = countUnseen(newCardSet(a[:], b[:], board))
	missing := 5 - len(board)
	halfPots := m.sumOverRanks(m.a.sum, m.b.sum, 0, missing)

	// A board holds three or more cards of one suit at most, so no board is
	// corrected twice.
	for suit := range suitCount {
		available := unseen.getSuitRanks(suit)
		offSuit := m
		offSuit.copies = removeSuit(m.copies, available)
		halfPots += offSuit.correctFlushes(m.a.getSuitRanks(suit), m.b.getSuitRanks(suit), 0, available, missing)
	}
	return halfPots
}

// countUnseen returns how many cards of each rank are not in seen, and their ranks by suit.
func countUnseen(seen cardSet) (copies [rankCount]int, unseen partialHand) {
	for card := range UnknownCard {
		if !seen.has(card) {
			copies[card/suitCount]++
			unseen.suited |= card.getSuitedBit()
		}
	}
	return copies, unseen
}

// removeSuit returns copies without one card of each rank in suitRanks.
func removeSuit(copies [rankCount]int, suitRanks uint) [rankCount]int {
	for rank := range copies {
		copies[rank] -= int(suitRanks >> rank & 1)
	}
	return copies
}

// matchup counts the half pots that a wins against b.
type matchup struct {
	a, b   partialHand
	copies [rankCount]int // of each rank that the board may take

	flushA, flushB Rank // while correcting: what each makes in the suit, or 0
	isCorrecting   bool
}

func getRankSum(rank int) cardSum { return cardSums[uint8(rank*suitCount)] }

// sumOverRanks adds up the outcomes of drawing missing more cards of rank from or above.
func (m *matchup) sumOverRanks(a, b cardSum, from, missing int) (halfPots int) {
	if missing == 0 {
		return m.scoreRanks(a.rankWithoutFlush(), b.rankWithoutFlush())
	}
	for rank := from; rank < rankCount; rank++ {
		card, copies := getRankSum(rank), m.copies[rank]
		if missing == 1 { // the innermost level is inlined to avoid a call
			halfPots += copies * m.scoreRanks((a+card).rankWithoutFlush(), (b+card).rankWithoutFlush())
			continue
		}
		combinationCount := 1
		for taken := 1; taken <= min(copies, missing); taken++ {
			combinationCount = combinationCount * (copies - taken + 1) / taken
			halfPots += combinationCount * m.sumOverRanks(a+cardSum(taken)*card, b+cardSum(taken)*card, rank+1, missing-taken)
		}
	}
	return halfPots
}

func (m *matchup) scoreRanks(a, b Rank) int {
	if m.isCorrecting {
		return scoreShowdown(max(a, m.flushA), max(b, m.flushB)) - scoreShowdown(a, b)
	}
	return scoreShowdown(a, b)
}

// correctFlushes returns the change in half pots caused by flushes in one suit, over every subset of the ranks in
// available. suitedA and suitedB are the players' ranks in that suit so far, and drawn is the sum of the cards
// already drawn.
func (m *matchup) correctFlushes(suitedA, suitedB uint, drawn cardSum, available uint, missing int) (halfPots int) {
	longest := max(bits.OnesCount(suitedA), bits.OnesCount(suitedB))
	if longest+missing < 5 {
		return 0
	}
	if longest >= 5 {
		m.flushA, m.flushB, m.isCorrecting = rankFlush(suitedA), rankFlush(suitedB), true
		halfPots = m.sumOverRanks(m.a.sum+drawn, m.b.sum+drawn, 0, missing)
	}
	for missing > 0 && available != 0 {
		rank := bits.TrailingZeros(available)
		available &= available - 1
		halfPots += m.correctFlushes(suitedA|1<<rank, suitedB|1<<rank, drawn+getRankSum(rank), available, missing-1)
	}
	return halfPots
}
