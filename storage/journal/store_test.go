package journal_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/protocol/table"
	"felt/storage/journal"
	"felt/storage/sqldb/sqldbtest"
	"felt/storage/tokens"
)

func collectValues[T any](t *testing.T, values iter.Seq2[T, error]) (all []T) {
	for value, err := range values {
		require.NoError(t, err)
		all = append(all, value)
	}
	return all
}

func TestRecordsReproduceTheFilesAndTheLog(t *testing.T) {
	f := newFixture(t)
	f.options.WritesFiles = false
	f.restartJournal()
	hands := f.playHands(140)
	require.NoError(t, f.finalizeRoom())
	f.restartJournal()
	for i, hand := range hands {
		entry := f.findHand(i + 1)
		files, err := f.ReadFiles(t.Context(), entry)
		require.NoError(t, err)
		require.Equal(t, renderHand(t, hand), files)
		require.Equal(t, audit.ComputeHash(files[audit.SettlementFile]), entry.GetContentHash())
	}
	assert.Equal(t, hands, collectValues(t, f.IterateLogs(t.Context(), journal.Query{RoomID: roomID})))
	assert.True(t, f.verifyHand(140).OK)
	assert.NoDirExists(t, f.options.Dir)
	for _, id := range []string{"h_a_141", "h_a_0", "h_b_1", "../h_a_1", "", "h_a_9223372036854775807"} {
		_, err := f.Find(t.Context(), id)
		assert.ErrorIs(t, err, journal.ErrNoHand, id)
	}
}

func TestQueriesFilterByUserAcrossPagesAndRooms(t *testing.T) {
	f := newFixture(t)
	f.options.WritesFiles = false
	f.restartJournal()
	userID := audittest.FormatUserID(3)
	var expected []table.Log
	var expectedNumbers []int
	for number := 1; number <= 150; number++ {
		var sittingOut []int
		if number%3 != 0 {
			sittingOut = []int{3}
		}
		hand := f.match.PlayHand(sittingOut...)
		f.storeHands(hand)
		if report, _ := (audit.Reader{}).BuildReport(renderHand(t, hand)); report.Participants[len(report.Participants)-1].UserID == userID {
			expected, expectedNumbers = append(expected, hand), append(expectedNumbers, number)
		}
	}
	require.Greater(t, len(expected), 10)
	var numbers []int
	for _, entry := range collectValues(t, f.IterateEntries(t.Context(), journal.Query{RoomID: roomID, UserID: userID, NewestFirst: true})) {
		numbers = slices.Insert(numbers, 0, entry.Number)
	}
	assert.Equal(t, expectedNumbers, numbers)

	var laterHands []table.Log
	for i := range 130 {
		match := audittest.NewMatch(fmt.Sprint("r_", 999-i), 4, 1)
		match.Now = f.match.Now + int64(i)*1000
		laterHands = append(laterHands, match.PlayHand())
	}
	f.storeHands(laterHands...)
	assert.Equal(t, append(expected, laterHands...), collectValues(t, f.IterateUserLogs(t.Context(), userID, nil)))
	assert.Empty(t, collectValues(t, f.IterateUserLogs(t.Context(), audittest.FormatUserID(8), nil)))
}

func TestAStoredHandIsNeverReplaced(t *testing.T) {
	f := newFixture(t)
	original := f.playHands(1)[0]
	f.storeHands(original)
	assert.NotContains(t, f.log.String(), "journal.conflict", "storing the same hand again is not a conflict")

	f.storeHands(audittest.NewMatch(roomID, 6, 2).PlayHand(), original[:1])
	require.NoError(t, f.finalizeRoom())
	assert.Equal(t, []table.Log{original}, collectValues(t, f.IterateLogs(t.Context(), journal.Query{RoomID: roomID})))
	assert.Equal(t, 4, f.queryInt(`SELECT count(*) FROM hand_players`))
	f.requireFiles(original)
	assert.Contains(t, f.log.String(), "journal.conflict")

	// After an older backup is restored, the files are the only copy of the original.
	f.executeSQL(`DELETE FROM hand_records`)
	f.storeHands(audittest.NewMatch(roomID, 4, 3).PlayHand())
	assert.Equal(t, "contentHash", f.verifyHand(1).Field)
	f.requireFiles(original)
	f.sweepAfter(31 * day)
	f.requireFiles(original)
}

