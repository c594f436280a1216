package rooms

import (
	"slices"

	"felt/protocol/table"
)

// BuildStatus returns the game.status of m.
func BuildStatus(m *table.Match, now int64) *Status {
	standings := m.ComputeStandings()
	transfers := table.ComputeTransfers(standings)
	if m.Rules.IsTournamentTable() {
		standings, transfers = slices.DeleteFunc(standings, func(standing table.Standing) bool { return !standing.IsSeated() }), transfers[:0]
	}
	status := &Status{
		Envelope: NewEnvelope(TypeStatus, now), RoomID: m.RoomID, MatchID: m.MatchID,
		State: m.GetState(), Ending: m.Ending != "", HandNumber: m.HandNumber,
		Ledger: buildLedger(m, standings), Transfers: transfers,
	}
	for _, change := range m.Changes {
		change.Key = ""
		status.Changes = append(status.Changes, change)
	}
	if m.Ended {
		status.EndReason = m.Ending
	}
	level := m.GetBlindLevel()
	status.SmallBlind, status.BigBlind = m.Rules.ComputeBlinds(level)
	if m.Rules.BlindLevelMs > 0 {
		next := &NextBlinds{InMs: (level+1)*m.Rules.BlindLevelMs - m.PlayedMs}
		next.SmallBlind, next.BigBlind = m.Rules.ComputeBlinds(level + 1)
		if m.Hand.Open && m.Hand.BigBlind != status.BigBlind {
			next = &NextBlinds{SmallBlind: status.SmallBlind, BigBlind: status.BigBlind}
		}
		status.NextBlinds = next
	}
	if m.Hand.Open {
		status.SmallBlind, status.BigBlind = m.Hand.SmallBlind, m.Hand.BigBlind
	}
	return status
}

func buildLedger(m *table.Match, standings []table.Standing) []LedgerRow {
	rows := make([]LedgerRow, len(standings))
	for i := range standings {
		p := &standings[i].Player
		rows[i] = LedgerRow{
			UserID: p.UserID, DisplayName: p.Name, IsBot: p.Bot, BoughtIn: p.BoughtIn, Stack: p.Stack,
			Net: p.Stack - p.BoughtIn, Place: standings[i].Rank, CanRebuy: m.CanRebuy(p), Deciding: m.IsDecidingRebuy(p),
			Adjustment: p.Adjustment, TimeBankMs: m.GetTimeBankMs(p),
		}
		if p.IsSeated() {
			rows[i].SeatID, rows[i].OwesBigBlind, rows[i].WaitingForBigBlind = &p.Seat, p.OwesBigBlind, p.IsWaitingForBigBlind()
		}
	}
	return rows
}

// BuildMissed returns the game.missed that reports absence.
func BuildMissed(roomID string, absence *table.Absence, now int64) *Missed {
	return &Missed{
		Envelope: NewEnvelope(TypeMissed, now), RoomID: roomID, HandCount: absence.HandCount,
		FoldCount: absence.FoldCount, CheckCount: absence.CheckCount, StackChange: absence.StackChange, WasSatOut: absence.WasSatOut,
	}
}
