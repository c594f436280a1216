package roomlog_test

import (
	"context"
	"database/sql"
	"fmt"
	"sync"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"felt/storage/roomlog"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

type pending struct {
	write     roomlog.Write
	committed func()
}

func (p *pending) GetWrite() *roomlog.Write { return &p.write }
func (p *pending) OnCommitted() {
	if p.committed != nil {
		p.committed()
	}
}

type fakeHand int

func (h fakeHand) GetNumber() int                      { return int(h) }
func (fakeHand) Insert(context.Context, *sql.Tx) error { return nil }
func (fakeHand) OnCommitted()                          {}

type fixture struct {
	*roomlog.Log
	t      testing.TB
	db     *sqldb.DB
	stalls chan bool
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{t: t, db: sqldbtest.Open(t, sqldb.Rooms), stalls: make(chan bool, 100)}
	f.Log = roomlog.Open(roomlog.Options{
		DB: f.db, Log: zerolog.Nop(), Metrics: prometheus.NewRegistry(), OnStall: func(stalled bool) { f.stalls <- stalled },
	})
	t.Cleanup(func() { require.NoError(t, f.Close()) })
	return f
}

func (f *fixture) saveRoom(roomID, state string) {
	f.Append(&pending{write: roomlog.Write{RoomID: roomID, Code: "code " + roomID, Members: "{}", State: []byte(state)}})
}

func newEntryWrite(roomID string, hand, step int) *pending {
	return &pending{write: roomlog.Write{RoomID: roomID, Entries: []roomlog.Entry{{Hand: hand, Step: step, Data: fmt.Appendf(nil, "%d.%d", hand, step)}}}}
}

func (f *fixture) flushAndLoad() map[string]string {
	require.NoError(f.t, f.Flush(f.t.Context()))
	stored, err := roomlog.Load(f.t.Context(), f.db)
	require.NoError(f.t, err)
	summaries := map[string]string{}
	for _, room := range stored {
		summaries[room.ID] = fmt.Sprintf("%s %s", room.State, room.Hands)
	}
	return summaries
}

func (f *fixture) executeSQL(statement string) {
	_, err := f.db.Writer.ExecContext(context.Background(), statement)
	require.NoError(f.t, err)
}

func TestLoadReturnsLatestStateAndUnjournaledEntries(t *testing.T) {
	f := newFixture(t)
	f.saveRoom("a", "old")
	f.saveRoom("a", "new")
	f.saveRoom("gone", "state")
	for _, position := range [][2]int{{1, 0}, {2, 0}, {2, 1}, {3, 0}, {2, 1}, {3, 0}, {3, 1}} { // with a commit that was applied twice
		f.Append(newEntryWrite("a", position[0], position[1]))
		f.Append(newEntryWrite("gone", position[0], position[1]))
	}
	f.Append(&pending{write: roomlog.Write{RoomID: "gone", ShouldDelete: true}})
	require.Equal(t, map[string]string{"a": "new [[1.0] [2.0 2.1] [3.0 3.1]]"}, f.flushAndLoad())
	f.AppendWrite(roomlog.Write{RoomID: "a", Hand: fakeHand(2)})
	require.Equal(t, map[string]string{"a": "new [[2.0 2.1] [3.0 3.1]]"}, f.flushAndLoad())
}

func TestCallbacksRunInOrderPerRoom(t *testing.T) {
	f := newFixture(t)
	f.CountMatches(30)
	committedSteps := make([][]int, 8)
	var writers sync.WaitGroup
	for room := range committedSteps {
		writers.Go(func() {
			f.saveRoom(fmt.Sprint(room), "state")
			for step := range 100 {
				write := newEntryWrite(fmt.Sprint(room), 1, step)
				if step%3 == 0 {
					write.write.Entries = nil
				}
				write.committed = func() { committedSteps[room] = append(committedSteps[room], step) }
				f.Append(write)
			}
		})
	}
	writers.Wait()
	require.NoError(t, f.Flush(t.Context()))
	for _, steps := range committedSteps {
		require.Len(t, steps, 100)
		require.IsIncreasing(t, steps)
	}
}

func TestFailedCommitIsRetriedBeforeItsCallbackRuns(t *testing.T) {
	f := newFixture(t)
	f.saveRoom("a", "state")
	f.flushAndLoad()
	f.executeSQL(`ALTER TABLE room_log RENAME TO elsewhere`)
	write, committed := newEntryWrite("a", 1, 0), make(chan struct{})
	write.committed = func() { close(committed) }
	f.Append(write)
	require.True(t, <-f.stalls)
	select {
	case <-committed:
		t.Fatal("Committed was called for a failed write")
	default:
	}
	f.executeSQL(`ALTER TABLE elsewhere RENAME TO room_log`)
	<-committed
	require.False(t, <-f.stalls)
	require.Equal(t, map[string]string{"a": "state [[1.0]]"}, f.flushAndLoad())
}

func TestEntriesBeforeTheLastJournaledHandArePruned(t *testing.T) {
	f := newFixture(t)
	f.saveRoom("busy", "state")
	f.saveRoom("idle", "state")
	f.Append(newEntryWrite("idle", 1, 0))
	const hands = 150
	for hand := 1; hand <= hands; hand++ {
		for step := range 100 {
			f.Append(newEntryWrite("busy", hand, step))
		}
		f.AppendWrite(roomlog.Write{RoomID: "busy", Hand: fakeHand(hand - 1)})
		require.NoError(t, f.Flush(t.Context()))
	}
	var rows int
	require.NoError(t, f.db.Reader.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM room_log`).Scan(&rows))
	require.Less(t, rows, hands*100/2)
	stored := f.flushAndLoad()
	require.Equal(t, "state [[1.0]]", stored["idle"])
	require.Contains(t, stored["busy"], "state [[149.0 ")
}
