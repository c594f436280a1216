package holdem

// Game is one hand dealt from a deck. It holds every player's cards, so give
// players a [View] and never the Game.
type Game struct {
	table
	cards DealtCards
	// hasRunOut is set once board cards have been dealt with no betting left; runOutFrom is the street before them.
	hasRunOut, runsTwice bool
	runOutFrom           Street
}

// DealtCards is every card that a Game can use, including undealt streets.
type DealtCards struct {
	Holes [MaxSeats][2]Card
	// A second run uses only the cards of SecondBoard that follow the shared ones.
	Board, SecondBoard [5]Card
}

// Step is what [Game.Advance] did.
type Step uint8

// The dealer's steps.
const (
	Waiting     Step = iota // nothing: a player must act
	DealtStreet             // dealt the flop, turn or river
	ShowedDown              // revealed the hole cards of the live seats
	Settled                 // paid the pots
	Over                    // nothing: the hand is done
)

// Start begins a new hand: it posts the blinds and deals. Cards go round twice,
// one at a time from the button's left, and the next five are the board; none
// is burnt. The blinds alone may put players all-in, so call Advance next.
func (g *Game) Start(setup Setup, deck Deck) error {
	if newCardSet(deck[:]) != 1<<deckSize-1 {
		return newRuleError(ErrIllegal, "the deck must hold each card once")
	}
	var cards DealtCards
	dealtIn, seat := setup.GetDealtIn()&(1<<MaxSeats-1), min(max(setup.Button, 0), MaxPlayers)
	playerCount := dealtIn.Len()
	for index := range playerCount {
		seat = dealtIn.FindNext(seat)
		cards.Holes[seat] = [2]Card{deck[index], deck[playerCount+index]}
	}
	cards.Board, cards.SecondBoard = [5]Card(deck[2*playerCount:]), [5]Card(deck[2*playerCount+5:])
	return g.StartDealt(&setup, &cards)
}

// StartDealt is Start for cards that the caller has assigned. They must all differ.
func (g *Game) StartDealt(setup *Setup, cards *DealtCards) error {
	if setup.GetDealtIn()>>MaxSeats != 0 {
		return newRuleError(ErrIllegal, "a game has at most %d seats", MaxSeats)
	}
	if err := g.startHand(setup); err != nil {
		return err
	}
	g.cards, g.hasRunOut, g.runsTwice, g.runOutFrom = *cards, false, false, Preflop
	return nil
}

// IsRunOutNext reports whether the next Advance starts to deal the rest of the board after a called all-in.
func (g *Game) IsRunOutNext() bool {
	return !g.hasRunOut && g.GetPhase() == Dealing && g.IsBettingOver()
}

// RunTwice makes a second board decide half of every pot. Call it only while IsRunOutNext.
func (g *Game) RunTwice() {
	g.runsTwice = true
	copy(g.cards.SecondBoard[:], g.GetBoard())
}

// GetRunOutStreet returns the street on which an all-in ended the betting, if that was before the river.
func (g *Game) GetRunOutStreet() (street Street, hasRunOut bool) { return g.runOutFrom, g.hasRunOut }

// GetSecondBoard returns nil unless the hand is run twice and the first board is complete.
func (g *Game) GetSecondBoard() []Card {
	if !g.runsTwice || g.street < River {
		return nil
	}
	return g.cards.SecondBoard[:]
}

// GetFullBoard returns the first board with its undealt cards. Like GetHoleCards, it is not public.
func (g *Game) GetFullBoard() []Card { return g.cards.Board[:] }

// Advance performs one dealer step, so that the caller can inspect the state after each. Call it until it returns
// Waiting or Over.
func (g *Game) Advance() Step {
	switch g.GetPhase() {
	case Betting:
		return Waiting
	case Dealing:
		if g.IsRunOutNext() {
			g.hasRunOut, g.runOutFrom = true, g.street
		}
		g.dealBoard(g.cards.Board[g.street.GetBoardSize():(g.street + 1).GetBoardSize()])
		return DealtStreet
	case Revealing:
		for seat := range g.live.All() {
			g.showHands(seat, g.cards.Holes[seat])
		}
		return ShowedDown
	case Paying:
		if g.runsTwice {
			g.payPots(g.evaluateShownHands(&g.board), g.evaluateShownHands(&g.cards.SecondBoard))
		} else {
			g.settlePots()
		}
		return Settled
	default:
		return Over
	}
}

// GetHoleCards returns seat's hole cards, whether or not they were shown. They are [UnknownCard] for a seat that
// was not dealt in.
func (g *Game) GetHoleCards(seat int) [2]Card {
	if !g.dealtIn.Has(seat) {
		return [2]Card{UnknownCard, UnknownCard}
	}
	return g.cards.Holes[seat]
}

// View is the state visible to one seat. It has no field for another seat's cards or for the rest of the deck.
type View struct {
	Seat       int
	Hole       [2]Card
	Street     Street
	Pot        int64
	CurrentBet int64
	Button     int
	BigBlind   int64
	Players    [MaxSeats]Player
	Legal      Legal // zero unless OnTurn
	OnTurn     bool

	board [5]Card
}

// GetBoard returns the dealt board cards.
func (v View) GetBoard() []Card { return v.board[:v.Street.GetBoardSize()] }

// BuildView returns the hand as seat sees it.
func (g *Game) BuildView(seat int) (view View) {
	view.Seat, view.Hole = seat, g.GetHoleCards(seat)
	view.Street, view.board = g.street, g.board
	view.Pot, view.CurrentBet = g.pot, g.currentBet
	view.Button, view.BigBlind = g.button, g.bigBlind
	view.Players = [MaxSeats]Player(g.players[:])
	if g.betting && seat == g.actor {
		view.OnTurn, view.Legal = true, g.GetLegal()
	}
	return view
}
