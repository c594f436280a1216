package sandbox

import (
	"context"
	"fmt"
	"time"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

// scriptPlayer runs one JavaScript strategy for one match, replacing its worker after a hard stop.
type scriptPlayer struct {
	*seatOutput
	pool     *Pool
	strategy Strategy
	setup    wire.Setup

	process *process
	// lastSentHand is the number of the last finished hand that was sent to process.
	lastSentHand int
	request      wire.Request
	reply        wire.Reply

	cpu           time.Duration
	hardStopCount int
	// autoPlayReason, if set, is why the engine plays this seat for the rest of the match.
	autoPlayReason arena.AutoReason
}

// Load loads the strategy into a new JavaScript runtime, and returns its load error, if any.
func (s *scriptPlayer) Load(ctx context.Context) (*arena.ScriptError, error) {
	source := s.strategy.Source
	if len(source) > arena.MaxCodeBytes {
		return &arena.ScriptError{Message: fmt.Sprintf("the code is %d bytes, and the limit is %d", len(source), arena.MaxCodeBytes)}, nil
	}
	process, err := s.pool.acquireWorker(ctx, s.strategy)
	if err != nil {
		return nil, err
	}
	s.process, s.lastSentHand = process, 0
	s.setup.LogCapacity = arena.MaxLogLines - len(s.logs)
	s.request = wire.Request{Kind: wire.Load, Setup: s.setup, SameSource: process.isUsed && process.source == source}
	if !s.request.SameSource {
		s.request.Source = source
	}
	reused, cpuBefore := process.isUsed, s.cpu
	process.source, process.isUsed = source, true

	isWorkerLost, err := s.callWorker(ctx, arena.LoadBudget)
	switch {
	case err != nil:
		return nil, err
	case isWorkerLost && reused:
		// The worker may have exited while idle, so retry without charging the strategy.
		s.cpu = cpuBefore
		return s.Load(ctx)
	case s.reply.Status == wire.Done:
		return nil, nil
	case s.reply.Status == wire.TimedOut:
		// If the worker were kept, a program that compiled too slowly would be cached and pass on the next attempt.
		s.discardProcess()
	}
	return new(s.reply.Error), nil
}

// Decide calls the strategy's onTurn for view.
func (s *scriptPlayer) Decide(ctx context.Context, table *arena.Table, view *arena.View) (arena.Intent, error) {
	if err := s.maybeReload(ctx, view.Hand); err != nil || s.autoPlayReason != "" {
		return arena.Intent{Failure: s.autoPlayReason}, err
	}
	s.request.Kind, s.request.Finished, s.request.View = wire.Decide, table.ListPastHandsAfter(s.lastSentHand), *view
	s.lastSentHand = view.Hand - 1
	isWorkerLost, err := s.callWorker(ctx, arena.DecisionBudget)
	switch {
	case err != nil:
		return arena.Intent{}, err
	case isWorkerLost:
		s.recordHardStop(view.Hand)
		return arena.Intent{Failure: arena.HardStopped}, nil
	case s.reply.Status == wire.Done:
		return s.reply.Intent, nil
	}
	if len(s.errors) < arena.MaxErrors {
		s.recordError(view.Hand, s.reply.Error)
	}
	if s.reply.Status == wire.TimedOut {
		return arena.Intent{Failure: arena.TimedOut}, nil
	}
	return arena.Intent{Failure: arena.Threw}, nil
}

// maybeReload ensures that the seat has either an autoPlayReason or a loaded worker.
func (s *scriptPlayer) maybeReload(ctx context.Context, hand int) error {
	switch {
	case s.autoPlayReason != "":
	case s.cpu >= arena.MatchBudget:
		s.autoPlayReason = arena.BudgetExhausted
		s.recordError(hand, arena.ScriptError{Message: fmt.Sprintf("the match's %s of CPU are used up; %s", arena.MatchBudget, autoPlayNotice)})
	case s.process == nil:
		failure, err := s.Load(ctx)
		if failure != nil {
			s.autoPlayReason = arena.Retired
			failure.Message = "loading afresh failed: " + failure.Message + "; " + autoPlayNotice
			s.recordError(hand, *failure)
		}
		return err
	}
	return nil
}

const autoPlayNotice = "the engine checks or folds for the rest of the match"

func (s *scriptPlayer) recordHardStop(hand int) {
	failure := s.reply.Error
	if s.hardStopCount++; s.hardStopCount < arena.MaxHardStops {
		failure.Message += "; the strategy is loaded afresh, and its variables start over"
	} else {
		s.autoPlayReason = arena.Retired
		failure.Message += fmt.Sprintf("; after %d such stops %s", arena.MaxHardStops, autoPlayNotice)
	}
	s.recordError(hand, failure)
}

// callWorker sends s.request and fills s.reply. If the worker exits or fails, s.reply.Error gives the cause.
func (s *scriptPlayer) callWorker(ctx context.Context, budget time.Duration) (isWorkerLost bool, err error) {
	process := s.process
	if process.sendRequest(&s.request, budget, &s.reply) != nil {
		s.discardProcess()
		s.reply = wire.Reply{Status: wire.Failed, CPU: arena.HardStopFactor * budget, Error: arena.ScriptError{Message: process.describeExit(budget)}}
		err = s.pool.checkCancelled(ctx)
	}
	s.cpu += s.reply.CPU
	s.logs = append(s.logs, s.reply.Logs[:min(len(s.reply.Logs), arena.MaxLogLines-len(s.logs))]...)
	if s.reply.Status == wire.Failed {
		s.discardProcess()
	}
	return s.process == nil, err
}

// FinishHand does nothing, because Decide sends the finished hands with the next view.
func (s *scriptPlayer) FinishHand(*arena.FinishedHand) {}

// GetCPUTime returns the CPU time that the workers have reported.
func (s *scriptPlayer) GetCPUTime() time.Duration { return s.cpu }

func (s *scriptPlayer) discardProcess() {
	if s.process != nil {
		s.pool.discardWorker(s.process)
		s.process = nil
	}
}

// Close returns the worker to the pool.
func (s *scriptPlayer) Close() {
	if s.process != nil {
		s.pool.releaseWorker(s.process)
		s.process = nil
	}
}
