package holdem

import (
	"cmp"
	"iter"
	"slices"
)

// Player is the public state of a seat.
type Player struct {
	Status Status
	Stack  int64 // chips behind
	Bet    int64 // put in on this street
	Total  int64 // put in during this hand, less an uncalled bet once it is returned
}

// Phase is what a hand is waiting for.
type Phase uint8

// The phases. The zero Hand is Finished.
const (
	Finished  Phase = iota // the pot is paid
	Betting                // a player must act
	Dealing                // the next board cards are due
	Revealing              // the board is complete, and hands must be shown or mucked
	Paying                 // the winners are known
)

// table is the state of a hand, with the betting methods and accessors that [Hand] and [Game] share.
type table struct {
	players [MaxPlayers]Player
	dead    [MaxPlayers]int64 // the part of Total that buys no share of a side pot

	dealtIn   SeatSet
	live      SeatSet // have not folded
	withChips SeatSet // live and not all-in
	acted     SeatSet // have had a turn on this street
	shown     SeatSet
	mucked    SeatSet

	button, smallBlindSeat, bigBlindSeat int
	actor                                int // meaningful while betting
	riverAggressor                       int // the last seat to bet or raise on the river, or NoSeat
	betting, unpaid                      bool
	street                               Street

	bigBlind, minBet int64
	pot              int64
	currentBet       int64
	minRaise         int64 // the size of the street's last full bet or raise

	board     [5]Card
	holes     [MaxPlayers][2]Card // of those who have shown
	muckOrder [MaxPlayers]uint8

	returnedTo int
	returned   int64
	awards     [2 * MaxPlayers]Award // a pot has one for each board
	awardCount int
}

// Hand is one hand whose cards the caller supplies step by step. The caller must ensure that no card appears
// twice.
type Hand struct{ table }

// Start begins a new hand and posts the antes and blinds.
func (h *Hand) Start(setup Setup) error { return h.startHand(&setup) }

// IsBoardDue reports whether DealBoard may come next. That is so while Dealing,
// and also for a run-out that is dealt although all but one have mucked.
func (h *Hand) IsBoardDue() bool {
	return h.unpaid && !h.betting && h.street < River && h.live.Len() > 1
}

// DealBoard ends the betting round and opens the next with its board cards,
// any of which may be [UnknownCard].
func (h *Hand) DealBoard(cards []Card) error {
	if !h.IsBoardDue() {
		return newRuleError(ErrIllegal, "no board cards are due")
	}
	next := h.street + 1
	if due := next.GetBoardSize() - h.street.GetBoardSize(); len(cards) != due {
		return newRuleError(ErrIllegal, "the %s takes %d, not %d board cards", next, due, len(cards))
	}
	h.dealBoard(cards)
	return nil
}

// Show reveals seat's hole cards. It requires IsBettingOver.
func (h *Hand) Show(seat int, hole [2]Card) error {
	if err := h.checkReveal(seat); err != nil {
		return err
	}
	if max(hole[0], hole[1]) >= UnknownCard {
		return newRuleError(ErrIllegal, "shown cards must be known")
	}
	h.showHands(seat, hole)
	return nil
}

// Muck forfeits seat's claim to the pot without showing its cards.
func (h *Hand) Muck(seat int) error {
	if err := h.checkReveal(seat); err != nil {
		return err
	}
	if h.getClaimants().Len() < 2 {
		return newRuleError(ErrIllegal, "the hand is over, and the player has won it")
	}
	h.mucked = h.mucked.With(seat)
	h.muckOrder[seat] = uint8(h.mucked.Len())
	return nil
}

// Settle pays the pots.
func (h *Hand) Settle() error {
	if h.GetPhase() != Paying {
		return newRuleError(ErrIllegal, "the hand is not ready to be paid")
	}
	if h.getClaimants().Len() > 1 && slices.Contains(h.board[:], UnknownCard) {
		return newRuleError(ErrIllegal, "a showdown cannot be evaluated with unknown board cards")
	}
	h.settlePots()
	return nil
}

// SettleByStrength pays the pots by the caller's ranking instead of the shown
// cards, for a history with unknown cards or several boards. Players who have
// neither shown nor mucked take part.
func (h *Hand) SettleByStrength(strengths *Strengths) error {
	if phase := h.GetPhase(); phase != Paying && phase != Revealing {
		return newRuleError(ErrIllegal, "the hand is not ready to be paid")
	}
	h.payPots(*strengths)
	return nil
}

// GetClaimants returns the players who have neither folded nor mucked.
func (h *Hand) GetClaimants() SeatSet { return h.getClaimants() }

func (h *Hand) checkReveal(seat int) error {
	switch {
	case !h.IsBettingOver():
		return newRuleError(ErrIllegal, "cards are shown or mucked only when all betting is over")
	case !h.live.Has(seat):
		return newRuleError(ErrIllegal, "the player has folded")
	case (h.shown | h.mucked).Has(seat):
		return newRuleError(ErrIllegal, "the player has already shown or mucked")
	case !h.unpaid:
		return newRuleError(ErrIllegal, "the hand is over")
	}
	return nil
}

