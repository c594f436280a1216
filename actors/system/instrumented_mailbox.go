package system

import (
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
)

// One message in sampleInterval is timed, starting with an actor's first. Timing a message costs more than delivering it.
const sampleInterval = 16

var processStart = time.Now()

// instrumentedMailbox implements actor.Mailbox for one actor, and records its metrics.
type instrumentedMailbox struct {
	mailbox  mailbox
	invoker  actor.MessageInvoker
	receiver actor.Actor

	postedCount atomic.Uint64
	sampledAt   atomic.Int64 // post time of the oldest sampled message in the queue, since processStart

	kind          *Kind
	deferredWatch *actor.Watch
	handledCount  uint32
	isStopping    bool
}

// newInstrumentedMailbox returns a mailbox that queues without delivering until Kind.startMailbox.
func newInstrumentedMailbox(kind *Kind, dispatch Dispatch) *instrumentedMailbox {
	return &instrumentedMailbox{mailbox: mailbox{isInline: dispatch == Inline, isRunning: true}, kind: kind}
}

// RegisterHandlers ignores the dispatcher, because the mailbox schedules itself.
func (m *instrumentedMailbox) RegisterHandlers(invoker actor.MessageInvoker, _ actor.Dispatcher) {
	m.invoker = invoker
	s := m.kind.system
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mailboxes[m.getContext().Self().GetId()] = m
}

func (m *instrumentedMailbox) getContext() actor.Context {
	ctx, _ := m.invoker.(actor.Context) // Proto.Actor's invoker is the actor's context
	return ctx
}

func (*instrumentedMailbox) Start() {}

func (m *instrumentedMailbox) UserMessageCount() int { return m.mailbox.countUserMessages() }

func (m *instrumentedMailbox) PostSystemMessage(message any) { m.mailbox.postMessage(m, message, true) }

func (m *instrumentedMailbox) PostUserMessage(message any) {
	if m.postedCount.Add(1)%sampleInterval == 1 {
		m.sampledAt.CompareAndSwap(0, int64(time.Since(processStart)))
	}
	m.mailbox.postMessage(m, message, false)
}

func (m *instrumentedMailbox) handleMessage(message any, isSystem bool) {
	defer m.reportPanic(message)
	if isSystem {
		m.handleSystemMessage(message)
		return
	}
	if m.isStopping && actor.UnwrapEnvelopeSender(message) != nil {
		// Proto.Actor would drop the request, and its sender would time out.
		m.kind.system.DeadLetter.SendUserMessage(m.getContext().Self(), message)
		return
	}
	if m.handledCount++; m.handledCount%sampleInterval != 1 {
		m.invoker.InvokeUserMessage(message)
		return
	}
	start := time.Since(processStart)
	if postedAt := m.sampledAt.Swap(0); postedAt != 0 {
		m.kind.wait.Observe(max(0, start-time.Duration(postedAt)).Seconds())
	}
	m.invoker.InvokeUserMessage(message)
	m.kind.handling.Observe((time.Since(processStart) - start).Seconds())
}

// handleSystemMessage defers the first Watch until the next system message, the earliest that it can have an effect.
func (m *instrumentedMailbox) handleSystemMessage(message any) {
	if watch, ok := message.(*actor.Watch); ok && m.deferredWatch == nil && !m.isStopping {
		m.deferredWatch = watch
		return
	}
	if watch := m.deferredWatch; watch != nil {
		m.deferredWatch = nil
		m.invoker.InvokeSystemMessage(watch)
	}
	if _, stop := message.(*actor.Stop); stop {
		m.isStopping = true
	}
	m.invoker.InvokeSystemMessage(message)
}

// reportPanic escalates to the supervisor without message or the panic value, which Proto.Actor would log.
func (m *instrumentedMailbox) reportPanic(message any) {
	reason := recover()
	if reason == nil {
		return
	}
	m.kind.panics.Inc()
	LogPanic(m.kind.system.Log.Error(), reason).Str("actor", m.getContext().Self().GetId()).Str("kind", m.kind.name).
		Type("handling", actor.UnwrapEnvelopeMessage(message)).Msg("an actor panicked")
	m.invoker.EscalateFailure("panic", nil)
}

// receiverAdapter is the actor.Actor that Proto.Actor creates at each start and restart. It forwards to the mailbox's receiver.
type receiverAdapter struct {
	system  *System
	mailbox *instrumentedMailbox // nil until actor.Started
}

func (a *receiverAdapter) Receive(ctx actor.Context) {
	switch ctx.Message().(type) {
	case *actor.Started:
		a.mailbox = a.system.findMailbox(ctx.Self())
	case *actor.Restarting:
		a.mailbox.kind.restarts.Inc()
	case *actor.Stopping:
	case *actor.Stopped:
		a.system.removeMailbox(a.mailbox)
	default:
		// Proto.Actor keeps delivering while it waits for the children to stop,
		// and would wait forever for a child spawned by such a message.
		if a.mailbox.isStopping {
			return
		}
	}
	a.mailbox.receiver.Receive(ctx)
}
