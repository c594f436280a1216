package sqldb

import (
	"context"
	"database/sql/driver"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// maxCachedStatements is above the number of distinct statements that the room log or the Main schema's writers use.
const maxCachedStatements = 128

// cachingConnector creates SQLite connections that parse each statement once, as pgx's do.
type cachingConnector struct{ driver.Connector }

func (c cachingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	// NewLRU fails only for a size below 1. Closing the connection closes the statements that remain.
	statements, _ := simplelru.NewLRU(maxCachedStatements, func(_ string, statement driver.Stmt) { _ = statement.Close() })
	return cachingConn{opened.(sqliteConn), statements}, nil
}

// sqliteConn lists the interfaces that a wrapper of the driver's connections must forward.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

type cachingConn struct {
	sqliteConn
	statements *simplelru.LRU[string, driver.Stmt]
}

// ExecContext caches only statements with arguments. The others are migrations and pragmas, which can take effect when they are parsed.
func (c cachingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (_ driver.Result, err error) {
	if len(args) == 0 {
		return c.sqliteConn.ExecContext(ctx, query, args)
	}
	statement, isCached := c.statements.Get(query)
	if !isCached {
		if statement, err = c.PrepareContext(ctx, query); err != nil {
			return nil, err
		}
		c.statements.Add(query, statement)
	}
	return statement.(driver.StmtExecContext).ExecContext(ctx, args)
}
