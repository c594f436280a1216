package deploytest

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

var updateGolden = flag.Bool("update", false, "rewrite the golden files")

// describeMetrics returns a sorted line for each felt_ metric: its name, its type, its label
// names and the values of its kind or state label. It also checks that the manual lists the metric.
func describeMetrics(t *testing.T, s *apptest.Server) (lines []string) {
	t.Helper()
	// A vector is exported only once it has a series, so cause a rejected request and an open match.
	s.StartMatch(2, nil)[0].RequireError("BAD_REQUEST", "no.such.request", nil)
	families, err := s.App.Metrics.Gather()
	require.NoError(t, err)
	manual, exported := readDocument(t, "operations.md"), map[string]bool{}
	for _, family := range families {
		if !strings.HasPrefix(family.GetName(), "felt_") {
			continue
		}
		exported[family.GetName()] = true
		assert.True(t, strings.Contains(manual, "`"+family.GetName()+"`"), "docs/operations.md does not list %s", family.GetName())
		labels := map[string][]string{}
		for _, series := range family.GetMetric() {
			for _, label := range series.GetLabel() {
				labels[label.GetName()] = append(labels[label.GetName()], label.GetValue())
			}
		}
		line := family.GetName() + " " + strings.ToLower(family.GetType().String())
		for _, name := range slices.Sorted(maps.Keys(labels)) {
			line += " " + name
			// Every actor metric has the same kinds, and the error codes are pinned with the wire protocol.
			if name == "state" || family.GetName() == "felt_actors" {
				line += fmt.Sprint(labels[name])
			}
		}
		lines = append(lines, line+"\n")
	}

	descriptions := make(chan *prometheus.Desc, 1000)
	s.App.Metrics.Describe(descriptions)
	close(descriptions)
	for description := range descriptions {
		if name := regexp.MustCompile(`fqName: "(felt_\w+)"`).FindStringSubmatch(description.String()); name != nil {
			assert.True(t, exported[name[1]], "%s is registered but has no series", name[1])
		}
	}
	return lines
}

func requireGolden(t *testing.T, path string, lines []string) {
	t.Helper()
	actual := strings.Join(lines, "")
	if *updateGolden {
		require.NoError(t, os.WriteFile(path, []byte(actual), 0o600))
	}
	expected, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, string(expected), actual, "dashboards and alerts depend on these; after an intended change, run this test with -update")
}

func TestMetricsMatchGolden(t *testing.T) {
	singleNode := describeMetrics(t, apptest.Start(t))
	requireGolden(t, "testdata/metrics.golden", singleNode)
	t.Run("cluster", func(t *testing.T) {
		node, _ := startClusterNode(t)
		additions := slices.DeleteFunc(describeMetrics(t, node), func(line string) bool { return slices.Contains(singleNode, line) })
		requireGolden(t, "testdata/cluster_metrics.golden", additions)
	})
}
