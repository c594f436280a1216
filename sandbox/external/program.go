// Package external lets a program on this machine play matches of a sandbox.Pool, over lab-v1 or the ACPC protocol on
// loopback. The program runs with the user's permissions, outside the sandbox. docs/offline.md describes its view.
package external

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"felt/protocol/arena"
	"felt/sandbox"
)

// The prefixes that select a program's protocol.
const (
	LabPrefix  string = "exec:"
	ACPCPrefix string = "acpc:"
)

// Options configures a Program.
type Options struct {
	// Timeout limits the wall time of one decision.
	Timeout time.Duration
	// Warn is called at most once for each kind of problem that does not abort the match.
	Warn func(message string)
}

// Program is a sandbox.PlayerFactory. It starts processes on demand, and reuses them for later matches.
type Program struct {
	name, command string
	newSession    func(seat int) session
	options       Options

	timeoutWarning, rejectionWarning, outputWarning sync.Once

	mutex sync.Mutex
	idle  []*instance
}

// instance is one process of a Program. It plays one seat against one opponent, one match at a time.
type instance struct {
	seat         int
	opponentName string
	session      session
	// process is nil until the first match loads.
	process *process
	// seenDeals has the RandomSource of each match that the instance has played.
	seenDeals               map[arena.RandomSource]bool
	consecutiveTimeoutCount int
}

// IsProgram reports whether argument has the prefix of a protocol.
func IsProgram(argument string) bool {
	return strings.HasPrefix(argument, LabPrefix) || strings.HasPrefix(argument, ACPCPrefix)
}

// NewProgram returns the program that argument names: LabPrefix or ACPCPrefix, and then a shell command.
// The caller must call StopProcesses after the last match.
func NewProgram(argument string, options Options) (*Program, error) {
	_, command, _ := strings.Cut(argument, ":")
	if command = strings.TrimSpace(command); command == "" || !IsProgram(argument) {
		return nil, fmt.Errorf(`%q has no command: quote the whole argument, as in "exec:python3 bot.py"`, argument)
	}
	newSession := newLabSession
	if strings.HasPrefix(argument, ACPCPrefix) {
		newSession = newACPCSession
	}
	return &Program{name: argument, command: command, newSession: newSession, options: options}, nil
}

// GetStrategy returns the Strategy that p plays.
func (p *Program) GetStrategy() sandbox.Strategy { return sandbox.Strategy{Name: p.name, Native: p} }

// NewPlayer implements sandbox.PlayerFactory.
func (p *Program) NewPlayer(setup sandbox.PlayerSetup) sandbox.Player {
	return &player{program: p, setup: setup}
}

// StopProcesses stops every process that is not in a match, and returns when they and their descendants have exited.
func (p *Program) StopProcesses() {
	p.mutex.Lock()
	idle := p.idle
	p.idle = nil
	p.mutex.Unlock()
	var group sync.WaitGroup
	for _, instance := range idle {
		group.Go(func() {
			instance.process.closeConnection(instance.session.closeConnection)
			instance.process.stopProgram()
		})
	}
	group.Wait()
}

// acquireInstance returns an instance that has never seen the deals of setup.
func (p *Program) acquireInstance(setup sandbox.PlayerSetup) *instance {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for index, candidate := range p.idle {
		if candidate.seat == setup.Seat && candidate.opponentName == setup.OpponentName && !candidate.seenDeals[setup.RandomSource] {
			p.idle = slices.Delete(p.idle, index, index+1)
			candidate.seenDeals[setup.RandomSource] = true
			return candidate
		}
	}
	return &instance{
		seat: setup.Seat, opponentName: setup.OpponentName, session: p.newSession(setup.Seat),
		seenDeals: map[arena.RandomSource]bool{setup.RandomSource: true},
	}
}

func (p *Program) releaseInstance(released *instance) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, released)
}

// formatProblem names the program, and quotes the end of the standard error of process.
func (p *Program) formatProblem(process *process, problem string) string {
	return p.name + " " + problem + "\n" + process.output.formatErrorTail()
}

func (p *Program) warnOnce(once *sync.Once, process *process, format string, values ...any) {
	once.Do(func() { p.options.Warn(p.formatProblem(process, fmt.Sprintf(format, values...))) })
}
