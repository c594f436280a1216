package roomstest

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/stretchr/testify/require"

	"felt/actors/messages"
	"felt/cmd/felt/app"
	"felt/cmd/felt/e2e/apptest"
	"felt/protocol/table"
)

func collectSnapshots(players apptest.Table) (all []M) {
	for _, p := range players {
		all = append(all, p.Sync().StripTimestamps())
	}
	return all
}

func reconnectAll(players apptest.Table) {
	for _, p := range players {
		p.Reconnect()
	}
}

// onSQLite is for tests that inject faults with SQLite-specific SQL.
const onSQLite = "DATABASE_URL="

func executeSQL(s *apptest.Server, statement string) {
	s.T.Helper()
	_, err := s.App.RoomsDB.Writer.ExecContext(context.Background(), statement)
	require.NoError(s.T, err)
}

// findActor returns a room's actor, or one of its children.
func findActor(s *apptest.Server, roomID, kind string) *actor.PID {
	for _, top := range s.App.System.BuildTree() {
		for _, room := range top.Children {
			for _, child := range room.Children {
				if child.Label == roomID && kind == "match" {
					return s.App.System.NewLocalPID(child.ID)
				} else if child.Label == roomID {
					return s.App.System.NewLocalPID(room.ID)
				}
			}
		}
	}
	s.T.Fatalf("room %s has no %s", roomID, kind)
	return nil
}

// crashMatch sends a match an input that makes it panic.
func crashMatch(s *apptest.Server, roomID string) {
	s.App.System.Root.Send(findActor(s, roomID, "match"), (*table.Input)(nil))
}

func TestAHandSurvivesARestart(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(3, nil)
	players.FinishHand("call")
	players.StartNextHand()
	players.Act("raise", 30)
	p, turn := players.FindPlayerOnTurn()
	call := apptest.BuildAction(turn, "call", 0)
	first := p.RequireAck("game.action", call)
	before, roomVersion := collectSnapshots(players), p.FindLatest("room.snapshot").GetInt("stateVersion")

	s.Stop()
	require.Equal(t, 1012, p.AwaitClose())
	s.AdvanceClock(time.Hour)
	s.Resume()
	s.AdvanceClock(10 * time.Second)
	reconnectAll(players)
	require.Equal(t, p.RoomID, p.SessionReady["roomId"])
	require.Equal(t, before, collectSnapshots(players))
	require.Equal(t, s.GetUnixMilli()+20_000, p.Sync().GetInt("deadline"), "the full turn timeout starts at the restart")
	require.Greater(t, p.AwaitRoomState("inMatch").GetInt("stateVersion"), roomVersion)
	require.Subset(t, p.RequireAck("game.action", call), M{"code": "IDEMPOTENT_REPLAY_OK", "seq": first["seq"], "matchVersion": first["matchVersion"]})

	handID := players.FinishHand("call").GetString("handId")
	require.True(t, p.Call("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"))
	require.EqualValues(t, 3, players.StartNextHand().GetInt("payload.handNumber"))
}

func TestALobbyAndAFinishedMatchSurviveARestart(t *testing.T) {
	s := startServer(t)
	lobby, finished := s.CreateLobby(2, M{"bigBlind": 20}), s.StartMatch(2, nil)
	lobby[0].RequireAck("room.addBot", nil)
	finished[0].RequireAck("game.endMatch", nil)
	finished.FinishHand("fold")
	finished[0].AwaitRoomState("postMatchGrace")
	standings := syncStatus(finished[0])["ledger"]
	s.Restart()

	lobby[1].Redial()
	lobby[1].RequireAck("room.join", M{"roomCode": lobby[1].RoomCode})
	room := lobby[1].AwaitSeatStatus(1, "occupied")
	require.Equal(t, []any{lobby[0].ID, "disconnected", "ready", 20.0},
		[]any{room["ownerId"], room.Get("seats.0.status"), room.Get("seats.2.status"), room.Get("settings.bigBlind")})

	finished[0].Reconnect()
	require.Equal(t, standings, syncStatus(finished[0])["ledger"])
	s.AdvanceClock(30 * time.Second)
	finished[0].AwaitRoomState("archived")
	lobby[1].AwaitSeatStatus(0, "sitout")
}

func TestBotsResumeAfterARestart(t *testing.T) {
	for _, bot := range []string{"baseline", "solver"} {
		t.Run(bot, func(t *testing.T) {
			s := startServer(t)
			players := s.CreateLobby(1, nil)
			players[0].RequireAck("room.addBot", M{"bot": bot})
			if p, _ := players.Start().FindPlayerOnTurn(); p != nil {
				players.Act("call", 0)
			}
			s.Restart()
			players[0].Reconnect()
			s.AdvanceClock(700 * time.Millisecond)
			require.EqualValues(t, 1, players[0].Await("actionApplied").GetInt("payload.seatId"))
		})
	}
}

