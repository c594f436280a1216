package roomstest

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func reportMilliseconds(b *testing.B, unit string, total time.Duration) {
	b.ReportMetric(total.Seconds()*1000/float64(b.N), unit)
}

// runConcurrently calls work for each index from 0 to count-1, on workerCount goroutines.
func runConcurrently(count int, work func(int)) {
	const workerCount = 200
	var workers sync.WaitGroup
	for worker := range workerCount {
		workers.Go(func() {
			for i := worker; i < count; i += workerCount {
				work(i)
			}
		})
	}
	workers.Wait()
}

// BenchmarkLatency measures the latency of single-user operations on the real binary.
func BenchmarkLatency(b *testing.B) {
	binary := apptest.BuildBinary(b)
	b.Run("start", func(b *testing.B) {
		data := "DATA_DIR=" + b.TempDir()
		apptest.StartProcess(b, binary, data).Kill()
		for b.Loop() {
			apptest.StartProcess(b, binary, data).Kill()
		}
	})
	// runBenchmark starts a new server, and calls the function that prepare returns in each iteration.
	runBenchmark := func(name string, prepare func(s *apptest.Server) func()) {
		b.Run(name, func(b *testing.B) {
			work := prepare(apptest.StartProcess(b, binary, "DATA_DIR="+b.TempDir(), "NEXT_HAND_DELAY_MS=0", "LOG_LEVEL=warn", "MAX_ROOMS=1000000").Server)
			for b.Loop() {
				work()
			}
		})
	}
	runBenchmark("guest", func(s *apptest.Server) func() { return func() { s.CreateGuest("Ana") } })
	runBenchmark("login", func(s *apptest.Server) func() {
		s.RegisterAccount("ana")
		return func() {
			require.Equal(s.T, http.StatusOK, s.Call("POST", "/api/auth/login", M{"username": "ana", "password": "a long enough password"}).Status)
		}
	})
	runBenchmark("create", func(s *apptest.Server) func() {
		p := s.CreateGuest("Ana").Connect()
		return func() { p.RequireAck("room.create", nil) }
	})
	runBenchmark("join and leave", func(s *apptest.Server) func() {
		p := s.CreateLobby(6, nil)[5]
		return func() {
			p.RequireAck("room.leave", nil)
			p.RequireAck("room.join", M{"roomCode": p.RoomCode})
		}
	})
	runBenchmark("action", func(s *apptest.Server) func() { return s.StartMatch(2, M{"startStack": 1_000_000}).BuildCallAction() })
}

// BenchmarkRestart kills a server with six-handed tables mid-hand. It measures the time until a new process
// serves, and then until every player has reconnected.
func BenchmarkRestart(b *testing.B) {
	binary := apptest.BuildBinary(b)
	for _, count := range []int{150, 1500} {
		b.Run(fmt.Sprint(count, " tables"), func(b *testing.B) {
			settings := []string{"DATA_DIR=" + b.TempDir(), "LOG_LEVEL=warn", "ACTION_TIMEOUT_MS=600000"}
			server := apptest.StartProcess(b, binary, settings...)
			tables := make([]apptest.Table, count)
			runConcurrently(count, func(i int) {
				tables[i] = server.StartMatch(6, nil)
				for range 10 {
					tables[i].Act("call", 0)
				}
			})
			var serving, seated time.Duration
			for b.Loop() {
				server.Kill()
				startedAt := time.Now()
				server = apptest.StartProcess(b, binary, settings...)
				require.EqualValues(b, count, server.Call("GET", "/healthz", nil).Body.GetInt("activeMatches"))
				serving += time.Since(startedAt)
				startedAt = time.Now()
				runConcurrently(6*count, func(i int) {
					p := tables[i%count][i/count]
					p.Server = server.Server
					p.Reconnect()
				})
				seated += time.Since(startedAt)
			}
			reportMilliseconds(b, "ms-to-serve", serving)
			reportMilliseconds(b, "ms-to-reseat-all", seated)
			reportMilliseconds(b, "server-cpu-ms", time.Duration(server.GetMetric("process_cpu_seconds_total")*float64(b.N)*float64(time.Second)))
		})
	}
}
