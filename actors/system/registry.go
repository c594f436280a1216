package system

import (
	"slices"

	"github.com/asynkron/protoactor-go/actor"
)

// The IDs of the processes that Proto.Actor registers itself.
const deadLetterID, eventStreamID = "deadletter", "eventstream"

// shrinkRegistry keeps 32 of the registry's 32,768 maps. It must run before any actor is spawned.
func shrinkRegistry(s *actor.ActorSystem) {
	registry := s.ProcessRegistry
	registry.LocalPIDs.LocalPIDs = slices.Clone(registry.LocalPIDs.LocalPIDs[:1])
	registry.Add(s.DeadLetter, deadLetterID)
	registry.Add(actor.NewEventStreamProcess(s), eventStreamID)
}
