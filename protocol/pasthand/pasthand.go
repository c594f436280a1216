// Package pasthand replays a stored log into a finished hand with only the cards that one reader may see.
// It is the input of the statistics and of the PokerStars export, so neither can disclose a hidden card.
package pasthand

import (
	"errors"
	"slices"

	"felt/protocol/audit"
	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// Hand is a finished hand.
type Hand struct {
	RoomID, HandID string
	Number         int
	// StartedAt and EndedAt are Unix milliseconds.
	StartedAt, EndedAt   int64
	SmallBlind, BigBlind int64
	// ButtonSeat may be empty. SmallBlindSeat and StraddleSeat may be holdem.NoSeat, and in a bomb pot BigBlindSeat is too.
	ButtonSeat, SmallBlindSeat, BigBlindSeat, StraddleSeat int

	// Ledger has everyone who had joined the match at the deal, in the order of joining.
	Ledger  []table.Player
	DealtIn holdem.SeatSet
	Seats   [holdem.MaxSeats]Seat
	// Live are the seats that did not fold, and ShowOrder those seats if there was a showdown.
	Live      holdem.SeatSet
	ShowOrder []int
	Actions   []Action
	// Boards has the dealt cards of one board, or of two if the hand was run twice.
	Boards [][]holdem.Card
	// LastBettingStreet precedes the last street dealt if an all-in was called before the river.
	LastBettingStreet holdem.Street
	// Pots exclude an uncalled bet. The main pot is first.
	Pots   []holdem.Pot
	Awards []holdem.Award
}

// Seat is a player who was dealt in.
type Seat struct {
	UserID, DisplayName    string
	StartStack, FinalStack int64
	// Ante is the dead part of the seat's forced bets, and Blind the live part.
	Ante, Blind int64
	// HoleCards is nil unless they were shown at the showdown or IsReader is set.
	HoleCards []holdem.Card
	// IsReader is set for the reader's seat, and for every seat if the reader is an admin.
	IsReader bool
}

// Action is an applied action.
type Action struct {
	holdem.Move
	// AutoReason is empty if the player chose the action.
	AutoReason table.AutoReason
	// CanRaise reports whether the seat on turn could have raised.
	CanRaise bool
}

// ComputeTotalPot returns the sum of Pots.
func (h *Hand) ComputeTotalPot() (total int64) {
	for _, pot := range h.Pots {
		total += pot.Amount
	}
	return total
}

// ComputeWinnings returns what seat collected from all the pots.
func (h *Hand) ComputeWinnings(seat int) (winnings int64) {
	for _, award := range h.Awards {
		if award.Winners.Has(seat) {
			winnings += award.GetShare(seat)
		}
	}
	return winnings
}

// Replay returns the hand in log as reader may see it. The zero reader sees only shown cards.
func Replay(log table.Log, reader audit.Reader) (*Hand, error) {
	if log = log.GetFinishedHand(); log == nil || log[0].Kind != table.Deal {
		return nil, errors.New("log does not contain a hand from its deal to its end")
	}
	b := builder{reader: reader, hand: Hand{StartedAt: log[0].At, EndedAt: log[len(log)-1].At, Ledger: log[0].Checkpoint.Players}}
	if _, err := table.Replay(log, &b, nil); err != nil {
		return nil, err
	}
	return &b.hand, nil
}

type builder struct {
	hand     Hand
	reader   audit.Reader
	canRaise bool // after the previous event
}

// Observe implements [table.Observer].
func (b *builder) Observe(m *table.Match, event table.Event) {
	switch event.Type {
	case table.EventHandStarted:
		b.recordDeal(m)
	case table.EventActionApplied, table.EventAutoAction:
		b.hand.Actions = append(b.hand.Actions, Action{Move: event.Move, AutoReason: event.Auto, CanRaise: b.canRaise})
	case table.EventShowdown:
		b.hand.ShowOrder, b.hand.Pots = slices.Collect(m.Hand.GetShowOrder()), m.Hand.Game.AppendPots(nil)
	case table.EventSettlement:
		b.recordSettlement(&m.Hand.Game)
	default:
	}
	b.canRaise = m.Hand.Game.GetLegal().CanRaise
}

func (b *builder) recordDeal(m *table.Match) {
	h, game := &b.hand, &m.Hand.Game
	h.RoomID, h.HandID, h.Number, h.SmallBlind, h.BigBlind = m.RoomID, m.Hand.ID, m.HandNumber, m.Hand.SmallBlind, m.Hand.BigBlind
	h.DealtIn, h.ButtonSeat = game.GetDealtIn(), game.GetButton()
	h.SmallBlindSeat, h.BigBlindSeat, h.StraddleSeat = game.GetSmallBlindSeat(), game.GetBigBlindSeat(), holdem.NoSeat
	if bets := rooms.BuildHouseBets(m); bets.BombPot {
		h.SmallBlindSeat, h.BigBlindSeat = holdem.NoSeat, holdem.NoSeat
	} else if bets.Straddle != nil {
		h.StraddleSeat = bets.Straddle.SeatID
	}
	for seat := range h.DealtIn.All() {
		player, chips := m.GetPlayerAt(seat), game.GetPlayer(seat)
		h.Seats[seat] = Seat{
			UserID: player.UserID, DisplayName: player.Name, IsReader: b.reader.Admin || b.reader.UserID == player.UserID,
			StartStack: chips.Stack + chips.Total, Ante: chips.Total - chips.Bet, Blind: chips.Bet,
		}
	}
}

func (b *builder) recordSettlement(game *holdem.Game) {
	h := &b.hand
	h.Live, h.Awards = game.GetLiveSeats(), slices.Clone(game.GetAwards())
	h.Boards, h.LastBettingStreet = [][]holdem.Card{slices.Clone(game.GetBoard())}, game.GetStreet()
	if board := game.GetSecondBoard(); board != nil {
		h.Boards = append(h.Boards, slices.Clone(board))
	}
	if street, hasRunOut := game.GetRunOutStreet(); hasRunOut {
		h.LastBettingStreet = street
	}
	// The amounts come from the awards, because a bet can still be returned after the showdown event.
	showdownPots := h.Pots
	h.Pots = make([]holdem.Pot, h.Awards[len(h.Awards)-1].PotIndex+1)
	for _, award := range h.Awards {
		pot := &h.Pots[award.PotIndex]
		if pot.Amount, pot.Eligible = pot.Amount+award.Amount, h.Live; showdownPots != nil {
			pot.Eligible = showdownPots[award.PotIndex].Eligible
		}
	}
	for seat := range h.DealtIn.All() {
		h.Seats[seat].FinalStack = game.GetPlayer(seat).Stack
		if _, isShown := game.GetShownCards(seat); isShown || h.Seats[seat].IsReader {
			hole := game.GetHoleCards(seat)
			h.Seats[seat].HoleCards = hole[:]
		}
	}
}
