package rooms

import (
	"cmp"

	"felt/protocol/table"
)

// Limits of a room's settings.
const (
	MinSeats = 2
	MaxSeats = 9
	// MaxStartStack keeps a full table's chips within the 10^12 that an amount may be.
	MaxStartStack      = 100_000_000_000
	MinActionTimeoutMs = 100
	MaxActionTimeoutMs = 3_600_000
	MinBlindLevelMs    = 1000
	MaxBlindLevelMs    = 86_400_000
	MaxShowdownMs      = 30_000
	MaxBombPotEvery    = 1000
)

// Settings are what the host chooses. They are stored with the room.
type Settings struct {
	MaxSeats        int   `json:"maxSeats"`
	StartStack      int64 `json:"startStack"`
	SmallBlind      int64 `json:"smallBlind"`
	BigBlind        int64 `json:"bigBlind"`
	ActionTimeoutMs int64 `json:"actionTimeoutMs"`
	// Rebuys lets a player with no chips buy another stack, and any player top up.
	Rebuys bool `json:"rebuys"`
	// BlindLevelMs is the playing time after which the blinds rise; 0 keeps them constant.
	BlindLevelMs int64 `json:"blindLevelMs"`
	// ShowdownMs delays the next hand after a showdown, and by a third more for each street run out.
	ShowdownMs int64 `json:"showdownMs"`

	// MinBuyIn and MaxBuyIn follow StartStack while they are 0. Clients get the result of ResolveBuyIns.
	MinBuyIn int64 `json:"minBuyIn"`
	MaxBuyIn int64 `json:"maxBuyIn"`
	// JoinApproval makes the host admit each new player and each buy-in.
	JoinApproval bool `json:"joinApproval"`
	Chat         bool `json:"chat"`
	Spectators   bool `json:"spectators"`

	// These are the table.HouseRules.
	Ante         int64 `json:"ante"`
	BigBlindAnte bool  `json:"bigBlindAnte"`
	Straddle     bool  `json:"straddle"`
	RunItTwice   bool  `json:"runItTwice"`
	BombPotEvery int   `json:"bombPotEvery"`
	TimeBankMs   int64 `json:"timeBankMs"`
	RabbitHunt   bool  `json:"rabbitHunt"`
}

// NewSettings returns the defaults that do not depend on the server's configuration. A stored room without one of these fields gets its default.
func NewSettings() Settings { return Settings{MaxSeats: MaxSeats, Chat: true, Spectators: true} }

// SettingsChange holds the settings present in a request, by name. A boolean is 0 or 1.
type SettingsChange map[string]int64

// setting is one row of settingTable.
type setting struct {
	name string
	// getField returns a *bool, *int or *int64.
	getField           func(*Settings) any
	minValue, maxValue int64
}

var settingTable = []setting{
	{"startStack", func(s *Settings) any { return &s.StartStack }, 1, MaxStartStack},
	{"smallBlind", func(s *Settings) any { return &s.SmallBlind }, 1, MaxStartStack},
	{"bigBlind", func(s *Settings) any { return &s.BigBlind }, 1, MaxStartStack},
	{"actionTimeoutMs", func(s *Settings) any { return &s.ActionTimeoutMs }, MinActionTimeoutMs, MaxActionTimeoutMs},
	{"blindLevelMs", func(s *Settings) any { return &s.BlindLevelMs }, 0, MaxBlindLevelMs},
	{"showdownMs", func(s *Settings) any { return &s.ShowdownMs }, 0, MaxShowdownMs},
	{"maxSeats", func(s *Settings) any { return &s.MaxSeats }, MinSeats, MaxSeats},
	{"minBuyIn", func(s *Settings) any { return &s.MinBuyIn }, 0, MaxStartStack},
	{"maxBuyIn", func(s *Settings) any { return &s.MaxBuyIn }, 0, MaxStartStack},
	{"ante", func(s *Settings) any { return &s.Ante }, 0, MaxStartStack},
	{"bombPotEvery", func(s *Settings) any { return &s.BombPotEvery }, 0, MaxBombPotEvery},
	{"timeBankMs", func(s *Settings) any { return &s.TimeBankMs }, 0, MaxActionTimeoutMs},
	{name: "rebuys", getField: func(s *Settings) any { return &s.Rebuys }},
	{name: "joinApproval", getField: func(s *Settings) any { return &s.JoinApproval }},
	{name: "chat", getField: func(s *Settings) any { return &s.Chat }},
	{name: "spectators", getField: func(s *Settings) any { return &s.Spectators }},
	{name: "bigBlindAnte", getField: func(s *Settings) any { return &s.BigBlindAnte }},
	{name: "straddle", getField: func(s *Settings) any { return &s.Straddle }},
	{name: "runItTwice", getField: func(s *Settings) any { return &s.RunItTwice }},
	{name: "rabbitHunt", getField: func(s *Settings) any { return &s.RabbitHunt }},
}

