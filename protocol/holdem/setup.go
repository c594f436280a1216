package holdem

// MaxChips is the largest blind or ante, and the largest stack to sit down with.
const MaxChips = 1_000_000_000_000

// maxStack allows for a stack that has grown during a match. The sum of MaxSeats of them is still exact in a
// JavaScript number.
const maxStack = 1000 * MaxChips

// Setup is what a hand starts from. It is stored with a prepared deal, so its JSON names never change.
type Setup struct {
	Stacks [MaxPlayers]int64 `json:"stacks"` // 0: not dealt in
	// Button may be an empty seat (a dead button) if three or more are dealt in.
	Button     int   `json:"button"`
	SmallBlind int64 `json:"smallBlind"`
	BigBlind   int64 `json:"bigBlind"`
	// DeadSmallBlind means that nobody posts the small blind: the first seat dealt
	// in after Button posts the big blind. It requires three or more dealt in.
	DeadSmallBlind bool `json:"deadSmallBlind,omitempty"`
	// Posts are live blinds, added to any blind that the seat owes by position.
	// They do not change the order of action, and the poster may still raise.
	Posts [MaxPlayers]int64 `json:"posts"`

	// MinBet is the smallest bet and raise. 0 means the big blind.
	MinBet int64 `json:"minBet,omitempty"`
	// Antes are taken before the blinds and do not count towards a call.
	Antes [MaxPlayers]int64 `json:"antes"`
	// TrimAntes lets a player short of the ante win only that much of each
	// other ante. Otherwise all antes are dead money in the main pot.
	TrimAntes bool `json:"trimAntes,omitempty"`
	// Straddles are live blinds. Action starts to the left of the largest.
	Straddles [MaxPlayers]int64 `json:"straddles"`
	// StraddleSetsMinRaise makes the largest straddle, instead of MinBet, the smallest raise before the flop.
	StraddleSetsMinRaise bool `json:"straddleSetsMinRaise,omitempty"`
	// BombPot posts only the Antes, and has no betting before the flop.
	BombPot bool `json:"bombPot,omitempty"`
}

// FindBlindSeats returns who posts the blinds. smallBlindSeat is NoSeat if that blind is dead.
func (s *Setup) FindBlindSeats() (smallBlindSeat, bigBlindSeat int) {
	if s.DeadSmallBlind {
		return NoSeat, s.GetDealtIn().FindNext(s.Button)
	}
	return findBlindSeats(s.GetDealtIn(), s.Button)
}

// GetDealtIn returns the seats that have chips.
func (s *Setup) GetDealtIn() (seats SeatSet) {
	for seat, stack := range &s.Stacks {
		if stack > 0 {
			seats = seats.With(seat)
		}
	}
	return seats
}

func (s *Setup) validate() error {
	lowest, highest := min(s.SmallBlind, s.BigBlind, s.MinBet), max(s.SmallBlind, s.BigBlind, s.MinBet)
	for seat, stack := range &s.Stacks {
		if stack < 0 || stack > maxStack {
			return newRuleError(ErrIllegal, "a stack must be from 0 to %d", int64(maxStack))
		}
		lowest = min(lowest, s.Antes[seat], s.Straddles[seat], s.Posts[seat])
		highest = max(highest, s.Antes[seat], s.Straddles[seat], s.Posts[seat])
	}
	switch dealtIn := s.GetDealtIn(); {
	case lowest < 0 || highest > MaxChips:
		return newRuleError(ErrIllegal, "blinds and antes must be from 0 to %d", int64(MaxChips))
	case s.SmallBlind > s.BigBlind:
		return newRuleError(ErrIllegal, "the small blind must not exceed the big blind")
	case s.BigBlind == 0 && s.MinBet == 0:
		return newRuleError(ErrIllegal, "a hand needs a big blind or a minimum bet")
	case dealtIn.Len() < 2:
		return newRuleError(ErrIllegal, "a hand needs two players with chips")
	case s.Button < 0 || s.Button >= MaxPlayers:
		return newRuleError(ErrIllegal, "the button must be a seat from 0 to %d, not %d", MaxPlayers-1, s.Button)
	case dealtIn.Len() == 2 && (s.DeadSmallBlind || !dealtIn.Has(s.Button)):
		return newRuleError(ErrIllegal, "a dead button or dead small blind requires three or more players")
	}
	return nil
}
