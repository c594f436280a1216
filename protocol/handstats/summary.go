package handstats

import (
	"slices"

	"felt/protocol/audit"
	"felt/protocol/holdem"
	"felt/protocol/pasthand"
	"felt/protocol/table"
)

// HandSummary is what one hand adds to the statistics. It is immutable.
type HandSummary struct {
	RoomID     string
	HandNumber int

	endedAt int64
	players []playerResult
	pot     BigPot
}

type playerResult struct {
	// statistics are those of this hand alone, without the derived fields.
	statistics PlayerStatistics
	finalStack int64
	hasFolded  bool
}

// Summarize replays a finished hand. It reads no hole cards other than those shown at the showdown.
func Summarize(log table.Log) (*HandSummary, error) {
	hand, err := pasthand.Replay(log, audit.Reader{})
	if err != nil {
		return nil, err
	}
	return summarizeHand(hand), nil
}

func summarizeHand(hand *pasthand.Hand) *HandSummary {
	summary := &HandSummary{RoomID: hand.RoomID, HandNumber: hand.Number, endedAt: hand.EndedAt, pot: buildBigPot(hand)}
	statistics, expectedWinnings := countActions(hand.Actions), computeExpectedWinnings(hand)
	for seat := range hand.DealtIn.All() {
		player, s := &hand.Seats[seat], &statistics[seat]
		s.UserID, s.DisplayName, s.Hands, s.Net = player.UserID, player.DisplayName, 1, player.FinalStack-player.StartStack
		s.NetBigBlinds = float64(s.Net) / float64(hand.BigBlind)
		s.AllInEquityNet = float64(s.Net-hand.ComputeWinnings(seat)) + expectedWinnings[seat]
		if slices.Contains(hand.ShowOrder, seat) {
			s.ShowdownsSeen = 1
		}
		for _, award := range hand.Awards {
			if award.Winners.Has(seat) && hand.Pots[award.PotIndex].Eligible.Len() > 1 {
				s.ShowdownsWon = 1
			}
		}
		summary.players = append(summary.players, playerResult{statistics: *s, finalStack: player.FinalStack, hasFolded: !hand.Live.Has(seat)})
	}
	return summary
}

// countActions returns the VPIP, PFR, ThreeBet and Aggression of each seat.
func countActions(actions []pasthand.Action) (statistics [holdem.MaxSeats]PlayerStatistics) {
	preflopRaiseCount := 0
	for _, action := range actions {
		s, isRaise := &statistics[action.Seat], action.Kind == holdem.Raise
		switch {
		case action.AutoReason == table.AutoLeft || action.AutoReason == table.AutoAway:
			// An absent player has no opportunity.
		case action.Street == holdem.Preflop:
			s.VPIP.recordOpportunity(isRaise || action.Kind == holdem.Call)
			s.PFR.recordOpportunity(isRaise)
			if preflopRaiseCount == 1 && action.CanRaise {
				s.ThreeBet.recordOpportunity(isRaise)
			}
			if isRaise {
				preflopRaiseCount++
			}
		case isRaise:
			s.Aggression.BetsAndRaises++
		case action.Kind == holdem.Call:
			s.Aggression.Calls++
		}
	}
	return statistics
}

// computeExpectedWinnings returns each seat's mean winnings over all the boards that could follow the end of the betting.
// Two boards have the same distribution as one, so running it twice does not change the result.
func computeExpectedWinnings(hand *pasthand.Hand) (winnings [holdem.MaxSeats]float64) {
	board := hand.Boards[0][:hand.LastBettingStreet.GetBoardSize()]
	if len(board) == len(hand.Boards[0]) {
		for seat := range hand.DealtIn.All() {
			winnings[seat] = float64(hand.ComputeWinnings(seat))
		}
		return winnings
	}
	for _, pot := range hand.Pots {
		var holes [][2]holdem.Card
		var deadCards []holdem.Card // shown by the players who cannot win this pot
		for seat := range hand.Live.All() {
			if holeCards := hand.Seats[seat].HoleCards; pot.Eligible.Has(seat) {
				holes = append(holes, [2]holdem.Card(holeCards))
			} else {
				deadCards = append(deadCards, holeCards...)
			}
		}
		equities := holdem.ComputeEquities(holes, board, deadCards)
		for i, seat := range slices.Collect(pot.Eligible.All()) {
			winnings[seat] += equities[i] * float64(pot.Amount)
		}
	}
	return winnings
}

func buildBigPot(hand *pasthand.Hand) BigPot {
	pot := BigPot{RoomID: hand.RoomID, HandID: hand.HandID, HandNumber: hand.Number, EndedAt: hand.EndedAt, Amount: hand.ComputeTotalPot()}
	for seat := range hand.DealtIn.All() {
		player := &hand.Seats[seat]
		pot.UserIDs = append(pot.UserIDs, player.UserID)
		if winnings := hand.ComputeWinnings(seat); winnings > 0 {
			pot.Winners = append(pot.Winners, PotWinner{UserID: player.UserID, DisplayName: player.DisplayName, Amount: winnings})
		}
	}
	return pot
}
