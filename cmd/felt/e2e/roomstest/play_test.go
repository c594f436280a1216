package roomstest

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func filterByType(messages []M, types ...string) []M {
	return slices.DeleteFunc(messages, func(m M) bool { return !slices.Contains(types, m.GetString("type")) })
}

func TestSixPlayersReceiveIdenticalBroadcasts(t *testing.T) {
	table := startServer(t).StartMatch(6, nil)
	for {
		var actor *apptest.Player
		public := table[0].FindLatest("game.snapshot.public")
		if seat := public.GetInt("actorSeatId"); seat >= 0 {
			actor = table[seat]
		} else {
			break
		}
		private := actor.FindLatest("game.snapshot.private")
		require.Equal(t, public["matchVersion"], private["matchVersion"], "the player on turn has a current private snapshot")
		require.Contains(t, private.GetStrings("legalActions"), "raise")
		require.Len(t, private.GetStrings("holeCards"), 2)

		ack := actor.RequireAck("game.action", apptest.BuildAction(public, "call", 0))
		event := actor.AwaitNext()
		require.Equal(t, []any{"actionApplied", ack["matchVersion"]}, []any{event.GetKind(), event["matchVersion"]}, "the ack comes first")
		for _, p := range table {
			p.Await("game.snapshot.public")
			p.RequireAck("game.ping", nil)
		}
	}

	shared := filterByType(table[0].GetMessages(), "game.event", "game.snapshot.public")
	for _, p := range table[1:] {
		require.Equal(t, shared, filterByType(p.GetMessages(), "game.event", "game.snapshot.public"))
	}
	var version int64
	var eventTypes []string
	for _, message := range shared {
		require.NotContains(t, message, "holeCards")
		if message.GetString("type") == "game.event" {
			version++
			eventTypes = append(eventTypes, message.GetKind())
		} else {
			require.EqualValues(t, 3000, message.SumChips())
		}
		require.Equal(t, []int64{version, version}, []int64{message.GetInt("matchVersion"), message.GetInt("stateVersion")})
	}
	require.Equal(t, []string{
		"handStarted", "actionApplied", "streetAdvanced", "actionApplied", "streetAdvanced", "actionApplied",
		"streetAdvanced", "actionApplied", "showdown", "settlement", "handEnded",
	}, slices.Compact(eventTypes))
	for _, reveal := range table[0].FindLatest("showdown").GetObjects("payload.reveals") {
		require.Equal(t, table[reveal.GetInt("seatId")].FindLatest("game.snapshot.private")["holeCards"], reveal["cards"])
		require.Len(t, reveal.GetStrings("bestFive"), 5)
		require.NotEmpty(t, reveal.GetString("handName"))
	}
}

func TestActionValidationOrder(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(3, nil)
	actor, turn := table.FindPlayerOnTurn()
	other := table[(actor.Seat+1)%3]
	buildActionWith := func(field string, value any) M {
		action := apptest.BuildAction(turn, "raise", 1_000_000)
		action[field] = value
		return action
	}
	other.RequireError("MATCH_NOT_FOUND", "game.action", buildActionWith("matchId", "m_other"))
	require.True(t, other.RequireError("STALE_TURN", "game.action", buildActionWith("handId", "h_other")).GetBool("retryable"))
	other.RequireError("STALE_TURN", "game.action", buildActionWith("turnId", turn.GetInt("turnId")-1))
	other.RequireError("STALE_TURN", "game.action", buildActionWith("turnId", turn.GetInt("turnId")+1))
	other.RequireError("NOT_YOUR_TURN", "game.action", buildActionWith("amount", 1_000_000))
	actor.RequireError("INSUFFICIENT_STACK", "game.action", buildActionWith("amount", 501))
	require.Contains(t, actor.RequireError("INVALID_ACTION", "game.action", buildActionWith("amount", 19)).GetString("message"), "20")
	actor.RequireError("INVALID_ACTION", "game.action", buildActionWith("action", "check"))
	s.CreateGuest("Stranger").Connect().RequireError("NOT_IN_ROOM", "game.action", buildActionWith("roomId", actor.RoomID))

	_, after := table.FindPlayerOnTurn()
	require.Equal(t, turn, after, "a rejection changes neither the turn nor the version")
	actor.RequireAck("game.action", buildActionWith("amount", 20))
}

