package script

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

// loadSource runs source at the top level of a strategy.
func loadSource(source string) (reply wire.Reply) {
	New(wire.Setup{LogCapacity: arena.MaxLogLines}).Load(Compile(source+"\nfunction onTurn() {}"), &reply)
	return reply
}

const pokerFixtures = `const cards = ["As", "Kd"], five = ["As", "Kd", "2c", "7h", "9s"];`

func TestPokerRejectsInvalidArguments(t *testing.T) {
	for call, expected := range map[string]string{
		`poker.rank(five, ["Ah", "Ad"])`:          `poker.rank(cards): unexpected argument 2: ["Ah","Ad"]`,
		`poker.rank(five, 0, [])`:                 "unexpected argument 2: 0",
		`poker.describe(cards, ["2c", "7h"])`:     "poker.describe(cards): unexpected argument 2",
		`poker.equity(cards, [], 100, "QQ", 1)`:   "poker.equity(cards, board, samples, range): unexpected argument 5",
		`poker.equity(cards, [], undefined, 2)`:   "range must be 1326 numbers, range text or two cards, not 2",
		`poker.equity(cards, [], { samples: 9 })`: `samples must be a number, at least 1, not {"samples":9}`,
		`poker.equity(cards, [], "100")`:          `not "100"`,
		`poker.equity(cards, [], true)`:           "not true",
		`poker.equity(cards, [], [5])`:            "not [5]",
		`poker.equity(cards, [], null)`:           "not null",
		`poker.equity(cards, [], 0.5)`:            "not 0.5",
		`poker.equity(cards, 100)`:                "board must be an array",
		`poker.equity(cards, () => [])`:           "board must be an array",
		`poker.equity(cards, new Set(["2c"]))`:    "board must be an array",
		`poker.equity(cards, { length: 0 })`:      "board must be an array",
		`poker.equity([["As"], ["Kd"]], [])`:      `cards: ["As"] is not a card`,
		`poker.equity(cards, ["2c", , "3c"])`:     "board: undefined is not a card",
		`poker.equity(cards, ["2c", "3c", "Kd"])`: "board: Kd appears twice",
		`poker.equity()`:                          "cards must be an array",
		`poker.rank([...five.slice(1), "9s"])`:    "9s appears twice",
		`poker.describe([...five, 12])`:           "12 is not a card",
		`poker.describe([...five, "A♠"])`:         `"A♠" is not a card`,
	} {
		message := loadSource(pokerFixtures + call).Error.Message
		assert.Contains(t, message, "TypeError: poker.", call)
		assert.Contains(t, message, expected, call)
	}
}

func TestPokerAcceptsValidArguments(t *testing.T) {
	for _, call := range []string{
		`poker.equity(cards)`, `poker.equity(cards, null)`, `poker.equity(cards, [], undefined)`, `poker.equity(cards, [], 1000 / 3)`,
		`poker.equity(Object.freeze(cards), five.slice(2), 10, undefined)`, `poker.describe(cards)`,
		`[five, five].map(poker.rank)`, `[five].map(poker.describe)`, `poker.rank(new Proxy(five, {}))`,
	} {
		assert.Empty(t, loadSource(pokerFixtures+call).Error.Message, call)
	}
}

func TestConsoleSubstitutesFormatDirectives(t *testing.T) {
	reply := loadSource(`
		console.log("%s has %d chips, %i%% and %f", "Ann", "12", 7.9, "1.5x", "extra");
		console.log("%c%j %s %x", "color: red", "a");
		console.log("100%% %s");
		print("%s", 1)`)
	assert.Equal(t, []string{"Ann has 12 chips, 7% and 1.5 extra", `"a" %s %x`, "100%% %s", "%s 1"}, reply.Logs)
}

func TestPowerIsCorrectlyRounded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		base, exponent := random.Float64()*20, random.IntN(60)+1
		exact := big.NewFloat(1).SetPrec(4000)
		for range exponent {
			exact.Mul(exact, big.NewFloat(base))
		}
		expected, _ := exact.Float64()
		require.Equal(t, expected, computePower(base, float64(exponent)), "%v ** %d", base, exponent) //nolint:testifylint // the last bit matters
	}
}

func TestSourceWithoutTriggersSelectsNoPatch(t *testing.T) {
	assert.Empty(t, Compile(`function onTurn(me) { const sorted = this.expected; me.call() }`).patches)
}

func BenchmarkLoad(b *testing.B) {
	for name, source := range map[string]string{
		"light":  `let total = 0`,
		"common": `const seen = new Map(); [2, 1].sort((a, b) => a - b).includes(Math.exp(1)); JSON.stringify(seen)`,
	} {
		b.Run(name, func(b *testing.B) {
			program := Compile(source + "\nfunction onTurn() {}")
			for b.Loop() {
				New(wire.Setup{}).Load(program, &wire.Reply{})
			}
		})
	}
}
