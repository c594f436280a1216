package external

import (
	"context"
	"errors"
	"fmt"
	"time"

	"felt/protocol/arena"
	"felt/protocol/holdem"
	"felt/sandbox"
)

const (
	// startupAllowance is added to Options.Timeout to limit the time until a new process has connected.
	startupAllowance = 10 * time.Second
	// maxConsecutiveTimeouts is the number of expired requests in sequence at which a program counts as hung.
	maxConsecutiveTimeouts = 3
)

// player is one match of an instance. It buffers messages until its next request, so that a decision costs one write.
type player struct {
	program  *Program
	setup    sandbox.PlayerSetup
	instance *instance

	output []byte
	// isResuming is set until the first decision of a process that has finished an earlier match.
	isResuming   bool
	hasRequested bool
	hasFailed    bool
	handCount    int
	replyTime    time.Duration
}

// Load returns an error, never a failure: a program that does not start has not lost a match.
func (p *player) Load(ctx context.Context) (*arena.ScriptError, error) {
	p.instance = p.program.acquireInstance(p.setup)
	p.output = p.instance.session.appendMatchStart(nil, p.setup.Structure.MaxHands)
	if p.instance.process == nil {
		return nil, p.startProcess(ctx)
	}
	p.isResuming = p.instance.session.hasMatchBoundaries()
	p.instance.process.output.resetByteCount()
	return nil, nil
}

func (p *player) startProcess(ctx context.Context) error {
	process, err := startProcess(p.program.command, p.instance.session, p.program.options.Timeout)
	if p.instance.process = process; err != nil {
		return fmt.Errorf("starting %s: %w", p.program.name, err)
	}
	timeout := startupAllowance + p.program.options.Timeout
	for deadline := time.Now().Add(timeout); process.connection == nil; {
		if _, err := process.waitForEvent(ctx, deadline); errors.Is(err, errDeadline) {
			return p.abortMatch(ctx, fmt.Sprintf("did not connect within %s (--timeout plus %s)", timeout, startupAllowance))
		} else if err != nil {
			return p.abortMatch(ctx, fmt.Sprintf("failed before its first hand: %v", err))
		}
	}
	return nil
}

// abortMatch stops the process, and returns the error that reports problem.
func (p *player) abortMatch(ctx context.Context, problem string) error {
	p.hasFailed = true
	// Stopping can make the program print a stack trace, which must not displace the cause.
	message := p.program.formatProblem(p.instance.process, problem)
	p.instance.process.stopProgram()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.New(message)
}

func (p *player) Decide(ctx context.Context, table *arena.Table, view *arena.View) (arena.Intent, error) {
	p.hasRequested = true
	game, log := table.GetOpenHand()
	action, err := p.requestAction(ctx, game, log)
	if p.isResuming && errors.Is(err, errExitedNormally) {
		// The program plays one match per process. No message of this match has left p.output yet.
		p.isResuming = false
		p.instance.process.stopProgram()
		if err := p.startProcess(ctx); err != nil {
			return arena.Intent{}, err
		}
		action, err = p.requestAction(ctx, game, log)
	}
	p.isResuming = false
	switch {
	case errors.Is(err, errDeadline):
		return arena.Intent{Failure: arena.TimedOut}, p.recordTimeout(ctx, view.Hand)
	case err != nil:
		return arena.Intent{}, p.abortMatch(ctx, fmt.Sprintf("failed in hand %d: %v", view.Hand, err))
	}
	p.instance.consecutiveTimeoutCount = 0
	return arena.NewIntent(action), nil
}

// requestAction sends p.output and a request, and waits for the answer. It changes p.output only if there is one.
func (p *player) requestAction(ctx context.Context, game *holdem.Game, log *arena.HandLog) (holdem.Action, error) {
	process, session, start := p.instance.process, p.instance.session, time.Now()
	defer func() { p.replyTime += time.Since(start) }()
	deadline := start.Add(p.program.options.Timeout)
	messages := session.appendRequest(p.output, game, log, deadline)
	process.writeMessage(messages)
	for {
		received, err := process.waitForEvent(ctx, deadline)
		switch {
		case err != nil:
			return holdem.Action{}, err
		case received.kind == eventConnected && p.isResuming:
			process.writeMessage(messages) // The program closed its connection at the end of the previous match.
		case received.kind == eventConnected:
			process.writeMessage(messages[len(p.output):])
		case received.kind == eventMessage:
			reply, err := session.handleMessage(received.text, game)
			if err != nil {
				return holdem.Action{}, err
			}
			if reply.action != nil {
				p.output = append(messages[:0], reply.response...)
				return *reply.action, nil
			}
			process.writeMessage(reply.response)
			if reply.problem != "" {
				p.program.warnOnce(&p.program.rejectionWarning, process, "sent an invalid message in hand %d, so the request stays open until --timeout: %s", log.N, reply.problem)
			}
		}
	}
}

func (p *player) recordTimeout(ctx context.Context, hand int) error {
	instance, timeout := p.instance, p.program.options.Timeout
	instance.session.expireRequest()
	p.output = p.output[:0]
	if instance.consecutiveTimeoutCount++; instance.consecutiveTimeoutCount < maxConsecutiveTimeouts {
		p.program.warnOnce(&p.program.timeoutWarning, instance.process, "timed out after %s (--timeout) in hand %d, so it checks or folds", timeout, hand)
		return nil
	}
	cause := "is hung or too slow"
	if instance.process.connection == nil {
		cause = "closed its connection"
	}
	return p.abortMatch(ctx, fmt.Sprintf("%s: %d consecutive decisions timed out after %s (--timeout), the last in hand %d", cause, maxConsecutiveTimeouts, timeout, hand))
}

func (p *player) FinishHand(hand *arena.FinishedHand) {
	p.handCount++
	p.output = p.instance.session.appendHandResult(p.output, hand)
}

// GetCPUTime returns the wall time that the program took to answer, because its work may be spread over any processes.
func (p *player) GetCPUTime() time.Duration { return p.replyTime }

func (p *player) Close() {
	if p.instance == nil || p.instance.process == nil || p.hasFailed {
		return
	}
	process := p.instance.process
	switch {
	case p.handCount == 0 && !p.hasRequested:
		// The program has received no message of this match.
	case p.handCount == p.setup.Structure.MaxHands:
		process.writeMessage(p.instance.session.appendMatchEnd(p.output))
	default:
		process.stopProgram() // A process cannot start a match while another is open.
		return
	}
	if process.output.getByteCount() > maxOutputBytes {
		p.program.warnOnce(&p.program.outputWarning, process, "printed over %d MiB in one match, which slows it down; its output is discarded", maxOutputBytes>>20)
	}
	p.program.releaseInstance(p.instance)
}
