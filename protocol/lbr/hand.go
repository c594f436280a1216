package lbr

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver"
)

const (
	bigBlind = 100
	// StackBigBlinds is both players' stack at every deal.
	StackBigBlinds = 100

	responderSeat, botSeat = 0, 1
	// modelErrorLikelihood is added to the likelihood of each action under an inexact policy, so that an action
	// which the policy does not predict leaves a range.
	modelErrorLikelihood = 0.01
)

// hand is one hand between the responder and a bot.
type hand struct {
	bot           Bot
	configuration *Configuration
	random        *rand.Rand
	game          holdem.Game
	moves         []holdem.Move
	// belief is the bot's range, and equities is the responder's equity against each holding on the current board.
	belief, equities ranges.Vector
	// luck is the sum, over the deals and the bot's actions, of the check-down value after the event minus its
	// expectation before. Each term has a mean of zero if the bot's policy is exact.
	luck float64
}

// PlayPair plays one deal from both positions, and returns an unbiased estimate of the big blinds that the responder
// wins in the two hands. The same arguments give the same result.
func PlayPair(bot Bot, configuration *Configuration, seed uint64, pairIndex int) (bigBlinds float64, err error) {
	random := rand.New(rand.NewPCG(seed, uint64(pairIndex)))
	var deckSeed holdem.Seed
	binary.LittleEndian.PutUint64(deckSeed[:], random.Uint64())
	for button := range 2 {
		h := &hand{bot: bot, configuration: configuration, random: random}
		setup := holdem.Setup{Button: button, SmallBlind: bigBlind / 2, BigBlind: bigBlind}
		setup.Stacks[responderSeat], setup.Stacks[botSeat] = StackBigBlinds*bigBlind, StackBigBlinds*bigBlind
		if err := h.game.Start(setup, holdem.Shuffle(deckSeed)); err != nil {
			return 0, err
		}
		chips, err := h.playToEnd()
		if err != nil {
			return 0, fmt.Errorf("pair %d of %q: %w", pairIndex, configuration.Name, err)
		}
		bigBlinds += chips / bigBlind
	}
	return bigBlinds, nil
}

// playToEnd returns the estimate of the responder's winnings, in chips.
func (h *hand) playToEnd() (float64, error) {
	h.belief.Fill(1)
	h.observeCards()
	for h.game.GetLiveSeats().Len() == 2 && !h.game.IsBettingOver() {
		if h.game.Advance() == holdem.DealtStreet {
			h.luck -= h.computeCheckDownValue(&h.game, &h.belief)
			h.observeCards()
			h.luck += h.computeCheckDownValue(&h.game, &h.belief)
			continue
		}
		seat := h.game.GetActor()
		var action holdem.Action
		if seat == botSeat {
			action = h.observeBot()
		} else {
			action = h.chooseResponse()
		}
		move, err := h.game.Act(seat, action)
		if err != nil {
			return 0, err
		}
		h.moves = append(h.moves, move)
	}
	if h.bot.ReducesVariance {
		return h.computeCheckDownValue(&h.game, &h.belief) - h.luck, nil
	}
	var actualHolding ranges.Vector
	actualHolding[ranges.GetIndex(h.game.GetHoleCards(botSeat))] = 1
	return h.computeCheckDownValue(&h.game, &actualHolding), nil
}

// observeCards updates belief and equities for the cards that the responder can see.
func (h *hand) observeCards() {
	hole, board := h.game.GetHoleCards(responderSeat), h.game.GetBoard()
	h.belief.RemoveCards(hole[:]...)
	h.belief.RemoveCards(board...)
	for index, weight := range &h.belief {
		if weight > 0 {
			h.equities[index] = holdem.ComputeHeadsUpEquity(hole, ranges.GetHolding(index), board)
		}
	}
}

