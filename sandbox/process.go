package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

const (
	// supervisionInterval is how often the pool checks a worker that has a pending call.
	supervisionInterval = 50 * time.Millisecond
	// replyTimeout kills a worker that neither replies nor exceeds its CPU limit. It
	// is far above the wall time of any budget on a loaded host.
	replyTimeout = 30 * time.Second
)

// process is the pool's handle to one worker.
type process struct {
	owner string
	// source is the source code that the worker has compiled.
	source string
	// isUsed is set once the worker has received a Load request.
	isUsed bool

	command           *exec.Cmd
	requests, replies *os.File
	pipe              *wire.Pipe
	stderr            prefixBuffer
	isTerminated      bool
	idleTimer         clockwork.Timer

	// callSequence is odd while a call is pending. hardLimit is that call's CPU limit.
	callSequence atomic.Uint64
	hardLimit    atomic.Int64
	hasTimedOut  atomic.Bool
	// stopSupervision stops the goroutine of supervise, and reports whether it has not killed the worker.
	stopSupervision func() bool
}

func startProcess(owner string) (*process, error) {
	command, err := newWorkerCommand()
	if err != nil {
		return nil, fmt.Errorf("finding this program, to start a sandbox worker: %w", err)
	}
	p := &process{owner: owner, command: command}
	stdin, requests, inErr := newBlockingPipe()
	replies, stdout, outErr := newBlockingPipe()
	p.requests, p.replies, p.pipe = requests, replies, wire.NewPipe(replies, requests)
	command.Args = []string{os.Args[0], wire.WorkerFlag}
	// By default glibc reserves 64 MB of the worker's limited address space per thread.
	command.Env = []string{"GOMAXPROCS=1", "GOTRACEBACK=none", "MALLOC_ARENA_MAX=1"}
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, &p.stderr
	if err = errors.Join(inErr, outErr); err == nil {
		err = command.Start()
	}
	closeAll(stdin, stdout)
	if err != nil {
		closeAll(requests, replies)
		return nil, fmt.Errorf("starting a sandbox worker: %w", err)
	}
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe has nothing to flush
	}
}

// readHandshake waits for a new worker's first reply, and returns the restrictions that could not be applied.
func (p *process) readHandshake() ([]string, error) {
	var handshake wire.Reply
	if err := p.sendRequest(nil, replyTimeout, &handshake); err != nil {
		p.terminateWorker()
		return nil, fmt.Errorf("a sandbox worker did not start (%s): %w: %s", p.command.ProcessState, err, p.stderr)
	}
	return handshake.Logs, nil
}

// sendRequest sends request, unless it is nil, and waits for the reply. After an error the worker is unusable.
func (p *process) sendRequest(request *wire.Request, budget time.Duration, reply *wire.Reply) error {
	p.hardLimit.Store(int64(arena.HardStopFactor * budget))
	p.callSequence.Add(1)
	defer p.callSequence.Add(1)
	if request != nil {
		if err := p.pipe.Send(request); err != nil {
			return err
		}
	}
	return p.pipe.Receive(reply)
}

// superviseWorker kills the worker when job or pool is cancelled, or when a call exceeds its limits and
// the worker's watchdog cannot run. Its only cost per call is callSequence.
func (p *process) superviseWorker(job, pool context.Context, clock clockwork.Clock) {
	stop, survived := make(chan struct{}), make(chan bool, 1)
	p.stopSupervision = func() bool {
		p.stopSupervision = func() bool { return false }
		close(stop)
		return <-survived
	}
	go func() {
		ticker := clock.NewTicker(supervisionInterval)
		defer ticker.Stop()
		var wait pendingCall
		for kill := false; !kill; {
			select {
			case <-stop:
				survived <- true
				return
			case <-job.Done():
				kill = true
			case <-pool.Done():
				kill = true
			case <-ticker.Chan():
				kill = wait.isOverdue(p)
				p.hasTimedOut.Store(kill)
			}
		}
		_ = p.command.Process.Kill() // it may have exited already
		survived <- false
	}()
}

// pendingCall tracks one call from the first tick at which supervise observes it.
type pendingCall struct {
	sequence   uint64
	initialCPU time.Duration
	waited     time.Duration
}

func (o *pendingCall) isOverdue(p *process) bool {
	cpu, limit := readProcessCPUTime(p.command.Process.Pid), time.Duration(p.hardLimit.Load())
	if call := p.callSequence.Load(); call != o.sequence || call%2 == 0 {
		*o = pendingCall{sequence: call, initialCPU: readProcessCPUTime(p.command.Process.Pid)}
		return false
	}
	o.waited += supervisionInterval
	return cpu-o.initialCPU > limit || o.waited > replyTimeout
}

// terminateWorker kills and reaps the worker. It is idempotent.
func (p *process) terminateWorker() {
	if p.isTerminated {
		return
	}
	p.isTerminated = true
	p.stopSupervision()
	_ = p.command.Process.Kill() // it may have exited already
	_ = p.command.Wait()         // describeExit reads the status
	closeAll(p.requests, p.replies)
}

// outOfMemory matches the Go runtime's allocation failure messages, with and without the race detector.
var outOfMemory = regexp.MustCompile(`out of memory|(cannot|failed to) allocate|address space`)

// describeExit returns the cause of a terminated worker's exit, for the
// strategy's author. It omits stderr, which describes the host.
func (p *process) describeExit(budget time.Duration) string {
	code, stderrText := p.command.ProcessState.ExitCode(), string(p.stderr)
	switch {
	case code == wire.ExitOverMemory, outOfMemory.MatchString(stderrText):
		return fmt.Sprintf("out of memory: a strategy has %d MB", arena.MaxMemoryBytes>>20)
	case strings.Contains(stderrText, "stack exceeds"):
		return "stack overflow inside a built-in function"
	case code == wire.ExitOverTime, p.hasTimedOut.Load():
		return fmt.Sprintf("timed out: still running after %d ms of CPU", (arena.HardStopFactor * budget).Milliseconds())
	}
	return "the interpreter crashed"
}

// prefixBuffer retains the first 512 bytes written to it.
type prefixBuffer []byte

func (h *prefixBuffer) Write(data []byte) (int, error) {
	const limit = 512
	*h = append(*h, data[:min(len(data), limit-len(*h))]...)
	return len(data), nil
}
