package holdem

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	fold  = Action{Kind: Fold}
	check = Action{Kind: Check}
	call  = Action{Kind: Call}
	allIn = Action{Kind: AllIn}
)

func newRaise(to int64) Action { return Action{Raise, to} }

// dealGame starts a hand with blinds of 5 and 10 and the button in the last seat.
// The deck begins with the cards in top.
func dealGame(t *testing.T, top string, stacks ...int64) *Game {
	t.Helper()
	setup := Setup{Button: len(stacks) - 1}
	copy(setup.Stacks[:], stacks)
	return startGame(t, setup, top)
}

// playActions applies each action for the seat on turn, and advances the game to the next decision.
func playActions(t *testing.T, game *Game, actions ...Action) {
	t.Helper()
	for step := Settled; step != Waiting && step != Over; {
		step = game.Advance()
	}
	if len(actions) > 0 {
		_, err := game.Act(game.GetActor(), actions[0])
		require.NoError(t, err)
		playActions(t, game, actions[1:]...)
	}
}

func getStacks(game *Game) (all []int64) {
	for seat := range game.GetDealtIn().All() {
		all = append(all, game.GetPlayer(seat).Stack)
	}
	return all
}

func TestHeadsUpOrder(t *testing.T) {
	game := dealGame(t, "", 100, 100)
	assert.Equal(t, []int{1, 0, 1}, []int{game.GetSmallBlindSeat(), game.GetBigBlindSeat(), game.GetActor()})
	playActions(t, game, call)
	assert.Equal(t, Legal{CanRaise: true, MinTo: 20, MaxTo: 100, CanAllIn: true}, game.GetLegal())
	playActions(t, game, check)
	assert.Equal(t, Flop, game.GetStreet())
	assert.Equal(t, 0, game.GetActor())
}

func TestErrorsStateTheReason(t *testing.T) {
	game := dealGame(t, "", 100, 100, 100)
	for action, class := range map[Action]error{
		check: ErrIllegal, {}: ErrIllegal, newRaise(19): ErrIllegal, newRaise(-1): ErrIllegal, newRaise(101): ErrInsufficientStack,
	} {
		_, err := game.Act(2, action)
		require.ErrorIs(t, err, class)
		_, err = game.Act(0, action)
		require.ErrorIs(t, err, ErrNotYourTurn)
	}
	playActions(t, game, newRaise(35))
	_, err := game.Act(0, newRaise(59))
	assert.EqualError(t, err, "the minimum raise is to 60")
}

func TestShortAllInsReopenOnlyOnceTheyAddUp(t *testing.T) {
	game := dealGame(t, "", 500, 500, 500, 40, 49)
	playActions(t, game, newRaise(30), allIn, allIn, call, call)
	assert.Equal(t, Legal{Call: 19}, game.GetLegal())
	_, err := game.Act(2, allIn)
	require.ErrorIs(t, err, ErrIllegal)

	game = dealGame(t, "", 500, 500, 500, 40, 50)
	playActions(t, game, newRaise(30), allIn, allIn, call, call)
	assert.Equal(t, Legal{Call: 20, CanRaise: true, MinTo: 70, MaxTo: 500, CanAllIn: true}, game.GetLegal())

	game = dealGame(t, "", 500, 13, 500)
	playActions(t, game, call, call, check, check, allIn, call)
	assert.Equal(t, Legal{Call: 3}, game.GetLegal(), "a check is an action too")
}

func TestShortBigBlindRequiresAFullCall(t *testing.T) {
	assert.Equal(t, Legal{Call: 10, CanRaise: true, MinTo: 20, MaxTo: 100, CanAllIn: true}, dealGame(t, "", 100, 3, 100).GetLegal())
	assert.True(t, dealGame(t, "", 3, 100).IsDone(), "the small blind covers it, and has nothing to decide")
}

func TestAllInThatNobodyCanCallIsACall(t *testing.T) {
	game := dealGame(t, "", 500, 60)
	playActions(t, game, allIn)
	assert.Equal(t, Legal{Call: 50, CanAllIn: true}, game.GetLegal())
	move, err := game.Act(0, allIn)
	require.NoError(t, err)
	assert.Equal(t, Move{Seat: 0, Kind: Call, To: 60}, move)
	assert.True(t, game.IsBettingOver())
	for _, step := range []Step{DealtStreet, DealtStreet, DealtStreet, ShowedDown, Settled, Over} {
		assert.Equal(t, step, game.Advance())
	}
}

func TestSidePotsAndUncalledBet(t *testing.T) {
	game := dealGame(t, "As Ks Qs 4s  Ad Kd Qd 4d  2c 7d 9h Js 3s", 25, 70, 400, 160)
	playActions(t, game, allIn, call, call)
	assert.Equal(t, []Pot{{85, 0b1111}, {270, 0b1110}, {240, 0b0100}}, game.AppendPots(nil))
	playActions(t, game, call)
	assert.Equal(t, []int64{100, 135, 420, 0}, getStacks(game))
	assert.Len(t, game.GetAwards(), 3)
	seat, chips := game.GetReturnedBet()
	assert.Equal(t, []int64{2, 240}, []int64{int64(seat), chips})
}

