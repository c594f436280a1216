package labdb_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/lab"
	"felt/storage/labdb"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

// fixture is a store in which ann's bot sits at table 01.
type fixture struct {
	*labdb.Store
	t           *testing.T
	location    sqldb.Location
	db          *sqldb.DB
	clock       *clockwork.FakeClock
	recorder    *labdb.Recorder
	endedTables chan *labdb.Table
	table       *labdb.Table
}

func newFixture(t *testing.T) *fixture {
	location := sqldb.Location{DataDir: t.TempDir(), DatabaseURL: sqldbtest.CreateDatabaseURL(t)}
	f := &fixture{t: t, location: location, db: sqldbtest.OpenAt(t, location, sqldb.Main), clock: clockwork.NewFakeClock(), endedTables: make(chan *labdb.Table, 1)}
	f.Store = labdb.New(f.db, f.clock)
	f.recorder = f.openRecorder(location)
	var err error
	f.table, err = f.TakeSeat(t.Context(), "ann", f.createBot("ann"), "01", 1)
	require.NoError(t, err)
	return f
}

func (f *fixture) openRecorder(location sqldb.Location) *labdb.Recorder {
	recorder, err := labdb.OpenRecorder(f.t.Context(), labdb.RecorderOptions{Store: f.Store, Location: location, Log: zerolog.Nop(), OnMatchesEnded: func(tables ...*labdb.Table) {
		for _, table := range tables {
			f.endedTables <- table
		}
	}})
	require.NoError(f.t, err)
	f.t.Cleanup(func() { assert.NoError(f.t, recorder.Close()) })
	return recorder
}

func (f *fixture) createBot(accountID string) string {
	bot, _, err := f.CreateBot(f.t.Context(), accountID, "Bot", "")
	require.NoError(f.t, err)
	return bot.ID
}

func (f *fixture) startMatch() *labdb.Match {
	table, err := f.StartMatch(f.t.Context(), "ann", f.table, lab.MaxHands, 0)
	require.NoError(f.t, err)
	return &table.Match
}

func buildFoldedHand(number int) *lab.Record {
	return &lab.Record{Number: number, Holes: [2][2]holdem.Card{{0, 1}, {2, 3}}, Net: -lab.SmallBlind,
		Moves: []lab.Move{{Kind: holdem.Fold, To: lab.SmallBlind}}}
}

// addFoldedHand returns a channel that is closed when the hand has been written.
func (f *fixture) addFoldedHand(match *labdb.Match) <-chan struct{} {
	hand, written := buildFoldedHand(match.Totals.Rate.Hands+1), make(chan struct{})
	match.Totals.Add(hand)
	f.recorder.Add(match, hand, func() { close(written) })
	return written
}

func (f *fixture) endMatch(match *labdb.Match) {
	f.recorder.End(match, lab.EndedByOwner)
	f.table = <-f.endedTables
}

func (f *fixture) countStoredHands(match *labdb.Match) int {
	hands, err := f.ListHands(f.t.Context(), match, 0, lab.MaxHands)
	require.NoError(f.t, err)
	return len(hands)
}

func TestTheSchemaAloneEnforcesSeating(t *testing.T) {
	f := newFixture(t)
	first, second, third := f.table.Seats[1].BotID, f.createBot("ann"), f.createBot("ann")
	insertSeat := func(tableID string, seat int, botID, accountID any) error {
		_, err := f.db.Writer.ExecContext(t.Context(), `INSERT INTO lab_seats (table_id, seat, bot_id, account_id) VALUES ($1, $2, $3, $4)`, tableID, seat, botID, accountID)
		return err
	}
	assert.Error(t, insertSeat("02", 1, first, "ann"), "one bot in two seats")
	assert.Error(t, insertSeat("02", 0, second, "ann"), "the house's seat")
	require.NoError(t, insertSeat("03", 0, second, "ann"))
	assert.Error(t, insertSeat("03", 1, third, "ann"), "two bots of an account at a table")
	assert.Error(t, insertSeat("03", 1, third, "bob"), "the same with another account's ID")
	assert.Error(t, insertSeat("03", 1, third, nil), "the same with no account ID")
}

