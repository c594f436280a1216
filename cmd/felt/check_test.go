package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"felt/protocol/phh"
)

const foldedHistory = `variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
starting_stacks = [100, 100]
actions = ['d dh p1 AsAd', 'd dh p2 ????', 'p2 f']
`

func checkInput(text string, asJSON bool) (string, error) {
	var out strings.Builder
	err := (&checkCommand{JSON: asJSON, Files: []string{"-"}}).checkFiles(strings.NewReader(text), &out)
	return out.String(), err
}

func TestCheckReportsEachHand(t *testing.T) {
	text := "[1]\n" + strings.Replace(foldedHistory, "100]", "inf]", 1) +
		"[2]\n" + strings.Replace(foldedHistory, "p2 f", "p1 f", 1) +
		"[7]\n" + foldedHistory + "finishing_stacks = [110, 90]\n"

	out, err := checkInput(text, true)
	require.EqualError(t, err, "2 of 3 hands failed")
	assert.Equal(t, `{"file":"-","hand":1,"ok":true,"finalStacks":[105,null]}
{"file":"-","hand":2,"ok":false,"illegalAction":2,"error":"\"p1 f\": out of turn: p2 is to act"}
{"file":"-","hand":7,"ok":false,"finalStacks":[105,95],"error":"finishing_stacks is [110, 90], but the hand ends on [105, 95]"}
`, out)

	out, err = checkInput(text, false)
	require.Error(t, err)
	assert.Equal(t, `-: hand 2: actions[2] "p1 f": out of turn: p2 is to act
-: hand 7: finishing_stacks is [110, 90], but the hand ends on [105, 95]
`, out)
}

func TestCheckReportsRake(t *testing.T) {
	out, err := checkInput(foldedHistory+"finishing_stacks = [104.5, 95]\nwinnings = [9.5, 0]\n", true)
	require.NoError(t, err)
	assert.JSONEq(t, `{"file":"-","hand":1,"ok":true,"finalStacks":[104.5,95],"rake":0.5}`, out)
}

func TestCheckAcceptsBOMCRLFAndUTF16(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(foldedHistory)
	require.NoError(t, err)
	for _, text := range []string{foldedHistory, "\uFEFF" + foldedHistory, strings.ReplaceAll(foldedHistory, "\n", "\r\n"), utf16} {
		out, err := checkInput(text, false)
		require.NoError(t, err)
		assert.Equal(t, "1 hand ok\n", out)
	}
}

func TestCheckKeepsOrderAcrossBatches(t *testing.T) {
	const hands = 2000
	for name, hand := range map[string]func(int) string{
		"numbered": func(n int) string { return fmt.Sprintf("[%d]\n%s", n, foldedHistory) },
		"headings inside strings": func(n int) string {
			return fmt.Sprintf("[%d]\n%s_note = '''%s'''\n", n, foldedHistory, strings.Repeat("\n[9]", 100))
		},
		"some unnumbered": func(n int) string {
			return fmt.Sprintf("[%s%d]\n%s", strings.Repeat("x", n%2), n, foldedHistory)
		},
	} {
		var text, expected strings.Builder
		for n := 1; n <= hands; n++ {
			text.WriteString(hand(n))
			fmt.Fprintf(&expected, `{"file":"-","hand":%d,"ok":true,"finalStacks":[105,95]}`+"\n", n)
		}
		require.Greater(t, text.Len(), 3*phh.BatchBytes)
		out, err := checkInput(text.String(), true)
		require.NoError(t, err, name)
		assert.Equal(t, expected.String(), out, name)
	}
}

func TestCheckContinuesAfterUnreadableFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	manyHands := strings.Repeat("[1]\n"+foldedHistory, 1000)
	for name, text := range map[string]string{"empty.phh": "# nothing\n", "broken.phhs": manyHands + "[2]\noops\n" + manyHands, "good.phh": foldedHistory} {
		require.NoError(t, os.WriteFile(filepath.Clean(name), []byte(text), 0o600))
	}
	var out strings.Builder
	err := (&checkCommand{Files: []string{"missing.phh", ".", "empty.phh", "broken.phhs", "good.phh"}}).checkFiles(nil, &out)
	require.ErrorIs(t, err, os.ErrNotExist)
	require.ErrorContains(t, err, ".: is a directory")
	require.ErrorContains(t, err, "empty.phh: no hands found")
	require.ErrorContains(t, err, "broken.phhs: line 7002: not valid TOML")
	assert.Equal(t, "1001 hands ok\n", out.String())
}