func TestARepeatedActionMovesChipsOnce(t *testing.T) {
	table := startServer(t).StartMatch(2, nil)
	actor, turn := table.FindPlayerOnTurn()
	raise := apptest.BuildAction(turn, "raise", 40)
	first := actor.RequireAck("game.action", raise)
	require.NotContains(t, first, "code")
	for range 2 {
		repeat := actor.RequireAck("game.action", raise)
		require.Equal(t, []any{"IDEMPOTENT_REPLAY_OK", first["seq"], first["matchVersion"]}, []any{repeat["code"], repeat["seq"], repeat["matchVersion"]})
	}
	other, turn := table.FindPlayerOnTurn()
	require.EqualValues(t, 50, turn.GetInt("pot"))
	other.RequireError("STALE_TURN", "game.action", raise) // idempotency keys are per user

	fold := apptest.BuildAction(turn, "fold", 0)
	fold["clientActionId"] = raise["clientActionId"]
	require.NotContains(t, other.RequireAck("game.action", fold), "code", "on another turn the same id is a new action")
	require.Equal(t, "IDEMPOTENT_REPLAY_OK", other.RequireAck("game.action", fold)["code"], "keys outlive the hand that they ended")

	table.StartNextHand()
	before := table[0].Sync()
	other.RequireError("STALE_TURN", "game.action", fold)
	require.Equal(t, before, table[0].Sync())
}

func TestOneOfTenConcurrentActionsIsApplied(t *testing.T) {
	table := startServer(t).StartMatch(5, nil)
	_, turn := table.FindPlayerOnTurn()
	requestIDsByPlayer := map[*apptest.Player][]string{}
	for range 2 {
		for _, p := range table {
			action := apptest.BuildAction(turn, "call", 0)
			action["roomId"] = p.RoomID
			requestIDsByPlayer[p] = append(requestIDsByPlayer[p], p.PostRequest("game.action", action))
		}
	}
	var applied int
	var seqs []int64
	for p, requestIDs := range requestIDsByPlayer {
		for _, requestID := range requestIDs {
			response := p.AwaitMatching("a response", func(m M) bool { return m["requestId"] != nil })
			require.Equal(t, requestID, response["requestId"])
			if seqs = append(seqs, response.GetInt("seq")); response.GetBool("ok") {
				applied++
			} else {
				require.Contains(t, []any{"NOT_YOUR_TURN", "STALE_TURN"}, response["code"])
			}
		}
	}
	require.Equal(t, 1, applied)
	slices.Sort(seqs)
	require.Equal(t, []int64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, seqs)
	require.EqualValues(t, 25, table[0].Sync().GetInt("pot"))
}

func TestResponsesFromDifferentActorsKeepRequestOrder(t *testing.T) {
	table := startServer(t).StartMatch(2, nil)
	p, turn := table.FindPlayerOnTurn()
	action := apptest.BuildAction(turn, "call", 0)
	action["roomId"] = p.RoomID
	var requestIDs []string
	for range 20 {
		requestIDs = append(requestIDs, p.PostRequest("game.action", action), p.PostRequest("game.ping", nil), p.PostRequest("seat.sitIn", M{"roomId": p.RoomID}),
			p.PostRequest("nonsense", nil), p.PostRequest("room.join", M{"roomCode": "NOSUCH"}))
	}
	for _, requestID := range requestIDs {
		require.Equal(t, requestID, p.AwaitMatching("a response", func(m M) bool { return m["requestId"] != nil })["requestId"])
	}
}

func TestButtonAdvancesOnEachHand(t *testing.T) {
	table := startServer(t).StartMatch(3, nil)
	previous := table[0].FindLatest("handStarted")
	for hand := int64(2); hand <= 4; hand++ {
		last := table.FinishHand("fold")
		require.Nil(t, last["deadline"])
		started := table.StartNextHand()
		require.Equal(t, hand, started.GetInt("payload.handNumber"))
		require.Equal(t, last.GetInt("matchVersion")+1, started.GetInt("matchVersion"))
		require.Equal(t, (previous.GetInt("payload.buttonSeatId")+1)%3, started.GetInt("payload.buttonSeatId"))
		require.NotEqual(t, previous["handId"], started["handId"])
		require.NotEqual(t, previous.Get("payload.deckSeedHash"), started.Get("payload.deckSeedHash"))
		previous = started
	}
	require.Nil(t, table[0].FindLatest("showdown"), "a winner by folds shows nothing")
}

