package deploytest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/protocol/testcorpus"
	"felt/storage/servicetest"
)

func readDocument(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testcorpus.FindModuleRoot(t), "docs", name))
	require.NoError(t, err)
	return string(content)
}

func TestAlertRulesPassPromtool(t *testing.T) {
	promtool, err := exec.LookPath("promtool")
	servicetest.SkipIfMissing(t, err)
	for _, name := range []string{"alerts.yml", "alerts_test.yml"} {
		readDocument(t, "deploy/"+name) // the test cache tracks only files that this process reads
	}
	output, err := exec.CommandContext(t.Context(), promtool, "test", "rules", filepath.Join(testcorpus.FindModuleRoot(t), "docs/deploy/alerts_test.yml")).CombinedOutput()
	require.NoError(t, err, string(output))
}

// Prometheus computes no increase for a series whose first sample is 1.
func TestAlertSeriesStartAtZero(t *testing.T) {
	s := apptest.Start(t)
	selectors := regexp.MustCompile(`felt_\w+(\{.*?\})?`).FindAllString(readDocument(t, "deploy/alerts.yml"), -1)
	require.NotEmpty(t, selectors)
	for _, selector := range selectors {
		assert.Zero(t, s.GetMetric(selector), selector)
	}
	assert.Positive(t, s.GetMetric("process_start_time_seconds"))
}

func TestCorruptHandIncrementsReplayMismatches(t *testing.T) {
	s := apptest.Start(t)
	table := s.StartMatch(2, nil)
	handID := table.FinishHand("call").GetString("handId")
	isReplayValid := func() bool { return s.CallAsAdmin("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok") }
	s.Restart() // until a hand is synced, queries may read it from memory
	require.True(t, isReplayValid())
	require.NoError(t, os.Truncate(filepath.Join(s.Config.JournalDir, table[0].RoomID, table[0].AwaitMatchID(), handID, "events.ndjson"), 500))
	require.False(t, isReplayValid())
	assert.EqualValues(t, 1, s.GetMetric("felt_replay_mismatches_total"))
}
