package sandbox

import (
	_ "embed"
	"slices"
	"strings"

	"felt/protocol/holdem"
	"felt/protocol/housebot"
	"felt/protocol/solver"
)

// botOwner differs from every account id, so the bots never share a worker with an account.
const botOwner = "felt:training-bots"

// scriptBotCount is the number of training bots that need a worker.
const scriptBotCount = 3

const solverSource = "// The solver is built into the server, and has no JavaScript source.\n"

// Bot is a training bot: a strategy that is embedded in the binary.
type Bot struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Style string `json:"style"`
	// Description states the bot's playing style, but not its counter-strategy.
	Description string `json:"description"`
	// Source is only a comment if the bot is written in Go, so play a bot through GetStrategy.
	Source string `json:"-"`

	native PlayerFactory
}

var (
	//go:embed bots/tight-tina.js
	tightTina string
	//go:embed bots/calling-carl.js
	callingCarl string
	//go:embed bots/bluffing-bella.js
	bluffingBella string

	bots = []Bot{
		{"tight-tina", "Tight Tina", "rock", "Plays few hands and never bluffs. When she puts chips in, she has it.", tightTina, nil},
		{"calling-carl", "Calling Carl", "calling station", "Calls with any pair, draw or high card, whatever the price, and hardly ever raises.", callingCarl, nil},
		{"bluffing-bella", "Bluffing Bella", "bluffer", "Raises most hands and bets whenever she is checked to, with or without a hand.", bluffingBella, nil},
		{solver.ID, "Solver", "balanced", "Plays an approximate equilibrium strategy, and never adapts to its opponent.", solverSource, solverBot},
	}

	solverBot = &builtInBot{load: solver.Load, decide: solver.Decide}

	houseBots = []Bot{
		{ID: "baseline", Name: "Baseline", native: &builtInBot{decide: func(view holdem.View, _ []holdem.Move, _ uint64) holdem.Action {
			return housebot.DecideBaseline(view)
		}}},
		{ID: "montecarlo", Name: "Monte Carlo", native: &builtInBot{decide: func(view holdem.View, _ []holdem.Move, seed uint64) holdem.Action {
			return housebot.DecideMonteCarlo(view, seed)
		}}},
	}
)

// ListBots lists the training bots.
func ListBots() []Bot { return slices.Clone(bots) }

// ListOfflineBots lists the training bots and the house bots, which are not players of the arena.
func ListOfflineBots() []Bot { return slices.Concat(bots, houseBots) }

// FindBot returns the training bot with id, ignoring case.
func FindBot(id string) (Bot, bool) {
	for _, bot := range bots {
		if strings.EqualFold(bot.ID, id) {
			return bot, true
		}
	}
	return Bot{}, false
}

// GetStrategy returns the bot's Strategy.
func (b Bot) GetStrategy() Strategy {
	return Strategy{Owner: botOwner, Name: b.Name, Source: b.Source, Native: b.native}
}

// IsSolver reports whether s is the solver, whose action probabilities package solver computes.
func (s Strategy) IsSolver() bool { return s.Native == solverBot }