func TestOddChipsGoOneAtATimeFromTheButton(t *testing.T) {
	game := dealGame(t, "2c 3c 4c 5c 2d 3d 4d 5d  As Ks Qs Js Ts", 100, 100, 10, 10)
	playActions(t, game, call, call, fold)
	require.Len(t, game.GetAwards(), 1)
	award := game.GetAwards()[0]
	assert.Equal(t, SeatSet(0b1110), award.Winners)
	assert.Equal(t, []int64{12, 12, 11}, []int64{award.GetShare(1), award.GetShare(2), award.GetShare(3)})
	assert.Equal(t, []int64{95, 102, 12, 11}, getStacks(game))
}

func TestForfeit(t *testing.T) {
	forfeit := func(game *Game, seat int) bool {
		_, ok := game.Forfeit(seat)
		playActions(t, game)
		return ok
	}
	t.Run("the uncalled part of a leaver's bet goes back", func(t *testing.T) {
		game := dealGame(t, "", 100, 100)
		playActions(t, game, newRaise(40))
		assert.True(t, forfeit(game, 1))
		assert.Equal(t, []int64{110, 90}, getStacks(game))
		_, shown := game.GetShownCards(0)
		assert.False(t, shown)
	})
	t.Run("the actor keeps the turn and the price", func(t *testing.T) {
		game := dealGame(t, "", 100, 100, 100)
		playActions(t, game, newRaise(40))
		assert.True(t, forfeit(game, 2))
		assert.False(t, forfeit(game, 2))
		assert.False(t, forfeit(game, 7))
		assert.Equal(t, 0, game.GetActor())
		assert.EqualValues(t, 35, game.GetLegal().Call)
	})
	t.Run("a side pot that all its players left joins the pot below", func(t *testing.T) {
		game := dealGame(t, "", 30, 500, 500, 500)
		playActions(t, game, newRaise(100), call, call)
		assert.False(t, forfeit(game, 0), "all-in")
		assert.True(t, forfeit(game, 2) && forfeit(game, 3))
		playActions(t, game, fold)
		assert.Equal(t, []int64{240, 490, 400, 400}, getStacks(game))
	})
}

func TestNextButtonNeverRepeatsTheBigBlind(t *testing.T) {
	assert.Equal(t, 2, FindNextButton([MaxSeats]bool{2: true, 5: true}, NoSeat, NoSeat))
	assert.Equal(t, 2, FindNextButton([MaxSeats]bool{true, true, true}, 1, 0))
	assert.Equal(t, 2, FindNextButton([MaxSeats]bool{1: true, 2: true}, 0, 2), "going heads-up")
	for seats := range SeatSet(1 << MaxSeats) {
		var dealtIn [MaxSeats]bool
		for seat := range seats.All() {
			dealtIn[seat] = true
		}
		for last := 0; last < MaxSeats*MaxSeats && seats.Len() > 1; last++ {
			button := FindNextButton(dealtIn, last/MaxSeats, last%MaxSeats)
			_, big := findBlindSeats(seats, button)
			require.True(t, seats.Has(button) && big != last%MaxSeats)
		}
	}
}

func TestStartRejectsInvalidSetups(t *testing.T) {
	validSetup := Setup{Stacks: [MaxPlayers]int64{50, 50}, SmallBlind: 1, BigBlind: 2}
	var game Game
	require.ErrorIs(t, game.Start(validSetup, Deck{}), ErrIllegal)
	for _, invalidate := range []func(*Setup){
		func(s *Setup) { s.Stacks[1] = 0 }, func(s *Setup) { s.Stacks[2] = -1 }, func(s *Setup) { s.Stacks[2] = 1 << 62 },
		func(s *Setup) { s.Button = NoSeat }, func(s *Setup) { s.Button = 2 }, func(s *Setup) { s.SmallBlind = 3 },
		func(s *Setup) { s.SmallBlind, s.BigBlind = 0, 0 }, func(s *Setup) { s.Antes[0] = -1 },
		func(s *Setup) { s.DeadSmallBlind = true }, func(s *Setup) { s.Stacks[MaxSeats] = 50 },
	} {
		setup := validSetup
		invalidate(&setup)
		require.ErrorIs(t, game.Start(setup, buildDeck(0)), ErrIllegal)
	}
	assert.Zero(t, game)
	assert.Equal(t, Over, game.Advance())
}

func TestViewDependsOnNoHiddenCard(t *testing.T) {
	one := dealGame(t, "As Ks Ad Kd 2c 3c 4c 5c 6c", 100, 100)
	other := dealGame(t, "As Qs Ad Qd 2c 3c 4c 9h Th", 100, 100)
	playActions(t, one, call, check)
	playActions(t, other, call, check)
	assert.Equal(t, one.BuildView(0), other.BuildView(0))
	assert.Equal(t, parseCards("2c 3c 4c"), one.BuildView(0).GetBoard())
	assert.Zero(t, one.BuildView(1).Legal)
	assert.Equal(t, [2]Card{UnknownCard, UnknownCard}, one.BuildView(NoSeat).Hole)
}

