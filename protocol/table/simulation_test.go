package table_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

var simulatedHands = flag.Int("hands", 3000, "hands for TestRandomMatches to play")

// simulation is one match with random joins, leaves, disconnections, timeouts, rebuys, pauses and restarts,
// and with random house rules, top-ups, changes by the host, commitments and shown cards.
type simulation struct {
	t      *testing.T
	random *rand.Rand
	match  *table.Match
	log    table.Log
	seats  []table.Occupant
	now    int64
	viewer rooms.Viewer

	version, handTotal int64
	handCount          int
	// preparedSeats are those of the prepared deal, and features counts what has occurred in all matches.
	preparedSeats holdem.SeatSet
	features      map[string]int
	// publicCards and rabbitUserIDs are those of the latest hand.
	publicCards   map[string]bool
	rabbitUserIDs []string
}

func (s *simulation) requireTrue(ok bool, description string) {
	if !ok {
		s.t.Helper()
		log, _ := json.Marshal(s.log)
		s.t.Fatalf("%s, after %s", description, log)
	}
}

func (s *simulation) Observe(m *table.Match, event table.Event) {
	if event.Type == table.EventActionRejected {
		return
	}
	s.version++
	s.requireTrue(m.Version == s.version, "an event skipped or repeated a version")
	if m.Hand.ID == "" {
		return
	}
	s.recordPublicCards(m, event)
	public := s.viewer.BuildPublicSnapshot(m, s.now)
	total, inPots := public.Pot, int64(0)
	for _, seat := range public.SeatsPublic {
		total += seat.Stack
	}
	for _, pot := range public.SidePots {
		inPots += pot.Amount
	}
	if event.Type == table.EventHandStarted {
		s.handTotal = total
		s.handCount++
		s.requireTrue(s.preparedSeats == 0 || s.preparedSeats == m.Hand.Game.GetDealtIn(), "a prepared hand was dealt to other seats")
		s.preparedSeats = 0
	}
	for feature, hasOccurred := range map[string]bool{
		"bomb pot": m.Hand.IsBombPot, "straddle": m.Hand.HasStraddle, "second board": m.Hand.Game.GetSecondBoard() != nil,
		"secret": len(m.Hand.Contributions.ListSecrets()) > 0, "shown cards": event.Type == table.EventCardsShown, "time bank": m.IsUsingTimeBank(),
	} {
		if hasOccurred {
			s.features[feature]++
		}
	}
	s.requireTrue(total == s.handTotal && inPots == public.Pot, "the chips on the table changed within a hand")
}

func (s *simulation) applyInput(in table.Input) table.Outcome {
	if in.At = s.now; in.Kind == table.Deal {
		s.checkProofs()
	}
	var outcome table.Outcome
	if s.log, outcome = s.match.Record(s.log, &in, s); in.Kind == table.RabbitHunt && outcome.Err == nil {
		s.rabbitUserIDs = append(s.rabbitUserIDs, in.UserID)
	}

	m := s.match
	var net int64
	for _, p := range m.Players {
		net += p.Stack - p.BoughtIn
		s.requireTrue(p.Stack >= 0, "a stack is negative")
	}
	s.requireTrue(net == 0, "the ledger does not sum to zero")
	if in.Kind == table.Prepare {
		s.preparedSeats = m.Prepared.Plan.Setup.GetDealtIn()
	}
	s.requireTrue(!m.Ended || s.preparedSeats == 0, "a prepared hand was skipped")
	_, isDue := m.GetDueInput(nil)
	s.requireTrue(isDue || m.Ended || m.Paused, "no input is due in a running match")
	if actor := m.GetPlayerAt(m.GetActor()); actor != nil {
		s.requireTrue(actor.Seat == m.GetActor(), "the table waits for a player who has left")
	}
	return outcome
}

// checkViews asserts that each occupant's view has only the hole cards dealt to that user.
func (s *simulation) checkViews() {
	m := s.match
	for _, occupant := range s.seats {
		seat := m.FindSeatInHand(occupant.UserID)
		cards := s.viewer.BuildOwnView(m, seat).HoleCards
		if seat == holdem.NoSeat {
			s.requireTrue(len(cards) == 0, "a player who was not dealt in sees hole cards")
			continue
		}
		hole := m.Hand.Game.GetHoleCards(seat)
		s.requireTrue(m.GetPlayerAt(seat).UserID == occupant.UserID && slices.Equal(cards, []string{hole[0].String(), hole[1].String()}), "a player sees another's cards")
	}
}

