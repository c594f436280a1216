package fairdeal

import "encoding/hex"

// Proof is the public data of one deal, with the openings of the cards that its reader may see.
type Proof struct {
	HandID         string           `json:"handId"`
	DeckCommitment string           `json:"deckCommitment"`
	CardHashes     []string         `json:"cardHashes"`
	Commitments    []SeatCommitment `json:"commitments"`
	Secrets        []SeatSecret     `json:"secrets"`
	Openings       []Opening        `json:"openings"`
}

// Opening is the preimage of CardHashes[Index].
type Opening struct {
	Index int    `json:"index"`
	Card  string `json:"card"`
	Salt  string `json:"salt"`
}

// PositionSet marks positions of an Order.
type PositionSet [DeckSize]bool

// AddRange adds the positions from start to end, exclusive.
func (s *PositionSet) AddRange(start, end int) {
	for position := start; position < end; position++ {
		s[position] = true
	}
}

// BuildProof returns a proof that opens the cards at the visible positions, by ascending index. secrets must be sorted by SeatID.
func (d *Deck) BuildProof(handID string, commitments []SeatCommitment, secrets []SeatSecret, visible *PositionSet) *Proof {
	proof := &Proof{HandID: handID, DeckCommitment: d.ComputeCommitment(), Commitments: commitments, Secrets: secrets, Openings: []Opening{}}
	positions := ComputeOrder(proof.DeckCommitment, secrets).computeInverse()
	for index, card := range d.Cards {
		proof.CardHashes = append(proof.CardHashes, string(AppendCardHash(nil, index, card, d.Salts[index])))
		if visible[positions[index]] {
			proof.Openings = append(proof.Openings, Opening{Index: index, Card: card.String(), Salt: hex.EncodeToString(d.Salts[index][:])})
		}
	}
	return proof
}

// computeInverse returns the position of each index.
func (o Order) computeInverse() (positions [DeckSize]int) {
	for position, index := range o {
		positions[index] = position
	}
	return positions
}
