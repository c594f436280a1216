package tournament_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/protocol/table"
	"felt/protocol/tournament"
)

var tournamentCount = flag.Int("tournaments", 12, "number of tournaments in TestRandomTournaments")

var director = rooms.User{UserID: "director", DisplayName: "Director"}

// seededSource implements tournament.RandomSource and roomstate.TokenSource.
type seededSource struct{ *rand.Rand }

func newSeededSource(seed uint64) seededSource { return seededSource{rand.New(rand.NewPCG(seed, 1))} }

func (s seededSource) newID(prefix string) string  { return prefix + strconv.FormatUint(s.Uint64(), 36) }
func (s seededSource) NewBotID() string            { return s.newID("bot_") }
func (s seededSource) NewReconnectToken() string   { return s.newID("rt_") }
func (seededSource) HashToken(token string) string { return "hash of " + token }
func (s seededSource) NewRoom() rooms.RoomReference {
	return rooms.RoomReference{RoomID: s.newID("r_"), RoomCode: s.newID("")}
}

// simulatedTable is a real room and match, without their actors.
type simulatedTable struct {
	room  roomstate.State
	match *table.Match
	log   table.Log
}

// simulation connects a tournament to its tables by a network that loses, repeats and reorders messages.
type simulation struct {
	t          *testing.T
	random     seededSource
	now        int64
	tournament *tournament.Tournament
	epoch      int64

	storedRecord   []byte
	storedRevision int64
	tables         []*simulatedTable
	// network holds *tournament.Directive and *tournament.Report.
	network                 []any
	crashCount, voidedCount int
}

// flushDirectives does what the coordinator does: it stores the record only if Revision requires that.
func (s *simulation) flushDirectives(includesUnchanged bool) {
	directives := s.tournament.ListDirectives(includesUnchanged)
	if s.storedRecord == nil || s.tournament.Revision != s.storedRevision {
		encoded, err := json.Marshal(&s.tournament.Record)
		require.NoError(s.t, err)
		s.storedRecord, s.storedRevision = encoded, s.tournament.Revision
	}
	for _, directive := range directives {
		s.network = append(s.network, directive)
	}
}

func (s *simulation) restartCoordinator() {
	var record tournament.Record
	require.NoError(s.t, json.Unmarshal(s.storedRecord, &record))
	s.epoch, s.crashCount = s.epoch+1, s.crashCount+1
	s.tournament, s.storedRevision = tournament.Restore(record, s.epoch, s.random, s.now), 0
}

func (s *simulation) applyInput(tbl *simulatedTable, in table.Input) {
	in.At = s.now
	tbl.log, _ = tbl.match.Record(tbl.log, &in, table.NopObserver{})
	if tbl.match.IsAwaitingDirective() || in.Kind == table.Seating {
		s.network = append(s.network, tournament.BuildReport("CODE", tbl.room.Code, tbl.match))
	}
}

func (s *simulation) deliverDirective(directive *tournament.Directive) {
	index := slices.IndexFunc(s.tables, func(tbl *simulatedTable) bool { return tbl.room.ID == directive.Room.RoomID })
	if index < 0 {
		if !directive.CanOpenRoom() {
			require.True(s.t, directive.IsClosed, "a table that may deal has no room")
			s.network = append(s.network, directive.BuildEndedReport())
			return
		}
		index = len(s.tables)
		s.tables = append(s.tables, &simulatedTable{room: roomstate.New(directive.Room.RoomID, directive.Room.RoomCode, "", directive.Settings, 2, s.now)})
	}
	tbl := s.tables[index]
	tbl.room.ApplyDirective(directive, s.random, s.now)
	rules := tbl.room.BuildRules(1000, 100)
	if tbl.match == nil {
		tbl.match = table.New(table.NewCheckpoint(tbl.room.ID, rules))
	}
	s.applyInput(tbl, table.Input{Kind: table.Seating, Occupants: tbl.room.ListOccupants(), Rules: &rules})
	if input := tbl.room.Tournament.FindInput(tbl.match); input != nil {
		s.applyInput(tbl, *input)
	}
}

