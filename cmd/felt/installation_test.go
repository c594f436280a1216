package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/config"
	"felt/protocol/ids"
	"felt/storage/sqldb/sqldbtest"
)

type message = apptest.Message

// installation holds the credentials of a server's users, and the responses that they received.
type installation struct {
	OwnerCookie, PlayerKey, BotToken string
	FinishedHandID                   string
	// Responses are the owner's, by request path.
	Responses map[string]message `json:"Answers"`
	// OpenRoom is in the middle of a hand.
	OpenRoom []seatedPlayer
}

type seatedPlayer struct {
	Cookie, RoomID, Token string
	Seat                  int
	Snapshot              message `json:"Sees"`
}

func startOnSQLite(t *testing.T, settings ...string) *apptest.Server {
	return apptest.Start(t, append(settings, "DATABASE_URL=", "ARENA_COOLDOWN_MS=0")...)
}

func requireSuccess(t testing.TB, response apptest.Response) message {
	t.Helper()
	require.Less(t, response.Status, http.StatusMultipleChoices, response.Text)
	return response.Body
}

// populateServer stores data of every kind on s.
func populateServer(s *apptest.Server) installation {
	owner := s.RegisterAccount("Ольга")
	in := installation{OwnerCookie: owner.Cookie, Responses: map[string]message{}}

	finished := s.StartMatch(2, nil)
	finished[0].RequireAck("game.endMatch", nil)
	in.FinishedHandID = finished.FinishHand("call").GetString("handId")
	finished[0].AwaitRoomState("postMatchGrace")
	s.AdvanceClock(s.Config.PostMatchGrace)
	finished[0].AwaitRoomState("archived")

	player := requireSuccess(s.T, owner.Call("POST", "/api/players", message{"name": "River Rat"}))
	in.PlayerKey = player.GetString("key")
	requireSuccess(s.T, s.Call("POST", "/api/agent/player/code", message{"code": "function onTurn(me) { me.call() }", "submittedBy": "a test"}, buildBearerHeader(in.PlayerKey)...))
	arenaMatch := in.playArenaMatch(s)

	bot := requireSuccess(s.T, owner.Call("POST", "/api/lab/bots", message{"name": "Folder"}))
	in.BotToken = bot.GetString("token")
	requireSuccess(s.T, owner.Call("PUT", "/api/lab/tables/01/seats/1", message{"botId": bot.GetString("bot.id")}))
	labMatch := in.playLabMatch(s)

	for _, path := range []string{
		"/api/me", "/api/players", "/api/arena/players?q=river", "/api/matches/" + arenaMatch.GetString("urlId") + "/agent.json",
		"/api/lab/matches/" + labMatch, "/api/lab/matches/" + labMatch + "/hands",
	} {
		in.Responses[path] = requireSuccess(s.T, owner.Call("GET", path, nil))
	}

	open := s.StartMatch(3, nil)
	open.Act("raise", 30)
	open.Act("call", 0)
	for _, p := range open {
		in.OpenRoom = append(in.OpenRoom, seatedPlayer{p.Cookie, p.RoomID, p.Token, p.Seat, p.Sync().StripTimestamps()})
	}
	return in
}

func buildBearerHeader(token string) []string { return []string{"Authorization", "Bearer " + token} }

func (in installation) playArenaMatch(s *apptest.Server) (match message) {
	return requireSuccess(s.T, s.Call("POST", "/api/agent/player/challenge", message{"opponentPlayerId": "tight-tina"}, buildBearerHeader(in.PlayerKey)...)).Get("match").(map[string]any)
}

func (in installation) playLabMatch(s *apptest.Server) (matchID string) {
	bot, status := s.Dial("/ws/bot", buildBearerHeader(in.BotToken)...)
	require.Equal(s.T, http.StatusSwitchingProtocols, status)
	bot.Send(message{"type": "hello", "protocol": "lab-v1"})
	bot.Await("session.accepted")
	matchID = requireSuccess(s.T, s.Call("POST", "/api/lab/tables/01/start", message{"hands": 4}, "Cookie", in.OwnerCookie)).GetString("matchId")
	for m := bot.AwaitNext(); m.GetKind() != "match.finished"; m = bot.AwaitNext() {
		if m.GetKind() == "action.request" {
			kind := map[bool]string{true: "check", false: "call"}[m.GetBool("state.legal.check")]
			bot.Send(message{"type": "action.submit", "requestId": m["requestId"], "action": message{"kind": kind}})
		}
	}
	return matchID
}

// assertSubset allows actual to have fields that a later release has added.
func assertSubset(t testing.TB, path string, expected, actual any) {
	t.Helper()
	switch expected := expected.(type) {
	case map[string]any:
		actual, _ := actual.(map[string]any)
		for field := range expected {
			assertSubset(t, path+" "+field, expected[field], actual[field])
		}
	case []any:
		require.Len(t, actual, len(expected), path)
		for i := range expected {
			assertSubset(t, path, expected[i], actual.([]any)[i])
		}
	default:
		assert.Equal(t, expected, actual, path)
	}
}

