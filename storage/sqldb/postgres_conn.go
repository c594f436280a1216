package sqldb

import (
	"context"
	"database/sql/driver"
	"errors"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// connector creates PostgreSQL connections that accept any text and survive a restart, as SQLite's do.
type connector struct {
	driver.Connector
	readOnly bool
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return connection{opened.(*stdlib.Conn), c.readOnly}, nil
}

type connection struct {
	*stdlib.Conn
	readOnly bool
}

// CheckNamedValue replaces the bytes that PostgreSQL's text cannot hold, so that an id with a NUL in it finds nothing instead of failing.
func (connection) CheckNamedValue(argument *driver.NamedValue) error {
	switch text := argument.Value.(type) {
	case string:
		argument.Value = sanitizeText(text)
	case *string:
		if text != nil {
			argument.Value = sanitizeText(*text)
		}
	}
	return nil
}

func sanitizeText(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

func (c connection) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.BeginTx(ctx, options)
	return tx, c.retryIfBroken(ctx, err)
}

func (c connection) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.Conn.QueryContext(ctx, query, args)
	if c.readOnly {
		err = c.retryIfBroken(ctx, err)
	}
	return rows, err
}

// retryIfBroken makes database/sql retry on another connection. Use it only for calls
// without side effects, which may be the first to detect a PostgreSQL restart.
func (c connection) retryIfBroken(ctx context.Context, err error) error {
	if err != nil && ctx.Err() == nil && c.Conn.Conn().IsClosed() {
		return errors.Join(err, driver.ErrBadConn)
	}
	return err
}

// wrapDialWithTimeout closes a connection whose read or write blocks for longer than timeout.
// After a failover, TCP would take about 15 minutes to detect the unreachable host.
func wrapDialWithTimeout(dial pgconn.DialFunc, timeout time.Duration) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return timeoutConn{conn, timeout}, nil
	}
}

// timeoutConn sets no deadlines, because the driver uses those to cancel.
type timeoutConn struct {
	net.Conn
	timeout time.Duration
}

func (c timeoutConn) Read(p []byte) (int, error)  { return c.transferWithTimeout(c.Conn.Read, p) }
func (c timeoutConn) Write(p []byte) (int, error) { return c.transferWithTimeout(c.Conn.Write, p) }

func (c timeoutConn) transferWithTimeout(transfer func([]byte) (int, error), p []byte) (int, error) {
	closeTimer := time.AfterFunc(c.timeout, func() { _ = c.Close() })
	defer closeTimer.Stop()
	return transfer(p)
}
