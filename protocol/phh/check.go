package phh

import (
	"fmt"
	"math"
	"strings"
)

// NoAction is a [CheckResult]'s IllegalAction when no single action is at fault.
const NoAction = -1

// CheckResult is the outcome of replaying a hand.
type CheckResult struct {
	// Err is nil if the hand is legal and its recorded payout is correct.
	Err error
	// IllegalAction is the index of the first illegal action, or NoAction.
	IllegalAction int
	// FinalStacks is set if every action was legal. An unknown stack is +Inf.
	FinalStacks []float64
	// Rake is the part of the pot that finishing_stacks pays to nobody. FinalStacks excludes it.
	Rake float64
	// Unfinished means that the record does not determine the payout, so
	// FinalStacks excludes the chips in the pot.
	Unfinished bool
}

// Check replays a hand that [Read] returned.
func (h *History) Check() CheckResult {
	if err := h.validate(); err != nil {
		return CheckResult{Err: err, IllegalAction: NoAction}
	}
	unit := scale(1).refineFor(h.MinBet).refineFor(h.Antes...).refineFor(h.BlindsOrStraddles...).
		refineFor(h.StartingStacks...).refineForPayouts(h.FinishingStacks).refineForPayouts(h.Winnings)
	actions := make([]action, 0, 40)
	for _, text := range h.Actions {
		next := parseAction(text)
		if actions = append(actions, next); next.verb == betOrRaise {
			unit = unit.refineFor(next.amount)
		}
	}

	result := h.replayActions(actions, unit, livePost)
	if result.Err != nil && h.FinishingStacks != nil && h.hasShortPost() {
		for _, mode := range [...]postMode{deadPost, deadAndLivePost} {
			if alternative := h.replayActions(actions, unit, mode); alternative.Err == nil {
				return alternative
			}
		}
	}
	return result
}

func (h *History) replayActions(actions []action, unit scale, mode postMode) CheckResult {
	replay := replay{unit: unit, playerCount: len(h.StartingStacks), postMode: mode}
	setup, err := h.buildSetup(unit, mode)
	if err == nil {
		err = unit.annotateError(replay.hand.Start(setup))
	}
	if err != nil {
		return CheckResult{Err: err, IllegalAction: NoAction}
	}
	for i := range actions {
		if err := replay.applyAction(&actions[i]); err != nil {
			return CheckResult{Err: fmt.Errorf("%.60q: %w", h.Actions[i], err), IllegalAction: i}
		}
	}

	return h.checkPayout(&replay)
}

// checkPayout compares finishing_stacks and winnings with the replayed actions.
func (h *History) checkPayout(replay *replay) CheckResult {
	claim := newClaim(h, replay.unit)
	unpaid := replay.computeUnpaid(false)
	if claim.stackSeats != 0 && replay.canStopUnpaid() {
		for _, candidate := range [...]payout{unpaid, replay.computeUnpaid(true)} {
			if claim.matchesStacks(&candidate, &candidate.shares) {
				return h.buildUnfinishedResult(replay.unit, &candidate, nil)
			}
		}
	}
	if !replay.isPayable() {
		var err error
		if claim.stackSeats != 0 {
			err = fmt.Errorf("finishing_stacks is %s, but the actions stop early: %s", formatStacks(h.FinishingStacks), replay.describeExpectedAction())
		}
		return h.buildUnfinishedResult(replay.unit, &unpaid, err)
	}

	showdown := newShowdown(replay)
	if claim.stackSeats == 0 {
		return h.checkWinnings(&claim, &showdown, &unpaid)
	}
	if showdown.isDetermined() {
		expected := showdown.computePayout()
		if received, ok := claim.reconcileStacks(&expected); ok {
			result := h.buildResult(replay.unit, &expected, &received)
			result.Err = claim.checkRecipients(&expected)
			return result
		}
		result := h.buildResult(replay.unit, &expected, &expected.shares)
		result.Err = claim.describeMismatch(result.FinalStacks)
		return result
	}
	afterReturn := replay.computeUnpaid(true)
	for candidate := range showdown.enumeratePayouts(claim.findPaidSeats(&afterReturn)) {
		if received, ok := claim.reconcileStacks(&candidate); ok {
			return h.buildResult(replay.unit, &candidate, &received)
		}
	}
	err := fmt.Errorf("finishing_stacks is %s, but %s", formatStacks(h.FinishingStacks), showdown.describeMismatch())
	return h.buildUnfinishedResult(replay.unit, &unpaid, err)
}

// checkWinnings pays a hand that has no known finishing stack. Only the
// recipients in winnings are checked, and no rake is derived from its amounts:
// real histories leave out dead blinds and all but one share of a split pot.
func (h *History) checkWinnings(claim *claim, showdown *showdown, unpaid *payout) CheckResult {
	if !showdown.isDetermined() || !showdown.isComplete() && !claim.hasWinnings && h.FinishingStacks == nil {
		return h.buildUnfinishedResult(claim.unit, unpaid, nil)
	}
	expected := showdown.computePayout()
	if claim.findPaidLosers(&expected)&showdown.unknownSeats != 0 { // a winner whose cards were not recorded
		return h.buildUnfinishedResult(claim.unit, unpaid, nil)
	}
	result := h.buildResult(claim.unit, &expected, &expected.shares)
	result.Err = claim.checkRecipients(&expected)
	return result
}

func (h *History) buildUnfinishedResult(unit scale, unpaid *payout, err error) CheckResult {
	result := h.buildResult(unit, unpaid, &unpaid.shares)
	result.Unfinished, result.Err = true, err
	return result
}

func (h *History) buildResult(unit scale, expected *payout, received *seatChips) CheckResult {
	stacks := make([]float64, len(h.StartingStacks))
	for seat, stack := range h.StartingStacks {
		if !math.IsInf(stack, 1) {
			stack = unit.toAmount(expected.stacks[seat] + received[seat])
		}
		stacks[seat] = stack
	}
	return CheckResult{IllegalAction: NoAction, FinalStacks: stacks, Rake: unit.toAmount(expected.computeRake(unit, received))}
}

func formatStacks(stacks []float64) string {
	texts := make([]string, len(stacks))
	for i, stack := range stacks {
		texts[i] = formatAmount(stack)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
