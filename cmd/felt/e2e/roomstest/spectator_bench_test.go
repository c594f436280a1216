package roomstest

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
	"github.com/stretchr/testify/require"

	"felt/actors/room"
	"felt/cmd/felt/e2e/apptest"
)

// byteCounter is an io.Writer that discards and counts.
type byteCounter struct{ atomic.Int64 }

func (c *byteCounter) Write(data []byte) (int, error) {
	c.Add(int64(len(data)))
	return len(data), nil
}

// addRawSpectator watches roomCode without decoding, so that the clients use little of the CPU that they share with the server.
func addRawSpectator(s *apptest.Server, roomCode string, received io.Writer) {
	conn, stream, err := s.DialRaw("/ws/poker", "Cookie", s.CreateGuest("Spectator").Cookie)
	require.NoError(s.T, err)
	require.NoError(s.T, wsutil.WriteClientText(conn, fmt.Appendf(nil, `{"type":"room.watch","requestId":"watch","roomCode":%q}`, roomCode)))
	for _, expected := range []string{"session.ready", `"ok":true`} {
		frame, err := ws.ReadFrame(stream)
		require.NoError(s.T, err)
		require.Contains(s.T, string(frame.Payload), expected)
	}
	go func() { _, _ = io.Copy(received, stream) }()
}

// BenchmarkSpectators measures the time from an action until all six players have the next turn, with a pause
// between actions and with none. Raw spectators send no pong, so a case must end within the heartbeat timeout.
func BenchmarkSpectators(b *testing.B) {
	binary := apptest.BuildBinary(b)
	for _, pause := range []time.Duration{25 * time.Millisecond, 0} {
		for _, spectatorCount := range []int{0, room.MaxSpectators} {
			b.Run(fmt.Sprintf("pause %v, %d spectators", pause, spectatorCount), func(b *testing.B) {
				s := apptest.StartProcess(b, binary, "DATA_DIR="+b.TempDir(), "NEXT_HAND_DELAY_MS=0", "LOG_LEVEL=warn").Server
				table := s.StartMatch(6, M{"startStack": 1_000_000})
				var received byteCounter
				runConcurrently(spectatorCount, func(int) { addRawSpectator(s, table[0].RoomCode, &received) })
				act, initialCPUSeconds := table.BuildCallAction(), s.GetMetric("process_cpu_seconds_total")
				var latencies []time.Duration
				for b.Loop() {
					time.Sleep(pause)
					startedAt := time.Now()
					act()
					latencies = append(latencies, time.Since(startedAt))
				}
				slices.Sort(latencies)
				b.ReportMetric(latencies[b.N/2].Seconds()*1000, "p50-ms")
				b.ReportMetric(latencies[b.N*99/100].Seconds()*1000, "p99-ms")
				b.ReportMetric((s.GetMetric("process_cpu_seconds_total")-initialCPUSeconds)*1000/float64(b.N), "server-cpu-ms/op")
				b.ReportMetric(float64(received.Load())/float64(max(1, spectatorCount)*b.N), "B/spectator/op")
			})
		}
	}
}
