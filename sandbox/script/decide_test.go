package script

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

// BenchmarkDecide measures the interpreter's part of a decision, without the worker and its pipe.
func BenchmarkDecide(b *testing.B) {
	source, err := os.ReadFile("../testdata/modern.js")
	require.NoError(b, err)
	strategy, reply := New(wire.Setup{}), wire.Reply{}
	strategy.Load(Compile(string(source)), &reply)
	view := arena.View{Hand: arena.MaxPastHands + 1, Moves: []arena.Move{{Verb: arena.Call}, {Seat: 1, Verb: arena.Check}}}
	finished := make([]arena.PastHand, arena.MaxPastHands)
	for i := range finished {
		finished[i] = arena.PastHand{N: i + 1, Moves: view.Moves}
	}
	b.ReportAllocs()
	for b.Loop() {
		strategy.Decide(finished, &view, &reply)
		finished = nil
	}
	require.Empty(b, reply.Error.Message)
}
