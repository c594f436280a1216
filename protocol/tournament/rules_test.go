package tournament_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/protocol/tournament"
)

func getUser(number int) rooms.User {
	return rooms.User{UserID: fmt.Sprint("u", number), DisplayName: "Player"}
}

func requireAccepted(t testing.TB, state *tournament.Tournament, command tournament.Command, now int64) {
	t.Helper()
	require.Nil(t, state.Apply(&command, 1000, now))
}

func newTournament(t testing.TB, requested tournament.Settings, entrantCount int, random tournament.RandomSource) *tournament.Tournament {
	t.Helper()
	settings, err := requested.Resolve(15_000)
	require.Nil(t, err)
	state := tournament.Restore(tournament.NewRecord("CODE", "Cup", director, settings, "secret", 0), 1, random, 0)
	for number := range entrantCount {
		requireAccepted(t, state, tournament.Command{Kind: tournament.CommandRegister, User: getUser(number)}, 0)
	}
	return state
}

// fixture is a running tournament whose tables report the stacks that a test chooses.
type fixture struct {
	*tournament.Tournament
	t   *testing.T
	now int64
}

func startFixture(t *testing.T, settings tournament.Settings, entrantCount int) *fixture {
	t.Helper()
	settings.StartStack = 1000
	f := &fixture{Tournament: newTournament(t, settings, entrantCount, newSeededSource(1)), t: t}
	f.sendCommand(tournament.CommandStart, director)
	for _, tbl := range slices.Clone(f.Tables) {
		f.reportHand(tbl.Number, holdem.NoSeat)
	}
	return f
}

func (f *fixture) sendCommand(kind tournament.CommandKind, user rooms.User) {
	f.t.Helper()
	requireAccepted(f.t, f.Tournament, tournament.Command{Kind: kind, User: user, IsEnabled: true}, f.now)
}

func (f *fixture) getDirective(tableNumber int) *tournament.Directive {
	directives := f.ListDirectives(true)
	return directives[slices.IndexFunc(directives, func(d *tournament.Directive) bool { return d.TableNumber == tableNumber })]
}

// reportHand ends the permitted hand. The players have stacks in the order of their seats, or if none is given what they had.
func (f *fixture) reportHand(tableNumber, bigBlindSeat int, stacks ...int64) (seatsBefore []tournament.SeatAssignment) {
	directive := f.getDirective(tableNumber)
	report := &tournament.Report{Room: directive.Room, Epoch: directive.Epoch, HandNumber: directive.HandLimit, BigBlindSeat: bigBlindSeat}
	for index, seat := range directive.Seats {
		report.Stacks = append(report.Stacks, tournament.StackReport{SeatingID: seat.SeatingID, Stack: seat.Stack, StackBeforeHand: seat.Stack})
		if stacks != nil {
			report.Stacks[index].Stack = stacks[index]
		}
	}
	require.Nil(f.t, f.ApplyReport(report, f.now))
	return directive.Seats
}

func (f *fixture) listTableSizes() (sizes []int) {
	for _, tbl := range f.GetView().Tables {
		sizes = append(sizes, tbl.PlayerCount)
	}
	return sizes
}

func (f *fixture) getPlace(userID string) int { return *f.FindEntrantView(userID).Place }

func TestDrawIsBalancedAndUniform(t *testing.T) {
	require.Equal(t, []int{7, 6, 6}, startFixture(t, tournament.Settings{}, 19).listTableSizes())
	counts := map[[2]int]int{}
	for seed := range uint64(1200) {
		f := &fixture{Tournament: newTournament(t, tournament.Settings{SeatsPerTable: 3}, 4, newSeededSource(seed)), t: t}
		f.sendCommand(tournament.CommandStart, director)
		for _, tbl := range f.Tables {
			if seat := slices.Index(tbl.EntrantNumbers[:], 1); seat >= 0 {
				counts[[2]int{tbl.Number, seat}]++
			}
		}
	}
	require.Len(t, counts, 6)
	for _, count := range counts {
		require.InDelta(t, 200, count, 52) // four standard deviations
	}
}

func TestBalancingMovesTheNextBigBlindToTheSeatThatIsDueItFirst(t *testing.T) {
	f := startFixture(t, tournament.Settings{SeatsPerTable: 6}, 12)
	f.reportHand(1, 1, 0, 3000, 1000, 1000, 0, 1000) // the next hand's big blind is seat 2, and then the empty seat 4 is first
	require.Equal(t, []int{4, 6}, f.listTableSizes(), "a player leaves only between hands")
	seats := f.reportHand(2, 3)
	require.Equal(t, []int{5, 5}, f.listTableSizes())
	moved := f.getDirective(1).Seats[3]
	require.Equal(t, []any{seats[4].UserID, 4, int64(1000)}, []any{moved.UserID, moved.Seat, moved.Stack})
}