// verifyAndResume checks that s has all the stored data, and that each user can continue playing.
func (in installation) verifyAndResume(s *apptest.Server) {
	for path, expected := range in.Responses {
		assertSubset(s.T, path, map[string]any(expected), map[string]any(requireSuccess(s.T, s.Call("GET", path, nil, "Cookie", in.OwnerCookie))))
	}
	requireSuccess(s.T, s.Call("POST", "/api/auth/login", message{"username": "ольга", "password": "a long enough password"}))
	roomCode := requireSuccess(s.T, s.CallAsAdmin("GET", "/api/poker/hand/"+in.FinishedHandID, nil)).GetString("roomCode")
	assert.Contains(s.T, s.CallAsAdmin("GET", "/api/poker/room/"+roomCode+"/hands", nil).Text, in.FinishedHandID)
	in.playArenaMatch(s)
	in.playLabMatch(s)

	var table apptest.Table
	for _, seated := range in.OpenRoom {
		p := &apptest.Player{User: &apptest.User{Server: s, Cookie: seated.Cookie}, Server: s, RoomID: seated.RoomID, Token: seated.Token, Seat: seated.Seat}
		p.Reconnect()
		p.Await("game.status")
		table = append(table, p)
	}
	for i, p := range table {
		assertSubset(s.T, "the open hand", map[string]any(in.OpenRoom[i].Snapshot), map[string]any(p.Sync()))
	}
	for _, handID := range []string{in.FinishedHandID, table.FinishHand("call").GetString("handId")} {
		assert.True(s.T, s.CallAsAdmin("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"), handID)
	}
}

// publicURL makes the links in responses identical on every server.
const publicURL = "PUBLIC_URL=http://poker.example"

const usersFile = "users.json"

var fixtureName = flag.String("keep-as", "", "save this version's data directory as testdata/NAME.zip, which every later version must open")

func TestThisVersionOpensItsOwnDataDirectory(t *testing.T) {
	s := startOnSQLite(t, publicURL)
	in := populateServer(s)
	s.Stop()
	if *fixtureName != "" {
		usersJSON, err := json.MarshalIndent(in, "", " ")
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(s.Config.DataDir, usersFile), usersJSON, 0o600))
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		require.NoError(t, errors.Join(archive.AddFS(os.DirFS(s.Config.DataDir)), archive.Close()))
		require.NoError(t, os.WriteFile(filepath.Join("testdata", *fixtureName+".zip"), content.Bytes(), 0o600))
	}
	s.Resume()
	in.verifyAndResume(s)
}

func extractArchive(t *testing.T, path string) (directory string) {
	archive, err := zip.OpenReader(path)
	require.NoError(t, err)
	directory = t.TempDir()
	require.NoError(t, errors.Join(os.CopyFS(directory, archive), archive.Close()))
	return directory
}

func loadInstallation(t *testing.T, dataDir string) (in installation) {
	usersJSON, err := os.ReadFile(filepath.Join(dataDir, usersFile))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(usersJSON, &in))
	return in
}

// These archives are never rewritten. If this fails, a change needs a migration.
func TestDataDirectoriesOfEarlierVersionsOpen(t *testing.T) {
	archives, _ := filepath.Glob("testdata/data-*.zip")
	require.NotEmpty(t, archives)
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			dir := extractArchive(t, name)
			in := loadInstallation(t, dir)
			s, journalFiles := startOnSQLite(t, publicURL, "DATA_DIR="+dir), readTree(t, filepath.Join(extractArchive(t, name), config.JournalDirectory))
			roomID, _, _ := ids.ParseHandID(in.FinishedHandID)
			outputDirectory := t.TempDir()
			require.NoError(t, runExport(t, s.Config, roomID, outputDirectory))
			require.Equal(t, journalFiles, readTree(t, outputDirectory), "the records reproduce the stored files")
			in.verifyAndResume(s)
		})
	}
}

func TestMigrateMovesEverythingToPostgres(t *testing.T) {
	url := sqldbtest.CreatePostgresSchema(t)
	s := startOnSQLite(t, publicURL)
	in := populateServer(s)
	cfg := s.Config
	require.ErrorContains(t, moveToPostgres(t.Context(), cfg, io.Discard), "set DATABASE_URL")
	cfg.DatabaseURL = url
	require.ErrorContains(t, moveToPostgres(t.Context(), config.Config{DataDir: t.TempDir(), DatabaseURL: url}, io.Discard), "set DATA_DIR")
	require.ErrorContains(t, moveToPostgres(t.Context(), cfg, io.Discard), "another Felt process")
	s.Stop()
	require.NoError(t, moveToPostgres(t.Context(), cfg, io.Discard))
	require.ErrorContains(t, moveToPostgres(t.Context(), cfg, io.Discard), "has been used")
	require.ErrorContains(t, startAndStop(t, s.Config), "set DATABASE_URL")
	require.ErrorContains(t, tryBackup(t, s.Config), "set DATABASE_URL")
	require.ErrorContains(t, runExport(t, s.Config, in.FinishedHandID, t.TempDir()), "set DATABASE_URL")

	s.Config.DataDir, s.Config.JournalDir, s.Config.DatabaseURL = t.TempDir(), t.TempDir(), url
	s.Resume()
	in.verifyAndResume(s)
}
