package socket

import (
	"sync"
	"sync/atomic"
	"time"
)

// Write system calls are most of a server's CPU time, so frames that need no response can be deferred:
// they are sent with the socket's next immediate write, or by a timer.
const (
	// broadcastInterval is the maximum delay of WriteJoined.
	broadcastInterval = 50 * time.Millisecond
	// Each broadcastTick flushes only the frames that cannot wait for the next, so that a player's next turn usually carries them.
	broadcastTick = broadcastInterval / 2
	// The server is busy if it wrote to busySocketCount sockets in the previous broadcastInterval.
	busySocketCount = 128

	// ackInterval is the maximum delay of WriteDeferred.
	ackInterval = 2 * time.Millisecond
	// These count a socket's calls of WriteDeferred. Deferral saves nothing measurable in a short session.
	ackWarmUpCount               = 250
	minAckBackoff, maxAckBackoff = 8, 4096
)

// writeCoalescer is the coalescing state that a Hub's sockets share.
type writeCoalescer struct {
	broadcasts, acks flushQueue

	mu            sync.Mutex
	intervalIndex int64
	socketCount   int // sockets written to during intervalIndex
	isBusy        atomic.Bool
}

func newWriteCoalescer() *writeCoalescer {
	now := time.Now()
	return &writeCoalescer{
		broadcasts: flushQueue{startedAt: now, interval: broadcastTick},
		acks:       flushQueue{startedAt: now, interval: ackInterval},
	}
}

// countSocket must be called on a socket's first write in the interval intervalIndex.
func (c *writeCoalescer) countSocket(intervalIndex int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if intervalIndex > c.intervalIndex {
		c.isBusy.Store(intervalIndex == c.intervalIndex+1 && c.socketCount >= busySocketCount)
		c.intervalIndex, c.socketCount = intervalIndex, 0
	}
	c.socketCount++
}

// flushQueue flushes its sockets at the end of the current interval, with one timer for all of them.
type flushQueue struct {
	startedAt time.Time
	interval  time.Duration

	mu      sync.Mutex
	sockets []*Socket
}

func (q *flushQueue) addSocket(s *Socket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.sockets = append(q.sockets, s); len(q.sockets) == 1 {
		time.AfterFunc(q.interval-time.Since(q.startedAt)%q.interval, q.flushSockets)
	}
}

func (q *flushQueue) flushSockets() {
	q.mu.Lock()
	sockets := q.sockets
	q.sockets = make([]*Socket, 0, len(sockets))
	q.mu.Unlock()
	for _, s := range sockets {
		s.writeOrDrop(&[4][]byte{}, writeOnTimer)
	}
}

// writeMode selects the deferral policy of a write.
type writeMode uint8

const (
	writeImmediate writeMode = iota
	writeBroadcast
	writeAck
	writeOnTimer // a flushQueue's write, which has no frames of its own
)

var bufferPool = sync.Pool{New: func() any { return new([]byte) }}

// writeState is one socket's coalescing state. mu is held during each write, which keeps frames in order.
type writeState struct {
	mu                sync.Mutex
	deferred          *[]byte     // from bufferPool; nil if no frames are deferred
	scheduledQueue    *flushQueue // nil if no flush is scheduled
	lastIntervalIndex int64
	flushAt           time.Duration // when deferred is due, since the queues' startedAt

	// WriteDeferred does not defer for the next ackSkipCount calls.
	ackSkipCount, ackBackoff int16
	// hasCoalesced is set if deferred frames have shared an immediate write since the last timer flush.
	hasCoalesced bool
}

// Write sends complete frames, after any deferred ones, in one system call. It queues what a slow reader does not accept.
func (s *Socket) Write(frames []byte) { s.writeOrDrop(&[4][]byte{frames}, writeImmediate) }

