package solver

import (
	"felt/protocol/holdem"
	"felt/protocol/solver/internal/abstraction"
)

// history is a hand with two players left, in the terms of the abstract game.
type history struct {
	view *holdem.View
	// player is the seat's number in the abstract game.
	player int
	// rounds is set up to view.Street.
	rounds [abstraction.StreetCount]round
}

// round is the betting of one street.
type round struct {
	street holdem.Street
	board  []holdem.Card
	line   abstraction.Line
	// depth is the effective stack at the start of the street: in big blinds before the flop, and in pots after it.
	depth float64
	// minBet is the big blind in pots, after the flop.
	minBet float64
	// isHeadsUp is false if a third player was in the pot. The round then has no steps.
	isHeadsUp bool
	steps     []step
}

// step is a check, a call or a raise.
type step struct {
	isRaise, isAllIn bool
	// potFraction is the size of a raise, up to the effective stack, relative to the pot after a call.
	potFraction float64
}

// readHistory returns false unless the current street began with two players.
func readHistory(view *holdem.View, moves []holdem.Move) (*history, bool) {
	var streetMoves [abstraction.StreetCount][]holdem.Move
	firstHeadsUpStreet := holdem.Preflop
	for _, move := range moves {
		streetMoves[move.Street] = append(streetMoves[move.Street], move)
		if move.Kind == holdem.Fold {
			firstHeadsUpStreet = move.Street + 1
		}
	}
	live := findLiveSeats(view)
	if live.Len() != 2 || firstHeadsUpStreet > view.Street {
		return nil, false
	}
	outOfPositionSeat := live.FindNext(view.Button)
	getPlayer := func(seat int) int {
		if seat == outOfPositionSeat {
			return abstraction.OutOfPosition
		}
		return abstraction.InPosition
	}
	result, starts := &history{view: view, player: getPlayer(view.Seat)}, computeRoundStarts(view, &streetMoves)
	var line abstraction.Line
	for street := range view.Street + 1 {
		start := starts[street]
		current := round{street: street, board: view.GetBoard()[:street.GetBoardSize()], line: line, isHeadsUp: street >= firstHeadsUpStreet}
		if street == holdem.Preflop {
			current.depth = start.stack / (start.blind + start.pot/2) // Antes count as larger blinds.
		} else {
			current.depth, current.minBet = start.stack/start.pot, float64(view.BigBlind)/start.pot
		}
		raiseCount, aggressor, currentBet := 0, 0, start.blind
		for _, move := range streetMoves[street] {
			next := step{isRaise: move.Kind == holdem.Raise}
			if next.isRaise {
				to := max(min(float64(move.To), start.stack), currentBet)
				next.isAllIn, next.potFraction = to >= start.stack, (to-currentBet)/(start.pot+2*currentBet)
				raiseCount, aggressor, currentBet = raiseCount+1, getPlayer(move.Seat), to
			}
			if current.isHeadsUp {
				current.steps = append(current.steps, next)
			}
		}
		if street < view.Street {
			line = line.Extend(street, raiseCount, aggressor, (start.pot+2*currentBet)/(start.pot+2*start.blind))
		}
		result.rounds[street] = current
	}
	return result, true
}

// roundStart is in chips. Before the flop, pot is the antes and blind is the bet to call. After it, blind is 0.
type roundStart struct{ pot, stack, blind float64 }

// computeRoundStarts subtracts each street's bets from view, because the moves do not include the forced bets.
func computeRoundStarts(view *holdem.View, streetMoves *[abstraction.StreetCount][]holdem.Move) (starts [abstraction.StreetCount]roundStart) {
	pot, players, opponent := view.Pot, view.Players, findLiveSeats(view).FindNext(view.Seat)
	for street := view.Street; ; street-- {
		for seat := range players {
			player := &players[seat]
			pot, player.Stack, player.Bet = pot-player.Bet, player.Stack+player.Bet, 0
		}
		stack := float64(min(players[view.Seat].Stack, players[opponent].Stack))
		if street == holdem.Preflop {
			starts[street] = roundStart{float64(pot), stack, float64(findLargestBlind(view, streetMoves[street]))}
			return starts
		}
		starts[street] = roundStart{pot: float64(max(pot, 1)), stack: stack}
		for _, move := range streetMoves[street-1] {
			players[move.Seat].Bet = move.To
		}
	}
}

// findLargestBlind returns the big blind, or a straddle if the preflop moves reveal one.
func findLargestBlind(view *holdem.View, preflopMoves []holdem.Move) int64 {
	blind := max(view.BigBlind, 1)
	switch {
	case len(preflopMoves) == 0 && view.Street == holdem.Preflop:
		return max(blind, view.CurrentBet)
	case len(preflopMoves) > 0 && preflopMoves[0].Kind == holdem.Call:
		return max(blind, preflopMoves[0].To)
	}
	return blind
}
