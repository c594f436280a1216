package sandbox

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
)

// sharedPool serves the tests that do not inspect the pool.
var sharedPool *Pool

func TestMain(m *testing.M) {
	RunWorkerIfRequested()
	sharedPool = NewPool(Options{Parallel: 2})
	defer sharedPool.Close()
	m.Run()
}

func isRaceEnabled() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// skipUnderRace is for tests that need the interpreter at its usual speed.
func skipUnderRace(t *testing.T) {
	if isRaceEnabled() {
		t.Skip("the race detector slows the interpreter tenfold")
	}
}

var callingStrategy = Strategy{Owner: "caller", Name: "Caller", Source: wrapOnTurn(`game.toCall ? me.call() : me.check()`)}

func wrapOnTurn(body string) string { return "function onTurn(me, enemy, game) {\n" + body + "\n}" }

func newOwnStrategy(source string) Strategy {
	return Strategy{Owner: "me", Name: "Mine", Source: source}
}

func getBotStrategy(id string) Strategy {
	found, _ := FindBot(id)
	return found.GetStrategy()
}

func readFile(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func newShortMatch(a, b Strategy, hands int) Match {
	structure := arena.ListStructures()[0]
	structure.MaxHands = hands
	return Match{Seats: [2]Strategy{a, b}, Structure: structure, Seed: "test"}
}

func playMatch(t *testing.T, match Match) Outcome {
	t.Helper()
	outcome, err := sharedPool.Play(t.Context(), match)
	require.NoError(t, err)
	return outcome
}

func playCaller(t *testing.T, source string, hands int) Outcome {
	t.Helper()
	return playMatch(t, newShortMatch(newOwnStrategy(source), callingStrategy, hands))
}

func listActs(outcome Outcome, seat int) (acts []arena.Act) {
	for _, event := range outcome.Replay.Events {
		if event.Type == arena.ActionEvent && event.Seat == seat {
			acts = append(acts, *event.Act)
		}
	}
	return acts
}

// evaluateExpression returns the printed value of expression on the first turn.
func evaluateExpression(t *testing.T, expression string) string {
	t.Helper()
	outcome := playCaller(t, wrapOnTurn("print("+expression+"); me.fold()"), 1)
	require.Empty(t, outcome.Errors[0], expression)
	return outcome.Replay.Logs[0][0]
}

func TestOnTurnArguments(t *testing.T) {
	outcome := playCaller(t, wrapOnTurn(`
		if (game.handNumber === 2 && game.street === "flop") {
			const { pastHands: [{ actions: past, ...hand }], actions, ...rest } = game;
			for (const value of [me, enemy, rest, actions.slice(1), hand, past.length]) print(JSON.stringify(value));
		}
		game.street === "preflop" ? me.raise(300) : me.check();`), 2)
	var deals, boards []string
	var first *arena.Payout
	asJSON := func(value any) string {
		data, err := json.Marshal(value)
		require.NoError(t, err)
		return string(data)
	}
	for _, event := range outcome.Replay.Events {
		switch event.Type {
		case arena.DealEvent:
			deals = append(deals, asJSON(event.Cards[0]), asJSON(event.Cards[1]))
		case arena.BoardEvent:
			boards = append(boards, asJSON(event.Board))
		case arena.ResultEvent:
			if first == nil {
				first = event.Payout
			}
		case arena.ActionEvent:
		}
	}
	stacks := [2]int{first.StacksAfter[0] - 300, first.StacksAfter[1] - 300}
	pastHand := fmt.Sprintf(`{"n":1,"button":0,"winner":%s,"pot":600,"board":%s,"net":%s,"endedBy":"showdown","reveals":[{"seat":0,"cards":%s},{"seat":1,"cards":%s}]}`,
		asJSON(first.Winner), boards[2], asJSON(first.Net), deals[0], deals[1])
	move := `{"seat":%d,"street":"preflop","action":"%s","to":%d,"allIn":false}`
	assert.Equal(t, []string{
		fmt.Sprintf(`{"seat":0,"cards":%s,"stack":%d,"streetBet":0,"committed":300,"isButton":false}`, deals[2], stacks[0]),
		fmt.Sprintf(`{"seat":1,"name":"Caller","stack":%d,"streetBet":0,"committed":300,"isButton":true,"allIn":false,"lastAction":"call"}`, stacks[1]),
		fmt.Sprintf(`{"handNumber":2,"maxHands":2,"street":"flop","board":%s,"pot":600,"toCall":0,"currentBet":0,"minRaiseTo":100,"maxRaiseTo":%d,`+
			`"smallBlind":50,"bigBlind":100,"button":1}`, boards[3], stacks[0]),
		fmt.Sprintf("["+move+","+move+"]", 0, "raise", 300, 1, "call", 300),
		pastHand, "8",
	}, outcome.Replay.Logs[0])
}

func TestArgumentsBehaveAsPlainObjects(t *testing.T) {
	for expression, expected := range map[string]string{
		`Array.isArray(me.cards), me.cards === me.cards, game instanceof Object`:             "true true true",
		`"pot" in game, "deck" in game, game.hasOwnProperty("pot"), game.deck`:               "true false true undefined",
		`({ ...game }).pot, Object.keys(enemy).length, Object.entries(me)[0]`:                `150 8 ["seat",0]`,
		`(game.board.push("As"), game.board), (game.pot += 1, game.pot), game.board`:         `["As"] 151 ["As"]`,
		`(game.note = 1, delete game.pot, Object.keys(game).at(-1)), game.pot`:               "note undefined",
		`Object.isFrozen(Object.freeze(game)), (game.pot = 1, game.pot)`:                     "true 150",
		`Object.defineProperty(me, "big", { get() { return this.stack * 2 } }).big`:          "19900",
		`(seen => (seen.add(game), game.x = 1, seen.has(game)))(new WeakSet())`:              "true",
		`(() => { let n = 0; for (const key in enemy) { enemy[key] = 0; n++ } return n })()`: "8",
	} {
		assert.Equal(t, expected, evaluateExpression(t, expression), expression)
	}
}

func TestArgumentMutationsAffectNeitherTheTableNorTheNextTurn(t *testing.T) {
	report := `print(me.cards, me.stack, game.board, game.actions.length, game.pastHands.length); me.call();`
	mutator := `me.cards[0] = "As"; me.stack = 1e9; game.board.length = 0; game.actions.pop(); game.pastHands.pop(); game.toCall = 0;`
	assert.Equal(t, playCaller(t, wrapOnTurn(report), 5), playCaller(t, wrapOnTurn(report+mutator), 5))
}

func TestVariablesPersistForOneMatchAndPastHandsAreCapped(t *testing.T) {
	source := `let turns = 0;` + wrapOnTurn(`turns++; me.call();
		if (game.handNumber === 40 && game.street === "river") print(turns, game.pastHands.length, game.pastHands[0].n, Object.prototype.mark);
		if (turns === 160) Object.prototype.mark = 1;`)
	for range 2 {
		assert.Equal(t, []string{"160 30 10 undefined"}, playCaller(t, source, 40).Replay.Logs[0])
	}
}

func TestSeedDeterminesTheMatch(t *testing.T) {
	match := newShortMatch(newOwnStrategy(wrapOnTurn(`print(Math.random(), Date.now(), new Date().getHours(), poker.equity(me.cards, [], 99)); me.call()`)), getBotStrategy("bluffing-bella"), 10)
	first := playMatch(t, match)
	assert.Equal(t, first, playMatch(t, match))
	assert.Contains(t, first.Replay.Logs[0][0], " 1735689600000 0 ")

	match.Seed = ""
	unseeded := playMatch(t, match)
	assert.NotEqual(t, first.Replay.Logs[0][0], unseeded.Replay.Logs[0][0])
	match.Seed = unseeded.Result.Seed
	assert.Equal(t, unseeded, playMatch(t, match))
}

func TestOnlyTheFirstActionAndSpeechCount(t *testing.T) {
	outcome := playCaller(t, wrapOnTurn(`me.speak("加".repeat(70)); me.speak("no"); me.bet({ valueOf() { me.fold(); return 300 } }); me.allIn()`), 1)
	assert.Equal(t, arena.Act{Action: "raise", To: 300, Speech: strings.Repeat("加", 60)}, listActs(outcome, 0)[0])
}

func TestPrintIsCapped(t *testing.T) {
	logs := playCaller(t, `console.log("loaded", 1, null, [1, "a"], { a: 1 }, new Error("e"), Symbol("s"));`+
		wrapOnTurn(`for (let i = 0; i < 60; i++) print("é".repeat(300)); me.call()`), 3).Replay.Logs
	require.Len(t, logs[0], arena.MaxLogLines)
	assert.Equal(t, `loaded 1 null [1,"a"] {"a":1} Error: e s`, logs[0][0])
	assert.Equal(t, strings.Repeat("é", arena.MaxLogChars), logs[0][1])
	assert.Empty(t, logs[1])
}

func TestExceptionIsReportedOnlyToItsSeat(t *testing.T) {
	for _, prefix := range []string{"", "async "} {
		outcome := playCaller(t, prefix+wrapOnTurn("me.call();\n  throw new Error('my secret')"), 30)
		assert.Equal(t, arena.Act{Action: "fold", To: 50, Auto: true, AutoReason: arena.Threw}, listActs(outcome, 0)[0])
		require.Len(t, outcome.GetResultFor(0).Errors, arena.MaxErrors)
		assert.Equal(t, arena.ScriptError{Hand: 1, Message: "Error: my secret", Line: 3, Column: 9}, outcome.Errors[0][0])
		public, err := json.Marshal([]any{outcome.Result, outcome.Replay, outcome.GetResultFor(1)})
		require.NoError(t, err)
		assert.NotContains(t, string(public), "secret")
	}
}

func TestCodeThatDoesNotLoad(t *testing.T) {
	for source, expected := range map[string]string{
		"var a = 1;\r\nvar b = ;":                               "SyntaxError: Unexpected token ; (line 2, column 9)",
		"let a;\nlet a;":                                        "already been declared (line 2, column 5)",
		"\n\nmissing()":                                         "ReferenceError: missing is not defined (line 3",
		"```js\n" + callingStrategy.Source + "\n```":            "this is Markdown",
		"Here it is:\n```\n" + callingStrategy.Source + "\n```": "this is Markdown",
		"/* é */ export " + callingStrategy.Source:              "without import, export",
		"\ufeff// é\r\nimport a from 'a'":                       "without import, export",
		"module.exports = {}":                                   "module is not defined; a strategy is one plain script",
		"function onTurn(me: Me) {}":                            "TypeScript",
		"interface Me {}":                                       "TypeScript",
		`var a;\nfunction onTurn() {}`:                          "escaped twice",
		`// mine\nfunction onTurn() {}`:                         "escaped twice",
		"var é = “a”":                                           "U+201C",
		"// 牌\r\nvar 牌 = ;":                                     "(line 2, column 9)",
		"var onTurn = 1":                                        "onTurn is not defined",
		"":                                                      "onTurn is not defined",
		strings.Repeat(" ", arena.MaxCodeBytes+1):               "the limit is 262144",
	} {
		var failure *arena.ScriptError
		require.ErrorAs(t, sharedPool.Check(t.Context(), newOwnStrategy(source)), &failure)
		assert.Contains(t, failure.Error(), expected)

		result := playCaller(t, source, 5).GetResultFor(0)
		assert.Equal(t, arena.Result{
			WinnerSeat: new(1), ResultReason: arena.Crashed, FinalStacks: [2]int{10_000, 10_000}, Seed: "test", Errors: []arena.ScriptError{*failure},
		}, result)
	}
	assert.Nil(t, playMatch(t, newShortMatch(newOwnStrategy("("), newOwnStrategy(")"), 5)).Result.WinnerSeat)
}

func TestBusyWaitOnDateGetsAHint(t *testing.T) {
	outcome := playCaller(t, wrapOnTurn(`const start = Date.now(); while (Date.now() - start < 20);`), 1)
	assert.Contains(t, outcome.Errors[0][0].Message, "the clock stands still")
}

func TestCloningAndPrintingCollections(t *testing.T) {
	outcome := playCaller(t, `
		const model = { seen: new Map([["As", [1]]]), tags: new Set(["a"]), odds: new Float64Array(1) };
		model.self = model;
		const copy = structuredClone(model);
		copy.seen.get("As").push(2); copy.tags.add("b"); copy.odds[0] = 1;
		print(model.seen, model.tags, model.odds, copy.seen, copy.tags, copy.odds, copy.self === copy);
		console.assert(true, "unseen"); console.assert(false, "seen");`+wrapOnTurn(`print(structuredClone(game).pot); me.fold()`), 1)
	assert.Equal(t, []string{`{"As":[1]} ["a"] 0 {"As":[1,2]} ["a","b"] 1 true`, "Assertion failed seen", "150"}, outcome.Replay.Logs[0])
}

func TestModernJavaScriptRuns(t *testing.T) {
	outcome := playCaller(t, "\ufeff"+readFile(t, "testdata/modern.js"), 10)
	assert.Empty(t, outcome.Errors[0])
	assert.Equal(t, []string{"depth 600"}, outcome.Replay.Logs[0])
	assert.Zero(t, outcome.Result.AutoActions[0])
}

func TestRewrittenExpressionsPreserveSemantics(t *testing.T) {
	for expression, expected := range map[string]string{
		`[1, game.none?.push(...me.cards), 2]`:                                     "[1,null,2]",
		`Math.max(1, game.none?.(...me.cards).size ?? 3)`:                          "3",
		`[1, game.none?.make()(), game.none?.make?.()?.(), 2]`:                     "[1,null,null,2]",
		`({ n: [4], f() { return this.n?.concat(...arguments) } }).f(5)`:           "[4,5]",
		`[...(function* () { yield [1]?.concat(...[yield 2]) })()]`:                "[2,[1,null]]",
		`(o => (delete [o]?.at(...[0]).a, o))({ a: 1, b: 2 })`:                     `{"b":2}`,
		`1 + 2 + "a" + "b" + "牌" + "c" + "d" + 3 + 4, "5" - "1" + "0" + "0" - "1"`: "3ab牌cd34 399",
	} {
		assert.Equal(t, expected, evaluateExpression(t, expression), expression)
	}
}

func TestConsoleMethodsDoNotThrow(t *testing.T) {
	outcome := playCaller(t, wrapOnTurn(`
		console.group("turn"); console.time("t"); console.count();
		console.log(game.pot.toLocaleString("en-US"), 7n.toLocaleString(undefined, {}));
		console.timeEnd("t"); console.groupEnd(); me.fold()`), 1)
	assert.Empty(t, outcome.Errors[0])
	assert.Equal(t, []string{"turn", "150 7"}, outcome.Replay.Logs[0])
}

func TestALargeLookupTableLoads(t *testing.T) {
	skipUnderRace(t)
	var entries strings.Builder
	for i := 0; entries.Len() < 200<<10; i++ {
		fmt.Fprintf(&entries, "k%d:[%[1]d,0.5],", i)
	}
	lines := strings.Repeat(`"`+strings.Repeat("7", 60)+"\" +\n", 3500) + `""`
	for _, table := range []string{"{" + entries.String() + "}", "[" + strings.Repeat("7,", 100<<10) + "]", lines} {
		assert.NoError(t, sharedPool.Check(t.Context(), newOwnStrategy("const table = "+table+";"+callingStrategy.Source)))
	}
}

func TestPokerHelpers(t *testing.T) {
	for expression, expected := range map[string]string{
		`poker.rank(["As", "Ks", "Qs", "Js", "Ts"]) > poker.rank(["Ah", "Ad", "Ac", "As", "Kd", "2c", "3c"])`: "true",
		`poker.describe(["Ks", "Kd", "4c", "4d", "9h"])`:                                                      "Two pair, kings and fours",
		`poker.equity(["As", "Ad"], [], 50000).toFixed(1), poker.equity(["As", "Ks"], ["Qs", "Js", "Ts"])`:    "0.9 1",
	} {
		assert.Equal(t, expected, evaluateExpression(t, expression))
	}
	for call, expected := range map[string]string{
		`poker.rank(["As"])`:                  "poker.rank: cards must hold 5 to 7 cards, not 1",
		`poker.rank("AsKs")`:                  "must be an array",
		`poker.equity(["As", "10h"], [])`:     `"10h" is not a card`,
		`poker.equity(["As", "??"], [])`:      `"??" is not a card`,
		`poker.equity(["As", "Kd"], ["As"])`:  "poker.equity: board: As appears twice",
		`poker.equity(["As", "Kd"], [], NaN)`: "samples must be a number",
	} {
		failure := playCaller(t, wrapOnTurn(call), 1).Errors[0][0]
		assert.Contains(t, failure.Message, expected)
		assert.Equal(t, 2, failure.Line)
	}
}

func TestHostAPIsAreUndefined(t *testing.T) {
	assert.Equal(t, "[]", evaluateExpression(t, `["require", "process", "fetch", "setTimeout", "performance", "WebAssembly"].filter(name => name in globalThis)`))
	assert.Equal(t, "2", evaluateExpression(t, `eval("1 + 1\n//# sourceMappingURL=missing.map")`))
}
