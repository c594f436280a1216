package table_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
	"felt/protocol/table"
)

func getSecret(seat int) string { return fmt.Sprintf("%064x", seat+1) }

// prepareDeal commits for seats, and applies the Prepare that is then due.
func (f *fixture) prepareDeal(seats ...int) {
	for _, seat := range seats {
		f.applyInput(table.Input{Kind: table.Commit, UserID: fmt.Sprint("u", seat), Commitment: fairdeal.HashSecret(getSecret(seat))})
	}
	in, _ := f.GetDueInput(nil)
	require.Equal(f.t, table.Prepare, in.Kind)
	in.Seed = &holdem.Seed{byte(f.HandNumber)}
	f.applyInput(in)
}

func (f *fixture) revealSecret(seat int, secret string) error {
	return f.tryInput(table.Input{Kind: table.Reveal, UserID: fmt.Sprint("u", seat), HandNumber: f.HandNumber + 1, Secret: secret})
}

func (f *fixture) dealPrepared() (delayMs int64) {
	in, _ := f.GetDueInput(nil)
	require.Equal(f.t, table.Deal, in.Kind)
	delayMs = max(0, in.At-f.now)
	f.now += delayMs
	f.applyInput(in)
	return delayMs
}

func TestTheDealFollowsTheLastSecretAtOnceAndUsesThemAll(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{}, 0, 3, 5)
	f.prepareDeal(0, 3)
	require.ErrorIs(t, f.revealSecret(0, getSecret(3)), table.ErrSecretMismatch)
	require.ErrorIs(t, f.revealSecret(5, getSecret(5)), table.ErrNoCommitment)
	require.NoError(t, f.revealSecret(3, getSecret(3)))
	require.EqualValues(t, table.RevealTimeoutMs, f.getRemainingMs())
	require.NoError(t, f.revealSecret(0, getSecret(0)))
	require.Zero(t, f.dealPrepared())

	deck := fairdeal.NewDeck(holdem.Seed{})
	order := fairdeal.ComputeOrder(deck.ComputeCommitment(), []fairdeal.SeatSecret{{SeatID: 0, Secret: getSecret(0)}, {SeatID: 3, Secret: getSecret(3)}})
	require.Equal(t, [2]holdem.Card{deck.Cards[order[10]], deck.Cards[order[11]]}, f.Hand.Game.GetHoleCards(5))
}

func TestAPlayerWhoWithholdsThreeSecretsIsNotWaitedFor(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{}, 0, 1)
	for _, expectedDelayMs := range []int64{2000, 2000, 2000, 0} {
		f.prepareDeal(0)
		require.Equal(t, expectedDelayMs, f.dealPrepared())
		f.applyAction(holdem.Fold, 0)
	}
}

func TestNothingChangesAPreparedDeal(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{}, 0, 1, 2)
	f.prepareDeal(0, 1)
	require.NoError(t, f.revealSecret(0, getSecret(0)))
	f.applyInput(table.Input{Kind: table.Pause})
	f.removeOccupant(2)
	f.setOccupant(table.Occupant{Seat: 4})
	f.setOccupant(table.Occupant{Seat: 0, SitOutRequested: true})
	f.applyInput(table.Input{Kind: table.AdjustStack, UserID: "u1", Amount: -500})
	f.applyInput(table.Input{Kind: table.End, Reason: table.EndedByOwner})
	for _, kind := range []table.InputKind{table.Prepare, table.Deal} {
		require.ErrorIs(t, f.tryInput(table.Input{Kind: kind, Seed: &holdem.Seed{9}}), table.ErrInvalidInput)
	}
	var err error
	f.Match, err = table.Replay(f.log, table.NopObserver{}, nil)
	require.NoError(t, err)
	f.applyInput(table.Input{Kind: table.ResetClocks})

	require.EqualValues(t, table.RevealTimeoutMs, f.dealPrepared())
	require.Equal(t, fairdeal.NewDeck(holdem.Seed{}).ComputeCommitment(), f.Hand.DeckCommitment)
	require.Equal(t, []holdem.SeatSet{0b111, 0b011}, []holdem.SeatSet{f.Hand.Game.GetDealtIn(), f.Hand.Game.GetLiveSeats()})
	require.Equal(t, []fairdeal.SeatSecret{{SeatID: 0, Secret: getSecret(0)}}, f.Hand.Contributions.ListSecrets())
}

func TestALateRevealReplacesACommitmentToTheSecretThatItReveals(t *testing.T) {
	f := newHouseFixture(t, table.HouseRules{}, 0, 1)
	f.prepareDeal(0)
	// A client that reconnects repeats its deal.commit before it has read deal.prepared.
	f.applyInput(table.Input{Kind: table.Commit, UserID: "u0", Commitment: fairdeal.HashSecret(getSecret(0))})
	f.dealPrepared()
	nextCommitment := fairdeal.HashSecret(getSecret(1))
	f.applyInput(table.Input{Kind: table.Reveal, UserID: "u0", HandNumber: 1, Secret: getSecret(0), Commitment: nextCommitment})
	require.Equal(t, nextCommitment, f.FindPlayer("u0").Commitment)
	require.Empty(t, f.Hand.Contributions.ListSecrets())
}
