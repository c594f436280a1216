package table

// timeBankRefillHands is the number of hands in which an empty time bank refills.
const timeBankRefillHands = 20

// GetTimeBankMs returns the time that p has left in its bank.
func (m *Match) GetTimeBankMs(p *Player) int64 { return max(0, m.Rules.TimeBankMs-p.TimeBankUsedMs) }

// IsUsingTimeBank reports whether the turn's deadline includes the time bank.
func (m *Match) IsUsingTimeBank() bool { return m.clock.timeBankUser != nil }

func (m *Match) canUseTimeBank() bool {
	p := m.GetPlayerAt(m.GetActor())
	return p != nil && !m.IsUsingTimeBank() && !p.Bot && m.GetTimeBankMs(p) > 0
}

func (m *Match) applyUseTimeBank(now int64) Outcome {
	if !m.canUseTimeBank() {
		return Outcome{Err: ErrInvalidInput}
	}
	seat := m.GetActor()
	m.clock.timeBankUser, m.clock.turnEndsAt = &seat, now+m.GetTimeBankMs(m.GetPlayerAt(seat))
	return changedOutcome
}

// chargeTimeBank ends the use of a time bank, if there is one, and leaves in it the time until the deadline.
func (m *Match) chargeTimeBank(now int64) {
	if seat := m.clock.timeBankUser; seat != nil {
		m.GetPlayerAt(*seat).TimeBankUsedMs = m.Rules.TimeBankMs - max(0, m.clock.turnEndsAt-m.getClockTime(now))
		m.clock.timeBankUser = nil
	}
}

func (p *Player) refillTimeBank(rules *Rules) {
	p.TimeBankUsedMs = max(0, min(p.TimeBankUsedMs, rules.TimeBankMs)-max(1, rules.TimeBankMs/timeBankRefillHands))
}
