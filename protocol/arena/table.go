package arena

import (
	"fmt"
	"slices"

	"felt/protocol/holdem"
)

// TableSetup configures a Table.
type TableSetup struct {
	Structure    Structure
	RandomSource RandomSource
	// Equities, if not nil, selects evaluation mode: stacks are reset for each hand, and Winnings.Expected is computed.
	Equities Equities
	// ResetsStacks starts every hand with the starting stacks. Result.FinalStacks then adds each seat's net chips, and may be negative.
	ResetsStacks bool
	// Record enables the recording of replay events.
	Record bool
	// ObserveHand, if not nil, is called after each hand. The hand is valid only during the call.
	ObserveHand func(hand *FinishedHand)
}

// Winnings is what seat 0 has won, in big blinds.
type Winnings struct {
	Actual float64
	// Expected scores each called all-in by its equity instead of its outcome.
	Expected float64
}

// Table plays one match on holdem.Game. Call GetNextView and Act alternately until GetNextView returns nil.
type Table struct {
	setup  TableSetup
	game   holdem.Game
	view   View
	hand   int
	level  Level
	stacks [2]int
	moves  []Move
	past   []PastHand
	// current is the open hand. finishHand sets its remaining fields.
	current  FinishedHand
	winnings Winnings
	// resetNet is the chips that seat 0 has won in a match with TableSetup.ResetsStacks.
	resetNet int
	result   Result
	events   []Event
	// lastRaise is used only to compute MinRaiseTo when no raise is legal.
	lastRaise int
	// boardAtLastMove is the number of board cards at the last action.
	boardAtLastMove int
}

// NewTable seats two players with full stacks.
func NewTable(setup TableSetup) *Table {
	stack := setup.Structure.StartingStack
	return &Table{setup: setup, stacks: [2]int{stack, stack}, events: []Event{}}
}

// GetNextView advances until a seat must act, and returns its view, which is
// valid until Act. It returns nil once the match is over.
func (t *Table) GetNextView() (*View, error) {
	for {
		switch t.game.Advance() {
		case holdem.Waiting:
			t.fillView()
			return &t.view, nil
		case holdem.DealtStreet:
			t.lastRaise = t.level.BigBlind
			t.recordBoard()
		case holdem.ShowedDown:
		case holdem.Settled:
			t.finishHand()
		case holdem.Over:
			if t.hand == t.setup.Structure.MaxHands || t.isBusted() {
				return nil, nil
			}
			if err := t.startHand(); err != nil {
				return nil, err
			}
		}
	}
}

// Act plays the legal action nearest to intent for the seat on turn. An error
// would mean that NormalizeIntent and the rules disagree.
func (t *Table) Act(intent Intent) error {
	seat := t.view.Seat
	verb, to, reason := NormalizeIntent(intent, &t.view)
	kind := [...]holdem.Kind{Fold: holdem.Fold, Check: holdem.Check, Call: holdem.Call, Bet: holdem.Raise, Raise: holdem.Raise}[verb]
	played, err := t.game.Act(seat, holdem.Action{Kind: kind, To: int64(to)})
	if err != nil {
		return fmt.Errorf("hand %d: holdem.Game rejected %s to %d: %w", t.hand, verb, to, err)
	}
	move := Move{Seat: uint8(seat), Street: played.Street, Verb: verb, AllIn: played.AllIn, To: to}
	t.moves, t.current.Moves = append(t.moves, move), append(t.current.Moves, played)
	t.current.AutoReasons = append(t.current.AutoReasons, reason)
	t.lastRaise = max(t.lastRaise, to-t.view.CurrentBet)
	t.boardAtLastMove = len(t.view.Board)
	t.result.Decisions[seat]++
	if reason != "" {
		t.result.AutoActions[seat]++
	}
	t.recordMove(move, reason, intent.Speech)
	return nil
}

// GetOpenHand returns the hand of the current view, with all cards. Both results are read-only, and valid until Act.
func (t *Table) GetOpenHand() (*holdem.Game, *HandLog) { return &t.game, &t.current.HandLog }

// ListPastHandsAfter returns the hands that ended after the given one, at most MaxPastHands.
func (t *Table) ListPastHandsAfter(hand int) []PastHand {
	return t.past[max(0, len(t.past)-(t.result.HandsPlayed-hand)):]
}

// GetWinnings returns seat 0's winnings over the finished hands.
func (t *Table) GetWinnings() Winnings { return t.winnings }

// GetEvents returns the events so far, if TableSetup.Record is set.
func (t *Table) GetEvents() []Event { return t.events }

