// The code that runs in a sandbox before and after the strategy. A decision crosses the boundary
// as one string in each direction. Finished hands are sent once, and then kept in the sandbox.
import { createRandom } from "./random.ts";

declare function onTurn(me: object, enemy: object, game: object): void;

function installGlobals(createSeededRandom: typeof createRandom) {
  const { parse, stringify } = JSON;
  const pastHands: object[] = [];
  let remainingLogLines = 400;
  let logs: string[] = [];

  Object.assign(globalThis, {
    print(...values: unknown[]) {
      if (remainingLogLines-- > 0) logs.push(values.join(" ").slice(0, 200));
    },
    __seedRandom(seed: number) {
      Math.random = createSeededRandom(seed);
    },
    __decide(input: string) {
      const [me, enemy, game, finishedHands] = parse(input);
      for (const hand of finishedHands) if (pastHands.push(hand) > 30) pastHands.shift();
      game.pastHands = pastHands.slice();

      const decision: { action?: string; to?: number; speech?: string; logs?: string[] } = {};
      const chooseAction = (action: string, to?: unknown) => {
        if (decision.action) return;
        decision.action = action;
        if (typeof to === "number") decision.to = to;
      };
      me.fold = () => chooseAction("fold");
      me.check = () => chooseAction("check");
      me.call = () => chooseAction("call");
      me.bet = me.raise = (to: unknown) => chooseAction("raise", to);
      me.allIn = () => chooseAction("allIn");
      me.speak = (text: unknown) => {
        decision.speech ??= String(text).slice(0, 60);
      };

      onTurn(me, enemy, game);
      if (logs.length) [decision.logs, logs] = [logs, []];
      return stringify(decision);
    },
  });
}

export const PRELUDE = `(${installGlobals})(${createRandom});`;
export const EPILOGUE = '\n;if (typeof onTurn !== "function") throw new Error("onTurn is not defined");';
