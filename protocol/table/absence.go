package table

import "felt/protocol/holdem"

// Absence is what has happened to a player since it disconnected or first timed
// out. Its own action or its reconnection resets it.
type Absence struct {
	HandCount   int   `json:"absentHands,omitempty"`
	FoldCount   int   `json:"absentFolds,omitempty"`
	CheckCount  int   `json:"absentChecks,omitempty"`
	StackChange int64 `json:"absentStackChange,omitempty"`
	WasSatOut   bool  `json:"absentSatOut,omitempty"`
}

func (a *Absence) countAutoAction(kind holdem.Kind) {
	if kind == holdem.Fold {
		a.FoldCount++
	} else {
		a.CheckCount++
	}
}

// countMissedHand adds the settled hand to the Absence of each absent player.
// A timeout counts as absence too, because a dead socket is detected only later.
func (m *Match) countMissedHand() {
	for i := range m.Players {
		p := &m.Players[i]
		if !p.isSeatedHuman() || !p.Offline && p.Absence == (Absence{}) {
			continue
		}
		p.HandCount++
		if seat := m.FindSeatInHand(p.UserID); seat != holdem.NoSeat {
			p.StackChange += m.Hand.Game.GetPlayer(seat).Stack - m.GetStackAtDeal(seat)
		} else if p.Away && p.Stack > 0 {
			p.WasSatOut = true
		}
	}
}

// takeAbsence returns and resets the Absence of userID, or returns nil if it missed nothing.
func (m *Match) takeAbsence(userID string) *Absence {
	p := m.FindPlayer(userID)
	if p == nil || p.Absence == (Absence{}) {
		return nil
	}
	absence := p.Absence
	p.Absence = Absence{}
	return &absence
}