func TestRecoveryStoresAHandThatIsOnlyInTheRoomLog(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(2, nil)
	handID := players.FinishHand("call").GetString("handId")
	directory := filepath.Join(buildMatchPath(players[0]), handID)
	players.StartNextHand()
	s.Restart()
	// A release without records could crash in this state.
	executeSQL(s, `UPDATE rooms SET journaled = 0`)
	executeSQL(s, `DELETE FROM hand_records`)
	require.NoError(t, os.WriteFile(filepath.Join(directory, "events.ndjson"), []byte(`{"seq":1,"ha`), 0o600))
	s.Restart()
	require.True(t, players[0].Call("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"))
}

func TestARestartRewritesIncompleteFiles(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(2, nil)
	handID := players.FinishHand("call").GetString("handId")
	eventsPath := filepath.Join(buildMatchPath(players[0]), handID, "events.ndjson")
	players.StartNextHand()
	players.FinishHand("call")
	s.Stop()
	expected, err := os.ReadFile(eventsPath)
	require.NoError(t, err)
	require.NoError(t, os.Truncate(eventsPath, 700))
	s.Resume()
	s.WaitUntil("the repair", func() bool {
		actual, _ := os.ReadFile(eventsPath)
		return string(actual) == string(expected)
	})
}

func TestAMatchPanicLosesNoStateAndAffectsNoOtherMatch(t *testing.T) {
	s := startServer(t)
	crashed, other := s.StartMatch(3, nil), s.StartMatch(2, nil)
	crashed.Act("raise", 30)
	before, untouched := collectSnapshots(crashed), other[0].Sync()
	s.AdvanceClock(5 * time.Second)

	crashMatch(s, crashed[0].RoomID)
	require.Equal(t, s.GetUnixMilli()+30_000, crashed[0].Await("game.snapshot.public").GetInt("deadline"))
	require.Equal(t, before, collectSnapshots(crashed))
	require.Equal(t, untouched["deadline"], other[0].Sync()["deadline"])
	require.EqualValues(t, 1, s.GetMetric(`felt_actor_restarts_total{kind="match"}`))
	require.Contains(t, s.Logs.String(), "felt/actors/match.(*Actor).ApplyInput")

	crashed.FinishHand("call")
	crashed.StartNextHand()
	crashMatch(s, crashed[0].RoomID) // a panic in another hand does not count as a repeat
	crashed.FinishHand("call")
	require.Nil(t, crashed[0].FindLatest("matchEnded"))
}

func TestARoomPanicLosesNoState(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(2, nil)
	players.Act("raise", 30)
	before := collectSnapshots(players)
	s.App.System.Root.Send(findActor(s, players[0].RoomID, "room"), (*messages.Request)(nil))
	players[0].Await("room.snapshot")
	players[1].Await("room.snapshot")
	require.Equal(t, before, collectSnapshots(players))
	players[1].Disconnect()
	players[0].AwaitSeatStatus(1, "disconnected")
	require.EqualValues(t, 1, s.GetMetric(`felt_rooms{state="inMatch"}`))
}

func requireVoid(s *apptest.Server, p *apptest.Player, last M, stacks any) {
	t := s.T
	t.Helper()
	ended := syncStatus(p)
	require.Equal(t, []any{"ended", "error"}, []any{ended["state"], ended["endReason"]})
	require.Equal(t, stacks, ended["ledger"], "the open hand's chips are returned")
	require.Greater(t, p.Sync().GetInt("matchVersion"), last.GetInt("matchVersion"))
	p.RequireError("MATCH_NOT_FOUND", "game.action", apptest.BuildAction(last, "fold", 0))
	s.AwaitMetric(`felt_matches{state="draining"}`, 1)
	require.Contains(t, s.Logs.String(), `"alarm":"hand_void"`)
	require.True(t, p.Call("GET", "/api/poker/hand/"+last.GetString("handId"), nil).Body.GetBool("void"))
}

func TestAHandThatPanicsAgainIsVoid(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(2, nil)
	players.FinishHand("fold")
	stacks := syncStatus(players[0])["ledger"]
	players.StartNextHand()
	players.Act("raise", 200)
	last := players[0].Sync()

	crashMatch(s, players[0].RoomID)
	players[0].Sync()
	crashMatch(s, players[0].RoomID)
	require.True(t, players[0].Await("handEnded").GetBool("payload.void"))
	require.Equal(t, "matchEnded", players[0].AwaitNext().GetKind())
	requireVoid(s, players[0], last, stacks)

	players[0].AwaitRoomState("postMatchGrace")
	s.Restart()
	players[0].Reconnect()
	require.Equal(t, stacks, players[0].Await("game.status")["ledger"])
	s.AdvanceClock(30 * time.Second)
	players[0].AwaitRoomState("archived")
}

