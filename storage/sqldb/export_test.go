package sqldb

import "time"

func (s Schema) WithStatementTimeout(timeout time.Duration) Schema {
	s.statementTimeout = timeout
	return s
}
