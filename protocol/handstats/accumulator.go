package handstats

import (
	"cmp"
	"slices"
	"sort"
)

const (
	// MaxChartPoints bounds the points of a StackChart. It must be even.
	MaxChartPoints = 200
	// MaxBiggestPots bounds Statistics.BiggestPots.
	MaxBiggestPots = 10
)

// Accumulator adds up hands. The zero value counts every player.
type Accumulator struct {
	// UserID, if set, limits the statistics to that player, and the biggest pots to hands that the player did not fold.
	UserID string

	handCount   int
	players     []PlayerStatistics // in the order of their first hands
	stacks      []playerStacks     // indexed like players
	latestPoint ChartPoint
	biggestPots []BigPot
	// snapshots has the hands whose HandCount is a multiple of 1<<strideExponent. Its elements are immutable.
	snapshots      []snapshot
	strideExponent int
}

// playerStacks are a player's stacks before their first hand and after their latest.
type playerStacks struct{ start, latest int64 }

type snapshot struct {
	point   ChartPoint
	samples []ChartSample // indexed like Accumulator.players
}

// Clone returns an Accumulator that shares no mutable state with a.
func (a *Accumulator) Clone() *Accumulator {
	cloned := *a
	cloned.players, cloned.stacks = slices.Clone(a.players), slices.Clone(a.stacks)
	cloned.biggestPots, cloned.snapshots = slices.Clone(a.biggestPots), slices.Clone(a.snapshots)
	return &cloned
}

// CountPlayers returns the number of players, to which the accumulator's memory is proportional.
func (a *Accumulator) CountPlayers() int { return len(a.players) }

// AddHand adds the next hand.
func (a *Accumulator) AddHand(hand *HandSummary) {
	a.handCount++
	isPotCounted := false
	for i := range hand.players {
		if result := &hand.players[i]; a.UserID == "" || a.UserID == result.statistics.UserID {
			a.addPlayerResult(result)
			isPotCounted = isPotCounted || !result.hasFolded
		}
	}
	if isPotCounted && hand.pot.Amount > 0 {
		a.addPot(hand.pot)
	}

	a.latestPoint = ChartPoint{HandCount: a.handCount, HandNumber: hand.HandNumber, EndedAt: hand.endedAt}
	if len(a.snapshots) == MaxChartPoints {
		a.strideExponent++
		a.snapshots = slices.DeleteFunc(a.snapshots, func(s snapshot) bool { return !a.isSampled(s.point) })
	}
	if a.isSampled(a.latestPoint) {
		a.snapshots = append(a.snapshots, a.takeSnapshot())
	}
}

func (a *Accumulator) addPlayerResult(result *playerResult) {
	index := slices.IndexFunc(a.players, func(p PlayerStatistics) bool { return p.UserID == result.statistics.UserID })
	if index < 0 {
		index, a.players = len(a.players), append(a.players, PlayerStatistics{})
		a.stacks = append(a.stacks, playerStacks{start: result.finalStack - result.statistics.Net})
	}
	a.players[index].addCounts(&result.statistics)
	a.stacks[index].latest = result.finalStack
}

// addPot keeps the earlier of two equal pots first.
func (a *Accumulator) addPot(pot BigPot) {
	index := sort.Search(len(a.biggestPots), func(i int) bool { return a.biggestPots[i].Amount < pot.Amount })
	a.biggestPots = slices.Insert(a.biggestPots, index, pot)
	a.biggestPots = a.biggestPots[:min(len(a.biggestPots), MaxBiggestPots)]
}

func (a *Accumulator) isSampled(point ChartPoint) bool {
	return point.HandCount%(1<<a.strideExponent) == 0
}

func (a *Accumulator) takeSnapshot() snapshot {
	samples := make([]ChartSample, len(a.players))
	for i := range samples {
		samples[i] = ChartSample{Stack: a.stacks[i].latest, Net: a.players[i].Net, AllInEquityNet: roundToHundredths(a.players[i].AllInEquityNet)}
	}
	return snapshot{point: a.latestPoint, samples: samples}
}

// BuildStatistics returns the statistics of the hands added so far.
func (a *Accumulator) BuildStatistics() Statistics {
	statistics := Statistics{
		HandCount: a.handCount, Players: append([]PlayerStatistics{}, a.players...), Chart: a.buildChart(), BiggestPots: append([]BigPot{}, a.biggestPots...),
	}
	for i := range statistics.Players {
		statistics.Players[i].setDerivedFields()
	}
	slices.SortStableFunc(statistics.Players, func(a, b PlayerStatistics) int { return cmp.Compare(b.Net, a.Net) })
	return statistics
}

func (a *Accumulator) buildChart() StackChart {
	snapshots := a.snapshots
	if !a.isSampled(a.latestPoint) {
		snapshots = append(slices.Clip(snapshots), a.takeSnapshot())
	}
	chart := StackChart{Points: make([]ChartPoint, len(snapshots)), Series: make([]ChartSeries, 0, len(a.players))}
	for pointIndex, s := range snapshots {
		chart.Points[pointIndex] = s.point
		for playerIndex, sample := range s.samples {
			if playerIndex == len(chart.Series) {
				chart.Series = append(chart.Series, ChartSeries{
					UserID: a.players[playerIndex].UserID, FirstIndex: pointIndex, StartStack: a.stacks[playerIndex].start,
				})
			}
			chart.Series[playerIndex].Samples = append(chart.Series[playerIndex].Samples, sample)
		}
	}
	return chart
}