func TestATableThatIsThreeShortStopsUntilItIsBalanced(t *testing.T) {
	f := startFixture(t, tournament.Settings{SeatsPerTable: 6}, 12)
	f.reportHand(1, 0, 0, 0, 0, 4000, 1000, 1000)
	require.Equal(t, 1, f.getDirective(1).HandLimit)
	f.reportHand(2, 0)
	require.Equal(t, []any{[]int{4, 5}, 2}, []any{f.listTableSizes(), f.getDirective(1).HandLimit})
}

func TestTablesBreakAndTheFinalTableIsRedrawn(t *testing.T) {
	f := startFixture(t, tournament.Settings{SeatsPerTable: 3, Payouts: []float64{100}}, 7)
	f.reportHand(2, 0, 0, 2000)
	require.Equal(t, []any{[]int{3, 3}, true}, []any{f.listTableSizes(), f.getDirective(2).IsClosed})
	f.reportHand(1, 0, 0, 0, 3000)
	f.reportHand(3, 0)
	f.reportHand(1, 0, 0, f.getDirective(1).Seats[0].Stack+f.getDirective(1).Seats[1].Stack)
	require.Len(t, f.Tables, 2, "the other table's hand is in play")
	f.reportHand(3, 0)
	require.Equal(t, []any{[]int{3}, 4}, []any{f.listTableSizes(), f.Tables[0].Number})
}

func TestPlayersWhoBustTogetherRankByStackAndEqualStacksSharePrizes(t *testing.T) {
	f := startFixture(t, tournament.Settings{BuyIn: 100, Payouts: []float64{50, 30, 20}}, 4)
	f.reportHand(1, 0, 700, 500, 500, 2300)
	seats := f.reportHand(1, 0, 0, 0, 0, 4000)
	require.Equal(t, []int{2, 1}, []int{f.getPlace(seats[0].UserID), f.getPlace(seats[3].UserID)})
	var prizes []int64
	for _, seat := range seats {
		prizes = append(prizes, f.FindEntrantView(seat.UserID).Prize)
	}
	require.Equal(t, []int64{120, 40, 40, 200}, prizes)
	requireSettled(t, f.GetView())
}

func TestTheBubbleIsPlayedHandForHand(t *testing.T) {
	f := startFixture(t, tournament.Settings{SeatsPerTable: 3, Payouts: []float64{30, 25, 20, 15, 10}}, 6)
	require.True(t, f.GetView().IsHandForHand)
	f.reportHand(1, 0, 900, 1100, 1000)
	require.Equal(t, 1, f.getDirective(1).HandLimit)
	f.reportHand(2, 0, 100, 1900, 1000)
	require.Equal(t, []int{2, 2}, []int{f.getDirective(1).HandLimit, f.getDirective(2).HandLimit})

	larger := f.reportHand(1, 0, 0, 2000, 1000)[0].UserID
	require.Nil(t, f.FindEntrantView(larger).Place)
	smaller := f.reportHand(2, 0, 0, 2000, 1000)[0].UserID
	require.Equal(t, []any{5, 6, false}, []any{f.getPlace(larger), f.getPlace(smaller), f.GetView().IsHandForHand})
}

func TestTheClockRaisesBlindsTakesBreaksAndStopsInAPause(t *testing.T) {
	f := startFixture(t, tournament.Settings{
		BlindLevelMs: 1000, Levels: []tournament.Level{{SmallBlind: 5, BigBlind: 10}, {SmallBlind: 10, BigBlind: 25, Ante: 3, BreakMs: 500}}, BigBlindAnte: true,
	}, 2)
	requireBlinds := func(now int64, expected ...int64) {
		t.Helper()
		f.now = now
		f.Advance(now)
		settings := f.getDirective(1).Settings
		require.Equal(t, expected, []int64{settings.SmallBlind, settings.BigBlind, settings.Ante})
	}
	require.Equal(t, int64(2000), *f.GetView().NextBreakInMs)
	requireBlinds(999, 5, 10, 0)
	f.sendCommand(tournament.CommandPause, director)
	requireBlinds(10_999, 5, 10, 0)
	f.sendCommand(tournament.CommandResume, director)
	requireBlinds(11_000, 10, 25, 3)
	requireBlinds(12_000, 10, 25, 3)
	f.reportHand(1, 0)
	require.Equal(t, []any{true, 1}, []any{f.GetView().IsBreak, f.getDirective(1).HandLimit})
	requireBlinds(12_500, 15, 30, 30)
	require.Equal(t, []int{3, 2}, []int{f.GetView().Level, f.getDirective(1).HandLimit})

	restored := tournament.Restore(f.Record, 2, newSeededSource(1), 1_000_000)
	restored.Advance(1_000_999)
	require.Equal(t, 3, restored.GetView().Level, "an outage does not count")
}

