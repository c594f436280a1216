import assert from "node:assert/strict";
import { test } from "node:test";
import { translateActions } from "../src/dash/report/actions";

test("every part of a worst hand's line is converted to a message", () => {
  assert.equal(
    translateActions(
      "flop: opponent check, you bet 4.5, (3 more), opponent raise 100 all-in, you call all-in",
    ),
    "Flop: opponent checks, player bets 4.5, (3 more), opponent raises to 100 (all-in), player calls (all-in)",
  );
});