// GetResult returns the result after the finished hands, without Seed and
// Errors. A crashed seat loses regardless of the stacks.
func (t *Table) GetResult(crashed [2]bool) Result {
	result := t.result
	result.FinalStacks, result.Errors = [2]int{t.stacks[0] + t.resetNet, t.stacks[1] - t.resetNet}, []ScriptError{}
	score := result.FinalStacks
	switch {
	case crashed[0] || crashed[1]:
		result.ResultReason = Crashed
		for seat := range score {
			if crashed[seat] {
				score[seat] = -1
			}
		}
	case t.isBusted():
		result.ResultReason = Bust
	case score[0] == score[1]:
		result.ResultReason = Draw
	default:
		result.ResultReason = ChipLead
	}
	for seat := range score {
		if score[seat] > score[1-seat] {
			result.WinnerSeat = &seat
		}
	}
	return result
}

func (t *Table) isBusted() bool { return t.stacks[0] == 0 || t.stacks[1] == 0 }

func (t *Table) startHand() error {
	t.hand++
	t.level = t.setup.Structure.FindLevel(t.hand)
	t.moves, t.lastRaise, t.boardAtLastMove = make([]Move, 0, 8), t.level.BigBlind, 0
	setup := holdem.Setup{Button: GetButtonSeat(t.hand), SmallBlind: int64(t.level.SmallBlind), BigBlind: int64(t.level.BigBlind)}
	setup.Stacks[0], setup.Stacks[1] = int64(t.stacks[0]), int64(t.stacks[1])
	t.current.HandLog = HandLog{N: t.hand, Setup: setup, Deck: t.setup.RandomSource.ShuffleDeck(t.hand), Moves: t.current.Moves[:0], AutoReasons: t.current.AutoReasons[:0]}
	if err := t.game.Start(setup, t.current.Deck); err != nil {
		return fmt.Errorf("dealing hand %d: %w", t.hand, err)
	}
	t.recordDeal()
	return nil
}

func (t *Table) fillView() {
	seat := t.game.GetActor()
	chips := func(seat int) Chips {
		player := t.game.GetPlayer(seat)
		return Chips{Stack: int(player.Stack), StreetBet: int(player.Bet), Committed: int(player.Total)}
	}
	view := &t.view
	*view = View{
		Seat: seat, Hand: t.hand, Cards: t.game.GetHoleCards(seat), Board: t.game.GetBoard(), Me: chips(seat), Enemy: chips(1 - seat),
		SmallBlind: t.level.SmallBlind, BigBlind: t.level.BigBlind, Moves: t.moves,
	}
	view.CurrentBet = int(t.game.GetCurrentBet())
	view.MinRaiseTo = min(view.CurrentBet+t.lastRaise, view.GetMaxRaiseTo())
	if legal := t.game.GetLegal(); legal.CanRaise {
		view.MinRaiseTo = int(legal.MinTo)
	}
}

func (t *Table) finishHand() {
	hand := PastHand{N: t.hand, Winner: Split, Board: slices.Clone(t.game.GetBoard()), Moves: t.moves}
	hand.Pot = 2 * int(min(t.game.GetPlayer(0).Total, t.game.GetPlayer(1).Total))
	after := [2]int{int(t.game.GetPlayer(0).Stack), int(t.game.GetPlayer(1).Stack)}
	for seat := range after {
		if after[seat] > t.stacks[seat] {
			hand.Winner = seat
		}
	}
	if t.game.GetLiveSeats().Len() == 2 {
		hand.Reveals = [][2]holdem.Card{t.game.GetHoleCards(0), t.game.GetHoleCards(1)}
	}
	t.past = append(t.past[max(0, len(t.past)+1-MaxPastHands):], hand)
	t.result.HandsPlayed++
	t.recordResult(&hand, after)

	won := float64(hand.GetNet(0))
	winnings := Winnings{Actual: won / float64(t.level.BigBlind)}
	switch {
	case t.setup.ResetsStacks:
		t.resetNet += hand.GetNet(0)
	case t.setup.Equities == nil:
		t.stacks = after
	}
	if t.setup.Equities != nil && hand.Reveals != nil && t.boardAtLastMove < len(hand.Board) {
		won = (t.setup.Equities.getOrCompute(&hand, t.boardAtLastMove) - 0.5) * float64(hand.Pot)
	}
	winnings.Expected = won / float64(t.level.BigBlind)
	t.winnings.Actual += winnings.Actual
	t.winnings.Expected += winnings.Expected
	if t.setup.ObserveHand != nil {
		t.current.Game, t.current.Public, t.current.Winnings = &t.game, hand, winnings
		t.setup.ObserveHand(&t.current)
	}
}