func TestTimeoutChecksOrFolds(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	table.Act("call", 0)
	_, turn := table.FindPlayerOnTurn()
	require.Equal(t, s.GetUnixMilli()+30_000, turn.GetInt("deadline"))

	s.AdvanceClock(30*time.Second - time.Millisecond)
	require.Equal(t, turn["turnId"], table[0].Sync()["turnId"])
	s.AdvanceClock(time.Millisecond)
	require.Subset(t, table[0].Await("autoAction")["payload"], map[string]any{"seatId": turn["actorSeatId"], "action": "check", "reason": "timeout"})

	table.Act("raise", 10)
	table[0].Sync()
	s.AdvanceClock(30 * time.Second)
	require.Equal(t, "fold", table[0].Await("autoAction").GetString("payload.action"))
	table[0].Await("handEnded")
}

func TestAllInsOfThreeSizesMakeSidePots(t *testing.T) {
	table := startServer(t).StartMatch(4, nil)
	table.Act("raise", 100)
	table.Act("call", 0)
	table.Act("fold", 0)
	table.Act("fold", 0)
	table.Act("raise", 50)
	table.Act("fold", 0) // leaves 615, 495, 490 and 400
	table.StartNextHand()
	last := table.FinishHand("allin")

	settlement := table[0].FindLatest("settlement")
	var pots []int64
	for _, pot := range settlement.GetObjects("payload.potsDistributed") {
		pots = append(pots, pot.GetInt("amount"))
	}
	require.Equal(t, []int64{4 * 400, 3 * 90, 2 * 5}, pots)
	require.Len(t, last.GetStrings("community"), 5)
	require.EqualValues(t, 2000, last.SumChips())
	for _, p := range table[1:] {
		require.Equal(t, settlement, p.AwaitMatching("the settlement", func(m M) bool { return m["matchVersion"] == settlement["matchVersion"] }))
	}
}

func TestANewcomerWatchesAHandAndPlaysTheNext(t *testing.T) {
	table := startServer(t).StartMatch(2, nil)
	late := table.Join("Late")
	require.EqualValues(t, 1000, late.Await("game.snapshot.public").SumChips(), "the hand in play keeps its total")
	require.Empty(t, late.Await("game.snapshot.private")["holeCards"])
	require.Len(t, late.Await("game.status").GetObjects("ledger"), 3)

	table.FinishHand("fold")
	late.Await("handEnded")
	table.StartNextHand()
	private := late.Await("game.snapshot.private")
	require.Len(t, private.GetStrings("holeCards"), 2)
	require.EqualValues(t, 15, private.GetInt("pot"), "a newcomer posts nothing extra")
}

func TestLeavingMidHandFoldsAndKeepsTheStack(t *testing.T) {
	table := startServer(t).StartMatch(3, nil)
	owner := table[0]
	table.Act("raise", 50)
	others := table[1:]
	_, turn := others.FindPlayerOnTurn()
	require.NotEqual(t, int64(0), turn.GetInt("actorSeatId"))
	lost := turn.GetInt("seatsPublic.0.committed")

	owner.RequireAck("room.leave", nil)
	require.Subset(t, others[0].Await("autoAction")["payload"], map[string]any{"seatId": 0.0, "action": "fold", "reason": "left"})
	require.Equal(t, turn["turnId"], others[0].Sync()["turnId"], "the player on turn keeps it")
	room := others[0].AwaitSeatStatus(0, "left")
	require.Equal(t, []any{owner.ID, others[0].ID}, []any{room["ownerId"], room["actingOwnerId"]}, "ownership is transferred after the hand")

	others.FinishHand("call")
	require.Equal(t, others[0].ID, others[0].AwaitSeatStatus(0, "")["ownerId"])
	require.Len(t, others[0].Sync().GetObjects("seatsPublic"), 3)
	others.StartNextHand()
	require.Len(t, others[0].Sync().GetObjects("seatsPublic"), 2)

	owner.RequireAck("room.join", M{"roomCode": owner.RoomCode})
	require.Positive(t, lost)
	require.Equal(t, 500-lost, owner.Await("game.status").Find("ledger", "userId", owner.ID).GetInt("stack"))
}

