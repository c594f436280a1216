package lab

import "felt/protocol/holdem"

// Viewer converts hands to the protocol's types. It reuses its buffers, so a result
// is valid only until the next call. The zero value is ready to use.
type Viewer struct {
	history []HandStep
	board   [5]string
	reveals [2]RevealedHand
	call    int64
	bounds  Bounds
}

func formatHoleCards(cards [2]holdem.Card) [2]string {
	return [2]string{cards[0].String(), cards[1].String()}
}

func buildChips(game *holdem.Game, seat int) Chips {
	player := game.GetPlayer(seat)
	return Chips{Seat: seat, Stack: player.Stack, Contribution: player.Bet, Total: player.Total}
}

func (v *Viewer) buildOpenHand(game *holdem.Game, record *Record) OpenHand {
	v.history, _ = record.appendHistory(v.history[:0])
	return OpenHand{
		Hand: record.Number, Button: record.Button, Actor: game.GetActor(), Street: game.GetStreet().String(),
		Board: holdem.AppendNames(v.board[:0], game.GetBoard()), Pot: game.GetPot(), BigBlind: record.getStakes().BigBlind, History: v.history,
	}
}

// BuildLiveHand returns a hand in play for spectators.
func (v *Viewer) BuildLiveHand(game *holdem.Game, record *Record) *LiveHand {
	return &LiveHand{OpenHand: v.buildOpenHand(game, record), Seats: [2]Chips{buildChips(game, 0), buildChips(game, 1)}}
}

// BuildState returns a hand in play for the seat on turn.
func (v *Viewer) BuildState(game *holdem.Game, record *Record) State {
	seat := game.GetActor()
	view := game.BuildView(seat)
	state := State{
		OpenHand: v.buildOpenHand(game, record), Hero: Hero{Chips: buildChips(game, seat), Cards: formatHoleCards(view.Hole)}, Opponent: buildChips(game, 1-seat),
		Legal: Legal{Fold: true, Check: view.Legal.Call == 0},
	}
	if view.Legal.Call > 0 {
		v.call, state.Legal.Call = view.Legal.Call, &v.call
	}
	if view.Legal.CanRaise {
		v.bounds, state.Legal.RaiseTo = Bounds{Min: view.Legal.MinTo, Max: view.Legal.MaxTo}, &v.bounds
	}
	return state
}

// BuildPlayedHand returns a finished hand with the cards of ownSeat, which may be holdem.NoSeat.
func (v *Viewer) BuildPlayedHand(r *Record, ownSeat int) PlayedHand {
	hand := PlayedHand{Hand: r.Number, Button: r.Button, Board: holdem.AppendNames(v.board[:0], r.Board), Net: [2]int64{r.Net, -r.Net}, Reveals: v.reveals[:0]}
	v.history, hand.Pot = r.appendHistory(v.history[:0])
	hand.History = v.history
	if ownSeat != holdem.NoSeat {
		hand.Own = &OwnCards{Seat: ownSeat, Cards: formatHoleCards(r.Holes[ownSeat])}
	}
	if !r.Showdown {
		return hand
	}
	for seat, hole := range r.Holes {
		revealed := RevealedHand{OwnCards: OwnCards{Seat: seat, Cards: formatHoleCards(hole)}, HandName: holdem.DescribeHolding(hole, r.Board)}
		holdem.AppendBestFive(revealed.BestFive[:0], hole, r.Board)
		hand.Reveals = append(hand.Reveals, revealed)
	}
	return hand
}
