package holdem

// Action is a player's requested action. A Call with nothing to call is a check, and a Fold is always legal.
type Action struct {
	Kind Kind
	To   int64 // for a Raise, which is also the first bet: the street total to reach
}

// Move is the result of an applied Action.
type Move struct {
	Seat   int
	Street Street
	Kind   Kind  // Fold, Check, Call or Raise
	To     int64 // the seat's street total afterwards
	AllIn  bool
}

// Legal is what the player on turn may do besides folding and calling.
type Legal struct {
	Call         int64 // chips to add, capped by the stack; 0 means a check is free
	CanRaise     bool
	MinTo, MaxTo int64 // bounds of a Raise, or 0; MinTo is capped at MaxTo
	CanAllIn     bool
}

// GetActor returns the seat that must act, or NoSeat.
func (t *table) GetActor() int {
	if !t.betting {
		return NoSeat
	}
	return t.actor
}

// GetLegal returns the actor's choices, which are zero if nobody must act.
func (t *table) GetLegal() Legal {
	if !t.betting {
		return Legal{}
	}
	player := &t.players[t.actor]
	callAmount := t.currentBet - player.Bet
	if player.Stack <= callAmount {
		return Legal{Call: player.Stack, CanAllIn: true}
	}
	legal := Legal{Call: callAmount, CanAllIn: t.isReopened()}
	if legal.CanAllIn && t.canRaiseBeCalled() {
		legal.CanRaise = true
		legal.MaxTo = player.Bet + player.Stack
		legal.MinTo = min(t.currentBet+t.minRaise, legal.MaxTo)
	}
	return legal
}

// isReopened reports whether the actor has yet to act on this street, or faces at
// least a full raise since doing so.
func (t *table) isReopened() bool {
	return !t.acted.Has(t.actor) || t.currentBet-t.players[t.actor].Bet >= t.minRaise
}

// canRaiseBeCalled reports whether an opponent has chips beyond the highest bet.
func (t *table) canRaiseBeCalled() bool {
	highest := t.currentBet
	if highest == t.bigBlind && t.street == Preflop {
		highest = t.findHighestBet(t.dealtIn) // the big blind may be short
	}
	for seat := range t.withChips.Without(t.actor).All() {
		if opponent := &t.players[seat]; opponent.Bet+opponent.Stack > highest {
			return true
		}
	}
	return false
}

// Act applies action for seat. On an error the state is unchanged.
func (t *table) Act(seat int, action Action) (Move, error) {
	if !t.betting {
		return Move{}, newRuleError(ErrNotYourTurn, "nobody is to act")
	}
	if seat != t.actor {
		return Move{}, newRuleError(ErrNotYourTurn, "it is another player's turn")
	}
	if action.Kind == Fold {
		move := t.foldSeat(seat)
		t.passTurn(seat)
		return move, nil
	}
	to, err := t.computeStreetTotal(action)
	if err != nil {
		return Move{}, err
	}

	player := &t.players[seat]
	kind := Call
	switch {
	case to > t.currentBet:
		kind = Raise
		t.minRaise = max(t.minRaise, to-t.currentBet)
		t.currentBet = to
		if t.street == River {
			t.riverAggressor = seat
		}
	case to == player.Bet:
		kind = Check
	}
	t.commitChips(seat, to-player.Bet)
	t.acted = t.acted.With(seat)
	t.passTurn(seat)
	return Move{Seat: seat, Street: t.street, Kind: kind, To: to, AllIn: player.Stack == 0}, nil
}

// computeStreetTotal returns the actor's bet after an action other than a fold.
func (t *table) computeStreetTotal(action Action) (int64, error) {
	player := &t.players[t.actor]
	allInTotal := player.Bet + player.Stack
	callTotal := min(t.currentBet, allInTotal)
	switch action.Kind {
	case Check:
		if callTotal > player.Bet {
			return 0, newRuleError(ErrIllegal, "cannot check with %d to call", callTotal-player.Bet)
		}
		return callTotal, nil
	case Call:
		return callTotal, nil
	case AllIn:
		// An excess that no opponent can call would be returned, so the all-in is a call.
		if allInTotal == callTotal || t.isReopened() && !t.canRaiseBeCalled() {
			return callTotal, nil
		}
		return allInTotal, t.checkRaise(allInTotal)
	case Raise:
		return action.To, t.checkRaise(action.To)
	default:
		return 0, newRuleError(ErrIllegal, "the action must be fold, check, call, raise or allin")
	}
}

