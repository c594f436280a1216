package cluster

import (
	"github.com/asynkron/protoactor-go/remote"

	"felt/actors/system"
)

// These messages can cross between nodes.
func init() {
	system.RegisterMessages(system.MessageTypes{
		"cluster.heartbeat":     &heartbeat{},
		"cluster.routedRequest": &routedRequest{},
	})
}

func (m *heartbeat) Serialize() (remote.RootSerialized, error)     { return system.Serialize(m) }
func (m *routedRequest) Serialize() (remote.RootSerialized, error) { return system.Serialize(m) }
