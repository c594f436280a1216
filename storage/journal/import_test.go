package journal_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/protocol/table"
	"felt/storage/journal"
)

// convertToFilesOnly leaves the stored hands as the migration finds them: files and an index, without records.
func (f *fixture) convertToFilesOnly(t *testing.T) {
	require.NoError(t, f.finalizeRoom())
	for _, entry := range collectValues(t, f.IterateEntries(t.Context(), journal.Query{RoomID: roomID})) {
		var userIDs []string
		for seat := range 9 {
			if userID := audittest.FormatUserID(seat); entry.HasPlayer(userID) {
				userIDs = append(userIDs, userID)
			}
		}
		players, err := json.Marshal(userIDs)
		require.NoError(t, err)
		f.executeSQL(`INSERT INTO unimported_hands VALUES ($1, $2, $3, $4, $5, $6, FALSE)`,
			roomID, entry.Number, entry.EndedAt, entry.GetContentHash(), string(players), entry.IsVoid)
	}
	f.executeSQL(`DELETE FROM hand_records`)
	f.executeSQL(`DELETE FROM hand_players`)
	f.executeSQL(`UPDATE hand_rooms SET code = NULL`)
}

func (f *fixture) zipHand(handID string) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	require.NoError(f.t, errors.Join(archive.AddFS(os.DirFS(f.buildPath(handID))), archive.Close()))
	require.NoError(f.t, errors.Join(os.WriteFile(f.buildPath(handID+".zip"), content.Bytes(), 0o600), os.RemoveAll(f.buildPath(handID))))
}

func TestImportResumesAndReadsDirectoriesAndZips(t *testing.T) {
	f := newFixture(t)
	hands := f.playHands(140)
	void := f.match.PlayHand()[:1]
	f.storeHands(void)
	f.convertToFilesOnly(t)
	for _, handID := range []string{"h_a_1", "h_a_139", "h_a_141"} {
		f.zipHand(handID)
	}

	// A constraint makes the second page fail, as an interruption would.
	f.executeSQL(`CREATE UNIQUE INDEX interruption ON hand_records (room_id) WHERE number > 130`)
	_, err := journal.Open(t.Context(), f.options)
	require.Error(t, err)
	assert.Equal(t, 128, f.queryInt(`SELECT count(*) FROM hand_records`))
	assert.NoFileExists(t, f.buildPath("h_a_1.zip"))
	assert.FileExists(t, f.buildPath("h_a_139.zip"))

	f.executeSQL(`DROP INDEX interruption`)
	f.restartJournal()
	assert.Zero(t, f.queryInt(`SELECT count(*) FROM unimported_hands`))
	assert.Equal(t, hands, collectValues(t, f.IterateLogs(t.Context(), journal.Query{RoomID: roomID})))
	assert.NotEmpty(t, collectValues(t, f.IterateUserLogs(t.Context(), audittest.FormatUserID(0), nil)))
	voidLog, err := f.ReadLog(t.Context(), f.findHand(141))
	require.NoError(t, err)
	assert.Equal(t, void, voidLog)
	roomIDs, err := f.FindRoomIDs(t.Context(), audittest.RoomCode)
	require.NoError(t, err)
	assert.Equal(t, []string{roomID}, roomIDs)
	assert.NoFileExists(t, f.buildPath("h_a_139.zip"))
	f.requireFiles(hands[1])
}

func TestImportKeepsUnverifiedFilesAndRetriesThem(t *testing.T) {
	f := newFixture(t)
	hands := f.playHands(5)
	f.convertToFilesOnly(t)
	f.editFile(f.buildPath("h_a_1", "events.ndjson"), changePot)
	f.editFile(f.buildPath("h_a_2", "manifest.json"), func([]byte) []byte { return []byte("{") })
	f.zipHand("h_a_3")
	f.editFile(f.buildPath("h_a_3.zip"), func(content []byte) []byte { return content[:100] })
	require.NoError(t, os.Rename(f.buildPath("h_a_4"), f.buildPath("moved")))
	f.editFile(f.buildPath("h_a_5", "events.ndjson"), func(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n")) })
	f.restartJournal()

	assert.Contains(t, f.log.String(), `"verified":1,"unverified":4`)
	for number, expectedField := range map[int]string{1: "after.pot", 2: "manifest.json", 3: "record", 4: "record", 5: ""} {
		assert.Equal(t, expectedField, f.verifyHand(number).Field, number)
	}
	_, err := f.ReadFiles(t.Context(), f.findHand(4))
	require.ErrorIs(t, err, audit.ErrDamaged)

	require.NoError(t, os.Rename(f.buildPath("moved"), f.buildPath("h_a_4")))
	f.restartJournal()
	assert.Equal(t, []table.Log{hands[0], hands[3], hands[4]}, collectValues(t, f.IterateLogs(t.Context(), journal.Query{RoomID: roomID})))

	f.sweepAfter(200 * day)
	f.sweepAfter(201 * day)
	children, err := os.ReadDir(f.buildPath())
	require.NoError(t, err)
	var names []string
	for _, child := range children {
		names = append(names, child.Name())
	}
	assert.Equal(t, []string{"finalize.ok", "h_a_1", "h_a_2", "h_a_3.zip"}, names)
}
