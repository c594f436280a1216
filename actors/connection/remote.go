package connection

import (
	"github.com/asynkron/protoactor-go/remote"

	"felt/actors/system"
)

// These messages can cross between nodes.
func init() {
	system.RegisterMessages(system.MessageTypes{
		"connection.kick":   &Kick{},
		"connection.kicked": &Kicked{},
	})
}

func (k *Kick) Serialize() (remote.RootSerialized, error)   { return system.Serialize(k) }
func (m *Kicked) Serialize() (remote.RootSerialized, error) { return system.Serialize(m) }
