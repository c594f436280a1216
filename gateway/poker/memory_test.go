//go:build !race

package poker_test

import (
	"fmt"
	"net/http"
	"runtime"
	"runtime/metrics"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit/audittest"
	"felt/protocol/holdem"
	"felt/protocol/table"
	"felt/storage/journal/journaltest"
)

// buildLongHand returns a hand of 5,000 raises, which the first revision of the rules allowed.
func buildLongHand() table.Log {
	match := table.New(table.NewCheckpoint("r_a", table.Rules{StartStack: 1_000_000, SmallBlind: 5, BigBlind: 10, ActionTimeoutMs: 30_000}))
	match.Apply(&table.Input{Kind: table.Seating, Occupants: []table.Occupant{
		{Seat: 0, UserID: audittest.FormatUserID(0)}, {Seat: 1, UserID: audittest.FormatUserID(1)},
	}}, table.NopObserver{})
	checkpoint, inputs := table.New(match.Checkpoint).Checkpoint, []table.Input{{Kind: table.Deal, Seed: new(holdem.Seed)}}
	for match.Apply(&inputs[0], table.NopObserver{}); match.Hand.Open; match.Apply(&inputs[len(inputs)-1], table.NopObserver{}) {
		input := table.Input{
			Kind: table.Act, UserID: audittest.FormatUserID(match.GetActor()), HandID: match.Hand.ID, TurnID: match.TurnID,
			ClientActionID: fmt.Sprint(len(inputs)), Action: holdem.Call,
		}
		if len(inputs) < 5000 {
			input.Action, input.Amount = holdem.Raise, match.Hand.Game.GetLegal().MinTo
		}
		inputs = append(inputs, input)
	}
	return table.RebuildLog(checkpoint, inputs)
}

func TestConcurrentReadsOfALongHandUseBoundedMemory(t *testing.T) {
	s := newServer(t, 2)
	journaltest.StoreHands(t, s.journal, s.db, buildLongHand())
	require.Contains(t, string(s.getBody(0, "/hand/h_a_1/events?cursor=4999&limit=1", http.StatusOK)), `"action":"raise"`)
	runtime.GC()

	var requests sync.WaitGroup
	var mu sync.Mutex
	var peakBytes uint64
	for range 3 {
		for _, path := range []string{"/hand/h_a_1/replay", "/hand/h_a_1", "/hand/h_a_1/events", "/hand/h_a_1/phh", "/room/r_a/hands"} {
			requests.Go(func() {
				request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+path, nil)
				request.Header.Set("Authorization", "Bearer "+adminToken)
				if response, err := http.DefaultClient.Do(request); assert.NoError(t, err) {
					assert.Contains(t, []int{http.StatusOK, http.StatusServiceUnavailable}, response.StatusCode)
					assert.NoError(t, response.Body.Close())
				}
				sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
				metrics.Read(sample)
				mu.Lock()
				defer mu.Unlock()
				peakBytes = max(peakBytes, sample[0].Value.Uint64())
			})
		}
	}
	requests.Wait()
	t.Logf("peak live heap: %d MB", peakBytes>>20)
	assert.Less(t, peakBytes, uint64(64<<20))
}
