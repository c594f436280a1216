package script

import (
	"testing"

	"github.com/dop251/goja"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

const rangeFixtures = `
	const cards = ["As", "Ah"], flop = ["9h", "8h", "2c"], turn = [...flop, "Kd"], river = [...turn, "3s"], any = poker.range("any");
	const getAt = (vector, names) => vector[poker.index(names.split(" "))];`

func TestRangeHelperResults(t *testing.T) {
	for expression, expected := range map[string]string{
		`poker.combos.length, poker.combos[0], poker.combos.at(-1)`:                                                                            `1326 ["2d","2c"] ["As","Ah"]`,
		`poker.combos.map(poker.index).every((index, i) => index === i)`:                                                                       "true",
		`poker.combos === poker.combos, poker.sum === poker.sum, poker.unknown`:                                                                "true true undefined",
		`any instanceof Float64Array, any.length`:                                                                                              "true 1326",
		`poker.sum(poker.range("22+, ATs+, KQo:0.5"))`:                                                                                         "100",
		`[cards, "AA", Array(1326).fill(2), new Int8Array(1326).fill(-1), new Float64Array(2000).fill(3, 4).subarray(4, 1330)].map(poker.sum)`: "[1,6,2652,-1326,3978]",
		`poker.sum(poker.without(any, river)), poker.sum(any)`:                                                                                 "1081 1326",
		`poker.sum(poker.multiply("QQ+", "KK:0.5")), poker.sum(poker.add(-1, "AA"))`:                                                           "3 -1320",
		`getAt(poker.normalise("AKs"), "As Ks"), getAt(poker.normalize(cards), "Ah As")`:                                                       "0.25 1",
		`poker.sum(poker.top("AKs, 72s", poker.range("72s"), 0.25))`:                                                                           "2",
		`getAt(poker.interpolate("AA:0.5", [[0, 10], [1, 20]]), "As Ah")`:                                                                      "15",
		`getAt(poker.ranks(flop), "As Ah") === poker.rank([...cards, ...flop])`:                                                                "true",
		`[undefined, "flush", "straight"].map((kind) => getAt(poker.draws(flop, kind), "Th 7h"))`:                                              "[15,9,8]",
		`poker.equity(cards, turn, 1, ["Ks", "Kc"]) === 2 / 44, poker.equity(cards, river, 1, "QQ")`:                                           "true 1",
		`poker.equity(cards, [], undefined, "KK").toFixed(4), getAt(poker.equities([], "KK"), "As Ah").toFixed(4)`:                             "0.8195 0.8195",
		`Math.abs(getAt(poker.equities(turn), "As Ah") - poker.equity(cards, turn, 1, any)) < 1e-9`:                                            "true",
		`Math.abs(getAt(poker.equities(flop, any, 1176), "As Ah") - poker.equity(cards, flop, 2e6, any)) < 1e-9`:                               "true",
		`getAt(poker.equities(river, "QQ"), "9h 9s")`:                                                                                          "0",
		`(poker.custom = 1, poker.custom + poker.sum("AA"))`:                                                                                   "7",
	} {
		reply := loadSource(rangeFixtures + "print(" + expression + ")")
		assert.Empty(t, reply.Error.Message, expression)
		assert.Equal(t, []string{expected}, reply.Logs, expression)
	}
}

func TestRangeHelpersRejectInvalidArguments(t *testing.T) {
	for call, expected := range map[string]string{
		`poker.range()`:                              "must be 1326 numbers, range text or two cards, not undefined",
		`poker.range("22+, AXs")`:                    `"AXs": expected a term such as`,
		`poker.range("50%")`:                         `"50%": expected a term such as`,
		`poker.range("AA", "KK")`:                    "unexpected argument 2",
		`poker.range(["AA", "KK"])`:                  `"AA" is not a card`,
		`poker.range({ AA: 1 })`:                     `not {"AA":1}`,
		`poker.range(null)`:                          "not null",
		`poker.range(Symbol())`:                      "must be 1326 numbers",
		`poker.range(new Set(any))`:                  "must be 1326 numbers",
		`poker.range(any.buffer)`:                    "must be 1326 numbers",
		`poker.range(new Float64Array(169))`:         "not an array of length 169",
		`poker.range(new Float64Array(0))`:           "not an array of length 0",
		`poker.range(Array(1326))`:                   "has undefined at index 0",
		`poker.range(new BigInt64Array(1326))`:       "at index 0, not a finite number",
		`poker.range(any.fill(NaN, 7))`:              "has NaN at index 7",
		`poker.range(any.fill(Infinity, 7))`:         "has Infinity at index 7",
		`poker.range(any.fill(-1, 9))`:               "negative weight -1 at index 9",
		`poker.equity(cards, [], 100, ["Qs"])`:       "not an array of length 1",
		`poker.equity(cards, [], 100, ["As", "Kd"])`: "range is empty without",
		`poker.equity(cards, [], "QQ")`:              "samples must be a number",
		`poker.equities(cards, any)`:                 "board must hold 0, 3, 4 or 5 cards, not 2",
		`poker.equities(flop, "9h8h")`:               "range is empty without",
		`poker.equities(flop, any, 0)`:               "samples must be a number, at least 1",
		`poker.ranks([])`:                            "board must hold 3 to 5 cards, not 0",
		`poker.draws(flop, "pair")`:                  `kind must be "straight" or "flush", not "pair"`,
		`poker.index(["As", "As"])`:                  "As appears twice",
		`poker.without(any, "As")`:                   "cards must be an array",
		`poker.multiply(any)`:                        "b must be 1326 numbers",
		`poker.multiply(any, NaN)`:                   "not NaN",
		`poker.add(any, any, any)`:                   "unexpected argument 3",
		`poker.normalise("AA:0")`:                    "every weight is 0",
		`poker.top(any, any, 20)`:                    "fraction must be a number from 0 to 1, not 20",
		`poker.interpolate(any, [])`:                 "points must be an array of 1 to 1326 pairs",
		`poker.interpolate(any, [0, 1])`:             "points[0] must be two finite numbers",
		`poker.interpolate(any, [[0, , ]])`:          "points[0] must be two finite numbers",
		`poker.interpolate(any, [[1, 0], [0, 1]])`:   "points[1] must be two finite numbers [x, y], in ascending order of x",
		`Float64Array = Array; poker.range("AA")`:    "Float64Array has been replaced",
		`any.buffer.transfer(); poker.range(any)`:    "not an array of length 0",
	} {
		message := loadSource(rangeFixtures + call).Error.Message
		assert.Contains(t, message, "TypeError: poker", call)
		assert.Contains(t, message, expected, call)
	}
}

func TestSampledRangeResultsFollowTheSeed(t *testing.T) {
	program := Compile(rangeFixtures + `print(poker.equity(cards, flop, 5000, any)); print(poker.sum(poker.equities(flop, "22+"))); function onTurn() {}`)
	run := func(key uint64) []string {
		var reply wire.Reply
		New(wire.Setup{LogCapacity: arena.MaxLogLines, RandomKey: [2]uint64{key}}).Load(program, &reply)
		require.Len(t, reply.Logs, 2)
		return reply.Logs
	}
	first, other := run(1), run(2)
	assert.Equal(t, first, run(1))
	assert.NotEqual(t, first[0], other[0])
	assert.NotEqual(t, first[1], other[1])
}

func TestInterruptStopsHelpersCalledByABuiltIn(t *testing.T) {
	strategy, readCount := New(wire.Setup{}), 0
	setProperty(strategy.runtime.GlobalObject(), "interrupt", func(goja.FunctionCall) goja.Value {
		readCount++
		strategy.Interrupt()
		return cardNames[0]
	})
	var reply wire.Reply
	// The getter is native, so no JavaScript instruction runs between the calls of poker.ranks.
	strategy.Load(Compile(`
		const flop = Object.defineProperty([, "9h", "8h"], 0, { get: interrupt });
		function onTurn(me) { poker.sum("AA"); me.call() }
		try { Array(5).fill(flop).map(poker.ranks) } catch {}`), &reply)
	assert.Equal(t, wire.TimedOut, reply.Status)
	assert.Equal(t, 1, readCount)

	strategy.ClearInterrupt()
	reply = wire.Reply{}
	strategy.Decide(nil, &arena.View{Hand: 1}, &reply)
	assert.Equal(t, wire.Reply{Intent: arena.Intent{Verb: arena.Call}}, reply)
}

func TestTimeoutHintNamesTheHelpers(t *testing.T) {
	strategy, failure := New(wire.Setup{}), arena.ScriptError{Message: "timed out: used more than 50 ms of CPU"}
	strategy.Load(Compile("Date.now(); function onTurn() {}"), &wire.Reply{})
	strategy.AppendTimeoutHint(&failure)
	assert.Regexp(t, `^timed out: used more than 50 ms of CPU; the clock stands still .*poker\.equities`, failure.Message)
}
