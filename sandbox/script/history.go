package script

import (
	"github.com/dop251/goja"

	"felt/protocol/arena"
)

// pastHand backs an item of game.pastHands. It is the same object on every turn.
type pastHand struct {
	strategy *Strategy
	*arena.PastHand
	lazy lazyObject
	// Arrays, once they have been read.
	board, net, actions, reveals goja.Value
}

// action backs an item of game.actions, or of a past hand's.
type action struct {
	arena.Move
	lazy lazyObject
}

var (
	pastHandKeys = []string{"n", "button", "winner", "pot", "board", "net", "endedBy", "actions", "reveals"}
	actionKeys   = []string{"seat", "street", "action", "to", "allIn"}
)

func (h *pastHand) getObject() goja.Value {
	if h.lazy.object == nil {
		h.lazy.bindSource(h.strategy.runtime, h)
	}
	return h.lazy.object
}

func (*pastHand) Keys() []string { return pastHandKeys }

func (h *pastHand) Get(key string) goja.Value {
	s := h.strategy
	switch key {
	case "n":
		return s.newNumber(h.N)
	case "button":
		return s.newNumber(arena.GetButtonSeat(h.N))
	case "winner":
		if h.Winner == arena.Split {
			return goja.Null()
		}
		return s.newNumber(h.Winner)
	case "pot":
		return s.newNumber(h.Pot)
	case "endedBy":
		return s.runtime.ToValue(h.GetEndReason())
	case "board":
		if h.board == nil {
			h.board = s.newCardArray(h.Board)
		}
		return h.board
	case "net":
		if h.net == nil {
			h.net = s.runtime.NewArray(h.GetNet(0), h.GetNet(1))
		}
		return h.net
	case "actions":
		if h.actions == nil {
			h.actions = s.newActionArray(h.Moves)
		}
		return h.actions
	case "reveals":
		if len(h.Reveals) == 0 {
			return goja.Null()
		}
		if h.reveals == nil {
			h.reveals = s.newArray(len(h.Reveals), h.newReveal)
		}
		return h.reveals
	}
	return nil
}

func (h *pastHand) newReveal(seat int) goja.Value {
	reveal := h.strategy.runtime.NewObject()
	setProperty(reveal, "seat", seat)
	setProperty(reveal, "cards", h.strategy.newCardArray(h.Reveals[seat][:]))
	return reveal
}

func (s *Strategy) newActionArray(moves []arena.Move) goja.Value {
	actions := make([]action, len(moves))
	return s.newArray(len(moves), func(i int) goja.Value {
		actions[i].Move = moves[i]
		return actions[i].lazy.bindSource(s.runtime, &actions[i])
	})
}

func (*action) Keys() []string { return actionKeys }

func (a *action) Get(key string) goja.Value {
	switch key {
	case "seat":
		return a.lazy.runtime.ToValue(int(a.Seat))
	case "street":
		return streetNames[a.Street]
	case "action":
		return verbNames[a.Verb]
	case "to":
		return a.lazy.runtime.ToValue(a.To)
	case "allIn":
		return a.lazy.runtime.ToValue(a.AllIn)
	}
	return nil
}
