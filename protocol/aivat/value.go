package aivat

import (
	"context"
	"math"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
)

// The coefficients of the value function are a least-squares fit to five strategies' hands against the solver at 100
// big blinds. They affect only the variance of an estimate.
const (
	// foldShare is the part of the gain from folding a losing call that a player realizes.
	foldShare = 0.55
	// strongHandGain and marginalHandLoss model the betting that is still to come.
	strongHandGain, marginalHandLoss = 1.9, 0.55
	dealEquityGain, premiumHandGain  = 2, 26
)

// position is what the value function reads of a hand. Amounts are in chips.
type position struct {
	// hasFold means that the hand is over, and then foldResult is exact.
	hasFold    bool
	foldResult float64
	// stake is what each player has put in once the last bet is called.
	stake float64
	// call is what the player must add to reach stake, and behind is the effective stack after that.
	call, behind float64
	// isOver is true if nobody will act again.
	isOver bool
}

func readPosition(game *holdem.Game, seat int) position {
	player, opponent := game.GetPlayer(seat), game.GetPlayer(1-seat)
	switch {
	case player.Status == holdem.Folded:
		return position{hasFold: true, foldResult: -float64(min(player.Total, opponent.Total))}
	case opponent.Status == holdem.Folded:
		return position{hasFold: true, foldResult: float64(min(player.Total, opponent.Total))}
	}
	effectiveStack := min(player.Total+player.Stack, opponent.Total+opponent.Stack)
	stake := min(max(player.Total, opponent.Total), effectiveStack)
	return position{
		stake: float64(stake), call: float64(max(0, stake-player.Total)), behind: float64(effectiveStack - stake),
		isOver: game.IsBettingOver(),
	}
}

// estimateValue returns the chips that the player expects to win with equity. It is exact if the betting is over.
func (p position) estimateValue(equity float64) float64 {
	if p.hasFold {
		return p.foldResult
	}
	value := p.stake * (2*equity - 1)
	if p.isOver {
		return value
	}
	if p.call > 0 {
		value += foldShare * max(0, p.call-p.stake-value)
	}
	pot, squaredEquity := 2*p.stake, equity*equity
	futureBet := pot * p.behind / (pot + p.behind) // It is about the pot with deep stacks, and 0 with none.
	return value + futureBet*(strongHandGain*squaredEquity*squaredEquity-marginalHandLoss*equity)
}

// computeDealLuck returns Estimator.dealLuck for a deck of cards, in big blinds.
func computeDealLuck(cards []holdem.Card) *ranges.Vector {
	weights := buildUniformRange(cards)
	luck, _ := ranges.ComputeEquities(context.Background(), nil, &weights, 0, 0) // Only cancellation is an error.
	var mean float64
	for index, equity := range luck {
		luck[index] = estimateDealValue(equity)
		mean += weights[index] * luck[index]
	}
	for index := range luck {
		luck[index] -= mean
	}
	return luck
}

// estimateDealValue returns the value in big blinds, up to a constant, of a holding with equity against any two cards.
func estimateDealValue(equity float64) float64 {
	return dealEquityGain*equity + premiumHandGain*math.Pow(equity, 8)
}
