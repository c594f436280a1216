package cluster

import (
	"context"
	"crypto/rand"
	"slices"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"

	"felt/actors/messages"
	"felt/storage/nodes"
)

// The monitor's local messages.
type (
	monitorTick       struct{}
	takeoverCompleted struct{}
	epochsLoaded      struct {
		epochs map[string]int64
		err    error
	}
)

// monitor is the actor that exchanges heartbeats with the other nodes. From them, the membership and the
// stored epochs it derives the events that repair routes: messages.LinkRestored, NodeLeft and RoomsTakenOver.
type monitor struct {
	node      *Node
	processID string
	links     map[string]*link // by address
	// members are the nodes that have been seen with a lease and not yet reported as NodeLeft.
	members       []nodes.Member
	takeoverCount int

	areEpochsStale, isLoadingEpochs bool
}

func newMonitor(node *Node) *monitor {
	return &monitor{node: node, processID: rand.Text(), links: map[string]*link{}}
}

func (m *monitor) Receive(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case monitorTick:
		m.updateMembers()
		m.broadcastHeartbeat(ctx)
	case takeoverCompleted:
		m.takeoverCount++
		m.areEpochsStale = true
		m.broadcastHeartbeat(ctx)
	case *remote.EndpointTerminatedEvent:
		m.getLink(msg.Address).recordLoss()
	case *heartbeat:
		m.handleHeartbeat(ctx, msg)
	case *epochsLoaded:
		if m.isLoadingEpochs = false; msg.err != nil {
			m.areEpochsStale = true
			return // the next tick retries
		}
		m.node.publishRouteEvent(&messages.RoomsTakenOver{Epochs: msg.epochs})
	}
	if m.areEpochsStale && !m.isLoadingEpochs {
		m.loadEpochs(ctx.Self())
	}
}

func (m *monitor) getLink(address string) *link {
	if m.links[address] == nil {
		m.links[address] = &link{current: generationPair{local: linkGeneration{ProcessID: m.processID}}}
	}
	return m.links[address]
}

func (m *monitor) broadcastHeartbeat(ctx actor.Context) {
	for _, address := range m.node.listPeerAddresses() {
		m.sendHeartbeat(ctx, address)
	}
}

func (m *monitor) sendHeartbeat(ctx actor.Context, address string) {
	generations := m.getLink(address).current
	ctx.Send(actor.NewPID(address, monitorName), &heartbeat{
		Address: ctx.Self().GetAddress(), Generation: generations.local, PeerGeneration: generations.peer, TakeoverCount: m.takeoverCount,
	})
}

func (m *monitor) handleHeartbeat(ctx actor.Context, received *heartbeat) {
	changes := m.getLink(received.Address).applyHeartbeat(received)
	m.areEpochsStale = m.areEpochsStale || changes.hasTakeover
	if changes.needsResponse {
		m.sendHeartbeat(ctx, received.Address)
	}
	if changes.isRestored {
		m.node.linkRestoreCount.Inc()
		m.node.System.Log.Warn().Str("event", "linkRestored").Str("address", received.Address).Msg("link restored: its connections attach again")
		m.node.System.RepeatTerminations(received.Address)
		m.node.publishRouteEvent(&messages.LinkRestored{Address: received.Address})
	}
}

func (m *monitor) updateMembers() {
	view := m.node.view.Load()
	previous := m.members
	m.members = slices.Clone(view.Members)
	for _, member := range previous {
		switch {
		case slices.Contains(view.Members, member):
		case view.Complete:
			m.node.publishRouteEvent(&messages.NodeLeft{Address: member.Address})
		default:
			m.members = append(m.members, member) // Redis has restarted, and member may not have renewed yet
		}
	}
}

func (m *monitor) loadEpochs(self *actor.PID) {
	m.areEpochsStale, m.isLoadingEpochs = false, true
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), takeoverTimeout)
		defer cancel()
		epochs, err := m.node.registry.LoadEpochs(ctx)
		m.node.System.Root.Send(self, &epochsLoaded{epochs: epochs, err: err})
	}()
}

// publishRouteEvent orders event with the router's forwarding; see forwardRequest.
func (n *Node) publishRouteEvent(event any) {
	n.routeEventMu.Lock()
	n.routeEventCount.Add(1)
	n.routeEventMu.Unlock()
	n.System.EventStream.Publish(event)
}
