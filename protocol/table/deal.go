package table

import (
	"slices"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
	"felt/protocol/ids"
)

// bombPotBigBlinds is each player's ante in a bomb pot, and straddleBigBlinds the size of a straddle.
const bombPotBigBlinds, straddleBigBlinds = 2, 2

// dealPlan is everything about a hand that is fixed before its cards are.
type dealPlan struct {
	Setup holdem.Setup `json:"setup"`
	// PlayerNumbers holds, for each seat, 1 + its player's index in Players, or 0 if it is empty.
	PlayerNumbers [holdem.MaxSeats]int `json:"players"`
	AbsentSeats   holdem.SeatSet       `json:"absentSeats,omitempty"`
}

func (m *Match) buildDealPlan(revision Revision) (plan dealPlan) {
	setup := &plan.Setup
	setup.SmallBlind, setup.BigBlind = m.Rules.ComputeBlinds(m.GetBlindLevel())
	for i := range m.Players {
		if p := &m.Players[i]; p.IsSeated() {
			if plan.PlayerNumbers[p.Seat] = i + 1; p.isAbsent() {
				plan.AbsentSeats = plan.AbsentSeats.With(p.Seat)
			}
		}
	}
	if revision == RevisionMovingButton {
		m.setMovingButton(setup)
		return plan
	}
	m.setMovingBigBlind(setup)
	m.addHouseBets(&plan)
	return plan
}

// addHouseBets adds the bomb pot, or the antes and the straddle, that the rules call for.
func (m *Match) addHouseBets(plan *dealPlan) {
	setup, rules := &plan.Setup, &m.Rules
	dealtIn := setup.GetDealtIn()
	_, bigBlindSeat := setup.FindBlindSeats()
	// Antes rise with the blinds.
	ante := scaleToLevel(rules.Ante, m.GetBlindLevel())
	if setup.BombPot = rules.BombPotEvery > 0 && (m.HandNumber+1)%rules.BombPotEvery == 0; setup.BombPot {
		ante, setup.Posts = min(bombPotBigBlinds*setup.BigBlind, holdem.MaxChips), [holdem.MaxPlayers]int64{}
	}
	if rules.BigBlindAnte && !setup.BombPot {
		// A short stack posts its big blind first.
		setup.Antes[bigBlindSeat] = max(0, min(ante, setup.Stacks[bigBlindSeat]-setup.BigBlind))
	} else if ante > 0 {
		setup.TrimAntes = true
		for seat := range dealtIn.All() {
			setup.Antes[seat] = ante
		}
	}

	seat, straddle := dealtIn.FindNext(bigBlindSeat), straddleBigBlinds*setup.BigBlind
	if p := &m.Players[plan.PlayerNumbers[seat]-1]; rules.Straddle && p.Straddles && !p.isAbsent() && !setup.BombPot &&
		dealtIn.Len() > 2 && p.Stack > setup.Antes[seat]+straddle && straddle <= holdem.MaxChips {
		setup.Straddles[seat], setup.Posts[seat], setup.StraddleSetsMinRaise = straddle, 0, true
	}
}

func (m *Match) applyDeal(in *Input, observer Observer) Outcome {
	if m.Hand.Open || m.Paused || in.Seed == nil || in.Revision > CurrentRevision || m.Prepared == nil && !m.canDeal() {
		return Outcome{Err: ErrInvalidInput}
	}
	var plan dealPlan
	if m.Prepared == nil {
		plan = m.buildDealPlan(in.Revision)
	} else if plan = m.Prepared.Plan; *in.Seed != m.Prepared.Seed {
		return Outcome{Err: ErrInvalidInput}
	}
	hand := &m.Hand
	deckCommitment, err := m.startGame(&plan.Setup, in.Seed)
	if err != nil {
		return Outcome{Err: err}
	}
	m.HandNumber++
	clear(hand.appliedActions)
	hand.handState = handState{
		ID: ids.FormatHandID(m.RoomID, m.HandNumber), SeedHash: in.Seed.ComputeHash(), DeckCommitment: deckCommitment,
		SmallBlind: plan.Setup.SmallBlind, BigBlind: plan.Setup.BigBlind, Open: true, IsBombPot: plan.Setup.BombPot,
		HasStraddle: plan.Setup.StraddleSetsMinRaise, revision: in.Revision, moves: hand.moves[:0], appliedActions: hand.appliedActions[:0],
	}
	for seat, number := range plan.PlayerNumbers {
		if number > 0 {
			p := &m.Players[number-1]
			hand.seatsAtDeal[seat] = seatAtDeal{
				isOccupied: true, hasLeft: p.Seat != seat, wasAbsent: plan.AbsentSeats.Has(seat), player: uint8(number - 1), stack: p.Stack,
			}
			p.refillTimeBank(&m.Rules)
		}
	}
	// A bomb pot has no blinds, so it does not use up anyone's turn to post them, unless every hand is one.
	if m.Button = plan.Setup.Button; !plan.Setup.BombPot || m.Rules.BombPotEvery == 1 {
		m.moveBlinds()
	}
	m.finishPreparedDeal()
	m.clock = clock{lastInputAt: in.At}

	m.emitEvent(observer, Event{Type: EventHandStarted})
	m.advanceHand(in.At, observer)
	return changedOutcome
}

// startGame deals Hand.Game from seed. It returns the deck's commitment if the deal is verifiable.
func (m *Match) startGame(setup *holdem.Setup, seed *holdem.Seed) (deckCommitment string, err error) {
	if !m.Rules.VerifiableDeal {
		return "", m.Hand.Game.Start(*setup, holdem.Shuffle(*seed))
	}
	var secrets []fairdeal.SeatSecret
	if m.Prepared != nil {
		secrets = m.Prepared.Contributions.ListSecrets()
	}
	if cached := m.cachedDeal; cached == nil || cached.seed != *seed || !slices.Equal(cached.secrets, secrets) {
		deck := fairdeal.NewDeck(*seed)
		deckCommitment = deck.ComputeCommitment()
		order := fairdeal.ComputeOrder(deckCommitment, secrets)
		m.cachedDeal = &cachedDeal{seed: *seed, secrets: secrets, deckCommitment: deckCommitment, cards: deck.Deal(&order)}
	}
	return m.cachedDeal.deckCommitment, m.Hand.Game.StartDealt(setup, &m.cachedDeal.cards)
}

// cachedDeal is the immutable result of a verifiable deal for seed and secrets. The Entry of a Deal keeps it in
// memory, so that the replay that renders the hand's record does not repeat its 106 hashes.
type cachedDeal struct {
	seed           holdem.Seed
	secrets        []fairdeal.SeatSecret
	deckCommitment string
	cards          holdem.DealtCards
}

// shouldRunTwice reports whether the rules allow a second board and every live player has opted in. House bots always have.
func (m *Match) shouldRunTwice() bool {
	for seat := range m.Hand.Game.GetLiveSeats().All() {
		if p := m.GetPlayerAt(seat); !p.RunsItTwice && !p.Bot {
			return false
		}
	}
	return m.Rules.RunItTwice
}
