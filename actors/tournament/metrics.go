package tournament

import (
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"felt/protocol/tournament"
)

// counts is what one tournament adds to the metrics. The state is empty for a tournament that is over.
type counts struct {
	state                              tournament.State
	tableCount, playerCount, moveCount int
}

func countTournament(t *tournament.Tournament) counts {
	if t.State.IsOver() {
		return counts{moveCount: t.MoveCount}
	}
	return counts{state: t.State, tableCount: len(t.Tables), playerCount: t.CountPlayers(), moveCount: t.MoveCount}
}

type metrics struct {
	tournaments *prometheus.GaugeVec
	players     prometheus.Gauge
	moves       prometheus.Counter
	tableCount  atomic.Int64
}

func newMetrics(registerer prometheus.Registerer) *metrics {
	factory := promauto.With(registerer)
	m := &metrics{
		tournaments: factory.NewGaugeVec(prometheus.GaugeOpts{Name: "felt_tournaments", Help: "Tournaments that are not over, by state."}, []string{"state"}),
		players:     factory.NewGauge(prometheus.GaugeOpts{Name: "felt_tournament_players", Help: "Players seated in tournaments."}),
		moves:       factory.NewCounter(prometheus.CounterOpts{Name: "felt_tournament_moves_total", Help: "Players moved between the tables of a tournament."}),
	}
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "felt_tournament_tables", Help: "Open tables of tournaments."}, func() float64 { return float64(m.countTables()) })
	for _, state := range []tournament.State{tournament.Registering, tournament.Running, tournament.Paused} {
		m.tournaments.WithLabelValues(string(state))
	}
	return m
}

func (m *metrics) countTables() int { return int(m.tableCount.Load()) }

// replaceCounts replaces a tournament's contribution, counted, with current.
func (m *metrics) replaceCounts(counted *counts, current counts) {
	if *counted == current {
		return
	}
	if counted.state != "" {
		m.tournaments.WithLabelValues(string(counted.state)).Dec()
	}
	if current.state != "" {
		m.tournaments.WithLabelValues(string(current.state)).Inc()
	}
	m.tableCount.Add(int64(current.tableCount - counted.tableCount))
	m.players.Add(float64(current.playerCount - counted.playerCount))
	m.moves.Add(float64(current.moveCount - counted.moveCount))
	*counted = current
}
