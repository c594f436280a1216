package audit_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/protocol/holdem"
	"felt/protocol/phh"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

func recordHand(t *testing.T, hand table.Log) audit.Files {
	t.Helper()
	files, err := new(audit.Recorder).Record(audittest.RoomCode, hand)
	require.NoError(t, err)
	return files
}

func decodeEvents(t *testing.T, files audit.Files) (events []audit.HandEvent) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(files[audit.EventsFile]))
	decoder.DisallowUnknownFields()
	for decoder.More() {
		var event audit.HandEvent
		require.NoError(t, decoder.Decode(&event))
		events = append(events, event)
	}
	return events
}

func sumChips(summary audit.HandSummary) int64 {
	total := summary.Pot
	for _, seat := range summary.Seats {
		total += seat.Stack
	}
	return total
}

func TestRandomHandsAreRecordedAndVerify(t *testing.T) {
	seen := map[rooms.EventType]bool{}
	var reused audit.Recorder
	for players := 2; players <= holdem.MaxSeats; players++ {
		match := audittest.NewMatch("r_a", players, uint64(players))
		for range 12 {
			hand := match.PlayHand()
			files, err := reused.Record(audittest.RoomCode, hand)
			require.NoError(t, err)
			require.Equal(t, audit.VerificationResult{OK: true}, audit.Verify(files, audit.ComputeHash(files[audit.SettlementFile])))

			events := decodeEvents(t, files)
			for i, event := range events {
				seen[event.EventType] = true
				require.Equal(t, i+1, event.Seq)
				require.Equal(t, sumChips(events[0].Before), sumChips(event.After))
				if i > 0 {
					require.Equal(t, events[i-1].After, event.Before)
				}
			}
			first, last := events[0], events[len(events)-1]
			require.Equal(t, hand[0].Seed.ComputeHash(), first.DeckSeedHash)
			require.EqualValues(t, last.MatchVersion-first.MatchVersion+1, bytes.Count(files[audit.CheckpointsFile], []byte("\n")))
			for _, seat := range last.After.Seats {
				require.Equal(t, hand[len(hand)-1].Stacks[seat.SeatID][0], seat.Stack, "the files' final stacks equal the table's")
			}
		}
	}
	for _, kind := range []rooms.EventType{
		"handStarted", "actionApplied", "actionRejected", "autoAction", "streetAdvanced",
		"sidePotCreated", "sidePotUpdated", "showdown", "settlement", "handEnded",
	} {
		assert.True(t, seen[kind], kind)
	}
}

func TestRecordRejectsALogThatIsNotAFinishedHand(t *testing.T) {
	hand := audittest.NewMatch("r_a", 3, 1).PlayHand()
	diverged := slices.Clone(hand)
	diverged[1] = new(*hand[1])
	diverged[1].Digest++
	broken := slices.Clone(hand)
	broken[0] = new(*hand[0])
	broken[0].Checkpoint = new(*hand[0].Checkpoint)
	broken[0].Checkpoint.Players = []table.Player{{Occupant: table.Occupant{Seat: 99}, Stack: 1}, hand[0].Checkpoint.Players[1], hand[0].Checkpoint.Players[2]}

	for expected, log := range map[string]table.Log{"from its deal": nil, "to its end": hand[:1], "diverged": diverged, "panicked": broken} {
		_, err := new(audit.Recorder).Record(audittest.RoomCode, log)
		assert.ErrorContains(t, err, expected)
	}
}

var addGolden = flag.String("add-golden", "", "record a hand into this new directory of testdata")

func readGolden(t *testing.T, name string) (files audit.Files) {
	t.Helper()
	for _, file := range audit.AllFiles {
		var err error
		files[file], err = os.ReadFile(filepath.Join("testdata", name, file.GetName()))
		require.NoError(t, err)
	}
	return files
}

// If this fails, stored hands no longer verify. Change the code, never the directories.
func TestHandsOfEarlierReleasesStillVerify(t *testing.T) {
	if *addGolden != "" {
		writeGolden(t, filepath.Join("testdata", *addGolden))
	}
	directories, err := filepath.Glob(filepath.Join("testdata", "format*"))
	require.NoError(t, err)
	require.NotEmpty(t, directories)
	for _, directory := range directories {
		files := readGolden(t, filepath.Base(directory))
		assert.Equal(t, audit.VerificationResult{OK: true}, audit.Verify(files, ""), directory)
		_, err := audit.Reader{Admin: true}.BuildReport(files)
		assert.NoError(t, err)
	}
}

