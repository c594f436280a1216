package fairdeal

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"felt/protocol/holdem"
)

const secretBytes = 32

// Mismatch is the first field of a proof or a record that fails verification.
type Mismatch struct {
	Field   string `json:"field"`
	Problem string `json:"problem"`
}

func newMismatch(field, format string, args ...any) *Mismatch {
	return &Mismatch{Field: field, Problem: fmt.Sprintf(format, args...)}
}

// OpenedCards holds the opened card at each position of an Order, or "".
type OpenedCards [DeckSize]string

// GetHoleCards returns the two positions of seatID.
func (c *OpenedCards) GetHoleCards(seatID int) []string { return c[2*seatID:][:2] }

// GetBoard returns the five positions of the board.
func (c *OpenedCards) GetBoard() []string { return c[BoardPosition:][:boardSize] }

// GetSecondBoard returns the five positions of a second run. Those of the cards that both runs share are unused.
func (c *OpenedCards) GetSecondBoard() []string { return c[SecondBoardPosition:][:boardSize] }

// FormatCards joins elements of OpenedCards, with "??" for each that is not opened.
func FormatCards(cards []string) string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = cmp.Or(card, "??")
	}
	return strings.Join(names, " ")
}

// Verify checks that p is self-consistent and, unless record is nil, that it matches record. It accepts any field values.
func (p *Proof) Verify(record *PlayerRecord) (cards OpenedCards, mismatch *Mismatch) {
	if mismatch = cmp.Or(p.checkDeckCommitment(), p.checkCommitments(), p.checkSecrets(), p.checkOpenings()); mismatch != nil {
		return cards, mismatch
	}
	secrets := slices.SortedFunc(slices.Values(p.Secrets), func(a, b SeatSecret) int { return a.SeatID - b.SeatID })
	positions := ComputeOrder(p.DeckCommitment, secrets).computeInverse()
	for _, opening := range p.Openings {
		cards[positions[opening.Index]] = opening.Card
	}
	if record != nil {
		mismatch = cmp.Or(record.checkPrepared(p), record.checkSecret(p), record.checkCards(&cards))
	}
	return cards, mismatch
}

// ListWithheldSeats returns the seats that have a commitment and no secret, as a non-nil list.
func (p *Proof) ListWithheldSeats() []int {
	seatIDs := []int{}
	for seatID := range holdem.MaxSeats {
		if findCommitment(p.Commitments, seatID) >= 0 && p.findSecret(seatID) < 0 {
			seatIDs = append(seatIDs, seatID)
		}
	}
	return seatIDs
}

func findCommitment(commitments []SeatCommitment, seatID int) (index int) {
	return slices.IndexFunc(commitments, func(c SeatCommitment) bool { return c.SeatID == seatID })
}

func (p *Proof) findSecret(seatID int) (index int) {
	return slices.IndexFunc(p.Secrets, func(s SeatSecret) bool { return s.SeatID == seatID })
}

// isHex reports whether text is byteCount bytes in lower-case hexadecimal, which excludes the hashes' separators.
func isHex(text string, byteCount int) bool {
	return len(text) == 2*byteCount && strings.Trim(text, "0123456789abcdef") == ""
}

func isSeatID(seatID int) bool { return 0 <= seatID && seatID < holdem.MaxSeats }

func (p *Proof) checkDeckCommitment() *Mismatch {
	if len(p.CardHashes) != DeckSize {
		return newMismatch("cardHashes", "has %d elements, expected %d", len(p.CardHashes), DeckSize)
	}
	for index, hash := range p.CardHashes {
		if !isHex(hash, hashChars/2) {
			return newMismatch("cardHashes", "element %d is not %d lower-case hexadecimal digits", index, hashChars)
		}
	}
	if HashDeck(func(buffer []byte, index int) []byte { return append(buffer, p.CardHashes[index]...) }) != p.DeckCommitment {
		return newMismatch("deckCommitment", "is not the hash of cardHashes")
	}
	return nil
}

func (p *Proof) checkCommitments() *Mismatch {
	for i, commitment := range p.Commitments {
		switch field := fmt.Sprintf("commitments[%d]", i); {
		case !isSeatID(commitment.SeatID):
			return newMismatch(field, "seatId %d is not from 0 to %d", commitment.SeatID, holdem.MaxSeats-1)
		case findCommitment(p.Commitments, commitment.SeatID) != i:
			return newMismatch(field, "is a second commitment of seatId %d", commitment.SeatID)
		case !isHex(commitment.Commitment, hashChars/2):
			return newMismatch(field, "is not %d lower-case hexadecimal digits", hashChars)
		}
	}
	return nil
}

func (p *Proof) checkSecrets() *Mismatch {
	for i, secret := range p.Secrets {
		switch field, index := fmt.Sprintf("secrets[%d]", i), findCommitment(p.Commitments, secret.SeatID); {
		case index < 0:
			return newMismatch(field, "seatId %d has no commitment", secret.SeatID)
		case p.findSecret(secret.SeatID) != i:
			return newMismatch(field, "is a second secret of seatId %d", secret.SeatID)
		case !isHex(secret.Secret, secretBytes):
			return newMismatch(field, "is not %d lower-case hexadecimal digits", 2*secretBytes)
		case HashSecret(secret.Secret) != p.Commitments[index].Commitment:
			return newMismatch(field, "does not match the commitment of seatId %d", secret.SeatID)
		}
	}
	return nil
}

func (p *Proof) checkOpenings() *Mismatch {
	for i, opening := range p.Openings {
		field := fmt.Sprintf("openings[%d]", i)
		card, cardErr := holdem.ParseCard(opening.Card)
		salt, _ := hex.DecodeString(opening.Salt) // validated by isHex
		switch {
		case opening.Index < 0 || opening.Index >= len(p.CardHashes):
			return newMismatch(field, "index %d is not from 0 to %d", opening.Index, DeckSize-1)
		case cardErr != nil || card.String() != opening.Card:
			return newMismatch(field, "%.8q is not a card such as \"As\"", opening.Card)
		case !isHex(opening.Salt, saltBytes):
			return newMismatch(field, "salt is not %d lower-case hexadecimal digits", 2*saltBytes)
		case string(AppendCardHash(nil, opening.Index, card, Salt(salt))) != p.CardHashes[opening.Index]:
			return newMismatch(field, "%s and its salt do not match cardHashes[%d]", opening.Card, opening.Index)
		case slices.ContainsFunc(p.Openings[:i], func(earlier Opening) bool { return earlier.Card == opening.Card }):
			return newMismatch(field, "%s is opened twice", opening.Card)
		}
	}
	return nil
}
