package lab

import (
	"felt/protocol/holdem"
	"felt/protocol/report"
	"felt/protocol/stats"
)

// MatchResult is a MatchReport with the analysis of one seat's play.
type MatchResult struct {
	MatchReport
	Inconclusive *report.Inconclusive `json:"inconclusive,omitempty" doc:"Why verdicts is inconclusive, if it is."`
	ReportSeat   int                  `json:"reportSeat" doc:"The seat that report describes."`
	Report       *report.Report       `json:"report,omitempty" doc:"Absent before the first hand, once the hands are no longer kept, and if a busy server needs over 5 s: then ask again."`
}

// AdjustedScore is the win rate with each called all-in scored by its equity. Its fields are as in Score.
type AdjustedScore struct {
	BBPer100 [2]float64            `json:"bbPer100"`
	CI95     *[2]float64           `json:"ci95" nullable:"true"`
	Verdicts [2]stats.Significance `json:"verdicts"`
}

// ExplainInconclusive returns nil unless the verdict on seat is stats.Inconclusive.
func (t *Totals) ExplainInconclusive(seat int) *report.Inconclusive {
	rate := t.Rate
	if seat == 1 {
		rate = negateRate(rate)
	}
	if rate.GetSignificance() != stats.Inconclusive {
		return nil
	}
	interval, _ := rate.ComputeCI95() // Without an interval, the explanation is the hand count.
	return report.ExplainInconclusive(rate.ComputeBBPer100(), interval, rate.Hands, stats.MinSamples)
}

// negateRate returns the other seat's rate.
func negateRate(rate stats.WinRate) stats.WinRate {
	rate.BigBlinds, rate.WonHands = 0-rate.BigBlinds, 0-rate.WonHands // Plain negation would give -0.
	return rate
}

// scoreRate returns both seats' figures for seat 0's rate.
func scoreRate(rate stats.WinRate) AdjustedScore {
	negatedRate := negateRate(rate)
	score := AdjustedScore{
		BBPer100: [2]float64{rate.ComputeBBPer100(), negatedRate.ComputeBBPer100()},
		Verdicts: [2]stats.Significance{rate.GetSignificance(), negatedRate.GetSignificance()},
	}
	if interval, ok := rate.ComputeCI95(); ok {
		score.CI95 = &interval
	}
	return score
}

// computeAdjustedBigBlinds returns seat 0's result, with an all-in that was called before the river scored by its
// equity. Such a hand ends in a showdown, so the result depends on no hidden card.
func (r *Record) computeAdjustedBigBlinds() float64 {
	if r.Showdown && len(r.Moves) > 0 {
		if street := r.Moves[len(r.Moves)-1].Street; street < holdem.River {
			equity := holdem.ComputeHeadsUpEquity(r.Holes[0], r.Holes[1], r.Board[:street.GetBoardSize()])
			return (2*equity - 1) * r.toBigBlinds(r.getStakes().Stack)
		}
	}
	return r.toBigBlinds(r.Net)
}

// BuildReportHand returns the hand as seat played it, with the shown cards and, for its owner, that seat's cards.
func (r *Record) BuildReportHand(seat int, isOwner bool) *report.Hand {
	sign, stakes := int64(1-2*seat), r.getStakes()
	hand := &report.Hand{
		Seat: seat, Button: r.Button, Stack: stakes.Stack, SmallBlind: stakes.SmallBlind, BigBlind: stakes.BigBlind,
		Hole: report.UnknownHole, OpponentHole: report.UnknownHole, Board: r.Board, Moves: r.listRulesMoves(),
		Net: sign * r.Net, AdjustedBigBlinds: float64(sign) * r.computeAdjustedBigBlinds(),
	}
	if isOwner || r.Showdown {
		hand.Hole = r.Holes[seat]
	}
	if r.Showdown {
		hand.OpponentHole = r.Holes[1-seat]
	}
	return hand
}
