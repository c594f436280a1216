package phh

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"felt/protocol/holdem"
)

// Record is a finished hand as one reader may see it. Arrays are indexed by seat.
type Record struct {
	Setup       holdem.Setup
	Names       [holdem.MaxSeats]string
	Holes       [holdem.MaxSeats][2]holdem.Card // read only for Visible and Shown seats
	Visible     holdem.SeatSet                  // seats whose hole cards the reader knew from the deal
	Shown       holdem.SeatSet                  // seats that showed at the showdown
	Moves       []holdem.Move                   // including forfeits
	Board       []holdem.Card
	SecondBoard []holdem.Card // all five cards, if the hand was run twice
	FinalStacks [holdem.MaxSeats]int64
	Event       string // optional
	Hand        int64  // optional: the hand's number in the event
}

type document struct {
	Variant           string   `toml:"variant"`
	TrimAntes         bool     `toml:"ante_trimming_status,omitempty"`
	Antes             []int64  `toml:"antes"`
	BlindsOrStraddles []int64  `toml:"blinds_or_straddles"`
	MinBet            int64    `toml:"min_bet"`
	StartingStacks    []int64  `toml:"starting_stacks"`
	Actions           []string `toml:"actions"`
	Event             string   `toml:"event,omitempty"`
	Hand              int64    `toml:"hand,omitempty"`
	Seats             []int    `toml:"seats"`
	Players           []string `toml:"players,omitempty"`
	FinishingStacks   []int64  `toml:"finishing_stacks,omitempty"`
	StacksAfterLeave  []int64  `toml:"_finishing_stacks,omitempty"`
}

// Append appends a hand to dst: as a whole .phh file if table is 0, and otherwise
// as that table of a .phhs file. It rejects a record whose moves are illegal or
// do not lead to its final stacks.
//
// The format has no fold out of turn, so a player who left folds when their turn
// would have come. If it never would, or that would change the hand's result,
// the history stops there as an unfinished one. The rest follows in comments, and
// the result is in _finishing_stacks.
func Append(dst []byte, table int, record *Record) ([]byte, error) {
	asPlayed := transcript{record: record}
	if err := asPlayed.writeActions(); err != nil {
		return dst, fmt.Errorf("the hand's record does not replay: %w", err)
	}
	doc := asPlayed.buildDocument()
	if asPlayed.isTruncated {
		if inTurn := (transcript{record: record, postponeFolds: true}); inTurn.writeActions() == nil {
			doc.Actions = inTurn.actions
		} else {
			doc.FinishingStacks, doc.StacksAfterLeave = nil, doc.FinishingStacks
		}
	}
	out := bytes.NewBuffer(dst)
	if table > 0 {
		fmt.Fprintf(out, "[%d]\n", table)
	}
	if err := toml.NewEncoder(out).Encode(doc); err != nil {
		return dst, err
	}
	if table > 0 {
		out.WriteByte('\n')
	}
	return out.Bytes(), nil
}

// transcript converts a record's moves to PHH actions by replaying them.
type transcript struct {
	record        *Record
	postponeFolds bool

	setup          holdem.Setup // record.Setup, as PHH can express it
	hand           holdem.Hand
	seats          []int // p1's first
	playerNames    [holdem.MaxSeats]string
	actions        []string
	postponedSeats holdem.SeatSet // seats whose folds are postponed
	isTruncated    bool           // whether further actions are written as comments
}

