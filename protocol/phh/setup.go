package phh

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"felt/protocol/holdem"
)

var requiredFields = []string{"variant", "antes", "blinds_or_straddles", "min_bet", "starting_stacks", "actions"}

// MaxActions is the most actions, comments included, that one hand may have.
const MaxActions = 100_000

func (h *History) validate() error {
	if h.parseErr != nil {
		return h.parseErr
	}
	if h.Variant != "NT" && slices.Contains(h.presentFields, "variant") {
		return fmt.Errorf(`variant: only "NT" (no-limit Texas hold'em) is supported, not %.20q`, h.Variant)
	}
	for _, field := range requiredFields {
		if !slices.Contains(h.presentFields, field) {
			return fmt.Errorf("%s: missing", field)
		}
	}
	switch playerCount := len(h.StartingStacks); {
	case playerCount < 2 || playerCount > holdem.MaxPlayers:
		return fmt.Errorf("starting_stacks: a hand has 2 to %d players, not %d", holdem.MaxPlayers, playerCount)
	case len(h.Antes) != playerCount:
		return fmt.Errorf("antes: %d entries for %d players", len(h.Antes), playerCount)
	case len(h.BlindsOrStraddles) != playerCount:
		return fmt.Errorf("blinds_or_straddles: %d entries for %d players", len(h.BlindsOrStraddles), playerCount)
	case h.FinishingStacks != nil && len(h.FinishingStacks) != playerCount:
		return fmt.Errorf("finishing_stacks: %d entries for %d players", len(h.FinishingStacks), playerCount)
	case h.Winnings != nil && len(h.Winnings) != playerCount:
		return fmt.Errorf("winnings: %d entries for %d players", len(h.Winnings), playerCount)
	case slices.ContainsFunc(h.Winnings, func(amount float64) bool { return !(amount >= 0 && amount <= math.MaxFloat64) }):
		return errors.New("winnings: every entry must be a finite amount of 0 or more")
	case len(h.Actions) > MaxActions:
		return fmt.Errorf("actions: more than %d", MaxActions)
	case slices.Min(h.StartingStacks) <= 0:
		return errors.New("starting_stacks: every player needs chips")
	case h.MinBet <= 0:
		return errors.New("min_bet: must be above 0")
	}
	return nil
}

// getPostingSeat returns the seat that pays index entry of antes or blinds_or_straddles, which are reversed
// heads-up. It is its own inverse.
func getPostingSeat(entry, playerCount int) int {
	if playerCount == 2 {
		return 1 - entry
	}
	return entry
}

// postMode is an interpretation of a negative blind that is smaller than the big blind.
// Histories write a missed small blind that way too, although it is dead money.
type postMode uint8

const (
	livePost        postMode = iota
	deadPost                 // the amount is dead money
	deadAndLivePost          // the amount is dead money, and a live big blind is posted with it
)

// isShortPost reports whether blind, an entry of blinds_or_straddles, is ambiguous; see postMode.
func (h *History) isShortPost(blind float64) bool {
	return blind < 0 && -blind < h.BlindsOrStraddles[1] && !h.TrimAntes
}

func (h *History) hasShortPost() bool { return slices.ContainsFunc(h.BlindsOrStraddles, h.isShortPost) }

// buildSetup assigns p1 to seat 0, so the button is the last seat.
func (h *History) buildSetup(unit scale, mode postMode) (setup holdem.Setup, err error) {
	convertAmount := func(field string, amount float64) int64 {
		chips, amountErr := unit.toWholeChips(amount)
		if amountErr != nil && err == nil {
			err = fmt.Errorf("%s: %w", field, amountErr)
		}
		return chips
	}
	playerCount := len(h.StartingStacks)
	setup.Button, setup.TrimAntes, setup.MinBet = playerCount-1, h.TrimAntes, convertAmount("min_bet", h.MinBet)
	bigBlindEntry := 1
	if playerCount > 2 && h.BlindsOrStraddles[0] > 0 && h.BlindsOrStraddles[1] <= 0 {
		setup.DeadSmallBlind, bigBlindEntry = true, 0
	}
	setup.BigBlind = convertAmount("blinds_or_straddles", max(h.BlindsOrStraddles[bigBlindEntry], 0))
	for entry, stack := range h.StartingStacks {
		setup.Stacks[entry] = unknownStack
		if !math.IsInf(stack, 1) {
			setup.Stacks[entry] = max(convertAmount("starting_stacks", stack), 1)
		}
		seat := getPostingSeat(entry, playerCount)
		setup.Antes[seat] = convertAmount("antes", h.Antes[entry])
		switch blind := convertAmount("blinds_or_straddles", math.Abs(h.BlindsOrStraddles[entry])); {
		case mode != livePost && h.isShortPost(h.BlindsOrStraddles[entry]):
			setup.Antes[seat] += blind
			if mode == deadAndLivePost {
				setup.Posts[seat] = setup.BigBlind
			}
		case h.BlindsOrStraddles[entry] < 0, entry > 1 && blind < setup.BigBlind:
			setup.Posts[seat] = blind
		case entry < bigBlindEntry:
			setup.SmallBlind = min(blind, setup.BigBlind)
			setup.Straddles[seat] = blind - setup.SmallBlind
		case entry > 1:
			setup.Straddles[seat] = blind
		}
	}
	return setup, err
}
