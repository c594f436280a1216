package messages

// RouteEvent is an event that a cluster node publishes on its event stream, and that each registry forwards
// to its connections. It is derived from state that the node polls, so a failed link cannot lose it.
type RouteEvent interface{ isRouteEvent() }

func (*LinkRestored) isRouteEvent()   {}
func (*NodeLeft) isRouteEvent()       {}
func (*RoomsTakenOver) isRouteEvent() {}

type (
	// LinkRestored reports that the link to Address works in both directions again, after messages on it may have been lost.
	LinkRestored struct{ Address string }
	// NodeLeft reports that the lease of the node at Address has ended.
	NodeLeft struct{ Address string }
	// RoomsTakenOver holds the stored epoch of each room that has changed its owner, by room ID. It is read-only.
	RoomsTakenOver struct{ Epochs map[string]int64 }
)

// RequestForwarded notifies a connection that the router on its node has sent request Serial to the node at Address.
type RequestForwarded struct {
	Serial  uint64
	Address string
}
