package phh_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/phh"
)

var foldedText = formatHistory("", dealt+"p3 f, p1 f")

// readBatches returns "position name error" for each hand, and the largest batch's size.
func readBatches(source io.Reader) (hands []string, maxBatchBytes int, err error) {
	splitter := phh.NewSplitter(source)
	for {
		batch, err := splitter.ReadBatch()
		if errors.Is(err, io.EOF) {
			return hands, maxBatchBytes, nil
		}
		if err == nil {
			position := batch.FirstHand
			maxBatchBytes = max(maxBatchBytes, len(batch.Text))
			err = batch.Read(func(hand *phh.History) {
				hands = append(hands, fmt.Sprint(position, " ", hand.Name, " ", hand.Check().Err))
				position++
			})
		}
		if err != nil {
			return hands, maxBatchBytes, err
		}
	}
}

func TestBatchesHoldTheSameHandsAsTheWholeText(t *testing.T) {
	for name, format := range map[string]string{
		"numbered":            "[%d]\n%s",
		"named and indented":  "  [ 'a.%d' ] # it's [one]\r\n%s",
		"user-defined names":  "[_%d]\n%s",
		"array of tables":     "[[hand%d]]\n%s",
		"subtables":           "[%d]\n%s[notes.a]\nantes = 1\n",
		"multi-line literal":  "[%d]\n%s_a = '''\n[9]\n''\n[9]\n''''\n",
		"multi-line string":   "[%d]\n%s_a = \"\"\"\\\"\"\"\n[9]\n\"\"\"\n_b = ''\n",
		"quotes in strings":   "[%d]\n%s_a = \"'''\\\\\"\n_b = '\"\"\"\\' # '''\n",
		"nested array lines":  "[%d]\n%s_a = [\n[9]\n, # ]\n[9]\n]\n",
		"comma ends a string": "[%d]\n%s_a = ','\n# ,\n",
	} {
		for _, preamble := range []string{"", "# licence\n\n", foldedText} {
			if preamble == foldedText && name == "user-defined names" {
				continue // these are tables of the first hand
			}
			var text strings.Builder
			text.WriteString(preamble)
			for number := range 800 {
				fmt.Fprintf(&text, format, number, foldedText)
			}
			var expected []string
			require.NoError(t, phh.Read([]byte(text.String()), func(hand *phh.History) {
				expected = append(expected, fmt.Sprint(len(expected)+1, " ", hand.Name, " <nil>"))
			}), name)
			hands, maxBatchBytes, err := readBatches(iotest.HalfReader(strings.NewReader(text.String())))
			require.NoError(t, err, name)
			assert.Equal(t, expected, hands, name)
			assert.LessOrEqual(t, maxBatchBytes, phh.BatchBytes, name)
		}
	}
}

func TestHandSizeLimit(t *testing.T) {
	const tooLarge = "2 2 line 9: the hand is larger than 2 MiB, or has an unterminated multi-line string"
	for size, expected := range map[int]string{phh.MaxHandBytes: "2 2 <nil>", phh.MaxHandBytes + 1: tooLarge, phh.MaxHandBytes * 5 / 4: tooLarge} {
		hand := "[2]\n" + foldedText + "#"
		hand += strings.Repeat("x", size-len(hand)-1) + "\n"
		hands, maxBatchBytes, err := readBatches(strings.NewReader("[1]\n" + foldedText + hand + "[3]\n" + foldedText + "[4]\noops\n"))
		require.ErrorContains(t, err, "line 27: not valid TOML")
		assert.Equal(t, []string{"1 1 <nil>", expected, "3 3 <nil>"}, hands)
		assert.LessOrEqual(t, maxBatchBytes, phh.MaxHandBytes)
	}
}

func TestSplitterReadsOneBatchAtATime(t *testing.T) {
	source := strings.NewReader(strings.Repeat("[1]\n"+foldedText, 2000))
	_, err := phh.NewSplitter(source).ReadBatch()
	require.NoError(t, err)
	assert.EqualValues(t, phh.BatchBytes, source.Size()-int64(source.Len()))
}

func TestSplitterReturnsReadErrors(t *testing.T) {
	_, _, err := readBatches(io.MultiReader(strings.NewReader(foldedText), iotest.ErrReader(io.ErrClosedPipe)))
	require.ErrorIs(t, err, io.ErrClosedPipe)
}