func (t *table) checkRaise(to int64) error {
	player := &t.players[t.actor]
	allInTotal := player.Bet + player.Stack
	minTotal := min(t.currentBet+t.minRaise, allInTotal)
	switch {
	case to > allInTotal:
		return newRuleError(ErrInsufficientStack, "the stack reaches only to %d", allInTotal)
	case to <= t.currentBet && t.currentBet > 0:
		return newRuleError(ErrIllegal, "a raise must go above the current bet of %d", t.currentBet)
	case !t.isReopened():
		return newRuleError(ErrIllegal, "betting is not reopened: the bet rose by %d since the player acted, and a full raise is %d",
			t.currentBet-player.Bet, t.minRaise)
	case !t.canRaiseBeCalled():
		return newRuleError(ErrIllegal, "no opponent has the chips to call a raise")
	case to < minTotal && t.currentBet == 0:
		return newRuleError(ErrIllegal, "the minimum bet is %d", minTotal)
	case to < minTotal:
		return newRuleError(ErrIllegal, "the minimum raise is to %d", minTotal)
	}
	return nil
}

// Forfeit folds a player who has left, in or out of turn. It reports false and
// changes nothing unless the player is Active and someone must act; between two
// betting rounds, try again once the next has opened.
func (t *table) Forfeit(seat int) (Move, bool) {
	if !t.betting || !t.withChips.Has(seat) {
		return Move{}, false
	}
	move := t.foldSeat(seat)
	t.passTurn(t.actor - 1) // the actor keeps the turn if there is still a decision to make
	return move, true
}

func (t *table) foldSeat(seat int) Move {
	t.players[seat].Status = Folded
	t.live, t.withChips = t.live.Without(seat), t.withChips.Without(seat)
	return Move{Seat: seat, Street: t.street, Kind: Fold, To: t.players[seat].Bet}
}

// commitChips moves chips, capped at the stack, from seat's stack to the pot.
func (t *table) commitChips(seat int, chips int64) {
	player := &t.players[seat]
	chips = min(chips, player.Stack)
	player.Stack -= chips
	player.Bet += chips
	player.Total += chips
	t.pot += chips
	if player.Stack == 0 {
		player.Status, t.withChips = AllInStatus, t.withChips.Without(seat)
	}
}

// passTurn gives the turn to the first player clockwise from seat who has a
// decision to make, or closes the betting round.
func (t *table) passTurn(seat int) {
	t.actor = t.findSeatsToAct().FindNext(seat)
	t.betting = t.actor != NoSeat
}

func (t *table) findSeatsToAct() (seats SeatSet) {
	amountToMatch, notActed := t.currentBet, t.withChips&^t.acted
	if t.withChips.Len() == 1 {
		// The last player with chips has no opponent to bet against, and acts only to call or fold to an all-in.
		amountToMatch, notActed = t.findHighestBet(t.live), 0
	}
	for seat := range t.withChips.All() {
		if t.players[seat].Bet < amountToMatch {
			seats = seats.With(seat)
		}
	}
	return seats | notActed
}

func (t *table) findHighestBet(seats SeatSet) (highest int64) {
	for seat := range seats.All() {
		highest = max(highest, t.players[seat].Bet)
	}
	return highest
}

func (t *table) endRound() {
	if seat, chips := t.returnUncalledBet(); chips > 0 {
		t.returnedTo, t.returned = seat, chips
	}
	for seat := range t.dealtIn.All() {
		t.players[seat].Bet = 0
	}
	t.acted, t.currentBet, t.minRaise = 0, 0, t.minBet
}

// FindUncalledBet returns the seat with this street's highest bet, and the part of
// that bet that nobody has matched, which may be 0.
func (t *table) FindUncalledBet() (seat int, chips int64) {
	var highest, second int64
	for bettor := range t.dealtIn.All() {
		if bet := t.players[bettor].Bet; bet > highest {
			seat, highest, second = bettor, bet, highest
		} else {
			second = max(second, bet)
		}
	}
	return seat, highest - second
}

// returnUncalledBet moves the FindUncalledBet from the pot back to its owner's stack.
func (t *table) returnUncalledBet() (seat int, chips int64) {
	if seat, chips = t.FindUncalledBet(); chips > 0 {
		t.commitChips(seat, -chips)
		if t.live.Has(seat) {
			t.players[seat].Status, t.withChips = Active, t.withChips.With(seat)
		}
	}
	return seat, chips
}

// GetReturnedBet returns the uncalled bet that was refunded when the last betting round ended, or NoSeat and 0.
func (t *table) GetReturnedBet() (seat int, chips int64) {
	if t.returned == 0 {
		return NoSeat, 0
	}
	return t.returnedTo, t.returned
}
