package sandbox

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/protocol/testcorpus"
)

// requireContained plays one hand, and checks that only the runaway strategy's seat fails.
func requireContained(t *testing.T, source string) Outcome {
	t.Helper()
	outcome := playCaller(t, source, 1)
	result := outcome.Result
	require.Equal(t, 20_000, result.FinalStacks[0]+result.FinalStacks[1])
	require.Zero(t, result.AutoActions[1])
	require.Empty(t, outcome.Errors[1])
	for _, failure := range outcome.Errors[0] {
		require.NotEmpty(t, failure.Message)
		require.NotContains(t, failure.Message, "interpreter crashed", "the author is told a cause")
	}
	err := sharedPool.Check(t.Context(), newOwnStrategy(source))
	_, warnings := errors.AsType[*arena.ScriptError](err)
	require.True(t, warnings || err == nil, err)
	require.Equal(t, result.ResultReason == arena.Crashed, warnings, "publishing and play agree")
	return outcome
}

func TestSharedRunaways(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testcorpus.FindPath(t, "cases/strategies"), "*.js"))
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(paths), 48)
	for i, path := range paths {
		if isRaceEnabled() && i%8 != 0 {
			continue // they differ only inside the worker, whose races this test does not see
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			requireContained(t, readFile(t, path))
		})
	}
}

func TestOwnRunaways(t *testing.T) {
	skipUnderRace(t)
	for name, body := range map[string]string{
		"an iterator that loops as it closes": `for (const _ of { [Symbol.iterator]: () => ({ next: () => ({}), return() { for (;;); } }) }) throw 1`,
		"a loop inside a generator":           `(function* () { for (;;); })().next()`,
		"a loop after an await":               `(async () => { await 0; for (;;); })()`,
		"generators that recurse":             `(function* f() { yield* f() })().next()`,
		"a thrown proxy":                      `throw new Proxy({}, { get() { for (;;); }, getPrototypeOf() { for (;;); } })`,
		"a revoked proxy":                     `const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); throw proxy`,
		"a rejection whose stack loops":       `return Promise.reject({ get stack() { for (;;); } })`,
		"speech that loops":                   `me.speak({ toJSON() { for (;;); } })`,
		"printing that prints":                `const o = { toString() { print(o) } }; print(o); throw 1`,
		"cards that loop":                     `poker.rank({ get length() { for (;;); } })`,
		"equity without end":                  `for (;;) poker.equity(me.cards, [], Infinity)`,
		"a map without end":                   `const m = new Map(); for (let i = 0; ; i++) m.set(i, "x".repeat(1e5))`,
		"a long chain of bound functions":     `let f = () => 0; for (;;) { f = f.bind(); f() }`,
		"functions made without end":          `for (;;) new Function("a", "return a")`,
		"a huge message":                      `throw "x".repeat(1e7)`,
		"a huge buffer":                       `new ArrayBuffer(2 ** 40)`,
		"a quadratic replacement":             "'x'.repeat(1e5).replace(/x/g, '$`')",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome := requireContained(t, wrapOnTurn("me.call();"+body))
			assert.True(t, listActs(outcome, 0)[0].Auto)
			assert.NotEmpty(t, outcome.Errors[0])
		})
	}
}

func TestAnInterruptedStrategyKeepsItsVariables(t *testing.T) {
	for _, loop := range []string{
		`for (;;);`, `[1, 2].sort(() => { for (;;); })`, `(function* () { for (;;); })().next()`,
		`(async () => { await 0; for (;;); })()`, `(function f() { f() })()`,
	} {
		outcome := playCaller(t, `let turns = 0;`+wrapOnTurn(`if (++turns === 1) `+loop+`; Promise.resolve(turns).then(print); me.call()`), 2)
		require.Len(t, outcome.Errors[0], 1, loop)
		assert.Equal(t, 2, outcome.Errors[0][0].Line, loop)
		assert.Equal(t, []string{"2", "3", "4", "5"}, outcome.Replay.Logs[0], loop)
	}
}

func TestThreeHardStopsRetireASeat(t *testing.T) {
	outcome := playCaller(t, `print("loaded");`+wrapOnTurn(`
		if (game.street === "flop") Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1);
		if (game.street === "turn") print(game.pastHands.length);
		me.call()`), 4)
	assert.Equal(t, []string{"loaded", "loaded", "0", "loaded", "1"}, outcome.Replay.Logs[0], "a fresh load is told the past hands again")
	failures := outcome.Errors[0]
	require.Len(t, failures, arena.MaxHardStops)
	assert.Contains(t, failures[0].Message, "timed out: still running after 150 ms of CPU; the strategy is loaded afresh")
	assert.Contains(t, failures[2].Message, autoPlayNotice)
	acts := listActs(outcome, 0)
	assert.Equal(t, arena.HardStopped, acts[1].AutoReason)
	assert.Equal(t, arena.Retired, acts[len(acts)-1].AutoReason)
}

func TestMemoryLimitCountsOnlyTheLiveHeap(t *testing.T) {
	skipUnderRace(t)
	leak := playCaller(t, `const kept = [];`+wrapOnTurn(`kept.push(new Uint8Array(10 << 20)); print(kept.length); me.call()`), 4)
	require.NotEmpty(t, leak.Errors[0])
	assert.Contains(t, leak.Errors[0][0].Message, "out of memory")
	assert.Equal(t, []string{"12", "1"}, leak.Replay.Logs[0][11:13])

	churn := playCaller(t, `const kept = new Uint8Array(100 << 20);`+wrapOnTurn(`new Uint8Array(5 << 20); me.call()`), 15)
	assert.Empty(t, churn.Errors[0], "garbage does not count")
}

func TestMatchBudgetIsEnforced(t *testing.T) {
	game := sharedPool.newGame([2]Strategy{newOwnStrategy(wrapOnTurn(`for (;;);`)), callingStrategy}, arena.TableSetup{Structure: arena.ListStructures()[0], Record: true})
	game.seats[0].player.(*scriptPlayer).cpu = arena.MatchBudget - arena.DecisionBudget
	require.NoError(t, game.playMatch(t.Context()))
	acts := listActs(Outcome{Replay: arena.Replay{Events: game.table.GetEvents()}}, 0)
	assert.Equal(t, arena.TimedOut, acts[0].AutoReason)
	for _, act := range acts[1:] {
		require.Equal(t, arena.BudgetExhausted, act.AutoReason)
	}
	assert.Contains(t, game.seats[0].errors[1].Message, "8s of CPU are used up")
}

func TestAStrategyThatDoesNotLoadAgainIsRetired(t *testing.T) {
	game := sharedPool.newGame([2]Strategy{newOwnStrategy(`throw new Error("no")`), callingStrategy}, arena.TableSetup{Structure: arena.ListStructures()[0]})
	seat := game.seats[0].player.(*scriptPlayer)
	defer seat.Close()
	require.NoError(t, seat.maybeReload(t.Context(), 7))
	assert.Equal(t, arena.Retired, seat.autoPlayReason)
	assert.Equal(t, []arena.ScriptError{{Hand: 7, Message: "loading afresh failed: Error: no; " + autoPlayNotice, Line: 1, Column: 7}}, seat.errors)
}
