package sqldb

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"time"

	"github.com/jackc/pgx/v5"
)

// LockMode is the mode of the advisory lock on a PostgreSQL database.
type LockMode string

// A single-node server loads every room, so its lock is exclusive. Cluster nodes share theirs.
const (
	LockExclusive LockMode = "pg_advisory_lock"
	LockShared    LockMode = "pg_advisory_lock_shared"
)

// ErrLocked means that another server holds a conflicting lock.
var ErrLocked = errors.New("another Felt server is already using the database in DATABASE_URL: stop it, or set CLUSTER_ADDR on both")

const (
	// lockTimeout gives PostgreSQL time to detect that the previous holder has exited.
	lockTimeout       = time.Second
	reacquireInterval = 200 * time.Millisecond
)

type advisoryLock struct {
	config   *pgx.ConnConfig
	lockMode LockMode
	release  context.CancelFunc
	done     chan struct{}
}

// AcquireAdvisoryLock holds an advisory lock until the result is closed or the process exits. If the session ends, as in a PostgreSQL
// restart, the lock is reacquired; if another server acquires it first, onLost is called, and the caller must stop.
func AcquireAdvisoryLock(ctx context.Context, databaseURL string, lockMode LockMode, onLost func(error)) (io.Closer, error) {
	if err := requireSessionPooling(ctx, databaseURL); err != nil {
		return nil, wrapPostgresError(err)
	}
	config, err := buildConnectionConfig(databaseURL, sessionSettings{
		"application_name": "felt claim " + rand.Text(), "lock_timeout": formatMilliseconds(lockTimeout), "idle_session_timeout": "0",
	})
	if err != nil {
		return nil, wrapPostgresError(err)
	}
	c := &advisoryLock{config: config, lockMode: lockMode, done: make(chan struct{})}
	session, err := c.acquireLock(ctx)
	if err != nil {
		return nil, err
	}
	ctx, c.release = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer close(c.done)
		if err := c.maintainLock(ctx, session); err != nil {
			onLost(err)
		}
	}()
	return c, nil
}

func (c *advisoryLock) acquireLock(ctx context.Context) (*pgx.Conn, error) {
	session, err := pgx.ConnectConfig(ctx, c.config)
	if err != nil {
		return nil, wrapPostgresError(err)
	}
	// After a network partition, this process's previous session may still hold the lock.
	_, err = session.Exec(ctx, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()`)
	if err == nil {
		_, err = session.Exec(ctx, `SELECT `+string(c.lockMode)+`(`+lockKey+`)`, "server")
	}
	if err == nil {
		return session, nil
	}
	_ = session.Close(ctx)
	if hasCode(err, codeLockTimeout) {
		return nil, ErrLocked
	}
	return nil, wrapPostgresError(err)
}

func (c *advisoryLock) maintainLock(ctx context.Context, session *pgx.Conn) (err error) {
	for {
		if session != nil {
			_, _ = session.WaitForNotification(ctx) // no notification is sent, so this returns when the session or ctx ends
			_ = session.Close(context.WithoutCancel(ctx))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(reacquireInterval):
		}
		if session, err = c.acquireLock(ctx); errors.Is(err, ErrLocked) {
			return err
		}
	}
}

func (c *advisoryLock) Close() error {
	c.release()
	<-c.done
	return nil
}
