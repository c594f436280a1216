package table

import (
	"errors"
	"slices"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
)

// The errors of BuildProof, besides those of Replay.
var (
	ErrNotVerifiable = errors.New("the hand was dealt without Rules.VerifiableDeal")
	ErrNotAtTable    = errors.New("the user had no seat at the deal and did not hunt the rabbit")
)

// BuildProof returns the proof of hand, a Log.GetFinishedHand. It opens the cards that userID may see, or all 52 if isAdmin.
func BuildProof(hand Log, disclosures Disclosures, userID string, isAdmin bool) (*fairdeal.Proof, error) {
	m, err := Replay(hand, NopObserver{}, nil)
	if err != nil {
		return nil, err
	}
	var visible fairdeal.PositionSet
	switch {
	case isAdmin:
		visible.AddRange(0, fairdeal.DeckSize)
	case m.wasSeatedAtDeal(userID) || slices.Contains(disclosures.RabbitUserIDs, userID):
		visible = m.findVisiblePositions(disclosures, userID)
	default:
		return nil, ErrNotAtTable
	}
	if m.Hand.DeckCommitment == "" {
		return nil, ErrNotVerifiable
	}
	contributions := m.Hand.Contributions
	return fairdeal.NewDeck(*hand[0].Seed).BuildProof(m.Hand.ID, contributions.ListCommitments(), contributions.ListSecrets(), &visible), nil
}

func (m *Match) wasSeatedAtDeal(userID string) bool {
	for seat := range holdem.MaxSeats {
		if p := m.GetPlayerAt(seat); p != nil && p.UserID == userID {
			return true
		}
	}
	return false
}

func (m *Match) findVisiblePositions(disclosures Disclosures, userID string) (visible fairdeal.PositionSet) {
	game, ownSeat := &m.Hand.Game, m.FindSeatInHand(userID)
	for position := range 2 * holdem.MaxSeats {
		seat := position / 2
		_, wasShownDown := game.GetShownCards(seat)
		visible[position] = seat == ownSeat || wasShownDown || slices.Contains(disclosures.ShownPositions, position)
	}
	board := game.GetBoard()
	if slices.Contains(disclosures.RabbitUserIDs, userID) {
		board = game.GetFullBoard()
	}
	visible.AddRange(fairdeal.BoardPosition, fairdeal.BoardPosition+len(board))
	// The positions before runOutStreet's end are undealt: both runs share those cards of the first board.
	runOutStreet, _ := game.GetRunOutStreet()
	visible.AddRange(fairdeal.SecondBoardPosition+runOutStreet.GetBoardSize(), fairdeal.SecondBoardPosition+len(game.GetSecondBoard()))
	return visible
}
