package fairdeal_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
)

var hostSecret = strings.Repeat("11", 32)

func newSortedDeck() *fairdeal.Deck {
	var deck fairdeal.Deck
	for index := range deck.Cards {
		deck.Cards[index] = holdem.Card(index)
	}
	return &deck
}

func TestTheDocumentedTestVector(t *testing.T) {
	deck := newSortedDeck()
	require.Equal(t, "76c72a7c875b66490ed515c843039906726029b5f8d552922665776a675e597d", string(fairdeal.AppendCardHash(nil, 0, deck.Cards[0], deck.Salts[0])))
	commitment := deck.ComputeCommitment()
	require.Equal(t, "695d79f203eb8106d8993df02a522709fc23c5599d284d48db710f3baa8c631e", commitment)
	secrets := []fairdeal.SeatSecret{{SeatID: 0, Secret: hostSecret}, {SeatID: 3, Secret: strings.Repeat("22", 32)}}
	require.Equal(t, "d120cafe846162eccc3f14f47253e86e0ecc113b8807bcfc69fbaed1133ef2f0", fairdeal.HashSecret(secrets[0].Secret))

	order, orderWithoutSecrets := fairdeal.ComputeOrder(commitment, secrets), fairdeal.ComputeOrder(commitment, nil)
	require.Equal(t, []uint8{0, 21, 11, 39, 2, 16, 36, 17}, order[:8])
	require.Equal(t, []uint8{43, 13, 29, 0}, orderWithoutSecrets[:4])
	cards := deck.Deal(&order)
	names := holdem.AppendNames(holdem.AppendNames(holdem.AppendNames(nil, cards.Holes[0][:]), cards.Holes[3][:]), cards.Board[:])
	require.Equal(t, "2c 7d Jc 6d 3s Th Kc Qc 3c", strings.Join(names, " "))
}

func BenchmarkDeal(b *testing.B) {
	for b.Loop() {
		deck := fairdeal.NewDeck(holdem.Seed{1})
		deck.Deal(new(fairdeal.ComputeOrder(deck.ComputeCommitment(), nil)))
	}
}