func (t *table) startHand(setup *Setup) error {
	if err := setup.validate(); err != nil {
		return err
	}
	dealtIn := setup.GetDealtIn()
	*t = table{}
	t.dealtIn, t.live, t.withChips = dealtIn, dealtIn, dealtIn
	t.button, t.riverAggressor, t.unpaid = setup.Button, NoSeat, true
	t.smallBlindSeat, t.bigBlindSeat = setup.FindBlindSeats()
	t.bigBlind, t.minBet = setup.BigBlind, cmp.Or(setup.MinBet, setup.BigBlind)
	for seat := range dealtIn.All() {
		t.players[seat] = Player{Status: Active, Stack: setup.Stacks[seat]}
	}
	if setup.Antes != [MaxPlayers]int64{} {
		t.takeAntes(setup)
	}
	if !setup.BombPot {
		t.passTurn(t.postBlinds(setup))
	}
	return nil
}

func (t *table) takeAntes(setup *Setup) {
	for seat := range t.dealtIn.All() {
		t.commitChips(seat, setup.Antes[seat])
	}
	if setup.TrimAntes {
		t.returnUncalledBet()
	}
	for seat := range t.dealtIn.All() {
		if !setup.TrimAntes {
			t.dead[seat] = t.players[seat].Bet
		}
		t.players[seat].Bet = 0
	}
}

// postBlinds returns the seat that acts last before the flop.
func (t *table) postBlinds(setup *Setup) (last int) {
	if t.smallBlindSeat != NoSeat {
		t.commitChips(t.smallBlindSeat, setup.SmallBlind)
	}
	t.commitChips(t.bigBlindSeat, setup.BigBlind)
	// The amount to call is a full big blind, even if the big blind is short.
	t.currentBet, t.minRaise = setup.BigBlind, t.minBet

	last = t.bigBlindSeat
	if setup.BigBlind == 0 {
		last = t.button
	}
	largest := int64(1)
	for seat, left := t.bigBlindSeat, t.dealtIn.Len(); left > 0; left-- {
		seat = t.dealtIn.FindNext(seat)
		straddle := setup.Straddles[seat]
		if straddle >= largest {
			last, largest = seat, straddle
		}
		if extra := straddle + setup.Posts[seat]; extra > 0 {
			t.commitChips(seat, extra)
			t.currentBet = max(t.currentBet, t.players[seat].Bet)
		}
	}
	if setup.StraddleSetsMinRaise {
		t.minRaise = max(t.minRaise, largest)
	}
	return last
}

func (t *table) dealBoard(cards []Card) {
	t.endRound()
	copy(t.board[t.street.GetBoardSize():], cards)
	t.street++
	t.passTurn(t.button)
}

func (t *table) showHands(seat int, hole [2]Card) {
	t.shown, t.holes[seat] = t.shown.With(seat), hole
}

// getClaimants returns the players who can still win.
func (t *table) getClaimants() SeatSet { return t.live &^ t.mucked }

// GetPhase returns what the hand is waiting for.
func (t *table) GetPhase() Phase {
	switch {
	case t.betting:
		return Betting
	case !t.unpaid:
		return Finished
	case t.getClaimants().Len() < 2:
		return Paying
	case t.street < River:
		return Dealing
	case t.getClaimants()&^t.shown != 0:
		return Revealing
	}
	return Paying
}

// IsBettingOver reports whether nobody will act again in this hand. If board
// cards are still due then, they are an all-in run-out.
func (t *table) IsBettingOver() bool {
	return !t.betting && (t.street == River || t.withChips.Len() < 2)
}

// IsDone reports whether the pot is paid, or no hand was ever started.
func (t *table) IsDone() bool { return !t.unpaid }

// GetStreet returns the last street dealt.
func (t *table) GetStreet() Street { return t.street }

// GetBoard returns the dealt board cards. The slice aliases the hand's state.
func (t *table) GetBoard() []Card {
	size := t.street.GetBoardSize()
	return t.board[:size:size]
}

// GetPot returns every chip put in, this street's too, and 0 once they are paid.
func (t *table) GetPot() int64 { return t.pot }

// GetCurrentBet returns the street total that a call must match.
func (t *table) GetCurrentBet() int64 { return t.currentBet }

// GetButton returns the dealer's seat, which is not dealt in if the button is dead.
func (t *table) GetButton() int { return t.button }

// GetSmallBlindSeat returns who posted the small blind, or NoSeat if it is dead.
func (t *table) GetSmallBlindSeat() int { return t.smallBlindSeat }

// GetBigBlindSeat returns who posted the big blind.
func (t *table) GetBigBlindSeat() int { return t.bigBlindSeat }

// GetDealtIn returns everyone who was dealt in.
func (t *table) GetDealtIn() SeatSet { return t.dealtIn }

// GetLiveSeats returns everyone who was dealt in and has not folded.
func (t *table) GetLiveSeats() SeatSet { return t.live }

// GetShowOrder yields the live seats in showdown order: clockwise from the last
// seat to bet or raise on the river, or else from the first seat after the button.
func (t *table) GetShowOrder() iter.Seq[int] {
	previousSeat := t.button
	if t.riverAggressor != NoSeat {
		previousSeat = t.riverAggressor - 1
	}
	return t.live.IterateClockwiseAfter(previousSeat)
}

// GetPlayer returns a seat's public state, which is zero unless it was dealt in.
func (t *table) GetPlayer(seat int) Player {
	if !t.dealtIn.Has(seat) {
		return Player{}
	}
	return t.players[seat]
}

// GetShownCards returns a seat's cards if it has shown them.
func (t *table) GetShownCards(seat int) ([2]Card, bool) {
	if !t.shown.Has(seat) {
		return [2]Card{UnknownCard, UnknownCard}, false
	}
	return t.holes[seat], true
}
