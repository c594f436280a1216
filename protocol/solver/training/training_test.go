package training

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/solver/internal/abstraction"
	"felt/protocol/solver/internal/blueprint"
)

// startSmallSession has one bucket on each postflop street, because Start takes a minute.
func startSmallSession(t *testing.T, seed uint64) *Session {
	stored := make([]byte, 3<<20)
	copy(stored, []byte{abstraction.MaxBuckets, 1, 1, 1})
	cards, err := abstraction.ReadCards(bytes.NewReader(stored))
	require.NoError(t, err)
	return newSession(checkpointHeader{checkpointFormat, seed, 0}, cards)
}

func TestResumedSessionEqualsAnUninterruptedOne(t *testing.T) {
	session, otherSeed := startSmallSession(t, 7), startSmallSession(t, 8)
	session.runEpoch(5)
	otherSeed.runEpoch(5)
	require.False(t, slices.Equal(session.trainer.Values, otherSeed.trainer.Values))

	var checkpoint bytes.Buffer
	require.NoError(t, session.WriteCheckpoint(&checkpoint))
	resumed, err := Resume(bytes.NewReader(checkpoint.Bytes()))
	require.NoError(t, err)
	session.runEpoch(5)
	resumed.runEpoch(5)
	require.Equal(t, 2, resumed.GetEpochCount())
	require.True(t, slices.Equal(session.trainer.Values, resumed.trainer.Values))

	_, err = Resume(bytes.NewReader(checkpoint.Bytes()[:checkpoint.Len()-1]))
	require.ErrorContains(t, err, "reading the regrets")
}

func TestWrittenStrategyHasTheTrainedProbabilitiesAboveTheThreshold(t *testing.T) {
	session := startSmallSession(t, 7)
	session.runEpoch(20)
	var file bytes.Buffer
	require.NoError(t, session.WriteStrategy(&file))
	strategy, err := blueprint.Read(&file)
	require.NoError(t, err)

	root, checkedCount := session.roots[len(session.roots)-1], 0
	probabilities := strategy.GetStrategy(root, 0)
	for bucket := range abstraction.MaxBuckets {
		sums, total := session.trainer.GetStrategySums(root, bucket), float32(0)
		for _, sum := range sums {
			total += sum
		}
		var keptTotal float32
		for action, sum := range sums {
			if sum/total < 0.15 {
				sums[action] = 0
			}
			keptTotal += sums[action]
		}
		for action := 0; total > 0 && action < len(sums); action++ {
			require.InDelta(t, sums[action]/keptTotal, probabilities[action][bucket], 0.04)
			checkedCount++
		}
	}
	require.Greater(t, checkedCount, 100)
}
