package tournament

import "cmp"

// Level is one step of the blind schedule.
type Level struct {
	SmallBlind int64 `json:"smallBlind" minimum:"1" maximum:"100000000000"`
	BigBlind   int64 `json:"bigBlind" minimum:"1" maximum:"100000000000"`
	Ante       int64 `json:"ante,omitempty" minimum:"0" maximum:"100000000000" doc:"Posted by the big blind."`
	DurationMs int64 `json:"durationMs,omitempty" minimum:"100" maximum:"86400000" doc:"blindLevelMs by default."`
	BreakMs    int64 `json:"breakMs,omitempty" minimum:"0" maximum:"86400000" doc:"The break after this level."`
}

// preset defines a Structure.
type preset struct {
	// startBigBlinds is the least depth of the starting stack.
	startBigBlinds int64
	// smallBlinds are those from 10 to 99. The other decades are these times a power of ten.
	smallBlinds []int64
}

var presets = map[Structure]preset{
	StructureStandard: {100, []int64{10, 15, 20, 30, 40, 50, 75}},
	StructureTurbo:    {50, []int64{10, 15, 25, 40, 60}},
	StructureDeep:     {200, []int64{10, 12, 15, 20, 25, 30, 40, 50, 60, 80}},
}

// listSmallBlinds returns the preset's small blinds in ascending order, up to the first that exceeds maxValue.
func (p preset) listSmallBlinds(maxValue int64) (smallBlinds []int64) {
	for scale := int64(1); ; scale *= 10 {
		for _, base := range p.smallBlinds {
			if base*scale%10 != 0 {
				continue
			}
			if smallBlinds = append(smallBlinds, base*scale/10); base*scale/10 > maxValue {
				return smallBlinds
			}
		}
	}
}

// buildLevels returns the whole schedule. It rises until the big blind is over half of the chips of the largest field,
// because absent players whose stacks cover the blinds would fold to each other forever.
func (s *Settings) buildLevels() []Level {
	levels, preset := append([]Level{}, s.Levels...), presets[s.Structure]
	smallBlinds := preset.listSmallBlinds(s.StartStack * MaxEntrants * int64(1+s.MaxReentries) / 4)
	for index, smallBlind := range smallBlinds {
		isTooLow := index+1 < len(smallBlinds) && 2*smallBlinds[index+1]*preset.startBigBlinds <= s.StartStack
		if len(s.Levels) > 0 {
			isTooLow = 2*smallBlind <= s.Levels[len(s.Levels)-1].BigBlind
		}
		if isTooLow {
			continue
		}
		level := Level{SmallBlind: smallBlind, BigBlind: 2 * smallBlind}
		if s.BigBlindAnte {
			level.Ante = level.BigBlind
		}
		levels = append(levels, level)
	}
	for index := range levels {
		level := &levels[index]
		level.DurationMs = cmp.Or(level.DurationMs, s.BlindLevelMs)
		if s.BreakEveryLevels > 0 && (index+1)%s.BreakEveryLevels == 0 {
			level.BreakMs = cmp.Or(level.BreakMs, s.BreakMs)
		}
	}
	return levels
}

// Clock is the position in the blind schedule.
type Clock struct {
	// LevelIndex counts from 0. During a break it is the level before the break.
	LevelIndex int  `json:"levelIndex"`
	IsBreak    bool `json:"break,omitempty"`
	// RemainingMs is what was left of the level or the break at the time At, in Unix milliseconds.
	RemainingMs int64 `json:"remainingMs"`
	At          int64 `json:"at"`
}

// getLevel repeats the last level after the end of the schedule.
func (t *Tournament) getLevel(index int) Level { return t.levels[min(index, len(t.levels)-1)] }

// advanceClock counts the time up to now, if the tournament is running.
func (t *Tournament) advanceClock(now int64) {
	clock := &t.Clock
	if t.State == Running {
		clock.RemainingMs -= max(0, now-clock.At)
	}
	for clock.At = now; clock.RemainingMs <= 0; t.markAllTablesChanged() {
		breakMs := t.getLevel(clock.LevelIndex).BreakMs
		if clock.IsBreak = !clock.IsBreak && breakMs > 0; clock.IsBreak {
			clock.RemainingMs += breakMs
		} else {
			clock.LevelIndex++
			clock.RemainingMs += t.getLevel(clock.LevelIndex).DurationMs
		}
	}
}

// computeTimeToBreak returns the time from Clock.At to the start of the next break, or nil if there is none.
func (t *Tournament) computeTimeToBreak() *int64 {
	index, remainingMs := t.Clock.LevelIndex, t.Clock.RemainingMs
	for isPast := t.Clock.IsBreak; isPast || t.getLevel(index).BreakMs == 0; isPast = false {
		if index++; index >= len(t.levels) {
			return nil
		}
		remainingMs += t.levels[index].DurationMs
	}
	return &remainingMs
}
