// Package handstats computes players' statistics from the public actions and shown cards of finished hands.
// docs/statistics.md defines each one.
//
// [Summarize] does the expensive work for one hand. An [Accumulator] adds summaries in constant memory for each player.
package handstats

import (
	"cmp"
	"math"
)

// Statistics describes the hands of one room, or of one player in all rooms.
type Statistics struct {
	HandCount int `json:"handCount"`
	// Players are sorted by Net, the highest first.
	Players []PlayerStatistics `json:"players"`
	Chart   StackChart         `json:"chart"`
	// BiggestPots are sorted by Amount, the highest first.
	BiggestPots []BigPot `json:"biggestPots"`
}

// PlayerStatistics are one player's totals.
type PlayerStatistics struct {
	UserID string `json:"userId"`
	// DisplayName is the name in the player's latest hand.
	DisplayName    string     `json:"displayName"`
	Hands          int        `json:"hands"`
	VPIP           Frequency  `json:"vpip"`
	PFR            Frequency  `json:"pfr"`
	ThreeBet       Frequency  `json:"threeBet"`
	Aggression     Aggression `json:"aggression"`
	ShowdownsSeen  int        `json:"showdownsSeen"`
	ShowdownsWon   int        `json:"showdownsWon"`
	Net            int64      `json:"net"`
	NetBigBlinds   float64    `json:"netBigBlinds"`
	AllInEquityNet float64    `json:"allInEquityNet"`
}

// Frequency counts the hands in which a player took an action, and those in which the player could have.
type Frequency struct {
	Count         int `json:"count"`
	Opportunities int `json:"opportunities"`
	// Rate is Count / Opportunities, or null if Opportunities is 0.
	Rate *float64 `json:"rate"`
}

// Aggression counts actions after the flop is dealt.
type Aggression struct {
	BetsAndRaises int `json:"betsAndRaises"`
	Calls         int `json:"calls"`
	// Factor is BetsAndRaises / Calls, or null if Calls is 0.
	Factor *float64 `json:"factor"`
}

// StackChart samples the players' chips after evenly spaced hands, and after the last hand.
type StackChart struct {
	Points []ChartPoint `json:"points"`
	// Series has one element for each player, in the order of their first hands.
	Series []ChartSeries `json:"series"`
}

// ChartPoint is the hand after which a sample was taken.
type ChartPoint struct {
	// HandCount is the number of hands up to and including this one.
	HandCount  int   `json:"handCount"`
	HandNumber int   `json:"handNumber"`
	EndedAt    int64 `json:"endedAt"`
}

// ChartSeries has one player's samples, from the point at FirstIndex to the last point.
type ChartSeries struct {
	UserID     string `json:"userId"`
	FirstIndex int    `json:"firstIndex"`
	// StartStack is the player's stack before their first hand.
	StartStack int64         `json:"startStack"`
	Samples    []ChartSample `json:"samples"`
}

// ChartSample has a player's stack after their latest hand, and their totals so far.
type ChartSample struct {
	Stack          int64   `json:"stack"`
	Net            int64   `json:"net"`
	AllInEquityNet float64 `json:"allInEquityNet"`
}

// BigPot is all the pots of one hand, without an uncalled bet.
type BigPot struct {
	RoomID     string      `json:"roomId"`
	HandID     string      `json:"handId"`
	HandNumber int         `json:"handNumber"`
	EndedAt    int64       `json:"endedAt"`
	Amount     int64       `json:"amount"`
	Winners    []PotWinner `json:"winners"`
	// UserIDs are the players who were dealt in, and so may read the hand.
	UserIDs []string `json:"userIds"`
}

// PotWinner is a player who collected Amount.
type PotWinner struct {
	UserID      string `json:"userId"`
	DisplayName string `json:"displayName"`
	Amount      int64  `json:"amount"`
}

// recordOpportunity updates the Frequency of a single hand, in which each count is 0 or 1.
func (f *Frequency) recordOpportunity(isTaken bool) {
	if f.Opportunities = 1; isTaken {
		f.Count = 1
	}
}

func (f *Frequency) addCounts(other Frequency) {
	f.Count += other.Count
	f.Opportunities += other.Opportunities
}

func (s *PlayerStatistics) addCounts(other *PlayerStatistics) {
	s.UserID, s.DisplayName = other.UserID, other.DisplayName
	s.Hands += other.Hands
	s.VPIP.addCounts(other.VPIP)
	s.PFR.addCounts(other.PFR)
	s.ThreeBet.addCounts(other.ThreeBet)
	s.Aggression.BetsAndRaises += other.Aggression.BetsAndRaises
	s.Aggression.Calls += other.Aggression.Calls
	s.ShowdownsSeen += other.ShowdownsSeen
	s.ShowdownsWon += other.ShowdownsWon
	s.Net += other.Net
	s.NetBigBlinds += other.NetBigBlinds
	s.AllInEquityNet += other.AllInEquityNet
}

// setDerivedFields sets the ratios and rounds the fractional totals.
func (s *PlayerStatistics) setDerivedFields() {
	for _, f := range []*Frequency{&s.VPIP, &s.PFR, &s.ThreeBet} {
		f.Rate = computeRatio(f.Count, f.Opportunities)
	}
	s.Aggression.Factor = computeRatio(s.Aggression.BetsAndRaises, s.Aggression.Calls)
	s.NetBigBlinds, s.AllInEquityNet = roundToHundredths(s.NetBigBlinds), roundToHundredths(s.AllInEquityNet)
}

// computeRatio returns nil if denominator is 0.
func computeRatio(numerator, denominator int) *float64 {
	if denominator == 0 {
		return nil
	}
	return new(float64(numerator) / float64(denominator))
}

// roundToHundredths never returns a negative zero, which JSON would keep.
func roundToHundredths(value float64) float64 { return cmp.Or(math.Round(value*100)/100, 0) }
