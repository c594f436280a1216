//go:build !race

package script

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// readUnsupported returns the three columns of testdata/unsupported.txt.
func readUnsupported(t *testing.T) (guideTexts, errorTexts, snippets []string) {
	t.Helper()
	for _, line := range readSnippets(t, "testdata/unsupported.txt") {
		columns := strings.SplitN(line, " | ", 3)
		require.Len(t, columns, 3, line)
		guideTexts, errorTexts, snippets = append(guideTexts, columns[0]), append(errorTexts, columns[1]), append(snippets, columns[2])
	}
	return guideTexts, errorTexts, snippets
}

func TestUnsupportedFeaturesAreNamedInErrors(t *testing.T) {
	_, errorTexts, snippets := readUnsupported(t)
	harness := compileHarness(t)
	for i, snippet := range snippets {
		result, message := runInSandbox(t, harness, snippet)
		assert.Contains(t, result, "throws ", snippet)
		assert.Contains(t, message, errorTexts[i], snippet)
	}
}

func TestUnsupportedFeaturesRunInNode(t *testing.T) {
	_, _, snippets := readUnsupported(t)
	for i, result := range runInNode(t, snippets) {
		assert.NotContains(t, result, "throws ", snippets[i])
	}
}

func TestGuideListsUnsupportedFeatures(t *testing.T) {
	table := regexp.MustCompile(`(?m)^\| Kind \| Missing \|\n(\|.*\n)+`).FindString(readFile(t, "../../gateway/arena/guide.md"))
	var listed []string
	for _, codeSpan := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(table, -1) {
		listed = append(listed, strings.ReplaceAll(codeSpan[1], `\|`, "|"))
	}
	guideTexts, _, _ := readUnsupported(t)
	assert.ElementsMatch(t, slices.Compact(guideTexts), listed)
}