func (t *transcript) writeActions() error {
	record := t.record
	if record.Setup.GetDealtIn()>>holdem.MaxSeats != 0 {
		return fmt.Errorf("a record has at most %d seats", holdem.MaxSeats)
	}
	if t.setup = record.Setup; t.setup.BombPot {
		// PHH cannot skip a betting round, so a bomb pot is a hand without blinds in which everyone checks before the flop.
		t.setup.MinBet = cmp.Or(t.setup.MinBet, t.setup.BigBlind)
		t.setup.SmallBlind, t.setup.BigBlind, t.setup.BombPot = 0, 0, false
	}
	if err := t.hand.Start(t.setup); err != nil {
		return err
	}
	for seat := range t.hand.GetDealtIn().IterateClockwiseAfter(record.Setup.Button) {
		t.seats = append(t.seats, seat)
		t.playerNames[seat] = "p" + strconv.Itoa(len(t.seats))
		cards := "????"
		if record.Visible.Has(seat) {
			cards = joinCards(record.Holes[seat][:])
		}
		t.addAction("d dh " + t.playerNames[seat] + " " + cards)
	}
	for _, move := range record.Moves {
		if err := t.advanceTo(move.Street); err != nil {
			return err
		}
		if err := t.applyMove(move); err != nil {
			return err
		}
	}
	if err := t.advanceTo(holdem.River); err != nil {
		return err
	}
	for street := holdem.Flop; record.SecondBoard != nil && street <= holdem.River; street++ {
		if cards := getStreetCards(record.SecondBoard, street); !slices.Equal(cards, getStreetCards(t.hand.GetBoard(), street)) {
			t.addAction("d db " + joinCards(cards) + " # second board")
		}
	}
	return t.checkFinalStacks()
}

// getStreetCards returns the cards of board that are dealt on street, or nil if board is too short.
func getStreetCards(board []holdem.Card, street holdem.Street) []holdem.Card {
	if len(board) < street.GetBoardSize() {
		return nil
	}
	return board[(street - 1).GetBoardSize():street.GetBoardSize()]
}

// checkFinalStacks pays the pots as [History.Check] does, and compares the result with the record.
func (t *transcript) checkFinalStacks() error {
	if t.hand.GetPhase() != holdem.Paying {
		return errors.New("the hand is not ready to be paid")
	}
	finished := replay{hand: t.hand, playerCount: holdem.MaxSeats, dealt: t.record.Shown}
	copy(finished.holes[:], t.record.Holes[:])
	if len(t.record.SecondBoard) == boardSize {
		finished.extraBoards = [][]holdem.Card{t.record.SecondBoard}
	}
	showdown := newShowdown(&finished)
	if !showdown.isDetermined() {
		return errors.New("the showdown has unknown cards")
	}
	expected := showdown.computePayout()
	for _, seat := range t.seats {
		if int64(expected.stacks[seat]+expected.shares[seat]) != t.record.FinalStacks[seat] {
			return errors.New("the final stacks differ")
		}
	}
	return nil
}

func (t *transcript) addAction(action string) {
	if t.isTruncated {
		action = "# " + action
	}
	t.actions = append(t.actions, action)
}

// advanceTo applies every step that needs no recorded move, and deals no further than street.
func (t *transcript) advanceTo(street holdem.Street) (err error) {
	for err == nil {
		seat := t.findNextToShow()
		switch currentStreet := t.hand.GetStreet(); {
		case t.record.Setup.BombPot && currentStreet == holdem.Preflop && t.hand.GetPhase() == holdem.Betting:
			t.addAction(t.playerNames[t.hand.GetActor()] + " cc # bomb pot")
			_, err = t.hand.Act(t.hand.GetActor(), holdem.Action{Kind: holdem.Check})
		case t.postponedSeats.Has(t.hand.GetActor()):
			t.addAction(t.playerNames[t.hand.GetActor()] + " f # left the table earlier")
			_, err = t.hand.Act(t.hand.GetActor(), holdem.Action{Kind: holdem.Fold})
		case seat != holdem.NoSeat:
			t.addAction(t.playerNames[seat] + " sm " + joinCards(t.record.Holes[seat][:]))
			err = t.hand.Show(seat, t.record.Holes[seat])
		case t.hand.GetPhase() == holdem.Dealing && currentStreet < street && len(t.record.Board) >= (currentStreet+1).GetBoardSize():
			cards := getStreetCards(t.record.Board, currentStreet+1)
			t.addAction("d db " + joinCards(cards))
			err = t.hand.DealBoard(cards)
		default:
			return nil
		}
	}
	return err
}

