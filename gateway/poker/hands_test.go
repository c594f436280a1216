package poker_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/config"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/gateway/poker"
	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/protocol/phh"
	"felt/protocol/table"
	"felt/storage/accounts"
	"felt/storage/journal"
	"felt/storage/journal/journaltest"
	"felt/storage/ratelimit"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

// A caller is a seat number or one of these.
const (
	nonParticipant = 8
	admin          = -1
	anonymous      = -2

	adminToken = "a-token-for-the-tests-of-past-hands"
)

var handPaths = []string{"", "/events", "/replay", "/phh"}

type server struct {
	t          testing.TB
	url        string
	clock      *clockwork.FakeClock
	journal    *journal.Journal
	match      *audittest.Match
	db         *sqldb.DB
	journalDir string
}

// newServer uses a fake external identity service, whose cookie is the user's id.
func newServer(t testing.TB, players int) *server {
	identities := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie("user"); err == nil {
			fmt.Fprintf(w, `{"user":{"id":%q,"name":"Someone"}}`, cookie.Value)
		} else {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	t.Cleanup(identities.Close)
	cfg, err := config.Load(map[string]string{"API2_BASE_URL": identities.URL, "INTERNAL_ADMIN_TOKEN": adminToken})
	require.NoError(t, err)

	s := &server{t: t, match: audittest.NewMatch("r_a", players, 3)}
	s.clock = clockwork.NewFakeClockAt(time.UnixMilli(s.match.Now))
	s.db, s.journalDir = sqldbtest.Open(t, sqldb.Rooms), t.TempDir()
	s.journal, err = journal.Open(t.Context(), journal.Options{
		Dir: s.journalDir, DB: s.db, WritesFiles: true, Clock: s.clock, FileRetention: cfg.JournalFileRetention,
		GetCutoff: func(age time.Duration) time.Time { return s.clock.Now().Add(-age) },
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.journal.Close()) })

	mux := http.NewServeMux()
	a := api.New(mux, cfg, ratelimit.NewMemory(s.clock), zerolog.Nop())
	poker.Register(a, poker.Options{Users: auth.New(a, cfg, accounts.New(sqldbtest.Open(t, sqldb.Main), s.clock), zerolog.Nop()), Journal: s.journal})
	listener := httptest.NewServer(mux)
	t.Cleanup(listener.Close)
	s.url = listener.URL + "/api/poker"
	return s
}

func (s *server) playHand(sittingOut ...int) table.Log {
	hand := s.match.PlayHand(sittingOut...)
	journaltest.StoreHands(s.t, s.journal, s.db, hand)
	return hand
}

func (s *server) finalizeRoom() {
	require.NoError(s.t, journaltest.FinalizeRoom(s.journal, "r_a"))
}

func (s *server) buildPath(handID, name string) string {
	return filepath.Join(s.journalDir, "r_a", "m_a", handID, name)
}

