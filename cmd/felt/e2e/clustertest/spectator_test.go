//go:build unix

package clustertest

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASpectatorOnAnotherNodeFollowsATakeover(t *testing.T) {
	f := newFixture(t, 3, "NEXT_HAND_DELAY_MS=60000")
	table := f.createRoomOn(2, 0, 0).Start()
	spectator := f.getNode(1).CreateGuest("Spectator").Connect()
	spectator.RequireAck("room.watch", M{"roomCode": table[0].RoomCode})
	table.Act("raise", 40)
	spectator.Await("actionApplied")
	expected := spectator.Await("game.snapshot.public").StripTimestamps()
	before := table[0].Sync()

	f.getNode(2).Kill()
	// The spectator sends nothing.
	require.Equal(t, expected, spectator.Await("game.snapshot.public").StripTimestamps())
	requireSameSnapshot(t, before, table[0])
	version := table.Act("fold", 0).GetInt("matchVersion")
	require.Equal(t, version, spectator.Await("actionApplied").GetInt("matchVersion"))
	shownCards := before.GetStrings("holeCards")[:1]
	table[0].RequireAck("game.showCards", M{"cards": shownCards})
	require.Equal(t, shownCards, spectator.Await("cardsShown").GetStrings("payload.cards"))
	require.Nil(t, spectator.FindLatest("game.snapshot.private"))

	for nodeIndex := range 2 {
		switchNode(table[1], f.getNode(nodeIndex))
		proof := table[1].FetchProof(before.GetString("handId"))
		opened, mismatch := proof.Verify(nil)
		require.Nil(t, mismatch)
		require.Equal(t, []string{shownCards[0], ""}, opened.GetHoleCards(table[0].Seat), "node %d", nodeIndex)
	}
}
