package journal_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/storage/journal"
	"felt/storage/journal/journaltest"
)

func TestFinalizeWritesEveryHandAndIsIdempotent(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.finalizeRoom())
	assert.Equal(t, []string{}, f.readMarker().HandIDs)

	hands := f.playHands(2)
	f.restartJournal()
	hands = append(hands, f.playHands(300)...) // more than the queue holds
	require.NoError(t, f.finalizeRoom())
	marker, hashes := f.readMarker(), ""
	require.Len(t, marker.HandIDs, len(hands))
	for i, hand := range hands {
		f.requireFiles(hand)
		require.Equal(t, audittest.GetHandID(hand), marker.HandIDs[i])
		hashes += audit.ComputeHash(renderHand(t, hand)[audit.SettlementFile]) + "\n"
	}
	assert.Equal(t, audit.ComputeHash([]byte(hashes)), marker.ContentHash)
	assert.Equal(t, f.options.Clock.Now().UnixMilli(), marker.FlushTime)
	require.NoError(t, f.finalizeRoom())
	assert.Equal(t, marker, f.readMarker())
}

func TestFilesAreReadableOnlyByTheirOwner(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permission bits")
	}
	f := newFixture(t)
	f.playHands(1)
	require.NoError(t, f.finalizeRoom())
	var names []string
	require.NoError(t, filepath.Walk(f.options.Dir, func(path string, info fs.FileInfo, err error) error {
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
		names = append(names, info.Name())
		return nil
	}))
	assert.Equal(t, "journal r_a m_a finalize.ok h_a_1 checkpoints.ndjson events.ndjson manifest.json settlement.json", strings.Join(names, " "))
}

func TestRepairRewritesIncompleteFilesButNotAlteredOnes(t *testing.T) {
	f := newFixture(t)
	hands := f.playHands(5)
	f.restartJournal()
	require.NoError(t, os.Truncate(f.buildPath("h_a_1", "events.ndjson"), 1500))
	require.NoError(t, os.Remove(f.buildPath("h_a_2", "manifest.json")))
	require.NoError(t, os.RemoveAll(f.buildPath("h_a_3")))
	f.editFile(f.buildPath("h_a_4", "events.ndjson"), func(content []byte) []byte { clear(content[100:600]); return content })
	f.editFile(f.buildPath("h_a_5", "events.ndjson"), changePot)
	require.False(t, f.verifyHand(1).OK)

	f.RepairFiles(roomID)
	for _, hand := range hands[:4] {
		assert.True(t, f.verifyHand(hand.GetHandNumber()).OK)
		f.requireFiles(hand)
	}
	assert.Equal(t, "after.pot", f.verifyHand(5).Field)
}

func TestFailedWritesAreRetriedAndFailOnlyFinalize(t *testing.T) {
	f := newFixture(t)
	blockingFile := filepath.Join(f.options.Dir, roomID)
	require.NoError(t, os.MkdirAll(f.options.Dir, 0o700))
	require.NoError(t, os.WriteFile(blockingFile, nil, 0o600))
	hands := f.playHands(3)
	require.Error(t, f.finalizeRoom())
	assert.True(t, f.verifyHand(3).OK)
	assert.Contains(t, f.log.String(), "journal.write_failed")

	require.NoError(t, os.Remove(blockingFile))
	require.NoError(t, f.finalizeRoom())
	for _, hand := range hands {
		f.requireFiles(hand)
	}
}

func TestFilesStopWhileTheDiskIsLow(t *testing.T) {
	f := newFixture(t)
	f.freeBytes.Store(1<<30 - 1)
	hands := f.playHands(2)
	f.storeHands(audittest.NewMatch("r_b", 2, 1).PlayHand())
	require.NoError(t, journaltest.FinalizeRoom(f.Journal, "r_b"))
	f.freeBytes.Store(1<<30 + 1)
	assert.True(t, f.verifyHand(2).OK)
	assert.NoDirExists(t, f.options.Dir)
	assert.Equal(t, 1, strings.Count(f.log.String(), `"alarm":"disk_low"`))

	f.freeBytes.Store(2 << 30)
	require.NoError(t, f.finalizeRoom())
	f.requireFiles(hands[0])
	f.requireFiles(hands[1])
	assert.NoDirExists(t, filepath.Join(f.options.Dir, "r_b"))
	assert.Contains(t, f.log.String(), "journal.resumed")
}

func TestRetentionDeletesFilesAndThenRecords(t *testing.T) {
	f := newFixture(t)
	f.playHands(2)
	f.match.Now += day.Milliseconds()
	f.playHands(1)
	require.NoError(t, f.finalizeRoom())
	require.NoError(t, journaltest.FinalizeRoom(f.Journal, "r_empty"))
	f.sweepAfter(29 * day)
	assert.DirExists(t, f.buildPath("h_a_1"))
	assert.NotContains(t, f.log.String(), "retention.deleted")

	f.sweepAfter(30*day + day/2)
	assert.NoDirExists(t, f.buildPath("h_a_2"))
	assert.DirExists(t, f.buildPath("h_a_3"))
	assert.FileExists(t, f.buildPath("finalize.ok"))
	f.sweepAfter(179 * day)
	remaining, err := os.ReadDir(f.options.Dir)
	require.NoError(t, err)
	assert.Empty(t, remaining)
	assert.True(t, f.verifyHand(1).OK)
	roomIDs, err := f.FindRoomIDs(t.Context(), audittest.RoomCode)
	require.NoError(t, err)
	assert.Equal(t, []string{roomID}, roomIDs)

	f.sweepAfter(182 * day)
	_, err = f.Find(t.Context(), "h_a_3")
	require.ErrorIs(t, err, journal.ErrNoHand)
	assert.Zero(t, f.queryInt(`SELECT (SELECT count(*) FROM hand_rooms) + (SELECT count(*) FROM hand_players)`))
	assert.Contains(t, f.log.String(), `"event":"retention.deleted","kind":"handFiles","count":2`)
	assert.Contains(t, f.log.String(), `"event":"retention.deleted","kind":"hands","count":3`)
}