func (s *simulation) deliverMessage() {
	index := s.random.IntN(min(len(s.network), 1+s.random.IntN(40)))
	message := s.network[index]
	if s.random.IntN(10) > 0 { // otherwise it is delivered again later
		s.network = slices.Delete(s.network, index, index+1)
	}
	if s.random.IntN(30) == 0 {
		return
	}
	switch message := message.(type) {
	case *tournament.Directive:
		s.deliverDirective(message)
	case *tournament.Report:
		if directive := s.tournament.ApplyReport(message, s.now); directive != nil {
			s.network = append(s.network, directive)
		}
	}
}

func (s *simulation) playTurn(tbl *simulatedTable) {
	m := tbl.match
	in, isDue := m.GetDueInput(tbl.log)
	switch {
	case !isDue:
	case in.NeedsSeed():
		in.Seed = new(holdem.Seed)
		for index := range in.Seed {
			in.Seed[index] = byte(s.random.Uint32())
		}
		s.applyInput(tbl, in)
		s.requireSingleHands()
	case s.random.IntN(4) == 0 || !m.Hand.Open:
		s.applyInput(tbl, in)
	default:
		action := []holdem.Kind{holdem.AllIn, holdem.Call, holdem.Call, holdem.Check, holdem.Check, holdem.Fold}[s.random.IntN(6)]
		s.applyInput(tbl, table.Input{Kind: table.Act, Action: action, UserID: m.GetPlayerAt(m.GetActor()).UserID, HandID: m.Hand.ID, TurnID: m.TurnID})
	}
}

// requireSingleHands checks that nobody is in two hands, and that each hand was dealt to players whom the tournament seats there.
func (s *simulation) requireSingleHands() {
	roomByUserID := map[string]string{}
	for _, tbl := range s.tables {
		require.LessOrEqual(s.t, len(tbl.match.Players), 3*holdem.MaxSeats)
		for seat := range tbl.match.Hand.Game.GetDealtIn().All() {
			if !tbl.match.Hand.Open {
				break
			}
			userID := tbl.match.GetPlayerAt(seat).UserID
			if roomByUserID[userID] != "" || s.tournament.IsInPlay() && s.tournament.FindEntrantView(userID).RoomCode != tbl.room.Code {
				s.t.Fatalf("%s is dealt in at %s, and also at %q or seated elsewhere", userID, tbl.room.Code, roomByUserID[userID])
			}
			roomByUserID[userID] = tbl.room.Code
		}
	}
}

func (s *simulation) requireConsistentView() {
	view := s.tournament.GetView()
	var chipCount int64
	seatedCount := 0
	for _, entrant := range view.Entrants {
		if chipCount += entrant.Stack; entrant.IsPlaying != (entrant.RoomCode != "") && s.tournament.IsInPlay() {
			s.t.Fatalf("entrant %+v is at no table, or is out and seated", entrant)
		}
	}
	for _, tbl := range view.Tables {
		seatedCount += tbl.PlayerCount
	}
	if chipCount != view.ChipsIssued || s.tournament.IsInPlay() && seatedCount != view.PlayersLeft {
		s.t.Fatalf("%d chips of %d, and %d seats for %d players", chipCount, view.ChipsIssued, seatedCount, view.PlayersLeft)
	}
}

func (s *simulation) sendRandomCommand() {
	entrant := s.tournament.Entrants[s.random.IntN(len(s.tournament.Entrants))]
	user := rooms.User{UserID: entrant.UserID}
	commands := []tournament.Command{
		{Kind: tournament.CommandRegister, User: user}, {Kind: tournament.CommandRegister, User: user},
		{Kind: tournament.CommandRegister, User: rooms.User{UserID: s.random.newID("u_"), DisplayName: "Late"}},
		{Kind: tournament.CommandSplit, User: user, IsEnabled: true},
		{Kind: tournament.CommandResume, User: director}, {Kind: tournament.CommandResume, User: director}, {Kind: tournament.CommandResume, User: director},
		{Kind: tournament.CommandPause, User: director}, {Kind: tournament.CommandRemove, User: director, TargetUserID: entrant.UserID},
	}
	_ = s.tournament.Apply(&commands[s.random.IntN(len(commands))], 1000, s.now)
}

