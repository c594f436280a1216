package report

import (
	"fmt"
	"math"

	"felt/protocol/holdem"
	"felt/protocol/stats"
)

// UnknownHole stands for hole cards that the reader may not see.
var UnknownHole = [2]holdem.Card{holdem.UnknownCard, holdem.UnknownCard}

// Hand is a finished hand between seats 0 and 1, with only the cards that the reader may see.
type Hand struct {
	// Seat is the seat that the report describes.
	Seat, Button int
	// Stack is what each seat starts with.
	Stack, SmallBlind, BigBlind int64
	// Hole is Seat's cards, and OpponentHole is the other seat's. Either may be UnknownHole.
	Hole, OpponentHole [2]holdem.Card
	Board              []holdem.Card
	Moves              []holdem.Move
	// Net is the chips that Seat won. AdjustedBigBlinds scores a called all-in by its equity instead.
	Net               int64
	AdjustedBigBlinds float64
}

// Options configure an Accumulator.
type Options struct {
	// MatchHands, if positive, makes each block of that many hands one sample of Report.MatchWin.
	MatchHands int
	// SampleDensity scales the number of decisions at which the solver is queried. With 0 it is never queried,
	// which is required unless every Hand.Hole is known.
	SampleDensity int
}

// Accumulator builds a Report in constant memory. The result depends only on the hands and their order.
type Accumulator struct {
	options                          Options
	total, button, bigBlind          stats.WinRate
	byStreet                         [holdem.River + 1]stats.WinRate
	showdown, folded, opponentFolded stats.WinRate
	frequencies                      frequencyTable
	worstHands                       worstHandList
	matches                          matchSimulator
}

// NewAccumulator returns an Accumulator with no hands.
func NewAccumulator(options Options) *Accumulator {
	return &Accumulator{options: options, frequencies: frequencyTable{}}
}

// CountHands returns the number of hands added.
func (a *Accumulator) CountHands() int { return a.total.Hands }

// AddHand counts hand, and retains none of its slices. It returns an error if the rules reject the hand.
func (a *Accumulator) AddHand(hand *Hand) error {
	number := a.CountHands() + 1
	if err := a.frequencies.addHand(hand, sampleQuota{number, a.options.SampleDensity}); err != nil {
		return fmt.Errorf("replaying hand %d for its report: %w", number, err)
	}
	var lastMove holdem.Move // Blinds that are all-in leave no move.
	if len(hand.Moves) > 0 {
		lastMove = hand.Moves[len(hand.Moves)-1]
	}
	position, ending := &a.bigBlind, &a.showdown
	if hand.Seat == hand.Button {
		position = &a.button
	}
	if lastMove.Kind == holdem.Fold {
		if ending = &a.opponentFolded; lastMove.Seat == hand.Seat {
			ending = &a.folded
		}
	}
	for _, rate := range [...]*stats.WinRate{&a.total, position, &a.byStreet[lastMove.Street], ending} {
		rate.Add(hand.AdjustedBigBlinds, 1)
	}
	a.worstHands.addHand(number, hand)
	if a.options.MatchHands > 0 {
		a.matches.addHand(hand, number%a.options.MatchHands == 0)
	}
	return nil
}

// BuildReport returns the report of the hands so far, without CPU.
func (a *Accumulator) BuildReport() *Report {
	return &Report{
		Total:      buildWinnings(a.total),
		ByPosition: PositionWinnings{Button: buildWinnings(a.button), BigBlind: buildWinnings(a.bigBlind)},
		ByStreet: StreetWinnings{
			Preflop: buildWinnings(a.byStreet[holdem.Preflop]), Flop: buildWinnings(a.byStreet[holdem.Flop]),
			Turn: buildWinnings(a.byStreet[holdem.Turn]), River: buildWinnings(a.byStreet[holdem.River]),
		},
		ByShowdown:  ShowdownWinnings{Showdown: buildWinnings(a.showdown), Folded: buildWinnings(a.folded), OpponentFolded: buildWinnings(a.opponentFolded)},
		Frequencies: a.frequencies.listFrequencies(),
		WorstHands:  append([]WorstHand{}, a.worstHands...),
		MatchWin:    a.matches.estimateProbability(),
	}
}

func buildWinnings(rate stats.WinRate) Winnings {
	winnings := Winnings{Hands: rate.Hands, BigBlinds: Round(rate.BigBlinds, 1), BBPer100: Round(rate.ComputeBBPer100(), 1)}
	if interval, ok := rate.ComputeCI95(); ok {
		winnings.CI95 = &[2]float64{Round(interval[0], 1), Round(interval[1], 1)}
	}
	return winnings
}

// Round rounds value to decimalCount decimals. It never returns negative zero.
func Round(value float64, decimalCount int) float64 {
	scale := math.Pow10(decimalCount)
	return float64(int64(math.Round(value*scale))) / scale
}
