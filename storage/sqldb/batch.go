package sqldb

import (
	"context"
	"database/sql"
	"errors"
)

type batchedWrite struct {
	change     func(*sql.Tx) error
	err        error
	panicValue any
}

// WriteBatched is Write for small, frequent changes: concurrent calls share one transaction and one sync.
// If any of them fails, each is rerun in its own transaction, so change must be safe to rerun.
// Cancelling ctx has no effect, because other callers may be waiting for the same commit.
func (db *DB) WriteBatched(ctx context.Context, change func(*sql.Tx) error) error {
	write := &batchedWrite{change: change}
	if err := db.batches.Flush(context.WithoutCancel(ctx), write); err != nil {
		return err
	}
	if write.panicValue != nil {
		panic(write.panicValue)
	}
	return write.err
}

// commitBatch reports errors through each write, so the batch is never retried as a whole.
func (db *DB) commitBatch(writes []*batchedWrite) error {
	err := db.Write(context.Background(), func(tx *sql.Tx) (err error) {
		for i := 0; err == nil && i < len(writes); i++ {
			err = writes[i].applyChange(tx)
		}
		return err
	})
	for _, write := range writes {
		if write.err = err; err != nil && len(writes) > 1 {
			write.err = db.Write(context.Background(), write.applyChange)
		}
	}
	return nil
}

// applyChange saves a panic for WriteBatched to raise on its caller's goroutine.
func (w *batchedWrite) applyChange(tx *sql.Tx) (err error) {
	defer func() {
		if w.panicValue = recover(); w.panicValue != nil {
			err = errors.New("a batched write panicked")
		}
	}()
	return w.change(tx)
}
