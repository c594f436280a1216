// Two nodes in one process race to set gRPC's logger.
//go:build !race

package system

import (
	"crypto/tls"
	"crypto/x509"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"github.com/stretchr/testify/require"
)

const responseTimeout = 30 * time.Second

type testMessage struct {
	Index int `json:"index"`
}

func init() { RegisterMessages(MessageTypes{"test.message": &testMessage{}}) }

func (m *testMessage) Serialize() (remote.RootSerialized, error) { return Serialize(m) }

func startNode(t *testing.T) (*System, *Kind) {
	t.Helper()
	server := httptest.NewTLSServer(nil) // only for its certificate for 127.0.0.1
	defer server.Close()
	tlsConfig := &tls.Config{Certificates: server.TLS.Certificates, RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS13}
	tlsConfig.RootCAs.AddCert(server.Certificate())

	s := newTestSystem()
	stop, err := s.StartRemote(t.Context(), "127.0.0.1:0", tlsConfig, func() []string { return nil })
	require.NoError(t, err)
	t.Cleanup(stop)
	return s, s.RegisterKind("test", Detached, StopChildren)
}

// toRemotePID drops the local process that pid caches.
func toRemotePID(pid *actor.PID) *actor.PID { return actor.NewPID(pid.GetAddress(), pid.GetId()) }

func TestRegisteredMessagesCrossNodesInOrderWithTheirSender(t *testing.T) {
	local, _ := startNode(t)
	peer, kind := startNode(t)
	receivedCount := 0
	pid := toRemotePID(kind.Spawn(peer.Root, actor.ReceiveFunc(func(ctx actor.Context) {
		if message, ok := ctx.Message().(*testMessage); ok && message.Index == receivedCount {
			if receivedCount++; ctx.Sender() != nil {
				ctx.Respond(&testMessage{Index: receivedCount})
			}
		}
	})))
	local.Root.Send(pid, "an unregistered message is dropped without closing the link")
	for index := range 500 {
		local.Root.Send(pid, &testMessage{Index: index})
	}
	response, err := local.Root.RequestFuture(pid, &testMessage{Index: 500}, responseTimeout).Result()
	require.NoError(t, err)
	require.Equal(t, &testMessage{Index: 501}, response)

	err = local.Root.RequestFuture(actor.NewPID(peer.Address(), "stopped"), &testMessage{}, responseTimeout).Wait()
	require.ErrorIs(t, err, actor.ErrDeadLetter)
}

// Without patchRemoteWatch, a seat stays connected forever if its socket closes while it joins.
func TestRemoteWatchReportsAnActorThatStopsBeforeOrAfterIt(t *testing.T) {
	local, localKind := startNode(t)
	peer, peerKind := startNode(t)
	stopped := actor.NewPID(peer.Address(), "stopped")
	running := peerKind.Spawn(peer.Root, actor.ReceiveFunc(func(actor.Context) {}))
	terminated := make(chan *actor.Terminated, 4)
	localKind.Spawn(local.Root, actor.ReceiveFunc(func(ctx actor.Context) {
		switch message := ctx.Message().(type) {
		case *actor.Started:
			ctx.Watch(toRemotePID(running))
			ctx.Watch(stopped)
		case *actor.Terminated:
			terminated <- message
		}
	}))
	for _, expected := range []*actor.PID{stopped, running} {
		select {
		case message := <-terminated:
			require.Equal(t, expected.GetId(), message.GetWho().GetId())
			require.NotEqual(t, actor.TerminatedReason_AddressTerminated, message.GetWhy())
		case <-time.After(responseTimeout):
			t.Fatal("no Terminated for", expected.GetId())
		}
		peer.Root.Stop(running)
	}
}

func TestUnknownAndDuplicateMessageNamesAreRejected(t *testing.T) {
	_, err := (&Envelope{Name: "test.unknown"}).Deserialize()
	require.ErrorContains(t, err, `"test.unknown" is not registered`)
	require.Panics(t, func() { RegisterMessages(MessageTypes{"test.alias": &testMessage{}}) })
}

func TestRepeatTerminationsNotifiesTheWatcherAgain(t *testing.T) {
	local, localKind := startNode(t)
	peer, _ := startNode(t)
	terminated := make(chan string, 2)
	localKind.Spawn(local.Root, actor.ReceiveFunc(func(ctx actor.Context) {
		switch message := ctx.Message().(type) {
		case *actor.Started:
			ctx.Watch(actor.NewPID(peer.Address(), "stopped"))
		case *actor.Terminated:
			terminated <- message.GetWho().GetId()
		}
	}))
	requireTerminated := func() {
		select {
		case id := <-terminated:
			require.Equal(t, "stopped", id)
		case <-time.After(responseTimeout):
			t.Fatal("no Terminated")
		}
	}
	requireTerminated()
	peer.RepeatTerminations(local.Address())
	requireTerminated()
}