// writeGolden searches for a short hand with every kind of event.
func writeGolden(t *testing.T, directory string) {
	for seed := uint64(0); ; seed++ {
		match := audittest.NewMatch("r_golden", 5, seed)
		match.PlayHand()
		files, kinds := recordHand(t, match.PlayHand(3)), map[rooms.EventType]bool{}
		events := decodeEvents(t, files)
		for _, event := range events {
			kinds[event.EventType] = true
		}
		if len(kinds) == 10 && len(events) <= 16 {
			require.NoError(t, os.Mkdir(directory, 0o750))
			for _, file := range audit.AllFiles {
				require.NoError(t, os.WriteFile(filepath.Join(directory, file.GetName()), files[file], 0o600))
			}
			return
		}
	}
}

func TestAReaderGetsItsOwnAndShownCardsAndNoOthers(t *testing.T) {
	match := audittest.NewMatch("r_a", 5, 7)
	hiddenCount := 0
	for i := range 40 {
		hand := match.PlayHand()
		files, seat := recordHand(t, hand), i%5
		played, err := table.Replay(hand, table.NopObserver{}, nil)
		require.NoError(t, err)
		report, err := audit.Reader{UserID: audittest.FormatUserID(seat)}.BuildReport(files)
		require.NoError(t, err)
		events, _, err := report.ReadEvents(files, 0, 1000)
		require.NoError(t, err)
		history, err := report.AppendPHH(nil, files, 0)
		require.NoError(t, err)
		responses, err := json.Marshal([]any{report, events})
		require.NoError(t, err)

		seed, _ := hand[0].Seed.MarshalText()
		require.NotContains(t, string(responses)+string(history), string(seed))
		for _, p := range report.Participants {
			hole := played.Hand.Game.GetHoleCards(p.SeatID)
			_, shown := played.Hand.Game.GetShownCards(p.SeatID)
			visible := shown || p.SeatID == seat
			if !visible {
				hiddenCount++
			}
			require.Equal(t, visible, strings.Contains(string(history), hole[0].String()+hole[1].String()))
			for _, card := range hole {
				require.Equal(t, visible, strings.Contains(string(responses), `"`+card.String()+`"`))
			}
		}
		historyCount := 0
		require.NoError(t, phh.Read(history, func(h *phh.History) {
			historyCount++
			require.NoError(t, h.Check().Err)
		}))
		require.Equal(t, 1, historyCount)
	}
	assert.Positive(t, hiddenCount)
}

func TestCardHashesAreKeyedWithTheDeckSeed(t *testing.T) {
	files := readGolden(t, "format1")
	admin, err := audit.Reader{Admin: true}.BuildReport(files)
	require.NoError(t, err)
	files[audit.ManifestFile] = bytes.Replace(files[audit.ManifestFile], []byte(admin.DeckSeed), bytes.Repeat([]byte("0"), 64), 1)
	rekeyed, err := audit.Reader{Admin: true}.BuildReport(files)
	require.NoError(t, err)

	assert.Equal(t, admin.Participants[0].HoleCards, rekeyed.Participants[0].HoleCards)
	assert.NotEqual(t, admin.Participants[0].HoleCardsHash, rekeyed.Participants[0].HoleCardsHash)
}

func BenchmarkRecord(b *testing.B) {
	match := audittest.NewMatch("r_0123456789abcdef", 6, 1)
	match.IsPassive = true
	hands, actions := make([]table.Log, 100), 0
	for i := range hands {
		hands[i] = match.PlayHand()
		actions += len(hands[i]) - 1
	}
	var recorder audit.Recorder
	size := 0
	for i := 0; b.Loop(); i++ {
		files, err := recorder.Record(audittest.RoomCode, hands[i%len(hands)])
		if err != nil {
			b.Fatal(err)
		}
		for _, content := range files {
			size += len(content)
		}
	}
	b.ReportMetric(float64(actions)/float64(len(hands)), "actions/hand")
	b.ReportMetric(float64(size)/float64(b.N), "bytes/hand")
}
