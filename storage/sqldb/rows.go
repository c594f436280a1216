package sqldb

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
)

// Querier is a pool or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// QueryAll runs a query and returns its rows, never nil. columns gives the Scan destinations within one T.
func QueryAll[T any](ctx context.Context, q Querier, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	all := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// ScanColumn is QueryAll's columns argument for a query of one column.
func ScanColumn[T any](value *T) []any { return []any{value} }

// FormatValues returns the placeholders of an INSERT of several rows. SQLite's have no
// numbers, since its driver takes quadratic time to match those to their arguments.
func (db *DB) FormatValues(rows, columns int) string {
	tuples, placeholders := make([]string, rows), make([]string, columns)
	for row := range tuples {
		for column := range placeholders {
			if placeholders[column] = "?"; db.isPostgres {
				placeholders[column] = "$" + strconv.Itoa(row*columns+column+1)
			}
		}
		tuples[row] = "(" + strings.Join(placeholders, ", ") + ")"
	}
	return strings.Join(tuples, ", ")
}
