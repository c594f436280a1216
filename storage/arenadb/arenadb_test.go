package arenadb

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

type fixture struct {
	*Store
	t         testing.TB
	fakeClock *clockwork.FakeClock
}

// newFixture begins at noon on a Saturday.
func newFixture(t testing.TB) fixture {
	t.Helper()
	clock := clockwork.NewFakeClockAt(time.Date(2026, 3, 7, 12, 0, 0, 0, time.UTC))
	store, err := Open(t.Context(), sqldbtest.Open(t, sqldb.Main), clock)
	require.NoError(t, err)
	return fixture{store, t, clock}
}

func (f fixture) createListedPlayer(owner, name string) Player {
	f.t.Helper()
	p, _, err := f.CreatePlayer(f.t.Context(), NewPlayer{AccountID: owner, OwnerName: owner, Name: name, IsPublic: true})
	require.NoError(f.t, err)
	p, err = f.Publish(f.t.Context(), p.ID, Submission{Code: "source", SubmittedBy: "a test"})
	require.NoError(f.t, err)
	return p
}

func (f fixture) ensureBot(source string) Player {
	f.t.Helper()
	p, err := f.EnsureBot(f.t.Context(), Bot{ID: "house-bot", Name: "House", Source: source})
	require.NoError(f.t, err)
	return p
}

// recordWin records a win, whose excitement score rises with the number of called all-ins.
func (f fixture) recordWin(winner, loser Player, allIns int) Match {
	played := PlayedMatch{Players: [2]Player{winner, loser}, Structure: arena.ListStructures()[0]}
	played.Result = arena.Result{WinnerSeat: new(0), ResultReason: arena.Bust, Errors: []arena.ScriptError{{Message: "private"}}}
	for range allIns {
		played.Replay.Events = append(played.Replay.Events,
			arena.Event{Type: arena.DealEvent, Deal: &arena.Deal{Stacks: [2]int{100, 100}}},
			arena.Event{Type: arena.ActionEvent, Act: &arena.Act{Seat: 0, Action: "raise", To: 100, AllIn: true}},
			arena.Event{Type: arena.ActionEvent, Act: &arena.Act{Seat: 1, Action: "call", To: 100, AllIn: true}},
			arena.Event{Type: arena.ResultEvent, Payout: &arena.Payout{Pot: 200, StacksAfter: [2]int{100, 100}, EndedBy: arena.EndedByShowdown}})
	}
	match, _, err := f.RecordMatch(f.t.Context(), played)
	assert.NoError(f.t, err)
	return match
}

func (f fixture) formatNames(players []Player, err error) string {
	f.t.Helper()
	require.NoError(f.t, err)
	var names []string
	for _, p := range players {
		names = append(names, p.Name)
	}
	return fmt.Sprint(names)
}

func (f fixture) formatLeaderboard(period ladder.Period, sort ladder.Sort) string {
	f.t.Helper()
	return f.formatNames(f.ListLeaderboard(f.t.Context(), period, sort, 10))
}

func TestEveryPeriodAndSort(t *testing.T) {
	f := newFixture(t)
	house, busy, wild, perfect := f.ensureBot("x"), f.createListedPlayer("b", "Busy"), f.createListedPlayer("w", "Wild"), f.createListedPlayer("p", "Perfect")
	f.recordWin(perfect, house, 0)
	f.recordWin(busy, wild, 3)
	f.recordWin(busy, wild, 3)
	f.recordWin(house, busy, 0)
	for _, period := range []ladder.Period{ladder.Today, ladder.Week, ladder.AllTime} {
		assert.Equal(t, "[Perfect Busy House Wild]", f.formatLeaderboard(period, ladder.ByWinRate))
		assert.Equal(t, "[Busy Perfect House Wild]", f.formatLeaderboard(period, ladder.ByWins))
		assert.Equal(t, "[Wild Busy Perfect House]", f.formatLeaderboard(period, ladder.ByExcitement))
		assert.Equal(t, "[Perfect Busy House Wild]", f.formatLeaderboard(period, ladder.ByScore))
	}

	f.fakeClock.Advance(12 * time.Hour) // Sunday
	assert.Equal(t, "[]", f.formatLeaderboard(ladder.Today, ladder.ByWins))
	f.recordWin(wild, busy, 0)
	assert.Equal(t, "[Wild Busy]", f.formatLeaderboard(ladder.Today, ladder.ByWins))
	assert.Equal(t, "[Busy Perfect House Wild]", f.formatLeaderboard(ladder.Week, ladder.ByWins))
	f.fakeClock.Advance(24 * time.Hour) // Monday
	f.recordWin(house, busy, 0)
	assert.Equal(t, "[House Busy]", f.formatLeaderboard(ladder.Week, ladder.ByWins))
	assert.Equal(t, "[House Busy Perfect Wild]", f.formatLeaderboard(ladder.AllTime, ladder.ByWins))
}

