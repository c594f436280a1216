package arena

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	unopened    = View{Me: Chips{Stack: 5000}, Enemy: Chips{Stack: 5000}, MinRaiseTo: 100}
	facingBet   = View{Me: Chips{Stack: 5000}, Enemy: Chips{Stack: 4700, StreetBet: 300}, CurrentBet: 300, MinRaiseTo: 600}
	blindOption = View{Me: Chips{Stack: 4900, StreetBet: 100}, Enemy: Chips{Stack: 4900, StreetBet: 100}, CurrentBet: 100, MinRaiseTo: 200}
	facingAllIn = View{Me: Chips{Stack: 5000}, Enemy: Chips{StreetBet: 300}, CurrentBet: 300, MinRaiseTo: 600}
	tooShort    = View{Me: Chips{Stack: 200}, Enemy: Chips{Stack: 4700, StreetBet: 300}, CurrentBet: 300, MinRaiseTo: 200}
)

type normalizedAction struct {
	verb   Verb
	to     int
	reason AutoReason
}

func assertNormalized(t *testing.T, view View, intent Intent, expected normalizedAction) {
	t.Helper()
	verb, to, reason := NormalizeIntent(intent, &view)
	assert.Equal(t, expected, normalizedAction{verb, to, reason}, "%+v", intent)
}

func TestLegalActionsAreUnchanged(t *testing.T) {
	assertNormalized(t, unopened, Intent{Verb: Check}, normalizedAction{Check, 0, ""})
	assertNormalized(t, facingBet, Intent{Verb: Fold}, normalizedAction{Fold, 0, ""})
	assertNormalized(t, facingBet, Intent{Verb: Call}, normalizedAction{Call, 300, ""})
	assertNormalized(t, tooShort, Intent{Verb: Call}, normalizedAction{Call, 200, ""})
}

func TestRule1OnlyTheFirstActionCounts(t *testing.T) {
	var intent Intent
	assert.True(t, intent.Choose(Call))
	assert.False(t, intent.Choose(Fold))
	assertNormalized(t, facingBet, intent, normalizedAction{Call, 300, ""})
}

func TestRule2FailureChecksOrFolds(t *testing.T) {
	assertNormalized(t, unopened, Intent{}, normalizedAction{Check, 0, NoAction})
	assertNormalized(t, facingBet, Intent{}, normalizedAction{Fold, 0, NoAction})
	for _, failure := range []AutoReason{Threw, TimedOut, BudgetExhausted} {
		assertNormalized(t, blindOption, Intent{Verb: AllIn, Failure: failure}, normalizedAction{Check, 100, failure})
		assertNormalized(t, facingBet, Intent{Verb: Call, Failure: failure}, normalizedAction{Fold, 0, failure})
	}
}

func TestRule3AllInIsACallOrTheLargestRaise(t *testing.T) {
	assertNormalized(t, tooShort, Intent{Verb: AllIn}, normalizedAction{Call, 200, ""})
	assertNormalized(t, blindOption, Intent{Verb: AllIn}, normalizedAction{Raise, 5000, ""})
	assertNormalized(t, unopened, Intent{Verb: AllIn}, normalizedAction{Bet, 5000, ""})
}

func TestRule4CheckingABetFolds(t *testing.T) {
	assertNormalized(t, facingBet, Intent{Verb: Check}, normalizedAction{Fold, 0, CheckFacingBet})
}

func TestRule5FoldingOrCallingNothingChecks(t *testing.T) {
	assertNormalized(t, unopened, Intent{Verb: Fold}, normalizedAction{Check, 0, NothingToCall})
	assertNormalized(t, blindOption, Intent{Verb: Call}, normalizedAction{Check, 100, NothingToCall})
}

func TestRule6AnAmountMustBePositiveAndFinite(t *testing.T) {
	for _, amount := range []float64{0, -300, math.NaN(), math.Inf(1), math.Inf(-1)} {
		assertNormalized(t, unopened, Intent{Verb: Bet, Amount: amount}, normalizedAction{Check, 0, InvalidAmount})
		assertNormalized(t, facingAllIn, Intent{Verb: Raise, Amount: amount}, normalizedAction{Fold, 0, InvalidAmount})
	}
}

func TestRule7RaisingAnAllInCalls(t *testing.T) {
	assertNormalized(t, facingAllIn, Intent{Verb: Raise, Amount: 900}, normalizedAction{Call, 300, OpponentAllIn})
	assertNormalized(t, facingAllIn, Intent{Verb: AllIn}, normalizedAction{Call, 300, OpponentAllIn})
}

func TestRule8AmountsAreFlooredThenClamped(t *testing.T) {
	assertNormalized(t, facingBet, Intent{Verb: Raise, Amount: 700.9}, normalizedAction{Raise, 700, ""})
	assertNormalized(t, facingBet, Intent{Verb: Raise, Amount: 599.9}, normalizedAction{Raise, 600, Clamped})
	assertNormalized(t, facingBet, Intent{Verb: Raise, Amount: 0.5}, normalizedAction{Raise, 600, Clamped})
	assertNormalized(t, facingBet, Intent{Verb: Raise, Amount: 1e300}, normalizedAction{Raise, 5000, Clamped})
	assertNormalized(t, tooShort, Intent{Verb: Raise, Amount: 900}, normalizedAction{Call, 200, CannotRaise})
}

func TestRule9BetAndRaiseAreInterchangeable(t *testing.T) {
	assertNormalized(t, unopened, Intent{Verb: Raise, Amount: 250}, normalizedAction{Bet, 250, ""})
	assertNormalized(t, blindOption, Intent{Verb: Bet, Amount: 250}, normalizedAction{Raise, 250, ""})
}

func TestRule10AnUnknownActionChecksOrFolds(t *testing.T) {
	assertNormalized(t, unopened, Intent{Verb: 99}, normalizedAction{Check, 0, UnknownAction})
	assertNormalized(t, facingBet, Intent{Verb: 99}, normalizedAction{Fold, 0, UnknownAction})
}
