package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/connection"
)

const supervisorName = "lab"

// ErrUnavailable means that the supervisor did not respond, usually because no node is running it.
var ErrUnavailable = errors.New("the lab's supervisor did not respond")

// getSupervisor returns the PID of the supervisor, which may be on another node or not running.
func (s *Service) getSupervisor() *actor.PID { return s.supervisor.Load() }

// StartLocal starts the supervisor and the stored tables in this process. Matches left running by another process are ended.
func (s *Service) StartLocal(ctx context.Context) error {
	// The supervisor starts before the tables are read, so that it misses no concurrent change from another node.
	s.supervisor.Store(s.supervisorKind.SpawnNamed(s.System.Root, supervisorName, newSupervisor(s)))
	s.isLocal.Store(true)
	tables, err := s.Store.Restore(ctx)
	if err != nil {
		return fmt.Errorf("restore the lab's tables: %w", err)
	}
	s.NotifyTablesChanged(tables...)
	return s.evictSuspendedBots(ctx)
}

// UseRemote stops the local supervisor, if any, and closes every socket, so that bots and
// spectators reconnect to the supervisor at address. address is "" while no node runs it.
func (s *Service) UseRemote(address string) {
	if s.isLocal.Swap(false) {
		// If this times out, the next StartLocal fails and is retried.
		_ = s.System.Root.StopFuture(s.getSupervisor()).Wait()
	}
	s.supervisor.Store(actor.NewPID(cmp.Or(address, s.System.Address()), supervisorName))
	for _, registry := range []*actor.PID{s.botRegistry, s.spectatorRegistry} {
		s.System.Root.Send(registry, connection.CloseAll{})
	}
}
