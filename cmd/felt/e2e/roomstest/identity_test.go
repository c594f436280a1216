package roomstest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

// fakeIdentityService is an external identity service whose cookie is the user's name.
type fakeIdentityService struct {
	signedOut sync.Map
	broken    sync.Map
	// hanging is write-locked to block all responses.
	hanging sync.RWMutex
}

func (f *fakeIdentityService) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.hanging.RLock()
	defer f.hanging.RUnlock()
	name := strings.TrimPrefix(r.Header.Get("Cookie"), "who=")
	if _, out := f.signedOut.Load(name); out || r.URL.Path != "/api/me" {
		w.WriteHeader(http.StatusUnauthorized)
	} else if _, broken := f.broken.Load(name); broken {
		w.WriteHeader(http.StatusBadGateway)
	} else {
		_, _ = fmt.Fprintf(w, `{"user":{"id":%q,"name":%q}}`, name, strings.ToUpper(name))
	}
}

func startLobbyWithIdentityService(t *testing.T, settings ...string) (*apptest.Server, *fakeIdentityService, apptest.Table) {
	service := &fakeIdentityService{}
	mock := httptest.NewServer(service)
	t.Cleanup(mock.Close)
	s := startServer(t, append(settings, "API2_BASE_URL="+mock.URL)...)
	var table apptest.Table
	for _, name := range []string{"ana", "bo"} {
		table = append(table, (&apptest.User{Server: s, ID: name, Cookie: "who=" + name}).Connect())
	}
	require.Equal(t, []any{"ana", "ANA"}, []any{table[0].SessionReady["userId"], table[0].SessionReady["displayName"]})
	table[0].RequireAck("room.create", nil)
	table[1].RequireAck("room.join", M{"roomCode": table[0].RoomCode})
	return s, service, table
}

func requireExpired(t *testing.T, p, observer *apptest.Player) {
	t.Helper()
	require.Equal(t, "SESSION_EXPIRED", p.Await("game.error")["code"])
	require.Equal(t, "session_expired", p.AwaitNext()["reason"])
	require.Equal(t, 4001, p.AwaitClose())
	observer.AwaitSeatStatus(p.Seat, "disconnected")
	observer.RequireAck("game.ping", nil)
	observer.Server.WaitUntil("session.kicked to reach the other player", func() bool { return observer.FindLatest("session.kicked").GetString("userId") == p.ID })
}

func TestIdentityIsCheckedBeforeJoiningAndStarting(t *testing.T) {
	for requestType, seat := range map[string]int{"game.start": 0, "room.join": 1} {
		t.Run(requestType, func(t *testing.T) {
			_, service, table := startLobbyWithIdentityService(t)
			p := table[seat]
			service.signedOut.Store(p.ID, true)
			requestID := p.PostRequest(requestType, M{"roomId": p.RoomID, "roomCode": p.RoomCode})
			requireExpired(t, p, table[1-seat])
			require.Equal(t, requestID, p.FindLatest("game.error")["requestId"])
		})
	}
}

func TestIdentityIsCheckedAtEachDeal(t *testing.T) {
	_, service, table := startLobbyWithIdentityService(t)
	service.signedOut.Store("bo", true)
	table.Start()
	requireExpired(t, table[1], table[0])
}

func TestIdentityIsCheckedEveryFewActions(t *testing.T) {
	s, service, table := startLobbyWithIdentityService(t, "SESSION_RECHECK_EVERY_ACTIONS=2")
	service.broken.Store("bo", true) // the check at the deal is then inconclusive
	table.Start()
	s.WaitUntil("the check at the deal", func() bool { return strings.Contains(s.Logs.String(), "502") })
	service.signedOut.Store("bo", true)
	for actions := 0; actions < 2; {
		if p, turn := table.FindPlayerOnTurn(); p.RequireAck("game.action", apptest.BuildAction(turn, "call", 0)) != nil && p.ID == "bo" {
			actions++
		}
	}
	requireExpired(t, table[1], table[0])
}

func TestIdentityIsCheckedAfterTheCacheTTL(t *testing.T) {
	s, service, table := startLobbyWithIdentityService(t)
	service.signedOut.Store("bo", true)
	s.AdvanceClock(5*time.Minute - time.Second)
	table[1].RequireAck("game.ping", nil)
	s.AdvanceClock(time.Second)
	requireExpired(t, table[1], table[0])
}

func TestUnresponsiveIdentityServiceDoesNotBlockPlay(t *testing.T) {
	_, service, table := startLobbyWithIdentityService(t, "SESSION_RECHECK_EVERY_ACTIONS=1")
	table.Start()
	service.hanging.Lock()
	defer service.hanging.Unlock()
	for range 2 {
		table.FinishHand("call")
		table.StartNextHand()
	}
	require.Nil(t, table[0].FindLatest("session.kicked"))
}

func TestCachedIdentityIsUsedUntilItsTTLWhileTheServiceFails(t *testing.T) {
	s, service, table := startLobbyWithIdentityService(t)
	p := table[1]
	service.broken.Store("bo", true)
	p.RequireAck("room.join", M{"roomCode": p.RoomCode})
	s.AdvanceClock(6 * time.Minute)
	require.True(t, p.RequireError("INTERNAL_ERROR", "room.join", M{"roomCode": p.RoomCode}).GetBool("retryable"))
	p.RequireAck("game.ready", M{"ready": true})
	_, status := s.Dial("/ws/poker", "Cookie", p.Cookie)
	require.Equal(t, http.StatusServiceUnavailable, status)
}
