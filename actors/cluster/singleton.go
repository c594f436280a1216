package cluster

import (
	"context"

	"felt/storage/nodes"
)

// Singleton is a cluster singleton. It runs on the leader: the node with the oldest lease.
type Singleton interface {
	// StartLocal starts the singleton on this node.
	StartLocal(ctx context.Context) error
	// UseRemote stops the local instance, if any, and sets the leader's address, which is "" while there is no leader.
	UseRemote(address string)
}

type singleton struct {
	Singleton
	leader nodes.Member
}

func (n *Node) updateSingletons(ctx context.Context) error {
	view := n.view.Load()
	for _, s := range n.singletons {
		var leader nodes.Member
		switch {
		case !view.lease.IsValid():
		case view.Complete:
			leader = view.Members[0]
		case s.leader != nodes.Member{}:
			continue // Redis has restarted, and the leader may not have renewed yet
		}
		if leader == s.leader {
			continue
		}
		s.leader = nodes.Member{}
		if s.UseRemote(""); leader == view.self && leader.ID != "" {
			if err := s.StartLocal(ctx); err != nil {
				return err
			}
		} else if leader.Address != n.Address {
			s.UseRemote(leader.Address)
		}
		s.leader = leader
	}
	return nil
}

func (n *Node) stopSingletons() {
	for _, s := range n.singletons {
		s.UseRemote("")
	}
}