// findNextToShow returns the next seat in the hand's show order, or holdem.NoSeat.
func (t *transcript) findNextToShow() int {
	if !t.hand.IsBettingOver() {
		return holdem.NoSeat
	}
	for seat := range t.hand.GetShowOrder() {
		if _, hasShown := t.hand.GetShownCards(seat); !hasShown && t.record.Shown.Has(seat) {
			return seat
		}
	}
	return holdem.NoSeat
}

func (t *transcript) applyMove(move holdem.Move) error {
	if move.Kind == holdem.Fold && move.Seat != t.hand.GetActor() {
		if t.postponeFolds {
			t.postponedSeats = t.postponedSeats.With(move.Seat)
			return nil
		}
		if _, ok := t.hand.Forfeit(move.Seat); !ok {
			return errors.New("an out-of-turn fold is by a seat that is not active")
		}
		t.isTruncated = true
		t.addAction(t.playerNames[move.Seat] + " left the table, folding out of turn")
		return nil
	}
	played, err := t.hand.Act(move.Seat, holdem.Action{Kind: move.Kind, To: move.To})
	switch {
	case err != nil:
		return err
	case played.Street != move.Street:
		return errors.New("a move is on the wrong street")
	case move.Kind == holdem.Fold:
		t.addAction(t.playerNames[move.Seat] + " f")
	case played.Kind == holdem.Raise:
		t.addAction(t.playerNames[move.Seat] + " cbr " + strconv.FormatInt(played.To, 10))
	default:
		t.addAction(t.playerNames[move.Seat] + " cc")
	}
	return nil
}

func (t *transcript) buildDocument() document {
	record, setup := t.record, &t.setup
	doc := document{
		Variant: "NT", TrimAntes: setup.TrimAntes, MinBet: cmp.Or(setup.MinBet, setup.BigBlind), Actions: t.actions,
		Event: strings.ToValidUTF8(record.Event, "\uFFFD"), Hand: record.Hand,
	}
	for entry, seat := range t.seats {
		poster := t.seats[getPostingSeat(entry, len(t.seats))]
		doc.Antes = append(doc.Antes, setup.Antes[poster])
		doc.BlindsOrStraddles = append(doc.BlindsOrStraddles, t.computeBlindEntry(poster))
		doc.StartingStacks = append(doc.StartingStacks, setup.Stacks[seat])
		doc.FinishingStacks = append(doc.FinishingStacks, record.FinalStacks[seat])
		doc.Seats = append(doc.Seats, seat+1)
		if record.Names != [holdem.MaxSeats]string{} {
			doc.Players = append(doc.Players, strings.ToValidUTF8(record.Names[seat], "\uFFFD"))
		}
	}
	return doc
}

// computeBlindEntry returns seat's entry in blinds_or_straddles. A live post is
// negative, as in PokerKit, because a positive entry would be a straddle. A small
// blind topped up to the big blind stays positive, as the specification prefers,
// except heads-up, where PokerKit would then let the big blind act first.
func (t *transcript) computeBlindEntry(seat int) int64 {
	setup := &t.setup
	total := setup.Straddles[seat] + setup.Posts[seat]
	switch seat {
	case t.hand.GetBigBlindSeat():
		return total + setup.BigBlind
	case t.hand.GetSmallBlindSeat():
		total += setup.SmallBlind
		if len(t.seats) > 2 && total <= setup.BigBlind {
			return total
		}
	}
	if setup.Posts[seat] > 0 {
		return -total
	}
	return total
}

func joinCards(cards []holdem.Card) string {
	var text strings.Builder
	for _, card := range cards {
		text.WriteString(card.String())
	}
	return text.String()
}