// injectTableFault replays a table's log as a restart does, or rarely voids its match as a failed replay does.
func (s *simulation) injectTableFault(tbl *simulatedTable) {
	if s.random.IntN(10) == 0 && !tbl.match.Ended {
		tbl.match, tbl.log = table.VoidMatch(tbl.log, s.now, table.NopObserver{})
		s.voidedCount++
		return
	}
	replayed, err := table.Replay(tbl.log, table.NopObserver{}, nil)
	require.NoError(s.t, err)
	require.Equal(s.t, tbl.match.Players, replayed.Players)
	tbl.match = replayed
	s.applyInput(tbl, table.Input{Kind: table.ResetClocks})
}

func (s *simulation) runStep() {
	s.now += s.random.Int64N(20)
	openTables := slices.DeleteFunc(slices.Clone(s.tables), func(tbl *simulatedTable) bool { return tbl.match.Ended })
	switch choice := s.random.IntN(1000); {
	case choice < 3:
		s.restartCoordinator()
	case choice < 6 && len(openTables) > 0:
		s.injectTableFault(openTables[s.random.IntN(len(openTables))])
	case choice < 16:
		s.sendRandomCommand()
	case choice < 26:
		s.tournament.Advance(s.now)
		s.flushDirectives(true)
	case choice < 100:
		s.flushDirectives(false) // until then a restart loses the latest changes
	case choice < 500 && len(s.network) > 0:
		s.deliverMessage()
	case len(openTables) > 0:
		s.playTurn(openTables[s.random.IntN(len(openTables))])
	}
}

func newSimulation(t *testing.T, seed uint64) *simulation {
	random := newSeededSource(seed)
	settings := tournament.Settings{
		StartStack: 100 + random.Int64N(2000), SeatsPerTable: 2 + random.IntN(8), BlindLevelMs: 5000, BigBlindAnte: random.IntN(2) == 0,
		BreakEveryLevels: random.IntN(4), BreakMs: 500, LateRegistrationLevels: random.IntN(4), BuyIn: 7 * random.Int64N(3),
	}
	if settings.LateRegistrationLevels > 0 {
		settings.MaxReentries = random.IntN(3)
	}
	s := &simulation{t: t, random: random, epoch: 1, tournament: newTournament(t, settings, 2+random.IntN(1+random.IntN(70)), random)}
	requireAccepted(t, s.tournament, tournament.Command{Kind: tournament.CommandStart, User: director}, 0)
	s.flushDirectives(false)
	return s
}

func TestRandomTournaments(t *testing.T) {
	var moveCount, crashCount, voidedCount, handCount int
	for seed := range uint64(*tournamentCount) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			s := newSimulation(t, seed)
			for step := 0; s.tournament.IsActive(); step++ {
				if step > 2_000_000 {
					t.Fatalf("the tournament has stalled: %+v", s.tournament.GetView())
				}
				s.runStep()
				s.requireConsistentView()
			}
			requireSettled(t, s.tournament.GetView())
			for _, tbl := range s.tables {
				handCount += tbl.match.HandNumber
			}
			moveCount, crashCount, voidedCount = moveCount+s.tournament.MoveCount, crashCount+s.crashCount, voidedCount+s.voidedCount
		})
	}
	t.Logf("%d hands, %d moves, %d restarts of a coordinator, %d voided matches", handCount, moveCount, crashCount, voidedCount)
	require.Positive(t, min(moveCount, crashCount, voidedCount))
}

// requireSettled checks the places, the prizes and the transfers of a finished tournament.
func requireSettled(t *testing.T, view *tournament.View) {
	t.Helper()
	require.Equal(t, tournament.Finished, view.State)
	var prizeSum int64
	balances := map[string]int64{}
	for index, entrant := range view.Entrants {
		require.Equal(t, index+1, *entrant.Place)
		prizeSum += entrant.Prize
		balances[entrant.UserID] = entrant.Prize - int64(entrant.EntryCount)*view.Settings.BuyIn
	}
	require.Equal(t, view.PrizePool, prizeSum)
	require.Less(t, len(view.Transfers), len(view.Entrants))
	for _, transfer := range view.Transfers {
		balances[transfer.FromUserID] += transfer.Amount
		balances[transfer.ToUserID] -= transfer.Amount
	}
	for userID, balance := range balances {
		require.Zero(t, balance, userID)
	}
}
