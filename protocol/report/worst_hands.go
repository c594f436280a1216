package report

import (
	"fmt"
	"slices"
	"strings"

	"felt/protocol/holdem"
)

const (
	worstHandCount = 5
	// maxListedMoves bounds a street's line, because minimum raises can go on for hundreds of moves.
	maxListedMoves = 8
)

// worstHandList is sorted from the largest loss down. Of equal losses, the earliest is first.
type worstHandList []WorstHand

func (l *worstHandList) addHand(number int, hand *Hand) {
	bigBlinds, index := Round(hand.AdjustedBigBlinds, 1), len(*l)
	for index > 0 && bigBlinds < (*l)[index-1].BigBlinds {
		index--
	}
	if bigBlinds >= 0 || index == worstHandCount {
		return
	}
	entry := WorstHand{
		Hand: number, BigBlinds: bigBlinds, Position: "bigBlind", Cards: listCardNames(hand.Hole), OpponentCards: listCardNames(hand.OpponentHole),
		Board: holdem.AppendNames([]string{}, hand.Board), Actions: formatActions(hand),
	}
	if hand.Seat == hand.Button {
		entry.Position = "button"
	}
	*l = slices.Insert((*l)[:min(len(*l), worstHandCount-1)], index, entry)
}

func listCardNames(hole [2]holdem.Card) []string {
	if hole == UnknownHole {
		return []string{}
	}
	return holdem.AppendNames(nil, hole[:])
}

func formatActions(hand *Hand) []string {
	var textsByStreet [holdem.River + 1][]string
	betStreet := holdem.Preflop // The blinds are the first street's bet.
	for _, move := range hand.Moves {
		player, action := "opponent", move.Kind.String()
		if move.Seat == hand.Seat {
			player = "you"
		}
		if move.Kind == holdem.Raise {
			if move.Street != betStreet {
				action, betStreet = "bet", move.Street
			}
			action += fmt.Sprintf(" %g", Round(float64(move.To)/float64(hand.BigBlind), 1))
		}
		if move.AllIn {
			action += " all-in"
		}
		textsByStreet[move.Street] = append(textsByStreet[move.Street], player+" "+action)
	}
	lines := []string{}
	for street, texts := range textsByStreet {
		if omittedCount := len(texts) - maxListedMoves; omittedCount > 0 {
			texts = slices.Replace(texts, maxListedMoves/2, maxListedMoves/2+omittedCount, fmt.Sprintf("(%d more)", omittedCount))
		}
		if len(texts) > 0 {
			lines = append(lines, holdem.Street(street).String()+": "+strings.Join(texts, ", "))
		}
	}
	return lines
}
