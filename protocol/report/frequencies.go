package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/solver"
	"felt/protocol/stats"
)

const (
	maxLeakCount = 5
	// A leak differs from the solver by minLeakDifference, and by leakMarginFactor times the 95% margin. That is
	// about three standard errors, because some 20 rows are tested at once.
	minLeakDifference = 0.05
	leakMarginFactor  = 1.5
	// maxQuotaHands is the hand count at which a sampleQuota stops growing.
	maxQuotaHands = 20_000
)

// sampleQuota limits the solver's queries for each row. It grows with handCount, which spreads them over the hands.
type sampleQuota struct{ handCount, density int }

func (q sampleQuota) computeLimit(street holdem.Street) int {
	hands := min(q.handCount, maxQuotaHands)
	if street >= holdem.Turn { // A query costs about 40 times as much from the turn on.
		return q.density * (2 + hands/400)
	}
	return q.density * (20 + hands/40)
}

// rowKey identifies a Frequency.
type rowKey struct {
	street holdem.Street
	name   Statistic
	size   Size
}

// statisticOrder and sizeOrder sort the rows of one street.
var (
	statisticOrder = []Statistic{Open, OpenFold, ThreeBet, FoldToOpen, FoldToThreeBet, ContinuationBet, Bet, RaiseBet, FoldToBet}
	sizeOrder      = []Size{Small, Medium, Large}
)

func compareKeys(a, b rowKey) int {
	return cmp.Or(cmp.Compare(a.street, b.street),
		slices.Index(statisticOrder, a.name)-slices.Index(statisticOrder, b.name), slices.Index(sizeOrder, a.size)-slices.Index(sizeOrder, b.size))
}

// getActionKind returns the action that the statistic counts.
func (s Statistic) getActionKind() holdem.Kind {
	switch s {
	case OpenFold, FoldToOpen, FoldToThreeBet, FoldToBet:
		return holdem.Fold
	default:
		return holdem.Raise
	}
}

type frequencyRow struct {
	opportunityCount, actionCount int
	// potSum is in big blinds.
	potSum float64
	// difference samples the solver's probability of the action, minus 1 if the seat took it.
	difference stats.WinRate
}

type frequencyTable map[rowKey]*frequencyRow

// addHand replays hand on the rules engine, which needs no hidden card before the showdown.
func (t frequencyTable) addHand(hand *Hand, quota sampleQuota) error {
	setup := holdem.Setup{Button: hand.Button, SmallBlind: hand.SmallBlind, BigBlind: hand.BigBlind}
	setup.Stacks[0], setup.Stacks[1] = hand.Stack, hand.Stack
	var cards holdem.DealtCards
	cards.Holes[hand.Seat], cards.Holes[1-hand.Seat] = hand.Hole, UnknownHole
	copy(cards.Board[:], hand.Board)
	var game holdem.Game
	if err := game.StartDealt(&setup, &cards); err != nil {
		return err
	}
	for index, move := range hand.Moves {
		if game.GetPhase() == holdem.Dealing {
			game.Advance()
		}
		if move.Seat == hand.Seat && game.GetActor() == move.Seat {
			t.addDecision(game.BuildView(move.Seat), hand.Moves[:index], move.Kind, quota)
		}
		if _, err := game.Act(move.Seat, holdem.Action{Kind: move.Kind, To: move.To}); err != nil {
			return err
		}
	}
	return nil
}

func (t frequencyTable) addDecision(view holdem.View, moves []holdem.Move, played holdem.Kind, quota sampleQuota) {
	var choices []solver.Choice
	for _, key := range classifyDecision(&view, moves) {
		kind := key.name.getActionKind()
		if key.name == "" || kind == holdem.Raise && !view.Legal.CanRaise {
			continue
		}
		row := t[key]
		if row == nil {
			row = new(frequencyRow)
			t[key] = row
		}
		var difference float64
		if played == kind {
			row.actionCount++
			difference = -1
		}
		row.opportunityCount++
		row.potSum += float64(view.Pot) / float64(view.BigBlind)
		if choices == nil && row.difference.Samples < quota.computeLimit(view.Street) {
			choices = solver.ListChoices(view, moves)
		}
		for _, choice := range choices {
			if choice.Action.Kind == kind {
				difference += choice.Probability
			}
		}
		if choices != nil {
			row.difference.Add(difference, 1)
		}
	}
}

// classifyDecision returns the rows that a decision is an opportunity for. An unused key has no name.
func classifyDecision(view *holdem.View, moves []holdem.Move) [2]rowKey {
	street, preflopRaiseCount, preflopRaiser := view.Street, 0, holdem.NoSeat
	for _, move := range moves {
		if move.Street == holdem.Preflop && move.Kind == holdem.Raise {
			preflopRaiseCount, preflopRaiser = preflopRaiseCount+1, move.Seat
		}
	}
	buildKeys := func(first, second Statistic) [2]rowKey {
		return [2]rowKey{{street: street, name: first}, {street: street, name: second}}
	}
	switch {
	case len(moves) == 0:
		return buildKeys(Open, OpenFold)
	case street == holdem.Preflop && preflopRaiseCount == 0:
		return buildKeys(Bet, "")
	case street == holdem.Preflop && preflopRaiseCount == 1:
		return buildKeys(ThreeBet, FoldToOpen)
	case street == holdem.Preflop:
		return buildKeys(FoldToThreeBet, "")
	case view.Legal.Call > 0:
		return [2]rowKey{{street: street, name: RaiseBet}, {street, FoldToBet, classifySize(view)}}
	case street == holdem.Flop && preflopRaiser == view.Seat:
		return buildKeys(ContinuationBet, "")
	}
	return buildKeys(Bet, "")
}

// classifySize compares the amount to call with the rest of the pot.
func classifySize(view *holdem.View) Size {
	switch pot := view.Pot - view.Legal.Call; {
	case 2*view.Legal.Call < pot:
		return Small
	case view.Legal.Call < pot:
		return Medium
	}
	return Large
}

func (t frequencyTable) listFrequencies() []Frequency {
	keys := slices.SortedFunc(maps.Keys(t), compareKeys)
	frequencies, leakWeights := make([]Frequency, len(keys)), make([]float64, len(keys))
	for index, key := range keys {
		row := t[key]
		frequency := float64(row.actionCount) / float64(row.opportunityCount)
		frequencies[index] = Frequency{Name: key.name, Street: key.street.String(), Size: key.size, Opportunities: row.opportunityCount, Frequency: Round(frequency, 3)}
		if row.difference.Samples > 0 {
			// Adding the paired difference to the exact frequency removes the luck of the sample's cards.
			solverFrequency := min(max(frequency+row.difference.ComputeBBPer100()/100, 0), 1)
			frequencies[index].Solver = new(Round(solverFrequency, 3))
			leakWeights[index] = row.computeLeakWeight(math.Abs(solverFrequency - frequency))
		}
	}
	for rank := 1; rank <= min(maxLeakCount, len(keys)); rank++ {
		if index := slices.Index(leakWeights, slices.Max(leakWeights)); leakWeights[index] > 0 {
			frequencies[index].LeakRank, leakWeights[index] = rank, 0
		}
	}
	return frequencies
}

// computeLeakWeight returns the big blinds in the pots that difference applies to, or 0 if it is not significant.
func (r *frequencyRow) computeLeakWeight(difference float64) float64 {
	interval, ok := r.difference.AddUnseenOutcome(1).ComputeCI95()
	if margin := (interval[1] - interval[0]) / 2 / 100; !ok || difference < max(minLeakDifference, leakMarginFactor*margin) {
		return 0
	}
	return difference * r.potSum
}
