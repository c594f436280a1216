package phh_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/phh"
)

const (
	// checkedDown reaches a showdown for a pot of 30, with p3's cards unknown.
	checkedDown = dealt + "p3 cc, p1 cc, p2 cc, d db 2c7h9h, p1 cc, p2 cc, p3 cc, d db Jc, p1 cc, p2 cc, p3 cc, d db 3s, p1 cc, p2 cc, p3 cc"
	// uncalled gives p3 a pot of 65 and an uncalled bet of 20.
	uncalled = dealt + "p3 cbr 30, p1 f, p2 cc, d db 2c7h9h, p2 cc, p3 cbr 20, p2 f"
	// chopped splits a pot of 205 between p2 and p3.
	chopped = hidden + "p3 sm KcKh, " + runOut
	// threeAllIn with sidePotStacks makes a main pot of 60 and a side pot of 160.
	threeAllIn    = dealt + "p3 cbr 100, p1 cc, p2 cc, "
	sidePotStacks = "starting_stacks = [20, 100, 100]; "
	allUnknown    = "d dh p1 ????, d dh p2 ????, d dh p3 ????, p3 cbr 100, p1 cc, p2 cc, " + runOut
	unknownRunOut = "d db ??????, d db ??, d db ??"
	// thirds splits a pot of 298 three ways if p1 pays an ante of 1.
	thirds = "d dh p1 AsAd, d dh p2 KsKd, d dh p3 QsQd, p3 cc, p1 cbr 99, p2 cc, p3 cc, " +
		"d db 5c6c7c, p2 cc, p3 cc, d db 8c, p2 cc, p3 cc, d db 9c, p2 cc, p3 cc"
	turnAllIn = dealt + "p3 f, p1 cc, p2 cc, d db 2c7h9h, p1 cc, p2 cc, d db Jc, p1 cbr 90, p2 cc, "
)

func formatClaim(finishingStacks, winnings string) string {
	fields := "finishing_stacks = [" + finishingStacks + "]"
	if winnings != "" {
		fields += "; winnings = [" + winnings + "]"
	}
	return fields
}

// assertWrongPayoutsFail changes each finishing stack of a correct hand by 1, alone
// and as a transfer to the next player, and expects each change to fail.
func assertWrongPayoutsFail(t *testing.T, hand *phh.History) {
	t.Helper()
	correct, rake := hand.FinishingStacks, hand.Check().Rake
	defer func() { hand.FinishingStacks = correct }()
	for seat := range correct {
		for _, change := range [][2]float64{{1, 0}, {-1, 0}, {1, -1}, {-1, 1}} {
			hand.FinishingStacks = slices.Clone(correct)
			hand.FinishingStacks[seat] += change[0]
			hand.FinishingStacks[(seat+1)%len(correct)] += change[1]
			if hand.Winnings != nil && slices.Max(hand.Winnings) == 0 && change[1] == 0 {
				continue // without winnings, another rake on a side pot is not a contradiction
			}
			result := hand.Check()
			isPayoutBeforeRake := change[0]+change[1] == rake && rake > 0 && result.Rake == 0
			assert.True(t, result.Err != nil || isPayoutBeforeRake, "hand %s: %v instead of %v", hand.Name, hand.FinishingStacks, correct)
		}
	}
}

