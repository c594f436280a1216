package audit_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
)

// FuzzDamagedHand splices bytes into one of a hand's files. No reader may
// panic, and files that still verify must produce the original report.
func FuzzDamagedHand(f *testing.F) {
	var hands []audit.Files
	for seed := range uint64(4) {
		files, err := new(audit.Recorder).Record(audittest.RoomCode, audittest.NewMatch("r_a", 2+int(seed), seed).PlayHand())
		require.NoError(f, err)
		hands = append(hands, files)
		for file := range files {
			f.Add(uint8(seed), uint8(file), uint16(len(files[file])/2), uint8(1), []byte("9"))
			f.Add(uint8(seed), uint8(file), uint16(len(files[file])/3), uint8(0), []byte(`,"seat":-7,"seatId":99`))
		}
	}
	f.Fuzz(func(t *testing.T, hand, file uint8, offset uint16, deleteCount uint8, insert []byte) {
		original := hands[int(hand)%len(hands)]
		files := original
		text := &files[int(file)%len(files)]
		start := int(offset) % len(*text)
		*text = slices.Concat((*text)[:start], insert, (*text)[min(start+int(deleteCount), len(*text)):])

		result := audit.Verify(files, "")
		reader := audit.Reader{UserID: audittest.FormatUserID(0)}
		report, err := reader.BuildReport(files)
		if err == nil {
			_, _, _ = report.ReadEvents(files, 0, 1000)
			_, _ = report.AppendPHH(nil, files, 1)
		}
		if result.OK {
			require.NoError(t, err)
			expected, err := reader.BuildReport(original)
			require.NoError(t, err)
			require.Equal(t, expected, report)
		} else {
			require.NotEmpty(t, result.Field)
		}
	})
}