func TestPresetsStartAtTheirDepthAndRise(t *testing.T) {
	for structure, expected := range map[tournament.Structure][]int64{"standard": {100, 150, 200}, "turbo": {200, 300, 500}, "deep": {50, 60, 80}} {
		levels := newTournament(t, tournament.Settings{Structure: structure}, 0, nil).GetView().Levels
		require.Equal(t, expected, []int64{levels[0].BigBlind, levels[1].BigBlind, levels[2].BigBlind})
	}
}

func TestPlacesWaitForLateRegistrationAndReentry(t *testing.T) {
	f := startFixture(t, tournament.Settings{SeatsPerTable: 2, BlindLevelMs: 100_000, LateRegistrationLevels: 1, MaxReentries: 1, BuyIn: 10}, 2)
	loser := rooms.User{UserID: f.reportHand(1, 0, 0, 2000)[0].UserID}
	require.Equal(t, []any{tournament.Running, (*int)(nil)}, []any{f.State, f.FindEntrantView(loser.UserID).Place})
	f.sendCommand(tournament.CommandRegister, loser)
	f.sendCommand(tournament.CommandRegister, getUser(9))
	require.Equal(t, []any{[]int{2, 1}, int64(4000), int64(40)}, []any{f.listTableSizes(), f.GetView().ChipsIssued, f.GetView().PrizePool})

	f.reportHand(1, 0, 0, 3000)
	require.Equal(t, tournament.CodeNoReentry, f.Apply(&tournament.Command{Kind: tournament.CommandRegister, User: loser}, 9, 0).Code)
	require.Equal(t, tournament.CodeRegistrationClosed, f.Apply(&tournament.Command{Kind: tournament.CommandRegister, User: getUser(8)}, 9, 100_000).Code)
	require.Equal(t, 3, f.getPlace(loser.UserID))
}

func TestASplitNeedsEveryPlayerAndPaysByICM(t *testing.T) {
	f := startFixture(t, tournament.Settings{BuyIn: 10_000, Payouts: []float64{50, 30, 20}}, 3)
	seats := f.reportHand(1, 0, 1500, 900, 600)
	for _, seat := range seats {
		f.sendCommand(tournament.CommandSplit, rooms.User{UserID: seat.UserID})
	}
	require.Equal(t, tournament.Running, f.State, "the hand in play ends first")
	f.reportHand(1, 0)
	// With half of the chips, the first player finishes first 1/2 of the time, and second 0.3*5/7 + 0.2*5/8.
	for index, expected := range []int64{11_518, 9825, 8657} {
		require.Equal(t, expected, f.GetView().Entrants[index].Prize)
	}
	requireSettled(t, f.GetView())
}

func TestInvalidCommandsAndSettingsAreRejected(t *testing.T) {
	state := newTournament(t, tournament.Settings{}, 2, newSeededSource(1))
	require.Equal(t, "Player 2", state.FindEntrantView("u1").DisplayName)
	requireAccepted(t, state, tournament.Command{Kind: tournament.CommandRemove, User: director, TargetUserID: "u1"}, 0)
	for expected, command := range map[tournament.ErrorCode]tournament.Command{
		tournament.CodeNotDirector:    {Kind: tournament.CommandStart, User: getUser(0)},
		tournament.CodeTooFewEntrants: {Kind: tournament.CommandStart, User: director},
		tournament.CodeWrongState:     {Kind: tournament.CommandPause, User: director},
		tournament.CodeEntrantRemoved: {Kind: tournament.CommandRegister, User: getUser(1)},
		tournament.CodeFull:           {Kind: tournament.CommandAddBots, User: director, BotCount: 1000},
		tournament.CodeNotEntrant:     {Kind: tournament.CommandMute, User: director, TargetUserID: "u7"},
	} {
		revision := state.Revision
		require.Equal(t, []any{expected, revision}, []any{state.Apply(&command, 9, 0).Code, state.Revision})
	}
	requireAccepted(t, state, tournament.Command{Kind: tournament.CommandAddBots, User: director, BotCount: 999}, 0)
	require.Equal(t, tournament.CodeTooManyTables, state.Apply(&tournament.Command{Kind: tournament.CommandStart, User: director}, 111, 0).Code)
	state.Advance(tournament.IdleTimeoutMs)
	require.Equal(t, tournament.Cancelled, state.State)

	for _, settings := range []tournament.Settings{
		{Payouts: []float64{60, 30}}, {Payouts: []float64{40, 60}}, {Payouts: []float64{110, -10}}, {MaxReentries: 1}, {Levels: []tournament.Level{{SmallBlind: 3, BigBlind: 2}}},
	} {
		_, err := settings.Resolve(1000)
		require.Equal(t, tournament.CodeInvalidField, err.Code)
	}
}

