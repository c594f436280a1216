package table_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
	"felt/protocol/table"
)

// proofCheckInterval is the number of simulated hands per hand whose proofs are checked.
const proofCheckInterval = 3

var quotedCardPattern = regexp.MustCompile(`"([2-9TJQKA][cdhs])"`)

// recordPublicCards adds the cards in the broadcast of event to publicCards.
func (s *simulation) recordPublicCards(m *table.Match, event table.Event) {
	if event.Type == table.EventHandStarted {
		s.publicCards, s.rabbitUserIDs = map[string]bool{}, nil
	}
	if m.HandNumber%proofCheckInterval == 0 {
		text, err := json.Marshal(s.viewer.BuildEvent(m, event, s.now))
		require.NoError(s.t, err)
		for _, match := range quotedCardPattern.FindAllSubmatch(text, -1) {
			s.publicCards[string(match[1])] = true
		}
	}
}

// checkProofs asserts that each user's proof of the latest hand opens exactly the cards that the user was sent.
func (s *simulation) checkProofs() {
	m, hand := s.match, s.log.GetFinishedHand()
	if hand == nil || m.HandNumber%proofCheckInterval != 0 {
		return
	}
	for _, p := range m.Players {
		proof, err := table.BuildProof(hand, m.Hand.ListDisclosures(), p.UserID, false)
		seat, hasHuntedRabbit := m.FindSeatInHand(p.UserID), slices.Contains(s.rabbitUserIDs, p.UserID)
		if err != nil {
			require.ErrorIs(s.t, err, table.ErrNotAtTable)
			s.requireTrue(seat == holdem.NoSeat && (!hasHuntedRabbit || len(m.Hand.Game.GetBoard()) == 5), "a participant got no proof")
			continue
		}
		expected := maps.Clone(s.publicCards)
		for _, card := range s.viewer.BuildOwnView(m, seat).HoleCards {
			expected[card] = true
		}
		if hasHuntedRabbit {
			s.features["rabbit hunt"]++
			for _, card := range m.Hand.Game.GetFullBoard() {
				expected[card.String()] = true
			}
		}
		opened := map[string]bool{}
		for _, opening := range proof.Openings {
			opened[opening.Card] = true
		}
		require.Equal(s.t, expected, opened)
		_, mismatch := proof.Verify(nil)
		require.Nil(s.t, mismatch)
	}
}

func TestOnlyAnAdminOrAUserAtTheTableGetsAProof(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{}, 0, 1, 2)
	f.setOccupant(table.Occupant{Seat: 2, SitOutRequested: true})
	f.dealHand()
	f.applyAction(holdem.Fold, 0)
	for userID, expectedCount := range map[string]int{"u0": 2, "u2": 0, "admin": fairdeal.DeckSize} {
		proof, err := table.BuildProof(f.log, table.Disclosures{}, userID, userID == "admin")
		require.NoError(t, err)
		require.Len(t, proof.Openings, expectedCount, userID)
	}
	_, err := table.BuildProof(f.log, table.Disclosures{}, "u3", false)
	require.ErrorIs(t, err, table.ErrNotAtTable)
}
