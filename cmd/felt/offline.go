package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/schollz/progressbar/v3"

	"felt/protocol/acpc"
	"felt/protocol/arena"
	"felt/sandbox"
	"felt/sandbox/external"
)

// maxStack keeps a pot within the 32-bit integers of ACPC clients.
const maxStack = 1_000_000_000

// kong does not wrap indented lines.
const playerHelp = `A player is one of:

    strategy.js      a file that defines onTurn(me, enemy, game); a server explains it at /agent-guide
    BOT              solver, tight-tina, calling-carl, bluffing-bella, baseline or montecarlo
    "exec:COMMAND"   a lab bot, started with FELT_URL and FELT_TOKEN set
    "acpc:COMMAND"   an ACPC client, started with a host and a port as its last arguments`

// offlineFlags are the flags that match, eval and league share.
type offlineFlags struct {
	Structure string        `default:"classic" placeholder:"ID" help:"Stacks, match length and blinds: classic (the default), turbo or deep."`
	Stack     *int          `placeholder:"CHIPS" help:"The starting stack. The default is the structure's, or 20000 with an acpc: player."`
	Timeout   time.Duration `default:"10s" placeholder:"DURATION" help:"The time for one decision of an exec: or acpc: player, such as 500ms: ${default} by default."`
	PHH       string        `name:"phh" placeholder:"FILE" help:"Write every hand, with all cards, to this .phhs file."`
}

// offlineRunner holds the players and the resources of one command.
type offlineRunner struct {
	pool       *sandbox.Pool
	structure  arena.Structure
	strategies []sandbox.Strategy
	programs   []*external.Program
	// phhWriter is nil without --phh.
	phhWriter *phhWriter
}

// getOfflineCoreCount returns the core count, and raises GOMAXPROCS by one. Without an idle processor, the scheduler keeps
// retaking processors from matches blocked on a worker, which costs up to a sixth of the CPU time.
var getOfflineCoreCount = sync.OnceValue(func() int { return runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1) })

// openRunner resolves one player for each argument. The caller must close the runner.
func (f *offlineFlags) openRunner(arguments ...string) (*offlineRunner, error) {
	structure, err := f.buildStructure(arguments)
	if err != nil {
		return nil, err
	}
	runner := &offlineRunner{structure: structure}
	for _, argument := range arguments {
		if err := runner.addPlayer(argument, f.Timeout); err != nil {
			return nil, err
		}
	}
	// The pool uses every core, because no live tables compete for them.
	options := sandbox.Options{Parallel: getOfflineCoreCount(), Warn: printWarning}
	if f.PHH != "" {
		if runner.phhWriter, err = createPHHWriter(f.PHH); err != nil {
			return nil, err
		}
		options.RecordMatch = runner.phhWriter.recordMatch
	}
	runner.pool = sandbox.NewPool(options)
	return runner, nil
}

func (f *offlineFlags) buildStructure(arguments []string) (arena.Structure, error) {
	structure, err := arena.FindStructure(f.Structure)
	if err != nil {
		return structure, err
	}
	if slices.ContainsFunc(arguments, func(argument string) bool { return strings.HasPrefix(argument, external.ACPCPrefix) }) {
		if len(structure.Levels) > 1 {
			return structure, fmt.Errorf("--structure %s has rising blinds, which the ACPC protocol cannot transmit", structure.ID)
		}
		structure.StartingStack = acpc.StartingStack
	}
	if f.Stack != nil {
		// A stack above every blind gives each hand at least one decision.
		minStack := structure.Levels[len(structure.Levels)-1].BigBlind + 1
		if *f.Stack < minStack || *f.Stack > maxStack {
			return structure, fmt.Errorf("--stack is in chips, and must be from %d (above the big blind) to %d", minStack, maxStack)
		}
		structure.StartingStack = *f.Stack
	}
	return structure, nil
}

func (r *offlineRunner) addPlayer(argument string, timeout time.Duration) error {
	if !external.IsProgram(argument) {
		strategy, err := readStrategy(argument)
		r.strategies = append(r.strategies, strategy)
		return err
	}
	if timeout <= 0 {
		return errors.New("--timeout must be positive, such as 500ms or 10s")
	}
	program, err := external.NewProgram(argument, external.Options{Timeout: timeout, Warn: printWarning})
	if err == nil {
		r.programs, r.strategies = append(r.programs, program), append(r.strategies, program.GetStrategy())
	}
	return err
}

func (r *offlineRunner) stopPrograms() {
	var group sync.WaitGroup
	for _, program := range r.programs {
		group.Go(program.StopProcesses)
	}
	group.Wait()
}

func (r *offlineRunner) releaseResources() error {
	r.stopPrograms()
	r.pool.Close()
	return r.phhWriter.closeFile()
}

func printWarning(message string) { fmt.Fprintln(os.Stderr, "felt: warning:", message) }

func newLoadError(argument string, cause *arena.ScriptError) error {
	return fmt.Errorf("%s does not load: %s", argument, replaceControlChars(cause.Error()))
}

// runUntilInterrupted cancels the context of run on SIGINT or SIGTERM, so that run can stop its programs and close its files.
func runUntilInterrupted(run func(ctx context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal terminates the process.
	err := run(ctx)
	if errors.Is(err, context.Canceled) {
		return context.Cause(ctx)
	}
	return err
}

// newProgressBar returns a function that renders hand counts on standard error, or nil if that is not a terminal.
func newProgressBar() func(done, total int) {
	if !isatty.IsTerminal(os.Stderr.Fd()) {
		return nil
	}
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("hands"),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(100*time.Millisecond))
		}
		_ = bar.Set(done) // A rendering error must not abort the command.
	}
}