// WriteJoined is Write for frames in several parts. If they are deferrable, the server is busy and the socket
// was written to in this broadcastInterval or the previous one, they are deferred. Human players are rarely that fast.
func (s *Socket) WriteJoined(parts [4][]byte, deferrable bool) {
	mode := writeImmediate
	if deferrable {
		mode = writeBroadcast
	}
	s.writeOrDrop(&parts, mode)
}

// WriteDeferred defers frames by up to ackInterval, for a caller that expects to call Write within microseconds.
// If the interval ends with no such Write (the opponent is slow, or the peer waits for these frames),
// deferral is disabled for a number of calls that doubles from minAckBackoff to maxAckBackoff.
func (s *Socket) WriteDeferred(frames []byte) { s.writeOrDrop(&[4][]byte{frames}, writeAck) }

func (s *Socket) writeOrDrop(parts *[4][]byte, mode writeMode) {
	if !s.isClosing.Load() && !s.writeParts(parts, mode) {
		s.hub.droppedCount.Inc()
		s.abortConnection()
	}
}

// writeParts returns false if the reader's backlog exceeds its limit.
func (s *Socket) writeParts(parts *[4][]byte, mode writeMode) bool {
	var lastPart []byte
	size := 0
	for _, part := range parts {
		if len(part) > 0 {
			lastPart, size = part, size+len(part)
		}
	}
	w := &s.writeState
	w.mu.Lock()
	defer w.mu.Unlock()
	c := s.hub.coalescer
	now := time.Since(c.broadcasts.startedAt)
	if mode == writeOnTimer {
		if w.deferred != nil && now < w.flushAt {
			c.broadcasts.addSocket(s)
			return true
		}
		w.handleTimer(c)
	}
	if size == 0 && w.deferred == nil {
		return true
	}
	queue := w.selectFlushQueue(c, mode, now)
	switch {
	case w.deferred != nil:
		w.hasCoalesced = w.hasCoalesced || mode == writeImmediate
	case queue == nil && size == len(lastPart):
		return s.link.write(lastPart)
	default:
		w.deferred, _ = bufferPool.Get().(*[]byte)
		w.flushAt = now.Truncate(broadcastTick) + broadcastInterval
	}
	if queue == &c.acks {
		w.flushAt = 0
	}
	buffer := w.deferred
	for _, part := range parts {
		*buffer = append(*buffer, part...)
	}
	if queue != nil && len(*buffer) < reducedMaxBacklog {
		if w.scheduledQueue != queue {
			w.scheduledQueue = queue
			queue.addSocket(s)
		}
		return true
	}
	isAccepted := s.link.write(*buffer)
	*buffer, w.deferred = (*buffer)[:0], nil
	bufferPool.Put(buffer)
	return isAccepted
}

// selectFlushQueue records a write, and returns the queue that will flush it, or nil if it must not be deferred.
func (w *writeState) selectFlushQueue(c *writeCoalescer, mode writeMode, now time.Duration) *flushQueue {
	// Intervals are numbered from 2, so that a new socket's 0 is never the previous interval.
	intervalIndex, previousIndex := 2+int64(now/broadcastInterval), w.lastIntervalIndex
	if previousIndex < intervalIndex {
		w.lastIntervalIndex = intervalIndex
		c.countSocket(intervalIndex)
	}
	switch {
	case mode == writeBroadcast && previousIndex >= intervalIndex-1 && c.isBusy.Load():
		return &c.broadcasts
	case mode == writeAck && w.ackSkipCount == 0:
		return &c.acks
	case mode == writeAck:
		w.ackSkipCount--
	}
	return nil
}

// handleTimer clears the scheduled flush, and updates the backoff if WriteDeferred scheduled it.
func (w *writeState) handleTimer(c *writeCoalescer) {
	if w.hasCoalesced {
		w.ackBackoff = 0
	} else if w.scheduledQueue == &c.acks {
		w.ackBackoff = min(max(2*w.ackBackoff, minAckBackoff), maxAckBackoff)
		w.ackSkipCount = w.ackBackoff
	}
	w.scheduledQueue, w.hasCoalesced = nil, false
}