func TestCorrectPayoutsPass(t *testing.T) {
	const deadPost = "blinds_or_straddles = [5, 10, -5]; "
	for name, test := range map[string]struct{ fields, actions, expected string }{
		"rake":                     {formatClaim("95, 70, 131.75", "0, 0, 61.75"), uncalled, "[95 70 131.75] rake 3.25"},
		"uncalled bet in winnings": {formatClaim("95, 70, 132", "0, 0, 82"), uncalled, "[95 70 132] rake 3"},
		"rake on a split pot":      {formatClaim("95, 101.01, 101", "0, 101.01, 101"), chopped, "[95 101.01 101] rake 2.99"},
		"split in nickels":         {formatClaim("95, 101.05, 101", "0, 101.05, 101"), chopped, "[95 101.05 101] rake 2.95"},
		"split with zero winnings": {formatClaim("95, 101.5, 101.5", "0, 0, 0"), chopped, "[95 101.5 101.5] rake 2"},
		"rake on side pots":        {sidePotStacks + formatClaim("58, 159, 0", "58, 159, 0"), threeAllIn + runOut, "[58 159 0] rake 3"},
		"dead post that loses":     {deadPost + formatClaim("95, 120, 85", ""), dealt + "p3 cc, p1 f, p2 cbr 40, p3 f", "[95 120 85]"},
		"dead and live post":       {deadPost + formatClaim("95, 120, 85", ""), dealt + "p3 f, p1 f", "[95 120 85]"},
		"exact thirds": {
			"antes = [1, 0, 0]; " + formatClaim("99.33333333333333, 100.33333333333333, 100.33333333333333", ""), thirds,
			"[99.333333 100.333333 100.333333]",
		},
		"thirds to six decimals": {
			"antes = [1, 0, 0]; " + formatClaim("99.333333, 100.333333, 100.333333", ""), thirds, "[99.333333 100.333333 100.333333]",
		},
		"unknown flop, no showdown": {
			formatClaim("120, 90, 90", ""), dealt + "p3 cc, p1 cc, p2 cc, d db ??????, p1 cbr 20, p2 f, p3 f", "[120 90 90]",
		},
		"unknown board":              {formatClaim("0, 200, 100", ""), allIn + unknownRunOut, "[0 200 100]"},
		"unknown river":              {formatClaim("0, 200, 100", ""), allIn + "d db 2c7h9h, d db Jc, d db ??", "[0 200 100]"},
		"unknown board, no claim":    {"", allIn + "p1 sm -, p2 sm -, " + unknownRunOut, "[0 0 100] unfinished"},
		"unknown board, unpaid":      {formatClaim("0, 0, 100", ""), allIn + "p1 sm -, p2 sm -, " + unknownRunOut, "[0 0 100] unfinished"},
		"no known cards":             {sidePotStacks + formatClaim("30, 0, 190", ""), allUnknown, "[30 0 190]"},
		"unknown side pot winner":    {sidePotStacks + formatClaim("60, 160, 0", ""), allUnknown + ", p1 sm AsAd", "[60 160 0]"},
		"unknown side pot, no claim": {strings.TrimSuffix(sidePotStacks, "; "), allUnknown + ", p1 sm AsAd", "[0 0 0] unfinished"},
		"only the winner shows":      {"", checkedDown + ", p1 sm AsAd", "[120 90 90]"},
		"loser shows unknown cards":  {"", checkedDown + ", p3 sm ????", "[120 90 90]"},
		"winnings names the winner":  {"winnings = [28, 0, 0]", checkedDown, "[120 90 90]"},
		"winner's cards unknown":     {"winnings = [0, 0, 28]", checkedDown, "[90 90 90] unfinished"},
		"stops before the showdown":  {"", checkedDown, "[90 90 90] unfinished"},
		"stops with stacks":          {formatClaim("90, 90, 90", ""), checkedDown, "[90 90 90] unfinished"},
		"stops in the showdown":      {formatClaim("90, 90, 90", ""), checkedDown + ", p1 sm AsAd", "[90 90 90] unfinished"},
		"stops in a betting round":   {formatClaim("95, 90, 70", ""), dealt + "p3 cbr 30", "[95 90 70] unfinished"},
		"stops after a short call":   {sidePotStacks + formatClaim("0, 90, 80", ""), dealt + "p3 cbr 100, p1 cc, p2 f", "[0 90 80] unfinished"},
		"two boards":                 {formatClaim("100, 100, 100", ""), allIn + runOut + ", d db Kc4d5d, d db 8s, d db Ts", "[100 100 100]"},
		"two rivers, odd chip":       {formatClaim("103, 102, 95", "") + "; antes = [0, 0, 5]", turnAllIn + "d db 3s, d db Kc", "[103 102 95]"},
		"incomplete second board":    {"", allIn + runOut + ", d db Kc4d5d", "[0 0 100] unfinished"},
	} {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, phh.Read([]byte(formatHistory(test.fields, test.actions)), func(hand *phh.History) {
				result := hand.Check()
				require.NoError(t, result.Err)
				assert.Equal(t, test.expected, formatResult(result))
				assertWrongPayoutsFail(t, hand)
			}))
		})
	}
}

func formatResult(result phh.CheckResult) string {
	stacks := make([]string, len(result.FinalStacks))
	for seat, stack := range result.FinalStacks {
		stacks[seat] = strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.6f", stack), "0"), ".")
	}
	text := fmt.Sprint(stacks)
	if result.Rake != 0 {
		text += fmt.Sprint(" rake ", result.Rake)
	}
	if result.Unfinished {
		text += " unfinished"
	}
	return text
}

