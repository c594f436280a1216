//go:build linux && !race

package roomstest

import (
	"flag"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

var soakDuration = flag.Duration("soak", time.Second, "how long TestRoomChurnLeaksNoResources runs")

func TestRoomChurnLeaksNoResources(t *testing.T) {
	s := apptest.StartProcess(t, apptest.BuildBinary(t), "DATA_DIR="+t.TempDir(), "LOG_LEVEL=warn",
		"NEXT_HAND_DELAY_MS=0", "BOT_DELAY_MS=0", "POST_MATCH_GRACE_MS=0", "DESTROY_AFTER_MS=0")
	userGroups := make([][3]*apptest.User, 4)
	for i := range userGroups {
		userGroups[i] = [3]*apptest.User{s.CreateGuest("Ana"), s.CreateGuest("Bo"), s.CreateGuest("Cy")}
	}
	var roomCount atomic.Int64
	playFor := func(duration time.Duration) {
		var playing sync.WaitGroup
		for _, users := range userGroups {
			playing.Go(func() {
				for end := time.Now().Add(duration); time.Now().Before(end); roomCount.Add(1) {
					playOneRoom(users)
				}
			})
		}
		playing.Wait()
		for _, kind := range []string{"connection", "room", "seat", "match"} {
			s.AwaitMetric(`felt_actors{kind="`+kind+`"}`, 0)
		}
		s.AwaitMetric("felt_sockets", 0)
		s.AwaitMetric("felt_journal_backlog", 0)
	}
	measureResources := func() (heap, goroutines, files float64) {
		for range 2 { // the second collection empties the pools
			s.CallAsAdmin("GET", "/debug/pprof/heap?gc=1", nil)
		}
		return s.GetMetric("go_memstats_heap_alloc_bytes"), s.GetMetric("go_goroutines"), s.GetMetric("process_open_fds")
	}

	playFor(*soakDuration / 4)
	heap, goroutines, files := measureResources()
	playFor(*soakDuration)

	// Timers and pending commits retain memory briefly, so poll until the deadline. A leak persists.
	for deadline := time.Now().Add(apptest.Timeout); ; time.Sleep(100 * time.Millisecond) {
		heapAfter, goroutinesAfter, filesAfter := measureResources()
		report := fmt.Sprintf("%d rooms: heap %.1f to %.1f MB, goroutines %.0f to %.0f, open files %.0f to %.0f",
			roomCount.Load(), heap/1e6, heapAfter/1e6, goroutines, goroutinesAfter, files, filesAfter)
		// The database's pools may open their last connections late.
		if heapAfter < heap+2e6 && goroutinesAfter <= goroutines+4 && filesAfter <= files+12 {
			t.Log(report)
			return
		}
		require.True(t, time.Now().Before(deadline), report)
	}
}

func playOneRoom(users [3]*apptest.User) {
	table := apptest.Table{users[0].Connect(), users[1].Connect(), users[2].Connect()}
	table[0].RequireAck("room.create", nil)
	for _, p := range table[1:] {
		p.RequireAck("room.join", M{"roomCode": table[0].RoomCode})
	}
	table.Start()
	for range 4 {
		table.Act("fold", 0)
	}
	table[0].RequireAck("room.addBot", nil)
	table[2].Disconnect()
	table[0].RequireAck("room.kick", M{"seatId": 2})
	for _, p := range table[:2] {
		p.TryRequest("room.leave", nil)
		p.Disconnect()
	}
}
