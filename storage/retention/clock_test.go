package retention

import (
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

const (
	day          = 24 * time.Hour
	retentionAge = 30 * day
)

// skewedClock adds skew to the system time, and leaves the monotonic time unchanged.
type skewedClock struct {
	*clockwork.FakeClock
	skew time.Duration
}

func (c *skewedClock) Now() time.Time { return c.FakeClock.Now().Add(c.skew) }

type fixture struct {
	t               *testing.T
	mainDB, roomsDB *sqldb.DB
	realTime        *clockwork.FakeClock
}

func newFixture(t *testing.T) fixture {
	return fixture{t, sqldbtest.Open(t, sqldb.Main), sqldbtest.Open(t, sqldb.Rooms), clockwork.NewFakeClockAt(time.UnixMilli(1_800_000_000_000))}
}

func (f fixture) openClock(skew time.Duration) (*Clock, *skewedClock) {
	systemClock := &skewedClock{f.realTime, skew}
	clock, err := Open(f.t.Context(), Options{MainDB: f.mainDB, RoomsDB: f.roomsDB, SystemClock: systemClock, Log: zerolog.Nop()})
	require.NoError(f.t, err)
	return clock, systemClock
}

// runDays advances the real time, and saves each clock once per day.
func (f fixture) runDays(dayCount int, clocks ...*Clock) {
	for range dayCount {
		f.realTime.Advance(day)
		for _, clock := range clocks {
			clock.saveState(f.t.Context())
		}
	}
}

func (f fixture) requireLag(clock *Clock, expected time.Duration) {
	f.t.Helper()
	require.Equal(f.t, expected, f.realTime.Since(clock.GetCutoff(retentionAge))-retentionAge)
}

func TestStartsWithClockAheadDoNotAdvanceCutoff(t *testing.T) {
	f := newFixture(t)
	clock, _ := f.openClock(0)
	f.runDays(6, clock)
	for range 6 {
		clock, _ = f.openClock(200 * day)
		f.runDays(1, clock)
		f.requireLag(clock, 0)
	}
	clock, _ = f.openClock(0)
	for range 20 {
		f.runDays(1, clock)
		f.requireLag(clock, 0)
	}
}

func TestForwardStepWhileRunningDoesNotAdvanceCutoff(t *testing.T) {
	f := newFixture(t)
	clock, systemClock := f.openClock(0)
	systemClock.skew = 200 * day
	f.requireLag(clock, 0)
	f.runDays(7, clock)
	f.requireLag(clock, 0)
}

func TestRowsWrittenWithClockBehindAreKeptForTheirFullAge(t *testing.T) {
	f := newFixture(t)
	f.openClock(0)
	clock, systemClock := f.openClock(-50 * 365 * day)
	f.runDays(2, clock)
	timestamp := systemClock.Now()
	clock, _ = f.openClock(0)
	for range 30 {
		f.runDays(1, clock)
		require.False(t, timestamp.Before(clock.GetCutoff(retentionAge)))
	}
	f.runDays(1, clock)
	f.requireLag(clock, 0)
}

func TestDowntimeCountsAfterConfirmation(t *testing.T) {
	f := newFixture(t)
	f.openClock(0)
	f.realTime.Advance(200 * day)
	clock, _ := f.openClock(0)
	f.runDays(7, clock)
	f.requireLag(clock, 200*day)
	f.runDays(7, clock)
	f.requireLag(clock, 0)
}

func TestNodesShareOneClock(t *testing.T) {
	f := newFixture(t)
	correct, _ := f.openClock(0)
	ahead, _ := f.openClock(200 * day)
	for range 30 {
		f.runDays(1, ahead, correct)
		f.requireLag(correct, 0)
		f.requireLag(ahead, 0)
	}
}

func TestFirstStartUsesNewestStoredTimestamp(t *testing.T) {
	f := newFixture(t)
	_, err := f.mainDB.Writer.ExecContext(t.Context(), `INSERT INTO users (id, display_name, created_at) VALUES ('u', 'Olga', $1)`, f.realTime.Now().UnixMilli())
	require.NoError(t, err)
	clock, _ := f.openClock(200 * day)
	f.requireLag(clock, 0)
}
