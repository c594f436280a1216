package phh_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/phh"
)

const (
	dealt   = "d dh p1 AsAd, d dh p2 KsKd, d dh p3 ????, "
	allIn   = dealt + "p3 f, p1 cbr 100, p2 cc, "
	runOut  = "d db 2c7h9h, d db Jc, d db 3s"
	hidden  = dealt + "p3 cbr 100, p1 f, p2 cc, "
	inCents = "blinds_or_straddles = [0.05, 0.1, 0]; min_bet = 0.1; starting_stacks = [1.1, 2.2, 3.3000000000000003]"
)

// formatHistory returns a three-player hand. fields, separated by semicolons, override the defaults.
func formatHistory(fields, actions string) string {
	text := strings.ReplaceAll(fields, "; ", "\n") + "\n"
	for _, defaultField := range []string{
		"variant = 'NT'", "antes = [0, 0, 0]", "blinds_or_straddles = [5, 10, 0]", "min_bet = 10", "starting_stacks = [100, 100, 100]",
	} {
		if name, _, _ := strings.Cut(defaultField, "="); !strings.Contains(fields, name) {
			text += defaultField + "\n"
		}
	}
	return text + "actions = ['" + strings.ReplaceAll(actions, ", ", "', '") + "']\n"
}

func checkHand(t *testing.T, text string) phh.CheckResult {
	t.Helper()
	var results []phh.CheckResult
	require.NoError(t, phh.Read([]byte(text), func(hand *phh.History) { results = append(results, hand.Check()) }), text)
	require.Len(t, results, 1, text)
	return results[0]
}

func TestLegalHands(t *testing.T) {
	for name, c := range map[string]struct{ fields, actions, expected string }{
		"comments and blanks":   {"", dealt + ", # tanks, p3  f # sighs, P1 F", "[95 105 100]"},
		"shown as dealt":        {"", allIn + "p1 sm -, p2 sm KdKs, " + runOut, "[200 0 100]"},
		"never shown":           {"", allIn + runOut, "[200 0 100]"},
		"best hand mucks":       {"", allIn + "p1 sm, p2 sm -, " + runOut, "[0 200 100]"},
		"unknown until shown":   {"", hidden + "p3 sm 9c9d, p2 sm -, " + runOut, "[95 0 205]"},
		"unknown to the end":    {"", hidden + "p3 sm ????, p2 sm -, " + runOut, "[95 205 0]"},
		"unknown loser":         {"finishing_stacks = [95, 205, 0]", hidden + runOut, "[95 205 0]"},
		"a bluff is shown":      {"", dealt + "p3 cbr 30, p1 f, p2 f, p3 sm 7c2d", "[95 90 115]"},
		"unfinished":            {"", dealt + "p3 cbr 30", "[95 90 70] unfinished"},
		"no actions yet":        {"", "", "[95 90 100] unfinished"},
		"unknown stacks":        {"starting_stacks = [inf, 100, inf]", dealt + "p3 cbr 5000, p1 f, p2 f", "[+Inf 90 +Inf]"},
		"cents":                 {inCents, dealt + "p3 cbr 0.35, p1 f, p2 f", "[1.05 2.1 3.45]"},
		"half a chip":           {"finishing_stacks = [95, 102.5, 102.5]", hidden + "p3 sm KcKh, " + runOut, "[95 102.5 102.5]"},
		"other number forms":    {"starting_stacks = [1_000, 0x64, 1e2]", dealt + "p3 f, p1 f", "[995 105 100]"},
		"a user-defined table":  {"", dealt + "p3 f, p1 f']\n[_notes]\nantes = ['none", "[95 105 100]"},
		"a redundant check":     {"starting_stacks = [100, 100, 8]", dealt + "p3 cc, p1 f, p2 cc, d db 2c7h9h", "[95 92 0] unfinished"},
		"folding for free":      {"", dealt + "p3 cc, p1 f, p2 f", "[95 90 115]"},
		"raise over a straddle": {"blinds_or_straddles = [5, 10, 20]", dealt + "p1 cbr 30, p2 f, p3 f", "[130 90 80]"},
		"a newcomer's post":     {"blinds_or_straddles = [5, 10, -10]", dealt + "p3 cc, p1 f, p2 f", "[95 90 115]"},
		"antes alone":           {"antes = [1, 1, 1]; blinds_or_straddles = [0, 0, 0]", dealt + "p1 cbr 10, p2 f, p3 f", "[102 99 99]"},
		"ante before blind":     {"antes = [0, 10, 0]; starting_stacks = [100, 12, 100]", dealt + "p3 f, d db 2c7h9h", "[98 0 100] unfinished"},
		"known cards not shown until the river": {
			"", allIn + "p1 sm ????, p2 sm ????, d db 2c7h9h, p1 sm ????, p2 sm Ks??, d db Jc, d db 3s, p1 sm AsAd, p2 sm", "[200 0 100]",
		},
		"a side pot's last muck": {
			"starting_stacks = [20, 100, 100]", dealt + "p3 cbr 100, p1 cc, p2 cc, " + runOut + ", p1 sm -, p2 sm, p3 sm", "[60 0 160]",
		},
	} {
		result := checkHand(t, formatHistory(c.fields, c.actions))
		actual := fmt.Sprint(result.FinalStacks)
		if result.Unfinished {
			actual += " unfinished"
		}
		assert.Equal(t, c.expected, actual, "%s: %v", name, result.Err)
		assert.NoError(t, result.Err, name)
	}
}

