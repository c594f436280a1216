package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"felt/protocol/arena"
	"felt/sandbox/worker"
)

// runProcessFlag is the only argument of a RunProcess.
const runProcessFlag = "--sandbox-runs"

// RunProcess plays runs in a copy of this program that has a worker's priority and its own Pool. The solver's CPU
// time and garbage collection then never delay the server's goroutines. It is not safe for concurrent use.
type RunProcess struct {
	command  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
}

type runRequest struct {
	Candidate, Opponent portableStrategy
	Structure           arena.Structure
	Seed                string
	Index               int
}

type runReply struct {
	Result    RunResult
	LoadError *LoadError
	HostError string
}

// portableStrategy is a Strategy that is JavaScript or a training bot.
type portableStrategy struct{ Owner, Name, Source string }

func newPortableStrategy(s Strategy) portableStrategy {
	return portableStrategy{s.Owner, s.Name, s.Source}
}

func (s portableStrategy) getStrategy() Strategy {
	for _, bot := range bots {
		if strategy := bot.GetStrategy(); newPortableStrategy(strategy) == s {
			return strategy
		}
	}
	return Strategy{Owner: s.Owner, Name: s.Name, Source: s.Source}
}

// StartRunProcess starts a process, which the caller must close. Its stderr is discarded, because a panic can contain cards.
func StartRunProcess() (*RunProcess, error) {
	command, err := newWorkerCommand()
	if err != nil {
		return nil, err
	}
	command.Args, command.Env = []string{os.Args[0], runProcessFlag}, []string{"GOMAXPROCS=1", "GOTRACEBACK=none"}
	stdin, stdinErr := command.StdinPipe()
	stdout, stdoutErr := command.StdoutPipe()
	if err = errors.Join(stdinErr, stdoutErr); err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting a run process: %w", err)
	}
	return &RunProcess{command, gob.NewEncoder(stdin), gob.NewDecoder(stdout)}, nil
}

// PlayRun plays the run of Pool.Evaluate at index. It reads only request's Candidate, Opponent, Structure and Seed.
// After an error other than a *LoadError, p is unusable.
func (p *RunProcess) PlayRun(ctx context.Context, request EvaluationRequest, index int) (RunResult, error) {
	defer context.AfterFunc(ctx, func() { _ = p.command.Process.Kill() })()
	var reply runReply
	err := p.requests.Encode(runRequest{newPortableStrategy(request.Candidate), newPortableStrategy(request.Opponent), request.Structure, request.Seed, index})
	if err == nil {
		err = p.replies.Decode(&reply)
	}
	switch {
	case err != nil:
		return RunResult{}, errors.Join(ctx.Err(), fmt.Errorf("the run process exited: %w", err))
	case reply.LoadError != nil:
		return reply.Result, reply.LoadError
	case reply.HostError != "":
		return RunResult{}, errors.New(reply.HostError)
	}
	return reply.Result, nil
}

// Close kills and reaps the process. Its workers exit when their pipes close.
func (p *RunProcess) Close() {
	_ = p.command.Process.Kill() // it may have exited already
	_ = p.command.Wait()
}

// serveRuns is the main function of a RunProcess. It returns when its pipes close.
func serveRuns() {
	_ = worker.LowerPriority() // the server's own pool warns if the system rejects this
	// A signal to the whole service must not fail the run before the server has cancelled it.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	pool := NewPool(Options{Parallel: 1})
	defer pool.Close()
	requests, replies := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var request runRequest
		if requests.Decode(&request) != nil {
			return
		}
		result, err := pool.playSingleRun(context.Background(), EvaluationRequest{
			Candidate: request.Candidate.getStrategy(), Opponent: request.Opponent.getStrategy(), Structure: request.Structure, Seed: request.Seed, NoReport: true,
		}, request.Index)
		reply := runReply{Result: result}
		if reply.LoadError, _ = errors.AsType[*LoadError](err); err != nil && reply.LoadError == nil {
			reply.HostError = err.Error()
		}
		if replies.Encode(reply) != nil {
			return
		}
	}
}
