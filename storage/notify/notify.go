// Package notify signals a background goroutine without blocking the caller.
package notify

// Signal has one receiver. Notifications sent while it is busy are coalesced into one.
type Signal chan struct{}

// New returns a Signal with no pending notification.
func New() Signal { return make(Signal, 1) }

// Notify never blocks.
func (s Signal) Notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}