func (s *server) getBody(caller int, path string, status int) []byte {
	s.t.Helper()
	request, err := http.NewRequest(http.MethodGet, s.url+path, nil)
	require.NoError(s.t, err)
	if caller == admin {
		request.Header.Set("Authorization", "Bearer "+adminToken)
	} else if caller != anonymous {
		request.AddCookie(&http.Cookie{Name: "user", Value: audittest.FormatUserID(caller)})
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	if response.StatusCode != status {
		require.Equal(s.t, status, response.StatusCode, "%s: %s", path, body)
	}
	return body
}

func getJSON[T any](s *server, caller int, path string) (response T) {
	s.t.Helper()
	require.NoError(s.t, json.Unmarshal(s.getBody(caller, path, http.StatusOK), &response))
	return response
}

// checkHistories returns the names of a PHH file's hands, all of which must be legal.
func checkHistories(t *testing.T, text []byte) (names []string) {
	require.NoError(t, phh.Read(text, func(h *phh.History) {
		require.NoError(t, h.Check().Err)
		names = append(names, h.Name)
	}))
	return names
}

func TestOnlyThoseDealtInAndAdminsMayRead(t *testing.T) {
	s := newServer(t, 3)
	s.playHand(2)
	for _, path := range handPaths {
		for caller, status := range map[int]int{0: 200, admin: 200, 2: 403, nonParticipant: 403, anonymous: 401} {
			s.getBody(caller, "/hand/h_a_1"+path, status)
		}
		for _, id := range []string{"h_a_2", "h_b_1", "..%2F..%2Fetc", "%00"} {
			s.getBody(admin, "/hand/"+id+path, http.StatusNotFound)
		}
	}
	assert.JSONEq(t, `{"hands":[],"nextCursor":null}`, string(s.getBody(nonParticipant, "/room/r_a/hands", http.StatusOK)))
	s.getBody(nonParticipant, "/room/r_a/phh", http.StatusNotFound)
	s.getBody(anonymous, "/room/r_a/hands", http.StatusUnauthorized)
}

func TestNoResponseContainsAHiddenCardOrTheSeed(t *testing.T) {
	s := newServer(t, 6)
	hidden := 0
	for number := 1; number <= 12; number++ {
		hand, caller := s.playHand(), number%6
		played, err := table.Replay(hand, table.NopObserver{}, nil)
		require.NoError(t, err)
		path := "/hand/" + audittest.GetHandID(hand)
		responses := append(s.getBody(caller, "/room/r_a/hands?limit=1", http.StatusOK), s.getBody(caller, "/room/r_a/phh?last=1", http.StatusOK)...)
		for _, rest := range handPaths {
			responses = append(responses, s.getBody(caller, path+rest, http.StatusOK)...)
		}

		seed, _ := hand[0].Seed.MarshalText()
		assert.NotContains(t, string(responses), string(seed))
		assert.Equal(t, string(seed), getJSON[poker.PastHand](s, admin, path).DeckSeed)
		assert.Equal(t, string(seed), getJSON[poker.HandEventPage](s, admin, path+"/events").Events[0].DeckSeed)
		for seat := range 6 {
			hole := played.Hand.Game.GetHoleCards(seat)
			_, shown := played.Hand.Game.GetShownCards(seat)
			if !shown && seat != caller {
				hidden++
			}
			for _, form := range []string{`"` + hole[0].String() + `"`, `"` + hole[1].String() + `"`, " " + hole[0].String() + hole[1].String()} {
				assert.Equal(t, shown || seat == caller, bytes.Contains(responses, []byte(form)))
			}
		}
	}
	assert.Positive(t, hidden)
}

func TestEventsArePaginated(t *testing.T) {
	s := newServer(t, 4)
	s.playHand()
	singlePage := getJSON[poker.HandEventPage](s, 0, "/hand/h_a_1/events?cursor=&limit=")
	assert.Nil(t, singlePage.NextCursor)

	var paged []audit.HandEvent
	for cursor := new(""); cursor != nil; {
		page := getJSON[poker.HandEventPage](s, 0, "/hand/h_a_1/events?limit=3&cursor="+*cursor)
		assert.LessOrEqual(t, len(page.Events), 3)
		paged, cursor = append(paged, page.Events...), page.NextCursor
	}
	assert.Equal(t, singlePage.Events, paged)
	assert.EqualValues(t, "handEnded", paged[len(paged)-1].EventType)
	assert.JSONEq(t, `{"events":[],"nextCursor":null}`, string(s.getBody(0, "/hand/h_a_1/events?cursor=9999", http.StatusOK)))
	assert.Contains(t, string(s.getBody(0, "/hand/h_a_1/events?cursor=-1", http.StatusBadRequest)), "cursor")
	assert.Contains(t, string(s.getBody(0, "/hand/h_a_1/events?limit=many", http.StatusBadRequest)), "limit")
}

func TestARoomListsAndExportsTheReadersOwnHandsWithOrWithoutFiles(t *testing.T) {
	s := newServer(t, 3)
	for range 3 {
		s.playHand()
		s.playHand(2)
	}
	checkResponses := func() {
		first := getJSON[poker.PastHandPage](s, 2, "/room/r_a/hands?limit=2")
		last := getJSON[poker.PastHandPage](s, 2, "/room/r_a/hands?limit=2&cursor="+*first.NextCursor)
		var ids []string
		for _, hand := range append(first.Hands, last.Hands...) {
			ids = append(ids, hand.HandID)
			assert.Len(t, hand.Settlement.FinalStacks, 3)
			assert.JSONEq(t, `{"ok":true}`, string(s.getBody(2, "/hand/"+hand.HandID+"/replay", http.StatusOK)))
		}
		assert.Equal(t, []string{"h_a_5", "h_a_3", "h_a_1"}, ids)
		assert.Nil(t, last.NextCursor)
		assert.Len(t, getJSON[poker.PastHandPage](s, admin, "/room/r_a/hands").Hands, 6)
		assert.Equal(t, []string{"1", "3", "5"}, checkHistories(t, s.getBody(2, "/room/r_a/phh", http.StatusOK)))
		assert.Equal(t, []string{"3", "4"}, checkHistories(t, s.getBody(0, "/room/r_a/phh?before=5&last=2", http.StatusOK)))
		assert.Len(t, checkHistories(t, s.getBody(2, "/hand/h_a_3/phh", http.StatusOK)), 1)
	}
	checkResponses()
	s.finalizeRoom()
	require.NoError(t, os.RemoveAll(s.journalDir))
	checkResponses()
}

func TestAlteredFilesAreReportedAndAffectOnlyTheReplay(t *testing.T) {
	s := newServer(t, 3)
	for range 4 {
		s.playHand()
	}
	s.finalizeRoom()
	events, err := os.ReadFile(s.buildPath("h_a_1", "events.ndjson"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(s.buildPath("h_a_1", "events.ndjson"), bytes.Replace(events, []byte(`"pot":15`), []byte(`"pot":25`), 1), 0o600))
	require.NoError(t, os.WriteFile(s.buildPath("h_a_2", "manifest.json"), []byte("{"), 0o600))
	// Another hand's files agree with each other, but not with the record.
	require.NoError(t, os.RemoveAll(s.buildPath("h_a_3", "")))
	require.NoError(t, os.CopyFS(s.buildPath("h_a_3", ""), os.DirFS(s.buildPath("h_a_4", ""))))

	for id, expected := range map[string]string{"h_a_1": "1 after.pot", "h_a_2": "0 manifest.json", "h_a_3": "0 contentHash"} {
		verdict := getJSON[audit.VerificationResult](s, 0, "/hand/"+id+"/replay")
		assert.False(t, verdict.OK)
		assert.Equal(t, expected, fmt.Sprint(*verdict.Seq, " ", verdict.Field))
	}
	assert.Equal(t, []string{"1", "2", "3", "4"}, checkHistories(t, s.getBody(0, "/room/r_a/phh", http.StatusOK)))
}

func TestADamagedRecordAffectsNoOtherHand(t *testing.T) {
	s := newServer(t, 2)
	s.playHand()
	s.playHand()
	_, err := s.db.Writer.ExecContext(t.Context(), `UPDATE hand_records SET record = substr(record, 1, 100) WHERE number = 1`)
	require.NoError(t, err)

	s.getBody(0, "/hand/h_a_1", http.StatusConflict)
	assert.False(t, getJSON[audit.VerificationResult](s, 0, "/hand/h_a_1/replay").OK)
	assert.True(t, getJSON[poker.PastHandPage](s, 0, "/room/r_a/hands").Hands[1].Damaged)
	history := s.getBody(0, "/room/r_a/phh", http.StatusOK)
	assert.Contains(t, string(history), "# Hand 1 is left out. This hand's journal is damaged.")
	assert.Equal(t, []string{"2"}, checkHistories(t, history))
}

func TestOnlyAdminsGetAVoidHandsLog(t *testing.T) {
	s := newServer(t, 3)
	log := s.match.PlayHand()[:1]
	journaltest.StoreHands(t, s.journal, s.db, log)
	seed, _ := log[0].Seed.MarshalText()

	assert.Contains(t, string(s.getBody(admin, "/hand/h_a_1", http.StatusOK)), string(seed))
	assert.NotContains(t, string(s.getBody(0, "/hand/h_a_1", http.StatusOK)), string(seed))
	assert.True(t, getJSON[poker.PastHandPage](s, 0, "/room/r_a/hands").Hands[0].Void)
	assert.Equal(t, "void", getJSON[audit.VerificationResult](s, 0, "/hand/h_a_1/replay").Field)
	s.getBody(0, "/hand/h_a_1/events", http.StatusConflict)
	s.getBody(nonParticipant, "/hand/h_a_1", http.StatusForbidden)
}

func TestRoomDownloadsAreLimitedForEachUser(t *testing.T) {
	s := newServer(t, 2)
	s.playHand()
	for range 20 {
		s.getBody(0, "/room/r_a/phh", http.StatusOK)
	}
	s.getBody(0, "/room/r_a/phh", http.StatusTooManyRequests)
	s.getBody(1, "/room/r_a/phh", http.StatusOK)
}

func BenchmarkQueriesOn2000Hands(b *testing.B) {
	s := newServer(b, 6)
	s.match.IsPassive = true
	for range 2000 {
		s.playHand()
	}
	s.finalizeRoom()
	for name, path := range map[string]string{
		"hand": "/hand/h_a_1000", "events": "/hand/h_a_1000/events", "replay": "/hand/h_a_1000/replay",
		"list": "/room/r_a/hands", "roomPHH": "/room/r_a/phh",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.getBody(admin, path, http.StatusOK)
			}
		})
	}
}

func TestAHandWithoutAProofGetsAnErrorThatSaysWhy(t *testing.T) {
	s := newServer(t, 3)
	s.playHand()
	journaltest.StoreHands(t, s.journal, s.db, s.match.PlayHand()[:1])
	for handID, code := range map[string]string{"h_a_1": "hand_not_verifiable", "h_a_2": "hand_void"} {
		assert.Contains(t, string(s.getBody(0, "/hand/"+handID+"/proof", http.StatusConflict)), code)
		s.getBody(nonParticipant, "/hand/"+handID+"/proof", http.StatusForbidden)
		s.getBody(anonymous, "/hand/"+handID+"/proof", http.StatusUnauthorized)
	}
}