func TestAnAllInPlayerWhoLeavesStaysInTheHand(t *testing.T) {
	table := startServer(t).StartMatch(3, nil)
	shover, _ := table.FindPlayerOnTurn()
	table.Act("allin", 0)
	shover.RequireAck("room.leave", nil)
	others := slices.DeleteFunc(table, func(p *apptest.Player) bool { return p == shover })
	others.Act("fold", 0)
	others.Act("call", 0)
	require.EqualValues(t, 1500, others[0].Sync().SumChips())
	require.NotNil(t, others[0].FindLatest("showdown").Find("payload.reveals", "seatId", shover.Seat))
}

// playUntilBust plays all-ins until a player has no chips, and returns that player.
func playUntilBust(table apptest.Table) *apptest.Player {
	for {
		for _, seat := range table.FinishHand("allin").GetObjects("seatsPublic") {
			if seat.GetInt("stack") == 0 {
				return table[seat.GetInt("seatId")]
			}
		}
		table.StartNextHand() // a split pot
	}
}

func TestTheMatchEndsWhenOnePlayerHasTheChips(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, nil)
	table[0].RequireError("FORBIDDEN", "game.rebuy", M{"rebuy": true})
	loser := playUntilBust(table)
	require.Equal(t, "not_enough_players", table[0].FindLatest("matchEnded").GetString("payload.reason"))
	ledger := table[0].FindLatest("game.status").GetObjects("ledger")
	require.Equal(t, []any{1.0, 500.0, loser.ID, 2.0, -500.0}, []any{ledger[0]["place"], ledger[0]["net"], ledger[1]["userId"], ledger[1]["place"], ledger[1]["net"]})

	table[0].AwaitRoomState("postMatchGrace")
	table[0].RequireError("ALREADY_STARTED", "game.start", nil)
	table[0].RequireError("NOT_IN_MATCH", "game.endMatch", nil)
	table[0].RequireError("ROOM_IN_MATCH", "room.addBot", nil)
	loser.RequireError("MATCH_NOT_FOUND", "game.action", apptest.BuildAction(loser.Sync(), "fold", 0))
	s.CreateGuest("Late").Connect().RequireError("MATCH_NOT_FOUND", "sync.request", M{"roomId": "r_gone", "matchId": "m", "lastKnownVersion": 0})
	s.CreateGuest("Late").Connect().RequireError("ROOM_IN_MATCH", "room.join", M{"roomCode": loser.RoomCode})
}

func TestEndMatchLetsTheHandFinish(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(2, nil)
	table[0].RequireError("NOT_IN_MATCH", "game.endMatch", nil)
	table.Start()
	table[1].RequireError("NOT_OWNER", "game.endMatch", nil)
	requireIdempotent(table[0], "game.endMatch", nil)
	require.True(t, table[1].Await("game.status").GetBool("ending"))
	require.Nil(t, table[0].FindLatest("matchEnded"))

	table.FinishHand("call")
	require.NotNil(t, table[0].FindLatest("settlement"))
	require.Equal(t, "owner_ended", table[0].FindLatest("matchEnded").GetString("payload.reason"))
}

func TestBotsPlayUntilTheLastHumanLeaves(t *testing.T) {
	s := startServer(t, "BOT_DELAY_MS=0", "NEXT_HAND_DELAY_MS=0")
	table := s.CreateLobby(1, M{"startStack": 100_000})
	p := table[0]
	for range 4 {
		p.RequireAck("room.addBot", nil)
	}
	p.RequireAck("game.ready", M{"ready": true})
	p.RequireAck("game.start", nil)
	for range 30 {
		turn := p.AwaitMatching("a turn", func(m M) bool { return len(m.GetStrings("legalActions")) > 0 })
		require.EqualValues(t, 500_000, turn.SumChips())
		p.PostRequest("game.action", M{"roomId": p.RoomID, "matchId": turn["matchId"], "handId": turn["handId"], "turnId": turn["turnId"], "clientActionId": "f", "action": "fold"})
	}
	require.Nil(t, p.FindLatest("autoAction"), "no bot times out")
	require.Nil(t, p.FindLatest("game.error"))
	p.RequireAck("room.leave", nil)
	s.AwaitMetric(`felt_matches{state="grace"}`, 1)
}

