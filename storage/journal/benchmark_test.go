package journal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/audit/audittest"
)

func BenchmarkPrepare(b *testing.B) {
	f := newFixture(b)
	f.options.WritesFiles = false
	f.restartJournal()
	match := audittest.NewMatch("r_0123456789abcdef", 6, 1)
	match.IsPassive = true
	hand := match.PlayHand()
	for b.Loop() {
		f.Prepare(audittest.RoomCode, hand).OnCommitted()
	}
}

func BenchmarkFinalize2000Hands(b *testing.B) {
	f := newFixture(b)
	f.playHands(2000)
	require.NoError(b, f.finalizeRoom())
	for b.Loop() {
		require.NoError(b, f.finalizeRoom())
	}
}
