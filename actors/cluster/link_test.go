package cluster

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func newTestLink(processID string) *link {
	return &link{current: generationPair{local: linkGeneration{ProcessID: processID}}}
}

func deliverHeartbeat(sender, recipient *link) linkChanges {
	return recipient.applyHeartbeat(&heartbeat{Generation: sender.current.local, PeerGeneration: sender.current.peer})
}

// exchangeHeartbeats returns how many times each side reported a restored link.
func exchangeHeartbeats(links [2]*link) (restoreCounts [2]int) {
	for step := range 8 {
		if recipient := step % 2; deliverHeartbeat(links[1-recipient], links[recipient]).isRestored {
			restoreCounts[recipient]++
		}
	}
	return restoreCounts
}

func TestLinkIsRestoredOnceOnBothSidesAfterALossOrARestart(t *testing.T) {
	links := [2]*link{newTestLink("a"), newTestLink("b")}
	require.Equal(t, [2]int{0, 0}, exchangeHeartbeats(links), "the first contact loses nothing")
	links[0].recordLoss()
	require.Equal(t, [2]int{1, 1}, exchangeHeartbeats(links))
	links[1] = newTestLink("b restarted")
	require.Equal(t, 1, exchangeHeartbeats(links)[0])

	links = [2]*link{newTestLink("a"), newTestLink("b")}
	links[1].recordLoss()
	require.Equal(t, [2]int{1, 1}, exchangeHeartbeats(links), "a loss before the first contact")
}

func TestLinkIsNotRestoredWhileItsOutgoingDirectionFails(t *testing.T) {
	local, peer := newTestLink("a"), newTestLink("b")
	exchangeHeartbeats([2]*link{local, peer})
	local.recordLoss()
	require.False(t, deliverHeartbeat(peer, local).isRestored)
}

func TestEveryLossIsReportedOnBothSidesWhicheverHeartbeatsAreDropped(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		links := [2]*link{newTestLink("a"), newTestLink("b")}
		var hasUnreportedLoss [2]bool
		for range 20 {
			if side := random.IntN(2); random.IntN(4) == 0 {
				links[side].recordLoss()
				hasUnreportedLoss = [2]bool{true, true}
			} else if deliverHeartbeat(links[1-side], links[side]).isRestored {
				hasUnreportedLoss[side] = false
			}
		}
		for side, restoreCount := range exchangeHeartbeats(links) {
			require.Equal(t, hasUnreportedLoss[side], restoreCount > 0)
		}
	}
}

func TestTakeoverCountIsComparedPerProcess(t *testing.T) {
	l := newTestLink("a")
	hasTakeover := func(processID string, takeoverCount int) bool {
		return l.applyHeartbeat(&heartbeat{Generation: linkGeneration{ProcessID: processID}, TakeoverCount: takeoverCount}).hasTakeover
	}
	require.Equal(t, []bool{false, true, false, true}, []bool{hasTakeover("b", 0), hasTakeover("b", 1), hasTakeover("b", 1), hasTakeover("b restarted", 1)})
}
