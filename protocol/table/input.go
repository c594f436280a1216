package table

import (
	"felt/protocol/holdem"
)

// InputKind identifies the type of an input. The values are stored, so they never change.
type InputKind string

// The inputs.
const (
	Seating     InputKind = "seating" // Occupants are now at the table, under Rules if set; UserID, if set, has just reconnected
	Deal        InputKind = "deal"    // deal a hand from Seed
	Act         InputKind = "act"     // UserID's action
	Timeout     InputKind = "timeout" // check or fold for the player on turn
	Rebuy       InputKind = "rebuy"   // UserID buys another stack, of Amount if set, or Declines to
	Pause       InputKind = "pause"
	Resume      InputKind = "resume"
	End         InputKind = "end"    // end the match for Reason, once the hand in play is over
	ResetClocks InputKind = "rewind" // restart the clocks after an outage

	TopUp       InputKind = "topUp"       // UserID buys Amount more for the next hand
	AdjustStack InputKind = "adjustStack" // Amount is added to the stack of UserID for the next hand
	UseTimeBank InputKind = "timeBank"    // extend the turn by the time bank of the player on turn
	ShowCards   InputKind = "showCards"   // UserID shows Cards after a hand
	RabbitHunt  InputKind = "rabbitHunt"  // UserID sees the undealt board after a hand
	Commit      InputKind = "commit"      // UserID makes a Commitment for the next deal
	Prepare     InputKind = "prepare"     // fix the next hand's Seed, seats and commitments
	Reveal      InputKind = "reveal"      // UserID reveals its Secret for HandNumber, and makes its next Commitment
)

// Input is one command applied to a match.
type Input struct {
	Kind InputKind `json:"kind"`
	// At is the time in Unix milliseconds.
	At     int64  `json:"at"`
	UserID string `json:"user,omitempty"`

	HandID         string      `json:"hand,omitempty"`
	TurnID         int64       `json:"turn,omitempty"`
	ClientActionID string      `json:"key,omitempty"`
	Action         holdem.Kind `json:"action,omitempty"`
	// Throttled marks an action from a user over its rate limit: it is applied if legal, and otherwise not logged.
	Throttled bool  `json:"-"`
	Amount    int64 `json:"amount,omitempty"`

	Occupants []Occupant   `json:"occupants,omitempty"`
	Seed      *holdem.Seed `json:"seed,omitempty"`
	Revision  Revision     `json:"revision,omitempty"` // of a Deal; Record sets it
	Declines  bool         `json:"declines,omitempty"`
	Reason    EndReason    `json:"reason,omitempty"`
	// AtLeastMs is the minimum time remaining on the turn clock after a Resume.
	AtLeastMs int64 `json:"atLeastMs,omitempty"`

	Rules      *Rules   `json:"rules,omitempty"`
	Cards      []string `json:"cards,omitempty"`
	HandNumber int      `json:"handNumber,omitempty"`
	Secret     string   `json:"secret,omitempty"`
	Commitment string   `json:"commitment,omitempty"`
}

// Outcome is the result of an input.
type Outcome struct {
	// Changed is set if the input altered the match, and so must be logged. That includes a rejected action that
	// consumed a Seq.
	Changed bool
	// Err is why the input was rejected, or nil.
	Err error
	// IsDuplicate is set for an action that had been applied before.
	IsDuplicate bool
	// Seq is the action's sequence number, and Version that of its event.
	Seq, Version int64
	// Absence is what a player who has just reconnected missed, or nil.
	Absence *Absence
}

// Apply applies in and every state change that follows without a player's decision or a delay. It may retain in,
// which the caller must not modify afterwards.
func (m *Match) Apply(in *Input, observer Observer) Outcome {
	if in.Kind == Act {
		if first, isDuplicate := m.Hand.findIdempotencyRecord(in); isDuplicate {
			return Outcome{IsDuplicate: true, Seq: first.seq, Version: first.version}
		}
	}
	if m.Ended && !in.Kind.IsDisclosure() {
		return Outcome{Err: ErrMatchEnded}
	}
	wasRunning := m.isClockRunning()
	outcome := m.dispatchInput(in, observer)
	if outcome.Changed && !m.Ended {
		m.countPlayingTime(in, wasRunning)
		m.applyPendingChanges()
		m.endIfOver(observer)
		m.updateIdleSince(in.At)
		m.updateRevealDeadline(in.At)
	}
	return outcome
}

func (m *Match) dispatchInput(in *Input, observer Observer) Outcome {
	switch in.Kind {
	case Act:
		return m.applyAction(in, observer)
	case Deal:
		return m.applyDeal(in, observer)
	case Timeout:
		return m.applyTimeout(in.At, observer)
	case Seating:
		return m.applySeating(in, observer)
	case Rebuy:
		return m.applyRebuy(in)
	case Pause:
		return m.setPaused(true, in.At)
	case Resume:
		return m.applyResume(in)
	case End:
		return m.endAfterHand(in)
	case ResetClocks:
		return m.resetClocks(in.At)
	case TopUp:
		return m.applyStackChange(in, ChangeTopUp)
	case AdjustStack:
		return m.applyStackChange(in, ChangeAdjustment)
	case UseTimeBank:
		return m.applyUseTimeBank(in.At)
	case ShowCards:
		return m.applyShowCards(in, observer)
	case RabbitHunt:
		return m.applyRabbitHunt(in)
	case Commit:
		return m.applyCommit(in)
	case Prepare:
		return m.applyPrepare(in)
	case Reveal:
		return m.applyReveal(in)
	default:
		return Outcome{Err: ErrInvalidInput}
	}
}

var changedOutcome = Outcome{Changed: true}

func (m *Match) emitEvent(observer Observer, event Event) {
	m.Version++
	observer.Observe(m, event)
}

func (m *Match) endAfterHand(in *Input) Outcome {
	if m.Ending != "" {
		return m.setPaused(false, in.At) // a paused last hand must still be able to finish
	}
	m.Ending = in.Reason
	m.setPaused(false, in.At)
	return changedOutcome
}

func (m *Match) endIfOver(observer Observer) {
	if m.isHandPending() {
		return
	}
	if m.Ending == "" {
		m.Ending = m.findEndReason()
	}
	if m.Ending != "" {
		m.Ended, m.Paused = true, false
		m.emitEvent(observer, Event{Type: EventMatchEnded})
	}
}
