package lbr

import (
	"context"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/housebot"
	"felt/protocol/ranges"
	"felt/protocol/solver"
)

// Bot is a player that the responder can query. A Bot is not safe for concurrent use.
type Bot struct {
	ID string
	// ComputePolicy returns how every holding plays.
	ComputePolicy func(view holdem.View, moves []holdem.Move) solver.Policy
	// Decide is nil if ComputePolicy is exact. Otherwise it plays the hand, and ComputePolicy predicts it. An inexact
	// prediction only weakens the responder, so the result is still a lower bound.
	Decide func(view holdem.View, seed uint64) holdem.Action
	// ReducesVariance scores a hand against the bot's whole range, less the luck of the board and of the bot's
	// actions. That is unbiased only if ComputePolicy is exact.
	ReducesVariance bool
}

// ListBots returns a new instance of each bot.
func ListBots() []Bot {
	return []Bot{
		{ID: solver.ID, ComputePolicy: computeSolverPolicy, ReducesVariance: true},
		newConstantBot("always-fold", holdem.Fold),
		newConstantBot("always-call", holdem.Call),
		{ID: "baseline", ComputePolicy: computeBaselinePolicy, ReducesVariance: true},
		newMonteCarloBot(),
	}
}

func computeSolverPolicy(view holdem.View, moves []holdem.Move) solver.Policy {
	policy, _ := solver.ComputePolicy(view, moves) // Two players always have one.
	return policy
}

// newConstantBot checks when it can, and otherwise takes the action of the given kind.
func newConstantBot(id string, kind holdem.Kind) Bot {
	return Bot{ID: id, ComputePolicy: func(view holdem.View, _ []holdem.Move) (policy solver.Policy) {
		action := holdem.Action{Kind: kind}
		if view.Legal.Call == 0 {
			action.Kind = holdem.Check
		}
		policy.GetOrAddVector(action).Fill(1)
		return policy
	}}
}

func computeBaselinePolicy(view holdem.View, _ []holdem.Move) (policy solver.Policy) {
	var possible ranges.Vector
	possible.Fill(1)
	possible.RemoveCards(view.GetBoard()...)
	for index, weight := range &possible {
		if weight > 0 {
			view.Hole = ranges.GetHolding(index)
			policy.GetOrAddVector(housebot.DecideBaseline(view))[index] = 1
		}
	}
	return policy
}

// newMonteCarloBot predicts the bot by sampling its decision at each level of equity against a uniform range.
func newMonteCarloBot() Bot {
	const levelCount, seedCount, flopRunOutCount = 50, 12, 98
	var uniform ranges.Vector
	uniform.Fill(1)
	// An error comes only from a context.
	preflopEquities, _ := ranges.ComputeEquities(context.Background(), nil, &uniform, 0, 0)
	equities, lastBoard := preflopEquities, []holdem.Card(nil)
	computePolicy := func(view holdem.View, _ []holdem.Move) (policy solver.Policy) {
		board := view.GetBoard()
		if len(board) == 0 {
			equities = preflopEquities
		} else if !slices.Equal(board, lastBoard) {
			equities, _ = ranges.ComputeEquities(context.Background(), board, &uniform, flopRunOutCount, 0)
		}
		lastBoard = board
		var actions [levelCount][seedCount]holdem.Action
		for level := range actions {
			for seed := range seedCount {
				actions[level][seed] = housebot.DecideFromEquity(view, (float64(level)+0.5)/levelCount, uint64(level*seedCount+seed))
			}
		}
		for index, equity := range equities {
			for _, action := range &actions[min(int(equity*levelCount), levelCount-1)] {
				policy.GetOrAddVector(action)[index] += 1.0 / seedCount
			}
		}
		return policy
	}
	return Bot{ID: "montecarlo", ComputePolicy: computePolicy, Decide: housebot.DecideMonteCarlo}
}
