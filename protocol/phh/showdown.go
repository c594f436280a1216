package phh

import (
	"cmp"
	"iter"
	"slices"

	"felt/protocol/holdem"
)

const (
	// minKnownStrength is above every strength given to unknown hole cards, so
	// that known cards always beat them.
	minKnownStrength = 2 * holdem.MaxPlayers
	// maxEnumeratedCards is the most unknown board cards for which every
	// completion is tried. With more, any order of the hands counts as possible.
	maxEnumeratedCards = 3
)

// showdown ranks the claimants of a replay for which isPayable is true.
type showdown struct {
	replay       *replay
	knownSeats   holdem.SeatSet // claimants with both hole cards known
	unknownSeats holdem.SeatSet // the other claimants
}

func newShowdown(replay *replay) showdown {
	s := showdown{replay: replay}
	for seat := range replay.hand.GetClaimants().All() {
		if replay.dealt.Has(seat) && !slices.Contains(replay.holes[seat][:], holdem.UnknownCard) {
			s.knownSeats = s.knownSeats.With(seat)
		} else {
			s.unknownSeats = s.unknownSeats.With(seat)
		}
	}
	return s
}

func (s *showdown) countBoards() int { return 1 + len(s.replay.extraBoards) }

func (s *showdown) getBoard(index int) []holdem.Card {
	if index == 0 {
		return s.replay.hand.GetBoard()
	}
	return s.replay.extraBoards[index-1]
}

func (s *showdown) areBoardsKnown() bool {
	for index := range s.countBoards() {
		if slices.Contains(s.getBoard(index), holdem.UnknownCard) {
			return false
		}
	}
	return true
}

// isDetermined reports whether the known cards decide every pot, given that
// unknown hole cards lose to known ones.
func (s *showdown) isDetermined() bool {
	if s.knownSeats.Len() > 1 && !s.areBoardsKnown() {
		return false
	}
	if s.unknownSeats.Len() < 2 {
		return true
	}
	var buffer [holdem.MaxPlayers]holdem.Pot
	return !slices.ContainsFunc(s.replay.hand.AppendPots(buffer[:0]), func(pot holdem.Pot) bool {
		return pot.Eligible&s.knownSeats == 0 && (pot.Eligible&s.unknownSeats).Len() > 1
	})
}

// isComplete reports whether the actions record the showdown, so that hole cards
// that are still unknown lose. A history that only stops on the river does not.
func (s *showdown) isComplete() bool {
	return s.replay.hand.GetClaimants().Len() == 1 || s.knownSeats&s.replay.revealed != 0 || s.unknownSeats&^s.replay.withheld == 0
}

func (s *showdown) computeStrengths(board []holdem.Card) (strengths holdem.Strengths) {
	var cards [2 + boardSize]holdem.Card
	copy(cards[2:], board)
	for seat := range s.knownSeats.All() {
		strengths[seat] = minKnownStrength
		if s.knownSeats.Len() > 1 {
			copy(cards[:], s.replay.holes[seat][:])
			strengths[seat] += int(holdem.Evaluate(cards[:]))
		}
	}
	return strengths
}

// computePayout requires isDetermined.
func (s *showdown) computePayout() payout {
	var strengths [MaxBoards]holdem.Strengths
	for index := range s.countBoards() {
		strengths[index] = s.computeStrengths(s.getBoard(index))
	}
	return s.payBoards(strengths[:s.countBoards()])
}

// payBoards divides each pot equally between the boards, odd chips to the first
// ones, and pays each part by that board's strengths.
func (s *showdown) payBoards(strengthsByBoard []holdem.Strengths) payout {
	result := s.replay.computeUnpaid(true)
	boardCount := int64(len(strengthsByBoard))
	for index := range boardCount {
		// Settling ends the hand, so each board uses a copy.
		hand := s.replay.hand
		_ = hand.SettleByStrength(&strengthsByBoard[index]) // cannot fail if isPayable
		for _, award := range hand.GetAwards() {
			part := (award.Amount + boardCount - 1 - index) / boardCount
			result.addAward(hand.SplitPot(part, award.Winners), float64(award.Amount)/float64(boardCount))
		}
	}
	return result
}

