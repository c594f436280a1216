//go:build unix

package clustertest

import (
	"crypto/tls"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/storage/nodes"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

func TestNodesActAsOneServer(t *testing.T) {
	f := newFixture(t, 3, "RATE_LIMITS=on")
	a, b, c := f.getNode(0), f.getNode(1), f.getNode(2)

	// Players on any node sit at a table on any other, and its hands can be read anywhere.
	table := f.createRoomOn(2, 0, 1, 2).Start()
	handID := table[0].Sync().GetString("handId")
	table.Act("fold", 0)
	table.Act("fold", 0)
	for _, p := range table {
		response := p.Call("GET", "/api/poker/hand/"+handID+"/replay", nil)
		require.True(t, response.Body.GetBool("ok"), response.Text)
	}

	// A user has one socket across all nodes.
	p := table[0]
	old := p.Client
	switchNode(p, b)
	p.Reconnect()
	require.Equal(t, p.RoomID, p.SessionReady["roomId"])
	require.Equal(t, 4002, old.AwaitClose())
	table.Act("call", 0)

	// Kicks and logouts.
	require.True(t, a.CallAsAdmin("POST", "/internal/kick", M{"userId": p.ID, "reason": "testing"}).Body.GetBool("kicked"))
	require.Equal(t, 4001, p.AwaitClose())
	require.Equal(t, "testing", table[2].Await("session.kicked")["reason"])
	require.Equal(t, http.StatusNoContent, a.Call("POST", "/api/auth/logout", nil, "Cookie", table[1].Cookie).Status)
	require.Equal(t, http.StatusUnauthorized, table[1].Call("GET", "/api/me", nil).Status)
	require.Equal(t, 4001, table[1].AwaitClose())
	table[2].AwaitSeatStatus(1, "disconnected")

	// Rate limits.
	creator := a.CreateGuest("Maker").Connect()
	for i := range 5 {
		switchNode(creator, f.getNode(i%3))
		creator.Redial()
		creator.RequireAck("room.create", nil)
	}
	switchNode(creator, c)
	creator.Redial()
	creator.RequireError("RATE_LIMITED", "room.create", nil)
	creator.RequireError("ROOM_NOT_FOUND", "room.join", M{"roomCode": "OOOOOO"})

	// The arena's cooldown and keys.
	owner := a.RegisterAccount("owner")
	created := owner.Call("POST", "/api/players", M{"name": "Agent"}).Body
	simulate := func(n *node, key string) int {
		return n.Call("POST", "/api/agent/player/simulate", M{"code": "function onTurn(me) { me.call(); }", "structureId": "turbo"}, "Authorization", "Bearer "+key).Status
	}
	require.Equal(t, http.StatusOK, simulate(b, created.GetString("key")))
	require.Equal(t, http.StatusTooManyRequests, simulate(c, created.GetString("key")))
	require.Equal(t, http.StatusOK, owner.Call("POST", "/api/players/"+created.GetString("player.urlId")+"/key", nil).Status)
	require.Equal(t, http.StatusUnauthorized, simulate(b, created.GetString("key")))
}

func TestRoomsSpreadAndAJoiningNodeMovesNone(t *testing.T) {
	f := newFixture(t, 2)
	createRooms := func(rooms int) {
		p := f.getNode(0).CreateGuest("Host").Connect()
		for range rooms {
			p.RequireAck("room.create", nil)
		}
	}
	createRooms(60)
	before := []int64{f.getNode(0).countRooms(), f.getNode(1).countRooms(), 0}
	require.EqualValues(t, 60, before[0]+before[1])
	require.InDelta(t, 30, before[0], 22)

	f.nodes = append(f.nodes, nil)
	f.startNode(2)
	f.waitForMembership()
	require.Equal(t, before, []int64{f.getNode(0).countRooms(), f.getNode(1).countRooms(), f.getNode(2).countRooms()})
	createRooms(60)
	require.Positive(t, f.getNode(2).countRooms())
	require.Zero(t, f.getNode(2).GetMetric("felt_cluster_rooms_taken_over_total"))
}

func TestNodesAcceptOnlyEachOther(t *testing.T) {
	f := newFixture(t, 1)
	db, err := sqldb.Open(t.Context(), sqldb.Location{DatabaseURL: f.postgres.URL}, sqldb.Main)
	require.NoError(t, err)
	defer func() { require.NoError(t, db.Close()) }()
	member, err := nodes.BuildCredentials(t.Context(), db)
	require.NoError(t, err)
	foreign, err := nodes.BuildCredentials(t.Context(), sqldbtest.Open(t, sqldb.Main))
	require.NoError(t, err)

	dialTLS := func(certificates []tls.Certificate) error {
		settings := member.Clone()
		settings.Certificates, settings.NextProtos = certificates, []string{"h2"}
		conn, err := (&tls.Dialer{Config: settings}).DialContext(t.Context(), "tcp", f.getNode(0).address)
		require.NoError(t, err)
		defer func() { _ = conn.Close() }()
		_, err = io.ReadFull(conn, make([]byte, 9)) // the server's first HTTP/2 frame
		return err
	}
	require.NoError(t, dialTLS(member.Certificates))
	require.ErrorContains(t, dialTLS(nil), "certificate required")
	require.ErrorContains(t, dialTLS(foreign.Certificates), "tls")
}

func requireSameSnapshot(t *testing.T, before M, p *apptest.Player) {
	t.Helper()
	require.Equal(t, before.StripTimestamps(), p.Await("game.snapshot.private").StripTimestamps())
}
