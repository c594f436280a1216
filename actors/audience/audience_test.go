package audience_test

import (
	"testing"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/stretchr/testify/require"

	"felt/actors/audience"
	"felt/protocol/holdem"
)

func TestAllYieldsConnectedPlayersAndSeatlessSpectators(t *testing.T) {
	var set audience.Set
	set.Players[2] = audience.Member{UserID: "connected", Connection: actor.NewPID("a", "1")}
	set.Players[5] = audience.Member{UserID: "disconnected"}
	require.True(t, set.AddSpectator(audience.Member{UserID: "spectator", Connection: actor.NewPID("b", "1")}, 1))
	require.False(t, set.AddSpectator(audience.Member{Connection: actor.NewPID("b", "2")}, 1))

	seats := map[string]int{}
	for seat, member := range set.All() {
		seats[member.UserID] = seat
	}
	require.Equal(t, map[string]int{"connected": 2, "spectator": holdem.NoSeat}, seats)
	require.True(t, set.HasPlayer("disconnected"))
	require.False(t, set.HasPlayer("spectator"))

	require.True(t, set.HasConnection(actor.NewPID("b", "1")))
	set.RemoveSpectator(actor.NewPID("b", "1"))
	require.False(t, set.HasConnection(actor.NewPID("b", "1")))
}
