package pokerstars

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/audit/audittest"
	"felt/protocol/holdem"
	"felt/protocol/pasthand"
	"felt/protocol/table"
)

func replayHand(t *testing.T, log table.Log, readerSeat int) *pasthand.Hand {
	hand, err := pasthand.Replay(log, audit.Reader{UserID: audittest.FormatUserID(readerSeat)})
	require.NoError(t, err)
	return hand
}

// parsedHand is an element of the output of parse-pokerstars.ts.
type parsedHand struct {
	HandID      uint64           `json:"handId"`
	Hero        string           `json:"hero"`
	TotalPot    int64            `json:"totalPot"`
	FinalStacks map[string]int64 `json:"finalStacks"`
}

// parseWithHHP skips the test without Node or the web client's packages, except in CI.
func parseWithHHP(t *testing.T, text []byte) (hands []parsedHand) {
	const webDirectory = "../../gateway/web"
	_, err := exec.LookPath("node")
	if err == nil {
		_, err = os.Stat(webDirectory + "/node_modules/hhp")
	}
	if err != nil {
		require.Empty(t, os.Getenv("CI"), err)
		t.Skip(err)
	}
	command := exec.CommandContext(t.Context(), "node", webDirectory+"/scripts/parse-pokerstars.ts")
	command.Stdin, command.Stderr = bytes.NewReader(text), t.Output()
	output, err := command.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(output, &hands))
	return hands
}

func TestAnIndependentParserComputesTheSameFinalStacks(t *testing.T) {
	var text []byte
	var expected []parsedHand
	for seed := range uint64(256) {
		match := audittest.NewRandomHomeGame("r_a", seed)
		for range 8 {
			log := match.PlayHand()
			hand := replayHand(t, log, 0)
			names, finalStacks := buildNames(hand), map[string]int64{}
			for seat := range hand.DealtIn.All() {
				finalStacks[names[seat]] = log[len(log)-1].Stacks[seat][0]
			}
			text = Append(text, hand)
			expected = append(expected, parsedHand{ComputeHandID("r_a", hand.Number), "Ann", hand.ComputeTotalPot(), finalStacks})
		}
	}
	for _, feature := range []string{"posts straddle", "posts the ante", "side pot-2", "SECOND RIVER", "Uncalled bet"} {
		require.True(t, bytes.Contains(text, []byte(feature)), feature)
	}
	actual, handTexts := parseWithHHP(t, text), strings.Split(string(text), "\n\n\n\n")
	require.Len(t, actual, len(expected))
	for i := range expected {
		require.Equal(t, expected[i], actual[i], handTexts[i])
	}
}

var shouldUpdate = flag.Bool("update", false, "rewrite testdata/hands.txt")

// The golden file also fixes the hand ids, by which trackers recognize hands that they have imported.
func TestTextMatchesTheGoldenFile(t *testing.T) {
	const goldenPath = "testdata/hands.txt"
	match := audittest.NewHomeGame("r_golden", 4, 1, audittest.AllHouseRules)
	var text []byte
	for range 5 {
		text = Append(text, replayHand(t, match.PlayHand(), 0))
	}
	if *shouldUpdate {
		require.NoError(t, os.WriteFile(goldenPath, text, 0o600))
	}
	expected, err := os.ReadFile(goldenPath)
	require.NoError(t, err)
	assert.Equal(t, string(expected), string(text))
}

func TestTextHasOnlyTheReadersAndShownCards(t *testing.T) {
	match, hiddenCount := audittest.NewHomeGame("r_a", 6, 1, audittest.AllHouseRules), 0
	for i := range 60 {
		log, readerSeat := match.PlayHand(), i%6
		words := strings.FieldsFunc(string(Append(nil, replayHand(t, log, readerSeat))), func(r rune) bool { return strings.ContainsRune(" []", r) })
		played, err := table.Replay(log, table.NopObserver{}, nil)
		require.NoError(t, err)
		for seat := range played.Hand.Game.GetDealtIn().All() {
			for _, card := range played.Hand.Game.GetHoleCards(seat) {
				if _, isShown := played.Hand.Game.GetShownCards(seat); isShown || seat == readerSeat {
					require.Contains(t, words, card.String())
				} else {
					require.NotContains(t, words, card.String())
					hiddenCount++
				}
			}
		}
	}
	assert.Positive(t, hiddenCount)
}

func TestNamesAreDistinctSingleWords(t *testing.T) {
	var hand pasthand.Hand
	for seat, name := range []string{"Ana 2", "ana_2", "a\r\nSeat 1: b ($9", "x: folds", "[]", "PokerStars", "李\u2028雷", "Zoë 🂡", "\u202e*** FLOP ***"} {
		hand.Ledger = append(hand.Ledger, table.Player{Occupant: table.Occupant{UserID: audittest.FormatUserID(seat), Name: name}})
		hand.DealtIn, hand.Seats[seat].UserID = hand.DealtIn.With(seat), audittest.FormatUserID(seat)
	}
	assert.Equal(t, [...]string{"Ana_2", "ana_2~2", "a_Seat_1_b_9", "x_folds", "Player", "PokerStars_", "李_雷", "Zoë_🂡", "FLOP"}, buildNames(&hand))
	hand.DealtIn = hand.DealtIn.Without(0)
	assert.Equal(t, "ana_2~2", buildNames(&hand)[1], "a name does not depend on who is dealt in")
}

func TestHandsAreDescribedInPokerStarsTerms(t *testing.T) {
	for cardNames, expected := range map[string]string{
		"As Kd 9c 7h 2s": "high card Ace", "2s 2d 9c 7h As": "a pair of Deuces", "6s 6d Kc Kh As": "two pair, Kings and Sixes",
		"7s 7d 7c Kh As": "three of a kind, Sevens", "As 2d 3c 4h 5s": "a straight, Ace to Five", "Qs 9s 7s 4s 2s": "a flush, Queen high",
		"3s 3d 3c Qh Qs": "a full house, Threes full of Queens", "Js Jd Jc Jh As": "four of a kind, Jacks",
		"5s 6s 7s 8s 9s": "a straight flush, Five to Nine", "Ts Js Qs Ks As": "a Royal Flush",
	} {
		cards := make([]holdem.Card, 5)
		for i, name := range strings.Fields(cardNames) {
			require.NoError(t, cards[i].UnmarshalText([]byte(name)))
		}
		assert.Equal(t, expected, describeHand(cards[:2], cards[2:]))
	}
}