func TestHandsAreStoredAfterADatabaseFailure(t *testing.T) {
	f := newFixture(t)
	match := f.startMatch()
	renameTable := func(from, to string) {
		_, err := f.db.Writer.ExecContext(t.Context(), `ALTER TABLE `+from+` RENAME TO `+to)
		require.NoError(t, err)
	}
	renameTable("lab_hands", "elsewhere")
	written := f.addFoldedHand(match)
	require.NoError(t, f.clock.BlockUntilContext(t.Context(), 1), "the recorder waits to retry")
	if f.location.DatabaseURL == "" { // the file accepts hands until the backlog is full
		for range labdb.MaxBacklog + 1 {
			<-written
			written = f.addFoldedHand(match)
		}
	}
	select {
	case <-written:
		require.Fail(t, "the hand was reported as written")
	case <-time.After(20 * time.Millisecond):
	}

	renameTable("elsewhere", "lab_hands")
	f.clock.Advance(time.Second)
	f.endMatch(match)
	assert.Equal(t, match.Totals, f.table.Match.Totals)
	assert.Equal(t, match.Totals.Rate.Hands, f.countStoredHands(match))
}

func TestOldHandsAreDeletedAndResultsKept(t *testing.T) {
	f := newFixture(t)
	startTime := f.clock.Now()
	var matches []*labdb.Match
	for range 4 {
		match := f.startMatch()
		f.addFoldedHand(match)
		f.addFoldedHand(match)
		f.endMatch(match)
		matches = append(matches, match)
		f.clock.Advance(time.Hour)
	}
	countRetainedHands := func() (counts []int) {
		for _, match := range matches {
			counts = append(counts, f.countStoredHands(match))
		}
		return counts
	}
	deleteHands := func(endedBefore time.Time, maxHands int) {
		deletedCount, err := f.DeleteHands(t.Context(), endedBefore, maxHands)
		require.NoError(t, err)
		assert.Equal(t, 2, deletedCount)
	}
	deleteHands(startTime.Add(time.Minute), 8)
	assert.Equal(t, []int{0, 2, 2, 2}, countRetainedHands())
	deleteHands(startTime, 5)
	assert.Equal(t, []int{0, 0, 2, 2}, countRetainedHands())

	oldest, err := f.FindMatch(t.Context(), matches[0].ID)
	require.NoError(t, err)
	assert.False(t, oldest.HandsKept)
	assert.EqualValues(t, -100, oldest.Totals.Net)
}

func TestRestoreRecoversTheContiguousHandsOfTheWriteAheadFile(t *testing.T) {
	f := newFixture(t)
	match := f.startMatch()
	var content []byte
	appendLine := func(matchID string, number int) {
		content = fmt.Appendf(content, "%s %d %x\n", matchID, number, buildFoldedHand(number).Encode())
	}
	appendLine("lm_of_another_database", 3)
	for _, number := range []int{1, 2, 4, 3} {
		appendLine(match.ID, number)
	}
	location := sqldb.Location{DataDir: t.TempDir(), DatabaseURL: f.location.DatabaseURL}
	// The last line is truncated after its net, where it would still decode.
	require.NoError(t, os.WriteFile(filepath.Join(location.DataDir, labdb.HandFileName), content[:len(content)-5], 0o600))
	f.openRecorder(location)
	_, err := f.Restore(t.Context())
	require.NoError(t, err)

	restored, err := f.FindMatch(t.Context(), match.ID)
	require.NoError(t, err)
	assert.Equal(t, []any{lab.EndedRestart, 2, int64(-100)}, []any{restored.Ending, restored.Totals.Rate.Hands, restored.Totals.Net})
	assert.Equal(t, 2, f.countStoredHands(match))
}
