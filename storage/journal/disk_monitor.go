package journal

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
)

const (
	// File writes stop when the free space is below maxReservedBytes or 1/reservedBytesDivisor of the
	// disk, whichever is less, so that the databases and therefore the tables can use the rest.
	maxReservedBytes     = 1 << 30
	reservedBytesDivisor = 5
	// They also stop when less than 1/reservedInodesDivisor of the inodes are free.
	reservedInodesDivisor = 20
)

// diskMonitor decides whether the disk has space for derived files, and raises the alarm.
type diskMonitor struct {
	options Options
	gauge   prometheus.Gauge

	mu    sync.Mutex
	isLow bool
}

// checkIsLow measures the disk. If that fails, the previous result is kept and the next write reports the cause.
func (m *diskMonitor) checkIsLow() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	usage, err := m.options.GetDiskUsage(m.options.Dir)
	if err != nil {
		return m.isLow
	}
	minBytes, minInodes := min(maxReservedBytes, usage.Total/reservedBytesDivisor), usage.InodesTotal/reservedInodesDivisor
	if m.isLow { // hysteresis
		minBytes, minInodes = minBytes*5/4, minInodes*5/4
	}
	isLow := usage.Free < minBytes || usage.InodesFree < minInodes
	if isLow && !m.isLow {
		m.gauge.Set(1)
		m.options.Log.Error().Str("event", "journal.files_stopped").Str("alarm", "disk_low").Uint64("freeBytes", usage.Free).Uint64("freeInodes", usage.InodesFree).
			Msg("disk space is low: audit files are no longer written; hands are still stored in the database")
	} else if !isLow && m.isLow {
		m.gauge.Set(0)
		m.options.Log.Info().Str("event", "journal.resumed").Msg("disk space has recovered: audit files are written again")
	}
	m.isLow = isLow
	return isLow
}
