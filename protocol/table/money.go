package table

import (
	"cmp"
	"slices"

	"felt/protocol/holdem"
)

const (
	// MaxLedgerChanges is how many of the latest changes a match lists.
	MaxLedgerChanges = 30
	// changeRepeatWindowMs is how long a repeated TopUp or AdjustStack is recognized by its key.
	changeRepeatWindowMs = 60_000
)

// ChangeKind identifies a LedgerChange.
type ChangeKind string

// The kinds of change.
const (
	ChangeTopUp      ChangeKind = "topUp"      // UserID buys Amount
	ChangeAdjustment ChangeKind = "adjustment" // the host adds Amount, which may be negative, to the stack of UserID
	ChangeBlinds     ChangeKind = "blinds"
	ChangeClock      ChangeKind = "clock"
)

// LedgerChange is a change that is made between hands.
type LedgerChange struct {
	Kind ChangeKind `json:"kind"`
	// At is when it was requested, and HandNumber the first hand that it applies to.
	At         int64 `json:"at"`
	HandNumber int   `json:"handNumber"`
	// Pending is set until the hand in play has ended.
	Pending bool   `json:"pending,omitempty"`
	UserID  string `json:"userId,omitempty"`
	// Amount is what was requested while Pending is set, and afterwards what was applied.
	Amount          int64 `json:"amount,omitempty"`
	SmallBlind      int64 `json:"smallBlind,omitempty"`
	BigBlind        int64 `json:"bigBlind,omitempty"`
	ActionTimeoutMs int64 `json:"actionTimeoutMs,omitempty"`
	// Key identifies the request. It is not sent to clients.
	Key string `json:"key,omitempty"`
}

// GetBuyInRange returns the smallest and largest buy-in.
func (r *Rules) GetBuyInRange() (minBuyIn, maxBuyIn int64) {
	return cmp.Or(r.MinBuyIn, r.StartStack), cmp.Or(r.MaxBuyIn, r.StartStack)
}

// GetNextRules returns the rules of the next hand.
func (m *Match) GetNextRules() Rules { return *cmp.Or(m.PendingRules, &m.Rules) }

// countRemainingChips returns how many chips can be added before the sum of all buy-ins exceeds holdem.MaxChips.
func (m *Match) countRemainingChips() int64 {
	remainingChips := int64(holdem.MaxChips)
	for i := range m.Players {
		remainingChips -= m.Players[i].BoughtIn
	}
	return remainingChips
}

// addChips adds amount, limited to the chips that remain or that p has, and returns what it added. The net result of p does not change.
func (m *Match) addChips(p *Player, amount int64) int64 {
	amount = max(min(amount, m.countRemainingChips()), -p.Stack)
	p.Stack += amount
	if p.BoughtIn += amount; p.Stack > 0 {
		p.BustedIn, p.DeclinedRebuy = 0, false
	}
	return amount
}

// buyIn adds the requested amount, or StartStack for 0, clamped to the buy-in range.
func (m *Match) buyIn(p *Player, requested int64) {
	rules := m.GetNextRules()
	minBuyIn, maxBuyIn := rules.GetBuyInRange()
	m.addChips(p, min(max(cmp.Or(requested, rules.StartStack), minBuyIn), maxBuyIn))
}

// CanRebuy reports whether p may buy another stack now.
func (m *Match) CanRebuy(p *Player) bool {
	return p.Stack == 0 && m.Rules.Rebuys && m.Ending == "" && p.IsSeated() && m.countRemainingChips() > 0
}

// IsDecidingRebuy reports whether p may rebuy and has not declined.
func (m *Match) IsDecidingRebuy(p *Player) bool { return m.CanRebuy(p) && !p.DeclinedRebuy }

func (m *Match) applyRebuy(in *Input) Outcome {
	p := m.FindPlayer(in.UserID)
	switch {
	case !m.Rules.Rebuys:
		return Outcome{Err: ErrRebuysDisabled}
	case p == nil || !m.CanRebuy(p):
		return Outcome{Err: ErrRebuyNotAllowed}
	case !in.Declines:
		m.buyIn(p, in.Amount)
	case p.DeclinedRebuy:
		return Outcome{}
	default:
		p.DeclinedRebuy = true
	}
	return changedOutcome
}

func (m *Match) rebuyBots() {
	for i := range m.Players {
		if p := &m.Players[i]; p.Bot && m.CanRebuy(p) {
			m.buyIn(p, 0)
		}
	}
}

