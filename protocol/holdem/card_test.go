package holdem

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	fastjson "github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parseCards(text string) (all []Card) {
	for name := range strings.FieldsSeq(text) {
		card, err := ParseCard(name)
		if err != nil {
			panic(err)
		}
		all = append(all, card)
	}
	return all
}

func buildDeck(n int) Deck { return Shuffle(Seed{byte(n), byte(n >> 8), byte(n >> 16)}) }

func TestCardText(t *testing.T) {
	for card := range UnknownCard {
		assert.Equal(t, []Card{card, card}, parseCards(card.String()+" "+strings.ToUpper(card.String())))
		assert.Equal(t, card, NewCard(card.GetRank(), card.GetSuit()))
	}
	assert.Equal(t, "As", NewCard(Ace, 3).String())
	for _, bad := range []string{"", "A", "10s", "1s", "Ax", "??"} {
		_, err := ParseCard(bad)
		assert.Error(t, err, bad)
	}
}

func TestJSON(t *testing.T) {
	type message struct {
		Board  []Card
		Hole   [2]Card
		Street Street
		Kind   Kind
		Status Status
		Seed   Seed
	}
	value := message{parseCards("2c Td"), [2]Card(parseCards("As Kh")), Turn, AllIn, Folded, Seed{0xab}}
	text := `{"Board":["2c","Td"],"Hole":["As","Kh"],"Street":"turn","Kind":"allin","Status":"folded","Seed":"ab` + strings.Repeat("0", 62) + `"}`
	for _, marshal := range []func(any) ([]byte, error){json.Marshal, fastjson.Marshal} {
		actual, err := marshal(value)
		require.NoError(t, err)
		assert.JSONEq(t, text, string(actual))
	}
	for _, unmarshal := range []func([]byte, any) error{json.Unmarshal, fastjson.Unmarshal} {
		var actual message
		require.NoError(t, unmarshal([]byte(text), &actual))
		assert.Equal(t, value, actual)
		for _, bad := range []string{`{"Kind":""}`, `{"Kind":"bet"}`, `{"Seed":"ab"}`, `{"Board":["Zz"]}`} {
			assert.Error(t, unmarshal([]byte(bad), &actual), bad)
		}
	}
}

func TestSeedNeverPrints(t *testing.T) {
	seed := Seed{0xab}
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%d"} {
		assert.Equal(t, redacted, fmt.Sprintf(verb, seed))
		assert.Equal(t, redacted, fmt.Sprintf(verb, &seed))
	}
	var log strings.Builder
	slog.New(slog.NewJSONHandler(&log, nil)).Info("dealt", "seed", seed)
	assert.Contains(t, log.String(), redacted)
	assert.Equal(t, "sha256:66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925", Seed{}.ComputeHash())
}

// Stored hands replay from their seeds, so this deck must never change.
func TestShuffleMatchesGoldenDeck(t *testing.T) {
	assert.Equal(t, "[9s 7c 8d 6d 2h 3c 7h 9d Qd 4c Kc 8s 2s Qc Js 4s Th 5h 5d Ah 3s 6s Qh 7s Kh Jd As 6c Tc Ks Ts 8h 9h Kd 8c Td Jh Ad 3h 6h 7d 5s 4d 5c Jc 3d Qs 9c 4h 2d Ac 2c]",
		fmt.Sprint(Shuffle(Seed([]byte("Felt deals the same deck forever")))))
}

func TestShuffleIsUniform(t *testing.T) {
	const perCell = 400
	var counts [deckSize][deckSize]float64
	for n := range deckSize * perCell {
		for index, card := range buildDeck(n) {
			counts[index][card]++
		}
	}
	var chiSquare float64
	for _, row := range counts {
		for _, count := range row {
			chiSquare += (count - perCell) * (count - perCell) / perCell
		}
	}
	assert.InDelta(t, 52*51, chiSquare, 300, "four standard deviations")
}