func TestAHandWhoseReplayDivergesIsVoid(t *testing.T) {
	for name, damage := range map[string]string{
		"other rules": `replace(CAST(entry AS TEXT), '"amount":200', '"amount":100')`,
		"unreadable":  `'{"kind'`,
	} {
		t.Run(name, func(t *testing.T) {
			s := startServer(t, onSQLite)
			players := s.StartMatch(2, nil)
			players.FinishHand("fold")
			stacks := syncStatus(players[0])["ledger"]
			players.StartNextHand()
			players.Act("raise", 200)
			last := players[0].Sync()
			executeSQL(s, `UPDATE room_log SET entry = CAST(`+damage+` AS BLOB) WHERE hand = 2 AND step = 1`)
			s.Restart()
			players[0].Reconnect()
			requireVoid(s, players[0], last, stacks)
			var endedAt int64
			require.NoError(t, s.App.RoomsDB.Reader.QueryRowContext(t.Context(), `SELECT ended_at FROM hand_records WHERE number = 2`).Scan(&endedAt))
			require.Equal(t, s.GetUnixMilli(), endedAt, "retention must not delete the void hand early")
		})
	}
}

func TestAFullDiskPausesTablesUntilSpaceIsFreed(t *testing.T) {
	s := startServer(t, onSQLite)
	players := s.StartMatch(2, M{"startStack": 1_000_000})
	executeSQL(s, `PRAGMA max_page_count = 1`) // the database cannot grow
	var p *apptest.Player
	var pending string
	for raiseTo := int64(20); pending == ""; raiseTo += 10 {
		var turn M
		p, turn = players.FindPlayerOnTurn()
		raise := apptest.BuildAction(turn, "raise", raiseTo)
		raise["roomId"] = p.RoomID
		requestID := p.PostRequest("game.action", raise)
		if p.AwaitMatching("an ack or a notice", func(m M) bool { return m["requestId"] == requestID || m.GetBool("paused") }).GetBool("paused") {
			pending = requestID
		}
	}
	other := players[1-p.Seat]
	require.Contains(t, other.Await("room.notice")["message"], "paused")
	version := other.FindLatest("game.snapshot.public").GetInt("matchVersion")
	require.True(t, other.RequireError("STORAGE_UNAVAILABLE", "seat.sitOut", nil).GetBool("retryable"))
	other.RequireError("STORAGE_UNAVAILABLE", "room.create", nil)
	require.Equal(t, http.StatusServiceUnavailable, s.Call("GET", "/healthz", nil).Status)

	s.AdvanceClock(5 * time.Minute)
	require.Equal(t, "INTERNAL_ERROR", p.AwaitMatching("the response", func(m M) bool { return m["requestId"] == pending })["code"])
	require.Equal(t, version, other.FindLatest("game.snapshot.public").GetInt("matchVersion"), "nothing is sent before it is committed")

	executeSQL(s, `PRAGMA max_page_count = 1000000`)
	other.AwaitMatching("the end of the pause", func(m M) bool { return m["paused"] == false })
	resumed := other.Sync()
	require.Equal(t, []int64{version + 1, s.GetUnixMilli() + 30_000}, []int64{resumed.GetInt("matchVersion"), resumed.GetInt("deadline")})
	require.Nil(t, other.FindLatest("autoAction"))
	players.FinishHand("call")
}

func TestUnwritableFilesDoNotPauseTables(t *testing.T) {
	s := startServer(t)
	players := s.StartMatch(2, nil)
	p := players[0]
	blockingFile := filepath.Join(s.Config.JournalDir, p.RoomID)
	require.NoError(t, os.WriteFile(blockingFile, nil, 0o600))
	handID := players.FinishHand("fold").GetString("handId")
	s.WaitUntil("a failed write", func() bool { return s.GetMetric("felt_journal_failures_total") > 0 })
	players.StartNextHand()
	players.FinishHand("call")
	require.False(t, p.FindLatest("room.notice").GetBool("paused"))
	require.True(t, p.Call("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"))

	require.NoError(t, os.Remove(blockingFile))
	s.WaitUntil("the retry", func() bool {
		_, err := os.Stat(filepath.Join(buildMatchPath(p), handID))
		return err == nil
	})
}

func TestASecondServerOnTheSameDataIsRejected(t *testing.T) {
	s := startServer(t)
	_, err := app.New(t.Context(), s.App.Options)
	require.ErrorContains(t, err, "another Felt process")
	s.StartMatch(2, nil).FinishHand("fold")
}