func generateSetup(random *rand.Rand) (setup Setup, chips int64) {
	setup.BigBlind = 1 + random.Int64N(12)
	setup.SmallBlind, setup.TrimAntes = random.Int64N(setup.BigBlind+1), random.IntN(2) == 0
	extras := random.IntN(3) == 0
	for _, seat := range random.Perm(MaxSeats)[:2+random.IntN(8)] {
		setup.Stacks[seat], setup.Button = 1+random.Int64N(4<<random.IntN(8)), seat
		chips += setup.Stacks[seat]
		if random.IntN(6) == 0 {
			setup.Posts[seat] = setup.BigBlind
		}
		if extras {
			setup.Antes[seat], setup.Straddles[seat] = random.Int64N(4), random.Int64N(8)/7*2*setup.BigBlind
		}
	}
	if setup.GetDealtIn().Len() > 2 {
		setup.Button, setup.DeadSmallBlind = random.IntN(MaxSeats), random.IntN(4) == 0
	}
	return setup, chips
}

// isOffered reports whether legal allows action.
func isOffered(legal Legal, action Action) bool {
	return action.Kind == Fold || action.Kind == Call ||
		action.Kind == Check && legal.Call == 0 ||
		action.Kind == AllIn && legal.CanAllIn ||
		action.Kind == Raise && legal.CanRaise && legal.MinTo <= action.To && action.To <= legal.MaxTo
}

func checkInvariants(game *Game, chips int64) error {
	var inPots, totals int64
	for _, pot := range game.AppendPots(nil) {
		if pot.Amount <= 0 || pot.Eligible == 0 || pot.Eligible&^game.GetLiveSeats() != 0 {
			return errors.New("a pot is empty or has the wrong players")
		}
		inPots += pot.Amount
	}
	for seat := range MaxSeats {
		player := game.GetPlayer(seat)
		chips, totals = chips-player.Stack, totals+player.Total
		if player.Stack < 0 || !game.IsDone() && game.GetDealtIn().Has(seat) && (player.Stack == 0) != (player.Status == AllInStatus) {
			return errors.New("a stack disagrees with its status")
		}
	}
	for _, award := range game.GetAwards() {
		totals -= award.Amount
	}
	if chips != game.GetPot() || inPots != game.GetPot() || totals != game.GetPot() {
		return errors.New("chips are not conserved")
	}
	return nil
}

func TestRandomPlayKeepsTheInvariants(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var game Game
	for hand := range 10_000 {
		setup, chips := generateSetup(random)
		require.NoError(t, game.Start(setup, buildDeck(hand)))
		for steps := 0; !game.IsDone(); steps++ {
			if game.Advance() == Waiting {
				tryRandomAction(t, &game, random)
			}
			if err := checkInvariants(&game, chips); err != nil || steps > 2000 {
				t.Fatalf("hand %d, step %d: %v", hand, steps, err)
			}
		}
	}
}

func tryRandomAction(t *testing.T, game *Game, random *rand.Rand) {
	before, seat := *game, game.GetActor()
	if random.IntN(10) == 0 {
		seat = random.IntN(MaxSeats+2) - 1
	}
	action := Action{Kind: []Kind{0, Fold, Check, Call, Call, Call, Call, Raise, Raise, AllIn}[random.IntN(10)]}
	action.To = game.GetCurrentBet() + random.Int64N(30) - 2
	var accepted, allowed bool
	if random.IntN(25) == 0 {
		seat = random.IntN(MaxSeats)
		allowed = game.GetPlayer(seat).Status == Active
		_, accepted = game.Forfeit(seat)
	} else {
		allowed = seat == game.GetActor() && isOffered(game.GetLegal(), action)
		_, err := game.Act(seat, action)
		accepted = err == nil
	}
	if accepted != allowed || accepted == (*game == before) {
		t.Fatalf("seat %d, %v: allowed %t, accepted %t, from %+v", seat, action, allowed, accepted, before)
	}
}

// callDown plays a heads-up hand to the showdown.
func callDown(game *Game, deck Deck) {
	_ = game.Start(Setup{Stacks: [MaxPlayers]int64{1000, 1000}, SmallBlind: 5, BigBlind: 10}, deck)
	for !game.IsDone() {
		if game.Advance() == Waiting {
			_, _ = game.Act(game.GetActor(), call)
		}
	}
}

func TestPlayDoesNotAllocate(t *testing.T) {
	var game Game
	deck := buildDeck(1)
	assert.Zero(t, testing.AllocsPerRun(10, func() { callDown(&game, deck) }))
	assert.Len(t, game.GetAwards(), 1)
}

func BenchmarkHeadsUpHand(b *testing.B) {
	var game Game
	for n := 0; b.Loop(); n++ {
		callDown(&game, buildDeck(n))
	}
}
