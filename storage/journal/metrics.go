package journal

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	hands, voids, failures prometheus.Counter
	backlog, filesStopped  prometheus.Gauge
	syncDuration           prometheus.Histogram
}

func newMetrics(registerer prometheus.Registerer) metrics {
	factory := promauto.With(registerer)
	return metrics{
		hands:        factory.NewCounter(prometheus.CounterOpts{Name: "felt_journal_hands_total", Help: "Finished hands stored."}),
		voids:        factory.NewCounter(prometheus.CounterOpts{Name: "felt_journal_void_hands_total", Help: "Hands that could not be replayed."}),
		failures:     factory.NewCounter(prometheus.CounterOpts{Name: "felt_journal_failures_total", Help: "Writes of audit files that failed and will be retried."}),
		backlog:      factory.NewGauge(prometheus.GaugeOpts{Name: "felt_journal_backlog", Help: "Rooms that have audit files still to write."}),
		filesStopped: factory.NewGauge(prometheus.GaugeOpts{Name: "felt_journal_files_stopped", Help: "1 while no audit files are written because disk space is low."}),
		syncDuration: factory.NewHistogram(prometheus.HistogramOpts{
			Name: "felt_journal_sync_seconds", Help: "Time to sync the audit files of one match.", Buckets: prometheus.ExponentialBuckets(0.001, 4, 8),
		}),
	}
}
