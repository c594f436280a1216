package cluster

import (
	"context"
	"slices"
	"time"

	"felt/actors/lobby"
	"felt/storage/roomlog"
)

const (
	// takeoverBatchSize rooms are taken over per statement, so that the first resume while the rest are read.
	takeoverBatchSize = 250
	takeoverTimeout   = 10 * time.Second
)

// takeOverUnownedRooms takes this node's share of the rooms whose owner holds no lease.
func (n *Node) takeOverUnownedRooms(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, takeoverTimeout)
	defer cancel()
	owners, err := n.registry.ListOwners(ctx)
	if err != nil {
		return err
	}
	view := n.view.Load()
	if !view.lease.IsValid() || !slices.ContainsFunc(owners, view.isExpiredOwner) {
		return nil
	}
	// An owner may have joined since the last renewal, so the membership is read after the owners.
	membership, _, err := n.renewLease(ctx, view.self)
	if err != nil {
		return err
	}
	view = &clusterView{self: view.self, lease: view.lease, Membership: membership}
	expiredOwners := slices.DeleteFunc(owners, func(owner string) bool { return !view.isExpiredOwner(owner) })
	unownedRoomIDs, err := n.registry.ListRooms(ctx, expiredOwners)
	if err != nil {
		return err
	}
	assignedRoomIDs := slices.DeleteFunc(unownedRoomIDs, func(roomID string) bool { return view.selectMember(roomID) != view.self })
	for batch := range slices.Chunk(assignedRoomIDs, takeoverBatchSize) {
		if err := n.takeOverRooms(ctx, view.lease, batch, expiredOwners); err != nil {
			return err
		}
	}
	return nil
}

func (v *clusterView) isExpiredOwner(owner string) bool {
	_, isAlive := v.findAddress(owner)
	return owner == "" || !isAlive && v.Complete
}

func (n *Node) takeOverRooms(ctx context.Context, lease *roomlog.Lease, roomIDs, previousOwners []string) error {
	n.takeoverMu.Lock()
	defer n.takeoverMu.Unlock()
	if !lease.IsValid() {
		return nil
	}
	stored, err := n.registry.TakeOver(ctx, lease, roomIDs, previousOwners)
	if err == nil {
		err = n.System.Root.RequestFuture(n.rooms.Lobby, &lobby.RestoreRooms{Rooms: stored}, takeoverTimeout).Wait()
	}
	if err != nil {
		// This node may own the rooms without having loaded them. Ending the lease releases them.
		lease.Revoke()
		return err
	}
	n.takeoverCount.Add(float64(len(stored)))
	n.System.Log.Info().Str("event", "takeover").Int("rooms", len(stored)).Send()
	n.System.Root.Send(n.monitor, takeoverCompleted{})
	return nil
}

// unloadRooms waits for any takeover in progress, so that no room of the expired lease starts afterwards.
func (n *Node) unloadRooms() {
	n.takeoverMu.Lock()
	defer n.takeoverMu.Unlock()
	n.System.Root.Send(n.rooms.Lobby, &lobby.UnloadRooms{})
}