func TestIllegalLastActions(t *testing.T) {
	for actions, expected := range map[string]string{
		checkedDown + ", d db 4s":        "no board cards are due",
		allIn + runOut + ", d db 2c4d5d": "2c has already been dealt",
		allIn + strings.Repeat("d db ??????, d db ??, d db ??, ", phh.MaxBoards) + "d db ??????": "at most 8 boards",
		"d dh p1 AsAd, p3 f":          "p2 has not been dealt cards",
		"d dh p1 AsAs":                "As has already been dealt",
		"d dh p1 AsAdAc":              "a player holds two cards",
		"d dh p1 10s9s":               "cards are written like",
		dealt + "d dh p1 2c2d":        "p1 already has cards",
		dealt + "p4 f":                "only 3 players",
		dealt + "p0 f":                "p1 to p10",
		dealt + "p3 pb":               "not a hold'em action",
		dealt + "p3 cbr lots":         "plain number",
		dealt + "p3 cbr NaN":          "not an amount",
		dealt + "p3 cbr -20":          "not an amount",
		dealt + "p3 cbr 19.99":        "the minimum raise is to 2000 (counting in units of 0.01)",
		dealt + "p3 sm 2c2d":          "betting is not over: p3 is to act",
		dealt + "p3 f, p1 f, p2 sm":   "has won it",
		allIn + "p1 sm AsAc":          "p1 holds AsAd",
		allIn + "p1 sm AsAs":          "shown twice",
		allIn + "p1 sm -, p1 sm -":    "already shown",
		allIn + "p3 sm 2c2d":          "has folded",
		allIn + "p2 cc":               "an all-in has ended the betting",
		hidden + "p3 sm -":            "must be known",
		hidden + "p3 sm As2c":         "As has already been dealt",
		allIn + runOut + ", d db 4s":  "board 2 takes 3, not 1 cards",
		dealt + "p3 cc, d db 2c7h9h":  "p1 is to act",
		dealt + "p3 f, p1 f, d db 2c": "all but p2 have folded",
	} {
		result := checkHand(t, formatHistory("", actions))
		assert.Equal(t, strings.Count(actions, ", "), result.IllegalAction, actions)
		assert.ErrorContains(t, result.Err, expected, actions)
	}
}

func TestInvalidFields(t *testing.T) {
	for fields, expected := range map[string]string{
		"variant = 'PO'":                  `variant: only "NT"`,
		"# min_bet = 10":                  "min_bet: missing",
		"min_bet = '10'":                  "min_bet: expected a number",
		"min_bet = 0":                     "min_bet: must be above 0",
		"min_bet = 1; min_bet = 2":        "min_bet: given twice",
		"winnings = [0, 0]":               "winnings: 2 entries for 3 players",
		"winnings = [0, nan, 0]":          "winnings: every entry must be a finite amount",
		"antes = 0":                       "antes: expected an array",
		"antes = [0, 0]":                  "antes: 2 entries for 3 players",
		"antes = [0, 0, nan]":             "antes: NaN is not an amount",
		"starting_stacks = [1]":           "2 to 10 players",
		"starting_stacks = [1, 0, 1]":     "every player needs chips",
		"starting_stacks = [1, 1, 1e30]":  "is not an amount from 0 to",
		"finishing_stacks = [95, 105, 9]": "the actions stop early: p1 is to act",
	} {
		result := checkHand(t, formatHistory(fields, dealt+"p3 f"))
		assert.Equal(t, phh.NoAction, result.IllegalAction, fields)
		assert.ErrorContains(t, result.Err, expected, fields)
	}
}

func FuzzActions(f *testing.F) {
	for _, actions := range []string{allIn + "p1 sm -, p2 sm, " + runOut, hidden + "p3 sm 9c??, " + runOut, dealt + "p3 cbr 20.5 # x, p1 cc, p2 f"} {
		f.Add(actions, uint8(100), uint8(0))
	}
	f.Fuzz(func(t *testing.T, actions string, stack, ante uint8) {
		fields := fmt.Sprintf("starting_stacks = [100, %d, 100]; antes = [0, %d, 0]", stack, ante)
		require.NoError(t, phh.Read([]byte(formatHistory(fields, "")), func(hand *phh.History) {
			hand.Actions = strings.Split(actions, ", ")
			result := hand.Check()
			if result.Err == nil && !result.Unfinished {
				assert.InDelta(t, 200+float64(stack), result.FinalStacks[0]+result.FinalStacks[1]+result.FinalStacks[2]+result.Rake, 1e-7)
			}
			if result.IllegalAction != phh.NoAction {
				hand.Actions = hand.Actions[:result.IllegalAction]
				assert.NoError(t, hand.Check().Err, "what precedes the first illegal action is legal")
			}
		}))
	})
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{formatHistory(inCents, allIn+runOut), "[1]\n" + formatHistory("", dealt), "[[a.b]]\nx = [", "a = '"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		err := phh.Read(text, func(hand *phh.History) {
			for _, stack := range hand.Check().FinalStacks {
				assert.False(t, stack < 0 || math.IsNaN(stack))
			}
		})
		if err != nil {
			var syntax *phh.SyntaxError
			require.ErrorAs(t, err, &syntax)
			assert.LessOrEqual(t, syntax.Offset, len(text))
		}
	})
}

func BenchmarkReadAndCheck(b *testing.B) {
	text := []byte(strings.Repeat("[1]\n"+formatHistory("finishing_stacks = [200, 0, 100]", allIn+"p1 sm AsAd, p2 sm KsKd, "+runOut), 100))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		require.NoError(b, phh.Read(text, func(hand *phh.History) { require.NoError(b, hand.Check().Err) }))
	}
}
