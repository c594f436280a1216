package arena

import "felt/protocol/holdem"

func (t *Table) recordDeal() {
	if !t.setup.Record {
		return
	}
	deal := &Deal{Button: GetButtonSeat(t.hand), SmallBlind: t.level.SmallBlind, BigBlind: t.level.BigBlind, Stacks: t.stacks}
	deal.Posted[deal.Button] = min(deal.SmallBlind, t.stacks[deal.Button])
	deal.Posted[1-deal.Button] = min(deal.BigBlind, t.stacks[1-deal.Button])
	for seat := range deal.Cards {
		hole := t.game.GetHoleCards(seat)
		deal.Cards[seat] = [2]string{hole[0].String(), hole[1].String()}
	}
	t.events = append(t.events, Event{Type: DealEvent, Hand: t.hand, Deal: deal})
}

func (t *Table) recordBoard() {
	if t.setup.Record {
		t.events = append(t.events, Event{Type: BoardEvent, Hand: t.hand, Street: t.game.GetStreet().String(), Board: holdem.AppendNames(nil, t.game.GetBoard())})
	}
}

func (t *Table) recordMove(move Move, reason AutoReason, speech string) {
	if t.setup.Record {
		t.events = append(t.events, Event{Type: ActionEvent, Hand: t.hand, Street: move.Street.String(), Act: &Act{
			Seat: int(move.Seat), Action: move.Verb.String(), To: move.To, AllIn: move.AllIn,
			Auto: reason != "", AutoReason: reason, Speech: Truncate(speech, MaxSpeechChars),
		}})
	}
}

func (t *Table) recordResult(hand *PastHand, stacks [2]int) {
	if !t.setup.Record {
		return
	}
	payout := &Payout{Pot: hand.Pot, Net: [2]int{hand.GetNet(0), hand.GetNet(1)}, StacksAfter: stacks, EndedBy: hand.GetEndReason()}
	if hand.Winner != Split {
		payout.Winner = new(hand.Winner)
	}
	for _, hole := range hand.Reveals {
		payout.appendShowdownHand(hole, hand.Board)
	}
	t.events = append(t.events, Event{Type: ResultEvent, Hand: t.hand, Board: holdem.AppendNames(nil, hand.Board), Payout: payout})
}