func TestWrongPayoutsFail(t *testing.T) {
	const notRake, impossible = "not a rake that agrees with winnings", "no values of the unknown cards"
	for name, test := range map[string]struct{ fields, actions, expected string }{
		"short without winnings":    {formatClaim("95, 70, 132", ""), uncalled, "the hand ends on [95, 70, 135]"},
		"short with zero winnings":  {formatClaim("95, 70, 132", "0, 0, 0"), uncalled, notRake},
		"winnings disagrees":        {formatClaim("95, 70, 132", "0, 0, 61"), uncalled, notRake},
		"winner is overpaid":        {formatClaim("95, 70, 136", "0, 0, 66"), uncalled, notRake},
		"loser is paid":             {formatClaim("95, 132, 70", "0, 62, 0"), uncalled, notRake},
		"loser gets a part":         {formatClaim("95, 71, 132", "0, 1, 62"), uncalled, notRake},
		"loser pays the rake":       {formatClaim("95, 67, 135", "0, 0, 65"), uncalled, notRake},
		"nobody is paid":            {formatClaim("95, 70, 70", "0, 0, 0"), uncalled, notRake},
		"unpaid after a showdown":   {formatClaim("0, 0, 100", ""), allIn + "p1 sm -, p2 sm -, " + runOut, "the hand ends on"},
		"unequal split":             {formatClaim("95, 102, 99", "0, 102, 99"), chopped, notRake},
		"odd chip to the wrong one": {formatClaim("95, 102, 103", "0, 102, 103"), chopped, notRake},
		"large unrecorded rake":     {formatClaim("95, 80, 80", "0, 0, 0"), chopped, notRake},
		"main pot withheld":         {sidePotStacks + formatClaim("0, 159, 0", "0, 159, 0"), threeAllIn + runOut, notRake},
		"side pot to a short stack": {sidePotStacks + formatClaim("217, 0, 0", "217, 0, 0"), threeAllIn + runOut, notRake},
		"unshown hand is paid":      {formatClaim("90, 90, 120", ""), checkedDown + ", p1 sm AsAd", "the hand ends on"},
		"winnings names a loser":    {"winnings = [0, 62, 0]", uncalled, "p2 wins no pot"},
		"only winnings is wrong":    {formatClaim("95, 70, 135", "0, 65, 0"), uncalled, "p2 wins no pot"},
		"paid although it stops":    {formatClaim("95, 90, 115", ""), dealt + "p3 cbr 30", "the actions stop early"},
		"drawing dead":              {formatClaim("0, 200, 100", ""), allIn + "d db AcAh9h, d db ??, d db ??", impossible},
		"folded player is paid":     {formatClaim("0, 0, 300", ""), allIn + unknownRunOut, impossible},
		"short stack takes it all":  {sidePotStacks + formatClaim("220, 0, 0", ""), allUnknown, impossible},
		"second board ignored":      {formatClaim("200, 0, 100", ""), allIn + runOut + ", d db Kc4d5d, d db 8s, d db Ts", "the hand ends on"},
		"unknown second board":      {formatClaim("200, 0, 100", ""), allIn + runOut + ", " + unknownRunOut, "not supported"},
	} {
		result := checkHand(t, formatHistory(test.fields, test.actions))
		assert.ErrorContains(t, result.Err, test.expected, name)
		assert.Zero(t, result.Rake, name)
	}
}

func TestTenPlayers(t *testing.T) {
	var deals, folds string
	for player := 1; player <= 10; player++ {
		deals += fmt.Sprintf("d dh p%d ????, ", player)
		if player > 2 && player < 10 {
			folds += fmt.Sprintf("p%d f, ", player)
		}
	}
	fields := fmt.Sprintf("antes = [%s]; blinds_or_straddles = [5, 10, %s]; starting_stacks = [%s]",
		strings.Repeat("0, ", 10), strings.Repeat("0, ", 8), strings.Repeat("50, ", 10))
	result := checkHand(t, formatHistory(fields, deals+folds+"p10 cbr 20, p1 f, p2 f"))
	require.NoError(t, result.Err)
	assert.Equal(t, "[45 40 50 50 50 50 50 50 50 65]", formatResult(result))
}