func TestBotActsAfterBotDelay(t *testing.T) {
	s := startServer(t)
	table := s.CreateLobby(1, nil)
	table[0].RequireAck("room.addBot", nil)
	table.Start()
	if actor, _ := table.FindPlayerOnTurn(); actor != nil {
		table.Act("call", 0)
	}
	_, turn := table.FindPlayerOnTurn()
	s.AdvanceClock(699 * time.Millisecond)
	require.Equal(t, turn["turnId"], table[0].Sync()["turnId"])
	s.AdvanceClock(time.Millisecond)
	require.EqualValues(t, 1, table[0].Await("actionApplied").GetInt("payload.seatId"))
}

func TestSyncAndPing(t *testing.T) {
	table := startServer(t).CreateLobby(2, nil)
	p := table[0]
	requireIdempotent(p, "game.ping", nil)
	p.RequireError("MATCH_NOT_FOUND", "sync.request", M{"matchId": "m", "lastKnownVersion": 0})
	table.Start()
	require.True(t, p.RequireError("STALE_VERSION", "sync.request", M{"matchId": p.AwaitMatchID(), "lastKnownVersion": 2}).GetBool("retryable"))
	requireIdempotent(p, "sync.request", M{"matchId": p.AwaitMatchID(), "lastKnownVersion": 1})
	require.Equal(t, "game.snapshot.public", p.AwaitNext().GetKind())
	require.Equal(t, "game.snapshot.private", p.AwaitNext().GetKind())
}

func TestSyncReturnsTheHistoryOfTheOpenHand(t *testing.T) {
	table := startServer(t).StartMatch(3, nil)
	table.FinishHand("fold")
	requestHistory := func(p *apptest.Player) []M {
		p.RequireAck("sync.request", M{"matchId": p.AwaitMatchID(), "lastKnownVersion": 0, "history": true})
		p.Await("game.status")
		response := p.AwaitNext()
		require.Equal(t, "game.history", response.GetKind())
		require.NotNil(t, response["events"])
		return response.GetObjects("events")
	}
	require.Empty(t, requestHistory(table[0]), "no hand is in play")

	handID := table.StartNextHand()["handId"]
	table.Act("raise", 30)
	p, turn := table.FindPlayerOnTurn()
	p.RequireError("INVALID_ACTION", "game.action", apptest.BuildAction(turn, "check", 0))
	table[0].Server.AdvanceClock(30 * time.Second)
	table[0].Await("autoAction")
	table.Act("call", 0)
	table.Act("raise", 40)
	table[0].Sync()
	broadcast := slices.DeleteFunc(table[0].GetMessages(), func(m M) bool { return m["type"] != "game.event" || m["handId"] != handID })
	require.Len(t, broadcast, 6)
	require.Equal(t, broadcast, requestHistory(table.Join("Late")))
}

func TestMalformedMessageIsRejectedByFieldAndChangesNoState(t *testing.T) {
	table := startServer(t).StartMatch(2, nil)
	p, turn := table.FindPlayerOnTurn()
	for field, value := range map[string]any{"turnId": "1", "action": "bet", "amount": 20.5, "handId": nil, "clientActionId": "", "roomId": 7} {
		action := apptest.BuildAction(turn, "raise", 20)
		action[field] = value
		require.Contains(t, p.RequireError("BAD_REQUEST", "game.action", action).GetString("message"), field)
	}
	for _, text := range []string{"", "{", "[]", "null", `{"type":"game.ping"}`} {
		p.SendText(text)
		response := p.AwaitNext()
		require.Equal(t, "BAD_REQUEST", response["code"], text)
		require.NotContains(t, response, "requestId")
	}
	_, after := table.FindPlayerOnTurn()
	require.Equal(t, turn, after)
}

func TestZeroDelayHandsDoNotStarveRequests(t *testing.T) {
	table := startServer(t, "ACTION_TIMEOUT_MS=0", "NEXT_HAND_DELAY_MS=0").StartMatch(2, nil)
	table[0].Await("handEnded")
	table[0].Server.AdvanceClock(time.Millisecond)
	table[0].Await("handEnded")
	table[0].RequireAck("game.endMatch", nil)
	require.Equal(t, "owner_ended", table[0].Await("matchEnded").GetString("payload.reason"))
}
