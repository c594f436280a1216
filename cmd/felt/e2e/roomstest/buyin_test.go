package roomstest

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestChooseBuyInReturnsTheRangeAndARepeatedJoinKeepsTheAmount(t *testing.T) {
	s := startServer(t)
	host, guest := s.CreateLobby(1, M{"joinApproval": true, "minBuyIn": 600, "maxBuyIn": 1000})[0], s.CreateGuest("Guest").Connect()
	join := M{"roomCode": host.RoomCode, "chooseBuyIn": true}
	ack := guest.RequireAck("room.join", join)
	require.Nil(t, ack["seatId"])
	require.Equal(t, []int64{600, 1000, 600}, []int64{
		ack.GetInt("buyInRange.min"), ack.GetInt("buyInRange.max"), ack.GetInt("buyInRange.default"),
	})

	require.Equal(t, "pending", guest.RequireAck("room.join", M{"roomCode": host.RoomCode, "buyIn": 700})["status"])
	require.Equal(t, "pending", guest.RequireAck("room.join", join)["status"])
	host.RequireAck("room.admit", M{"userId": guest.ID, "enabled": true})
	require.EqualValues(t, 1, guest.RequireAck("room.join", join).GetInt("seatId"))
	host.AwaitRoom("both buy-ins", func(room M) bool { return room.GetInt("seats.0.buyIn") == 600 && room.GetInt("seats.1.buyIn") == 700 })
}
