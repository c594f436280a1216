package messages

import (
	"github.com/asynkron/protoactor-go/remote"

	"felt/actors/system"
)

// These messages can cross between nodes.
func init() {
	system.RegisterMessages(system.MessageTypes{
		"room.request":            &Request{},
		"room.delivery":           &Delivery{},
		"room.connectionDetached": &ConnectionDetached{},
		"room.moved":              &RoomMoved{},
		"room.directive":          &TableDirective{},
		"room.report":             &TableReport{},
		"room.seatNotices":        &SeatNotices{},
	})
}

func (r *Request) Serialize() (remote.RootSerialized, error)            { return system.Serialize(r) }
func (m *ConnectionDetached) Serialize() (remote.RootSerialized, error) { return system.Serialize(m) }
func (m *RoomMoved) Serialize() (remote.RootSerialized, error)          { return system.Serialize(m) }
func (m *TableDirective) Serialize() (remote.RootSerialized, error)     { return system.Serialize(m) }
func (m *TableReport) Serialize() (remote.RootSerialized, error)        { return system.Serialize(m) }
func (m *SeatNotices) Serialize() (remote.RootSerialized, error)        { return system.Serialize(m) }

// Serialize also releases d, because the recipient on the other node gets a copy.
func (d *Delivery) Serialize() (remote.RootSerialized, error) {
	defer d.Release()
	return system.Serialize(d)
}
