package phh

import (
	"errors"
	"fmt"
	"slices"

	"felt/protocol/holdem"
)

// replay applies a history's actions to a holdem.Hand, and tracks the dealt cards.
type replay struct {
	hand        holdem.Hand
	unit        scale
	playerCount int
	postMode    postMode

	holes    [holdem.MaxPlayers][2]holdem.Card
	seen     [holdem.UnknownCard]bool
	dealt    holdem.SeatSet
	acted    holdem.SeatSet // on this street
	revealed holdem.SeatSet // have shown or mucked
	withheld holdem.SeatSet // have written "sm ????" since the last board cards

	sharedCardCount int             // the board's size when the betting ended
	extraBoards     [][]holdem.Card // second and later run-outs, with the shared cards
}

func (r *replay) applyAction(a *action) error {
	switch {
	case a.verb == noAction, a.verb == malformed:
		return a.parseErr
	case a.seat >= r.playerCount:
		return fmt.Errorf("the hand has only %d players", r.playerCount)
	case a.verb == dealHole:
		return r.dealHole(a)
	case r.dealt.Len() < r.playerCount:
		return errors.New(r.describeExpectedAction())
	case a.verb == dealBoard:
		return r.dealBoard(a.cards[:a.cardCount])
	case a.verb == fold, a.verb == checkOrCall, a.verb == betOrRaise:
		return r.applyBet(a)
	case !r.hand.IsBettingOver():
		return fmt.Errorf("betting is not over: %s", r.describeExpectedAction())
	}
	return r.applyReveal(a)
}

// describeExpectedAction describes the next step that the hand requires, for error messages.
func (r *replay) describeExpectedAction() string {
	switch phase := r.hand.GetPhase(); {
	case r.dealt.Len() < r.playerCount:
		return fmt.Sprintf("p%d has not been dealt cards", (r.hand.GetDealtIn()&^r.dealt).FindNext(holdem.NoSeat)+1)
	case phase == holdem.Betting:
		return fmt.Sprintf("p%d is to act", r.hand.GetActor()+1)
	case phase == holdem.Dealing && r.hand.IsBettingOver():
		return fmt.Sprintf("an all-in has ended the betting, and the %s is due", r.hand.GetStreet()+1)
	case phase == holdem.Dealing:
		return fmt.Sprintf("the betting round is over, and the %s is due", r.hand.GetStreet()+1)
	case r.hasIncompleteExtraBoard():
		return fmt.Sprintf("board %d is incomplete", 1+len(r.extraBoards))
	case phase == holdem.Revealing:
		return fmt.Sprintf("p%d is to show or muck", (r.hand.GetLiveSeats()&^r.revealed).FindNext(holdem.NoSeat)+1)
	case r.hand.GetLiveSeats().Len() == 1:
		return fmt.Sprintf("the hand is over, as all but p%d have folded", r.hand.GetLiveSeats().FindNext(holdem.NoSeat)+1)
	}
	return "the hand is over"
}

func (r *replay) markDealt(cards ...holdem.Card) error {
	for _, card := range cards {
		if card == holdem.UnknownCard {
			continue
		}
		if r.seen[card] {
			return fmt.Errorf("%s has already been dealt", card)
		}
		r.seen[card] = true
	}
	return nil
}

var errHoleSize = errors.New("a player holds two cards")

func (r *replay) dealHole(a *action) error {
	if r.dealt.Has(a.seat) {
		return fmt.Errorf("p%d already has cards", a.seat+1)
	}
	if a.cardCount != 2 {
		return errHoleSize
	}
	r.dealt, r.holes[a.seat] = r.dealt.With(a.seat), [2]holdem.Card(a.cards[:])
	return r.markDealt(a.cards[:2]...)
}

func (r *replay) dealBoard(cards []holdem.Card) error {
	r.withheld = 0
	if r.hand.GetStreet() == holdem.River && r.sharedCardCount < boardSize && r.hand.GetLiveSeats().Len() > 1 {
		return r.dealExtraBoard(cards)
	}
	if !r.hand.IsBoardDue() {
		return fmt.Errorf("no board cards are due: %s", r.describeExpectedAction())
	}
	if !r.hand.IsBettingOver() {
		r.sharedCardCount = len(r.hand.GetBoard()) + len(cards)
	}
	if err := r.hand.DealBoard(cards); err != nil {
		return err
	}
	r.acted = 0
	return r.markDealt(cards...)
}

