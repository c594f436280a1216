package audit_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/protocol/phh"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// countFeatures increments the count of each house rule that report used.
func countFeatures(counts map[string]int, report *audit.HandReport) {
	for feature, isUsed := range map[string]bool{
		"ante": len(report.Antes) > 1 && !report.BombPot, "bigBlindAnte": report.BigBlindAnte, "straddle": report.Straddle != nil,
		"bombPot": report.BombPot, "boards": report.Settlement.Boards != nil,
	} {
		if isUsed {
			counts[feature]++
		}
	}
}

func TestHomeGameHandsAreRecordedAndVerify(t *testing.T) {
	featureCounts := map[string]int{}
	for seed := range uint64(32) {
		match := audittest.NewRandomHomeGame("r_a", seed)
		for range 4 {
			hand := match.PlayHand()
			files := recordHand(t, hand)
			require.Equal(t, audit.VerificationResult{OK: true}, audit.Verify(files, ""))
			report, err := audit.Reader{}.BuildReport(files)
			require.NoError(t, err)
			countFeatures(featureCounts, &report)

			played, err := table.Replay(hand, table.NopObserver{}, nil)
			require.NoError(t, err)
			require.Equal(t, audit.Commitment{SeedCommit: &played.Hand.DeckCommitment}, report.Settlement.Commitment)
			require.Equal(t, match.GetSecret(0), played.Hand.Contributions[0].Secret)
			require.Equal(t, rooms.BuildSettlement(played).Boards, report.Settlement.Boards)
			events := decodeEvents(t, files)
			require.Equal(t, report.Settlement.Boards, events[len(events)-2].Boards)
			for _, shown := range report.Settlement.Reveals {
				require.Equal(t, report.Settlement.Boards != nil, len(shown.SecondBestFive) == 5)
			}
		}
	}
	assert.Len(t, featureCounts, 5)
}

func TestPHHExportsOfHomeGameHandsPassTheChecker(t *testing.T) {
	featureCounts, handCount, unfinishedCount := map[string]int{}, 0, 0
	for seed := range uint64(256) {
		match := audittest.NewRandomHomeGame("r_a", seed)
		for handIndex := range 6 {
			files := recordHand(t, match.PlayHand())
			report, err := audit.Reader{UserID: audittest.FormatUserID(handIndex)}.BuildReport(files)
			require.NoError(t, err)
			text, err := report.AppendPHH(nil, files, 0)
			require.NoError(t, err, "seed %d, hand %d", seed, handIndex)
			require.NoError(t, phh.Read(text, func(history *phh.History) {
				handCount++
				result := history.Check()
				require.NoError(t, result.Err, "%s", text)
				if bytes.Contains(text, []byte("folding out of turn")) {
					unfinishedCount++
					return
				}
				countFeatures(featureCounts, &report)
				var expectedStacks []float64
				for _, final := range report.Settlement.FinalStacks {
					expectedStacks = append(expectedStacks, float64(final.Stack))
				}
				require.False(t, result.Unfinished, "%s", text)
				require.Zero(t, result.Rake)
				require.ElementsMatch(t, expectedStacks, result.FinalStacks, "%s", text)
			}))
		}
	}
	assert.Equal(t, 256*6, handCount)
	assert.Less(t, unfinishedCount, handCount/50)
	assert.Len(t, featureCounts, 5)
	t.Log(featureCounts, unfinishedCount)
}