func TestRepeatsCountBetweenAccountsAndEndAtMidnight(t *testing.T) {
	f := newFixture(t)
	ace, sibling, other := f.createListedPlayer("a", "Ace"), f.createListedPlayer("a", "Sibling"), f.createListedPlayer("o", "Other")
	repeats := []int{f.recordWin(ace, other, 0).Repeats, f.recordWin(other, sibling, 0).Repeats, f.recordWin(ace, other, 0).Repeats}
	f.fakeClock.Advance(12 * time.Hour)
	assert.Equal(t, []int{0, 1, 2, 0}, append(repeats, f.recordWin(ace, other, 0).Repeats))
}

func TestConcurrentMatchesLoseNoUpdate(t *testing.T) {
	f := newFixture(t)
	a, b := f.createListedPlayer("a", "A"), f.createListedPlayer("b", "B")
	var matches sync.WaitGroup
	for range 15 {
		matches.Go(func() { f.recordWin(a, b, 0) })
		matches.Go(func() { f.recordWin(b, a, 0) })
	}
	matches.Wait()
	after, err := f.FindPlayer(t.Context(), a.URLID)
	require.NoError(t, err)
	assert.Equal(t, ladder.Record{Wins: 15, Losses: 15}, after.Record)
}

func TestFailedReplayInsertRollsBackRatings(t *testing.T) {
	f := newFixture(t)
	a, b := f.createListedPlayer("a", "A"), f.createListedPlayer("b", "B")
	_, err := f.db.Writer.ExecContext(t.Context(), `DROP TABLE arena_replays`)
	require.NoError(t, err)
	_, _, err = f.RecordMatch(t.Context(), PlayedMatch{Players: [2]Player{a, b}})
	require.Error(t, err)
	after, err := f.FindPlayer(t.Context(), a.URLID)
	require.NoError(t, err)
	assert.Equal(t, a, after)
}

func TestAMatchCreditsTheVersionThatPlayedAndKeepsNoErrors(t *testing.T) {
	f := newFixture(t)
	playing := f.createListedPlayer("a", "A")
	republished, err := f.Publish(t.Context(), playing.ID, Submission{Code: "newer"})
	require.NoError(t, err)
	settled := f.recordWin(playing, f.ensureBot("x"), 1)

	versions, _, err := f.ListVersions(t.Context(), republished, Page{Limit: 5})
	require.NoError(t, err)
	assert.Equal(t, []int{0, 1}, []int{versions[0].Record.Wins, versions[1].Record.Wins})
	stored, err := f.FindMatch(t.Context(), settled.URLID)
	require.NoError(t, err)
	transcript, err := f.LoadTranscript(t.Context(), stored)
	require.NoError(t, err)
	assert.Equal(t, settled, stored)
	assert.Len(t, transcript.Replay.Events, 4)
	assert.Empty(t, transcript.Result.Errors)
}

func TestABotIsRepublishedOnlyWhenItChanges(t *testing.T) {
	f := newFixture(t)
	first, again, changed := f.ensureBot("one"), f.ensureBot("one"), f.ensureBot("two")
	assert.Equal(t, first, again)
	assert.Equal(t, []any{first.URLID, 2}, []any{changed.URLID, changed.CodeVersion})
}

func TestSearchReflectsPlayerUpdates(t *testing.T) {
	f := newFixture(t)
	search := func(query string) string { return f.formatNames(f.Search(t.Context(), query, 0, 10)) }
	f.createListedPlayer("Иван", "River")
	rat := f.createListedPlayer("王小明", "River_Rat 100%")
	for query, expected := range map[string]string{
		"RIVER": "[River River_Rat 100%]", "iver": "[River_Rat 100% River]", "ИВА": "[River]", "小": "[River_Rat 100%]",
		"%": "[River_Rat 100%]", "r_v": "[]", "' OR 1=1": "[]", rat.URLID: "[River_Rat 100%]", "plr_": "[]",
	} {
		assert.Equal(t, expected, search(query), query)
	}

	_, err := f.UpdatePlayer(t.Context(), rat.ID, PlayerChanges{Name: new("Nit")})
	require.NoError(t, err)
	assert.Equal(t, "[][Nit]", search("rat")+search("nit"))
	_, err = f.UpdatePlayer(t.Context(), rat.ID, PlayerChanges{IsActive: new(false)})
	require.NoError(t, err)
	assert.Equal(t, "[][]", search("nit")+search(rat.URLID))
	left, err := sqldb.QueryAll(t.Context(), f.db.Reader, sqldb.ScanColumn[string], `SELECT suffix FROM arena_search WHERE player_id = $1`, rat.ID)
	require.NoError(t, err)
	assert.Empty(t, left)
}
