package arena

import (
	"math"

	"felt/protocol/holdem"
)

// Verb is an action method of a strategy, or the action that it led to.
type Verb uint8

// The verbs. A played action is never NoVerb or AllIn.
const (
	NoVerb Verb = iota
	Fold
	Check
	Call
	Bet
	Raise
	AllIn
)

// String is the verb's name in JavaScript and in replays.
func (v Verb) String() string {
	if v > AllIn {
		return "unknown"
	}
	return [...]string{"none", "fold", "check", "call", "bet", "raise", "allIn"}[v]
}

// AutoReason is the reason why the engine changed an action.
type AutoReason string

// Reasons for which a decision is discarded: the seat checks or folds.
const (
	NoAction        AutoReason = "no_action"
	Threw           AutoReason = "exception"
	TimedOut        AutoReason = "timeout"
	BudgetExhausted AutoReason = "budget_exhausted"
	HardStopped     AutoReason = "hard_stop"
	Retired         AutoReason = "retired"
	InvalidAmount   AutoReason = "invalid_amount"
	UnknownAction   AutoReason = "unknown_action"
)

// Reasons for which a decision becomes the nearest legal one.
const (
	CheckFacingBet AutoReason = "check_facing_bet"
	NothingToCall  AutoReason = "nothing_to_call"
	OpponentAllIn  AutoReason = "opponent_all_in"
	CannotRaise    AutoReason = "cannot_raise"
	Clamped        AutoReason = "clamped"
)

// Intent is the action that a strategy requested on one turn.
type Intent struct {
	Verb   Verb
	Amount float64
	// Failure, when set, overrides the verb.
	Failure AutoReason
	Speech  string
}

// NewIntent converts an action of the rules engine.
func NewIntent(action holdem.Action) Intent {
	verbs := [...]Verb{holdem.Fold: Fold, holdem.Check: Check, holdem.Call: Call, holdem.Raise: Raise, holdem.AllIn: AllIn}
	return Intent{Verb: verbs[action.Kind], Amount: float64(action.To)}
}

// Choose records a call of an action method, and reports whether it counts:
// only the first of a turn does.
func (i *Intent) Choose(verb Verb) bool {
	if i.Verb != NoVerb {
		return false
	}
	i.Verb = verb
	return true
}

// NormalizeIntent converts intent to a legal action. It returns the seat's resulting
// street total, and a reason if the action differs from intent.
func NormalizeIntent(intent Intent, view *View) (verb Verb, to int, reason AutoReason) {
	canCheck := view.GetCallAmount() == 0
	switch {
	case intent.Failure != "":
		return checkOrFold(view, intent.Failure)
	case intent.Verb == NoVerb:
		return checkOrFold(view, NoAction)
	case intent.Verb == Check && !canCheck:
		return checkOrFold(view, CheckFacingBet)
	case (intent.Verb == Fold || intent.Verb == Call) && canCheck:
		return checkOrFold(view, NothingToCall)
	case intent.Verb == Fold, intent.Verb == Check:
		return checkOrFold(view, "")
	case intent.Verb == Call:
		return checkOrCall(view, "")
	case intent.Verb == AllIn && view.GetCallAmount() >= view.Me.Stack:
		return checkOrCall(view, "")
	case intent.Verb == AllIn:
		return normalizeRaise(view, float64(view.GetMaxRaiseTo()))
	case intent.Verb == Bet, intent.Verb == Raise:
		return normalizeRaise(view, intent.Amount)
	}
	return checkOrFold(view, UnknownAction)
}

func checkOrFold(view *View, reason AutoReason) (Verb, int, AutoReason) {
	if view.GetCallAmount() == 0 {
		return Check, view.Me.StreetBet, reason
	}
	return Fold, view.Me.StreetBet, reason
}

func checkOrCall(view *View, reason AutoReason) (Verb, int, AutoReason) {
	if view.GetCallAmount() == 0 {
		return Check, view.Me.StreetBet, reason
	}
	return Call, min(view.CurrentBet, view.GetMaxRaiseTo()), reason
}

func normalizeRaise(view *View, amount float64) (verb Verb, to int, reason AutoReason) {
	if math.IsNaN(amount) || math.IsInf(amount, 0) || amount <= 0 {
		return checkOrFold(view, InvalidAmount)
	}
	if view.Enemy.Stack == 0 {
		return checkOrCall(view, OpponentAllIn)
	}
	requested := math.Floor(amount)
	to = int(min(max(requested, float64(view.MinRaiseTo)), float64(view.GetMaxRaiseTo())))
	if to <= view.CurrentBet {
		return checkOrCall(view, CannotRaise)
	}
	if float64(to) != requested {
		reason = Clamped
	}
	if view.CurrentBet == 0 {
		return Bet, to, reason
	}
	return Raise, to, reason
}
