package journal_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"
	"github.com/shirou/gopsutil/v4/disk"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/protocol/ids"
	"felt/protocol/table"
	"felt/storage/journal"
	"felt/storage/journal/journaltest"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

const (
	roomID = "r_a"
	day    = 24 * time.Hour
)

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

type fixture struct {
	*journal.Journal
	t       testing.TB
	options journal.Options
	match   *audittest.Match
	log     logBuffer
	// elapsed moves the retention cutoff without starting a background sweep.
	elapsed   atomic.Int64
	freeBytes atomic.Uint64
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{t: t, match: audittest.NewMatch(roomID, 4, 1)}
	startTime := time.UnixMilli(f.match.Now)
	f.freeBytes.Store(50 << 30)
	f.options = journal.Options{
		DB: sqldbtest.Open(t, sqldb.Rooms), Dir: filepath.Join(t.TempDir(), "journal"), WritesFiles: true,
		Clock: clockwork.NewFakeClockAt(startTime), Log: zerolog.New(&f.log), FileRetention: 30 * day, Retention: 180 * day,
		GetCutoff: func(age time.Duration) time.Time { return startTime.Add(time.Duration(f.elapsed.Load()) - age) },
		GetDiskUsage: func(string) (*disk.UsageStat, error) {
			return &disk.UsageStat{Total: 100 << 30, Free: f.freeBytes.Load()}, nil
		},
	}
	f.restartJournal()
	t.Cleanup(func() { require.NoError(t, f.Close()) })
	return f
}

func (f *fixture) restartJournal() {
	if f.Journal != nil {
		require.NoError(f.t, f.Close())
	}
	var err error
	f.Journal, err = journal.Open(f.t.Context(), f.options)
	require.NoError(f.t, err)
}

func (f *fixture) storeHands(hands ...table.Log) {
	journaltest.StoreHands(f.t, f.Journal, f.options.DB, hands...)
}

func (f *fixture) playHands(count int) (hands []table.Log) {
	for range count {
		hands = append(hands, f.match.PlayHand())
	}
	f.storeHands(hands...)
	return hands
}

func (f *fixture) finalizeRoom() error { return journaltest.FinalizeRoom(f.Journal, roomID) }

func (f *fixture) sweepAfter(elapsed time.Duration) {
	f.elapsed.Store(int64(elapsed))
	require.NoError(f.t, f.Sweep(f.t.Context()))
}

func (f *fixture) buildPath(names ...string) string {
	return filepath.Join(f.options.Dir, roomID, ids.FormatMatchID(roomID), filepath.Join(names...))
}

func (f *fixture) findHand(number int) journal.Entry {
	entry, err := f.Find(f.t.Context(), ids.FormatHandID(roomID, number))
	require.NoError(f.t, err)
	return entry
}

func (f *fixture) verifyHand(number int) audit.VerificationResult {
	result, err := f.Verify(f.t.Context(), f.findHand(number))
	require.NoError(f.t, err)
	return result
}

func (f *fixture) requireFiles(hand table.Log) {
	f.t.Helper()
	actual, err := journal.ReadDirectory(f.buildPath(audittest.GetHandID(hand)))
	require.NoError(f.t, err)
	require.Equal(f.t, renderHand(f.t, hand), actual)
}

func (f *fixture) editFile(path string, edit func([]byte) []byte) {
	content, err := os.ReadFile(path)
	require.NoError(f.t, err)
	require.NoError(f.t, os.WriteFile(path, edit(content), 0o600))
}

func (f *fixture) executeSQL(statement string, args ...any) {
	_, err := f.options.DB.Writer.ExecContext(f.t.Context(), statement, args...)
	require.NoError(f.t, err)
}

func (f *fixture) queryInt(query string) (value int) {
	require.NoError(f.t, f.options.DB.Reader.QueryRowContext(f.t.Context(), query).Scan(&value))
	return value
}

type finalizeMarker struct {
	HandIDs, VoidHandIDs []string
	FlushTime            int64
	ContentHash          string
}

func (f *fixture) readMarker() (marker finalizeMarker) {
	text, err := os.ReadFile(f.buildPath("finalize.ok"))
	require.NoError(f.t, err)
	require.NoError(f.t, json.Unmarshal(text, &marker))
	return marker
}

func renderHand(t testing.TB, hand table.Log) audit.Files {
	files, err := new(audit.Recorder).Record(audittest.RoomCode, hand)
	require.NoError(t, err)
	return files
}

func changePot(events []byte) []byte {
	return bytes.Replace(events, []byte(`"pot":15`), []byte(`"pot":25`), 1)
}