// enumeratePayouts yields the payouts that the unknown cards could lead to. It
// may omit those that pay a seat outside paidSeats, and yields none if the hand
// has several boards.
func (s *showdown) enumeratePayouts(paidSeats holdem.SeatSet) iter.Seq[payout] {
	return func(yield func(payout) bool) {
		if s.countBoards() > 1 {
			return
		}
		for knownStrengths := range s.enumerateKnownStrengths(paidSeats) {
			for strengths := range s.enumerateOrders(knownStrengths, s.unknownSeats&paidSeats) {
				if !yield(s.payBoards([]holdem.Strengths{strengths})) {
					return
				}
			}
		}
	}
}

func (s *showdown) describeMismatch() string {
	if s.countBoards() > 1 {
		return "a showdown with several boards and unknown cards is not supported"
	}
	return "no values of the unknown cards lead to that payout"
}

// enumerateKnownStrengths yields each possible order of knownSeats once.
func (s *showdown) enumerateKnownStrengths(paidSeats holdem.SeatSet) iter.Seq[holdem.Strengths] {
	board := slices.DeleteFunc(slices.Clone(s.getBoard(0)), func(card holdem.Card) bool { return card == holdem.UnknownCard })
	if s.knownSeats.Len() < 2 {
		return slices.Values([]holdem.Strengths{s.computeStrengths(board)})
	}
	if boardSize-len(board) > maxEnumeratedCards {
		return s.enumerateOrders(s.normalizeStrengths(&holdem.Strengths{}), s.knownSeats&paidSeats)
	}
	return func(yield func(holdem.Strengths) bool) {
		seenOrders := map[holdem.Strengths]bool{}
		s.visitBoards(board, 0, func(completeBoard []holdem.Card) bool {
			strengths := s.computeStrengths(completeBoard)
			order := s.normalizeStrengths(&strengths)
			if seenOrders[order] {
				return true
			}
			seenOrders[order] = true
			return yield(order)
		})
	}
}

// visitBoards calls visit with each completion of board by undealt cards from
// firstCard up. It stops and returns false when visit does.
func (s *showdown) visitBoards(board []holdem.Card, firstCard holdem.Card, visit func([]holdem.Card) bool) bool {
	if len(board) == boardSize {
		return visit(board)
	}
	for card := firstCard; card < holdem.UnknownCard; card++ {
		if !s.replay.seen[card] && !s.visitBoards(append(board, card), card+1, visit) {
			return false
		}
	}
	return true
}

// normalizeStrengths gives each of knownSeats minKnownStrength plus the number of known hands that it beats.
func (s *showdown) normalizeStrengths(strengths *holdem.Strengths) (order holdem.Strengths) {
	for seat := range s.knownSeats.All() {
		order[seat] = minKnownStrength
		for opponent := range s.knownSeats.All() {
			if strengths[seat] > strengths[opponent] {
				order[seat]++
			}
		}
	}
	return order
}

// enumerateOrders yields base with the strengths of winners raised, in every
// order in which each of them wins a pot. A winner who put in fewer chips than
// another must tie with or beat that one, so n winners have 2^(n-1) orders.
func (s *showdown) enumerateOrders(base holdem.Strengths, winners holdem.SeatSet) iter.Seq[holdem.Strengths] {
	hand := &s.replay.hand
	seats := slices.SortedFunc(winners.All(), func(a, b int) int { return cmp.Compare(hand.GetPlayer(b).Total, hand.GetPlayer(a).Total) })
	return func(yield func(holdem.Strengths) bool) {
		for beatsPrevious := range 1 << max(len(seats)-1, 0) {
			strengths, increment := base, 1
			for index, seat := range seats {
				strengths[seat] += increment
				increment += beatsPrevious >> index & 1
			}
			if !yield(strengths) {
				return
			}
		}
	}
}
