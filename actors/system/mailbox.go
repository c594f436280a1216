package system

import (
	"runtime"
	"sync"

	"github.com/asynkron/protoactor-go/actor"
)

// messagesPerYield is how many messages an actor handles between calls to runtime.Gosched.
const messagesPerYield = 300

// mailbox has the guarantees of Proto.Actor's default: one message at a time, in order,
// system messages first, and no user messages while suspended. Unlike the default, it is
// one small value and does not enqueue a message for an idle inline actor.
//
// It is unbounded, because a full mailbox could only spin or drop. The sockets limit in-flight messages instead.
type mailbox struct {
	mu                     sync.Mutex
	isRunning, isSuspended bool
	isInline               bool
	queues                 *queues // nil while both queues are empty
}

type queues struct{ user, system queue }

// handler is what a mailbox delivers to. It must not panic.
type handler interface {
	handleMessage(message any, isSystem bool)
}

func (m *mailbox) postMessage(target handler, message any, isSystem bool) {
	m.mu.Lock()
	wasIdle := !m.isRunning
	if wasIdle && m.isInline && !isSystem && !m.isSuspended {
		m.isRunning = true
		m.mu.Unlock()
		target.handleMessage(message, false)
		m.drainQueues(target)
		return
	}
	if m.queues == nil {
		m.queues = new(queues)
	}
	if isSystem {
		m.queues.system.push(message)
	} else {
		m.queues.user.push(message)
	}
	m.isRunning = true
	m.mu.Unlock()
	if wasIdle {
		m.processMessages(target)
	}
}

// processMessages must be called only by the goroutine that set isRunning.
func (m *mailbox) processMessages(target handler) {
	if m.isInline {
		m.drainQueues(target)
	} else {
		go func() {
			growStack(false)
			m.drainQueues(target)
		}()
	}
}

// growStack grows a new goroutine's stack to 32 KB in one step. Inline actors nest deeply, and doubling the
// stack under them copies every frame several times. isUsed must be false: it only keeps the array in the frame.
//
//go:noinline
func growStack(isUsed bool) {
	if isUsed {
		var frame [24 << 10]byte
		runtime.KeepAlive(&frame)
	}
}

func (m *mailbox) drainQueues(target handler) {
	for handledCount := 1; ; handledCount++ {
		message, isSystem := m.dequeueMessage()
		if message == nil {
			return
		}
		target.handleMessage(message, isSystem)
		if handledCount%messagesPerYield == 0 {
			runtime.Gosched()
		}
	}
}

// dequeueMessage returns nil and marks the mailbox idle if no message is deliverable.
func (m *mailbox) dequeueMessage() (message any, isSystem bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	q := m.queues
	if q == nil {
		m.isRunning = false
		return nil, false
	}
	for len(q.system) > 0 {
		switch message := q.system.pop(); message.(type) {
		case *actor.SuspendMailbox:
			m.isSuspended = true
		case *actor.ResumeMailbox:
			m.isSuspended = false
		default:
			return message, true
		}
	}
	if m.isRunning = len(q.user) > 0 && !m.isSuspended; m.isRunning {
		return q.user.pop(), false
	}
	if len(q.user) == 0 {
		m.queues = nil
	}
	return nil, false
}

func (m *mailbox) countUserMessages() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.queues == nil {
		return 0
	}
	return len(m.queues.user)
}

type queue []any

func (q *queue) push(message any) { *q = append(*q, message) }

func (q *queue) pop() (message any) {
	message, (*q)[0] = (*q)[0], nil
	*q = (*q)[1:]
	return message
}
