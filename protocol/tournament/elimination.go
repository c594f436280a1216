package tournament

import (
	"cmp"
	"math"
	"slices"
)

// isHandForHand reports whether the next elimination is the last without a prize, and more than one table is open.
func (t *Tournament) isHandForHand() bool {
	return len(t.Tables) > 1 && !t.isRegistrationOpen() && t.CountPlayers() == t.countPaidPlaces()+1
}

func (t *Tournament) isWaitingForHandForHand() bool {
	return t.isHandForHand() && !t.areAllTablesIdle()
}

// eliminatePlayers unseats the players of idle tables who have no chips or were removed. Removed players rank
// lowest, and the others by their stacks before the hand.
func (t *Tournament) eliminatePlayers(now int64) {
	var eliminated []*Entrant
	for _, tbl := range t.listIdleTables() {
		for seat, e := range t.iterateSeats(tbl) {
			if e.Stack == 0 || e.IsRemoved {
				t.vacateSeat(tbl, seat)
				eliminated = append(eliminated, e)
			}
		}
	}
	if len(eliminated) == 0 {
		return
	}
	getRankingStack := func(e *Entrant) int64 {
		if e.IsRemoved {
			return -1
		}
		return e.StackBeforeHand
	}
	t.assignEliminationNumbers(eliminated, getRankingStack)
	t.LastEliminationAt = now
	for index := range t.Entrants {
		t.Entrants[index].AgreesToSplit = false // the agreement was to a split between other players
	}
}

// assignEliminationNumbers ranks entrants by getStack, the smallest being out first.
func (t *Tournament) assignEliminationNumbers(entrants []*Entrant, getStack func(*Entrant) int64) {
	slices.SortStableFunc(entrants, func(a, b *Entrant) int { return cmp.Compare(getStack(a), getStack(b)) })
	for index, e := range entrants {
		t.EliminationCount++
		e.EliminationNumber, e.IsTied = t.EliminationCount, index > 0 && getStack(e) == getStack(entrants[index-1])
	}
}

func (t *Tournament) listPlayers() (players []*Entrant) {
	for _, tbl := range t.Tables {
		for _, e := range t.iterateSeats(tbl) {
			players = append(players, e)
		}
	}
	return players
}

func (t *Tournament) canReenter(e *Entrant) bool {
	return !e.isPlaying() && !e.IsRemoved && e.Bot == "" && t.isRegistrationOpen() && e.ReentryCount < t.Settings.MaxReentries
}

func (t *Tournament) isAwaitingReentry(now int64) bool {
	return now < t.LastEliminationAt+reentryWaitMs && slices.ContainsFunc(t.Entrants, func(e Entrant) bool { return t.canReenter(&e) })
}

// canSplit reports whether the remaining players may agree to divide their prizes.
func (t *Tournament) canSplit() bool {
	return t.IsInPlay() && t.Settings.BuyIn > 0 && !t.isRegistrationOpen() && len(t.Tables) == 1 && t.CountPlayers() > 1
}

// isSplitAgreed reports whether every remaining human has agreed, and there is one. House bots always agree.
func (t *Tournament) isSplitAgreed() bool {
	if !t.canSplit() {
		return false
	}
	humans := slices.DeleteFunc(t.listPlayers(), func(e *Entrant) bool { return e.Bot != "" })
	return len(humans) > 0 && !slices.ContainsFunc(humans, func(e *Entrant) bool { return !e.AgreesToSplit })
}

// finishIfDecided finishes the tournament if one player remains, or if the players have agreed to a split and their hand is over.
func (t *Tournament) finishIfDecided(now int64) bool {
	isSplit, playerCount := t.isSplitAgreed() && t.areAllTablesIdle(), t.CountPlayers()
	if !isSplit && (playerCount > 1 || playerCount == 1 && t.isAwaitingReentry(now)) {
		return false
	}
	players := t.listPlayers()
	shares := t.computeSplit(players)
	t.assignEliminationNumbers(slices.Clone(players), func(e *Entrant) int64 { return e.Stack })
	ranking := t.rankEntrants()
	for index, prize := range t.computePrizes(ranking) {
		ranking[index].Prize = prize
	}
	for index, e := range players {
		e.Prize = shares[index]
	}
	t.WasSplit = isSplit
	t.setState(Finished, now)
	return true
}

// rankEntrants returns the players by descending stack, and then the eliminated entrants, latest first. Equal stacks
// are in the order of registration. It sorts keys, which is several times as fast as a stable sort of the entrants.
func (t *Tournament) rankEntrants() []*Entrant {
	keys := make([]int64, len(t.Entrants))
	for index := range t.Entrants {
		score := int64(t.Entrants[index].EliminationNumber)
		if score == 0 {
			score = int64(t.EliminationCount) + 1 + t.Entrants[index].Stack
		}
		keys[index] = (math.MaxInt64/MaxEntrants-1-score)*MaxEntrants + int64(index)
	}
	slices.Sort(keys)
	ranking := make([]*Entrant, len(keys))
	for index, key := range keys {
		ranking[index] = &t.Entrants[key%MaxEntrants]
	}
	return ranking
}
