package audit

import (
	"bytes"
	"encoding/json" // limits nesting depth, which a forged file could otherwise use to exhaust the stack
	"errors"
	"fmt"
	"strings"
)

// VerificationResult is the result of checking a hand. It contains field paths and never
// values, so that any participant may read it.
type VerificationResult struct {
	OK bool `json:"ok"`
	// Seq is the first event that is wrong, or 0 for a mismatch outside the events.
	Seq *int `json:"seq,omitempty"`
	// Field is a path such as after.seats[1].stack, or the file's name if all of it is unusable.
	Field string `json:"field,omitempty"`
	File  string `json:"file,omitempty"`
	// Problem completes a sentence that begins with Field.
	Problem string `json:"problem,omitempty"`
}

// NewVoidResult returns the result for a void hand, which has no files to verify.
func NewVoidResult() VerificationResult {
	return VerificationResult{Seq: new(0), Field: "void", Problem: "is set: the hand could not be replayed"}
}

func (f File) buildMismatch(seq int, field, problem string) VerificationResult {
	return VerificationResult{Seq: &seq, Field: field, File: f.GetName(), Problem: problem}
}

// Verify replays a hand from the inputs in its manifest, and compares all
// four files with the result. It compares values and ignores formatting: a byte
// order mark, CRLF, blank lines and the order of keys.
//
// Files rewritten from other inputs are consistent with each other. Only contentHash,
// which the database stores, distinguishes them from the originals; "" skips that check.
func Verify(files Files, contentHash string) VerificationResult {
	for file := range fileCount {
		if files[file] == nil {
			return file.buildMismatch(0, file.GetName(), "is missing")
		}
		files[file] = trimBOM(files[file])
	}
	var m manifest
	if err := json.Unmarshal(files[ManifestFile], &m); err != nil {
		if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && typeErr.Field != "" {
			return ManifestFile.buildMismatch(0, typeErr.Field[strings.LastIndex(typeErr.Field, ".")+1:], "has the wrong type")
		}
		return ManifestFile.buildMismatch(0, ManifestFile.GetName(), "cannot be read")
	}
	switch {
	case m.Format != Format:
		return ManifestFile.buildMismatch(0, "format", fmt.Sprintf("is not %d, the one that this release reads", Format))
	case m.Table == nil || m.Table.Rules.SmallBlind < 1:
		return ManifestFile.buildMismatch(0, "table", "is no table that a hand can be dealt at")
	}
	var recorder Recorder
	rebuilt, err := recorder.Render(Source{RoomCode: m.RoomCode, Table: m.Table, Inputs: m.Inputs})
	if err != nil {
		return ManifestFile.buildMismatch(recorder.seq, "inputs", "cannot be played")
	}
	result := recorder.compareFiles(files, rebuilt)
	if result.OK && contentHash != "" && contentHash != ComputeHash(rebuilt[SettlementFile]) {
		return SettlementFile.buildMismatch(0, "contentHash", "is not the one recorded when the hand ended")
	}
	return result
}

func trimBOM(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\uFEFF")) }

// ReadSource decodes the source in a manifest. It does not validate it.
func ReadSource(manifestText []byte) (source Source, err error) {
	if json.Unmarshal(trimBOM(manifestText), &source) != nil {
		return Source{}, ErrDamaged
	}
	return source, nil
}

// compareFiles checks fields before hashes, which are the last fields of the last file.
func (r *Recorder) compareFiles(files, rebuilt Files) VerificationResult {
	result := compareLines(EventsFile, files, rebuilt)
	if other := compareLines(CheckpointsFile, files, rebuilt); result.OK || !other.OK && *other.Seq < *result.Seq {
		result = other
	}
	if !result.OK {
		var s HandSettlement
		if json.Unmarshal(files[SettlementFile], &s) == nil && s.Hashes.Events == ComputeHash(files[EventsFile]) &&
			s.Hashes.Manifest != ComputeHash(files[ManifestFile]) && s.Hashes.Checkpoints == ComputeHash(files[CheckpointsFile]) {
			result.File = ManifestFile.GetName() // the manifest's inputs were changed
		}
		return result
	}
	if !r.hasEnded {
		return ManifestFile.buildMismatch(r.seq+1, "inputs", "stop before the hand has ended")
	}
	if field, problem := findFirstDifference(files[ManifestFile], rebuilt[ManifestFile], ManifestFile.GetName()); field != "" {
		return ManifestFile.buildMismatch(0, field, problem)
	}
	if field, problem := findFirstDifference(files[SettlementFile], rebuilt[SettlementFile], SettlementFile.GetName()); field != "" {
		if field == "hashes.manifest" {
			return SettlementFile.buildMismatch(0, field, problem)
		}
		return SettlementFile.buildMismatch(r.settlement.Seq, field, problem)
	}
	return VerificationResult{OK: true}
}

func compareLines(file File, files, rebuilt Files) VerificationResult {
	actual, expected := splitLines(files[file]), splitLines(rebuilt[file])
	getSeq := func(index int) int {
		var line struct{ Seq int }
		if index >= 0 {
			_ = json.Unmarshal(expected[index], &line) // the recorder has just written it
		}
		return line.Seq
	}
	for i := range expected {
		if i == len(actual) {
			return file.buildMismatch(getSeq(i), "seq", "is missing: the file ends before it")
		}
		if field, problem := findFirstDifference(actual[i], expected[i], "line"); field != "" {
			return file.buildMismatch(getSeq(i), field, problem)
		}
	}
	if len(actual) > len(expected) {
		return file.buildMismatch(getSeq(len(expected)-1)+1, "seq", "comes after the end of the replay")
	}
	return VerificationResult{OK: true}
}

// splitLines returns the lines that are not blank.
func splitLines(text []byte) (lines [][]byte) {
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}
