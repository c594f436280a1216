// Package groupcommit queues items from many goroutines and commits them in
// batches, in order, so that one transaction or disk sync serves many writers.
package groupcommit

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"felt/storage/notify"
)

// ErrClosed means that the Committer was closed before it committed the caller's items.
var ErrClosed = errors.New("the commit queue is closed")

// Options configure a Committer. With Commit alone, a batch is whatever was added during the previous commit.
type Options[T any] struct {
	// Commit stores batch, which may be empty, and may retain it. Calls never overlap.
	// After an error it is called with the same batch every RetryInterval, so it must be idempotent.
	Commit        func(batch []T) error
	RetryInterval time.Duration
	// GetWindow, if set, is called before each commit.
	GetWindow func() Window
	// Cooldown is the delay after a commit. Unlike Window, it does not delay an item that arrives after an idle period.
	Cooldown time.Duration
	// DiscardOnClose makes Close drop uncommitted items instead of making one last attempt.
	DiscardOnClose bool
	// Clock defaults to the real clock.
	Clock clockwork.Clock
}

// Window is the delay before a commit. It ends after Duration, or once the queue has Threshold items.
type Window struct {
	Duration  time.Duration
	Threshold int
}

// Committer is safe for concurrent use. Its queue is unbounded: callers apply backpressure.
type Committer[T any] struct {
	options Options[T]

	mu              sync.Mutex
	queued, current batch[T]
	isTriggered     bool
	isCommitting    bool
	threshold       int // the queue length that the goroutine last waited for

	changed  notify.Signal
	ctx      context.Context
	stop     context.CancelFunc
	stopped  chan struct{}
	closeErr error
}

type batch[T any] struct {
	items     []T
	callbacks []func()
}

// Start starts a Committer's goroutine, which runs until Close.
func Start[T any](options Options[T]) *Committer[T] {
	options.Clock = cmp.Or(options.Clock, clockwork.NewRealClock())
	ctx, stop := context.WithCancel(context.Background())
	c := &Committer[T]{options: options, changed: notify.New(), ctx: ctx, stop: stop, stopped: make(chan struct{})}
	go c.run()
	return c
}

// Add queues item without blocking. queueLength excludes the batch that is being committed.
func (c *Committer[T]) Add(item T) (queueLength int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.queued.items = append(c.queued.items, item); len(c.queued.items) == c.threshold {
		c.changed.Notify()
	}
	return len(c.queued.items)
}

// Trigger starts the next commit without its Window or Cooldown, even if the queue is empty. It does not shorten RetryInterval.
func (c *Committer[T]) Trigger() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.isTriggered = true
	c.changed.Notify()
}

// AfterCommit queues items, triggers a commit, and calls callback once they and all earlier
// items are committed: synchronously, if there are none. callback must not block.
func (c *Committer[T]) AfterCommit(callback func(), items ...T) {
	c.mu.Lock()
	c.queued.items = append(c.queued.items, items...)
	switch {
	case len(c.queued.items) > 0:
		c.queued.callbacks, c.isTriggered = append(c.queued.callbacks, callback), true
		c.changed.Notify()
	case c.isCommitting:
		c.current.callbacks = append(c.current.callbacks, callback)
	default:
		defer callback()
	}
	c.mu.Unlock()
}

// Flush is the blocking form of AfterCommit. If ctx ends first, the items stay queued.
func (c *Committer[T]) Flush(ctx context.Context, items ...T) error {
	committed := make(chan struct{})
	c.AfterCommit(func() { close(committed) }, items...)
	select {
	case <-committed:
	case <-c.stopped:
	case <-ctx.Done():
	}
	select {
	case <-committed:
		return nil
	default:
		return cmp.Or(ctx.Err(), ErrClosed)
	}
}

// Close stops the goroutine and returns the error of the last attempt. It is idempotent.
func (c *Committer[T]) Close() error {
	c.stop()
	<-c.stopped
	return c.closeErr
}

func (c *Committer[T]) run() {
	defer close(c.stopped)
	for c.waitForItems(1, nil) && c.waitForWindow() {
		c.takeQueued()
		if !c.commitWithRetry() {
			break
		}
		c.waitWithTimeout(math.MaxInt, c.options.Cooldown)
	}
	if !c.options.DiscardOnClose {
		c.takeQueued()
		c.closeErr = c.commitCurrent()
	}
}

func (c *Committer[T]) waitForWindow() (isOpen bool) {
	if c.options.GetWindow == nil {
		return true
	}
	window := c.options.GetWindow()
	return c.waitWithTimeout(window.Threshold, window.Duration)
}

func (c *Committer[T]) waitWithTimeout(threshold int, timeout time.Duration) (isOpen bool) {
	if timeout == 0 || threshold <= 1 || c.isReady(threshold) {
		return true
	}
	timer := c.options.Clock.NewTimer(timeout)
	defer timer.Stop()
	return c.waitForItems(threshold, timer.Chan())
}

// waitForItems returns when the queue has threshold items, on Trigger, on timeout, or (with false) on Close.
func (c *Committer[T]) waitForItems(threshold int, timeout <-chan time.Time) (isOpen bool) {
	for !c.isReady(threshold) {
		select {
		case <-c.changed:
		case <-timeout:
			return true
		case <-c.ctx.Done():
			return false
		}
	}
	return c.ctx.Err() == nil
}

// isReady also records threshold, so that Add notifies the goroutine once per batch and not once per item.
func (c *Committer[T]) isReady(threshold int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.threshold = threshold
	return c.isTriggered || len(c.queued.items) >= threshold
}

// takeQueued moves the queue into c.current, which is empty unless Close interrupted its retries.
func (c *Committer[T]) takeQueued() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current = batch[T]{append(c.current.items, c.queued.items...), append(c.current.callbacks, c.queued.callbacks...)}
	clear(c.queued.items)
	c.queued, c.isTriggered, c.isCommitting = batch[T]{items: c.queued.items[:0]}, false, true
}

func (c *Committer[T]) commitWithRetry() (isCommitted bool) {
	for c.commitCurrent() != nil {
		select {
		case <-c.options.Clock.After(c.options.RetryInterval):
		case <-c.ctx.Done():
			return false
		}
	}
	return true
}

func (c *Committer[T]) commitCurrent() error {
	if err := c.options.Commit(c.current.items); err != nil {
		return err
	}
	c.mu.Lock()
	callbacks := c.current.callbacks
	c.current, c.isCommitting = batch[T]{}, false
	c.mu.Unlock()
	for _, callback := range callbacks {
		callback()
	}
	return nil
}