func TestAHandThatCannotBeReplayedIsStoredAsVoid(t *testing.T) {
	f := newFixture(t)
	f.playHands(1)
	diverged := f.match.PlayHand()
	diverged[1].Digest++
	unfinished := f.match.PlayHand()[:1]
	f.storeHands(diverged, unfinished)

	for _, log := range []table.Log{diverged, unfinished} {
		entry := f.findHand(log.GetHandNumber())
		assert.True(t, entry.IsVoid)
		assert.True(t, entry.HasPlayer(audittest.FormatUserID(0)))
		stored, err := f.ReadLog(t.Context(), entry)
		require.NoError(t, err)
		assert.Equal(t, log, stored)
	}
	assert.Len(t, collectValues(t, f.IterateLogs(t.Context(), journal.Query{RoomID: roomID})), 1)
	require.NoError(t, f.finalizeRoom())
	assert.Equal(t, []string{"h_a_2", "h_a_3"}, f.readMarker().VoidHandIDs)
	assert.FileExists(t, f.buildPath("h_a_2", "void.json"))
	seed, _ := diverged[0].Seed.MarshalText()
	assert.Contains(t, f.log.String(), `"handId":"h_a_2","error":"the replay diverged`)
	assert.NotContains(t, f.log.String(), string(seed))
}

func TestADamagedRecordIsDetected(t *testing.T) {
	f := newFixture(t)
	f.playHands(3)
	require.NoError(t, f.finalizeRoom())
	f.executeSQL(`UPDATE hand_records SET record = (SELECT record FROM hand_records WHERE number = 3) WHERE number = 1`)
	f.executeSQL(`UPDATE hand_records SET record = substr(record, 1, 200) WHERE number = 2`)
	for number := 1; number <= 2; number++ {
		_, err := f.ReadFiles(t.Context(), f.findHand(number))
		require.ErrorIs(t, err, audit.ErrDamaged)
		assert.Equal(t, "record", f.verifyHand(number).Field)
	}
	_, handCount, err := f.ExportRoom(t.Context(), t.TempDir(), roomID)
	require.ErrorContains(t, err, "h_a_2")
	assert.Equal(t, 1, handCount)
	f.sweepAfter(31 * day)
	assert.DirExists(t, f.buildPath("h_a_2"), "the files are the only intact copy")
	assert.NoDirExists(t, f.buildPath("h_a_3"))
}

// buildRealisticHand replays hand with the ids, names, idempotency keys and timing of browser players.
func buildRealisticHand(hand table.Log, userIDs map[string]string, random *rand.Rand) table.Log {
	checkpoint := *hand[0].Checkpoint
	checkpoint.Players = slices.Clone(checkpoint.Players)
	for i := range checkpoint.Players {
		checkpoint.Players[i].UserID = userIDs[checkpoint.Players[i].UserID]
	}
	inputs, at := make([]table.Input, len(hand)), hand[0].At
	for i, entry := range hand {
		at += 500 + random.Int64N(15_000)
		inputs[i] = entry.Input
		inputs[i].At, inputs[i].UserID = at, userIDs[entry.UserID]
		if entry.Kind == table.Act {
			inputs[i].ClientActionID = ""
			for range 3 {
				inputs[i].ClientActionID += strconv.FormatUint(uint64(random.Uint32()), 36)
			}
		}
	}
	return table.RebuildLog(checkpoint, inputs)
}

func TestATypicalHandTakesAtMost1500Bytes(t *testing.T) {
	const roomCount, handsPerRoom = 20, 50
	f := newFixture(t)
	f.options.WritesFiles = false
	f.restartJournal()
	sizeQuery := `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`
	if sqldbtest.CreateDatabaseURL(t) != "" {
		sizeQuery = `SELECT pg_total_relation_size('hand_records') + pg_total_relation_size('hand_players') + pg_total_relation_size('hand_rooms')`
	}
	initialBytes, actionCount, random := f.queryInt(sizeQuery), 0, rand.New(rand.NewPCG(1, 2))
	rounds := make([][]table.Log, handsPerRoom) // the rooms play concurrently
	for room := range roomCount {
		match, userIDs := audittest.NewMatch(tokens.NewID("r_"), 6, uint64(room)), map[string]string{}
		match.IsPassive = true
		for seat := range 6 {
			userIDs[audittest.FormatUserID(seat)] = tokens.NewID("usr_")
		}
		for i := range rounds {
			hand := buildRealisticHand(match.PlayHand(), userIDs, random)
			rounds[i], actionCount = append(rounds[i], hand), actionCount+len(hand)-1
		}
	}
	for _, round := range rounds {
		f.storeHands(round...)
	}
	const handCount = roomCount * handsPerRoom
	require.Equal(t, handCount, f.queryInt(`SELECT count(*) FROM hand_records WHERE NOT void`))
	bytesPerHand := (f.queryInt(sizeQuery) - initialBytes) / handCount
	t.Logf("%d bytes a hand, of which the record has %d; %.1f actions a hand",
		bytesPerHand, f.queryInt(`SELECT sum(length(record)) FROM hand_records`)/handCount, float64(actionCount)/handCount)
	assert.LessOrEqual(t, bytesPerHand, 1500)
}