func (s *simulation) changeSeating() {
	seat, user := s.random.IntN(holdem.MaxSeats), fmt.Sprint("u", s.random.IntN(12))
	index := slices.IndexFunc(s.seats, func(o table.Occupant) bool { return o.Seat == seat || o.UserID == user })
	switch roll := s.random.IntN(8); {
	case index < 0:
		s.seats = append(s.seats, table.Occupant{Seat: seat, UserID: user, Bot: user < "u2", FirstBuyIn: s.random.Int64N(400)})
	case roll == 0:
		s.seats = slices.Delete(s.seats, index, index+1)
	case !s.seats[index].Bot:
		s.seats[index].Offline, s.seats[index].Away, s.seats[index].SitOutRequested = roll <= 2, roll == 2, roll == 3
		s.seats[index].WaitForBigBlind = s.random.IntN(3) == 0
		s.seats[index].Straddles, s.seats[index].RunsItTwice = s.random.IntN(2) == 0, s.random.IntN(4) > 0
	}
	s.applyInput(table.Input{Kind: table.Seating, Occupants: slices.Clone(s.seats), UserID: user})
	s.checkViews()
}

func (s *simulation) applyRandomAction() {
	m := s.match
	kinds := []holdem.Kind{holdem.Fold, holdem.Fold, holdem.Check, holdem.Call, holdem.Call, holdem.Call, holdem.Raise, holdem.Raise, holdem.AllIn}
	in := table.Input{
		Kind: table.Act, UserID: m.GetPlayerAt(m.GetActor()).UserID, HandID: m.Hand.ID, TurnID: m.TurnID, ClientActionID: "key",
		Action: kinds[s.random.IntN(len(kinds))], Amount: s.random.Int64N(120),
	}
	own := s.viewer.BuildOwnView(m, m.GetActor())
	isOffered := slices.Contains(own.LegalActions, rooms.ActionName(in.Action.String())) &&
		(in.Action != holdem.Raise || own.RaiseBounds.Min <= in.Amount && in.Amount <= own.RaiseBounds.Max)
	before := m.Hand.Game
	if first := s.applyInput(in); first.Err != nil {
		s.requireTrue(!isOffered, "an action in legalActions was rejected")
		s.requireTrue(before == m.Hand.Game, "a rejected action changed the hand")
	} else {
		s.requireTrue(s.applyInput(in) == table.Outcome{IsDuplicate: true, Seq: first.Seq, Version: first.Version}, "a duplicate action was not detected")
	}
}

// restartMatch replaces the match with a replay of its JSON-encoded log.
func (s *simulation) restartMatch() {
	stored, err := json.Marshal(s.log)
	require.NoError(s.t, err)
	s.log = nil
	require.NoError(s.t, json.Unmarshal(stored, &s.log))
	restored, err := table.Replay(s.log, table.NopObserver{}, nil)
	require.NoError(s.t, err)
	expected, _ := json.Marshal(s.match.Checkpoint)
	actual, _ := json.Marshal(restored.Checkpoint)
	require.Equal(s.t, string(expected), string(actual))
	s.requireTrue(restored.Hand.Game == s.match.Hand.Game, "a restart changed the match")
	s.requireTrue(slices.Equal(restored.Hand.ListMoves(), s.match.Hand.ListMoves()), "a restart changed the moves")
	s.match = restored
	s.applyInput(table.Input{Kind: table.ResetClocks})
}

func (s *simulation) applyDueInput() {
	in, isDue := s.match.GetDueInput(s.log)
	if !isDue || in.Kind == table.End && s.random.IntN(5) > 0 {
		s.applyInput(table.Input{Kind: table.Resume})
		s.changeSeating()
		return
	}
	if s.now = max(s.now, in.At); in.NeedsSeed() {
		in.Seed = new(holdem.Seed)
		for i := range in.Seed {
			in.Seed[i] = byte(s.random.Uint32())
		}
	}
	s.requireTrue(s.applyInput(in).Changed, "the match rejected the input from GetDueInput")
	s.checkViews()
}

