package roomlog

import (
	"sync/atomic"
	"time"
)

var processStart = time.Now()

// Lease is a continuous period in which a node may run rooms. Expiry is permanent,
// because other nodes may have taken the rooms over. A nil Lease (a single-node server) never expires.
type Lease struct {
	owner  string
	expiry atomic.Int64 // since processStart; 0 once expired
}

// NewLease returns owner's lease, valid until expiry on the monotonic clock.
func NewLease(owner string, expiry time.Time) *Lease {
	l := &Lease{owner: owner}
	l.expiry.Store(int64(expiry.Sub(processStart)))
	return l
}

// GetOwner returns the value that this lease writes to rooms.owner.
func (l *Lease) GetOwner() string {
	if l == nil {
		return ""
	}
	return l.owner
}

// IsValid reports whether the lease has not expired. Once it returns false, it always does.
func (l *Lease) IsValid() bool {
	for l != nil {
		expiry := l.expiry.Load()
		if int64(time.Since(processStart)) < expiry {
			return true
		}
		if l.expiry.CompareAndSwap(expiry, 0) {
			return false
		}
	}
	return true
}

// Extend sets a new expiry, unless the lease has expired.
func (l *Lease) Extend(expiry time.Time) {
	if current := l.expiry.Load(); l.IsValid() {
		l.expiry.CompareAndSwap(current, int64(expiry.Sub(processStart)))
	}
}

// Revoke expires the lease immediately.
func (l *Lease) Revoke() { l.expiry.Store(0) }

// FencingToken authorizes writes to one room. It consists of the owner's lease and the room's epoch.
type FencingToken struct {
	*Lease
	Epoch int64
}