// computeCheckDownValue returns the responder's winnings against weights if nobody raises or folds after game's state.
func (h *hand) computeCheckDownValue(game *holdem.Game, weights *ranges.Vector) float64 {
	responder, bot := game.GetPlayer(responderSeat), game.GetPlayer(botSeat)
	switch {
	case responder.Status == holdem.Folded:
		return -float64(responder.Total)
	case bot.Status == holdem.Folded:
		return float64(bot.Total)
	}
	var won, total float64
	for index, weight := range weights {
		won, total = won+weight*h.equities[index], total+weight
	}
	if total == 0 {
		return 0
	}
	return (2*won/total - 1) * float64(max(responder.Total, bot.Total))
}

// observeBot returns the bot's action, and updates belief and luck for it.
func (h *hand) observeBot() holdem.Action {
	view, policy := h.game.BuildView(botSeat), h.computeBotPolicy(&h.game, h.moves)
	var action holdem.Action
	if h.bot.Decide == nil {
		action = policy.Sample(view.Hole, h.random.Uint64())
	} else {
		action = h.bot.Decide(view, h.random.Uint64())
	}
	priorTotal := h.belief.Sum()
	var posterior ranges.Vector
	for index, candidate := range policy.Actions {
		weights, next := h.belief, h.game
		weights.Multiply(&policy.Probabilities[index])
		_, _ = next.Act(botSeat, candidate) // A policy lists only legal actions.
		// The responder could fold to a raise, which bounds the value from below.
		value := max(h.computeCheckDownValue(&next, &weights), -float64(next.GetPlayer(responderSeat).Total))
		h.luck -= weights.Sum() / priorTotal * value
		if candidate == action {
			posterior, h.luck = weights, h.luck+value
		}
	}
	for index := 0; h.bot.Decide != nil && index < len(posterior); index++ {
		posterior[index] += modelErrorLikelihood * h.belief[index]
	}
	h.belief = posterior
	return action
}

// computeBotPolicy hides the bot's cards from its policy.
func (h *hand) computeBotPolicy(game *holdem.Game, moves []holdem.Move) solver.Policy {
	view := game.BuildView(botSeat)
	view.Hole = [2]holdem.Card{holdem.UnknownCard, holdem.UnknownCard}
	return h.bot.ComputePolicy(view, moves)
}

// chooseResponse is Algorithm 1 of the paper. Values are net winnings here, and relative to a fold there.
func (h *hand) chooseResponse() holdem.Action {
	view := h.game.BuildView(responderSeat)
	best := holdem.Action{Kind: holdem.Call}
	if view.Street < h.configuration.FirstStreet {
		return best
	}
	bestValue := h.computeCheckDownValue(&h.game, &h.belief)
	if foldValue := -float64(view.Players[responderSeat].Total); view.Legal.Call > 0 && bestValue <= foldValue {
		best, bestValue = holdem.Action{Kind: holdem.Fold}, foldValue
	}
	var previousTo int64
	for _, fraction := range h.configuration.PotFractions[view.Street] {
		to := math.Round(float64(view.CurrentBet) + fraction*float64(view.Pot+view.Legal.Call))
		raise := holdem.Action{Kind: holdem.Raise, To: max(int64(min(to, float64(view.Legal.MaxTo))), view.Legal.MinTo)}
		if !view.Legal.CanRaise || raise.To == previousTo {
			continue
		}
		previousTo = raise.To
		if value := h.computeRaiseValue(raise); value > bestValue {
			best, bestValue = raise, value
		}
	}
	return best
}

// computeRaiseValue assumes that each holding of the bot that does not fold to raise calls it.
func (h *hand) computeRaiseValue(raise holdem.Action) float64 {
	next := h.game
	move, _ := next.Act(responderSeat, raise) // chooseResponse has clamped the size to the legal range.
	policy, callers := h.computeBotPolicy(&next, append(slices.Clip(h.moves), move)), h.belief
	if foldIndex := slices.Index(policy.Actions, holdem.Action{Kind: holdem.Fold}); foldIndex >= 0 {
		for index, probability := range &policy.Probabilities[foldIndex] {
			callers[index] *= 1 - probability
		}
	}
	callProbability := callers.Sum() / h.belief.Sum()
	return (1-callProbability)*float64(next.GetPlayer(botSeat).Total) + callProbability*h.computeCheckDownValue(&next, &callers)
}
