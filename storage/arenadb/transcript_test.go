package arenadb

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
)

// playRandomMatch plays random intents, some of them illegal, with small bets so that the match is long.
func playRandomMatch(t *testing.T, structure arena.Structure, seed uint64, players ...Player) PlayedMatch {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	table := arena.NewTable(arena.TableSetup{Structure: structure, RandomSource: arena.NewRandomSource(fmt.Sprint(seed)), Record: true})
	for {
		view, err := table.GetNextView()
		require.NoError(t, err)
		if view == nil {
			break
		}
		intent := arena.Intent{Verb: arena.Check}
		switch roll := random.IntN(100); {
		case roll < 2:
			intent = arena.Intent{Verb: arena.Verb(random.IntN(int(arena.AllIn))), Speech: "<é>"}
		case roll < 25:
			intent = arena.Intent{Verb: arena.Raise, Amount: float64(view.MinRaiseTo + random.IntN(100))}
		case view.GetCallAmount() > 0:
			intent.Verb = arena.Call
		}
		require.NoError(t, table.Act(intent))
	}
	played := PlayedMatch{Players: [2]Player(players), Structure: structure}
	played.Result = table.GetResult([2]bool{})
	played.Result.Seed = fmt.Sprint(seed)
	played.Replay = arena.Replay{Format: arena.ReplayFormat, Events: table.GetEvents(), Logs: [2][]string{{}, {"a line"}}}
	return played
}

func (f fixture) recordMatch(played PlayedMatch) Match {
	f.t.Helper()
	match, _, err := f.RecordMatch(f.t.Context(), played)
	require.NoError(f.t, err)
	return match
}

func (f fixture) loadTranscript(match Match) Transcript {
	f.t.Helper()
	transcript, err := f.LoadTranscript(f.t.Context(), match)
	require.NoError(f.t, err)
	return transcript
}

func (f fixture) queryInt(query string, args ...any) (value int) {
	f.t.Helper()
	require.NoError(f.t, f.db.Reader.QueryRowContext(f.t.Context(), query, args...).Scan(&value))
	return value
}

func (f fixture) executeSQL(statement string, args ...any) {
	f.t.Helper()
	_, err := f.db.Writer.ExecContext(f.t.Context(), statement, args...)
	require.NoError(f.t, err)
}

func generateText(random *rand.Rand, charCount int) string {
	chars := make([]rune, charCount)
	for i := range chars {
		chars[i] = rune(0x20000 + random.IntN(0xa000))
	}
	return string(chars)
}

func TestReplaysRoundTripInAboutTwoKilobytes(t *testing.T) {
	f := newFixture(t)
	a, b := f.createListedPlayer("a", "A"), f.createListedPlayer("b", "B")
	for _, structure := range arena.ListStructures() {
		for seed := range uint64(8) {
			played := playRandomMatch(t, structure, seed, a, b)
			match := f.recordMatch(played)
			require.Equal(t, played.Transcript, f.loadTranscript(match))
			assert.Less(t, f.queryInt(`SELECT length(body) FROM arena_replays WHERE match_id = $1`, match.ID), 2600, structure.ID)

			text, err := json.Marshal(played.Replay)
			require.NoError(t, err)
			estimate, err := f.EstimateTranscriptBytes(t.Context(), match)
			require.NoError(t, err)
			assert.GreaterOrEqual(t, int(estimate), len(text))
		}
	}
}

// Both files hold one match. A failure means that a change to the rules, the shuffle or the record would alter stored replays.
func TestBothStoredFormatsGiveTheSameTranscript(t *testing.T) {
	f := newFixture(t)
	match := f.recordWin(f.createListedPlayer("a", "A"), f.createListedPlayer("b", "B"), 0)
	eventsBody, err := os.ReadFile("testdata/replay-events.json.zst")
	require.NoError(t, err)
	decisionsBody, err := os.ReadFile("testdata/replay-decisions.json.zst")
	require.NoError(t, err)
	text, err := zstd.DecodeTo(nil, eventsBody)
	require.NoError(t, err)
	var expected Transcript
	require.NoError(t, json.Unmarshal(text, &expected))
	require.NotEmpty(t, expected.Replay.Events)

	f.executeSQL(`UPDATE arena_replays SET body = $1`, decisionsBody)
	assert.Equal(t, expected, f.loadTranscript(match))
	f.executeSQL(`UPDATE arena_replays SET body = $1, json_bytes = 0`, eventsBody)
	assert.Equal(t, expected, f.loadTranscript(match))
	estimate, err := f.EstimateTranscriptBytes(t.Context(), match)
	require.NoError(t, err)
	assert.EqualValues(t, len(text), estimate)
}

func TestEventsAreStoredIfDecisionsCannotRebuildThem(t *testing.T) {
	f := newFixture(t)
	played := playRandomMatch(t, arena.ListStructures()[0], 1, f.createListedPlayer("a", "A"), f.createListedPlayer("b", "B"))
	played.Result.Seed = "another seed"
	assert.Equal(t, played.Transcript, f.loadTranscript(f.recordMatch(played)))
}

func TestInconsistentDecisionsAreAnError(t *testing.T) {
	played := playRandomMatch(t, arena.ListStructures()[0], 1, Player{}, Player{})
	decisions, speech := arena.ExtractDecisions(played.Structure, played.Replay.Events)
	for _, verbs := range []string{"", decisions.Verbs + "k", "f" + decisions.Verbs} {
		decisions.Verbs = verbs
		_, err := decisions.RebuildEvents(played.Result, speech)
		assert.ErrorContains(t, err, "expected")
	}
}

func TestOldestLargeOutputsAreEvictedAtTheQuota(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 2))
	verbose, other := f.createListedPlayer("a", "A"), f.createListedPlayer("b", "B")
	played := playRandomMatch(t, arena.ListStructures()[1], 1, verbose, other)
	for range arena.MaxLogLines {
		played.Replay.Logs[0] = append(played.Replay.Logs[0], generateText(random, arena.MaxLogChars))
	}
	played.Replay.Logs[1] = played.Replay.Logs[0][:3]
	for _, event := range played.Replay.Events {
		if event.Act != nil && event.Seat == 0 {
			event.Speech = generateText(random, arena.MaxSpeechChars)
		}
	}
	oldest := f.recordMatch(played)
	require.Equal(t, played.Transcript, f.loadTranscript(oldest))
	const sumOutputs = `SELECT sum(length(body)) FROM arena_outputs WHERE player_id = $1`
	var newest Match
	for range OutputQuotaBytes/f.queryInt(sumOutputs, verbose.ID) + 1 {
		newest = f.recordMatch(played)
	}

	usedBytes := f.queryInt(sumOutputs, verbose.ID)
	assert.InDelta(t, OutputQuotaBytes-200<<10, usedBytes, 200<<10)
	assert.Equal(t, usedBytes, f.queryInt(`SELECT output_bytes FROM arena_players WHERE id = $1`, verbose.ID))
	assert.Less(t, f.queryInt(`SELECT max(length(body)) FROM arena_replays`), 1024)
	assert.Equal(t, played.Transcript, f.loadTranscript(newest))
	evicted := f.loadTranscript(oldest).Replay
	assert.Equal(t, [2][]string{{evictedLogsNotice}, played.Replay.Logs[1]}, evicted.Logs)
	assert.Equal(t, played.Replay.FormatLines(), evicted.FormatLines())
}
