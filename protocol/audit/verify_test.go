package audit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
)

var lineFiles = []audit.File{audit.EventsFile, audit.CheckpointsFile}

func splitLines(text []byte) [][]byte { return slices.Collect(bytes.Lines(text)) }

func decodeSeq(t *testing.T, line []byte) int {
	var event struct{ Seq int }
	require.NoError(t, json.Unmarshal(line, &event))
	return event.Seq
}

// forgeFile replaces a file and updates its hash in the settlement.
func forgeFile(files audit.Files, file audit.File, content []byte) audit.Files {
	files[audit.SettlementFile] = bytes.Replace(files[audit.SettlementFile], []byte(audit.ComputeHash(files[file])), []byte(audit.ComputeHash(content)), 1)
	files[file] = content
	return files
}

// forEachChange calls check with the document changed in one value, for each of its values.
func forEachChange(t *testing.T, document []byte, check func(field string, changed []byte)) {
	var root any
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&root))
	var visit func(path string, value any, set func(any))
	visit = func(path string, value any, set func(any)) {
		var other any = "x"
		switch value := value.(type) {
		case map[string]any:
			for key := range value {
				visit(path+"."+key, value[key], func(v any) { value[key] = v })
			}
			return
		case []any:
			for i := range value {
				visit(fmt.Sprintf("%s[%d]", path, i), value[i], func(v any) { value[i] = v })
			}
			return
		case json.Number:
			n, _ := value.Int64()
			other = n + 1
		case bool:
			other = !value
		}
		set(other)
		changed, err := json.Marshal(root)
		require.NoError(t, err)
		check(path[1:], append(changed, '\n'))
		set(value)
	}
	visit("", root, nil)
}

func requireMismatch(t *testing.T, result audit.VerificationResult, file audit.File, seq int, field string) {
	t.Helper()
	require.False(t, result.OK, field)
	require.Equal(t, fmt.Sprint(file.GetName(), " ", seq, " ", field), fmt.Sprint(result.File, " ", *result.Seq, " ", result.Field))
}

func TestEveryChangedValueOfALineIsReported(t *testing.T) {
	files := readGolden(t, "format1")
	for _, file := range lineFiles {
		lines, isChecked := splitLines(files[file]), map[string]bool{}
		for i, line := range lines {
			forEachChange(t, line, func(field string, changed []byte) {
				if isChecked[field] && field != "serverTime" && field != "turnId" {
					return // for speed, only these two fields are checked on every line
				}
				isChecked[field] = true
				content := bytes.Join(slices.Replace(slices.Clone(lines), i, i+1, changed), nil)
				requireMismatch(t, audit.Verify(forgeFile(files, file, content), ""), file, decodeSeq(t, line), field)
			})
		}
	}
}

func TestEveryChangedValueOfTheSettlementIsReported(t *testing.T) {
	files := readGolden(t, "format1")
	forEachChange(t, files[audit.SettlementFile], func(field string, changed []byte) {
		forged := files
		forged[audit.SettlementFile] = changed
		result := audit.Verify(forged, "")
		require.Equal(t, []string{"settlement.json", field}, []string{result.File, result.Field})
	})
}

func TestEveryChangedValueOfTheManifestIsDetected(t *testing.T) {
	files := readGolden(t, "format1")
	forEachChange(t, files[audit.ManifestFile], func(field string, changed []byte) {
		forged := files
		forged[audit.ManifestFile] = changed
		result := audit.Verify(forged, "")
		require.False(t, result.OK, field)
		if !strings.HasPrefix(field, "table") && !strings.HasPrefix(field, "inputs") && field != "roomCode" {
			requireMismatch(t, result, audit.ManifestFile, 0, field)
		} else if result.Field != "hashes.manifest" {
			require.Equal(t, "manifest.json", result.File, field)
		}
	})
}

func TestDroppedMovedAddedAndTruncatedLinesAreReported(t *testing.T) {
	files := readGolden(t, "format1")
	for _, file := range lineFiles {
		lines := splitLines(files[file])
		check := func(seq int, changed ...[][]byte) string {
			result := audit.Verify(forgeFile(files, file, append([]byte{}, bytes.Join(slices.Concat(changed...), nil)...)), "")
			requireMismatch(t, result, file, seq, result.Field)
			return result.Field
		}
		counter := map[audit.File]string{audit.EventsFile: "seq", audit.CheckpointsFile: "matchVersion"}[file]
		for i, line := range lines {
			seq := decodeSeq(t, line)
			assert.Equal(t, "seq", check(seq, lines[:i]))
			assert.Equal(t, "line", check(seq, lines[:i], [][]byte{line[:len(line)/2]}))
			if i+1 < len(lines) {
				assert.Equal(t, counter, check(seq, lines[:i], lines[i+1:]))
				assert.Equal(t, counter, check(seq, lines[:i], lines[i+1:i+2], lines[i:i+1], lines[i+2:]))
				assert.Equal(t, counter, check(decodeSeq(t, lines[i+1]), lines[:i+1], lines[i:]))
			} else {
				assert.Equal(t, "seq", check(seq+1, lines, lines[i:]))
			}
		}
	}
}

func TestInjectedFieldsAreReported(t *testing.T) {
	files := readGolden(t, "format1")
	for field, prefix := range map[string]string{
		"seq": `{"seq":9,`, "note": `{"note":null,`, `"after.pot"`: `{"after.pot":1,`,
		"deep": `{"deep":` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + ",",
	} {
		content := append([]byte(prefix), files[audit.EventsFile][1:]...)
		requireMismatch(t, audit.Verify(forgeFile(files, audit.EventsFile, content), ""), audit.EventsFile, 1, field)
	}
}

func TestMissingAndEmptyFilesAreReported(t *testing.T) {
	for _, file := range audit.AllFiles {
		files := readGolden(t, "format1")
		files[file] = nil
		requireMismatch(t, audit.Verify(files, ""), file, 0, file.GetName())
		files[file] = []byte{}
		assert.Equal(t, file.GetName(), audit.Verify(files, "").File)
	}
}

func TestOnlyTheContentHashDetectsFilesThatWereAllRewritten(t *testing.T) {
	played, forged := recordHand(t, audittest.NewMatch("r_a", 3, 1).PlayHand()), recordHand(t, audittest.NewMatch("r_a", 3, 2).PlayHand())
	assert.True(t, audit.Verify(forged, "").OK)
	requireMismatch(t, audit.Verify(forged, audit.ComputeHash(played[audit.SettlementFile])), audit.SettlementFile, 0, "contentHash")
}

func TestCopiesWithOtherFormattingVerify(t *testing.T) {
	files := readGolden(t, "format1")
	contentHash := audit.ComputeHash(files[audit.SettlementFile])
	for _, file := range audit.AllFiles {
		text := files[file]
		if !slices.Contains(lineFiles, file) {
			var indented bytes.Buffer
			require.NoError(t, json.Indent(&indented, text, "", "  "))
			text = indented.Bytes()
		}
		files[file] = slices.Concat([]byte("\uFEFF"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), []byte("\r\n"))
	}
	assert.Equal(t, audit.VerificationResult{OK: true}, audit.Verify(files, contentHash))
}
