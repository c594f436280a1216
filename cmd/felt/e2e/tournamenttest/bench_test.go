package tournamenttest

import (
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func getPercentileMs(sorted []time.Duration, percentile int) float64 {
	return sorted[(len(sorted)-1)*percentile/100].Seconds() * 1000
}

// BenchmarkThousandEntrants plays on the real binary with a socket for each entrant. It measures one tournament, so use -benchtime 1x.
func BenchmarkThousandEntrants(b *testing.B) {
	const entrantCount = 1000
	binary := apptest.BuildBinary(b)
	for _, pace := range []struct {
		name, nextHandDelayMs string
		thinkTime, duration   time.Duration
	}{{"paced", "1500", 100 * time.Millisecond, 30 * time.Second}, {"unpaced", "0", 0, 2 * time.Minute}} {
		b.Run(pace.name, func(b *testing.B) {
			s := apptest.StartProcess(b, binary, "DATA_DIR="+b.TempDir(), "LOG_LEVEL=warn", "NEXT_HAND_DELAY_MS="+pace.nextHandDelayMs).Server
			load := apptest.NewTournamentLoad(s.CreateTournament(M{"blindLevelMs": 5000}), apptest.TournamentLoadOptions{
				PlayerCount: entrantCount, AllInPercent: 1, ThinkTime: pace.thinkTime, PickServer: func() *apptest.Server { return s },
			})
			startedAt, cpuSeconds := time.Now(), s.GetMetric("process_cpu_seconds_total")
			load.SendCommand("start", nil)
			for time.Since(startedAt) < pace.duration && s.Call("GET", load.Path+"?limit=20", nil).Body.GetString("tournament.state") == "running" {
				time.Sleep(50 * time.Millisecond)
			}
			elapsed := time.Since(startedAt)
			cpuSeconds = s.GetMetric("process_cpu_seconds_total") - cpuSeconds
			load.Stop()
			latencies := load.CollectLatencies(startedAt)
			require.Len(b, latencies.FirstDeals, entrantCount)
			for unit, value := range map[string]float64{
				"ns/op": 0, "seconds": elapsed.Seconds(), "first-deal-max-ms": getPercentileMs(latencies.FirstDeals, 100),
				"actions": float64(len(latencies.Actions)), "action-p50-ms": getPercentileMs(latencies.Actions, 50), "action-p99-ms": getPercentileMs(latencies.Actions, 99),
				"moves": s.GetMetric("felt_tournament_moves_total"), "seating-p99-ms": getPercentileMs(latencies.Seatings, 99),
				"players-left": float64(load.GetView().GetInt("playersLeft")), "server-cpu-s": cpuSeconds,
			} {
				b.ReportMetric(value, unit)
			}
		})
	}
}

// BenchmarkStandings reads the standings on one connection while house bots play at the default pace.
func BenchmarkStandings(b *testing.B) {
	binary := apptest.BuildBinary(b)
	for _, entrantCount := range []int{100, 1000} {
		s := apptest.StartProcess(b, binary, "DATA_DIR="+b.TempDir(), "LOG_LEVEL=warn")
		tournament := s.CreateTournament(M{})
		tournament.SendCommand("bots", M{"count": entrantCount})
		tournament.SendCommand("start", nil)
		tournament.WaitForView("a finished hand", func(view M) bool { return view.GetInt("entrants.0.stack") > view.GetInt("settings.startStack") })
		for _, limit := range []int{10, 0} {
			b.Run(fmt.Sprintf("entrants=%d/limit=%d", entrantCount, limit), func(b *testing.B) {
				var byteCount int64
				cpuSeconds := s.GetMetric("process_cpu_seconds_total")
				for b.Loop() {
					response, err := http.Get(fmt.Sprint(s.URL, tournament.Path, "?limit=", limit))
					require.NoError(b, err)
					byteCount, err = io.Copy(io.Discard, response.Body)
					require.Equal(b, []any{http.StatusOK, nil, nil}, []any{response.StatusCode, err, response.Body.Close()})
				}
				b.ReportMetric((s.GetMetric("process_cpu_seconds_total")-cpuSeconds)*1e6/float64(b.N), "server-cpu-us/op")
				b.ReportMetric(float64(byteCount), "body-bytes")
			})
		}
		s.Kill()
	}
}
