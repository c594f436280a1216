// Package worker implements the process that runs one seat's strategy. It receives only that seat's view,
// and drops file and network access and limits its memory before it reads any code.
package worker

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"felt/protocol/arena"
	"felt/sandbox/script"
	"felt/sandbox/wire"
)

// maxStackBytes bounds recursion among native functions, which the interpreter's call depth limit does not count.
const maxStackBytes = 32 << 20

type worker struct {
	input    *input
	pipe     *wire.Pipe
	watchdog *watchdog
	program  *script.Program
	strategy *script.Strategy
}

// Serve handles the pool's requests on standard input and output until EOF, and returns the exit code.
func Serve() int {
	// A service manager signals every process of the service. Workers ignore that,
	// so that running matches can finish; they exit at EOF.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	time.Local = time.UTC
	debug.SetMaxStack(maxStackBytes)
	w := &worker{input: &input{}, watchdog: newWatchdog()}
	w.pipe = wire.NewPipe(w.input, output{})
	err := w.pipe.Send(&wire.Reply{Logs: applyRestrictions()})
	var request wire.Request
	var reply wire.Reply
	for err == nil {
		if err = w.pipe.Receive(&request); err == nil {
			err = w.handleRequest(&request, &reply)
		}
	}
	if errors.Is(err, io.EOF) {
		return 0
	}
	fmt.Fprintln(os.Stderr, err)
	return 1
}

func (w *worker) handleRequest(request *wire.Request, reply *wire.Reply) error {
	*reply = wire.Reply{}
	switch request.Kind {
	case wire.Load:
		w.input.inMatch = true
		w.strategy = script.New(request.Setup)
		w.watchdog.startMonitoring(w.strategy)
		w.runWithBudget(arena.LoadBudget, reply, func() { w.loadStrategy(request, reply) })
	case wire.Decide:
		w.runWithBudget(arena.DecisionBudget, reply, func() { w.strategy.Decide(request.Finished, &request.View, reply) })
	case wire.Release:
		w.input.inMatch = false
		w.strategy = nil
		w.watchdog.stopMonitoring()
		return nil
	}
	return w.pipe.Send(reply)
}

func (w *worker) loadStrategy(request *wire.Request, reply *wire.Reply) {
	if !request.SameSource {
		w.program = script.Compile(request.Source)
	}
	w.strategy.Load(w.program, reply)
}

// runWithBudget calls work with a CPU budget. The watchdog only interrupts; the measured CPU time determines whether work timed out.
func (w *worker) runWithBudget(budget time.Duration, reply *wire.Reply, work func()) {
	w.watchdog.start(budget)
	defer func() {
		if cause := recover(); cause != nil {
			reply.Status = wire.Failed
			reply.Error.Message = arena.Truncate(fmt.Sprint("the interpreter failed: ", cause), arena.MaxErrorChars)
		}
		reply.CPU = w.watchdog.stop()
		if reply.Status == wire.TimedOut || reply.CPU > budget && reply.Status != wire.Failed {
			reply.Status = wire.TimedOut
			reply.Error.Message = fmt.Sprintf("timed out: used more than %d ms of CPU", budget.Milliseconds())
			w.strategy.AppendTimeoutHint(&reply.Error)
		}
		reply.CPU += w.watchdog.checkMemory()
	}()
	work()
}
