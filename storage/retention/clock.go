// Package retention computes the cutoff of every deletion by age, so that a wrong system clock deletes nothing early.
//
// The retention clock advances with the monotonic clock while a server runs. A forward step of the system clock cannot
// be distinguished from downtime, and either counts only after it has persisted for ConfirmationPeriod of running time.
// A backward step applies immediately. The state is one row in the main database, shared by all nodes.
package retention

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"

	"felt/storage/sqldb"
)

const (
	saveInterval = time.Minute
	closeTimeout = time.Second
	// warningThreshold is the difference from the system clock above which a warning is logged.
	warningThreshold = 24 * time.Hour
)

// CutoffFunc returns the time before which a stored timestamp is older than age. Clock.GetCutoff is one.
type CutoffFunc func(age time.Duration) time.Time

// Options configure a Clock.
type Options struct {
	// MainDB stores the clock. RoomsDB is read only to initialize it.
	MainDB, RoomsDB *sqldb.DB
	SystemClock     clockwork.Clock
	Log             zerolog.Logger
}

// Clock is safe for concurrent use.
type Clock struct {
	options  Options
	openedAt time.Time

	mu    sync.Mutex
	state state
	// runningAtOpenMs plus the monotonic time since openedAt is the running time.
	runningAtOpenMs int64

	isWarningLogged bool // accessed only by save
}

// Open loads the clock. The caller must start Run.
func Open(ctx context.Context, options Options) (*Clock, error) {
	c := &Clock{options: options, openedAt: options.SystemClock.Now()}
	var err error
	if c.state, err = loadState(ctx, options.MainDB.Reader); errors.Is(err, sql.ErrNoRows) {
		c.state, err = c.buildInitialState(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("load the retention clock: %w", err)
	}
	c.runningAtOpenMs = c.state.runningMs - c.getUptimeMs()
	c.saveState(ctx)
	return c, nil
}

// buildInitialState starts the clock at the newest stored timestamp, because
// the system clock may already be wrong at the first start after an upgrade.
func (c *Clock) buildInitialState(ctx context.Context) (state, error) {
	var newestMs int64
	for query, db := range map[string]*sqldb.DB{
		`SELECT COALESCE(max(created_at), 0) FROM users`:          c.options.MainDB,
		`SELECT COALESCE(max(ended_at), 0) FROM lab_matches`:      c.options.MainDB,
		`SELECT COALESCE(max(ended_at), 0) FROM hand_records`:     c.options.RoomsDB,
		`SELECT COALESCE(max(ended_at), 0) FROM unimported_hands`: c.options.RoomsDB,
	} {
		var timestampMs int64
		if err := db.Reader.QueryRowContext(ctx, query).Scan(&timestampMs); err != nil {
			return state{}, err
		}
		newestMs = max(newestMs, timestampMs)
	}
	return newState(cmp.Or(newestMs, c.openedAt.UnixMilli())), nil
}

// GetCutoff returns the time before which a stored timestamp is older than age. It does no I/O.
func (c *Clock) GetCutoff(age time.Duration) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.observeTime(c.state).computeCutoff(age)
}

// Run saves the clock every saveInterval, and once more when ctx ends.
func (c *Clock) Run(ctx context.Context) {
	for ticks := time.Tick(saveInterval); ; {
		select {
		case <-ticks:
			c.saveState(ctx)
		case <-ctx.Done():
			finalCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
			c.saveState(finalCtx)
			cancel()
			return
		}
	}
}

func (c *Clock) getUptimeMs() int64 { return c.options.SystemClock.Since(c.openedAt).Milliseconds() }

// observeTime requires c.mu.
func (c *Clock) observeTime(previous state) state {
	return previous.observeTime(c.runningAtOpenMs+c.getUptimeMs(), c.options.SystemClock.Now().UnixMilli())
}

// saveState merges a reading into the stored state. A failure is only logged, because sweeps must still run on a full disk.
func (c *Clock) saveState(ctx context.Context) {
	db := c.options.MainDB
	err := db.Write(ctx, func(tx *sql.Tx) error {
		if err := db.LockKey(ctx, tx, "retention clock"); err != nil {
			return err
		}
		s, err := loadState(ctx, tx)
		if errors.Is(err, sql.ErrNoRows) {
			s = c.state
		} else if err != nil {
			return err
		}
		c.mu.Lock()
		s = c.observeTime(s)
		c.state, c.runningAtOpenMs = s, max(c.runningAtOpenMs, s.runningMs-c.getUptimeMs())
		c.mu.Unlock()
		_, err = tx.ExecContext(ctx, `INSERT INTO retention_clock (id, `+stateColumns+`) VALUES (1, $1, $2, $3, $4, $5, $6)
			ON CONFLICT (id) DO UPDATE SET (`+stateColumns+`) = ($1, $2, $3, $4, $5, $6)`,
			s.runningMs, s.confirmedOffsetMs, s.candidateOffsetMs, s.candidateSinceMs, s.regressionOffsetMs, s.regressionSeenMs)
		return err
	})
	if err != nil && ctx.Err() == nil {
		c.options.Log.Error().Str("event", "retention.clock").Err(err).Msg("retention clock not saved")
	}

	systemTime, expectedTime := c.options.SystemClock.Now(), time.UnixMilli(c.state.runningMs+c.state.confirmedOffsetMs)
	isDifferent := systemTime.Sub(expectedTime).Abs() > warningThreshold
	if isDifferent && !c.isWarningLogged {
		c.options.Log.Warn().Str("event", "retention.clock").Time("systemTime", systemTime).Time("expectedTime", expectedTime).
			Msg("system time differs from the retention clock (downtime or a wrong clock): deletion by age uses the earlier time")
	}
	c.isWarningLogged = isDifferent
}

const stateColumns = `running_ms, confirmed_offset_ms, candidate_offset_ms, candidate_since_ms, regression_offset_ms, regression_seen_ms`

func loadState(ctx context.Context, querier sqldb.Querier) (s state, err error) {
	err = querier.QueryRowContext(ctx, `SELECT `+stateColumns+` FROM retention_clock`).Scan(
		&s.runningMs, &s.confirmedOffsetMs, &s.candidateOffsetMs, &s.candidateSinceMs, &s.regressionOffsetMs, &s.regressionSeenMs)
	return s, err
}
