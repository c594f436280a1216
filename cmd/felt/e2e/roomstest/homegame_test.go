package roomstest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/protocol/fairdeal"
)

func getLedgerRow(p *apptest.Player, userID string) M {
	p.Sync()
	return p.FindLatest("game.status").Find("ledger", "userId", userID)
}

func TestBuyInsTopUpsAndTheHostsChangesSurviveARestart(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(1, M{"minBuyIn": 200, "maxBuyIn": 1000, "rebuys": true})
	host, guest := table[0], s.CreateGuest("Guest").Connect()
	guest.RequireError("BAD_REQUEST", "room.join", M{"roomCode": host.RoomCode, "buyIn": 199})
	guest.RequireAck("room.join", M{"roomCode": host.RoomCode, "buyIn": 300})
	table = append(table, guest).Start()

	guest.RequireAck("game.topUp", M{"amount": 400})
	require.Equal(t, "aboveMaxBuyIn", guest.TryRequest("game.topUp", M{"amount": 400})["reason"])
	guest.RequireError("NOT_OWNER", "game.adjustStack", M{"userId": guest.ID, "amount": 1})
	host.RequireAck("game.adjustStack", M{"userId": host.ID, "amount": -50})
	host.RequireAck("game.configure", M{"settings": M{"smallBlind": 10, "bigBlind": 20, "actionTimeoutMs": 60_000}})
	s.Restart()
	host.Reconnect()
	guest.Reconnect()
	require.EqualValues(t, 300, getLedgerRow(host, guest.ID).GetInt("stack"))

	table.Act("fold", 0)
	require.EqualValues(t, 20, table.StartNextHand().GetInt("payload.bigBlind"))
	require.Subset(t, getLedgerRow(host, guest.ID), M{"stack": 705.0, "boughtIn": 700.0})
	require.Subset(t, getLedgerRow(host, host.ID), M{"stack": 445.0, "boughtIn": 450.0, "adjustment": -50.0})
	status := host.FindLatest("game.status")
	require.Len(t, status.GetObjects("changes"), 4)
	require.Equal(t, []M{{"fromUserId": host.ID, "toUserId": guest.ID, "amount": 5.0}}, status.GetObjects("transfers"))
}

func TestTheHostAdmitsEachArrivalAndBuyIn(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(1, M{"joinApproval": true, "maxBuyIn": 1000, "rebuys": true})
	host, guest := table[0], s.CreateGuest("Guest").Connect()
	join := M{"roomCode": host.RoomCode, "buyIn": 600}
	for _, isAdmitted := range []bool{false, true} {
		ack := guest.RequireAck("room.join", join)
		require.Equal(t, []any{"pending", nil}, []any{ack["status"], ack["seatId"]})
		host.AwaitRoom("the request", func(room M) bool { return room.GetInt("admissions.0.amount") == 600 })
		host.RequireAck("room.admit", M{"userId": guest.ID, "enabled": isAdmitted})
		require.Equal(t, isAdmitted, guest.Await("room.admission")["admitted"])
	}
	require.EqualValues(t, 1, guest.RequireAck("room.join", join).GetInt("seatId"))
	table = append(table, guest).Start()

	require.Equal(t, "pending", guest.RequireAck("game.topUp", M{"amount": 100})["status"])
	table.Act("fold", 0)
	require.EqualValues(t, 600, getLedgerRow(host, guest.ID).GetInt("boughtIn"))
	guest.RequireError("NOT_OWNER", "room.admit", M{"userId": guest.ID, "enabled": true})
	host.RequireAck("room.admit", M{"userId": guest.ID, "enabled": true})
	host.RequireError("INVALID_ACTION", "room.admit", M{"userId": guest.ID, "enabled": true})
	require.EqualValues(t, 700, getLedgerRow(host, guest.ID).GetInt("boughtIn"))
}

func TestChatIsStoredLimitedAndMuted(t *testing.T) {
	s := startServer(t, "RATE_LIMITS=on")
	table := s.StartMatch(2, nil)
	host, guest := table[0], table[1]
	text := "<b>" + strings.Repeat("牌", 297)
	guest.RequireAck("chat.send", M{"text": text})
	require.Subset(t, host.Await("chat.message"), M{"userId": guest.ID, "displayName": "Player 1", "text": text})
	guest.RequireError("BAD_REQUEST", "chat.send", M{"text": text + "!"})
	host.RequireAck("chat.mute", M{"userId": guest.ID, "enabled": true})

	s.Restart()
	host.Reconnect()
	guest.Reconnect()
	require.Equal(t, text, guest.Await("chat.history").GetString("messages.0.text"))
	require.Equal(t, "muted", guest.TryRequest("chat.send", M{"text": "hello"})["reason"])
	for range 15 {
		host.RequireAck("chat.send", M{"text": "hello"})
	}
	host.RequireError("RATE_LIMITED", "chat.send", M{"text": "hello"})
	host.RequireAck("game.configure", M{"settings": M{"chat": false}})
	require.Equal(t, "chatOff", guest.TryRequest("chat.send", M{"text": "hello"})["reason"])
}

