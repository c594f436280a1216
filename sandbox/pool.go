// Package sandbox plays arena matches and evaluations between JavaScript
// strategies. Each seat's code runs in a worker, a contained copy of this
// program, while the dealer and the deck stay in the calling process.
package sandbox

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"felt/protocol/arena"
	"felt/protocol/phh"
	"felt/sandbox/wire"
	"felt/sandbox/worker"
)

// idleTimeout is how long an unused worker is kept for its owner's next job.
const idleTimeout = 30 * time.Second

// ErrClosed is returned by every job of a closed pool.
var ErrClosed = errors.New("the sandbox is closed")

// RunWorkerIfRequested is the entry point of a worker. If a Pool started this process, it serves that
// pool and exits; otherwise it returns. A program that uses a Pool must call it first in main or TestMain.
func RunWorkerIfRequested() {
	if len(os.Args) == 2 && os.Args[1] == wire.WorkerFlag {
		os.Exit(worker.Serve())
	}
	if len(os.Args) == 2 && os.Args[1] == runProcessFlag {
		serveRuns()
		os.Exit(0)
	}
}

// Strategy is what plays one seat: JavaScript source code, or a Native player.
type Strategy struct {
	// Owner identifies the account, and is required. A worker never serves two owners.
	Owner string
	// Name is the value of enemy.name for the opponent.
	Name   string
	Source string
	// Native, if not nil, plays the seat instead of Source, outside the sandbox and with no CPU limit.
	Native PlayerFactory
}

// Options configures a Pool. The zero value is valid.
type Options struct {
	// Parallel is the number of cores that one evaluation uses. 0 means GOMAXPROCS - 1, and at least 1.
	Parallel int
	// Warn is called once for each containment restriction that the operating system rejects.
	Warn func(message string)
	// RecordMatch, if not nil, receives the hands of each completed match, with all cards. deals identifies the cards,
	// and is equal for the matches of one run. Calls may be concurrent. An error fails the job.
	RecordMatch func(deals arena.RandomSource, hands []phh.Record) error
	// Clock drives idleTimeout and the supervision of workers. nil means the real clock.
	Clock clockwork.Clock
}

// Pool starts workers on demand and caches idle ones. It is safe for concurrent
// use. The caller must limit the number of concurrent jobs.
type Pool struct {
	options Options
	// closing is cancelled by Close, which cancels every job.
	closing  context.Context
	cancel   context.CancelFunc
	warnOnce sync.Once
	// unreaped counts the workers that have not been reaped.
	unreaped sync.WaitGroup

	mutex sync.Mutex
	idle  []*process // longest idle first
}

// NewPool returns a pool with no workers.
func NewPool(options Options) *Pool {
	if options.Parallel <= 0 {
		options.Parallel = max(1, runtime.GOMAXPROCS(0)-1)
	}
	if options.Clock == nil {
		options.Clock = clockwork.NewRealClock()
	}
	pool := &Pool{options: options}
	pool.closing, pool.cancel = context.WithCancel(context.Background())
	return pool
}

// Close kills every worker, which fails the running jobs.
func (p *Pool) Close() {
	p.mutex.Lock()
	p.cancel()
	idle := p.idle
	p.idle = nil
	p.mutex.Unlock()
	for _, process := range idle {
		process.idleTimer.Stop()
		p.discardWorker(process)
	}
	p.unreaped.Wait()
}

// checkCancelled returns ErrClosed if the pool is closed, and otherwise ctx.Err().
func (p *Pool) checkCancelled(ctx context.Context) error {
	if p.closing.Err() != nil {
		return ErrClosed
	}
	return ctx.Err()
}

// acquireWorker returns a worker of strategy.Owner, preferring one that has already
// compiled strategy.Source. The caller must release or discard it.
func (p *Pool) acquireWorker(ctx context.Context, strategy Strategy) (*process, error) {
	if strategy.Owner == "" {
		return nil, errors.New("Strategy.Owner is empty")
	}
	p.mutex.Lock()
	if err := p.checkCancelled(ctx); err != nil {
		p.mutex.Unlock()
		return nil, err
	}
	process := p.takeIdle(strategy)
	if process == nil {
		p.unreaped.Add(1)
	}
	p.mutex.Unlock()

	if process != nil {
		process.superviseWorker(ctx, p.closing, p.options.Clock)
		return process, nil
	}
	return p.startWorker(ctx, strategy.Owner)
}

func (p *Pool) takeIdle(strategy Strategy) *process {
	bestIndex := -1
	for i, candidate := range p.idle {
		if candidate.owner == strategy.Owner && (bestIndex < 0 || candidate.source == strategy.Source) {
			bestIndex = i
		}
	}
	if bestIndex < 0 {
		return nil
	}
	process := p.idle[bestIndex]
	p.idle = slices.Delete(p.idle, bestIndex, bestIndex+1)
	process.idleTimer.Stop()
	return process
}

func (p *Pool) startWorker(ctx context.Context, owner string) (*process, error) {
	process, err := startProcess(owner)
	if err != nil {
		p.unreaped.Done()
		return nil, err
	}
	process.superviseWorker(ctx, p.closing, p.options.Clock)
	warnings, err := process.readHandshake()
	if err != nil {
		p.discardWorker(process)
		if cause := p.checkCancelled(ctx); cause != nil {
			return nil, cause
		}
		return nil, err
	}
	if p.options.Warn != nil && len(warnings) > 0 {
		p.warnOnce.Do(func() {
			for _, message := range warnings {
				p.options.Warn(message)
			}
		})
	}
	return process, nil
}

// releaseWorker adds a healthy worker to the idle list, and evicts the longest idle worker if the list is full.
func (p *Pool) releaseWorker(released *process) {
	if !released.stopSupervision() || released.pipe.Send(&wire.Request{Kind: wire.Release}) != nil {
		p.discardWorker(released)
		return
	}
	evicted := released
	p.mutex.Lock()
	if p.closing.Err() == nil {
		evicted = nil
		p.idle = append(p.idle, released)
		released.idleTimer = p.options.Clock.AfterFunc(idleTimeout, func() { p.expireWorker(released) })
		// An evaluation with a baseline uses three workers per core.
		if len(p.idle) > 3*p.options.Parallel+scriptBotCount {
			evicted, p.idle = p.idle[0], p.idle[1:]
			evicted.idleTimer.Stop()
		}
	}
	p.mutex.Unlock()
	if evicted != nil {
		p.discardWorker(evicted)
	}
}

func (p *Pool) expireWorker(process *process) {
	p.mutex.Lock()
	index := slices.Index(p.idle, process)
	if index >= 0 {
		p.idle = slices.Delete(p.idle, index, index+1)
	}
	p.mutex.Unlock()
	if index >= 0 {
		p.discardWorker(process)
	}
}

func (p *Pool) discardWorker(process *process) {
	process.terminateWorker()
	p.unreaped.Done()
}
