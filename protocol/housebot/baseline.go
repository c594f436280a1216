package housebot

import "felt/protocol/holdem"

type strength int

const (
	weak strength = iota
	playable
	good
	strong
)

// DecideBaseline classifies the hand by fixed rules: it raises with good and strong hands, calls with playable
// ones if the pot odds allow, and folds the rest. Its only bluff is to bet a flush draw.
func DecideBaseline(view holdem.View) holdem.Action {
	handStrength, hasDraw := classifyStartingHand(view.Hole), false
	if view.Street != holdem.Preflop {
		handStrength, hasDraw = classifyMadeHand(view.Hole, view.GetBoard()), hasFlushDraw(view.Hole, view.GetBoard())
	}
	potOdds := view.ComputePotOdds()
	isUnopened := view.CurrentBet == 0 || isUnraised(&view)
	// After its own bet it only calls, so two baseline bots never re-raise each other all-in.
	isFirstBet := view.Players[view.Seat].Bet <= view.BigBlind && view.CurrentBet <= 10*view.BigBlind
	switch {
	case handStrength == strong && isFirstBet:
		return raiseByPotPercent(&view, 66)
	case isUnopened && (handStrength == good || hasDraw) && view.Pot < 30*view.BigBlind:
		return raiseByPotPercent(&view, 50)
	case handStrength == strong,
		handStrength == good && potOdds < 0.38,
		(handStrength == playable || hasDraw) && (potOdds < 0.3 || isUnraised(&view)),
		isUnraised(&view) && potOdds <= 0.25 && view.Players[view.Seat].Bet > 0:
		return checkOrCall(&view)
	}
	return checkOrFold(&view)
}

func classifyStartingHand(hole [2]holdem.Card) strength {
	high, low := max(hole[0], hole[1]).GetRank(), min(hole[0], hole[1]).GetRank()
	paired, suited := high == low, hole[0].GetSuit() == hole[1].GetSuit()
	switch {
	case paired && low >= holdem.Ten, high == holdem.Ace && low >= holdem.Queen:
		return strong
	case paired && low >= 6, low >= holdem.Ten, high == holdem.Ace && (suited || low >= 8):
		return good
	case paired, high >= holdem.King, low >= 8, suited && high-low <= 2:
		return playable
	}
	return weak
}

// classifyMadeHand returns the strength that hole adds to board.
func classifyMadeHand(hole [2]holdem.Card, board []holdem.Card) strength {
	cards := [7]holdem.Card{hole[0], hole[1]}
	category := holdem.Evaluate(cards[:2+copy(cards[2:], board)]).GetCategory()
	if category >= holdem.Straight && (len(board) < 5 || category > holdem.Evaluate(board).GetCategory()) {
		return strong
	}
	var topRank, matchCount, pairRank int
	for _, card := range board {
		topRank = max(topRank, card.GetRank())
		if card.GetRank() == hole[0].GetRank() || card.GetRank() == hole[1].GetRank() {
			matchCount, pairRank = matchCount+1, card.GetRank()
		}
	}
	if hole[0].GetRank() == hole[1].GetRank() {
		matchCount, pairRank = matchCount+1, hole[0].GetRank()
	}
	switch {
	case matchCount >= 2:
		return strong
	case pairRank >= topRank:
		return good
	case matchCount == 1, category >= holdem.Straight:
		return playable
	}
	return weak
}

func hasFlushDraw(hole [2]holdem.Card, board []holdem.Card) bool {
	if len(board) == 5 || hole[0].GetSuit() != hole[1].GetSuit() {
		return false
	}
	suitedCount := 0
	for _, card := range board {
		if card.GetSuit() == hole[0].GetSuit() {
			suitedCount++
		}
	}
	return suitedCount == 2
}
