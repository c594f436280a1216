package pokerstars

import (
	"fmt"
	"slices"
	"strings"

	"felt/protocol/holdem"
)

func (w *writer) writePayout() {
	hand := w.hand
	for boardIndex, board := range hand.Boards {
		if hand.ShowOrder != nil {
			w.writeLine("*** %sSHOW DOWN ***", w.getBoardPrefix(boardIndex))
		}
		for _, seat := range hand.ShowOrder {
			holeCards := hand.Seats[seat].HoleCards
			w.writeLine("%s: shows %s (%s)", w.names[seat], formatCards(holeCards), describeHand(holeCards, board))
		}
		for _, award := range slices.Backward(hand.Awards) { // side pots are paid first
			for seat := range award.Winners.All() {
				if int(award.BoardIndex) == boardIndex {
					w.writeLine("%s collected $%d from %s", w.names[seat], award.GetShare(seat), w.formatPotName(int(award.PotIndex)))
				}
			}
		}
	}
	if hand.ShowOrder == nil {
		w.writeLine("%s: doesn't show hand", w.names[hand.Live.FindNext(holdem.NoSeat)])
	}
}

func (w *writer) formatPotName(potIndex int) string {
	switch potCount := len(w.hand.Pots); {
	case potCount == 1:
		return "pot"
	case potIndex == 0:
		return "main pot"
	case potCount == 2:
		return "side pot"
	}
	return fmt.Sprintf("side pot-%d", potIndex)
}

func (w *writer) writeSummary() {
	hand := w.hand
	w.writeLine("*** SUMMARY ***")
	w.text = fmt.Appendf(w.text, "Total pot $%d", hand.ComputeTotalPot())
	for potIndex := 0; len(hand.Pots) > 1 && potIndex < len(hand.Pots); potIndex++ {
		potName := w.formatPotName(potIndex)
		w.text = fmt.Appendf(w.text, " %s%s $%d.", strings.ToUpper(potName[:1]), potName[1:], hand.Pots[potIndex].Amount)
	}
	w.writeLine(" | Rake $0")
	if len(hand.Boards) > 1 {
		w.writeLine("Hand was run twice")
	}
	for boardIndex, board := range hand.Boards {
		if len(board) > 0 {
			w.writeLine("%sBoard %s", w.getBoardPrefix(boardIndex), formatCards(board))
		}
	}
	for seat := range hand.DealtIn.All() {
		w.writeLine("Seat %d: %s%s %s", seat+1, w.names[seat], w.formatPosition(seat), w.formatResult(seat))
	}
}

func (w *writer) formatPosition(seat int) (position string) {
	if seat == w.buttonSeat {
		position = " (button)"
	}
	switch seat {
	case w.hand.SmallBlindSeat:
		position += " (small blind)"
	case w.hand.BigBlindSeat:
		position += " (big blind)"
	}
	return position
}

var foldDescriptions = [...]string{"folded before Flop", "folded on the Flop", "folded on the Turn", "folded on the River"}

func (w *writer) formatResult(seat int) string {
	hand := w.hand
	switch {
	case !hand.Live.Has(seat) && w.foldStreets[seat] == holdem.Preflop && !w.bettorSeats.Has(seat):
		return foldDescriptions[holdem.Preflop] + " (didn't bet)"
	case !hand.Live.Has(seat):
		return foldDescriptions[w.foldStreets[seat]]
	case hand.ShowOrder == nil:
		return fmt.Sprintf("collected ($%d)", hand.ComputeWinnings(seat))
	}
	holeCards, results := hand.Seats[seat].HoleCards, make([]string, len(hand.Boards))
	for boardIndex, board := range hand.Boards {
		result, winnings := "lost", int64(0)
		for _, award := range hand.Awards {
			if int(award.BoardIndex) == boardIndex && award.Winners.Has(seat) {
				winnings += award.GetShare(seat)
				result = fmt.Sprintf("won ($%d)", winnings)
			}
		}
		results[boardIndex] = result + " with " + describeHand(holeCards, board)
	}
	return fmt.Sprintf("showed %s and %s", formatCards(holeCards), strings.Join(results, ", and "))
}

// rankNames is indexed by holdem.Card.GetRank.
var rankNames = [...]string{2: "Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace"}

// describeHand returns PokerStars' name for the best hand of holeCards and board.
func describeHand(holeCards, board []holdem.Card) string {
	five := holdem.FindBestFive(slices.Concat(holeCards, board))
	getName := func(index int) string { return rankNames[five[index].GetRank()] }
	getPlural := func(index int) string { return strings.Replace(getName(index), "Six", "Sixe", 1) + "s" }
	switch holdem.Evaluate(five[:]).GetCategory() {
	case holdem.HighCard:
		return "high card " + getName(0)
	case holdem.Pair:
		return "a pair of " + getPlural(0)
	case holdem.TwoPair:
		return "two pair, " + getPlural(0) + " and " + getPlural(2)
	case holdem.ThreeOfAKind:
		return "three of a kind, " + getPlural(0)
	case holdem.Straight:
		return "a straight, " + getName(4) + " to " + getName(0)
	case holdem.Flush:
		return "a flush, " + getName(0) + " high"
	case holdem.FullHouse:
		return "a full house, " + getPlural(0) + " full of " + getPlural(3)
	case holdem.FourOfAKind:
		return "four of a kind, " + getPlural(0)
	default:
		if five[0].GetRank() == holdem.Ace {
			return "a Royal Flush"
		}
		return "a straight flush, " + getName(4) + " to " + getName(0)
	}
}