func (s *simulation) applyRandomInput() {
	s.now += s.random.Int64N(500)
	switch roll := s.random.IntN(200); {
	case roll < 12:
		s.changeSeating()
	case roll < 24:
		s.applyInput(table.Input{Kind: table.Rebuy, UserID: fmt.Sprint("u", s.random.IntN(12)), Declines: roll == 12})
	case roll < 26:
		s.applyInput(table.Input{Kind: table.Pause})
	case roll < 28:
		s.restartMatch()
	case roll >= 180, roll >= 80 && !s.match.Hand.Open:
		s.applyOptionalInput()
	case roll < 35 || !s.match.Hand.Open:
		s.applyDueInput()
	default:
		s.applyRandomAction()
	}
}

func (s *simulation) applyOptionalInput() {
	m := s.match
	in := table.Input{UserID: m.Players[s.random.IntN(len(m.Players))].UserID, ClientActionID: fmt.Sprint(s.now), Amount: 1 + s.random.Int64N(100)}
	secret := fmt.Sprintf("%064x", in.UserID)
	switch s.random.IntN(10) {
	case 0:
		in.Kind = table.TopUp
	case 1:
		in.Kind, in.Amount = table.AdjustStack, in.Amount-50
	case 2:
		in = table.Input{Kind: table.Seating, Occupants: slices.Clone(s.seats), Rules: new(buildRandomRules(s.random))}
	case 3:
		in.Kind = table.RabbitHunt
	case 4, 5:
		in.Kind, in.Cards = table.ShowCards, []string{m.Hand.Game.GetHoleCards(m.FindSeatInHand(in.UserID))[s.random.IntN(2)].String()}
	case 6:
		in.Kind, in.Commitment = table.Commit, fairdeal.HashSecret(secret)
	default:
		in.Kind, in.HandNumber, in.Secret, in.Commitment = table.Reveal, m.HandNumber+1, secret, fairdeal.HashSecret(secret)
	}
	s.applyInput(in)

	standings := m.ComputeStandings()
	transfers, net := table.ComputeTransfers(standings), map[string]int64{}
	for _, transfer := range transfers {
		s.requireTrue(transfer.Amount > 0, "a transfer is not positive")
		net[transfer.FromUserID] -= transfer.Amount
		net[transfer.ToUserID] += transfer.Amount
	}
	for _, p := range standings {
		s.requireTrue(net[p.UserID] == p.Stack-p.BoughtIn && len(transfers) < len(standings), "the transfers do not settle the ledger in fewer payments than players")
	}
}

func buildRandomRules(random *rand.Rand) table.Rules {
	isSet := func() bool { return random.IntN(2) == 0 }
	rules := table.Rules{
		StartStack: 20 + random.Int64N(300), SmallBlind: 1 + random.Int64N(5), BigBlind: 5 + random.Int64N(6), MinBuyIn: 20, MaxBuyIn: 400,
		ActionTimeoutMs: 30_000, ReturnTimeoutMs: 15_000, NextHandDelayMs: 1500, Rebuys: isSet(), BlindLevelMs: random.Int64N(3) * 60_000,
		VerifiableDeal: true,
	}
	if random.IntN(4) > 0 {
		rules.HouseRules = table.HouseRules{
			Ante: random.Int64N(8), BigBlindAnte: isSet(), Straddle: isSet(), RunItTwice: isSet(),
			BombPotEvery: random.IntN(6), TimeBankMs: random.Int64N(2) * 20_000, RabbitHunt: isSet(),
		}
	}
	return rules
}

func TestRandomMatches(t *testing.T) {
	reasons, features := map[rooms.EndReason]int{}, map[string]int{}
	for seed, handCount := uint64(0), 0; handCount < *simulatedHands; seed++ {
		random := rand.New(rand.NewPCG(seed, 0))
		s := &simulation{t: t, random: random, now: 1, features: features, match: table.New(table.NewCheckpoint("r_test", buildRandomRules(random)))}
		for seat := range 2 + random.IntN(8) {
			s.seats = append(s.seats, table.Occupant{Seat: seat, UserID: fmt.Sprint("u", seat+2), Straddles: seat%2 == 0, RunsItTwice: true})
		}
		s.changeSeating()
		for !s.match.Ended {
			if s.applyRandomInput(); s.handCount >= 100 && s.match.Ending == "" {
				s.applyInput(table.Input{Kind: table.End, Reason: table.EndedByOwner})
			}
		}
		handCount += s.handCount
		reasons[s.match.Ending]++
	}
	t.Log("matches ended by:", reasons, "features:", features)
	require.Len(t, features, 7)
	require.GreaterOrEqual(t, len(reasons), 3, "number of distinct end reasons")
}
