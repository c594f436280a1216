package worker

import (
	"fmt"

	"felt/protocol/arena"
)

// restriction is one operating-system limit on a worker.
type restriction struct {
	name  string
	apply func() error
}

// applyRestrictions applies every restriction, and returns a warning for each that fails. They are defense in depth
// for an interpreter that exposes no system access, so a worker still serves without them.
func applyRestrictions() (warnings []string) {
	for _, r := range append([]restriction{{"a lower priority", lowerPriority}}, listSystemRestrictions()...) {
		if err := r.apply(); err != nil {
			warnings = append(warnings, arena.Truncate(fmt.Sprintf("sandbox workers run without %s: %v", r.name, err), arena.MaxLogChars))
		}
	}
	return warnings
}