func TestTheLastBigBlindPutsOneOfTwoPlayersAllInAtAnyFieldSize(t *testing.T) {
	for _, structure := range []tournament.Structure{"standard", "turbo", "deep"} {
		for _, startStack := range []int64{2, 10_000, 100_000_000} {
			settings := tournament.Settings{Structure: structure, StartStack: startStack, BlindLevelMs: 100, LateRegistrationLevels: 1, MaxReentries: 9}
			f := &fixture{Tournament: newTournament(t, settings, 2, newSeededSource(1)), t: t}
			f.sendCommand(tournament.CommandStart, director)
			f.Advance(100_000)
			bigBlind := f.getDirective(1).Settings.BigBlind
			require.Greater(t, bigBlind, startStack*tournament.MaxEntrants*10/2)
			require.LessOrEqual(t, bigBlind, int64(holdem.MaxChips))
		}
	}
}

func TestAnOutageDoesNotUseUpTheWaitForAReentry(t *testing.T) {
	f := startFixture(t, tournament.Settings{LateRegistrationLevels: 1, MaxReentries: 1}, 2)
	f.now = 1000
	f.reportHand(1, 0, 0, 2000)
	restored := tournament.Restore(f.Record, 2, newSeededSource(1), 1_000_000)
	restored.Advance(1_029_999)
	require.Equal(t, tournament.Running, restored.State)
	restored.Advance(1_030_000)
	require.Equal(t, tournament.Finished, restored.State)
}

func TestATieSurvivesTheReentryOfItsMiddlePlayerAndExcludesARemovedOne(t *testing.T) {
	f := startFixture(t, tournament.Settings{BuyIn: 100, Payouts: []float64{40, 30, 15, 10, 5}, LateRegistrationLevels: 1, MaxReentries: 1}, 5)
	requireAccepted(t, f.Tournament, tournament.Command{Kind: tournament.CommandRemove, User: director, TargetUserID: f.getDirective(1).Seats[3].UserID}, 0)
	seats := f.reportHand(1, 0, 0, 0, 0, 0, 5000)
	f.sendCommand(tournament.CommandRegister, rooms.User{UserID: seats[1].UserID})
	f.now = 600_000
	stacks := []int64{0, 6000}
	if f.getDirective(1).Seats[0].UserID == seats[4].UserID {
		slices.Reverse(stacks)
	}
	f.reportHand(1, 0, stacks...)
	var prizes []int64
	for _, seat := range seats {
		prizes = append(prizes, f.FindEntrantView(seat.UserID).Prize)
	}
	require.Equal(t, []int64{75, 180, 75, 30, 240}, prizes)
	requireSettled(t, f.GetView())
}

func TestAMovedPlayerStaysAbsent(t *testing.T) {
	f := startFixture(t, tournament.Settings{SeatsPerTable: 2, Payouts: []float64{100}}, 3)
	source := f.getDirective(2)
	f.ApplyReport(&tournament.Report{Room: source.Room, Epoch: 1, Stacks: []tournament.StackReport{
		{SeatingID: source.Seats[0].SeatingID, Stack: 1000, Attendance: tournament.Attendance{IsAway: true, IsSittingOut: true}},
	}}, 0)
	f.reportHand(1, 0, 0, 2000)
	room := roomstate.New("r_final", "FINAL", "", source.Settings, 2, 0)
	room.ApplyDirective(f.getDirective(3), newSeededSource(1), 0)
	require.Len(t, room.ListOccupants(), 2)
	for _, occupant := range room.ListOccupants() {
		isAbsent := occupant.UserID == source.Seats[0].UserID
		require.Equal(t, []bool{isAbsent, isAbsent}, []bool{occupant.Away, occupant.SitOutRequested})
	}
}

// BenchmarkRebuildStandings measures what the first reader after a finished hand pays for all readers.
func BenchmarkRebuildStandings(b *testing.B) {
	for _, entrantCount := range []int{100, 1000} {
		b.Run(fmt.Sprint(entrantCount), func(b *testing.B) {
			state := newTournament(b, tournament.Settings{BuyIn: 10}, entrantCount, newSeededSource(1))
			requireAccepted(b, state, tournament.Command{Kind: tournament.CommandStart, User: director}, 0)
			for index := range state.Entrants {
				state.Entrants[index].Stack = int64(index * 7919 % 20_000)
			}
			b.ReportAllocs()
			for b.Loop() {
				state.SkipTime(0) // invalidates the view
				state.GetView()
			}
		})
	}
}
