package app

import (
	"context"

	"felt/actors/cluster"
)

// openNode starts the cluster transport if CLUSTER_ADDR is set. It must run
// before any actor is spawned, and joinCluster after all of them.
func (a *App) openNode(ctx context.Context) (err error) {
	if !a.Config.IsClustered() {
		return nil
	}
	a.node, err = cluster.Listen(ctx, cluster.Options{
		System: a.System, Address: a.Config.ClusterAddr, MainDB: a.mainDB, RoomsDB: a.RoomsDB, Redis: a.redis,
	})
	if err != nil {
		return err
	}
	a.drains = append(a.drains, func(context.Context) error {
		if a.joinedNode != nil {
			a.joinedNode.BeginShutdown()
		}
		return nil
	})
	a.registerCloseFunc(func(ctx context.Context) error {
		defer a.node.Close()
		if a.joinedNode != nil {
			a.joinedNode.Leave(ctx)
		}
		return nil
	})
	return nil
}

func (a *App) joinCluster(ctx context.Context) (err error) {
	if a.node != nil {
		a.joinedNode, err = a.node.Join(ctx)
	}
	return err
}