const (
	boardSize = 5
	// MaxBoards is the most run-outs that one all-in may have.
	MaxBoards = 8
)

// dealExtraBoard deals one street of a second or later run-out.
func (r *replay) dealExtraBoard(cards []holdem.Card) error {
	if !r.hasIncompleteExtraBoard() {
		if 1+len(r.extraBoards) == MaxBoards {
			return fmt.Errorf("a hand has at most %d boards", MaxBoards)
		}
		r.extraBoards = append(r.extraBoards, slices.Clone(r.hand.GetBoard()[:r.sharedCardCount]))
	}
	board := &r.extraBoards[len(r.extraBoards)-1]
	if expectedCount := max(holdem.Flop.GetBoardSize()-len(*board), 1); len(cards) != expectedCount {
		return fmt.Errorf("the next street of board %d takes %d, not %d cards", 1+len(r.extraBoards), expectedCount, len(cards))
	}
	*board = append(*board, cards...)
	return r.markDealt(cards...)
}

func (r *replay) hasIncompleteExtraBoard() bool {
	return len(r.extraBoards) > 0 && len(r.extraBoards[len(r.extraBoards)-1]) < boardSize
}

func (r *replay) applyBet(a *action) error {
	if a.seat != r.hand.GetActor() && !r.isRedundantCheck(a) {
		return fmt.Errorf("out of turn: %s", r.describeExpectedAction())
	}
	r.acted = r.acted.With(a.seat)
	if a.seat != r.hand.GetActor() {
		return nil
	}
	engineAction := holdem.Action{Kind: holdem.Call}
	switch a.verb {
	case fold:
		engineAction.Kind = holdem.Fold
	case betOrRaise:
		to, err := r.unit.toWholeChips(a.amount)
		if err != nil {
			return err
		}
		engineAction = holdem.Action{Kind: holdem.Raise, To: to}
	default:
	}
	_, err := r.hand.Act(a.seat, engineAction)
	return r.unit.annotateError(err)
}

// isRedundantCheck reports a check by the last player with chips, whose turn was still
// to come when the others folded or went all-in. Felt gives no such turn, but
// other programs do. A program that counted a dead post as live also writes
// checks after an all-in, because in its count the poster has chips left.
func (r *replay) isRedundantCheck(a *action) bool {
	if r.postMode != livePost && a.verb == checkOrCall && r.hand.IsBettingOver() && r.hand.GetLiveSeats().Has(a.seat) {
		return true
	}
	return a.verb == checkOrCall && r.hand.IsBettingOver() && r.hand.GetLiveSeats().Len() > 1 && r.revealed == 0 &&
		r.acted != 0 && !r.acted.Has(a.seat) && r.hand.GetPlayer(a.seat).Status == holdem.Active
}

func (r *replay) applyReveal(a *action) error {
	if a.verb == muck {
		r.revealed = r.revealed.With(a.seat)
		return r.hand.Muck(a.seat)
	}
	if a.verb == show {
		if a.cardCount != 2 {
			return errHoleSize
		}
		if err := r.mergeShownCards(a.seat, a.cards[:2]); err != nil {
			return err
		}
		if slices.Contains(a.cards[:2], holdem.UnknownCard) && r.hand.GetLiveSeats().Has(a.seat) {
			r.withheld = r.withheld.With(a.seat)
			return nil // "sm ????" neither shows nor mucks, and may come again on each street of a run-out
		}
	}
	r.revealed = r.revealed.With(a.seat)
	return r.hand.Show(a.seat, r.holes[a.seat])
}

// mergeShownCards checks shown against seat's dealt cards, and fills in the unknown ones.
func (r *replay) mergeShownCards(seat int, shown []holdem.Card) error {
	hole := &r.holes[seat]
	if shown[0] == shown[1] && shown[0] != holdem.UnknownCard {
		return fmt.Errorf("%s is shown twice", shown[0])
	}
	for _, card := range shown {
		if card == holdem.UnknownCard || slices.Contains(hole[:], card) {
			continue
		}
		unknownIndex := slices.Index(hole[:], holdem.UnknownCard)
		if unknownIndex < 0 {
			return fmt.Errorf("p%d holds %s%s", seat+1, hole[0], hole[1])
		}
		if err := r.markDealt(card); err != nil {
			return err
		}
		hole[unknownIndex] = card
	}
	return nil
}
