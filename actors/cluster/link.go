package cluster

// linkGeneration identifies a period in which a node has lost no message to one peer.
type linkGeneration struct {
	// ProcessID changes when the node restarts.
	ProcessID string `json:"processId"`
	LossCount int    `json:"lossCount"`
}

// heartbeat carries state, not changes, so a later one replaces any that is lost.
type heartbeat struct {
	Address    string         `json:"address"`
	Generation linkGeneration `json:"generation"`
	// PeerGeneration is the latest Generation that the sender has received from the recipient.
	PeerGeneration linkGeneration `json:"peerGeneration"`
	// TakeoverCount is the number of takeovers that the sender's process has completed.
	TakeoverCount int `json:"takeoverCount"`
}

type generationPair struct{ local, peer linkGeneration }

// link is the state of the link to one peer. It performs no I/O.
type link struct {
	current generationPair
	// confirmed is the latest pair under which messages arrived in both directions.
	confirmed         generationPair
	peerTakeoverCount int
}

// linkChanges are the results of one heartbeat.
type linkChanges struct {
	// needsResponse is set if the peer's generation is new, so the peer is waiting for its acknowledgement.
	needsResponse bool
	// isRestored is set if the link works in both directions, for the first time since a loss or a restart.
	isRestored bool
	// hasTakeover is set if the peer has taken over rooms since its previous heartbeat.
	hasTakeover bool
}

func (l *link) recordLoss() { l.current.local.LossCount++ }

func (l *link) applyHeartbeat(received *heartbeat) (changes linkChanges) {
	if received.Generation.ProcessID != l.current.peer.ProcessID {
		l.peerTakeoverCount = 0
	}
	changes.needsResponse, changes.hasTakeover = received.Generation != l.current.peer, received.TakeoverCount != l.peerTakeoverCount
	l.current.peer, l.peerTakeoverCount = received.Generation, received.TakeoverCount
	if received.PeerGeneration == l.current.local && l.confirmed != l.current {
		changes.isRestored = l.confirmed != generationPair{} || l.current.local.LossCount+l.current.peer.LossCount > 0
		l.confirmed = l.current
	}
	return changes
}
