package tournament

import (
	"cmp"
	"math"

	"felt/protocol/rooms"
)

// Limits of a tournament. The tags of Settings keep all chips together within holdem.MaxChips.
const (
	MinEntrants, MaxEntrants = 2, 1000
	MaxNameLength            = 60
)

// Structure names a preset blind schedule.
type Structure string

// The preset structures.
const (
	StructureStandard Structure = "standard"
	StructureTurbo    Structure = "turbo"
	StructureDeep     Structure = "deep"
)

// Settings are what the director chooses. The gateway enforces the bounds in the tags, and Resolve fills in the defaults.
type Settings struct {
	StartStack      int64 `json:"startStack,omitempty" minimum:"2" maximum:"100000000" doc:"10,000 by default."`
	SeatsPerTable   int   `json:"seatsPerTable,omitempty" minimum:"2" maximum:"9" doc:"9 by default."`
	BlindLevelMs    int64 `json:"blindLevelMs,omitempty" minimum:"100" maximum:"86400000" doc:"The length of a level, 10 minutes by default."`
	ActionTimeoutMs int64 `json:"actionTimeoutMs,omitempty" minimum:"100" maximum:"3600000" doc:"As in a room by default."`
	TimeBankMs      int64 `json:"timeBankMs,omitempty" minimum:"0" maximum:"3600000"`
	ShowdownMs      int64 `json:"showdownMs,omitempty" minimum:"0" maximum:"30000"`

	Structure Structure `json:"structure,omitempty" enum:"standard,turbo,deep" doc:"The preset blinds, which start at about 100, 50 or 200 big blinds a stack."`
	Levels    []Level   `json:"levels,omitempty" maxItems:"100" doc:"Custom first levels. After the last, the blinds keep rising by the preset."`
	// BigBlindAnte applies to preset levels. A custom level has its own Ante.
	BigBlindAnte     bool  `json:"bigBlindAnte,omitempty" doc:"In preset levels, the big blind also posts an ante of one big blind."`
	BreakEveryLevels int   `json:"breakEveryLevels,omitempty" minimum:"0" maximum:"100"`
	BreakMs          int64 `json:"breakMs,omitempty" minimum:"0" maximum:"86400000" doc:"5 minutes by default."`

	LateRegistrationLevels int `json:"lateRegistrationLevels,omitempty" minimum:"0" maximum:"100" doc:"Registration and re-entry stay open for this many levels."`
	MaxReentries           int `json:"maxReentries,omitempty" minimum:"0" maximum:"9" doc:"For each entrant."`

	BuyIn   int64     `json:"buyIn,omitempty" minimum:"0" maximum:"100000000" doc:"For each entry, in any unit. Felt moves no money."`
	Payouts []float64 `json:"payouts,omitempty" maxItems:"1000" doc:"Percentages by place, not increasing, that sum to 100. By default about 15% of the entries are paid."`

	Chat       *bool `json:"chat,omitempty" doc:"true by default."`
	Spectators *bool `json:"spectators,omitempty" doc:"true by default."`
}

// Resolve returns s with its defaults, or an error if its fields contradict each other.
func (s Settings) Resolve(defaultActionTimeoutMs int64) (Settings, *Error) {
	s.StartStack, s.SeatsPerTable = cmp.Or(s.StartStack, 10_000), cmp.Or(s.SeatsPerTable, rooms.MaxSeats)
	s.BlindLevelMs, s.ActionTimeoutMs = cmp.Or(s.BlindLevelMs, 600_000), cmp.Or(s.ActionTimeoutMs, defaultActionTimeoutMs)
	s.Structure, s.Chat, s.Spectators = cmp.Or(s.Structure, StructureStandard), cmp.Or(s.Chat, new(true)), cmp.Or(s.Spectators, new(true))
	if s.BreakEveryLevels > 0 {
		s.BreakMs = cmp.Or(s.BreakMs, 300_000)
	}
	if s.MaxReentries > 0 && s.LateRegistrationLevels == 0 {
		return s, newFieldError("settings.maxReentries", "needs settings.lateRegistrationLevels, the levels in which re-entry is open")
	}
	for index, level := range s.Levels {
		if level.SmallBlind > level.BigBlind {
			return s, newFieldError("settings.levels", "has a smallBlind above the bigBlind in level %d", index+1)
		}
	}
	return s, checkPayouts(s.Payouts)
}

func checkPayouts(percentages []float64) *Error {
	var sum float64
	for index, percentage := range percentages {
		if percentage < minPayoutPercent || index > 0 && percentage > percentages[index-1] {
			return newFieldError("settings.payouts", "must give place %d at least %g%%, and no more than the place before it", index+1, minPayoutPercent)
		}
		sum += percentage
	}
	if len(percentages) > 0 && math.Abs(sum-100) > 0.1 {
		return newFieldError("settings.payouts", "must sum to 100, not %.6g", sum)
	}
	return nil
}

// buildRoomSettings returns the settings of every table during level.
func (s *Settings) buildRoomSettings(level Level) rooms.Settings {
	return rooms.Settings{
		MaxSeats: s.SeatsPerTable, StartStack: s.StartStack, SmallBlind: level.SmallBlind, BigBlind: level.BigBlind,
		Ante: level.Ante, BigBlindAnte: level.Ante > 0, ActionTimeoutMs: s.ActionTimeoutMs, TimeBankMs: s.TimeBankMs,
		ShowdownMs: s.ShowdownMs, Chat: *s.Chat, Spectators: *s.Spectators,
	}
}
