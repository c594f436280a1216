package holdem

// BoardEvaluator ranks many holdings on one board, without adding up the board again for each.
type BoardEvaluator struct{ board partialHand }

// NewBoardEvaluator returns the evaluator of a board of up to five cards.
func NewBoardEvaluator(board []Card) BoardEvaluator { return BoardEvaluator{newPartialHand(board)} }

// AddCard returns the evaluator of the board with card added.
func (e BoardEvaluator) AddCard(card Card) BoardEvaluator {
	return BoardEvaluator{partialHand{e.board.sum + cardSums[card], e.board.suited | card.getSuitedBit()}}
}

// RankHolding is [Evaluate] of hole and the board, which must have at least three cards and none of hole.
func (e BoardEvaluator) RankHolding(hole [2]Card) Rank {
	sum := e.board.sum + cardSums[hole[0]] + cardSums[hole[1]]
	if sum.findFlushSuits() == 0 {
		return sum.rankWithoutFlush()
	}
	return rankFlush(uint((e.board.suited | hole[0].getSuitedBit() | hole[1].getSuitedBit()) >> (16 * sum.getFlushSuit())))
}
