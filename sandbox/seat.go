package sandbox

import (
	"context"
	"time"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

// Player plays one seat of one match. An error from any method aborts the match.
type Player interface {
	// Load prepares the player. A failure forfeits the match.
	Load(ctx context.Context) (failure *arena.ScriptError, err error)
	// Decide returns the action for view, which is the current view of table.
	Decide(ctx context.Context, table *arena.Table, view *arena.View) (arena.Intent, error)
	// FinishHand is called after each hand, which is valid only during the call.
	FinishHand(hand *arena.FinishedHand)
	// GetCPUTime returns the CPU time used so far.
	GetCPUTime() time.Duration
	// Close is called once at the end of the match, also if Load failed or was not called.
	Close()
}

// PlayerSetup describes a seat and its match.
type PlayerSetup struct {
	Seat         int
	OpponentName string
	Structure    arena.Structure
	// RandomSource determines the cards, so a Player must not disclose it.
	RandomSource arena.RandomSource
}

// PlayerFactory creates a Player for each match. It must be comparable and safe for concurrent use.
type PlayerFactory interface {
	NewPlayer(setup PlayerSetup) Player
}

// seatOutput collects the log lines and errors of one seat.
type seatOutput struct {
	index  int
	logs   []string
	errors []arena.ScriptError
}

func (o *seatOutput) recordError(hand int, failure arena.ScriptError) {
	failure.Seat, failure.Hand = o.index, hand
	o.errors = append(o.errors, failure)
}

// seat is a Player with the measurements of its match.
type seat struct {
	*seatOutput
	player Player
	// cpu includes loading, and is set when the match ends.
	cpu time.Duration
	// decisionCPU is the sum over all decisions, and maxDecisionCPU is the maximum.
	decisionCPU, maxDecisionCPU time.Duration
}

func (p *Pool) newSeat(strategy Strategy, setup PlayerSetup) *seat {
	output := &seatOutput{index: setup.Seat, logs: []string{}}
	if strategy.Native != nil {
		return &seat{seatOutput: output, player: strategy.Native.NewPlayer(setup)}
	}
	return &seat{seatOutput: output, player: &scriptPlayer{seatOutput: output, pool: p, strategy: strategy, setup: wire.Setup{
		EnemyName: arena.Truncate(setup.OpponentName, wire.MaxNameChars),
		MaxHands:  setup.Structure.MaxHands,
		RandomKey: setup.RandomSource.DeriveRandomKey(setup.Seat),
	}}}
}

func (s *seat) decideAction(ctx context.Context, table *arena.Table, view *arena.View) (arena.Intent, error) {
	cpuBefore := s.player.GetCPUTime()
	intent, err := s.player.Decide(ctx, table, view)
	elapsed := s.player.GetCPUTime() - cpuBefore
	s.decisionCPU, s.maxDecisionCPU = s.decisionCPU+elapsed, max(s.maxDecisionCPU, elapsed)
	return intent, err
}
