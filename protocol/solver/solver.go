// Package solver is Felt's strongest built-in player. Heads-up it plays a strategy trained by counterfactual regret
// minimisation, and in multiway pots it plays by position and ranges. docs/solver.md describes both.
//
// Every function takes the view of a seat that is on turn, and the moves of the hand so far. All are pure, and safe
// for concurrent use.
package solver

import (
	"bytes"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver/internal/blueprint"
)

// ID names the player in commands, requests and settings.
const ID = "solver"

// strategyFile is the output of `felt train`.
//
//go:embed strategy.bin
var strategyFile []byte

var getBlueprint = sync.OnceValue(func() *blueprint.Blueprint {
	strategy, err := blueprint.Read(bytes.NewReader(strategyFile))
	if err != nil {
		panic(fmt.Errorf("the embedded strategy does not match the tree, so run felt train: %w", err))
	}
	return strategy
})

// Load decompresses the strategy, which the first decision otherwise does.
func Load() { getBlueprint() }

// Choice is an action with its probability.
type Choice struct {
	Action      holdem.Action
	Probability float64
}

// Policy is how every holding plays one decision.
type Policy struct {
	// Actions are distinct and legal. An all-in is a Raise to the effective stack.
	Actions []holdem.Action
	// Probabilities has a vector for each action. The elements of a holding with a board card have no meaning.
	Probabilities []ranges.Vector
}

// Decide returns a legal action, drawn from ListChoices. Each turn needs a new, unpredictable seed.
func Decide(view holdem.View, moves []holdem.Move, seed uint64) holdem.Action {
	return sampleChoice(ListChoices(view, moves), seed)
}

// ListChoices returns the actions that view.Hole plays with a positive probability.
func ListChoices(view holdem.View, moves []holdem.Move) []Choice {
	if policy, ok := ComputePolicy(view, moves); ok {
		return policy.listChoices(view.Hole)
	}
	return listMultiwayChoices(&view, moves)
}

// ComputePolicy returns ListChoices for every holding, and ignores view.Hole. ok is false if more than two players
// were in the pot at the start of the street.
func ComputePolicy(view holdem.View, moves []holdem.Move) (policy Policy, ok bool) {
	history, ok := readHistory(&view, moves)
	if !ok {
		return policy, false
	}
	if view.Street == holdem.River && history.rounds[holdem.Preflop].isHeadsUp {
		return resolveRiver(getBlueprint(), history), true
	}
	return followRound(getBlueprint(), &history.rounds[view.Street]).buildPolicy(history), true
}

// Sample returns the action that Decide would return for hole and seed.
func (p Policy) Sample(hole [2]holdem.Card, seed uint64) holdem.Action {
	return sampleChoice(p.listChoices(hole), seed)
}

func (p Policy) listChoices(hole [2]holdem.Card) (choices []Choice) {
	for index, action := range p.Actions {
		if probability := p.Probabilities[index][ranges.GetIndex(hole)]; probability > 0 {
			choices = append(choices, Choice{action, probability})
		}
	}
	return choices
}

// GetOrAddVector returns the probabilities of action, which start at 0. The pointer is valid until the next call.
func (p *Policy) GetOrAddVector(action holdem.Action) *ranges.Vector {
	index := slices.Index(p.Actions, action)
	if index < 0 {
		index = len(p.Actions)
		p.Actions, p.Probabilities = append(p.Actions, action), append(p.Probabilities, ranges.Vector{})
	}
	return &p.Probabilities[index]
}

func sampleChoice(choices []Choice, seed uint64) holdem.Action {
	draw := rand.New(rand.NewPCG(seed, 0)).Float64()
	for _, choice := range choices {
		if draw -= choice.Probability; draw < 0 {
			return choice.Action
		}
	}
	return choices[len(choices)-1].Action
}
