package table

import (
	"slices"

	"felt/protocol/holdem"
)

// This file has the inputs that disclose cards of the latest hand, from its end until the next deal.

// IsDisclosure reports whether an input of this kind changes Hand.ListDisclosures.
func (k InputKind) IsDisclosure() bool { return k == ShowCards || k == RabbitHunt }

// Disclosures is what was disclosed after a hand's end. It is a stored format: fields may only be added.
type Disclosures struct {
	// ShownPositions are the positions in a fairdeal.Order of the hole cards that were shown voluntarily.
	ShownPositions []int    `json:"shown,omitempty"`
	RabbitUserIDs  []string `json:"rabbit,omitempty"`
}

// ListDisclosures returns a copy of the hand's disclosures so far.
func (h *Hand) ListDisclosures() Disclosures {
	disclosures := Disclosures{RabbitUserIDs: slices.Clone(h.RabbitUserIDs)}
	for position := range 2 * holdem.MaxSeats {
		if h.ShownAfterHand[position/2][position%2] {
			disclosures.ShownPositions = append(disclosures.ShownPositions, position)
		}
	}
	return disclosures
}

func (m *Match) checkHandIsOver(in *Input) error {
	if m.Hand.Open || m.Hand.Game.GetDealtIn() == 0 || in.HandID != "" && in.HandID != m.Hand.ID {
		return ErrHandNotOver
	}
	return nil
}

// applyShowCards emits an event with the cards of in that were not shown before.
func (m *Match) applyShowCards(in *Input, observer Observer) Outcome {
	if err := m.checkHandIsOver(in); err != nil {
		return Outcome{Err: err}
	}
	seat := m.FindSeatInHand(in.UserID)
	if seat == holdem.NoSeat {
		return Outcome{Err: ErrNotOwnCard}
	}
	hole, isShown := m.Hand.Game.GetHoleCards(seat), m.Hand.ShownAfterHand[seat]
	_, wasShownDown := m.Hand.Game.GetShownCards(seat)
	event := Event{Type: EventCardsShown, Seat: seat}
	for _, name := range in.Cards {
		index := slices.IndexFunc(hole[:], func(card holdem.Card) bool { return card.String() == name })
		if index < 0 {
			return Outcome{Err: ErrNotOwnCard}
		}
		if !isShown[index] && !wasShownDown {
			isShown[index], event.Cards = true, append(event.Cards, hole[index])
		}
	}
	if event.Cards == nil {
		return Outcome{}
	}
	m.Hand.ShownAfterHand[seat] = isShown
	m.delayNextDeal(in.At)
	m.emitEvent(observer, event)
	return changedOutcome
}

// applyRabbitHunt records that in.UserID may see Hand.Game.GetFullBoard.
func (m *Match) applyRabbitHunt(in *Input) Outcome {
	switch err := m.checkHandIsOver(in); {
	case !m.Rules.RabbitHunt:
		return Outcome{Err: ErrRabbitHuntDisabled}
	case err != nil:
		return Outcome{Err: err}
	case m.Hand.Game.GetStreet() == holdem.River || slices.Contains(m.Hand.RabbitUserIDs, in.UserID):
		return Outcome{}
	}
	m.Hand.RabbitUserIDs = append(m.Hand.RabbitUserIDs, in.UserID)
	m.delayNextDeal(in.At)
	return changedOutcome
}

// delayNextDeal leaves ShowdownMs for reading cards that have just been disclosed.
func (m *Match) delayNextDeal(now int64) {
	m.clock.nextDealAt = max(m.clock.nextDealAt, m.getClockTime(now)+m.Rules.ShowdownMs)
}
