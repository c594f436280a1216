package fairdeal

import (
	"cmp"
	"fmt"
	"slices"

	"felt/protocol/ids"
)

// PlayerRecord is what a client recorded during a hand, before it could fetch the proof.
type PlayerRecord struct {
	// Prepared is the first deal.prepared of the hand, and ConflictingPrepared a later one that differs.
	Prepared            PreparedRecord  `json:"prepared"`
	ConflictingPrepared *PreparedRecord `json:"conflictingPrepared,omitempty"`
	SeatID              int             `json:"seatId"`
	Secret              string          `json:"secret"`
	// DealtSeatIDs is nil if the client did not receive handStarted.
	DealtSeatIDs []int       `json:"dealtSeatIds,omitempty"`
	Cards        []ShownCard `json:"cards"`
}

// PreparedRecord holds the fields of a deal.prepared that verification uses.
type PreparedRecord struct {
	RoomID         string           `json:"roomId"`
	HandNumber     int              `json:"handNumber"`
	DeckCommitment string           `json:"deckCommitment"`
	SeatIDs        []int            `json:"seatIds"`
	Commitments    []SeatCommitment `json:"commitments"`
}

// The values of ShownCard.Role.
const (
	RoleHole        = "hole"
	RoleBoard       = "board"
	RoleSecondBoard = "secondBoard"
	RoleRabbit      = "rabbit"
)

// ShownCard is a card that the client was shown. RoleHole uses SeatID; the other roles use Position, from 0 to 4.
type ShownCard struct {
	Role     string `json:"role"`
	SeatID   int    `json:"seatId"`
	Position int    `json:"position"`
	Card     string `json:"card"`
}

func (r *PlayerRecord) checkPrepared(proof *Proof) *Mismatch {
	sortCommitments := func(commitments []SeatCommitment) []SeatCommitment {
		return slices.SortedFunc(slices.Values(commitments), func(a, b SeatCommitment) int { return cmp.Compare(a.SeatID, b.SeatID) })
	}
	switch prepared, handID := &r.Prepared, ids.FormatHandID(r.Prepared.RoomID, r.Prepared.HandNumber); {
	case r.ConflictingPrepared != nil:
		return newMismatch("record.conflictingPrepared", "the server sent two different deal.prepared messages for this hand")
	case handID != proof.HandID:
		return newMismatch("record.prepared.handNumber", "the record is of hand %.64q, and the proof of hand %.64q", handID, proof.HandID)
	case prepared.DeckCommitment != proof.DeckCommitment:
		return newMismatch("record.prepared.deckCommitment", "the proof is of another deck than the one that was prepared")
	case !slices.Equal(sortCommitments(prepared.Commitments), sortCommitments(proof.Commitments)):
		return newMismatch("record.prepared.commitments", "the proof has other commitments than those that were prepared")
	case r.DealtSeatIDs != nil && !slices.Equal(slices.Sorted(slices.Values(r.DealtSeatIDs)), slices.Sorted(slices.Values(prepared.SeatIDs))):
		return newMismatch("record.dealtSeatIds", "the hand was prepared for seatIds %v and dealt to %v", prepared.SeatIDs, r.DealtSeatIDs)
	}
	return nil
}

func (r *PlayerRecord) checkSecret(proof *Proof) *Mismatch {
	switch index := proof.findSecret(r.SeatID); {
	case index < 0:
		return newMismatch("record.secret", "the deal did not use the secret of seatId %d: it arrived late, or the server dropped it", r.SeatID)
	case proof.Secrets[index].Secret != r.Secret:
		return newMismatch("record.secret", "the deal used another secret for seatId %d", r.SeatID)
	}
	return nil
}

func (r *PlayerRecord) checkCards(opened *OpenedCards) *Mismatch {
	var ownCards []string
	for i, shown := range r.Cards {
		field := fmt.Sprintf("record.cards[%d]", i)
		description, candidates := shown.findCandidates(opened)
		switch {
		case candidates == nil:
			return newMismatch(field, "role %.16q with seatId %d and position %d is not a position of the deal", shown.Role, shown.SeatID, shown.Position)
		case shown.Role == RoleHole && !slices.Contains(r.Prepared.SeatIDs, shown.SeatID):
			return newMismatch(field, "seatId %d has a card, but is not in record.prepared.seatIds", shown.SeatID)
		case shown.Card == "" || !slices.Contains(candidates, shown.Card):
			return newMismatch(field, "%.8q was shown as %s, where the proof opens %s", shown.Card, description, FormatCards(candidates))
		}
		if shown.Role == RoleHole && shown.SeatID == r.SeatID {
			ownCards = append(ownCards, shown.Card)
		}
	}
	// Either hole position matches a hole card, so the loop accepts one card in both.
	if len(ownCards) > 1 && len(slices.Compact(ownCards)) == 1 {
		return newMismatch("record.cards", "%s was shown as both hole cards of seatId %d", ownCards[0], r.SeatID)
	}
	return nil
}

// findCandidates returns the elements of opened that c may equal, or nil if c has no valid position.
func (c ShownCard) findCandidates(opened *OpenedCards) (description string, candidates []string) {
	switch {
	case c.Role == RoleHole && isSeatID(c.SeatID):
		return fmt.Sprintf("a hole card of seatId %d", c.SeatID), opened.GetHoleCards(c.SeatID)
	case c.Position < 0 || c.Position >= boardSize:
	case c.Role == RoleBoard || c.Role == RoleRabbit:
		return fmt.Sprintf("board position %d", c.Position), opened.GetBoard()[c.Position:][:1]
	case c.Role == RoleSecondBoard:
		return fmt.Sprintf("second board position %d", c.Position), opened.GetSecondBoard()[c.Position:][:1]
	}
	return "", nil
}
