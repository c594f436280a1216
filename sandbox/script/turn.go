package script

import (
	"github.com/dop251/goja"

	"felt/protocol/arena"
	"felt/protocol/holdem"
)

// turn backs the three arguments of one call of onTurn. Each call gets its own,
// so a strategy may keep or change them.
type turn struct {
	strategy *Strategy
	arena.View
	past []*pastHand

	objects   [3]lazyObject
	arguments [3]goja.Value
	// Arrays, once they have been read.
	cards, board, actions, pastHands goja.Value
}

// The three views of a turn.
type (
	me    turn
	enemy turn
	game  turn
)

var (
	meKeys = []string{
		"seat", "cards", "stack", "streetBet", "committed", "isButton",
		"fold", "check", "call", "bet", "raise", "allIn", "speak",
	}
	enemyKeys = []string{"seat", "name", "stack", "streetBet", "committed", "isButton", "allIn", "lastAction"}
	gameKeys  = []string{
		"handNumber", "maxHands", "street", "board", "pot", "toCall", "currentBet", "minRaiseTo", "maxRaiseTo",
		"smallBlind", "bigBlind", "button", "actions", "pastHands",
	}
)

func (s *Strategy) newTurn(view *arena.View) *turn {
	t := &turn{strategy: s, View: *view, past: s.pastHands}
	for i, source := range [...]propertySource{(*me)(t), (*enemy)(t), (*game)(t)} {
		t.arguments[i] = t.objects[i].bindSource(s.runtime, source)
	}
	return t
}

func (*me) Keys() []string { return meKeys }

func (m *me) Get(key string) goja.Value {
	s := m.strategy
	switch key {
	case "cards":
		if m.cards == nil {
			m.cards = s.newCardArray(m.Cards[:])
		}
		return m.cards
	case "fold":
		return s.methods.fold
	case "check":
		return s.methods.check
	case "call":
		return s.methods.call
	case "bet":
		return s.methods.bet
	case "raise":
		return s.methods.raise
	case "allIn":
		return s.methods.allIn
	case "speak":
		return s.methods.speak
	}
	return (*turn)(m).getSeatField(key, m.Seat, &m.Me)
}

func (*enemy) Keys() []string { return enemyKeys }

func (e *enemy) Get(key string) goja.Value {
	switch key {
	case "name":
		return e.strategy.enemyName
	case "allIn":
		return e.strategy.runtime.ToValue(e.Enemy.Stack == 0)
	case "lastAction":
		for i := len(e.Moves) - 1; i >= 0; i-- {
			if int(e.Moves[i].Seat) != e.Seat {
				return verbNames[e.Moves[i].Verb]
			}
		}
		return goja.Null()
	}
	return (*turn)(e).getSeatField(key, 1-e.Seat, &e.Enemy)
}

func (t *turn) getSeatField(key string, seat int, chips *arena.Chips) goja.Value {
	s := t.strategy
	switch key {
	case "seat":
		return s.newNumber(seat)
	case "stack":
		return s.newNumber(chips.Stack)
	case "streetBet":
		return s.newNumber(chips.StreetBet)
	case "committed":
		return s.newNumber(chips.Committed)
	case "isButton":
		return s.runtime.ToValue(seat == arena.GetButtonSeat(t.Hand))
	}
	return nil
}

func (*game) Keys() []string { return gameKeys }

func (g *game) Get(key string) goja.Value {
	s := g.strategy
	switch key {
	case "handNumber":
		return s.newNumber(g.Hand)
	case "maxHands":
		return s.newNumber(s.setup.MaxHands)
	case "street":
		return streetNames[g.GetStreet()]
	case "pot":
		return s.newNumber(g.GetPot())
	case "toCall":
		return s.newNumber(g.GetCallAmount())
	case "currentBet":
		return s.newNumber(g.CurrentBet)
	case "minRaiseTo":
		return s.newNumber(g.MinRaiseTo)
	case "maxRaiseTo":
		return s.newNumber(g.GetMaxRaiseTo())
	case "smallBlind":
		return s.newNumber(g.SmallBlind)
	case "bigBlind":
		return s.newNumber(g.BigBlind)
	case "button":
		return s.newNumber(arena.GetButtonSeat(g.Hand))
	case "board":
		if g.board == nil {
			g.board = s.newCardArray(g.Board)
		}
		return g.board
	case "actions":
		if g.actions == nil {
			g.actions = s.newActionArray(g.Moves)
		}
		return g.actions
	case "pastHands":
		if g.pastHands == nil {
			g.pastHands = s.newArray(len(g.past), func(i int) goja.Value { return g.past[i].getObject() })
		}
		return g.pastHands
	}
	return nil
}

func (s *Strategy) newNumber(value int) goja.Value { return s.runtime.ToValue(value) }

func (s *Strategy) newArray(length int, item func(i int) goja.Value) goja.Value {
	items := make([]any, 0, arena.MaxPastHands)
	for i := range length {
		items = append(items, item(i))
	}
	return s.runtime.NewArray(items...)
}

func (s *Strategy) newCardArray(cards []holdem.Card) goja.Value {
	return s.newArray(len(cards), func(i int) goja.Value { return cardNames[cards[i]] })
}

// goja strings are independent of a runtime, so all matches share these.
var (
	cardNames   = buildNames(holdem.UnknownCard - 1)
	streetNames = buildNames(holdem.River)
	verbNames   = buildNames(arena.AllIn)
)

func buildNames[T interface {
	~uint8
	String() string
}](last T) []goja.Value {
	values := make([]goja.Value, last+1)
	for i := range values {
		var text goja.StringBuilder
		text.WriteUTF8String(T(i).String())
		values[i] = text.String()
	}
	return values
}