// getChipsBehind returns what p has in front of it now, which during a hand excludes its bets.
func (m *Match) getChipsBehind(p *Player) int64 {
	if seat := m.FindSeatInHand(p.UserID); m.Hand.Open && seat != holdem.NoSeat {
		return m.Hand.Game.GetPlayer(seat).Stack
	}
	return p.Stack
}

// applyStackChange queues a TopUp or an AdjustStack.
func (m *Match) applyStackChange(in *Input, kind ChangeKind) Outcome {
	p := m.FindPlayer(in.UserID)
	if p == nil {
		return Outcome{Err: ErrUnknownPlayer}
	}
	stack, pendingCount := m.getChipsBehind(p), 0
	for _, change := range m.Changes {
		if change.Kind == kind && change.UserID == in.UserID && change.Key == in.ClientActionID && in.At-change.At < changeRepeatWindowMs {
			return Outcome{}
		}
		if change.Pending {
			if pendingCount++; change.UserID == in.UserID {
				stack += change.Amount
			}
		}
	}
	switch minBuyIn, maxBuyIn := m.Rules.GetBuyInRange(); {
	case pendingCount >= MaxLedgerChanges-2: // a change of blinds and of the clock must still fit
		return Outcome{Err: ErrTooManyChanges}
	case kind == ChangeAdjustment:
		if stack+in.Amount < 0 || in.Amount > m.countRemainingChips() {
			return Outcome{Err: ErrAdjustmentOutOfRange}
		}
	case !m.Rules.Rebuys:
		return Outcome{Err: ErrRebuysDisabled}
	case m.Ending != "":
		return Outcome{Err: ErrRebuyNotAllowed}
	case stack+in.Amount > maxBuyIn:
		return Outcome{Err: ErrAboveMaxBuyIn}
	case p.Stack == 0 && stack+in.Amount < minBuyIn:
		return Outcome{Err: ErrBelowMinBuyIn}
	}
	m.addChange(LedgerChange{Kind: kind, At: in.At, Pending: true, UserID: in.UserID, Amount: in.Amount, Key: in.ClientActionID})
	return changedOutcome
}

func (m *Match) addChange(change LedgerChange) {
	if len(m.Changes) == MaxLedgerChanges {
		oldest := slices.IndexFunc(m.Changes, func(change LedgerChange) bool { return !change.Pending })
		m.Changes = slices.Delete(m.Changes, oldest, oldest+1)
	}
	if change.HandNumber = m.HandNumber + 1; m.Prepared != nil {
		change.HandNumber++
	}
	m.Changes = append(m.Changes, change)
}

// setNextRules replaces the rules from the next hand, and reports whether they differ from those already set for it.
func (m *Match) setNextRules(rules *Rules, now int64) bool {
	if rules == nil || *rules == m.GetNextRules() {
		return false
	}
	if m.PendingRules = rules; rules.IsTournamentTable() {
		return true
	}
	m.Changes = slices.DeleteFunc(m.Changes, func(change LedgerChange) bool { return change.Pending && change.UserID == "" })
	if rules.hasOtherBlinds(&m.Rules) {
		m.addChange(LedgerChange{Kind: ChangeBlinds, At: now, Pending: true, SmallBlind: rules.SmallBlind, BigBlind: rules.BigBlind})
	}
	if rules.ActionTimeoutMs != m.Rules.ActionTimeoutMs {
		m.addChange(LedgerChange{Kind: ChangeClock, At: now, Pending: true, ActionTimeoutMs: rules.ActionTimeoutMs})
	}
	return true
}

func (r *Rules) hasOtherBlinds(other *Rules) bool {
	return r.SmallBlind != other.SmallBlind || r.BigBlind != other.BigBlind || r.BlindLevelMs != other.BlindLevelMs
}

// applyPendingChanges does nothing while a hand is open or prepared.
func (m *Match) applyPendingChanges() {
	if m.isHandPending() {
		return
	}
	if rules := m.PendingRules; rules != nil {
		if rules.hasOtherBlinds(&m.Rules) {
			m.PlayedMs = 0 // the new blinds are the first level
		}
		m.Rules, m.PendingRules = *rules, nil
	}
	for i := range m.Changes {
		change := &m.Changes[i]
		if !change.Pending {
			continue
		}
		switch p := m.FindPlayer(change.UserID); change.Kind {
		case ChangeTopUp: // the player may have won the hand since
			_, maxBuyIn := m.Rules.GetBuyInRange()
			change.Amount = m.addChips(p, max(0, min(change.Amount, maxBuyIn-p.Stack)))
		case ChangeAdjustment:
			change.Amount = m.addChips(p, change.Amount)
			p.Adjustment += change.Amount
		default:
		}
		change.Pending = false
	}
}