func TestASpectatorGetsExactlyThePublicBroadcasts(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	host, spectator := table[0], s.CreateGuest("Spectator").Connect()
	spectator.RequireAck("room.watch", M{"roomCode": host.RoomCode})
	require.Equal(t, []string{"game.snapshot.public", "game.status", "room.snapshot"},
		[]string{spectator.AwaitNext().GetKind(), spectator.AwaitNext().GetKind(), spectator.AwaitNext().GetKind()})
	_, turn := table.FindPlayerOnTurn()
	spectator.RequireError("NOT_IN_ROOM", "game.action", apptest.BuildAction(turn, "fold", 0))

	host.Drain(0)
	spectator.Drain(0)
	table[1].RequireAck("chat.send", M{"text": "hello"})
	for turn["actorSeatId"] != nil { // no sync.request, whose snapshots are not broadcasts
		version := table[turn.GetInt("actorSeatId")].RequireAck("game.action", apptest.BuildAction(turn, "allin", 0)).GetInt("matchVersion")
		turn = host.AwaitMatching("the next turn", func(m M) bool { return m.GetKind() == "game.snapshot.public" && m.GetInt("matchVersion") >= version })
	}
	var expected []M
	host.Await("game.status")
	for _, message := range host.GetMessages() {
		if kind := message.GetKind(); kind != "ack" && kind != "game.snapshot.private" {
			expected = append(expected, message)
			require.Equal(t, message, spectator.AwaitNext())
		}
	}
	require.Greater(t, len(expected), 9)
}

func TestASpectatorOfTheLobbyGetsTheFirstHand(t *testing.T) {
	s := startServer(t)
	table, spectator := s.CreateLobby(2, nil), s.CreateGuest("Spectator").Connect()
	spectator.RequireAck("room.watch", M{"roomCode": table[0].RoomCode})
	table.Start()
	require.EqualValues(t, 1, spectator.Await("handStarted").GetInt("payload.handNumber"))
}

func TestASpectatorTakesASeatAndTheHostRemovesTheOthers(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	host, joiner, remaining := table[0], s.CreateGuest("Joiner").Connect(), s.CreateGuest("Remaining").Connect()
	for _, p := range []*apptest.Player{joiner, remaining} {
		p.RequireAck("room.watch", M{"roomCode": host.RoomCode})
	}
	joiner.RequireAck("room.join", M{"roomCode": host.RoomCode})
	table.Act("fold", 0)
	remaining.Await("handEnded")
	joiner.Sync()
	endedCount := 0
	for _, message := range joiner.GetMessages() {
		if message.GetKind() == "handEnded" {
			endedCount++
		}
	}
	require.Equal(t, 1, endedCount)

	host.RequireAck("game.configure", M{"settings": M{"spectators": false}})
	remaining.Await("room.removed")
	remaining.RequireError("FORBIDDEN", "room.watch", M{"roomCode": host.RoomCode})
}

func TestCardsAreShownOnlyAfterTheHandAndTheRabbitOnlyToWhoeverAsks(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, M{"rabbitHunt": true})
	own, other := table[0].Sync().GetStrings("holeCards"), table[1].Sync().GetStrings("holeCards")
	table[0].RequireError("INVALID_ACTION", "game.showCards", M{"cards": own})
	table[0].RequireError("INVALID_ACTION", "game.rabbitHunt", nil)
	table.Act("fold", 0)

	table[0].RequireError("INVALID_ACTION", "game.showCards", M{"cards": other[:1]})
	rabbit := table[0].RequireAck("game.rabbitHunt", nil).GetStrings("cards")
	require.Len(t, rabbit, 5)
	table[0].RequireAck("game.showCards", M{"cards": own[1:]})
	require.Equal(t, own[1:], table[1].Await("cardsShown").GetStrings("payload.cards"))
	require.Empty(t, table[1].Sync().GetStrings("community"))

	s.Restart()
	table[0].Reconnect()
	require.Equal(t, rabbit, table[0].RequireAck("game.rabbitHunt", nil).GetStrings("cards"))
}

func TestAPreparedDealSurvivesARestartWithTheSameDeck(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(3, nil)
	secrets := []string{strings.Repeat("11", 32), strings.Repeat("22", 32)}
	for i, p := range table {
		if i < len(secrets) {
			p.RequireAck("deal.commit", M{"commitment": fairdeal.HashSecret(secrets[i])})
		}
		p.RequireAck("game.ready", M{"ready": true})
	}
	table[0].RequireAck("game.start", nil)
	prepared := table[0].Await("deal.prepared").StripTimestamps()
	require.Equal(t, []any{0.0, 1.0, 2.0}, prepared["seatIds"])
	table[0].RequireError("BAD_REQUEST", "deal.reveal", M{"handNumber": 1, "secret": secrets[1]})

	s.Restart()
	for i, secret := range secrets {
		table[i].Reconnect()
		require.Equal(t, prepared, table[i].Await("deal.prepared").StripTimestamps())
		table[i].RequireAck("deal.reveal", M{"handNumber": 1, "secret": secret, "nextCommitment": fairdeal.HashSecret(secret)})
	}
	started := table[0].Await("handStarted")
	require.Equal(t, prepared["deckCommitment"], started.Get("payload.deckCommitment"))
	require.Equal(t, []M{{"seatId": 0.0, "secret": secrets[0]}, {"seatId": 1.0, "secret": secrets[1]}}, started.GetObjects("payload.secrets"))
	require.Nil(t, table[2].FindLatest("deal.prepared"))
}
