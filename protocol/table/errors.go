package table

import "errors"

// Outcome.Err is one of these, or an error of package holdem for an illegal action.
var (
	ErrMatchEnded      = errors.New("the match has ended")
	ErrMatchPaused     = errors.New("the match is paused")
	ErrStaleTurn       = errors.New("handId and turnId are not those of the current turn")
	ErrNotYourTurn     = errors.New("the user is not on turn")
	ErrRaiseCapped     = errors.New("the hand has reached its limit on actions with raises")
	ErrRebuysDisabled  = errors.New("the rules allow no rebuys")
	ErrRebuyNotAllowed = errors.New("the player has chips, has left, or the match is ending")
	ErrInvalidInput    = errors.New("the input is not valid in this state")

	ErrUnknownPlayer        = errors.New("the user is not in the ledger")
	ErrAboveMaxBuyIn        = errors.New("the top-up would take the stack above MaxBuyIn")
	ErrBelowMinBuyIn        = errors.New("the top-up would leave an empty stack below MinBuyIn")
	ErrAdjustmentOutOfRange = errors.New("the adjustment would make the stack negative, or the sum of all stacks too large")
	ErrTooManyChanges       = errors.New("too many changes are pending")
	ErrHandNotOver          = errors.New("the hand is in play, or is not the latest")
	ErrNotOwnCard           = errors.New("the card was not dealt to the user")
	ErrRabbitHuntDisabled   = errors.New("the rules allow no rabbit hunt")
	ErrNoCommitment         = errors.New("the user has no commitment in that hand")
	ErrSecretMismatch       = errors.New("the secret does not match the commitment")
)
