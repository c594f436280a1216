package rooms

import (
	"slices"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
	"felt/protocol/table"
)

// This file builds the payloads of events. Each function reads m in the state directly after its event.

func buildHandStarted(m *table.Match) *HandStarted {
	started := &HandStarted{
		HandNumber: m.HandNumber, ButtonSeatID: m.Button, SmallBlind: m.Hand.SmallBlind, BigBlind: m.Hand.BigBlind,
		BigBlindSeatID: m.Hand.Game.GetBigBlindSeat(), DeckSeedHash: m.Hand.SeedHash, HouseBets: BuildHouseBets(m),
		DeckCommitment: m.Hand.DeckCommitment, Secrets: m.Hand.Contributions.ListSecrets(),
	}
	started.SmallBlindSeatID, started.Posts = GetForcedBets(m)
	return started
}

// findStraddleSeat returns holdem.NoSeat if the hand has no straddle.
func findStraddleSeat(m *table.Match) int {
	if game := &m.Hand.Game; m.Hand.HasStraddle {
		return game.GetDealtIn().FindNext(game.GetBigBlindSeat())
	}
	return holdem.NoSeat
}

// GetForcedBets returns, for handStarted, the seat that posted the small blind, or nil if it is dead, and the live posts.
func GetForcedBets(m *table.Match) (smallBlindSeat *int, posts []SeatAmount) {
	game := &m.Hand.Game
	for seat := range game.GetDealtIn().All() {
		amount := game.GetPlayer(seat).Bet
		if seat == game.GetSmallBlindSeat() {
			smallBlindSeat, amount = new(seat), amount-m.Hand.SmallBlind
		}
		if amount > 0 && seat != game.GetBigBlindSeat() && seat != findStraddleSeat(m) {
			posts = append(posts, SeatAmount{SeatID: seat, Amount: amount})
		}
	}
	return smallBlindSeat, posts
}

// BuildHouseBets returns, for handStarted, the forced bets of the house rules.
func BuildHouseBets(m *table.Match) HouseBets {
	game, bets := &m.Hand.Game, HouseBets{BombPot: m.Hand.IsBombPot}
	for seat := range game.GetDealtIn().All() {
		p := game.GetPlayer(seat)
		if ante := p.Total - p.Bet; ante > 0 {
			bets.Antes, bets.BigBlindAnte = append(bets.Antes, SeatAmount{SeatID: seat, Amount: ante}), m.Rules.BigBlindAnte && !bets.BombPot
		}
		if seat == findStraddleSeat(m) {
			bets.Straddle = &SeatAmount{SeatID: seat, Amount: p.Bet}
		}
	}
	return bets
}

func buildShowdown(m *table.Match) *Showdown {
	game := &m.Hand.Game
	showdown := &Showdown{Reveals: make([]Reveal, 0, 4), Equities: computeEquities(game)}
	for seat := range m.Hand.GetShowOrder() {
		hole, _ := game.GetShownCards(seat)
		names := holdem.AppendBestFive(holdem.AppendNames(make([]string, 0, 7), hole[:]), hole, game.GetBoard())
		reveal := Reveal{SeatID: seat, Cards: names[:2:2], BestFive: names[2:], HandName: holdem.DescribeHolding(hole, game.GetBoard())}
		if board := game.GetSecondBoard(); board != nil {
			reveal.SecondHandName, reveal.SecondBestFive = holdem.DescribeHolding(hole, board), holdem.AppendBestFive(nil, hole, board)
		}
		showdown.Reveals = append(showdown.Reveals, reveal)
	}
	return showdown
}

// computeEquities returns the equities on each street from a called all-in to the river, on each board. Only shown cards count as known.
func computeEquities(game *holdem.Game) (streets []StreetEquities) {
	firstStreet, hasRunOut := game.GetRunOutStreet()
	if !hasRunOut {
		return nil
	}
	seats := slices.Collect(game.GetLiveSeats().All())
	holes := make([][2]holdem.Card, len(seats))
	for i, seat := range seats {
		holes[i], _ = game.GetShownCards(seat)
	}
	var deadCards []holdem.Card
	for boardIndex, board := range [][]holdem.Card{game.GetBoard(), game.GetSecondBoard()} {
		for street := firstStreet; board != nil && street <= holdem.River; street++ {
			equities := StreetEquities{Board: boardIndex, Street: street.String()}
			for i, equity := range holdem.ComputeEquities(holes, board[:street.GetBoardSize()], deadCards) {
				equities.Seats = append(equities.Seats, SeatEquity{SeatID: seats[i], Equity: equity})
			}
			streets = append(streets, equities)
		}
		deadCards = game.GetBoard()[firstStreet.GetBoardSize():]
	}
	return streets
}

// BuildSettlement returns how a settled hand was paid.
func BuildSettlement(m *table.Match) *Settlement {
	game := &m.Hand.Game
	settlement := &Settlement{FinalStacks: make([]SeatStack, 0, holdem.MaxSeats)}
	if secondBoard := game.GetSecondBoard(); secondBoard != nil {
		settlement.Boards = [][]string{holdem.AppendNames(nil, game.GetBoard()), holdem.AppendNames(nil, secondBoard)}
	}
	for _, award := range game.GetAwards() {
		pot := PotAward{Amount: award.Amount}
		if settlement.Boards != nil {
			pot.Pot, pot.Board = new(int(award.PotIndex)), new(int(award.BoardIndex))
		}
		for seat := range award.Winners.All() {
			pot.Winners = append(pot.Winners, SeatAmount{SeatID: seat, Amount: award.GetShare(seat)})
		}
		settlement.PotsDistributed = append(settlement.PotsDistributed, pot)
	}
	for seat := range game.GetDealtIn().All() {
		settlement.FinalStacks = append(settlement.FinalStacks, SeatStack{SeatID: seat, Stack: game.GetPlayer(seat).Stack})
	}
	if seat, chips := game.GetReturnedBet(); chips > 0 {
		settlement.Returned = &SeatAmount{SeatID: seat, Amount: chips}
	}
	return settlement
}

// BuildDealPrepared returns the deal.prepared of m.Prepared.
func BuildDealPrepared(m *table.Match, now int64) *DealPrepared {
	return &DealPrepared{
		Envelope: NewEnvelope(TypeDealPrepared, now), RoomID: m.RoomID, MatchID: m.MatchID, HandNumber: m.HandNumber + 1,
		DeckCommitment: fairdeal.NewDeck(m.Prepared.Seed).ComputeCommitment(),
		SeatIDs:        slices.Collect(m.Prepared.Plan.Setup.GetDealtIn().All()), Commitments: m.Prepared.Contributions.ListCommitments(),
	}
}