func (s *setting) isBoolean() bool { return s.maxValue == 0 }

// ResolveBuyIns returns s with StartStack in place of a MinBuyIn or MaxBuyIn of 0.
func (s Settings) ResolveBuyIns() Settings {
	s.MinBuyIn, s.MaxBuyIn = cmp.Or(s.MinBuyIn, s.StartStack), cmp.Or(s.MaxBuyIn, s.StartStack)
	return s
}

// ApplyChange returns s with change applied, or an error if the result is inconsistent.
func (s Settings) ApplyChange(change SettingsChange, minPlayers int) (Settings, *RequestError) {
	if change == nil {
		return s, nil
	}
	previous := s.ResolveBuyIns()
	for _, setting := range settingTable {
		if value, isPresent := change[setting.name]; isPresent {
			switch field := setting.getField(&s).(type) {
			case *bool:
				*field = value != 0
			case *int:
				*field = int(value)
			case *int64:
				*field = value
			}
		}
	}
	// A client that sends back the settings that it was given keeps the buy-ins following startStack.
	if stack := previous.StartStack; [4]int64{s.MinBuyIn, s.MaxBuyIn, previous.MinBuyIn, previous.MaxBuyIn} == [4]int64{stack, stack, stack, stack} {
		s.MinBuyIn, s.MaxBuyIn = 0, 0
	}
	switch resolved := s.ResolveBuyIns(); {
	case s.MaxSeats < minPlayers:
		return s, RequestErrorf(CodeBadRequest, "settings.maxSeats must be at least %d, the players a match needs here.", minPlayers)
	case s.SmallBlind > s.BigBlind:
		return s, RequestErrorf(CodeBadRequest, "settings.smallBlind (%d) must not exceed settings.bigBlind (%d).", s.SmallBlind, s.BigBlind)
	case s.StartStack < s.BigBlind:
		return s, RequestErrorf(CodeBadRequest, "settings.startStack (%d) must cover settings.bigBlind (%d).", s.StartStack, s.BigBlind)
	case resolved.MinBuyIn < s.BigBlind:
		return s, RequestErrorf(CodeBadRequest, "settings.minBuyIn (%d) must cover settings.bigBlind (%d).", resolved.MinBuyIn, s.BigBlind)
	case resolved.MinBuyIn > resolved.MaxBuyIn:
		return s, RequestErrorf(CodeBadRequest, "settings.minBuyIn (%d) must not exceed settings.maxBuyIn (%d).", resolved.MinBuyIn, resolved.MaxBuyIn)
	}
	return s, nil
}

// BuyInRange is the range from which a joining user chooses a buy-in.
type BuyInRange struct {
	Min     int64 `json:"min"`
	Max     int64 `json:"max"`
	Default int64 `json:"default"`
}

// GetBuyInRange returns the resolved buy-in range. Its default is StartStack, clamped to the range.
func (s *Settings) GetBuyInRange() BuyInRange {
	resolved := s.ResolveBuyIns()
	return BuyInRange{Min: resolved.MinBuyIn, Max: resolved.MaxBuyIn, Default: min(max(s.StartStack, resolved.MinBuyIn), resolved.MaxBuyIn)}
}

// CheckBuyIn accepts 0, which stands for the default.
func (s *Settings) CheckBuyIn(buyIn int64) *RequestError {
	if resolved := s.ResolveBuyIns(); buyIn != 0 && (buyIn < resolved.MinBuyIn || buyIn > resolved.MaxBuyIn) {
		return RequestErrorf(CodeBadRequest, "buyIn must be from %d to %d.", resolved.MinBuyIn, resolved.MaxBuyIn).WithReason("buyInRange")
	}
	return nil
}

// BuildRules returns the rules of a match with these settings. The durations are the server's.
func (s *Settings) BuildRules(reconnectTimeoutMs, nextHandDelayMs int64) table.Rules {
	return table.Rules{
		StartStack: s.StartStack, MinBuyIn: s.MinBuyIn, MaxBuyIn: s.MaxBuyIn, Rebuys: s.Rebuys,
		SmallBlind: s.SmallBlind, BigBlind: s.BigBlind, BlindLevelMs: s.BlindLevelMs, VerifiableDeal: true,
		ActionTimeoutMs: s.ActionTimeoutMs, ShowdownMs: s.ShowdownMs, ReturnTimeoutMs: reconnectTimeoutMs, NextHandDelayMs: nextHandDelayMs,
		HouseRules: table.HouseRules{
			Ante: s.Ante, BigBlindAnte: s.BigBlindAnte, Straddle: s.Straddle, RunItTwice: s.RunItTwice,
			BombPotEvery: s.BombPotEvery, TimeBankMs: s.TimeBankMs, RabbitHunt: s.RabbitHunt,
		},
	}
}
