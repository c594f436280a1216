package audience_test

import (
	"bytes"
	"encoding/base64"
	"strconv"
	"testing"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/actors/audience"
	"felt/actors/messages"
	"felt/actors/system"
)

// recordingSender records messages instead of sending them.
type recordingSender struct {
	actor.SenderContext
	addresses []string
	messages  []any
}

func (r *recordingSender) Send(recipient *actor.PID, message any) {
	r.addresses, r.messages = append(r.addresses, recipient.GetAddress()), append(r.messages, message)
}

type releaseCounter int

func (c *releaseCounter) Release() { *c++ }

func newSystem() *system.System {
	return system.New(clockwork.NewRealClock(), zerolog.Nop(), prometheus.NewRegistry())
}

func TestBroadcastSendsOneMessagePerNode(t *testing.T) {
	var set audience.Set
	for i := range 500 {
		set.AddSpectator(audience.Member{Connection: actor.NewPID([]string{"a", "b"}[i%2], strconv.Itoa(i))}, 500)
	}
	sender := &recordingSender{SenderContext: newSystem().Root}
	set.Broadcast(sender, &messages.RoomMoved{RoomID: "r"})
	require.ElementsMatch(t, []string{"a", "b"}, sender.addresses)
}

func TestMulticastGivesEachRecipientOnlyItsOwnMessagesInOrder(t *testing.T) {
	var releaseCount releaseCounter
	shared := []byte("the public snapshot")
	public := &messages.Delivery{Shared: shared, Releaser: &releaseCount}
	var multicaster audience.Multicaster
	peer, sender := newSystem(), &recordingSender{SenderContext: newSystem().Root}
	multicaster.Send(sender, actor.NewPID("peer", "first"), public)
	multicaster.Send(sender, actor.NewPID("peer", "second"), public)
	multicaster.Send(sender, actor.NewPID("peer", "first"), &messages.RoomMoved{RoomID: "r"})
	multicaster.Send(sender, actor.NewPID("peer", "first"), &messages.Delivery{Serial: 7})
	multicaster.Send(sender, actor.NewPID("peer", "second"), &messages.Delivery{Shared: shared, Private: []byte("cards"), Releaser: &releaseCount})
	multicaster.Flush(sender)
	require.Len(t, sender.messages, 1)
	require.Zero(t, releaseCount)

	serialized, err := sender.messages[0].(remote.RootSerializable).Serialize()
	require.NoError(t, err)
	require.EqualValues(t, 3, releaseCount)
	require.Equal(t, 1, bytes.Count(serialized.(*system.Envelope).GetJson(), base64.StdEncoding.AppendEncode(nil, shared)))

	received, kind := map[string][]any{}, peer.RegisterKind("test", system.Inline, system.StopChildren)
	for _, name := range []string{"first", "second"} {
		kind.SpawnNamed(peer.Root, name, actor.ReceiveFunc(func(ctx actor.Context) {
			if _, ok := ctx.Message().(remote.RootSerializable); ok {
				received[name] = append(received[name], ctx.Message())
			}
		}))
	}
	decoded, err := serialized.Deserialize()
	require.NoError(t, err)
	decoded.(system.Dispatchable).Dispatch(peer)
	require.Equal(t, map[string][]any{
		"first":  {&messages.Delivery{Shared: shared}, &messages.RoomMoved{RoomID: "r"}, &messages.Delivery{Serial: 7}},
		"second": {&messages.Delivery{Shared: shared}, &messages.Delivery{Shared: shared, Private: []byte("cards")}},
	}, received)
}

func TestPendingMessagesLeaveBeforeAMessageToALocalActor(t *testing.T) {
	s := newSystem()
	sender := &recordingSender{SenderContext: s.Root}
	var multicaster audience.Multicaster
	multicaster.Send(sender, actor.NewPID("peer", "connection"), &messages.Delivery{})
	multicaster.Send(sender, s.NewLocalPID("room"), struct{}{})
	require.Equal(t, []string{"peer", s.Address()}, sender.addresses)
}
